"""Which policy wins? Each plays as one seat against a table of each other."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import Unpack

import polars as pl

from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.options import Options, spelled_out
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, table_of
from faceeater.analysis.results.reproduce import policy_word
from faceeater.analysis.results.result import Result
from faceeater.analysis.strategy import entrants
from faceeater.analysis.strategy.matches import Match, Scores, deals_for, play_matches
from faceeater.analysis.strategy.ranking.document import tournament_document
from faceeater.analysis.strategy.ranking.summary import Matrix, Rank, Skill, TournamentSummary, even_share_of
from faceeater.reports.document import Document
from faceeater.simcore.engine.signing import signature
from faceeater.simcore.measures.games import WIN
from faceeater.simcore.running.progress import progress
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, LADDER, Policy, load_policy
from faceeater.simcore.scenario.scenario import Policies, ScenarioSource
from faceeater.simcore.stats.estimates import Estimate, PairedSums, Sums, simultaneous_level
from faceeater.simcore.stats.text import format_estimate

DEFAULT_GAMES = 20_000
DEFAULT_GAMES_WITH_SEARCH = 1_000
LUCK_ALONE = "random"  # the field against which skill is measured, when it plays


class Tournament(Result[TournamentSummary]):
    """Win shares of policies against one another. Its tables are `against` and `ranking`."""

    kind = "tournament"
    stores = ("against.parquet", "ranking.parquet", "policy-*.toml")

    def document(self) -> Document:
        return tournament_document(self.summary)

    def _extra_files(self) -> dict[str, bytes]:
        return super()._extra_files() | entrants.policy_files(self.summary.definitions)


@spelled_out
def tournament(
    scenario: ScenarioSource = None, *, against: "Policies | None" = None, **options: Unpack[Options]
) -> Tournament:
    """Play each `policy` as one seat against a table (a field) of each of `against`.

    The `n` of an estimate counts deals. A tie splits the win and a void game stays in the divisor, so a
    policy against itself gets (1 - void) / players. The ranking is by mean win share over the fields. The
    skill index is how far the first gets from an even share (0) toward winning every game that is not
    void (1), against `random` or else its easiest field.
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
            self.wins[pairing] += scores.sums(scores.wins[index], WIN * self.players)
            self.voids[pairing] += scores.sums(scores.voids[index], self.players)
            self.decided[pairing] += scores.sums(
                scores.wins[index], WIN * (self.players - scores.voids[index])
            )
        by_policy = scores.wins.reshape(len(self.policies), len(self.fields), -1).sum(axis=1)
        won = dict(zip(self.policies, by_policy, strict=True))
        most = WIN * self.players * len(self.fields)
        for policy in self.policies:
            self.means[policy] += scores.sums(won[policy], most)
        for ahead, behind in permutations(self.policies, 2):
            self.gaps[behind, ahead] += scores.paired(won[behind], won[ahead], most)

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
        even = even_share_of(voids, self.players)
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
