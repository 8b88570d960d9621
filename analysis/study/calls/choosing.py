"""The best call at each table size: the best by the criterion, of those that harm no goal."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.goals.readings import LEAST_GAMES, GoalReading, Measured, by_goal, read_goals
from faceeater.analysis.impact.survey import SurveyWork
from faceeater.analysis.study.calls.criterion import Criterion
from faceeater.analysis.study.calls.trials import as_called, at_table, harmed_goals
from faceeater.analysis.study.summary import CallChoice, CallRow
from faceeater.simcore.game.calls import Call, parse_call
from faceeater.simcore.scenario.goals import MISSED
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

MOST_CONFIRMED = 3  # at one size; if they all do harm, the game's own call stands

Confirm = Callable[[CallRow], tuple[list[GoalReading], list[str]]]


@dataclass(frozen=True)
class Confirmation:
    """Plays a call at the `edition`'s tables on `deals` that did not pick it, and weighs the cards too."""

    edition: Sequence[Scenario]
    deals: range
    runner: Runner
    _played: dict[tuple[Scenario, ...], list[Measured]] = field(default_factory=dict)

    def __call__(self, row: CallRow) -> tuple[list[GoalReading], list[str]]:
        """Each goal at its worst table, and the goals that the call harms."""
        goals, tables = self.edition[0].goals, self._measured(row.players, parse_call(row.call))
        worst = [rows[0] for rows in by_goal(read_goals(goals, tables)).values()]
        if all(each.status != MISSED for each in worst):
            return worst, []
        return worst, harmed_goals(goals, tables, self._measured(row.players))

    def _measured(self, players: int, call: Call | None = None) -> list[Measured]:
        tables = tuple(at_table(table, players, call) for table in self.edition)
        if tables not in self._played:
            surveys = self.runner.play_each(list(map(SurveyWork, tables)), self.deals, "Calls")
            self._played[tables] = [survey.measured for survey in surveys]
        return self._played[tables]


def choose_calls(
    rows: Sequence[CallRow], criterion: Criterion, scenario: Scenario, confirm: Confirm
) -> list[CallChoice]:
    """One for each table size at which the games name one. A call is ranked at its worst table."""
    by_size = groupby(sorted(rows, key=lambda row: row.players), lambda row: row.players)
    choices = (_choose(list(calls), criterion, scenario, confirm) for _, calls in by_size)
    return [choice for choice in choices if choice]


def _choose(
    calls: Sequence[CallRow], criterion: Criterion, scenario: Scenario, confirm: Confirm
) -> CallChoice | None:
    def cost(row: CallRow) -> Estimate:
        return criterion.cost(worst_table(row, criterion))

    ranked = sorted([row for row in calls if not row.breaks_down] or calls, key=lambda row: cost(row).value)
    own, confirmed = {call.text for call in scenario.calls}, 0
    passed_over: dict[str, list[str]] = {}
    for place, row in enumerate(ranked):
        worst, call = worst_table(row, criterion), as_called(row, scenario)
        if worst.n < LEAST_GAMES or math.isnan(worst.value):
            return None
        if row.harms:
            passed_over.setdefault(call, list(row.harms))
        if call in passed_over or (confirmed >= MOST_CONFIRMED and row.call not in own):
            continue
        (goals, harms), confirmed = confirm(row), confirmed + 1
        if harms:
            passed_over[call] = harms
            continue
        level = (each for each in ranked[place:] if not each.harms and cost(each).low <= cost(row).high)
        _, *as_good = dict.fromkeys(as_called(each, scenario) for each in level)
        return CallChoice(row.players, call, worst, as_good, goals, passed_over)
    return None


def worst_table(row: CallRow, criterion: Criterion) -> Estimate:
    """The criterion's measure at the table where the call does worst by it."""
    found = (measures[criterion.measure] for measures in row.by_table.values())
    return max(found, key=lambda each: criterion.cost(each).value)
