"""What `replay` tells."""

from typing import Any

from faceeater.analysis.replay.swings import Swing
from faceeater.analysis.results.result import Played
from faceeater.analysis.strategy.training.chances import Chance


class ReplaySummary(Played, frozen=True, kw_only=True):
    """The summary of `replay`. `events` are those of `faceeater describe events`."""

    game: int
    found: str | None  # why `find` picked it
    outcome: str
    winners: list[int]
    totals: list[int]
    story: str
    events: list[dict[str, Any]]
    chances: tuple[Chance, ...] = ()  # of winning, by the learned player's critic
    turning_points: tuple[Swing, ...] = ()
