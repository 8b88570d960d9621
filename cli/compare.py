"""`faceeater compare`."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.compare.command import Comparison

_MOST_DETAILED = 4  # with more variants than this, each gets a line instead of a table


@click.command("compare")
@options.play_options
@click.argument("files", nargs=-1, metavar="[VARIANT.toml]...")
@options.repeated(
    "--variant", metavar="FILE", help="A variant, when no baseline file comes before it. May be repeated."
)
@options.repeated(
    "--vary",
    metavar="KEY=A,B,C",
    help="Try each value of a dotted key: players=3,5 or cards.Annihilator.points=300,400. Repeat it for a "
    "grid. Separate the values with semicolons if they hold commas. "
    "calls=printed tries the seven printed calls.",
)
@click.option("--rulings", is_flag=True, help="Try every ruling's other values, and rank them.")
@options.repeated(
    "--margin",
    metavar="[MEASURE=]VALUE",
    help="The least difference that matters, for one measure or for all the shares. May be repeated.  "
    "[default: 0.01 for shares, 0.5 for turns]",
)
@options.precision
@options.repeated(
    "--show",
    metavar="MEASURE",
    help="Also print each variant's own value of this measure, such as set_down or void. May be repeated.",
)
def command(
    as_json: bool,
    files: tuple[str, ...],
    variant: tuple[str, ...] | None,
    show: tuple[str, ...] | None,
    **arguments: Any,
) -> None:
    """What does a change do?

    Plays each variant on the baseline's deals (50,000 games by default). The first file is the baseline;
    a file given alone is compared with the printed game.
    """
    from faceeater.analysis.compare.command import compare
    from faceeater.analysis.measures.catalogue import MEASURES
    from faceeater.simcore.reading.values import match

    shown = [match(key, MEASURES, "measure", "--show") for key in show or ()]
    result = compare(variants=[*files, *(variant or ())], **arguments)
    output.show(result, as_json, partial(_summarize, shown), arguments["out"])


def _summarize(shown: list[str], result: "Comparison") -> None:
    data = result.data
    output.say(f"Variants against {data['baseline']['name']}", bold=True)
    output.say(f"{data['games']:,} games each, on shared deals; seed {data['seed']}.")
    ranked = {row["variant"] for row in data["rulings"] or ()}
    variants = [row for row in data["variants"] if row["name"] not in ranked]
    if len(variants) > _MOST_DETAILED:
        _print_overview(variants)
    else:
        for variant in variants:
            _print_variant(variant, data["baseline"])
    if ranked:
        _print_rulings(data["rulings"], {row["name"]: row for row in data["variants"]})
    if shown:
        _print_values(shown, [data["baseline"], *data["variants"]])
    output.say()
    output.say(
        "Intervals are 95%, one by one; verdicts use wider ones that hold all at once. "
        "--json has every measure."
    )
    output.say(f"Reproduce: {data['command']}")


def _text(key: str, estimate: Mapping[str, Any], *, change: bool = False) -> str:
    from faceeater.analysis.measures.catalogue import MEASURES
    from faceeater.analysis.stats.text import format_estimate

    measure = MEASURES[key]
    return format_estimate(estimate, percent=measure.percent, signed=change or measure.unit == "excess")


def _verdict(difference: Mapping[str, Any]) -> str:
    more = difference["more_games"]
    return str(difference["verdict"]) + (f": about {more:,} more games" if more else "")


def _print_variant(variant: Mapping[str, Any], baseline: Mapping[str, Any]) -> None:
    from faceeater.analysis.compare.tables import HEADLINES
    from faceeater.analysis.measures.catalogue import MEASURES
    from faceeater.analysis.stats.differences import HIGHER, LOWER

    output.print_table(
        ["Measure", "Baseline", "Difference", "Verdict"],
        [
            [
                MEASURES[key].label,
                _text(key, baseline["measures"][key]),
                _text(key, change, change=True),
                _verdict(change),
            ]
            for key, change in variant["differences"].items()
            if key in HEADLINES or change["verdict"] in (HIGHER, LOWER)
        ],
        title=variant["name"],
        align="lrrl",
    )


def _largest_move(variant: Mapping[str, Any]) -> list[str]:
    from faceeater.analysis.measures.catalogue import MEASURES

    key = variant["shift"]["measure"]
    if not variant["shift"]["low"]:
        return ["none shown", "", ""]
    change = variant["differences"][key]
    return [MEASURES[key].label, _text(key, change, change=True), _verdict(change)]


def _print_overview(variants: list[dict[str, Any]]) -> None:
    turns = "turns_per_round"
    output.print_table(
        ["Variant", "Turns per round", "Largest move", "Difference", "Verdict"],
        [[row["name"], _text(turns, row["measures"][turns]), *_largest_move(row)] for row in variants],
        align="lrlrl",
    )


def _print_values(keys: list[str], rows: list[dict[str, Any]]) -> None:
    from faceeater.analysis.measures.catalogue import MEASURES

    def cell(key: str, measures: Mapping[str, Any]) -> str:
        return _text(key, measures[key]) if key in measures else ""  # a small table has no seat 6

    output.print_table(
        ["Variant", *(MEASURES[key].label for key in keys)],
        [[row["name"], *(cell(key, row["measures"]) for key in keys)] for row in rows],
        title="Each variant's own values",
        align="l" + "r" * len(keys),
    )


def _print_rulings(rulings: list[dict[str, Any]], variants: Mapping[str, Any]) -> None:
    from faceeater.analysis.stats.text import format_estimate

    output.print_table(
        ["", "Ruling", "Games changed", "Largest move", "Difference", "Verdict"],
        [
            [
                row["rank"],
                row["variant"].removeprefix("rulings."),
                format_estimate(row["games_changed"], percent=True),
                *_largest_move(variants[row["variant"]]),
            ]
            for row in rulings
        ],
        title="The rulings, by how much they move the balance",
        align="rlrlrl",
    )
