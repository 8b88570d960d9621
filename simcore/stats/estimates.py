"""Estimates with intervals, from sums that merge.

The game is the independent unit. Every quantity is a ratio of two per-game totals (turns over rounds, say;
for a plain mean the divisor is 1), so seats and rounds of one game are clustered without more ado.
docs/statistics.md gives the formulas and their measured coverage.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from statistics import NormalDist
from typing import Any, TypeVar

import numpy as np
from msgspec import UNSET, UnsetType
from numpy.typing import ArrayLike, NDArray

from faceeater.simcore.stats.additive import Additive

LEVEL = 0.95

Floats = NDArray[np.float64]
A = TypeVar("A", bound=Additive)


@dataclass(frozen=True)
class TrainingLuck:
    """A standard error with an adapted player's training as the independent unit, and how many played."""

    error: float
    trainings: int

    def reach(self, level: float) -> float:
        """The half-width of its t interval."""
        return self.error * critical_value(level, self.trainings)


@dataclass(frozen=True)
class Estimate:
    """A value, its interval (95% unless said otherwise) and the number of games behind it.

    The value is NaN when nothing was observed, and a bound is infinite when the data set none.
    An interval that rests on a few trainings keeps their `luck`, since Student's t widens by more.
    """

    value: float
    low: float
    high: float
    n: int
    luck: TrainingLuck | UnsetType = field(default=UNSET, kw_only=True, compare=False, repr=False)

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def rank(self) -> float:
        """The value, for sorting by. An unknown one sorts lowest."""
        return -math.inf if math.isnan(self.value) else self.value

    def scaled(self, factor: float) -> "Estimate":
        """The estimate of `factor` times the quantity."""
        low, high = sorted((self.low * factor, self.high * factor))
        luck = TrainingLuck(self.luck.error * abs(factor), self.luck.trainings) if self.luck else UNSET
        # Adding 0.0 clears -0.0.
        return Estimate(self.value * factor + 0.0, low + 0.0, high + 0.0, self.n, luck=luck)

    def widened(self, low_among: int, high_among: int = 0) -> "Estimate":
        """A 95% interval as one of so many that hold together. Each end may have a number of its own."""
        if math.isnan(self.value):
            return self
        below = self._reach_among(self.value - self.low, low_among)
        above = self._reach_among(self.high - self.value, high_among or low_among)
        return Estimate(self.value, self.value - below, self.value + above, self.n)

    def _reach_among(self, reach: float, intervals: int) -> float:
        by_trainings = self.luck.reach(simultaneous_level(intervals)) if self.luck else 0.0
        return max(reach * widening(intervals), by_trainings)

    def complement(self) -> "Estimate":
        """The estimate of one less the quantity."""
        return Estimate(1 - self.value, 1 - self.high, 1 - self.low, self.n, luck=self.luck)

    def clipped(self, least: float, most: float) -> "Estimate":
        """The same, for a quantity known to lie between `least` and `most`."""
        value, low, high = (float(min(max(x, least), most)) for x in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.n, luck=self.luck)  # a NaN, being first, stays

    def size(self) -> "Estimate":
        """The estimate of the quantity's absolute value."""
        return Estimate(abs(self.value), max(self.low, -self.high, 0.0), max(self.high, -self.low), self.n)

    @classmethod
    def largest(cls, estimates: Iterable["Estimate"]) -> "Estimate":
        """The largest of several quantities. Their intervals must be simultaneous; the value errs high."""
        found = list(estimates)
        top = max(found, key=lambda each: (-math.inf if math.isnan(each.value) else each.value, each.n))
        return cls(top.value, max(each.low for each in found), max(each.high for each in found), top.n)

    def to_dict(self) -> dict[str, Any]:
        """As cells of a table, in which an unknown value or bound is null."""
        numbers = {"value": self.value, "low": self.low, "high": self.high}
        return {key: float(x) if math.isfinite(x) else None for key, x in numbers.items()} | {"n": self.n}


def simultaneous_level(intervals: int, level: float = LEVEL) -> float:
    """The level for each of several intervals, so that all hold together at `level`.

    This is Šidák's bound: max-T for independent estimates, and on the safe side for correlated ones.
    """
    return float(level ** (1 / max(intervals, 1)))


def critical_value(level: float = LEVEL, games: float = math.inf) -> float:
    """How many standard errors a two-sided interval spans each way: Student's t on `games` - 1 degrees."""
    tail = (1 + level) / 2
    if games > 100_000:  # t is within 0.003% of normal here, and scipy is slow to import
        return NormalDist().inv_cdf(tail)
    from scipy.special import stdtrit

    return float(stdtrit(max(games - 1, 1.0), tail))


@cache
def widening(intervals: int) -> float:
    """How many times wider each of several 95% intervals must be, for all to hold together."""
    return critical_value(simultaneous_level(intervals)) / critical_value()


def round_up(games: float) -> int:
    """A forecast of games, to two digits and at least one."""
    step = 10 ** max(len(str(math.ceil(games))) - 2, 0)
    return int(max(math.ceil(games / step), 1) * step)


def wilson(events: float, trials: float, level: float = LEVEL) -> Estimate:
    """Wilson's interval for a share of independent trials."""
    if trials <= 0:
        return Estimate(math.nan, 0.0, 1.0, 0)
    share, z = events / trials, critical_value(level)
    pull = z * z / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    low = centre - reach if share > 0 else 0.0
    high = centre + reach if share < 1 else 1.0
    return Estimate(float(share), float(low), float(high), round(trials))


def interval(
    value: float, variance: float, unseen: float, games: int, weight: float, level: float = LEVEL
) -> Estimate:
    """A t interval that allows for games of a kind not yet seen.

    A sample in which a rare event has not come up has too small a variance, or none. As Wilson's interval
    does for shares, this adds z² imaginary games, each of which would move the value by `unseen`.
    `weight` is the effective number of games.
    """
    if weight <= 1:
        return Estimate(value, -math.inf, math.inf, games)
    variance = max(variance, 0.0) * weight / (weight - 1) + (critical_value(level) * unseen) ** 2
    reach = critical_value(level, weight) * math.sqrt(variance)
    return Estimate(value, value - reach, value + reach, games)


def _per_game(values: ArrayLike, divisors: ArrayLike) -> tuple[Floats, Floats]:
    y = np.asarray(values, dtype=np.float64)
    x = np.asarray(divisors, dtype=np.float64)
    return y, x if x.ndim else np.full_like(y, x)


def _dot(a: Floats, b: Floats) -> float:
    return float(np.einsum("i,i", a, b))  # np.dot would start BLAS threads beside the workers


def over_trainings(estimate: Estimate, sums: A, value_of: Callable[[A], float], level: float) -> Estimate:
    """An interval from the deals alone, made to hold the mean over an adapted player's trainings.

    Each end is the further of its own and that of a t interval with the training as the independent unit.
    """
    if math.isnan(estimate.value) or not (luck := luck_of(sums, value_of)):
        return estimate
    value, reach = estimate.value, luck.reach(level)
    low, high = min(estimate.low, value - reach), max(estimate.high, value + reach)
    return Estimate(value, low, high, estimate.n, luck=luck)


def luck_of(sums: A, value_of: Callable[[A], float]) -> TrainingLuck | None:
    """None unless several trainings played, and the value differs between them."""
    error = sums.error_over_trainings(value_of) if sums.by_training else 0.0
    return TrainingLuck(error, len(sums.by_training)) if error else None


@dataclass(frozen=True)
class Sums(Additive):
    """All that a ratio Σy / Σx needs of the games behind it. `Sums()` is empty."""

    n: int = 0
    y: float = 0.0
    x: float = 0.0
    yy: float = 0.0
    xx: float = 0.0
    xy: float = 0.0

    @classmethod
    def of(cls, values: ArrayLike, divisors: ArrayLike = 1) -> "Sums":
        """From one value per game, and one divisor per game or the same for all."""
        y, x = _per_game(values, divisors)
        return cls(len(y), float(y.sum()), float(x.sum()), _dot(y, y), _dot(x, x), _dot(x, y))

    @property
    def value(self) -> float:
        return self.y / self.x if self.x else math.nan

    @property
    def weight(self) -> float:
        """The effective number of games (Kish). A game with a divisor of zero does not count."""
        return self.x**2 / self.xx if self.xx else 0.0

    @property
    def variance(self) -> float:
        """Of the value, by the delta method."""
        return max(self.yy - 2 * self.value * self.xy + self.value**2 * self.xx, 0.0) / self.x**2

    def mean(self, level: float = LEVEL, *, unit: float = 1.0) -> Estimate:
        """The ratio, with a t interval. `unit` is how far off an unseen kind of game might be."""
        if not self.x:
            return Estimate(math.nan, -math.inf, math.inf, self.n)
        by_deals = interval(self.value, self.variance, unit / self.weight, self.n, self.weight, level)
        return self.over_trainings(by_deals, level)

    def share(self, level: float = LEVEL) -> Estimate:
        """A ratio between 0 and 1, with Wilson's interval on as many trials as the games are worth."""
        if not self.x:
            return Estimate(math.nan, 0.0, 1.0, self.n)
        share = min(self.value, 1.0)
        all_or_nothing = share * (1 - share) / self.weight
        spread = self.variance / all_or_nothing if all_or_nothing else 1.0
        # A few games that happen to agree must not pass for precision: start from the worst case.
        doubt = critical_value(level) ** 2
        trials = self.weight * (self.weight + doubt) / (self.weight * spread + doubt)
        bounds = wilson(share * trials, trials, level)
        return self.over_trainings(Estimate(share, bounds.low, bounds.high, self.n), level).clipped(0, 1)

    def over_trainings(self, by_deals: Estimate, level: float) -> Estimate:
        """An interval for the ratio, with the luck of an adapted player's training in it too."""
        return over_trainings(by_deals, self, lambda sums: sums.value, level)


@dataclass(frozen=True)
class PairedSums(Additive):
    """The sums of one ratio under two conditions on the same deals."""

    before: Sums = Sums()
    after: Sums = Sums()
    yy: float = 0.0  # products across the conditions: the first letter is before, the second after
    yx: float = 0.0
    xy: float = 0.0
    xx: float = 0.0

    @classmethod
    def of(
        cls,
        before: ArrayLike,
        after: ArrayLike,
        before_divisors: ArrayLike = 1,
        after_divisors: ArrayLike = 1,
    ) -> "PairedSums":
        """From the per-game values and divisors under each condition, in the same order of games."""
        first, second = _per_game(before, before_divisors), _per_game(after, after_divisors)
        return cls.across(Sums.of(*first), Sums.of(*second), first, second)

    @classmethod
    def across(
        cls, before: Sums, after: Sums, first: tuple[Floats, Floats], second: tuple[Floats, Floats]
    ) -> "PairedSums":
        """As `of`, when each condition's own sums are at hand beside its values and divisors."""
        return cls(before, after, *(_dot(a, b) for a in first for b in second))

    @property
    def unchanged(self) -> bool:
        """Whether every single game came out the same."""
        return self.before == self.after and (self.yy, self.xx) == (self.before.yy, self.before.xx)

    @property
    def variance(self) -> float:
        """Of the difference. Without pairing it would be `before.variance + after.variance`."""
        a, b = self.before, self.after
        shared = self.yy - b.value * self.yx - a.value * self.xy + a.value * b.value * self.xx
        return max(a.variance + b.variance - 2 * shared / (a.x * b.x), 0.0)

    def difference(self, level: float = LEVEL, *, unit: float | None = None, same: bool = False) -> Estimate:
        """After minus before.

        `unit` is how much a rare game might change: 1 for a share, and by default as much as two unrelated
        games differ. `same` says that the conditions are one by construction, so that a zero is exact.
        """
        a, b = self.before, self.after
        if same and self.unchanged:
            return Estimate(0.0, 0.0, 0.0, a.n)
        if not (a.x and b.x):
            return Estimate(math.nan, -math.inf, math.inf, a.n)
        weight = min(a.weight, b.weight)
        if unit is None:
            unit = max(math.sqrt((a.variance + b.variance) * weight), 1.0)
        by_deals = interval(b.value - a.value, self.variance, unit / weight, a.n, weight, level)
        return over_trainings(by_deals, self, lambda sums: sums.after.value - sums.before.value, level)
