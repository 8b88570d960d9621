"""What `tournament` reports."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from faceeater.analysis.results.result import Played
from faceeater.simcore.stats.estimates import Estimate

Matrix = dict[str, dict[str, Estimate]]  # by policy, then by field


class Rank(Struct, frozen=True):
    """A policy's place, by its mean win share over the fields."""

    rank: int
    policy: str
    win_share: Estimate
    behind_leader: Estimate | None


class Skill(Struct, frozen=True):
    """The first-ranked policy against the field that measures skill."""

    policy: str
    field: str
    win_share: Estimate
    index: Estimate
    summary: str
    even_share: Estimate | None = None  # of one seat at that table, where void games give nobody any


class TournamentSummary(Played, frozen=True, kw_only=True):
    """The summary of `tournament`. `games` and `deals` are for each pairing."""

    games: int
    deals: int
    players: int
    fair_share: float  # of the games that are not void
    policies: list[str]
    fields: list[str]
    against: Matrix
    void: Matrix
    ranking: list[Rank]
    skill: Skill | None  # None if the first-ranked policy met only itself
    definitions: list[dict[str, Any]]
    signature: str

    def even_share(self, policy: str, field: str) -> Estimate:
        """What the average seat wins in this pairing."""
        return even_share_of(self.void[policy][field], self.players)

    def edge(self, policy: str, field: str) -> Estimate:
        """The lone seat's win share less the even one, between the extremes that their intervals allow."""
        wins, even = self.against[policy][field], self.even_share(policy, field)
        return Estimate(wins.value - even.value, wins.low - even.high, wins.high - even.low, wins.n)

    def ranked(self, names: Sequence[str]) -> list[str]:
        """The names in the order of the ranking, and then those that it lacks."""
        ranks = {row.policy: row.rank for row in self.ranking}
        return sorted(names, key=lambda name: ranks.get(name, len(ranks) + 1))


def even_share_of(void: Estimate, players: int) -> Estimate:
    return void.complement().scaled(1 / players)
