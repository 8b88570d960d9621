"""Headlines across the panel, on made-up intervals that lie on each side of each threshold."""

import pytest
from made_up_cards import card, impact
from msgspec.structs import replace

from faceeater.analysis.compare.summary import SideEffect
from faceeater.analysis.study.document import new_faults
from faceeater.analysis.study.headlines import (
    across,
    dead_cards,
    main_faults,
    overall_answer,
    strong_cards,
    topics,
)
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

TOPICS = {topic.key: topic for topic in topics(Scenario())}
TABLES = ["own", "other"]


def measured(key, own, other, reach=0.004, games=5000):
    by_table = {
        name: Estimate(x, x - reach, x + reach, games) for name, x in zip(TABLES, (own, other), strict=True)
    }
    return across(TOPICS[key], by_table)


@pytest.mark.parametrize(
    ("found", "title", "depends", "faulty"),
    [
        (
            measured("early_leader_wins", 0.25, 0.29),
            "The first round hardly matters: the leader after round 1 wins 25 to 29%",
            False,
            TABLES,
        ),
        (measured("early_leader_wins", 0.31, 0.6), "An early lead counts: ", False, None),
        (
            measured("early_leader_wins", 0.25, 0.38),
            "Whether the first round matters depends on who is playing",
            True,
            ["own"],
        ),
        (
            measured("early_leader_wins", 0.28, 0.30),
            "The leader after round 1 wins 28 to 30% of games",
            False,
            ["own"],
        ),
        (measured("early_leader_wins", 0.295, 0.305), "The leader after round 1 wins", False, ["own"]),
        (measured("no_turn", 0.2, 0.4), "In 20 to 40% of rounds, someone never gets a turn", False, TABLES),
        (measured("no_turn", 0.09, 0.09), "In 9% of rounds", False, None),
        (measured("void", 0.00002, 0.11), "Extinction voids almost 0 to 11% of games", True, ["other"]),
        (
            measured("void", 0, 0.06),
            "Extinction voids 0 to 6% of games, which depends on who is playing",
            True,
            ["other"],
        ),
        (measured("first_seat_advantage", -0.02, -0.03), "The seats are unequal", False, TABLES),
        (measured("first_seat_advantage", 0.005, -0.005), "The first seat is fair", False, None),
        (measured("snowball", 0.04, 0.05), "Going out snowballs", False, TABLES),
        (measured("snowball", 0.02, -0.05), "Going out hardly snowballs", False, None),
        (measured("stalled", 0.06, 0.06), "6% of rounds stall", False, TABLES),
        (measured("minutes", 61, 70), "A game lasts about 61 to 70 minutes", False, TABLES),
        (measured("minutes", 14, 16), "A game lasts about 14 to 16 minutes", None, ["own"]),
        (measured("lost_turns", 10, 12), "Cards take away about 10 to 12 turns a game", False, None),
        (
            measured("lost_turns", 10, 13),
            "Cards take away about 10 to 13 turns a game, which depends",
            True,
            None,
        ),
        (measured("power_card_points", 0.8, 0.8), "Power Cards move 80% of the points", False, None),
        (measured("no_turn", 0.4, 0.4, games=99), "Too few games", False, None),
    ],
)
def test_a_headline_claims_only_what_every_table_shows(found, title, depends, faulty):
    assert found.finding.headline.startswith(title)
    assert depends in (None, found.depends)
    assert found.depends == ("depends on who is playing" in found.finding.headline)
    assert [fault.tables for fault in found.faults] == ([faulty] if faulty else [])


def test_a_question_that_the_scenario_does_not_raise_is_not_asked():
    short = Scenario(players=2, policies=["balanced", "never"], rules={"rounds_per_game": 1})
    moot = {"early_leader_wins", "snowball", "first_seat_advantage", "pile_on", "kingmaker"}
    assert set(TOPICS) - {topic.key for topic in topics(short)} == moot


def test_a_fault_names_the_bound_that_it_breaks():
    targets = [
        measured(*each).faults[0].target
        for each in [("minutes", 5, 6), ("minutes", 70, 80), ("no_turn", 0.3, 0.3)]
    ]
    assert targets == ["minutes>=15", "minutes<=60", "no_turn<=0.1"]


def panel(own, other, flips=False):
    first = replace(card("A", own), under={"other": card("A", other)}, flips=flips)
    return impact(cards=[first, replace(card("B", (2, 3)), under={"other": card("B", (2, 3))})])


@pytest.mark.parametrize(
    ("question", "cards", "title", "depends"),
    [
        (strong_cards, panel((6, 8), (9, 12)), "A is too strong", False),
        (
            strong_cards,
            panel((2, 4), (9, 12), True),
            "A is too strong among other players, but that depends on who is playing",
            True,
        ),
        (strong_cards, panel((4, 8), (6, 9)), "A is too strong, as shown so far among other players", False),
        (strong_cards, panel((2, 4), (3, 5.1)), "Too few games to say whether any card is too strong", False),
        (strong_cards, panel((2, 4), (3, 4.9)), "No card is too strong", False),
        (dead_cards, panel((-0.5, 0.9), (0, 0.5)), "A is dead weight", False),
        (
            dead_cards,
            panel((-0.5, 0.9), (2, 3), True),
            "A is dead weight among own players, but that depends on who is playing",
            True,
        ),
        (dead_cards, panel((-3, -2), (0, 0.5)), "A is not worth playing", False),
        (
            dead_cards,
            panel((0.1, 2), (-0.1, 2)),
            "Too few games to say whether any card is dead weight",
            False,
        ),
        (dead_cards, panel((0.1, 2), (0.1, 2)), "Every card is worth playing", False),
    ],
)
def test_a_headline_about_cards_heeds_every_table(question, cards, title, depends):
    found = question(cards)
    assert (found.finding.headline, found.depends, list(found.by_table)) == (title, depends, TABLES)


@pytest.mark.parametrize(
    ("found", "title"),
    [
        (
            [measured("no_turn", 0.2, 0.4), measured("void", 0.01, 0.1)],
            "Not yet. One fault holds, whoever is playing",
        ),
        ([measured("no_turn", 0.05, 0.05), measured("void", 0.01, 0.1)], "That depends on who is playing"),
        ([measured("void", 0.05, 0.1)], "Not for everyone"),
        ([measured("no_turn", 0.05, 0.05), measured("void", 0.05, 0.01)], "No fault is shown, but 1 of 2"),
        ([measured("no_turn", 0.05, 0.05), measured("power_card_points", 0.9, 0.9)], "Yes"),
        ([measured("no_turn", 0.05, 0.05, games=10)], "Too few games"),
    ],
)
def test_the_overall_answer(found, title):
    assert overall_answer(found, TABLES).title.startswith(title)


def test_many_strong_cards_leave_room_for_other_faults():
    cards = [replace(card(name, (6, 8)), under={"other": card(name, (6, 8))}) for name in "ACDEFGH"]
    faults = main_faults([strong_cards(impact(cards=cards)), measured("no_turn", 0.2, 0.4)])
    assert [(fault.card, fault.target) for fault in faults] == [
        ("A", "card<=0.05"),
        ("C", "card<=0.05"),
        ("", "no_turn<=0.1"),
    ]


@pytest.mark.parametrize(
    ("before", "after", "is_new"),
    [(0, -0.06, True), (0, 0.06, True), (0, 0.011, False), (-0.06, 0, False), (-0.03, -0.06, False)],
)
def test_an_edit_is_warned_of_if_it_surely_brings_a_fault(before, after, is_new):
    old, new = (Estimate(value, value - 0.005, value + 0.005, 4000) for value in (before, after))
    warnings = new_faults([SideEffect(old, new, "first_seat_advantage", None)], Scenario())
    assert [text.startswith("First seat's advantage: ") for text in warnings] == [True] * is_new
