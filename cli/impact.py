"""`faceeater impact`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("impact")
@options.play_options
@options.precision
@options.repeated(
    "--card",
    metavar="NAME",
    help="Weigh only this card, which is far quicker. May be repeated.  [default: all]",
)
@click.option("--banned-games", metavar="N", help="Games for each ban; 0 skips them.  [default: games / 5]")
@click.option(
    "--removed-games", metavar="N", help="Games for each blanking; 0 skips them.  [default: games / 20]"
)
@options.policies(
    "--also-under",
    help="Judge the cards again under this policy, and flag verdicts that flip. May be repeated; "
    "`none` skips it.  [default: aggressive and defensive]",
)
@click.option("--also-banned-games", metavar="N", help="Games for each ban under those.  [default: as many]")
@click.option(
    "--margin",
    metavar="SHARE",
    help="A card is too strong if being dealt it, or playing it, adds more win share.  [default: 0.05]",
)
@click.option(
    "--points-margin",
    metavar="N",
    help="Or if it moves the final score, or the lead, by more points.  [default: 300]",
)
@click.option(
    "--dead-margin",
    metavar="SHARE",
    help="A card is dead weight if playing it moves win share by less.  [default: 0.01]",
)
def command(as_json: bool, **arguments: Any) -> None:
    """What is each card worth?

    Three experiments: being dealt the card, one seat being banned from playing it, and blanking it for
    the whole table. --games (100,000 by default) sizes the first, and the others follow from it. With
    --card naming a card with effects of your own, the first two get 60,000 games each.
    """
    from faceeater.analysis.impact import impact

    output.answer(lambda: impact(**arguments), as_json, arguments["out"])
