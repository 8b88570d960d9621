"""The edits against the start, on a seed that the search never saw."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from msgspec import field, structs

from faceeater.analysis.compare import BeforeAfter, Contrast, SideEffect, measures_of, side_effects
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.rebalance.panel import Panel, Standing
from faceeater.analysis.rebalance.targets import Target
from faceeater.analysis.stats import Budget, Estimate, format_estimate
from faceeater.simcore.reading import MAX_SEED
from faceeater.simcore.scenario.scenario import Scenario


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

    @property
    def signed(self) -> bool:
        """Whether the number is a difference."""
        return self.target not in MEASURES or MEASURES[self.target].unit == "excess"

    @property
    def limit(self) -> str:
        """The limits in words."""
        scale, unit = (100, " pp" if self.signed else "%") if self.percent else (1, "")
        sides = (("at least", self.least), ("at most", self.most))
        return " and ".join(f"{side} {limit * scale:g}{unit}" for side, limit in sides if limit is not None)

    def reading(self, when: Literal["before", "after"]) -> str:
        """The number in words, with its card and its table."""
        value: Estimate = getattr(self, when)
        tables = [name for name, at in self.by_table.items() if getattr(at, when).value == value.value]
        where = [
            getattr(self, f"{when}_card"),
            *(f"under {name}" for name in tables[:1] if len(self.by_table) > 1),
        ]
        text = format_estimate(value, percent=self.percent, signed=self.signed)
        return ", ".join(filter(None, [text, " ".join(filter(None, where))]))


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
                **structs.asdict(self._stood(target, self.panel.tables)),
                target=target.key,
                label=target.label,
                percent=target.percent,
                least=target.least if math.isfinite(target.least) else None,
                most=target.most if math.isfinite(target.most) else None,
                by_table={table: self._stood(target, [table]) for table in self.panel.tables},
            )
            for target in self.panel.targets
        ]

    def _stood(self, target: Target, tables: list[str]) -> Stood:
        def worst(standing: Standing) -> tuple[str | None, Estimate]:
            found = {p: r for p, r in standing.readings.items() if p.target == target and p.table in tables}
            if not found:  # a deck of regular cards only
                return None, Estimate(0.0, 0.0, 0.0, self.panel.games)
            part, reading = target.worst(found)
            return None if target.card else part.card or None, reading

        (old_card, old), (new_card, new) = worst(self.before), worst(self.after)
        return Stood(old, new, old_card, new_card, target.verdict(old), target.verdict(new))


def _moved(panel: Panel, start: Scenario, edited: Scenario) -> list[SideEffect]:
    contrast = Contrast.play(
        panel.runner, [start, edited], [(0, 1)], Budget(panel.games), panel.training_games
    )
    margins = {key: each.margin for key, each in MEASURES.items()}
    (differences,) = contrast.differences([(0, 1)], margins)
    arm, aimed_at = contrast.arms[0, 1], {target.key for target in panel.targets}
    found = side_effects(measures_of(arm.before), measures_of(arm.after), differences, margins)
    return [each for each in found if each.measure not in aimed_at]
