"""Findings follow the intervals, on made-up results whose answers are known."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import faceeater as fe
from faceeater.analysis.findings import feel
from faceeater.analysis.findings.finding import Question, headlines
from faceeater.analysis.findings.words import change, listed, rough, share
from faceeater.analysis.simulate.bins import MOST_BINS, binned
from faceeater.analysis.tally.spread import Distribution
from faceeater.cli.shell_only import run as found
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate


def near(value, reach=0.004, games=5000):
    return Estimate(value, value - reach, value + reach, games)


@cache
def any_run():
    return fe.simulate(games=200, seed=1).summary


def run_with(**measures):
    return replace(
        any_run(), win_share=[near(0.25)] * 4, measures=dict.fromkeys(MEASURES, near(0.01)) | measures
    )


# With a reach of 0.004, each pair of rows lies on the two sides of one threshold.
@pytest.mark.parametrize(
    ("question", "measures", "headline"),
    [
        (found.seats, {"first_seat_advantage": near(0.005)}, "The first seat is fair, to within 1 pp"),
        (found.seats, {"first_seat_advantage": near(0.007)}, "The first seat is favoured"),
        (found.seats, {"first_seat_advantage": near(-0.005)}, "The first seat is fair, to within 1 pp"),
        (found.seats, {"first_seat_advantage": near(-0.007)}, "The first seat is at a disadvantage"),
        (found.seats, {"first_seat_advantage": near(0.04, 0.05)}, None),
        (found.seats, {"first_seat_advantage": near(0.4, games=99)}, None),
        (found.seats, {"first_seat_advantage": near(0.4, games=100)}, "The first seat is favoured"),
        (found.snowball, {"snowball": near(0.005)}, "Going out does not snowball"),
        (found.snowball, {"snowball": near(0.007)}, "Going out snowballs, a little"),
        (found.snowball, {"snowball": near(0.033)}, "Going out snowballs, a little"),
        (found.snowball, {"snowball": near(0.035)}, "Going out snowballs"),
        (found.snowball, {"snowball": near(0.2, 0.19)}, "Going out snowballs"),
        (found.snowball, {"snowball": near(0.2, 0.21)}, None),
        (found.snowball, {"snowball": near(-0.2)}, "Going out does not snowball"),
        (
            found.sources,
            {"power_card_points": near(0.505)},
            "Power Cards, not the rummy, move 50% of the points",
        ),
        (
            found.sources,
            {"power_card_points": near(0.503)},
            "The rummy and the Power Cards move about as many points",
        ),
        (
            found.sources,
            {"power_card_points": near(0.495)},
            "The rummy moves more points than Power Cards do",
        ),
        (found.sources, {"power_card_points": near(0.5, 0.11)}, None),
        (found.endings, {"stalled": near(0.06)}, "6% of rounds stall, with nobody going out"),
        (
            found.endings,
            {"stalled": near(0.053), "went_out": near(0.9)},
            "90% of rounds end with a player going out",
        ),
        (found.endings, {"lock_outs": near(0.06)}, "6% of players are locked out of setting down"),
        (
            found.endings,
            {"lock_outs": near(0.053), "went_out": near(0.9)},
            "90% of rounds end with a player going out",
        ),
        (found.endings, {"terminator": near(0.16)}, "One card, Terminator, ends 16% of all rounds"),
        (
            found.endings,
            {"terminator": near(0.153), "went_out": near(0.8)},
            "80% of rounds end with a player going out",
        ),
        (found.endings, {"went_out": near(0.997, 0.001)}, "99.7% of rounds end with a player going out"),
        (found.comebacks, {"early_leader_wins": near(0.295)}, "The first round hardly matters"),
        (
            found.comebacks,
            {"early_leader_wins": near(0.297)},
            "An early lead counts, and last place seldom recovers",
        ),
        (found.comebacks, {"early_leader_wins": near(0.205)}, "The first round hardly matters"),
        (found.comebacks, {"early_leader_wins": near(0.203)}, "An early lead is a handicap"),
        (found.comebacks, {"early_leader_wins": near(0.2, 0.09)}, None),
        (found.comebacks, {"early_leader_wins": near(0.4), "comebacks": near(0.062)}, "An early lead counts"),
        (
            found.comebacks,
            {"early_leader_wins": near(0.4), "comebacks": near(0.067)},
            "An early lead counts, but last place can still win",
        ),
        (feel.no_turn, {"no_turn": near(0.37)}, "In 37% of rounds somebody never gets a turn"),
        (feel.no_turn, {"no_turn": Estimate(0, 0, 0.001, 5000)}, "Everyone had a turn in every round"),
        (feel.kingmaker, {"kingmaker": Estimate(0, 0, 0.001, 5000)}, "No beaten player picked a winner"),
        (feel.kingmaker, {"kingmaker": near(0.2, games=99)}, None),
        (found.void_games, {"void": Estimate(0, 0, 0.001, 5000)}, "No game was voided"),
        (found.void_games, {"void": near(0.0002, 0.0001)}, "Extinction voids 0.020% of games"),
    ],
)
def test_a_finding_about_a_run_follows_its_interval(question, measures, headline):
    finding = question(run_with(**measures))
    assert finding.headline == headline if headline else finding.headline.startswith("Too few games")
    assert finding.settled == bool(headline)


@pytest.mark.parametrize(
    ("power", "house", "headline"),
    [
        (0.35, 0.4, "Power Cards, not"),
        (0.25, 0.4, "The rummy moves more"),
        (0.3, 0.6, "House rules move 60%"),
    ],
)
def test_house_rules_points_are_not_counted_as_the_rummys(power, house, headline):
    rule = {"when": "round_start", "effects": [{"do": "score", "who": "leader", "points": 70}]}
    run = run_with(power_card_points=near(power), points_from_house_rules=near(house))
    run = replace(run, document=Scenario(house_rules={"Tax": rule}).to_dict())
    assert found.sources(run).headline.startswith(headline)


def test_a_handicap_is_not_taken_for_the_first_seats_advantage():
    document = Scenario(rules={"starting_scores": [-900, 0, 0, 0]}).to_dict()
    run = replace(run_with(first_seat_advantage=near(0.15)), document=document)
    finding = found.seats(replace(run, win_share=[near(0.4), *[near(0.2)] * 3]))
    assert "favoured" not in finding.headline and "starting scores" in finding.detail


def test_a_seat_is_not_credited_with_its_policy():
    mixed = Scenario(players=2, policies=["balanced", "never"]).to_dict()
    run = replace(run_with(snowball=near(0.2)), document=mixed, win_share=[near(0.75), near(0.25)])
    assert found.seats(run).headline == "Seat 1, playing balanced, wins most"
    assert not found.seats(replace(run, win_share=[near(0.503), near(0.497)])).settled
    assert "their policies" in found.snowball(run).detail


@pytest.mark.parametrize(("reach", "clear"), [(40, True), (60, False)])
def test_a_card_moves_most_points_only_if_it_clears_every_other(reach, clear):
    moved = [near(100, 1), near(60, 1), near(50, reach)]
    cards = [
        replace(card, dealt=1, points=round(points.value), per_game={"points": points})
        for card, points in zip(any_run().cards, moved, strict=False)
    ]
    assert ("than any other" in found.card_use(replace(any_run(), cards=cards)).headline) == clear


def test_only_the_weightiest_settled_findings_open_a_page():
    question = Question("f", "it", Estimate(0.5, 0.488, 0.5121, 5000))
    answers = [question.unanswered(), *(question.answer(str(weight), "", weight) for weight in range(10))]
    assert [finding.headline for finding in headlines(answers)] == list("98765432")
    assert answers[1].certainty == "Known to within 1.3 pp, from 5,000 games."


def test_headlines_show_no_more_digits_than_are_known():
    assert share(near(0.84502, 0.0004)) == "84.5% (84.4 to 84.6%)"
    assert share(near(0.25, 0.05)) == "25% (20 to 30%)"
    assert share(near(0.000008, 0.000004)) == "almost none (below 0.01%)"
    assert change(near(-0.05123, 0.0001)) == "-5.1 pp (-5.2 to -5.1 pp)"
    assert rough(near(0.2537)) == "25%"
    assert rough(near(0.0123, 0.0004)) == "1.2%"
    assert rough(near(1234, 400), percent=False) == "1,200"
    assert [listed("ABCDE"[:n]) for n in (1, 2, 4, 5)] == [
        "A",
        "A and B",
        "A, B, C and D",
        "A, B, C and 2 more",
    ]


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.lists(st.integers(-9999, 9999), min_size=1, max_size=40))
def test_bins_count_every_value_once(values):
    bins = binned(Distribution.of(np.array(values), len(values)))
    spans = zip(bins.edges, bins.edges[1:], strict=False)
    assert bins.shares == pytest.approx([sum(a < x < b for x in values) / len(values) for a, b in spans])
    assert sum(bins.shares) + bins.outside == pytest.approx(1)
    assert len(bins.shares) <= MOST_BINS
