"""A weak card's readings at many tables, drawn toward their mean."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from faceeater.analysis.rebalance.pooling import pooled
from faceeater.simcore.stats.estimates import Estimate


def readings(values, error, games=1000):
    return {f"table {n}": Estimate(x, x - 3 * error, x + 3 * error, games) for n, x in enumerate(values)}


def test_the_best_of_twenty_rough_readings_of_a_dead_card_no_longer_looks_alive():
    truth, error, floor = 0.005, 0.015, 0.02
    draws = np.random.default_rng(1).normal(truth, error, (200, 20))
    alive = [
        max(each.value for each in pooled(readings(row, error), 0.007).values()) > floor for row in draws
    ]
    assert (draws.max(axis=1) > floor).mean() > 0.9  # by the normal law, 1 - 0.84 ** 20 = 0.97
    assert np.mean(alive) < 0.05


def test_a_card_that_surely_lives_at_one_table_alone_keeps_its_worth_there():
    found = pooled(readings([0.06, 0.0, 0.0, 0.0], 0.001), 0.007)
    assert found["table 0"].value == pytest.approx(0.06, abs=0.002)


def test_a_reading_that_says_nothing_is_left_out():
    nothing = Estimate(float("nan"), -np.inf, np.inf, 1)
    some = readings([0.01, 0.03], 0.01)
    assert pooled(some | {"other": nothing}, 0.007) == pooled(some, 0.007) | {"other": nothing}


@given(st.lists(st.floats(-0.1, 0.1), min_size=1, max_size=20), st.floats(0.001, 0.1))
def test_values_stay_between_the_extremes_and_no_interval_grows(values, error):
    for each in pooled(readings(values, error), 0.007).values():
        assert min(values) - 1e-12 <= each.value <= max(values) + 1e-12
        assert each.half_width <= 3 * error + 1e-12
