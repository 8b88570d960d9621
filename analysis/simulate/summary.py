"""What a run's games show."""

from faceeater.analysis.measures import CardRow
from faceeater.analysis.measures.tally import Record
from faceeater.analysis.results import Played
from faceeater.analysis.stats import Estimate, Precision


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

    def shortfalls(self) -> list[str]:
        if self.complete:
            return super().shortfalls()
        return [
            f"Partial run: {self.games:,} of {self.planned_games:,} games were played. "
            "Give the same simulate command with --resume to finish it."
        ]
