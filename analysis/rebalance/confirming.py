"""The edits against the start, on a seed that the search never saw."""

from dataclasses import dataclass, replace

from msgspec import field, structs

from faceeater.analysis.compare.contrast import Contrast
from faceeater.analysis.compare.summary import BeforeAfter, SideEffect, measures_of, side_effects
from faceeater.analysis.findings.words import in_passing
from faceeater.analysis.goals.faults import with_origins
from faceeater.analysis.goals.readings import GoalReading
from faceeater.analysis.rebalance.panel import Panel
from faceeater.analysis.rebalance.standing import BEST, Part, Standing
from faceeater.analysis.rebalance.targets import Target
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import MET, MISSED, SUBJECTS, WEAKEST, Goal, Goals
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
    def nearest(self) -> str:
        """The target and how it stands, as a clause."""
        figure = format_estimate(self.after, percent=self.percent, signed=self.signed)
        card = f" for {self.after_card}" if self.after_card else ""
        return f"{in_passing(self.label)}, {figure}{card}, which should be {self.limit}"

    @property
    def readings(self) -> str:
        """Before and after, at one table: the worst before if it is cured, or else the worst now."""
        if self.verdict == MET and self.before_verdict != MET:
            when = "stood worst before"
            worst = [name for name, at in self.by_table.items() if at.before.value == self.before.value]
        else:
            when = "stands worst afterwards"
            alike = [name for name, at in self.by_table.items() if at.verdict == self.verdict]
            worst = sorted(alike, key=lambda name: abs(self.by_table[name].after.value - self.after.value))
        at = self.by_table[worst[0]] if worst else self
        before, after = (
            format_estimate(found, percent=self.percent, signed=self.signed)
            + (f" for {card}" if card and not self.label.endswith(card) else "")
            for found, card in ((at.before, at.before_card), (at.after, at.after_card))
        )
        where = f"Under {worst[0]}, where it {when}" if worst and len(self.by_table) > 1 else ""
        return (
            f"{where}: {before} before, and {after} after." if where else f"Before: {before}. After: {after}."
        )


@dataclass(frozen=True)
class Confirmation:
    """How the start and the edited scenario stand, on the same fresh deals."""

    panel: Panel
    before: Standing
    after: Standing

    @classmethod
    def beside(cls, start: Scenario, panel: Panel, after: Standing, edited: Scenario) -> "Confirmation":
        """The edited scenario has been confirmed by this panel. The start needs no close calls."""
        before = after if start == edited else replace(panel, next_game=0).confirm(start, "Confirming", 1)
        return cls(panel, before, after)

    def targets(self) -> list[TargetRow]:
        """A row for each target."""
        return [
            TargetRow(
                **structs.asdict(self._stood(target, [*self.panel.tables, BEST])),
                target=target.shown_key,
                label=target.label,
                percent=target.percent,
                least=target.stored_bounds[0],
                most=target.stored_bounds[1],
                by_table={table: self._stood(target, [table]) for table in self._tables(target)},
                relative=target.relative,
            )
            for target in self.panel.targets
            if not target.is_guard
        ]

    def goals(
        self, goals: Goals, *, before: bool = False, printed: Standing | None = None
    ) -> list[GoalReading]:
        """By the targets' own readings, and then by the other goals. `printed` gives a miss its origin."""
        standing = self.before if before else self.after
        rows = [
            self._reading(standing, target, table)
            for target in self.panel.targets
            if target.key in SUBJECTS and target.relative != "plus" and not (target.is_guard or target.cards)
            for table in self._tables(target)
        ]
        every = with_origins(goals, standing.measured, printed.measured if printed else ())
        origins = {(row.goal, row.players, row.policy): row.origin for row in every}
        rows = [
            structs.replace(row, origin=origins.get((row.goal, row.players, row.policy)))
            if row.status == MISSED
            else row
            for row in rows
        ]
        return rows + [row for row in every if row.goal not in {each.goal for each in rows}]

    def _reading(self, standing: Standing, target: Target, table: str) -> GoalReading:
        part, found = self._worst(standing, target, [table])
        game = standing.surveys[standing.table_of(part) if part else self.panel.own].scenario
        is_of_fair_chance = target.relative == "times"
        return GoalReading(
            target.key,
            game.players,
            game.policy_names,
            found,
            target.status(found),
            *target.stored_bounds,
            is_of_fair_chance,
            (part and part.card) or None,
        )

    def _tables(self, target: Target) -> list[str]:
        return [BEST] if target.key == WEAKEST else self.panel.tables

    def _worst(self, standing: Standing, target: Target, tables: list[str]) -> tuple[Part | None, Estimate]:
        found = {p: r for p, r in standing.readings.items() if p.target == target and p.table in tables}
        if not found:  # a deck of regular cards only
            return None, Estimate(0.0, 0.0, 0.0, self.panel.games)
        return target.worst(found)

    def _stood(self, target: Target, tables: list[str]) -> Stood:
        (was, old), (now, new) = (self._worst(each, target, tables) for each in (self.before, self.after))
        old_card, new_card = ((part and part.card) or None for part in (was, now))
        return Stood(old, new, old_card, new_card, target.status(old), target.status(new))


def side_effects_of(panel: Panel, start: Scenario, edited: Scenario) -> list[SideEffect]:
    """What else moves at the scenario's own table."""
    contrast = Contrast.play(
        panel.runner, [start, edited], [(0, 1)], Budget(panel.games), panel.training_games
    )
    margins = {key: each.margin for key, each in MEASURES.items()}
    (differences,) = contrast.differences([(0, 1)], margins)
    arm, aimed_at = contrast.arms[0, 1], {target.key for target in panel.targets if not target.is_guard}
    found = side_effects(measures_of(arm.before), measures_of(arm.after), differences, margins)
    return [each for each in found if each.measure not in aimed_at]
