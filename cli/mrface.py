"""`faceeater mrface`."""

from typing import Any

import click

from faceeater.cli import options, output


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

    output.answer(lambda: mrface(**keywords), as_json, keywords["out"])
