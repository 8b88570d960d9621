"""The study's answer and its faults, from made-up intervals."""

from dataclasses import replace

import pytest
from made_up_claims import POLICIES, claim

from faceeater.analysis.compare.summary import SideEffect
from faceeater.analysis.study.document import new_faults
from faceeater.analysis.study.headlines import Fault, main_faults, measure_topic, overall_answer
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate


def measured(key, *values, **sample):
    return measure_topic(claim(key, *values, **sample))


@pytest.mark.parametrize(
    ("found", "title"),
    [
        (
            [measured("no_turn", 0.2, 0.4), measured("void", 0.01, 0.1)],
            "Not yet. One fault holds, whoever is playing",
        ),
        ([measured("no_turn", 0.05, 0.05), measured("void", 0.01, 0.1)], "That depends on the table"),
        ([measured("void", 0.05, 0.1)], "Not for everyone"),
        ([measured("no_turn", 0.05, 0.05), measured("void", 0.05, 0.01)], "No fault is shown, but 1 of 2"),
        ([measured("no_turn", 0.05, 0.05), measured("power_card_points", 0.9, 0.9)], "Yes"),
        ([measured("no_turn", 0.05, 0.05, games=10)], "Too few games"),
    ],
)
def test_the_overall_answer(found, title):
    assert overall_answer(found, POLICIES).title.startswith(title)


def test_many_strong_cards_leave_room_for_other_faults():
    no_turn = measured("no_turn", 0.2, 0.4)
    cards = replace(no_turn, faults=[Fault("", "strongest_card", [], False, name) for name in "ABCDEFG"])
    assert [fault.card or fault.goal for fault in main_faults([cards, no_turn])] == ["A", "B", "no_turn"]


@pytest.mark.parametrize(
    ("before", "after", "is_new"),
    [(0, -0.06, True), (0, 0.06, True), (0, 0.011, False), (-0.06, 0, False), (-0.03, -0.06, False)],
)
def test_an_edit_is_warned_of_if_it_surely_brings_a_fault(before, after, is_new):
    old, new = (Estimate(value, value - 0.005, value + 0.005, 4000) for value in (before, after))
    warnings = new_faults([SideEffect(old, new, "first_seat_advantage", None)], Scenario())
    assert [text.startswith("First seat's advantage: ") for text in warnings] == [True] * is_new
