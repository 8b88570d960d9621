"""The edits against the start, on a seed that the search never saw."""

from dataclasses import dataclass, replace

from msgspec import field, structs

from faceeater.analysis.compare.contrast import Contrast
from faceeater.analysis.compare.summary import BeforeAfter, SideEffect, measures_of, side_effects
from faceeater.analysis.goals.readings import GoalReading, read_goals
from faceeater.analysis.rebalance.panel import BEST, Panel, Standing
from faceeater.analysis.rebalance.targets import WEAKEST_PLAY, Target
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.reading.values import MAX_SEED
from faceeater.simcore.scenario.goals import SUBJECTS, WEAKEST, Goal, Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.precision import Budget
from faceeater.simcore.stats.text import format_estimate


class Stood(BeforeAfter, frozen=True):
    """How a target stands. For a limit on the cards, each reading is that of the card furthest out."""

    before_card: str | None
    after_card: str | None
    before_verdict: str
    verdict: str


class TargetRow(Stood, frozen=True):
    """How a target stands at its worst table, and at each."""

    target: str
    label: str
    percent: bool
    least: float | None
    most: float | None
    by_table: dict[str, Stood] = field(default_factory=dict)
    relative: str = ""  # to a fair chance, as a goal may be

    @property
    def signed(self) -> bool:
        """Whether the number is a difference."""
        return self.relative != "times" and (
            self.target not in MEASURES or MEASURES[self.target].signed or bool(self.relative)
        )

    @property
    def limit(self) -> str:
        """The limits in words."""
        goal = Goal.between(self.target, self.least, self.most, self.relative)
        text = goal.text(("excess" if self.signed else "share") if self.percent else "", in_words=True)
        return f"{text} of a fair chance" if self.relative == "times" else text

    @property
    def readings(self) -> str:
        """Before and after, both at the table that stands worst afterwards."""
        worst = [name for name, at in self.by_table.items() if at.after.value == self.after.value][:1]
        at = self.by_table[worst[0]] if worst else self
        before, after = (
            format_estimate(found, percent=self.percent, signed=self.signed)
            + (f" for {card}" if card else "")
            for found, card in ((at.before, at.before_card), (at.after, at.after_card))
        )
        where = (
            f"Under {worst[0]}, where it stands worst afterwards" if worst and len(self.by_table) > 1 else ""
        )
        return (
            f"{where}: {before} before, and {after} after." if where else f"Before: {before}. After: {after}."
        )


@dataclass(frozen=True)
class Confirmation:
    """How the start and the edited scenario stand, on the same fresh deals."""

    panel: Panel
    before: Standing
    after: Standing
    side_effects: list[SideEffect]

    @classmethod
    def play(cls, searched: Panel, start: Scenario, edited: Scenario) -> "Confirmation":
        """The learned seats adapt afresh too, so that the search's luck in training does not count."""
        runner = searched.runner.with_seed((searched.runner.seed + 1) % (MAX_SEED + 1))
        panel = replace(searched, runner=runner, next_game=0)
        standings = [
            replace(panel).weigh(each, None, "Confirming", confirming=True)
            for each in dict.fromkeys([start, edited])
        ]
        return cls(
            panel, standings[0], standings[-1], [] if start == edited else _moved(panel, start, edited)
        )

    def targets(self) -> list[TargetRow]:
        """A row for each target."""
        return [
            TargetRow(
                **structs.asdict(self._stood(target, [*self.panel.tables, BEST])),
                target=WEAKEST if target.key == WEAKEST_PLAY else target.key,
                label=target.label,
                percent=target.percent,
                least=target.stored_bounds[0],
                most=target.stored_bounds[1],
                by_table={table: self._stood(target, [table]) for table in self._tables(target)},
                relative=target.relative,
            )
            for target in self.panel.targets
        ]

    def goals(self, goals: Goals) -> list[GoalReading]:
        """How the edited scenario stands: by the targets' own readings, and then by its other goals."""
        surveys = self.after.surveys
        rows = [
            self._reading(target, table)
            for target in self.panel.targets
            if target.key in SUBJECTS and target.relative != "plus"
            for table in self._tables(target)
        ]
        others = read_goals(goals, [survey.measured for survey in surveys.values()])
        return rows + [row for row in others if row.goal not in {each.goal for each in rows}]

    def _reading(self, target: Target, table: str) -> GoalReading:
        game = self.after.surveys[self.panel.own if table == BEST else table].scenario
        stood, policy = self._stood(target, [table]), BEST if table == BEST else game.policy_names
        return GoalReading(
            target.key,
            game.players,
            policy,
            stood.after,
            stood.verdict,
            *target.stored_bounds,
            target.relative == "times",
            stood.after_card,
        )

    def _tables(self, target: Target) -> list[str]:
        return [BEST] if target.key == WEAKEST else self.panel.tables

    def _stood(self, target: Target, tables: list[str]) -> Stood:
        def worst(standing: Standing) -> tuple[str | None, Estimate]:
            found = {p: r for p, r in standing.readings.items() if p.target == target and p.table in tables}
            if not found:  # a deck of regular cards only
                return None, Estimate(0.0, 0.0, 0.0, self.panel.games)
            part, reading = target.worst(found)
            return None if target.card else part.card or None, reading

        (old_card, old), (new_card, new) = worst(self.before), worst(self.after)
        return Stood(old, new, old_card, new_card, target.status(old), target.status(new))


def _moved(panel: Panel, start: Scenario, edited: Scenario) -> list[SideEffect]:
    contrast = Contrast.play(
        panel.runner, [start, edited], [(0, 1)], Budget(panel.games), panel.training_games
    )
    margins = {key: each.margin for key, each in MEASURES.items()}
    (differences,) = contrast.differences([(0, 1)], margins)
    arm, aimed_at = contrast.arms[0, 1], {target.key for target in panel.targets}
    found = side_effects(measures_of(arm.before), measures_of(arm.after), differences, margins)
    return [each for each in found if each.measure not in aimed_at]
