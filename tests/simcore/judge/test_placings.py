"""Where cards can lie in many ways, the judge soon finds one that is legal, or is sure that there is none."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from referee.melding.brute_force import Search
from referee.melding.calls import KINDS, Call
from referee.melding.melds import meld_named
from referee.planner import random_position
from referee.settings import Settings

from faceeater.simcore.judge import driver, forks
from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import load_cases

# Each is a set, or a run or straight that goes up or down.
OPEN_MELDS = [f"{card} Joker Joker" for card in ("4r", "5g", "6b", "9y", "10r", "Jg")]
NO_FIT = "does not fit that meld, or any on the table."


def judge(steps, hand, melds=(), call="one set of three, no limit", **keys):
    """Seat 1 has two cards to spare, and so does not go out."""
    document = {
        "hands": [[*hand, "Double FaceEater", "Triple FaceEater"], ["Cancel"]],
        "melds": [list(melds), []],
        "call": call,
        "cards": {"Joker": {"copies": 32}},
        "steps": [{"seat": 1} | step for step in steps],
    }
    return run_situation(load_cases(document | keys)[0].situation)


@pytest.fixture
def passes(monkeypatch):
    """Grows by one for each pass through a situation."""
    made, attempt = [], driver._attempt
    monkeypatch.setattr(driver, "_attempt", lambda *given: made.append(given) or attempt(*given))
    return made


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({"lay_off": "2y"}, f"2y {NO_FIT}"),
        ({"lay_off": "7r 2y"}, f"2y {NO_FIT}"),
        ({"meld": "7r 2y Kb"}, "run (a straight in one colour)."),
        ({"discard": "Ay"}, "does not hold every card that this step uses."),
        ({"seat": 2, "play": "Cancel"}, "and none is pending."),
    ],
    ids=str,
)
def test_a_step_that_no_placing_helps_is_rejected_at_once(step, reason, passes):
    melds = [f"{card} Joker Joker" for card in ("8r", "9g", "10b", "Jy", "Qr", "Kg")]
    verdict = judge([{"meld": melds}, step], [*melds, "7r 2y Kb"])
    assert (verdict.step, len(passes)) == (2, 2)  # the second pass tells the story of the first step
    assert verdict.reason.endswith(reason)


def test_one_lay_off_settles_six_melds():
    """The three low melds must all be read as going down, and the three high ones as going up."""
    cards = "Ar 2g 3b Qy Kr Ag"
    verdict = judge([{"meld": OPEN_MELDS}, {"lay_off": cards}], [*OPEN_MELDS, cards])
    assert verdict.legal and verdict.hand_sizes[0] == 2


def test_the_first_of_many_melds_is_read_as_the_call_needs():
    """Only the first can be the run of four, and the others may be sets or sequences."""
    melds = ["2y Joker Joker Joker", *OPEN_MELDS, "Qb Joker Joker", "Ky Joker Joker"]
    assert judge([{"meld": melds}], melds, call="one set of three and one run of four, no limit").legal


def test_melds_that_cannot_meet_the_call_in_any_reading():
    melds = [f"{rank}r Joker Joker" for rank in (2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K", "A")]
    verdict = judge([{"meld": melds}], melds, call="one run of four, no limit")
    assert verdict.reason.endswith("must lay everything that the call names, all at once.")


@pytest.mark.parametrize(("last", "legal"), [("Joker", True), ("Ar", False)])
def test_a_lay_off_of_thirty_cards(last, legal):
    ranks = (2, 3, 4, 5, 6, 7)
    melds = [f"{rank}r {rank}g {rank}b" for rank in ranks]
    cards = [f"{rank}{colour}" for rank in ranks for colour in "rgbyy"] + [last]
    verdict = judge([{"lay_off": cards}], cards, melds)
    assert verdict.legal == legal
    assert legal or verdict.reason == f"Ar {NO_FIT}"


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    """The red 7 cannot have both a 4 and a 10 laid off on it, but each alone would fit."""
    monkeypatch.setattr(forks, "MAX_EFFORT", 50_000)
    melds = ["7r Joker Joker", *OPEN_MELDS]
    steps = [{"meld": melds}, {"lay_off": "4y 10y", "onto": 1}]
    verdict = judge(steps, [*melds, "4y 10y"])
    assert verdict.step == 2 and "Not every placing" in verdict.reason


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=True), st.booleans())
def test_lay_offs_are_legal_when_brute_force_lays_them_all(rng, one_by_one):
    position = random_position(rng, most_cards=3)
    rulings = Settings(position.scenario.to_dict()).rulings
    melds = [meld_named(*meld, rulings["ace"]) for meld in position.melds]
    if not melds:
        return
    search = Search(1, Call((), dict.fromkeys(KINDS, 0)), rulings)
    if one_by_one:
        steps, tables = [{"lay_off": card} for card in position.hand], {tuple(melds)}
        for card in position.hand:
            tables = {after for table in tables for _, after in search.moves(Counter([card]), table)}
        legal = bool(tables)
    else:
        steps = [{"lay_off": position.hand}]
        legal = search.fewest_left(Counter(position.hand), melds, down=True) == 0
    written = [" ".join(cards) for _, _, cards in position.melds]
    assert judge(steps, position.hand, written, rulings=rulings).legal == legal
