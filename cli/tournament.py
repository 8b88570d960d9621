"""`faceeater tournament`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("tournament")
@options.stack(options.scenario, options.players, options.call)
@options.policies(
    "--policy",
    help="A policy to rank. May be repeated.  [default: all presets but search, learned, scatter and casual]",
)
@options.policies(
    "--against",
    help="A policy to fill the other seats. May be repeated. Use it to keep a slow policy such as search "
    "to one seat.  [default: each --policy; for a single one, the presets too]",
)
@options.stack(options.settings, options.adapt, options.run_options, options.output_options)
def command(as_json: bool, **keywords: Any) -> None:
    """Which policy wins? Each plays as one seat against a table of each other.

    Every deal is played once with the lone policy in each seat, and all pairings share their
    deals; intervals treat the deal as the independent unit. --games is per pairing: by default
    20,000, or 1,000 when a policy searches.

    A tie splits the win, and a void game counts as played and not won, so a policy against itself
    gets (1 - void share) / players. The ranking is by mean win share over the tables met.
    """
    from faceeater.analysis.strategy.tournament import tournament

    output.answer(lambda: tournament(**keywords), as_json, keywords["out"])
