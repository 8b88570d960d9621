"""Intervals from sums that several trainings gave."""

from functools import reduce
from operator import add

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from faceeater.analysis.results.codec import plain, typed
from faceeater.simcore.stats.additive import of_training
from faceeater.simcore.stats.estimates import Estimate, PairedSums, Sums
from faceeater.simcore.stats.precision import Budget


def joined(parts):
    return reduce(add, (of_training(part, training) for training, part in enumerate(parts)))


@pytest.mark.parametrize("level", [0.95, 0.999])
@pytest.mark.parametrize("trainings", [3, 8])
def test_trainings_that_differ_much_give_students_interval_on_their_means(trainings, level):
    luck = np.random.default_rng(1)
    games = luck.normal(size=(trainings, 1)) + luck.normal(size=(trainings, 500))
    means = games.mean(axis=1)
    expected = stats.t.interval(level, trainings - 1, means.mean(), stats.sem(means))
    mean = joined(map(Sums.of, games)).mean(level)
    change = joined(PairedSums.of(np.zeros(500), each) for each in games).difference(level)
    assert (mean.low, mean.high, change.low, change.high) == pytest.approx(expected * 2)


@pytest.mark.parametrize("family", [1, 5, 244])
def test_an_interval_is_widened_by_students_law_where_the_trainings_make_it_even_once_stored(family):
    luck = np.random.default_rng(1)
    games = luck.normal(size=(8, 1)) + luck.normal(size=(8, 500))
    means = 1 + 3 * games.mean(axis=1)
    expected = stats.t.interval(0.95 ** (1 / family), 7, means.mean(), stats.sem(means))
    mean = joined(map(Sums.of, games)).mean().scaled(-3).complement().clipped(-99, 99)
    for wide in (mean.widened(family), typed(plain(mean), Estimate).widened(family)):
        assert (wide.low, wide.high) == pytest.approx(expected)


def test_where_the_trainings_agree_an_interval_is_widened_as_the_deals_need():
    games = np.random.default_rng(1).normal(size=5_000)
    wide = joined(Sums.of(games + training / 1e6) for training in range(8)).mean().widened(20)
    expected = stats.norm.ppf((1 + 0.95 ** (1 / 20)) / 2) * games.std() / np.sqrt(8 * len(games))
    assert wide.half_width == pytest.approx(expected, rel=1e-3)
    assert plain(Sums.of(games).mean()).keys() == {"value", "low", "high", "n"}


@given(st.lists(st.lists(st.integers(0, 1), min_size=1, max_size=30), min_size=1, max_size=8))
def test_a_share_keeps_its_value_and_its_bounds_and_is_never_surer_than_by_the_deals(games):
    share, by_deals = joined(map(Sums.of, games)).share(), Sums.of(np.concatenate(games)).share()
    assert (share.value, share.n) == (by_deals.value, by_deals.n)
    assert 0 <= share.low <= by_deals.low <= by_deals.high <= share.high <= 1


@pytest.mark.parametrize("spread", [0, 0.1, 0.2, 1])
def test_intervals_hold_the_mean_over_trainings_whatever_their_spread(spread):
    luck, runs = np.random.default_rng(2), 400
    games = spread * luck.normal(size=(runs, 8, 1)) + luck.normal(size=(runs, 8, 100))
    held = sum(mean.low < 0 < mean.high for mean in (joined(map(Sums.of, run)).mean() for run in games))
    assert held >= stats.binom.ppf(0.01, runs, 0.95)


def test_a_precision_below_the_luck_of_training_is_given_up_early(capsys):
    played = []
    for games in Budget(10**7, 0.001).stretches(lambda: np.hypot(0.002, 0.3 / np.sqrt(played[-1]))):
        played.append(games.stop)
    assert 0.3**2 / 0.001**2 < played[-1] < 5 * 10**6
    assert "luck of training" in capsys.readouterr().err
