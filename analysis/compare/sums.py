"""Plays variants on the baseline's deals, and keeps only the paired sums."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from faceeater.analysis.experiment import Runner, SumsByKey, engine_for, in_groups
from faceeater.analysis.measures.per_game import per_game
from faceeater.analysis.stats import PairedSums, Sums
from faceeater.simcore.engine import Chunk
from faceeater.simcore.scenario.scenario import Scenario

# The baseline is played again for each group; larger groups leave each variant too few games in a chunk.
_VARIANTS_PER_GROUP = 6


@dataclass(frozen=True)
class Arm:
    """One variant beside the baseline. Add two to merge them."""

    before: SumsByKey[str]  # every measure that the baseline has
    after: SumsByKey[str]  # and that the variant has: its seats may differ
    paired: SumsByKey[str]
    changed: Sums  # games whose totals or outcome differ

    def __add__(self, other: "Arm") -> "Arm":
        return Arm(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))


@dataclass(frozen=True)
class CompareWork:
    """Plays the baseline and some numbered variants."""

    baseline: Scenario
    variants: tuple[tuple[int, Scenario], ...]

    def games_per_second(self) -> float:
        tables = (self.baseline, *(scenario for _, scenario in self.variants))
        return 1 / sum(1 / engine_for(table).games_per_second_hint for table in tables)

    def __call__(self, seed: int, games: range) -> SumsByKey[int]:
        base = engine_for(self.baseline).play(seed, games)
        before = per_game(base)
        before_sums = SumsByKey({key: Sums.of(*ratio) for key, ratio in before.items()})
        arms = SumsByKey[int]()
        for number, scenario in self.variants:
            chunk = engine_for(scenario).play(seed, games)
            after = per_game(chunk)
            after_sums = SumsByKey({key: Sums.of(*ratio) for key, ratio in after.items()})
            paired = SumsByKey(
                {
                    key: PairedSums.across(before_sums[key], after_sums[key], before[key], after[key])
                    for key in before
                    if key in after
                }
            )
            arms[number] = Arm(before_sums, after_sums, paired, Sums.of(_differ(base, chunk)))
        return arms


def _differ(a: Chunk, b: Chunk) -> np.ndarray:
    if a.totals.shape != b.totals.shape:
        return np.ones(len(a.totals))
    return np.asarray((a.totals != b.totals).any(axis=1) | (a.games["outcome"] != b.games["outcome"]))


def play_arms(
    runner: Runner, baseline: Scenario, variants: Sequence[Scenario], games: range
) -> SumsByKey[int]:
    """An `Arm` for each variant, under its place in `variants`."""
    works = [
        CompareWork(baseline, group) for group in in_groups(list(enumerate(variants)), _VARIANTS_PER_GROUP)
    ]
    return sum(runner.play_each(works, games, "Comparing"), SumsByKey())
