"""Plays scenarios on the baseline's deals, and keeps only the paired sums."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from faceeater.analysis.experiment.runner import Runner, SumsByKey
from faceeater.analysis.experiment.trainings import new_engine
from faceeater.analysis.tally.positions import PositionSums
from faceeater.analysis.tally.tally import ratios_of
from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_KEYS
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.additive import Additive
from faceeater.simcore.stats.estimates import PairedSums, Sums

# A scenario is played again for each group that it is in; larger groups leave each too few games in a chunk.
_SCENARIOS_PER_GROUP = 10

Pair = tuple[int, int]  # places in a list of scenarios that opens with the baseline


@dataclass(frozen=True)
class Arm(Additive):
    """One scenario beside another."""

    before: SumsByKey[str]  # every measure that the first has
    after: SumsByKey[str]  # and that the second has: its seats may differ
    paired: SumsByKey[str]
    changed: Sums  # games whose totals or outcome differ
    positions_before: PositionSums
    positions_after: PositionSums


@lru_cache(maxsize=4 * _SCENARIOS_PER_GROUP)
def _engine(scenario: Scenario, baseline: Scenario) -> Engine:
    return new_engine(scenario, paired_with=baseline)


@dataclass(frozen=True)
class CompareWork:
    """Plays some numbered scenarios, dealt as nearly like the baseline as their decks allow."""

    baseline: Scenario
    scenarios: dict[int, Scenario]
    pairs: Sequence[Pair]

    def games_per_second(self) -> float:
        engines = (_engine(scenario, self.baseline) for scenario in self.scenarios.values())
        return 1 / sum(1 / engine.games_per_second_hint for engine in engines)

    def __call__(self, seed: int, games: range) -> SumsByKey[Pair]:
        chunks = {n: _engine(each, self.baseline).play(seed, games) for n, each in self.scenarios.items()}
        ratios = {n: ratios_of(chunk, MEASURES, self.scenarios[n].seconds) for n, chunk in chunks.items()}
        sums = {n: SumsByKey({key: Sums.of(*ratio) for key, ratio in ratios[n].items()}) for n in chunks}
        positions = {n: PositionSums.of(chunk) for n, chunk in chunks.items()}
        arms = SumsByKey[Pair]()
        for a, b in self.pairs:
            # A seat's share is about one in the number of players, so across table sizes it says nothing.
            same_size = self.scenarios[a].players == self.scenarios[b].players
            paired = {
                key: PairedSums.across(sums[a][key], sums[b][key], ratios[a][key], ratios[b][key])
                for key in sums[a]
                if same_size or key not in SEAT_KEYS
            }
            changed = Sums.of(_differ(chunks[a], chunks[b]))
            arms[a, b] = Arm(sums[a], sums[b], SumsByKey(paired), changed, positions[a], positions[b])
        return arms


def _differ(a: Chunk, b: Chunk) -> np.ndarray:
    if a.totals.shape != b.totals.shape:
        return np.ones(len(a.totals))
    return np.asarray((a.totals != b.totals).any(axis=1) | (a.games["outcome"] != b.games["outcome"]))


def play_arms(
    runner: Runner, scenarios: Sequence[Scenario], pairs: Iterable[Pair], games: range
) -> SumsByKey[Pair]:
    """An `Arm` for each pair."""
    groups: list[tuple[set[int], list[Pair]]] = [(set(), [])]
    for pair in sorted(set(pairs), key=lambda pair: pair[::-1]):
        if len(groups[-1][0] | {*pair}) > _SCENARIOS_PER_GROUP:
            groups.append((set(), []))
        groups[-1][0].update(pair)
        groups[-1][1].append(pair)
    works = [
        CompareWork(scenarios[0], {n: scenarios[n] for n in members}, group) for members, group in groups
    ]
    return sum(runner.play_each(works, games, "Comparing"), SumsByKey())
