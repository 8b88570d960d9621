"""Verdicts on a paired difference: higher, lower, equivalent or undecided."""

import math
from dataclasses import dataclass
from typing import Self

from faceeater.simcore.measures.measure import Measure
from faceeater.simcore.stats.estimates import LEVEL, Estimate, PairedSums, critical_value, round_up

HIGHER, LOWER, EQUIVALENT, UNDECIDED = "higher", "lower", "equivalent", "undecided"
_LEAST_TO_FORECAST = 100  # games; the variance of fewer says little of more


def verdict(difference: Estimate, margin: float) -> str:
    """What an interval shows. A change that is real but certainly within the margin is equivalent."""
    if -margin <= difference.low and difference.high <= margin:
        return EQUIVALENT
    if difference.low > 0:
        return HIGHER
    return LOWER if difference.high < 0 else UNDECIDED


def more_games(difference: Estimate, variance: float, margin: float, level: float) -> int | None:
    """About how many more games would decide it, if the value stays put; None if there is no telling."""
    if difference.n < _LEAST_TO_FORECAST or not math.isfinite(difference.half_width + difference.value):
        return None
    size = abs(difference.value)
    enough = max(size, margin - size) ** 2
    # Of the squared half-width, the part from the variance falls as 1/n, and the allowance for few games
    # about as 1/n².
    slow = critical_value(level) ** 2 * variance
    fast = max(difference.half_width**2 - slow, 0.0)
    growth = (slow + math.sqrt(slow**2 + 4 * fast * enough)) / (2 * enough)
    return round_up(difference.n * (growth - 1))


@dataclass(frozen=True)
class Difference(Estimate):
    """A change with its 95% interval, and the verdict of its wider, `simultaneous` one."""

    simultaneous: Estimate
    verdict: str
    more_games: int | None
    pairing_saving: float | None

    @property
    def moved(self) -> bool:
        """Whether the change is beyond chance, and may be large enough to matter."""
        return self.verdict in (HIGHER, LOWER)

    @classmethod
    def of(
        cls,
        measure: Measure,
        sums: PairedSums,
        margin: float,
        level: float,
        *,
        same: bool = False,
        copies: int = 1,
    ) -> Self:
        """The change in `measure`, for one of `copies`, judged at the simultaneous `level`."""
        plain, wide = (
            measure.difference(sums, each, same=same).scaled(1 / copies) for each in (LEVEL, level)
        )
        found = verdict(wide, margin)
        variance = unpaired = math.nan
        if math.isfinite(wide.value):
            variance, unpaired = sums.variance, sums.before.variance + sums.after.variance
        varies = variance > 1e-9 * unpaired  # below this it is rounding error
        forecast = found == UNDECIDED and not sums.by_training  # whose luck more games would not shrink
        return cls(
            **vars(plain),
            simultaneous=wide,
            verdict=found,
            more_games=more_games(wide, variance / copies**2, margin, level) if forecast else None,
            pairing_saving=unpaired / variance if varies else None,
        )
