"""Edits made together: by table size, one in another's place, and with the cards' titles kept true."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.analysis.rebalance.edits.allowed import allowed_edits
from faceeater.analysis.rebalance.edits.plan import Edit, edited, retitled, with_edits
from faceeater.analysis.rebalance.search.cures import at_one_end, rule_edits
from faceeater.analysis.rebalance.standing import OF_THE_GAME, Fault

PRINTED = fe.Scenario()
ROUNDS = "rules.rounds_per_game"
SIZES = range(2, 7)


def rounds(number, *players):
    return Edit(ROUNDS, {ROUNDS: number}, 1).only_at(players)


ENDS = st.one_of(
    st.integers(2, 5).map(lambda last: range(2, last + 1)),
    st.integers(3, 6).map(lambda first: range(first, 7)),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 6), ENDS), min_size=1, max_size=3))
def test_each_size_gets_the_number_of_the_edit_for_it_or_else_keeps_its_own(wanted):
    start, plan = fe.Scenario(rules={"rounds_per_game": "4 if players == 3 else 3"}), ()
    for number, sizes in wanted:
        plan = with_edits(plan, rounds(number, *sizes))
    for players in SIZES:
        here = [edit.settings[ROUNDS] for edit in plan if players in edit.players]
        assert len(here) <= 1
        assert (
            edited(start, plan).at_size(players).rules.rounds_per_game
            == (here or [4 if players == 3 else 3])[0]
        )


def test_a_rule_by_size_reads_as_a_designer_would_write_it():
    both = edited(PRINTED, (rounds(5, 2), rounds(2, 5, 6)))
    assert both.by_size == {ROUNDS: "5 if players == 2 else 3 if players <= 4 else 2"}


def test_a_new_house_rule_can_be_for_some_sizes_alone():
    (edits,) = allowed_edits(PRINTED, "house_rules.The first player pays").values()
    (rule,) = edited(PRINTED, (edits[0].only_at([2, 3]),)).house_rules
    assert (rule.name, rule.written()["only_if"]) == (
        "The first player pays with 2 or 3 players",
        "players <= 3",
    )


@pytest.mark.parametrize(
    ("faulty", "judged", "end"),
    [([2], SIZES, (2,)), ([5], SIZES, (5, 6)), ([2, 6], SIZES, ()), ([4], [4], ()), ([3], [3, 4], (2, 3))],
)
def test_only_the_small_tables_or_the_large_ones_get_a_rule_of_their_own(faulty, judged, end):
    assert at_one_end(faulty, judged) == end


@pytest.mark.parametrize(
    ("start", "change", "titles"),
    [
        ({}, {"Take 50 Points.points": 150}, {"Take 50 Points": "Take 150 Points"}),
        ({}, {"Minus 200 Points.points": -1000}, {"Minus 200 Points": "Minus 1,000 Points"}),
        ({}, {"Take 10 Cards.cards": 8}, {"Take 10 Cards": "Take 8 Cards"}),
        ({}, {"Take 50 Points.points": 200}, {"Take 50 Points": "Take 200 Points (2)"}),
        ({}, {"Annihilator.points": 300, "Take 5 Cards.only_if": "me.down"}, {}),
        ({"Minus 50 Points": {"points": -5000}}, {"Minus 50 Points.points": -50}, {}),
        (
            {"Minus 50 Points": {"points": -900}},
            {"Minus 50 Points.points": -75},
            {"Minus 50 Points": "Minus 75 Points"},
        ),
        (
            {"Fine of 900": {"effects": [{"do": "score", "who": "target", "points": 900}]}},
            {"Fine of 900.effects.1.points": 300},
            {"Fine of 900": "Fine of 300"},
        ),
    ],
)
def test_a_name_that_holds_a_changed_number_gets_a_new_title(start, change, titles):
    start = fe.Scenario(cards=start)
    made = retitled(start, start.changed({f"cards.{key}": value for key, value in change.items()}))
    assert {card.name: card.title for card in made.cards if card.title != card.name} == titles


def test_a_designers_wording_goes_when_it_would_be_untrue():
    worded = {"text": "Hand over 500."}
    start = fe.Scenario(cards={"Annihilator": worded, "Negotiator": worded})
    made = retitled(start, start.changed({"cards.Annihilator.points": 300}))
    assert [card.name for card in made.cards if card.label.text] == ["Negotiator"]
    assert "+300" in next(card.text for card in made.cards if card.name == "Annihilator")


def test_no_suggestion_has_a_number_that_nobody_would_print():
    for edits in allowed_edits(PRINTED, "cards").values():
        for key, value in (item for edit in edits for item in edit.settings.items()):
            if key.endswith("extra_effects"):
                assert abs(value[-1].get("points", 0)) <= 300
            elif "points" in key.rpartition(".")[2] and isinstance(value, int):
                assert value % 5 == 0
                assert 0 < abs(value) <= 1000


@pytest.mark.parametrize(("is_guard", "has_rounds"), [(True, False), (False, True)])
def test_a_game_that_edits_have_made_too_long_keeps_its_rounds_at_first(is_guard, has_rounds):
    allowed = allowed_edits(PRINTED, "rules")
    first = next(rule_edits(allowed, Fault("minutes", OF_THE_GAME), (), is_guard=is_guard))
    subjects = {edit.subject for edit in first}
    assert "rules.power_cards_per_turn" in subjects
    assert (ROUNDS in subjects) == has_rounds
