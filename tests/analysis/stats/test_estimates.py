"""The estimators, against scipy, algebra and samples whose truth is known."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from faceeater.analysis.results.codec import plain, typed
from faceeater.analysis.tally.differences import Difference, verdict
from faceeater.analysis.tally.spread import Distribution
from faceeater.simcore.errors import InputError
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.stats.estimates import (
    Estimate,
    PairedSums,
    Sums,
    critical_value,
    simultaneous_level,
    wilson,
)
from faceeater.simcore.stats.precision import Budget, read_share
from faceeater.simcore.stats.text import format_estimate

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=50)
GAMES = st.lists(st.tuples(st.integers(-5000, 5000), st.integers(0, 6)), max_size=30)


def covered(estimates, truth):
    return np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])


def sums_of(games):
    return Sums.of([value for value, _ in games], [divisor for _, divisor in games])


@pytest.mark.parametrize(("events", "trials"), [(0, 10), (10, 10), (3, 17), (250, 1000), (1, 100_000)])
def test_shares_of_single_trials_are_wilsons(events, trials):
    expected = stats.binomtest(events, trials).proportion_ci(method="wilson")
    for share in (wilson(events, trials), Sums.of(np.arange(trials) < events).share()):
        assert (share.low, share.high) == pytest.approx(tuple(expected), abs=1e-12)
        assert (share.value, share.n) == (events / trials, trials)


def test_a_mean_of_widely_spread_values_has_students_interval():
    values = np.random.default_rng(1).normal(300, 900, size=12)
    mean = Sums.of(values).mean()
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (mean.low, mean.high) == pytest.approx(tuple(expected), abs=0.01)


def test_a_paired_difference_has_the_paired_t_interval_in_large_samples():
    random = np.random.default_rng(2)
    before = random.normal(0, 500, size=20_000)
    after = before + random.normal(20, 300, size=20_000)
    difference = PairedSums.of(before, after).difference()
    expected = stats.ttest_rel(after, before).confidence_interval()
    assert (difference.low, difference.high) == pytest.approx(tuple(expected), abs=0.005)


@seeded
@given(GAMES, GAMES)
def test_sums_merge_exactly(first, second):
    assert Sums() + sums_of(first) + sums_of(second) == sums_of(first + second)


@seeded
@given(GAMES)
def test_any_sample_gives_json_and_an_interval_with_width(games):
    mean = sums_of(games).mean()
    stored = json.loads(json.dumps(plain(mean), allow_nan=False))
    assert plain(typed(stored, Estimate)) == stored
    assert mean.low < mean.high
    assert format_estimate(mean)


def test_rounds_that_repeat_each_other_count_as_one():
    ended = np.arange(400) < 100
    assert Sums.of(3 * ended, 3).share().half_width == pytest.approx(wilson(100, 400).half_width)


def test_clustered_shares_and_ratios_cover_the_truth():
    random = np.random.default_rng(3)
    rounds = random.integers(1, 6, size=(1500, 300))
    hits = random.binomial(rounds, random.beta(0.6, 1.4, size=rounds.shape))  # alike within a game; mean 0.3
    sums = [Sums.of(*sample) for sample in zip(hits, rounds, strict=True)]
    assert 0.93 <= covered([each.share() for each in sums], 0.3) <= 0.97
    assert 0.93 <= covered([each.mean() for each in sums], 0.3) <= 0.97


def test_paired_ratios_cover_the_truth():
    random = np.random.default_rng(4)
    differences = []
    for _ in range(1000):
        rounds = random.integers(1, 4, size=500)
        turns = random.poisson(20 * rounds)
        extra = random.random(500) < 0.5  # half of the games gain a round of 30 turns
        differences.append(PairedSums.of(turns, turns + 30 * extra, rounds, rounds + extra).difference())
    assert 0.93 <= covered(differences, (40 + 15) / 2.5 - 20) <= 0.97


@pytest.mark.parametrize("expected_changes", [0.5, 1, 3, 6, 12])
def test_a_change_that_touches_few_games_is_still_covered(expected_changes):
    random, games = np.random.default_rng(5), 400
    rate = expected_changes / games
    samples = (PairedSums.of(np.zeros(games), random.random(games) < rate) for _ in range(400))
    assert covered([sums.difference(unit=1) for sums in samples], rate) >= 0.93


def test_only_a_difference_that_is_zero_by_construction_has_no_width():
    same = PairedSums.of([5, 9, 2], [5, 9, 2])
    assert same.difference(same=True) == Estimate(0, 0, 0, 3)
    assert same.difference().half_width > 1
    assert PairedSums.of([5, 9, 2], [9, 5, 2]).difference(same=True).half_width > 1


def test_simultaneous_intervals_are_max_t_for_independent_estimates():
    largest = np.abs(np.random.default_rng(6).normal(size=(20_000, 56))).max(axis=1)
    assert np.mean(largest > critical_value(simultaneous_level(56))) == pytest.approx(0.05, abs=0.005)


def test_quantiles_merge_and_match_numpy():
    scores = np.random.default_rng(7).integers(-900, 9000, size=(1000, 4))
    merged = Distribution.of(scores[:300], 300) + Distribution.of(scores[300:], 700)
    for share in (0.05, 0.5, 0.99):
        assert merged.quantile(share).value == np.quantile(scores, share, method="inverted_cdf")


def test_quantile_intervals_hold_when_a_games_values_are_all_alike():
    random = np.random.default_rng(8)
    samples = (np.repeat(random.integers(1, 1001, size=200), 12) for _ in range(400))
    assert covered([Distribution.of(sample, 200).quantile(0.75) for sample in samples], 750) >= 0.93


def test_ten_games_do_not_bound_the_far_tail():
    assert Distribution.of(np.arange(120), 10).quantile(0.99).high == math.inf


def test_distributions_stay_small_whatever_the_scores():
    assert len(Distribution.of(np.arange(1_000_000), 1).values) < 30_000


@pytest.mark.parametrize(
    ("estimate", "style", "text"),
    [
        (Estimate(0.253172, 0.24913, 0.25721, 1), {"percent": True}, "25.3% (24.9 to 25.8%)"),
        (Estimate(0.018, -0.003, 0.039, 1), {"percent": True, "signed": True}, "+1.8 pp (-0.3 to +3.9 pp)"),
        (Estimate(1234.5, 834.5, 1634.5, 1), {}, "1,200 (800 to 1,700)"),
        (Estimate(0, 0, 0.000384, 1), {"percent": True}, "none seen (below 0.039%)"),
        (Estimate(0, 0, 0, 1), {"signed": True}, "0 (exact)"),
        (Estimate(7, -math.inf, math.inf, 1), {}, "7 (too few games)"),
        (Estimate(math.nan, 0, 1, 0), {"percent": True}, "unknown (no data)"),
    ],
)
def test_text_has_no_more_digits_than_the_interval_supports(estimate, style, text):
    assert format_estimate(estimate, **style) == text


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.5, 3, "higher"),
        (-3, -0.5, "lower"),
        (-1, 1, "equivalent"),
        (0.2, 0.9, "equivalent"),
        (-0.1, 2, "undecided"),
    ],
)
def test_verdicts(low, high, expected):
    assert verdict(Estimate((low + high) / 2, low, high, 100), margin=1) == expected


def test_the_games_asked_for_would_decide_it_and_half_of_them_would_not():
    block = PairedSums.of(np.arange(200) % 4 == 0, np.arange(200) % 5 == 1)  # 25% and 20%
    asked = Difference.of(MEASURES["void"], block, 0.01, 0.99)

    def after(more):
        return Difference.of(
            MEASURES["void"], sum([block] * math.ceil(more / 200), block), 0.01, 0.99
        ).verdict

    assert asked.verdict == after(asked.more_games / 2) == "undecided"
    assert after(asked.more_games) == "lower"


def test_a_precision_is_reached_with_few_games_to_spare():
    wins = np.random.default_rng(9).random(100_000) < 0.25
    budget = Budget.of(None, "0.5%", default=10)
    sums = budget.spend(lambda games: Sums.of(wins[games.start : games.stop]), lambda s: s.share().half_width)
    needed = 0.25 * 0.75 * (1.96 / 0.005) ** 2
    assert sums.share().half_width <= 0.005
    assert 0.97 * needed < sums.n < 1.1 * needed


def test_a_precision_stops_at_its_cap_and_says_so(capsys):
    budget = Budget.of(2500, 0.001, default=10)
    assert list(budget.stretches(lambda: 0.5)) == [range(1000), range(1000, 2500)]
    assert budget.reached(0.5).reached is False
    assert "cap of 2,500 games" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["0", "1", "5", "-1%", "nan", "inf", "a lot", ""])
def test_a_share_out_of_range_is_refused_with_an_example(text):
    with pytest.raises(InputError, match=r"write 0\.01 or 1%"):
        read_share(text, "The margin")


def test_the_largest_of_several_has_the_sample_that_its_value_comes_from():
    found = [Estimate(1, 0.9, 1.1, 4000), Estimate(2, 0.5, 3.5, 500), Estimate(math.nan, 0, 1, 9000)]
    assert Estimate.largest(found) == Estimate(2, 0.9, 3.5, 500)
