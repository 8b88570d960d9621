"""Which policy wins? Each plays as one seat against a table of each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import Any

import polars as pl

from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.analysis.stats.estimates import Estimate, PairedSums, Sums, simultaneous_level
from faceeater.analysis.stats.text import format_estimate
from faceeater.analysis.strategy import entrants
from faceeater.analysis.strategy.matches import WIN, Arena, Match, Scores
from faceeater.simcore.engine import signature
from faceeater.simcore.running.batches import Cluster, resolve_seed
from faceeater.simcore.running.progress import note, progress
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy, load_policy, preset_names
from faceeater.simcore.scenario.scenario import Calls, Policies, ScenarioSource, Settings
from faceeater.simcore.storage.folders import PathLike, check_folder

DEFAULT_GAMES = 20_000
DEFAULT_GAMES_WITH_SEARCH = 1_000
LUCK_ALONE = "random"  # the field against which skill is measured, when it plays


class Tournament(Result):
    """Win shares of policies against one another. Its tables are `against` and `ranking`."""

    kind = "tournament"

    def _extra_files(self) -> dict[str, bytes]:
        return super()._extra_files() | entrants.policy_files(self.data["definitions"])


def tournament(
    scenario: ScenarioSource = None,
    *,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    against: "Policies | None" = None,
    games: int | float | str | None = None,
    seed: int | None = None,
    set: Settings | None = None,
    workers: int | None = None,
    client: Cluster = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Tournament:
    """Play each `policy` as one seat against a table (a field) of each of `against`, `games` games a pairing.

    The policies default to the scenario's, or if it names none to the presets that do not search. The
    fields default to the policies; a lone policy meets itself and those presets.

    Every deal is played once with the lone policy in each seat, and every pairing gets the same deals.
    The deal is therefore the independent unit, and the `n` of an estimate counts deals. A tie splits the
    win and a void game stays in the denominator, so a policy against itself gets (1 - void) / players.

    The ranking is by mean win share over the fields. The skill index is how far the first-ranked policy
    gets from an even share (0) toward winning every game (1), against `random` or else its easiest field.
    """
    table, policies = entrants.read_entrants(
        scenario, policy, players=players, call=call, games=games, seed=seed, set=set
    )
    if not policy and policies == [load_policy(DEFAULT_POLICY)]:
        policies = _quick_presets()
    fields = entrants.read_fields(against, table) or _default_fields(policies)
    everyone = entrants.distinct([*policies, *fields])
    check_folder(out, overwrite)
    for text in table.notes():
        note(text)

    arena = Arena(table, workers, client)
    slow = any(map(entrants.looks_ahead, everyone))
    deals = arena.deals_for(table.games or (DEFAULT_GAMES_WITH_SEARCH if slow else DEFAULT_GAMES))
    games, seed = deals * table.players, resolve_seed(table.seed)
    matches = [Match(*pairing) for pairing in product(policies, fields)]
    tally = _Tally(table.players, [each.name for each in policies], [each.name for each in fields])
    with progress("Tournament", deals * len(matches)):
        for scores in arena.play(matches, seed, range(deals)):
            tally.add(scores)

    shares, ranking = tally.matrix(tally.wins), tally.ranking()
    data = {
        "seed": seed,
        "games": games,
        "deals": deals,
        "players": table.players,
        "fair_share": 1 / table.players,
        "policies": tally.policies,
        "fields": tally.fields,
        "against": shares,
        "void": tally.matrix(tally.voids),
        "ranking": ranking,
        "skill": tally.skill(ranking[0]["policy"]),
        "scenario": table.changed({"games": games, "seed": seed}),
        "definitions": everyone,
        "signature": signature(),
        "command": shell_command(
            "tournament",
            table,
            policy=entrants.policy_words(policies, everyone),
            against=None if fields == _default_fields(policies) else entrants.policy_words(fields, everyone),
            games=games,
            seed=seed,
        ),
    }
    return Tournament(data, _tables(shares, ranking)).save(out, overwrite=overwrite)


def _quick_presets() -> list[Policy]:
    return [preset for preset in map(load_policy, preset_names()) if not entrants.looks_ahead(preset)]


def _default_fields(policies: list[Policy]) -> list[Policy]:
    if len(policies) > 1:
        return policies
    return policies + [preset for preset in _quick_presets() if preset.name != policies[0].name]


@dataclass
class _Tally:
    """Sums over deals, by the names of the policies."""

    players: int
    policies: list[str]
    fields: list[str]
    wins: dict[tuple[str, str], Sums] = field(default_factory=lambda: defaultdict(Sums))
    voids: dict[tuple[str, str], Sums] = field(default_factory=lambda: defaultdict(Sums))
    means: dict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))  # over the fields
    gaps: dict[tuple[str, str], PairedSums] = field(default_factory=lambda: defaultdict(PairedSums))

    def add(self, scores: Scores) -> None:
        for index, pairing in enumerate(product(self.policies, self.fields)):
            self.wins[pairing] += Sums.of(scores.wins[index], WIN * self.players)
            self.voids[pairing] += Sums.of(scores.voids[index], self.players)
        by_policy = scores.wins.reshape(len(self.policies), len(self.fields), -1).sum(axis=1)
        won = dict(zip(self.policies, by_policy, strict=True))
        most = WIN * self.players * len(self.fields)
        for policy in self.policies:
            self.means[policy] += Sums.of(won[policy], most)
        for ahead, behind in permutations(self.policies, 2):
            self.gaps[behind, ahead] += PairedSums.of(won[behind], won[ahead], most, most)

    def matrix(self, sums: dict[tuple[str, str], Sums]) -> dict[str, dict[str, Estimate]]:
        return {
            policy: {name: sums[policy, name].share() for name in self.fields} for policy in self.policies
        }

    def ranking(self) -> list[dict[str, Any]]:
        leader, *others = sorted(self.policies, key=lambda policy: -self.means[policy].value)
        # The leader is picked by these same games, so the gaps' intervals hold for every pair at once.
        level = simultaneous_level(len(self.gaps) // 2)
        gaps = {other: self.gaps[other, leader].difference(level, unit=1).clipped(-1, 1) for other in others}
        return [
            {
                "rank": rank,
                "policy": name,
                "win_share": self.means[name].share(),
                "behind_leader": gaps.get(name),
            }
            for rank, name in enumerate([leader, *others], start=1)
        ]

    def skill(self, leader: str) -> dict[str, Any] | None:
        opponents = [name for name in self.fields if name != leader]
        if not opponents:
            return None
        easiest = max(opponents, key=lambda name: self.wins[leader, name].value)
        opponent = LUCK_ALONE if LUCK_ALONE in opponents else easiest
        share = self.wins[leader, opponent].share(simultaneous_level(len(self.wins)))
        value, low, high = (
            (x * self.players - 1) / (self.players - 1) for x in (share.value, share.low, share.high)
        )
        index = Estimate(value, low, high, share.n)
        voids = self.voids[leader, opponent]
        void = f" and {format_estimate(voids.share(), percent=True)} of games are void" if voids.y else ""
        summary = (
            f"One {leader} seat wins {format_estimate(share, percent=True)} against a table of {opponent}, "
            f"where an even share is {1 / self.players:.1%}{void}. On a scale from 0 (luck alone) to 1 "
            f"(always wins), that is a skill index of {format_estimate(index)}."
        )
        return {"policy": leader, "field": opponent, "win_share": share, "index": index, "summary": summary}


def _tables(
    shares: dict[str, dict[str, Estimate]], ranking: Sequence[dict[str, Any]]
) -> dict[str, pl.DataFrame]:
    against = [
        {"policy": policy, "field": name, **share.to_dict()}
        for policy, row in shares.items()
        for name, share in row.items()
    ]
    ranks = [{"rank": row["rank"], "policy": row["policy"], **row["win_share"].to_dict()} for row in ranking]
    return {"against": pl.DataFrame(against), "ranking": pl.DataFrame(ranks)}
