"""What a run says of its seats and cards, on made-up figures whose answers are known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import faceeater as fe
from faceeater.analysis.simulate.bins import MOST_BINS, binned
from faceeater.analysis.simulate.findings import best_seat, card_use
from faceeater.analysis.tally.spread import Distribution
from faceeater.simcore.stats.estimates import Estimate


def near(value, reach=0.004):
    return Estimate(value, value - reach, value + reach, 5000)


@pytest.fixture(scope="module")
def run():
    return fe.simulate(games=200, seed=1).summary


@pytest.mark.parametrize(
    "unlike", [{"policies": ["balanced", "never"]}, {"rules": {"starting_scores": [-900, 0]}}]
)
def test_a_seat_is_not_credited_with_its_policy_or_its_handicap(run, unlike):
    run = replace(run, document=fe.Scenario(players=2, **unlike).to_dict())
    clear = best_seat(replace(run, win_share=[near(0.75), near(0.25)]))
    assert clear.headline == "Seat 1, playing balanced, wins most"
    assert "does not show that its place helps" in clear.detail
    assert best_seat(replace(run, win_share=[near(0.503), near(0.497)])).headline.startswith("No one seat")


@pytest.mark.parametrize(("reach", "clear"), [(40, True), (60, False)])
def test_a_card_moves_most_points_only_if_it_clears_every_other(run, reach, clear):
    moved = [near(100, 1), near(60, 1), near(50, reach)]
    cards = [
        replace(card, dealt=1, points=round(points.value), per_game={"points": points})
        for card, points in zip(run.cards, moved, strict=False)
    ]
    assert ("than any other" in card_use(replace(run, cards=cards)).headline) == clear


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.lists(st.integers(-9999, 9999), min_size=1, max_size=40))
def test_bins_count_every_value_once(values):
    bins = binned(Distribution.of(np.array(values), len(values)))
    spans = zip(bins.edges, bins.edges[1:], strict=False)
    assert bins.shares == pytest.approx([sum(a < x < b for x in values) / len(values) for a, b in spans])
    assert sum(bins.shares) + bins.outside == pytest.approx(1)
    assert len(bins.shares) <= MOST_BINS


def test_a_run_calls_cards_by_their_titles_and_gives_the_designers_reasons():
    cards = {"Extinction": {"title": "Game Over", "why": "It sounds better."}}
    text = fe.simulate({"cards": cards}, games=300, seed=1).text(detail=True)
    assert all(words in text for words in ("Changes: Game Over", "It sounds better.", "Game Over voids"))
