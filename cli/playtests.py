"""`faceeater playtests`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("playtests")
@click.argument("file", metavar="SHEET")
@options.scenario
@click.option(
    "--scores",
    metavar="rounds|totals",
    help="Whether the numbers are each round's own scores or running totals, if the sheet does not show it.",
)
@options.repeated(
    "--column",
    metavar="HEADING=ROLE",
    help="What a doubtful column holds: player, ignore, game, date, round, names, score, total, set_down, "
    "went_out or minutes. May be repeated.",
)
@click.option("--players", metavar="N", help="Use only the games of this size.  [default: all]")
@options.call
@options.policies(
    "--policy", help="Another table to try, beside learned, balanced, scatter and casual. May be repeated."
)
@options.stack(options.settings, options.adapt, options.run_options, options.output_options)
def command(as_json: bool, **keywords: Any) -> None:
    """Is the simulation like my table? Sets real score sheets against it.

    SHEET is a CSV file or a workbook, with a row for each player and round or a column for each player.
    The last three columns are optional:

    \b
      Game, Round, Ann,  Bo,   Cy,  Set down, Went out, Minutes
      1,    1,     -400, 215,  630, Ann Bo,   Ann,      14
      1,    2,     350,  -200, 85,  all,      Bo,       11

    --games is how many to simulate for each table and table size: by default 10,000.
    """
    from faceeater.analysis.playtests import playtests

    output.answer(lambda: playtests(**keywords), as_json, keywords["out"])
