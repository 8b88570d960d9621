"""Scenarios set side by side on fair terms: the same deals, and the same start for seats that learn."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from faceeater.analysis.compare.sums import Arm, Pair, play_arms
from faceeater.analysis.experiment.adapting.seats import adapt_each, overall, side_by_side
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.result import Adaptation
from faceeater.analysis.tally.differences import Difference
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_KEYS
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import simultaneous_level
from faceeater.simcore.stats.precision import Budget


@dataclass(frozen=True)
class Contrast:
    """`scenarios` are as they were played, the baseline first."""

    scenarios: Sequence[Scenario]
    arms: Mapping[Pair, Arm]
    adaptation: Adaptation | None

    @classmethod
    def play(
        cls,
        runner: Runner,
        scenarios: Sequence[Scenario],
        pairs: Iterable[Pair],
        budget: Budget,
        training_games: int | None,
    ) -> "Contrast":
        """Learned seats first adapt to each scenario that is new to them."""
        with notes_off():  # the summary says it once
            ready = adapt_each(side_by_side(scenarios, training_games), training_games, runner)
        played, pairs = [each.scenario for each in ready], list(pairs)
        arms = budget.spend(lambda games: play_arms(runner, played, pairs, games), widest)
        return cls(played, arms, overall(each.adaptation for each in ready))

    def differences(self, pairs: Sequence[Pair], margins: Mapping[str, float]) -> list[dict[str, Difference]]:
        """Each pair's change in each measure. All the verdicts hold together."""
        level = simultaneous_level(sum(len(self.arms[pair].paired) for pair in pairs))
        return [self._judged(pair, margins, level) for pair in pairs]

    def _judged(self, pair: Pair, margins: Mapping[str, float], level: float) -> dict[str, Difference]:
        a, b = (self.scenarios[place] for place in pair)
        same = _unnamed(a) == _unnamed(b)
        return {
            key: Difference.of(MEASURES[key], sums, margins[key], level, same=same)
            for key, sums in self.arms[pair].paired.items()
        }


def _unnamed(scenario: Scenario) -> Game:
    return replace(scenario.game, policies=tuple(replace(policy, name="any") for policy in scenario.policies))


def widest(arms: Mapping[Pair, Arm]) -> float:
    """What `--precision` watches: the seats' shares, or across table sizes the first seat's advantage."""
    return max(
        MEASURES[key].difference(arm.paired[key]).half_width
        for (first, _), arm in arms.items()
        for key in [key for key in SEAT_KEYS if key in arm.paired] or ["first_seat_advantage"]
        if first == 0
    )
