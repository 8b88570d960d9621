"""`faceeater replay`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("replay")
@click.argument("scenario", type=options.SOURCE, required=False, metavar="[DIR | SCENARIO.toml]")
@click.option("--game", metavar="N", help="The game's number, from 0.  [default: 0]")
@click.option(
    "--find",
    metavar="WHAT",
    help="Look for a game: blowout, longest, comeback, highest, lowest, stall, shafting, void, tie, "
    "or the name of a card that was played.",
)
@click.option("--hands", is_flag=True, help="Show each player's hand at the start of their turn.")
@click.option("--chances", is_flag=True, help="Show each seat's chance of winning wherever it moves.")
@click.option("--table", "as_table", is_flag=True, help="Print the events as a table.")
@click.option("--force", is_flag=True, help="Tell a stored game even if this engine plays it differently.")
@options.table_options
@options.adapt
@options.run_options
@options.output_options
def command(as_json: bool, as_table: bool, **arguments: Any) -> None:
    """Tell one game, move by move.

    Give the results folder of a run, or a scenario and --seed. With a scenario, --find searches
    --games games (default 100,000).
    """
    if as_json and as_table:
        raise click.UsageError("--table and --json are two forms of the same events. Give one of the two.")
    from faceeater.analysis.replay import replay
    from faceeater.reports.summaries.games import replay_events

    output.answer(lambda: replay(**arguments), as_json, arguments["out"], replay_events if as_table else None)
