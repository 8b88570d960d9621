"""What `tune` reports."""

from typing import Any

from msgspec import Struct

from faceeater.analysis.results.result import Played
from faceeater.analysis.strategy.training.habits import Habit
from faceeater.analysis.strategy.tuning.search import Generation
from faceeater.analysis.strategy.tuning.space import Value
from faceeater.simcore.stats.estimates import Estimate

POLICY_FILE = "tuned.toml"
DEFAULT_GAMES = 4_000


class Change(Struct, frozen=True):
    """A setting that the search changed."""

    setting: str
    start: Value
    tuned: Value


class Confirmation(Struct, frozen=True):
    """Both policies on a seed that the search never saw."""

    seed: int
    games: int
    tuned: Estimate
    start: Estimate
    gain: Estimate
    verdict: str
    even: Estimate | None = None  # what each of the others wins among its own kind; void games lower it


class TuneSummary(Played, frozen=True, kw_only=True):
    """The summary of `tune`. `games` is for each candidate and field, and `policy` is a file's text."""

    games: int
    population: int
    start: str
    fields: list[str]
    history: list[Generation]
    changes: list[Change]
    confirmation: Confirmation
    policy: str
    definitions: list[dict[str, Any]]
    signature: str
    habits: list[Habit] | None = None  # where it differs from the start, card by card
