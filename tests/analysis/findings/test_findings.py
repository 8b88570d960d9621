"""Findings follow the intervals, on made-up results whose answers are known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.analysis.findings import cards as findings_cards
from faceeater.analysis.findings import run as findings_run
from faceeater.analysis.findings import study as findings_study
from faceeater.analysis.findings.finding import Question, headlines
from faceeater.analysis.findings.shape import MOST_BINS, binned
from faceeater.analysis.findings.words import change, listed, rough, share
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.measures.spread import Distribution
from faceeater.analysis.stats.estimates import Estimate
from faceeater.analysis.study.calls import with_and_without_limit
from faceeater.analysis.study.checks import side
from faceeater.simcore.scenario.scenario import Scenario


def near(value, reach=0.004, games=5000):
    return Estimate(value, value - reach, value + reach, games).to_dict()


def run_with(**measures):
    return {
        "scenario": Scenario().to_dict(),
        "win_share": [near(0.25)] * 4,
        "measures": dict.fromkeys(MEASURES, near(0.01)) | measures,
    }


@pytest.mark.parametrize(
    ("question", "measures", "headline"),
    [
        (findings_run.seats, {"first_seat_advantage": near(0.04)}, "The first seat is favoured"),
        (findings_run.seats, {"first_seat_advantage": near(-0.04)}, "at a disadvantage"),
        (findings_run.seats, {"first_seat_advantage": near(0.005)}, "within 1 pp"),
        (findings_run.seats, {"first_seat_advantage": near(0.04, 0.05)}, "Too few games"),
        (findings_run.seats, {"first_seat_advantage": near(0.4, games=99)}, "Too few games"),
        (findings_run.snowball, {"snowball": near(0.2)}, "Going out snowballs"),
        (findings_run.snowball, {"snowball": near(-0.2)}, "does not snowball"),
        (findings_run.sources, {"power_card_points": near(0.7)}, "not the rummy, move 70%"),
        (findings_run.sources, {"power_card_points": near(0.3)}, "The rummy moves more"),
        (findings_run.sources, {"power_card_points": near(0.5, 0.2)}, "Too few games"),
        (findings_run.endings, {"stalled": near(0.3)}, "30% of rounds stall"),
        (findings_run.endings, {"lock_outs": near(0.2)}, "20% of players are locked out"),
        (findings_run.comebacks, {"early_leader_wins": near(0.26)}, "hardly matters"),
        (findings_run.comebacks, {"early_leader_wins": near(0.7)}, "seldom recovers"),
        (findings_run.comebacks, {"early_leader_wins": near(0.4), "comebacks": near(0.15)}, "can still win"),
    ],
)
def test_a_finding_about_a_run_follows_its_interval(question, measures, headline):
    finding = question(run_with(**measures))
    assert headline in finding.headline
    assert finding.settled == (headline != "Too few games")


def test_a_seat_is_not_credited_with_its_policy():
    run = run_with(first_seat_advantage=near(0.25))
    run["scenario"] = Scenario(players=2, policies=["balanced", "never"]).to_dict()
    run["win_share"] = [near(0.75), near(0.25)]
    assert findings_run.seats(run).headline == "Seat 1, playing balanced, wins most"


def card(name, verdict, dealt, played):
    return {
        "card": name,
        "verdict": verdict,
        "strongest": {"experiment": "played", "measure": "win_share", "margin": 0.05, **played},
        "dealt": {"simultaneous": dealt},
        "banned": {"simultaneous": played},
    }


@pytest.mark.parametrize(
    ("first", "strongest", "weakest"),
    [
        (card("A", "too strong", near(0.2), near(0.2)), "A is too strong", "Every card is worth playing"),
        (card("A", "dead weight", near(0.0), near(0.0)), "No card is too strong", "A is dead weight"),
        (card("A", "harmful to its holder", near(0.0), near(-0.1)), "No card", "Playing A backfires"),
        (card("A", "not yet known", near(0.05), near(0.0, 0.1)), "Too few games", "Too few games"),
    ],
)
def test_findings_about_cards_follow_their_verdicts(first, strongest, weakest):
    impact = {
        "margin": 0.05,
        "dead_margin": 0.01,
        "points_margin": 500,
        "cards": [first, card("B", "ordinary", near(0), near(0.03))],
    }
    assert findings_cards.strongest(impact).headline.startswith(strongest)
    assert findings_cards.weakest(impact).headline.startswith(weakest)


def test_an_overturned_claim_names_what_overturns_it():
    trials = [
        {"changed": "policy", "name": "hoarder", "overturns": False, "confirms": True, **near(0.2)},
        {"changed": "ruling", "name": "ace=low", "overturns": True, "confirms": False, **near(0.0)},
    ]
    finding = findings_study.sturdiness({"checks": [{"claim": "A is too strong", "trials": trials}]})
    assert finding.detail == "“A is too strong” is false with ace=low."
    assert [side(Estimate(x, x - 1, x + 1, 9), 5) for x in (3, 5, 7)] == [False, None, True]


def test_only_the_weightiest_settled_findings_open_a_page():
    question = Question("f", "it", Estimate(0.5, 0.488, 0.5121, 5000))
    found = [question.unanswered(), *(question.answer(str(weight), "", weight) for weight in range(10))]
    assert [finding.headline for finding in headlines(found)] == list("98765432")
    assert found[1].certainty == "Known to within 1.3 pp, from 5,000 games."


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


def test_lifting_a_limit_changes_nothing_else_in_the_call():
    scenario = Scenario(calls=["one run of four", "one run and one straight of three, limit three sets"])
    assert with_and_without_limit(scenario)[1].text == "one run and one straight of three, unlimited sets"


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.lists(st.integers(-9999, 9999), min_size=1, max_size=40))
def test_bins_count_every_value_once(values):
    bins = binned(Distribution.of(np.array(values), len(values)))
    spans = zip(bins.edges, bins.edges[1:], strict=False)
    assert bins.shares == pytest.approx([sum(a < x < b for x in values) / len(values) for a, b in spans])
    assert sum(bins.shares) + bins.outside == pytest.approx(1)
    assert len(bins.shares) <= MOST_BINS
