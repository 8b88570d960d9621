"""Which policy wins? Each plays as one seat against a table of each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import Any, Unpack

import polars as pl
from msgspec import Struct

from faceeater.analysis.experiment import Experiment, Options, spelled_out
from faceeater.analysis.measures.per_game import WIN
from faceeater.analysis.results import ESTIMATE_COLUMNS, Played, Result, policy_word, table_of
from faceeater.analysis.stats import Estimate, PairedSums, Sums, format_estimate, simultaneous_level
from faceeater.analysis.strategy import entrants
from faceeater.analysis.strategy.matches import Match, Scores, deals_for, play_matches
from faceeater.simcore.engine import signature
from faceeater.simcore.running import progress
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, LADDER, Policy, load_policy
from faceeater.simcore.scenario.scenario import Policies, ScenarioSource

DEFAULT_GAMES = 20_000
DEFAULT_GAMES_WITH_SEARCH = 1_000
LUCK_ALONE = "random"  # the field against which skill is measured, when it plays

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
        return _even_share(self.void[policy][field], self.players)

    def edge(self, policy: str, field: str) -> Estimate:
        """The lone seat's win share less the even one, between the extremes that their intervals allow."""
        wins, even = self.against[policy][field], self.even_share(policy, field)
        return Estimate(wins.value - even.value, wins.low - even.high, wins.high - even.low, wins.n)

    def ranked(self, names: Sequence[str]) -> list[str]:
        """The names in the order of the ranking, and then those that it lacks."""
        ranks = {row.policy: row.rank for row in self.ranking}
        return sorted(names, key=lambda name: ranks.get(name, len(ranks) + 1))


class Tournament(Result[TournamentSummary]):
    """Win shares of policies against one another. Its tables are `against` and `ranking`."""

    kind = "tournament"
    stores = ("against.parquet", "ranking.parquet", "policy-*.toml")

    def _extra_files(self) -> dict[str, bytes]:
        return super()._extra_files() | entrants.policy_files(self.summary.definitions)


@spelled_out
def tournament(
    scenario: ScenarioSource = None, *, against: "Policies | None" = None, **options: Unpack[Options]
) -> Tournament:
    """Play each `policy` as one seat against a table (a field) of each of `against`, `games` games a pairing.

    The policies default to the scenario's, or if it names none to seven quick presets. The
    fields default to the policies; a lone policy meets itself and those presets.

    Every deal is played once with the lone policy in each seat, and every pairing gets the same deals.
    The deal is therefore the independent unit, and the `n` of an estimate counts deals. A tie splits the
    win and a void game stays in the denominator, so a policy against itself gets (1 - void) / players.

    The ranking is by mean win share over the fields. The skill index is how far the first-ranked policy
    gets from an even share (0) toward winning every game that is not void (1), against `random` or else
    its easiest field.
    """
    table, policies = entrants.read_entrants(scenario, options)
    if not options.get("policy") and policies == [load_policy(DEFAULT_POLICY)]:
        policies = list(map(load_policy, LADDER))
    fields = entrants.read_fields(against, table) or _default_fields(policies)
    everyone = entrants.distinct([*policies, *fields])
    usual = DEFAULT_GAMES_WITH_SEARCH if any(map(entrants.looks_ahead, everyone)) else DEFAULT_GAMES
    with Experiment(Tournament, scenario, options, games=usual, table=table) as experiment:
        deals = deals_for(table, experiment.budget.games)
        games = deals * table.players
        ready, adaptation = entrants.adapted(everyone, experiment)
        matches = [Match(ready[policy], ready[field]) for policy, field in product(policies, fields)]
        tally = _Tally(table.players, [each.name for each in policies], [each.name for each in fields])
        with progress("Tournament", deals * len(matches)):
            for scores in play_matches(experiment.runner, table, matches, range(deals)):
                tally.add(scores)
        ranking = tally.ranking()
        summary = TournamentSummary(
            document=table.changed({"games": games, "seed": experiment.seed}).to_dict(),
            seed=experiment.seed,
            command=experiment.command(
                policy=list(map(policy_word, policies)),
                against=None if fields == _default_fields(policies) else list(map(policy_word, fields)),
                games=games,
            ),
            adaptation=adaptation,
            games=games,
            deals=deals,
            players=table.players,
            fair_share=1 / table.players,
            policies=tally.policies,
            fields=tally.fields,
            against=tally.matrix(tally.wins),
            void=tally.matrix(tally.voids),
            ranking=ranking,
            skill=tally.skill(ranking[0].policy),
            definitions=[policy.to_dict() for policy in ready.values()],
            signature=signature(),
        )
        return experiment.finish(Tournament(summary, _tables(summary)))


def _even_share(void: Estimate, players: int) -> Estimate:
    return void.complement().scaled(1 / players)


def _default_fields(policies: list[Policy]) -> list[Policy]:
    if len(policies) > 1:
        return policies
    return policies + [load_policy(name) for name in LADDER if name != policies[0].name]


@dataclass
class _Tally:
    """Sums over deals, by the names of the policies."""

    players: int
    policies: list[str]
    fields: list[str]
    wins: dict[tuple[str, str], Sums] = field(default_factory=lambda: defaultdict(Sums))
    voids: dict[tuple[str, str], Sums] = field(default_factory=lambda: defaultdict(Sums))
    decided: dict[tuple[str, str], Sums] = field(default_factory=lambda: defaultdict(Sums))  # voids apart
    means: dict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))  # over the fields
    gaps: dict[tuple[str, str], PairedSums] = field(default_factory=lambda: defaultdict(PairedSums))

    def add(self, scores: Scores) -> None:
        for index, pairing in enumerate(product(self.policies, self.fields)):
            self.wins[pairing] += Sums.of(scores.wins[index], WIN * self.players)
            self.voids[pairing] += Sums.of(scores.voids[index], self.players)
            self.decided[pairing] += Sums.of(scores.wins[index], WIN * (self.players - scores.voids[index]))
        by_policy = scores.wins.reshape(len(self.policies), len(self.fields), -1).sum(axis=1)
        won = dict(zip(self.policies, by_policy, strict=True))
        most = WIN * self.players * len(self.fields)
        for policy in self.policies:
            self.means[policy] += Sums.of(won[policy], most)
        for ahead, behind in permutations(self.policies, 2):
            self.gaps[behind, ahead] += PairedSums.of(won[behind], won[ahead], most, most)

    def matrix(self, sums: dict[tuple[str, str], Sums]) -> Matrix:
        return {
            policy: {name: sums[policy, name].share() for name in self.fields} for policy in self.policies
        }

    def ranking(self) -> list[Rank]:
        leader, *others = sorted(self.policies, key=lambda policy: -self.means[policy].value)
        # The leader is picked by these same games, so the gaps' intervals hold for every pair at once.
        level = simultaneous_level(len(self.gaps) // 2)
        gaps = {other: self.gaps[other, leader].difference(level, unit=1).clipped(-1, 1) for other in others}
        return [
            Rank(rank, name, self.means[name].share(), gaps.get(name))
            for rank, name in enumerate([leader, *others], start=1)
        ]

    def skill(self, leader: str) -> Skill | None:
        opponents = [name for name in self.fields if name != leader]
        if not opponents:
            return None
        easiest = max(opponents, key=lambda name: self.wins[leader, name].value)
        opponent = LUCK_ALONE if LUCK_ALONE in opponents else easiest
        level = simultaneous_level(len(self.wins))
        share, decided = (sums[leader, opponent].share(level) for sums in (self.wins, self.decided))
        value, low, high = (
            (x * self.players - 1) / (self.players - 1) for x in (decided.value, decided.low, decided.high)
        )
        index = Estimate(value, low, high, share.n)
        voids = self.voids[leader, opponent].share()
        even = _even_share(voids, self.players)
        void = f", since {format_estimate(voids, percent=True)} of games are void" if voids.value else ""
        summary = (
            f"One {leader} seat wins {format_estimate(share, percent=True)} against a table of {opponent}, "
            f"where an even share is {even.value:.1%}{void}. On a scale from 0 (luck alone) to 1 "
            f"(always wins), that is a skill index of {format_estimate(index)}"
            f"{f': below 0, so {opponent} is the stronger' if index.high < 0 else ''}."
        )
        return Skill(leader, opponent, share, index, summary, even)


def _tables(summary: TournamentSummary) -> dict[str, pl.DataFrame]:
    against = [
        {"policy": policy, "field": name, **vars(share)}
        for policy, row in summary.against.items()
        for name, share in row.items()
    ]
    ranks = [{"rank": row.rank, "policy": row.policy, **vars(row.win_share)} for row in summary.ranking]
    return {
        "against": table_of(against, {"policy": str, "field": str, **ESTIMATE_COLUMNS}),
        "ranking": table_of(ranks, {"rank": int, "policy": str, **ESTIMATE_COLUMNS}),
    }
