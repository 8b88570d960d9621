"""`faceeater describe`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.describe import Description


@click.command("describe")
@click.argument("topic", required=False)
@options.scenario
@options.table_options
@options.as_json
def command(topic: str | None, scenario: str | None, as_json: bool, **table: Any) -> None:
    """List the cards, calls, rulings and policies, or print a commented file to start from.

    TOPIC is cards, calls, rulings or policies; without one, all four are listed. The topics scenario and
    policy print a file:

    \b
      faceeater describe scenario > house.toml
      faceeater describe policy --policy aggressive > bot.toml
      faceeater describe cards house.toml
    """
    from faceeater.analysis.describe import describe

    # A lone argument is a topic or a file, which `describe` tells apart.
    result = describe(topic, **table) if scenario is None else describe(scenario, topic=topic, **table)
    output.show(result, as_json, _summarize)


def _summarize(result: "Description") -> None:
    from faceeater.simcore.running.progress import note

    data = result.data
    if not result.tables:
        click.echo(str(result.file).encode(), nl=False)  # bytes: UTF-8 whatever the terminal's encoding
    for topic, show in {"cards": _cards, "calls": _calls, "rulings": _rulings, "policies": _policies}.items():
        if topic in data["topics"]:
            show(data)
    if "calls" not in data["topics"]:
        for text in data["notes"]:
            note(text)
    elif len(data["topics"]) > 1:
        output.say()
        output.say("For a commented scenario file to start from: faceeater describe scenario > house.toml")


def _cards(data: Mapping[str, Any]) -> None:
    output.print_table(
        ["Card", "Copies", "Effect (and the numbers that a scenario may change)"],
        ([row["card"], row["copies"], _with(row["effect"], row["numbers"])] for row in data["cards"]),
        title=f"Cards: {data['deck_size']}, of which {data['regular_cards']} are regular",
        align="lr",
    )


def _calls(data: Mapping[str, Any]) -> None:
    limits = ("max_sets", "max_straights", "max_runs")
    output.print_table(
        ["Call (* in this scenario)", "Sets", "Straights", "Runs"],
        (
            [row["call"] + " *" * row["on_offer"], *("any" if row[k] is None else row[k] for k in limits)]
            for row in data["calls"]
        ),
        title=f"Calls, and the most melds that each of {data['scenario']['players']} players may lay",
        align="lrrr",
    )
    for text in data["notes"]:
        output.say(f"Note: {text}")


def _rulings(data: Mapping[str, Any]) -> None:
    output.print_table(
        ["Ruling", "Value", "Question (and the choices, default first)"],
        (
            [row["ruling"], _text(row["value"]), _with(row["question"], row["values"])]
            for row in data["rulings"]
        ),
        title="Rulings",
    )


def _policies(data: Mapping[str, Any]) -> None:
    output.print_table(
        ["Policy", "Seats", "Description (and the settings that differ from the defaults)"],
        (
            [row["policy"], _text(row["seats"]), _with(row["description"], row["changes"])]
            for row in data["policies"]
        ),
        title="Policies",
    )
    output.print_table(
        ["Setting", "Default", "Meaning (and the values)"],
        ([row["setting"], row["default"], _with(row["meaning"], row["values"])] for row in data["settings"]),
        title="Policy settings",
    )
    output.say(f"Timings, from eager to patient: {_text(data['timings'])}.")


def _text(value: object) -> str:
    from faceeater.analysis.describe import as_text

    return as_text(value)


def _with(sentence: str, details: object) -> str:
    return f"{sentence} ({_text(details)})" if details else sentence
