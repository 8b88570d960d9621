"""Targets as they are typed, and their verdicts over several cards and tables."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.analysis.impact.survey import SurveyWork
from faceeater.analysis.rebalance.confirming import Stood, TargetRow
from faceeater.analysis.rebalance.standing import Part, Standing
from faceeater.analysis.rebalance.targets import Target, read_targets
from faceeater.simcore.stats.estimates import Estimate


@pytest.mark.parametrize(
    ("limits", "bounds", "targets"),
    [
        ({}, ["early_leader_wins>=30%"], [Target("early_leader_wins", least=0.3)]),
        ({}, [" Early leader wins ≥ 0.3 "], [Target("early_leader_wins", least=0.3)]),
        ({}, ["snowball<=0", "snowball>-2pp"], [Target("snowball", -0.02, 0)]),
        ({"min_turns": 10}, ["turns_per_round<14"], [Target("turns_per_round", 10, 14)]),
        ({"min_card": "0.5%"}, [], [Target("weakest_play", least=0.005)]),
        ({}, ["card<=25%"], [Target("card", most=0.25)]),
        ({"max_card": 0.05}, [], [Target("card", most=0.05), Target("card_points", most=300)]),
        ({"max_card": 0.02}, [], [Target("card", most=0.02), Target("card_points", most=300)]),
        ({"max_card": 0.07}, [], [Target("card", most=0.07), Target("card_points", most=420)]),
        ({"max_card": 0.5}, [], [Target("card", most=0.5), Target("card_points", most=500)]),
        (
            {"max_card": 0.5},
            ["card_points<=900"],
            [Target("card", most=0.5), Target("card_points", most=900)],
        ),
    ],
)
def test_targets_are_read(limits, bounds, targets):
    assert read_targets(limits, bounds, fe.Scenario()) == targets


def test_without_options_the_main_goals_are_the_targets_at_the_tables_own_size():
    assert read_targets({}, [], fe.Scenario(players=5, goals={"no_turn": "<= 60%", "void": "any"})) == [
        Target("strongest_card", most=0.2 / 5),
        Target("weakest_card", least=0.02 / 5),
        Target("seat_gap", most=0.12 / 5),
        Target("no_turn", most=0.6),
    ]


def test_an_option_replaces_a_stated_goal_and_leaves_the_other_stated_ones():
    scenario = fe.Scenario(goals={"no_turn": "<= 60%", "void": "<= 5%"})
    assert read_targets({"max_void": "2%"}, [], scenario) == [
        Target("no_turn", most=0.6),
        Target("void", most=0.02),
    ]


@pytest.mark.parametrize(
    ("bound", "message"),
    [
        ("void", "in quotes"),
        ("void=1%", "in quotes"),
        ("viod<=1%", "void"),
        ("void<=30", "write 30%"),
        ("card>=1%", '"<= 10%"'),
        ("win_share_seat_5<=30%", "only 4 seats"),
        ("turns_per_round<=few", "turns_per_round"),
    ],
)
def test_a_bad_bound_is_refused(bound, message):
    with pytest.raises(fe.InputError, match=message):
        read_targets({}, [bound], fe.Scenario())


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([Target("void", most=5), Target("void", least=5), Target("void", 3, 8)]),
    st.lists(st.tuples(st.integers(0, 10), st.integers(0, 3)), min_size=1, max_size=5),
)
def test_the_worst_reading_is_met_if_all_are_and_missed_if_any_is(target, found):
    readings = {place: Estimate(x, x - reach, x + reach, 9) for place, (x, reach) in enumerate(found)}
    verdicts = set(map(target.status, readings.values()))
    worst = target.worst(readings)[1]
    assert target.status(worst) == next(each for each in ("missed", "undecided", "met") if each in verdicts)
    assert worst.low <= worst.value <= worst.high


def test_a_measure_that_is_no_longer_seen_is_not_cured():
    standing, part = Standing(900), Part(Target("early_leader_wins", least=0.3), "", "balanced")
    standing.record(part, Estimate(math.nan, 0, 1, 900))
    assert standing.excess(part) > 0


def test_a_seat_gap_is_shown_to_be_small_by_each_pairs_own_bound():
    scenario = fe.Scenario(players=5, rules={"rounds_per_game": 1})
    survey = SurveyWork(scenario)(1, range(500))
    (found,) = Target("seat_gap", most=0.02).readings(survey, (), 0.95, 1, 1).values()
    pairs = [pair.mean(0.95) for pair in survey.tally.seat_pairs]
    assert found.high == pytest.approx(max(max(pair.high, -pair.low) for pair in pairs))
    assert found.low == pytest.approx(survey.tally.estimates()["seat_gap"].low)


@pytest.mark.parametrize(
    ("verdict", "shown"), [("met", "Under scatter, where it stood"), ("missed", "Under casual")]
)
def test_a_cured_target_is_shown_where_it_was_worst(verdict, shown):
    def stood(before, after):
        found = [Estimate(each, each - 0.01, each + 0.01, 1000) for each in (before, after)]
        return [*found, None, None, "missed", verdict]

    by_table = {"scatter": Stood(*stood(0.2, 0.02)), "casual": Stood(*stood(0.04, 0.03))}
    row = TargetRow(*stood(0.2, 0.03), "void", "Void games", True, None, 0.05, by_table)
    assert row.readings.startswith(shown)


def test_an_open_target_is_shown_at_a_table_that_leaves_it_open():
    sure, unsure = Estimate(0.10, 0.09, 0.11, 1000), Estimate(0.08, 0.02, 0.14, 1000)
    by_table = {
        "balanced": Stood(sure, sure, None, None, "met", "met"),
        "learned": Stood(unsure, unsure, None, None, "undecided", "undecided"),
    }
    worst = Estimate(0.10, 0.09, 0.14, 1000)
    row = TargetRow(
        worst, worst, None, None, "undecided", "undecided", "void", "", True, None, 0.12, by_table
    )
    assert row.readings.startswith("Under learned")
