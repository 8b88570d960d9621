"""A search's best guess at a card's worth at each table, from its readings at all of them.

Of twenty rough readings of a dead card, one will look alive. But a card is worth much the same from table to
table, so each reading is drawn toward their mean, the more the rougher it is. No verdict rests on this.
"""

import math
from collections.abc import Mapping

from faceeater.analysis.rebalance.targets import reach
from faceeater.simcore.stats.estimates import Estimate

_SPREAD = 0.4  # of a card's worth between tables, as a share of its mean
_ERRORS_IN_A_REACH = 3  # about; the readings allow for several looks and tables


def pooled(readings: Mapping[str, Estimate], least_spread: float) -> dict[str, Estimate]:
    """Each as if from so many more games. One that says nothing is left as it is."""
    errors = {table: reach(each) / _ERRORS_IN_A_REACH for table, each in readings.items()}
    errors = {table: error for table, error in errors.items() if 0 < error < math.inf}
    if len(errors) < 2:
        return dict(readings)

    def mean(spread: float) -> tuple[float, float]:
        weights = {table: 1 / (error**2 + spread**2) for table, error in errors.items()}
        total = sum(weights.values())
        return sum(weights[table] * readings[table].value for table in weights) / total, 1 / total

    spread = max(_SPREAD * abs(mean(least_spread)[0]), least_spread)
    centre, variance = mean(spread)

    def drawn_in(own: Estimate, error: float) -> Estimate:
        trust = spread**2 / (spread**2 + error**2)
        narrowing = math.sqrt(trust + (1 - trust) ** 2 * variance / error**2)
        value = centre + trust * (own.value - centre)
        low, high = (value + narrowing * (end - own.value) for end in (own.low, own.high))
        return Estimate(value, low, high, round(own.n / narrowing**2))

    return {**readings} | {table: drawn_in(readings[table], error) for table, error in errors.items()}
