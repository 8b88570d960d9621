"""Scenarios set side by side on fair terms: the same deals, and the same training for seats that learn."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

from faceeater.analysis.compare.sums import Arm, Pair, play_arms
from faceeater.analysis.experiment.adapting.seats import Adapted, adapt, needs_adapting
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.result import Adaptation
from faceeater.analysis.tally.differences import Difference
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_KEYS
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import simultaneous_level
from faceeater.simcore.stats.precision import Budget

RETRAININGS = 3  # of the baseline, from other seeds, to see how much training alone moves a measure


@dataclass(frozen=True)
class Contrast:
    """`scenarios` are as they were played, the baseline first.

    `noise` is, by measure, the standard deviation that training adds to a difference.
    """

    scenarios: Sequence[Scenario]
    arms: Mapping[Pair, Arm]
    adaptation: Adaptation | None
    noise: dict[str, float]

    @classmethod
    def play(
        cls,
        runner: Runner,
        scenarios: Sequence[Scenario],
        pairs: Iterable[Pair],
        budget: Budget,
        training_games: int | None,
    ) -> "Contrast":
        """If any scenario is new to its learned seats, those of every scenario train on alike."""

        def trained(scenario: Scenario, repeat: int = 0) -> Adapted:
            with notes_off():  # the summary says it once
                return adapt(scenario, training_games, runner, force=True, repeat=repeat)

        played, adaptation, repeats = list(scenarios), None, []
        stale = [place for place, each in enumerate(scenarios) if needs_adapting(each)]
        if stale and training_games != 0:
            model = 0 if scenarios[0].learns else stale[0]
            done = [*map(trained, scenarios), *(trained(scenarios[model], n + 1) for n in range(RETRAININGS))]
            played = [each.scenario for each in done]
            unsettled = (each for each in done if each.adaptation and each.adaptation.settled is False)
            adaptation = next(unsettled, done[model]).adaptation
            repeats = [model, *range(len(scenarios), len(done))]
        twins = list(combinations(repeats, 2))
        pairs = [*pairs, *twins]
        arms = budget.spend(lambda games: play_arms(runner, played, pairs, games), widest)
        return cls(played[: len(scenarios)], arms, adaptation, training_noise([arms[pair] for pair in twins]))

    def differences(self, pairs: Sequence[Pair], margins: Mapping[str, float]) -> list[dict[str, Difference]]:
        """Each pair's change in each measure. All the verdicts hold together."""
        level = simultaneous_level(sum(len(self.arms[pair].paired) for pair in pairs))
        return [self._judged(pair, margins, level) for pair in pairs]

    def _judged(self, pair: Pair, margins: Mapping[str, float], level: float) -> dict[str, Difference]:
        a, b = (self.scenarios[place] for place in pair)
        same = _unnamed(a) == _unnamed(b)
        noise = {} if same else self.noise
        return {
            key: Difference.of(MEASURES[key], sums, margins[key], level, same=same, noise=noise.get(key, 0))
            for key, sums in self.arms[pair].paired.items()
        }


def _unnamed(scenario: Scenario) -> Game:
    return replace(scenario.game, policies=tuple(replace(policy, name="any") for policy in scenario.policies))


def training_noise(twins: Sequence[Arm]) -> dict[str, float]:
    """From pairs that differ only in their training: the spread beyond what the luck of the deal explains."""
    noise = {}
    for key in twins[0].paired if twins else ():
        known = [sums for arm in twins if (sums := arm.paired[key]).before.x and sums.after.x]
        beyond = [(sums.after.value - sums.before.value) ** 2 - sums.variance for sums in known]
        noise[key] = math.sqrt(max(fmean(beyond or [0]), 0))
    return noise


def widest(arms: Mapping[Pair, Arm]) -> float:
    """What `--precision` watches: the seats' shares, or across table sizes the first seat's advantage."""
    return max(
        MEASURES[key].difference(arm.paired[key]).half_width
        for (first, _), arm in arms.items()
        for key in [key for key in SEAT_KEYS if key in arm.paired] or ["first_seat_advantage"]
        if first == 0
    )
