"""What `tournament` and `tune` print."""

import re
from collections.abc import Iterator

from faceeater.analysis.findings.policies import skill
from faceeater.analysis.strategy.tournament import Matrix, Tournament, TournamentSummary
from faceeater.analysis.strategy.tuning import Tune, TuneSummary
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, change_cell, share_cell


def tournament(result: Tournament) -> Iterator[Line]:
    """The pairings, the ranking and the skill index."""
    played = result.summary
    yield Heading(
        f"{played.players} players, {played.games:,} games on {played.deals:,} deals a pairing, "
        f"seed {played.seed}; 95% intervals"
    )
    yield pairings(
        played, played.against, "match-ups", "Win share of one seat (row) against a table (column)"
    )
    if any(share.value for row in played.void.values() for share in row.values()):
        yield pairings(played, played.void, "voids", "Void games, which nobody wins")
        yield f"An even share is (1 - void) / {played.players}, which a policy gets against itself."
    else:
        yield f"An even share is {played.fair_share:.1%}."
    if len(played.ranking) > 1:
        yield Table(
            "ranking",
            "Ranking (the leads' intervals hold together)",
            ["", "Policy", "Mean win share", "The first leads by"],
            [
                [str(r.rank), r.policy, share_cell(r.win_share), change_cell(gap) if gap else Cell("")]
                for r, gap in ((row, row.behind_leader) for row in played.ranking)
            ],
        )
    yield ""
    if played.skill:
        # A stored sentence without `even_share` left void games out of account.
        yield played.skill.summary if played.skill.even_share else skill(played).detail
    yield f"Reproduce: {played.command}"


def pairings(played: TournamentSummary, shares: Matrix, name: str, title: str, note: str = "") -> Table:
    """A row for each policy and a column for each field, the strongest first."""
    policies, fields = played.ranked(played.policies), played.ranked(played.fields)
    rows: list[list[Cell | str]] = [[p, *(share_cell(shares[p][f]) for f in fields)] for p in policies]
    return Table(name, title, ["Policy", *(f"Against {f}" for f in fields)], rows, note, counting="deals")


def tune(result: Tune) -> Iterator[Line]:
    """The changed settings and the confirmation."""
    found, confirmed = result.summary, result.summary.confirmation
    yield Heading(
        f"Tuned {found.start} against {', '.join(found.fields)}: {len(found.history):,} generations of "
        f"{found.population:,}, {found.games:,} games a candidate and table, seed {found.seed}; 95% intervals"
    )
    yield changes(found) if found.changes else "No change helped."
    yield Table(
        "confirmation",
        f"Confirmed on {confirmed.games:,} games a table, seed {confirmed.seed}",
        ["", ""],
        [
            ["Win share, tuned", share_cell(confirmed.tuned)],
            ["Win share, start", share_cell(confirmed.start)],
            ["Gain", change_cell(confirmed.gain)],
            ["Verdict", confirmed.verdict],
        ],
    )
    yield ""
    yield f"Reproduce: {found.command}"


def policy_text(found: TuneSummary) -> str:
    """The tuned policy's file, less any weights, which run to a hundred thousand characters."""
    left_out = "# Its weights are left out here. They are in the file that --out stores."
    return re.sub(r'(?m)^weights = ".{100,}"$', left_out, found.policy.strip())


def changes(found: TuneSummary) -> Table:
    """Each setting that the search changed."""
    rows = [[change.setting, str(change.start), str(change.tuned)] for change in found.changes]
    return Table("changes", "The settings that changed", ["Setting", "Before", "Tuned"], rows, folded=False)
