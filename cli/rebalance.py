"""`faceeater rebalance`."""

from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.rebalance.command import Rebalance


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
    help="The same in points of final score or lead.  [default: 300, with --max-card or with no target]",
)
@click.option("--max-seat-gap", metavar="SHARE", help="The most that two seats' win shares may differ.")
@click.option("--max-void", metavar="SHARE", help="The largest share of void games.")
@click.option("--min-turns", metavar="N", help="The shortest mean round, in turns of all seats together.")
@click.option("--max-turns", metavar="N", help="The longest mean round.")
@options.repeated(
    "--change",
    metavar="KEY[=A,B,C]",
    help="What may change: cards, rules, rulings, calls, one card or one dotted key, with the values to try "
    "if you like. May be repeated.  [default: cards, rules and rulings]",
)
@click.option("--max-edits", type=int, metavar="N", help="How many cards or rules may change.  [default: 3]")
def command(as_json: bool, **arguments: Any) -> None:
    """Which small change makes the game meet my targets?

    Searches for edits, then confirms them on a fresh seed with --games games (20,000 by default). --out is
    a folder, which will hold rebalanced.toml, or a path ending in .toml for that file alone.
    """
    from faceeater.analysis.rebalance.command import rebalance

    output.show(rebalance(**arguments), as_json, _summarize, arguments["out"])
    if arguments["out"] is None and not as_json:
        click.echo("Add --out FILE.toml to write the edited scenario.", err=True)


def _summarize(result: "Rebalance") -> None:
    from faceeater.analysis.compare.variants import word
    from faceeater.analysis.rebalance.tables import limit_text, reading_text

    data = result.data
    output.say(data["summary"], bold=True)
    output.say(f"Tried {data['search']['scenarios']:,} edits (seed {data['seed']}).")
    output.say(f"Checked the result on {data['games']:,} fresh games (seed {data['confirming_seed']}).")
    if data["edits"]:
        rows = [[edit["key"], word(edit["before"]), word(edit["after"])] for edit in data["edits"]]
        output.print_table(["Edit", "Before", "After"], rows, align="lrr")
    output.print_table(
        ["Target", "Limit", "Before", "After", "Verdict"],
        [
            [
                row["label"],
                limit_text(row),
                reading_text(row, "before"),
                reading_text(row, "after"),
                row["verdict"],
            ]
            for row in data["targets"]
        ],
    )
    output.say()
    output.say("The 95% intervals hold for all the targets at once.")
    output.say(f"Reproduce: {data['command']}")
