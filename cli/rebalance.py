"""`faceeater rebalance`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("rebalance")
@options.play_options
@click.option(
    "--max-card",
    metavar="SHARE",
    help="The most win share that being dealt any card, or playing it, may bring.  "
    "[default: 0.05, with --max-card-points or with no target at all]",
)
@click.option(
    "--max-card-points",
    metavar="N",
    help="The same in points of final score or lead.  "
    "[default: with --max-card, 60 for each point of its share, from 300 to 500]",
)
@click.option("--max-seat-gap", metavar="SHARE", help="The most that two seats' win shares may differ.")
@click.option("--max-void", metavar="SHARE", help="The largest share of void games.")
@click.option("--min-turns", metavar="N", help="The shortest mean round, in turns of all seats together.")
@click.option("--max-turns", metavar="N", help="The longest mean round.")
@click.option("--min-card", metavar="SHARE", help="The least win share that playing any card must bring.")
@options.repeated(
    "--target",
    metavar="BOUND",
    help='A bound on any measure, in quotes: "early_leader_wins>=30%" or "minutes<=45". May be repeated.',
)
@options.repeated(
    "--change",
    metavar="KEY[=A,B,C]",
    help="What may change: cards, rules, rulings, house_rules, calls, one card or one dotted key, with the "
    "values to try if you like. May be repeated.  [default: all of them but calls]",
)
@options.repeated(
    "--keep",
    metavar="CARD",
    help="A card that stays in the deck, playable and recognisable; or all. May be repeated.",
)
@options.policies(
    "--also-under",
    help="The targets must hold at a table of this policy too. May be repeated; none skips it.  "
    "[default: learned, balanced, scatter and casual]",
)
@click.option("--max-edits", metavar="N", help="How many cards or rules may change.  [default: 3]")
def command(as_json: bool, **arguments: Any) -> None:
    """Which small change makes the game meet my targets?

    Searches for edits that hold whoever plays, then confirms them on a fresh seed with --games games (20,000
    by default). --out is a folder, which will hold rebalanced.toml, or a path ending in .toml for that file
    alone.
    """
    from faceeater.analysis.rebalance import rebalance

    output.answer(lambda: rebalance(**arguments), as_json, arguments["out"])
    if arguments["out"] is None and not as_json:
        click.echo("Add --out FILE.toml to write the edited scenario.", err=True)
