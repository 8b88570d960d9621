"""How many games to play: a fixed number, or until the intervals are narrow enough.

Only the width is watched, never the result: stopping at the first look that seems to show something
would inflate the errors.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note

T = TypeVar("T")

DEFAULT_CAP = 10_000_000
_STEP = 1000  # the first look; all looks are at multiples of it, whatever the number of workers
_MOST_GROWTH = 10  # an early width is too rough to plan further ahead on
# An adapted player's intervals hold the luck of its training, which no number of games shrinks. Play ends
# at this many times the games that an earlier width promised would be enough.
_PATIENCE = 8
STALLED = "More games no longer improved the precision, which the luck of training limits."


def read_share(share: float | str, option: str) -> float:
    """A share above 0 and below 1, given as 0.01, "0.01", "1%" or "1pp"."""
    text = str(share).strip().lower().removeprefix("±")
    number = text.removesuffix("%").removesuffix("pp")
    try:
        value = float(number) / (1 if number == text else 100)
    except ValueError:
        value = math.nan
    if not 0 < value < 1:
        raise InputError(
            f"{option} must be a share above 0 and below 1, not {share!r}. "
            "For one percentage point, write 0.01 or 1%."
        )
    return value


@dataclass(frozen=True)
class Precision:
    """The half-width that was asked for, the most games allowed for it, and how it went."""

    target: float
    cap: int
    half_width: float | None
    reached: bool


@dataclass(frozen=True)
class Budget:
    """`games` to play; or, with a `precision` (a half-width), the most to play in reaching it."""

    games: int
    precision: float | None = None

    @classmethod
    def of(cls, games: int | None, precision: float | str | None, default: int) -> "Budget":
        """From a command's options. `default` is the number of games when neither is given."""
        if precision is None:
            return cls(games or default)
        return cls(games or DEFAULT_CAP, read_share(precision, "The precision"))

    def stretches(self, half_width: Callable[[], float]) -> Iterator[range]:
        """Successive ranges of games to play. `half_width` is asked after each, about all games so far."""
        if self.precision is None:
            yield range(self.games)
            return
        played, goal, enough = 0, min(_STEP, self.games), math.inf
        while played < goal:
            yield range(played, goal)
            played, width = goal, half_width()
            if width <= self.precision:
                return
            enough = min(enough, played * (width / self.precision) ** 2)
            if played >= _PATIENCE * enough:
                note(f"{STALLED} It stays near ±{width:.2g}.")
                return
            needed = played * min(1.02 * (width / self.precision) ** 2, _MOST_GROWTH)
            goal = min(math.ceil(needed / _STEP) * _STEP, self.games)
        note(
            f"The cap of {self.games:,} games came before a precision of ±{self.precision:g}. Raise --games."
        )

    def spend(self, play: Callable[[range], T], half_width: Callable[[T], float]) -> T:
        """The sums that `play` returns for each of the `stretches`, merged with `+`."""
        sums: Any = None
        for games in self.stretches(lambda: half_width(sums)):  # noqa: B023 (it must see the latest)
            sums = play(games) if sums is None else sums + play(games)
        return sums

    def reached(self, half_width: float) -> Precision | None:
        """What a result says of the precision; None if none was asked for."""
        if self.precision is None:
            return None
        known = half_width if math.isfinite(half_width) else None
        return Precision(self.precision, self.games, known, half_width <= self.precision)
