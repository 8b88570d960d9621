"""Distributions of whole numbers that merge, and their quantiles."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.stats.additive import Additive
from faceeater.simcore.stats.estimates import LEVEL, Estimate, critical_value, luck_of

QUANTILES = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
_EXACT_DIGITS = 4  # larger numbers are rounded to this many digits, so that memory stays bounded

Integers = NDArray[np.int64]


def _none() -> Integers:
    return np.zeros(0, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Distribution(Additive):
    """How often each value came up in `games` games. Add two to merge them."""

    values: Integers = field(default_factory=_none)  # ascending
    counts: Integers = field(default_factory=_none)
    games: int = 0

    @classmethod
    def of(cls, observed: NDArray[Any], games: int) -> "Distribution":
        """From all the values of some games, in any shape."""
        values, counts = np.unique(observed, return_counts=True)
        digits = np.floor(np.log10(np.maximum(np.abs(values.astype(np.float64)), 1))).astype(np.int64) + 1
        step = 10 ** np.maximum(digits - _EXACT_DIGITS, 0)
        return cls._gathered((values + step // 2) // step * step, counts, games)

    @classmethod
    def _gathered(cls, values: Integers, counts: Integers, games: int) -> "Distribution":
        distinct, place = np.unique(values, return_inverse=True)
        merged = np.zeros(len(distinct), dtype=np.int64)
        np.add.at(merged, place, counts)
        return cls(distinct, merged, games)

    def merged(self, other: "Distribution") -> "Distribution":
        values, counts = np.append(self.values, other.values), np.append(self.counts, other.counts)
        return self._gathered(values, counts, self.games + other.games)

    def quantile(self, share: float) -> Estimate:
        """The least value with `share` of all at or below it.

        The interval counts a game as one observation however many values it gave, so it holds whatever
        their correlation. A bound is infinite when the games are too few to reach that far into the tail.
        """
        if not self.games:
            return Estimate(math.nan, -math.inf, math.inf, 0)
        value = self._at(share)
        by_deals = critical_value() * math.sqrt(share * (1 - share) / self.games) + 0.5 / self.games
        luck = luck_of(self, lambda each: each._share_up_to(value))
        reach = max(by_deals, luck.reach(LEVEL)) if luck else by_deals
        low = self._at(share - reach) if share > reach else -math.inf
        high = self._at(share + reach) if share + reach < 1 else math.inf
        return Estimate(value, low, high, self.games)

    def _share_up_to(self, value: float) -> float:
        return float(self.counts[self.values <= value].sum() / self.counts.sum()) if self.games else math.nan

    def _at(self, share: float) -> float:
        below = np.cumsum(self.counts)
        return float(self.values[np.searchsorted(below / below[-1], share)])

    def quantiles(self) -> dict[str, Estimate]:
        """The `QUANTILES`, keyed "p1" to "p99"."""
        return {f"p{round(100 * share)}": self.quantile(share) for share in QUANTILES}

    def to_state(self) -> dict[str, Any]:
        """The counts as plain JSON."""
        return {"values": self.values.tolist(), "counts": self.counts.tolist(), "games": self.games}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Distribution":
        """The inverse of `to_state`."""
        values, counts = (np.array(state[key], dtype=np.int64) for key in ("values", "counts"))
        return cls(values, counts, state["games"])
