"""What `train` reports."""

from typing import Any

from msgspec import Struct

from faceeater.analysis.results.result import Played
from faceeater.analysis.strategy.training.habits import Habit
from faceeater.simcore.stats.estimates import Estimate

POLICY_FILE = "trained.toml"
DEFAULT_GAMES = 200_000


class CurvePoint(Struct, frozen=True):
    """One seat's win share against a table of `field`, after so many games of training."""

    games: int
    field: str
    win_share: Estimate


class Confirmation(Struct, frozen=True):
    """The policy before and after, against one field, on a seed that neither training nor the curve saw."""

    field: str
    games: int
    start: Estimate
    trained: Estimate
    gain: Estimate


class TrainingSummary(Played, frozen=True, kw_only=True):
    """The summary of `train`. `games` were learned from, of the `planned`; `policy` is a file's text."""

    games: int
    planned: int
    way: str  # "self-play", "varied self-play" or "best reply"
    start: str
    curve: list[CurvePoint]
    confirmations: list[Confirmation]
    interrupted: bool
    policy: str
    definitions: list[dict[str, Any]]
    habits: list[Habit] | None = None  # where it differs from the start, card by card
