"""`faceeater mrface`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.mrface import MrFace

OUTCOMES = {"outright": "Won outright", "tie_break": "Won on the tie-break", "draw": "Drawn"}
DETAILS = {
    "ties_resolved": "Ties on points resolved",
    "right_guesses": "Guesses right",
    "most_skilful_wins": "Most skilful wins",
    "reshuffled": "Deck reshuffled",
    "counters_short": "Counters run short",
    "deck_short": "Cards run short",
}


def _joined(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> str | None:
    return ",".join(values) if values else None


@click.command("mrface")
@options.scenario
@click.option(
    "--players", multiple=True, callback=_joined, metavar="N", help="3 to 6, or several: 3,4.  [default: all]"
)
@click.option(
    "--accuracy",
    multiple=True,
    callback=_joined,
    metavar="P",
    help="The chance that a guess is right, or several: 0.3,0.6.  [default: 0.1 to 0.9]",
)
@click.option(
    "--people",
    metavar="PRESET",
    help="The model of the players: independent, tabletop or camera.  [default: independent]",
)
@click.option(
    "--house-rules/--no-house-rules",
    default=None,
    help="Compare house rules on the same games.  [default: on]",
)
@options.repeated(
    "--set",
    metavar="KEY=VALUE",
    help="Any scenario key, dotted: people.follow=0.3, rules.laps=2. May be repeated.",
)
@options.run_options
@options.output_options
def command(as_json: bool, **keywords: Any) -> None:
    """How often is Mr. Face won outright, won on the tie-break, or drawn?

    Plays each table size at each accuracy, and prints the exact answer beside the simulated one
    where guesses are independent. --games is for each pair of the two: by default 20,000, or
    200,000 when there is one pair.
    """
    from faceeater.analysis.mrface import mrface

    output.show(mrface(**keywords), as_json, summarize, keywords["out"])


def summarize(result: "MrFace") -> None:
    """Print the outcomes, the details of the headline accuracy, and the house rules."""
    data = result.data
    name, accuracies = data["scenario"]["name"], data["scenario"]["accuracy"]
    output.say(f"{name}: {data['games']:,} games a row, seed {data['seed']}; 95% intervals", bold=True)
    output.say(f"Rules: {data['rules']}.")
    output.say(data["people"])
    _print_outcomes(data["cells"])
    _print_details([cell for cell in data["cells"] if cell["accuracy"] == data["accuracy"]])
    if data["house_rules"]:
        _print_house_rules(data["house_rules"], accuracies)
    output.say()
    output.say(f"Reproduce: {data['command']}")


def _text(estimate: Mapping[str, Any] | None, *, percent: bool = True, signed: bool = False) -> str:
    from faceeater.analysis.stats.text import format_estimate

    return format_estimate(estimate, percent=percent, signed=signed) if estimate else "-"


def _print_outcomes(cells: Sequence[Mapping[str, Any]]) -> None:
    is_exact = cells[0]["exact"] is not None
    headings = ["Players", "Accuracy"]
    rows = [[cell["players"], f"{cell['accuracy']:g}"] for cell in cells]
    for outcome, label in OUTCOMES.items():
        headings += [label, "exact"] if is_exact else [label]
        for row, cell in zip(rows, cells, strict=True):
            row.append(_text(cell["simulated"][outcome]))
            if is_exact:
                row.append(f"{cell['exact'][outcome]:.2%}")
    output.print_table(headings, rows, align="r" * len(headings))
    if is_exact:
        output.say("By chance, about one interval in twenty misses its exact value.")


def _print_details(cells: Sequence[Mapping[str, Any]]) -> None:
    rows = [
        [label, *(_text(cell[key]) for cell in cells)]
        for key, label in DETAILS.items()
        if any(cell[key] for cell in cells)
    ]
    rows.append(["Mean score", *(_text(cell["mean_score"], percent=False) for cell in cells)])
    for seat in range(cells[-1]["players"]):
        shares = [cell["win_share"][seat] if seat < cell["players"] else None for cell in cells]
        rows.append([f"Seat {seat + 1} wins", *map(_text, shares)])
    headings = ["", *(f"{cell['players']} players" for cell in cells)]
    title = f"At accuracy {cells[0]['accuracy']:g}"
    output.print_table(headings, rows, title=title, align="l" + "r" * len(cells))


def _print_house_rules(tables: Sequence[Mapping[str, Any]], accuracies: Sequence[float]) -> None:
    averaged = f", averaged over the {len(accuracies)} accuracies" if len(accuracies) > 1 else ""
    for table in tables:
        rows = [
            [
                rule["name"],
                _text(rule["draw"]),
                _text(rule["draw_change"], signed=True),
                _text(rule["added_faces"], percent=False, signed=True),
            ]
            for rule in table["rules"]
        ]
        title = f"House rules at {table['players']} players{averaged} (intervals hold for all rules at once)"
        output.print_table(["Rule", "Drawn", "Change", "Added faces a game"], rows, title=title, align="lrrr")
        output.say(f"Recommended: {table['advice']}")
    output.print_table(
        ["Rule", "Meaning"], [[rule["name"], rule["description"]] for rule in tables[0]["rules"]]
    )
