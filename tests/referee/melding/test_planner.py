"""Meld finding against brute force."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.simcore.scenario.scenario import Scenario
from referee.cards.deck import REGULAR_CARDS
from referee.melding.at_once import Ways
from referee.melding.brute_force import Search
from referee.melding.calls import read_call
from referee.melding.melds import meld_named
from referee.planner import Position, check_planner, random_position
from referee.settings import RULINGS, Settings

STRAIGHT_OF_FOUR = "one straight of four, unlimited runs and sets"
RUN_OF_FOUR = "one run of four, unlimited sets and straights"


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_the_planner_opens_when_brute_force_does_and_lays_all_that_plays(rng):
    kept, fewest = check_planner(random_position(rng, most_cards=8))
    assert fewest is None or fewest <= kept


@pytest.mark.parametrize(
    ("call", "ace", "hand", "kept"),
    [
        (RUN_OF_FOUR, "high_or_low", "Ar 2r 3r 4r", 0),
        (RUN_OF_FOUR, "high", "Ar 2r 3r 4r", None),
        (RUN_OF_FOUR, "high_or_low", "Jr Qr Kr Ar", 0),
        (RUN_OF_FOUR, "low", "Jr Qr Kr Ar", None),
        (STRAIGHT_OF_FOUR, "high_or_low", "Kr Ag 2b 3y", None),
        (STRAIGHT_OF_FOUR, "high_or_low", "Qr Kg Ab Joker", 0),  # the Joker fits only below
        (STRAIGHT_OF_FOUR, "high_or_low", "Ar 2g 3b Joker", 0),  # and here only above
        (STRAIGHT_OF_FOUR, "high_or_low", "Joker Joker Joker Joker", None),
        (STRAIGHT_OF_FOUR, "high_or_low", "Ar 2g 3b 4y 5r 6g 7b 8y 9r 10g Jb Qy Kr Ag", 1),
        ("one set and one run of three", "high_or_low", "7r 7g 7b 8r 9r", None),  # both want the 7r
        ("one set and one run of three", "high_or_low", "7r 7g 7b 7y 8r 9r", 0),
        ("one run and one straight of three", "high_or_low", "4r 5r 6r 5g 6b 7y", 0),
        ("two sets of three", "high_or_low", "7r 7r 7g 7g 7b 7b", None),
    ],
)
def test_openings(call, ace, hand, kept):
    cards = hand.split()
    position = Position(Scenario(calls=call, rulings={"ace": ace}), cards, [], down=False)
    assert check_planner(position) == (len(cards) if kept is None else kept, kept)


@pytest.mark.parametrize(
    ("hand", "kept"),
    [("3r 4r 8r 9r", 0), ("3r Joker", 0), ("9r Joker", 0), ("9r 10r", 2), ("8g", 1)],
)
def test_chains_of_lay_offs(hand, kept):
    position = Position(
        Scenario(calls=RUN_OF_FOUR), hand.split(), [(2, "run", ["5r", "6r", "7r"])], down=True
    )
    assert check_planner(position) == (kept, kept)


def test_brute_force_counts_the_ways_to_open():
    """Three of four 7s make 4 sets, and two of them with the Joker 6 more."""
    search = Search(1, read_call("one set of three", 4, RULINGS), RULINGS)
    assert len(list(search.openings(Counter(["7r", "7g", "7b", "7y", "Joker"]), ()))) == 10


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_the_quick_searches_agree_with_brute_force(rng):
    position = random_position(rng, most_cards=6)
    rules = Settings(position.scenario.to_dict())
    call, hand = read_call(rules.calls[0], rules.players, rules.rulings), Counter(position.hand)
    melds = [meld_named(*meld, rules.rulings["ace"]) for meld in position.melds]
    outcomes = list(Search(1, call, rules.rulings).outcomes(hand, melds, position.down))
    ways, laid = Ways(1, hand, call, rules.rulings), {card for left in outcomes for card in hand - left}
    assert {card for card in hand if ways.lay(card, melds, position.down)} == laid
    for spare in (0, 1):
        assert ways.lay_all(melds, position.down, spare) == any(left.total() <= spare for left in outcomes)


def test_the_quick_search_copes_with_the_whole_deck_in_one_hand():
    """Another seat has the set of 7s, and the call allows nothing but sets."""
    hand = Counter(sorted(REGULAR_CARDS) * 2)
    ways = Ways(1, hand, read_call("six sets of three", 4, RULINGS), RULINGS)
    assert ways.lay("7r", [meld_named(2, "set", ["7r", "7g", "7b"], "low")], down=False)
