"""`[goals]` as it is typed; and that goals, seconds and names change no game."""

import math
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.simcore.scenario.goals import SUBJECTS, Goal, read_goal, read_sizes
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.stats.estimates import Estimate

seeded = settings(derandomize=True, deadline=None, database=None)
BESIDE = {"name": "Other", "goals.no_turn": "<= 60%", "goals.players": [4, 2], "seconds.turn": 30}


@pytest.mark.parametrize(
    ("key", "typed", "least", "most"),
    [
        ("no_turn", "<= 60%", -math.inf, 0.6),
        ("no_turn", "≤60 %", -math.inf, 0.6),
        ("no_turn", "At most 0.6", -math.inf, 0.6),
        ("no_turn", "5 to 10%", 0.05, 0.1),
        ("no_turn", "any", -math.inf, math.inf),
        ("minutes", "20..45", 20, 45),
        ("minutes", "between 20 and 45 minutes", 20, 45),
        ("turns_per_round", "15-25", 15, 25),
        ("early_leader_wins", ">= even + 5 pp", 0.25, math.inf),
        ("strongest_card", "<= 20%", -math.inf, 0.04),  # of a fair chance, which is a fifth
        ("strongest_card", "<= 4 pp", -math.inf, 0.04),
        ("weakest_card", ">= 2%", 0.004, math.inf),
        ("strongest_card_points", "<= 1,000", -math.inf, 1000),
    ],
)
def test_a_goal_at_a_table_of_five(key, typed, least, most):
    goal = read_goal(key, typed).at(5)
    assert (goal.least, goal.most) == pytest.approx((least, most))


@pytest.mark.parametrize(
    ("goals", "message"),
    [
        ({"no_trun": "<= 5%"}, "no_turn"),
        ({"no_turn": 0.1}, '"<= 10%"'),
        ({"no_turn": "<= 60"}, "write 60%"),
        ({"no_turn": "<= 160%"}, "100"),
        ({"no_turn": "10 to 5%"}, "not below"),
        ({"no_turn": "<= 5%", "No turn": "<= 6%"}, "twice"),
        ({"minutes": "<= 2 hours"}, "hours"),
        ({"strongest_card": ">= 5%"}, '"<= 10%"'),
        ({"players": [4, 7]}, "goals.players"),
    ],
)
def test_a_doubtful_goal_is_refused(goals, message):
    with pytest.raises(fe.InputError, match=message):
        fe.Scenario(goals=goals)


@pytest.mark.parametrize("typed", [[2, 3, 4], "2,3,4", "2 to 4", "2-3, 4", "2..4", [2, 3, 4, 2]])
def test_table_sizes(typed):
    assert read_sizes(typed, "") == (2, 3, 4)


@seeded
@given(st.sampled_from(list(SUBJECTS)), st.sampled_from(["<=", ">="]), st.integers(0, 1000))
def test_a_goal_survives_the_scenario_file(key, side, tenths):
    subject = SUBJECTS[key]
    sign = "%" if subject.unit in ("share", "excess") else ""
    scenario = fe.Scenario(goals={key: f"{subject.only or side} {tenths / 10}{sign}"})
    (before,), (after,) = (
        each.goals.stated for each in (scenario, load_scenario(tomllib.loads(scenario.to_toml())))
    )
    assert (after.key, after.relative) == (before.key, before.relative)
    assert (after.least, after.most) == pytest.approx((before.least, before.most))


@seeded
@given(st.integers(0, 12), st.integers(0, 4))
def test_a_goal_is_met_if_every_value_in_range_is_inside_and_missed_if_none_is(low, width):
    inside = [4 <= value <= 8 for value in range(low, low + width + 1)]
    status = Goal("turns_per_round", 4, 8).status(Estimate(low, low, low + width, 1000))
    assert status == ("met" if all(inside) else "undecided" if any(inside) else "missed")


def test_goals_seconds_and_the_name_are_no_part_of_the_game():
    assert fe.Scenario().changed(BESIDE).game == fe.Scenario().game
    assert fe.Scenario(rules={"hand_size": 12}).game != fe.Scenario().game


@pytest.mark.parametrize("edit", [{}, {"rules.hand_size": 12}])
def test_they_change_no_training_and_no_game_of_the_learned_player(edit):
    scenario = fe.Scenario(policies="learned").changed(edit)
    options = {"games": 40, "seed": 1} | ({"adapt": 100} if edit else {})
    plain, other = (fe.simulate(each, **options) for each in (scenario, scenario.changed(BESIDE)))
    assert other.table("rounds").equals(plain.table("rounds"))
    assert bool(other.summary.adaptation) == bool(edit)
