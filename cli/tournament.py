"""`faceeater tournament`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.strategy.tournament import Tournament


@click.command("tournament")
@options.stack(options.scenario, options.players, options.call)
@options.repeated(
    "--policy",
    metavar="NAME_OR_FILE",
    help="A policy to rank. May be repeated.  [default: the presets that do not search]",
)
@options.repeated(
    "--against",
    metavar="NAME_OR_FILE",
    help="A policy to fill the other seats. May be repeated. Use it to keep a slow policy such as search "
    "to one seat.  [default: each --policy; for a single one, the presets too]",
)
@options.stack(options.settings, options.run_options, options.output_options)
def command(as_json: bool, **keywords: Any) -> None:
    """Which policy wins? Each plays as one seat against a table of each other.

    Every deal is played once with the lone policy in each seat, and all pairings share their
    deals; intervals treat the deal as the independent unit. --games is per pairing: by default
    20,000, or 1,000 when a policy searches.

    A tie splits the win, and a void game counts as played and not won, so a policy against itself
    gets (1 - void share) / players. The ranking is by mean win share over the tables met.
    """
    from faceeater.analysis.strategy.tournament import tournament

    output.show(tournament(**keywords), as_json, summarize, keywords["out"])


def summarize(result: "Tournament") -> None:
    """Print the matrix, the ranking and the skill index."""
    from faceeater.analysis.stats.text import format_estimate

    data = result.data
    output.say(
        f"{data['players']} players, {data['games']:,} games on {data['deals']:,} deals a pairing, "
        f"seed {data['seed']}; 95% intervals",
        bold=True,
    )
    _print_matrix(data, "against", "Win share of one seat (row) against a table (column)")
    output.say(f"An even share is {data['fair_share']:.1%}.")
    if any(share["value"] for row in data["void"].values() for share in row.values()):
        _print_matrix(data, "void", "Void games, which nobody wins")
        output.say(f"Against itself a policy gets (1 - void) / {data['players']}.")
    ranks = [
        [
            row["rank"],
            row["policy"],
            format_estimate(row["win_share"], percent=True),
            format_estimate(row["behind_leader"], percent=True, signed=True) if row["behind_leader"] else "",
        ]
        for row in data["ranking"]
    ]
    headings = ["", "Policy", "Mean win share", "The first leads by"]
    if len(ranks) > 1:
        output.print_table(
            headings, ranks, title="Ranking (the leads' intervals hold together)", align="rlrr"
        )
    output.say()
    if data["skill"]:
        output.say(data["skill"]["summary"])
    output.say(f"Reproduce: {data['command']}")


def _print_matrix(data: Mapping[str, Any], key: str, title: str) -> None:
    from faceeater.analysis.stats.text import format_parts

    names = [row["policy"] for row in data["ranking"]]
    fields = data["fields"] if data["fields"] != data["policies"] else names
    rows = [
        [name, *("\n".join(format_parts(data[key][name][field], percent=True)) for field in fields)]
        for name in names
    ]
    output.print_table(["", *fields], rows, title=title, align="l" + "r" * len(fields))
