"""What a run's games show."""

from collections.abc import Sequence

from msgspec import field

from faceeater.analysis.goals.readings import GoalReading, Measured
from faceeater.analysis.results.result import Played
from faceeater.analysis.tally.cards import CardRow
from faceeater.analysis.tally.positions import CallerGap, Position
from faceeater.analysis.tally.tally import Record
from faceeater.analysis.tally.worth import Worth
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.precision import Precision

TO_FINISH = "To finish it, give the same faceeater simulate command with --resume."


class RunSummary(Played, frozen=True, kw_only=True):
    """The summary of `simulate`."""

    kind: str = "simulate"  # a batch holds it too
    name: str
    complete: bool
    planned_games: int
    games: int
    rounds: int
    win_share: list[Estimate]  # by seat
    seat_gap: Estimate
    turns_per_round: Estimate
    void: Estimate
    endings: dict[str, Estimate]
    measures: dict[str, Estimate]
    quantiles: dict[str, dict[str, Estimate]]
    extremes: dict[str, Record]
    cards: list[CardRow]
    precision: Precision | None
    notes: list[str]
    goals: Sequence[GoalReading] = ()
    worth: dict[str, Worth] = field(default_factory=dict)  # by card, if it was recorded
    positions: Sequence[Position] = ()
    caller_gaps: Sequence[CallerGap] = ()

    @property
    def measured(self) -> Measured:
        return Measured(self.scenario, self.measures | {"seat_gap": self.seat_gap}, self.worth)

    def shortfalls(self) -> list[str]:
        if self.complete:
            return super().shortfalls()
        return [f"Partial run: {self.games:,} of {self.planned_games:,} games were played. {TO_FINISH}"]
