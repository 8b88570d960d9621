"""What Python and Cython each spell out must agree."""

import re
from pathlib import Path

import pytest

from faceeater.simcore.engine.chunk import _engine
from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.language import words as program
from faceeater.simcore.judge.refusals import rule_for
from faceeater.simcore.measures.games import ENDINGS, SOURCES

REGULAR_CARDS, FACEEATER_KINDS = 104, 4
SOURCE_FOLDER = Path(__file__).parents[3] / "simcore" / "engine"
CYTHON = "\n".join(path.read_text() for path in sorted(SOURCE_FOLDER.rglob("*.pxi")))


def constant(name):
    """C constants are not in the module, so they are read from its source."""
    (value,) = re.findall(rf"^    {name} = (\d+)\b", CYTHON, re.MULTILINE)
    return int(value)


def numbering(enum):
    return {member.name: member.value for member in enum}


def test_actions_have_the_same_numbers():
    assert numbering(_engine.Action) == numbering(Action)
    assert len(Action) == constant("FIRST_COMPOSED")
    assert constant("ACTIONS") <= 64  # a card's modes are bits of one word


def test_every_action_has_its_landing_its_flip_and_its_plan():
    assert _engine.unfinished_actions() == []


@pytest.mark.parametrize("name", ["Op", "TableFact", "SeatFact", "Who", "Verb", "Sort", "Picker", "When"])
def test_the_languages_words_are_in_the_same_order(name):
    compiled = [word.name.partition("_")[2] for word in getattr(_engine, name)]
    written = [word.name for word in getattr(program, name)]
    assert compiled == written + ["NOTHING", "GIVE"] * (name == "Verb")


def test_endings_and_sources_are_in_the_same_order():
    assert [ending.name.lower() for ending in _engine.Ending] == [*ENDINGS, "unfinished"]
    assert [source.name.lower() for source in _engine.Source] == [f"from_{source}" for source in SOURCES]
    assert (len(SOURCES), len(_engine.Phase)) == (constant("SOURCES"), constant("PHASES"))


def test_every_refusal_has_words_of_its_own():
    words = [rule_for(refusal, 2, "Cancel") for refusal in _engine.Refusal if refusal.name != "LEGAL"]
    assert len(set(words)) == len(_engine.Refusal) - 1
    assert all(text.endswith(".") and "{" not in text for text in words)


def test_the_joker_and_the_faceeaters_are_the_first_rows():
    first_power = constant("FIRST_POWER") - constant("FIRST_KIND")
    assert PRINTED_CARDS[constant("JOKER") - constant("FIRST_KIND")].name == "Joker"
    assert all(card.is_power == (row >= first_power) for row, card in enumerate(PRINTED_CARDS))


MELDABLE = REGULAR_CARDS + limits.MAX_JOKERS
NEEDS = {
    "MAX_SEATS": limits.MAX_PLAYERS,
    "CARDS": constant("FIRST_KIND") + limits.MAX_KINDS,
    "MAX_DECK": MELDABLE + FACEEATER_KINDS * limits.MAX_COPIES + limits.MAX_POWER_CARDS,
    "MAX_CALLS": limits.MAX_CALLS,
    "MAX_CALLED_MELDS": limits.MAX_CALLED_MELDS,
    "MAX_MELDS": (MELDABLE + limits.MAX_PLAYERS * constant("MAX_FUTURE")) // limits.MIN_MELD_SIZE,
    "LONGEST_SEQUENCE": limits.MAX_MELD_SIZE,
    "MAX_STEPS": limits.MAX_POWER_CARDS + limits.MAX_PLAYERS * constant("MAX_FUTURE"),
    "CROWDED_HITS": limits.MAX_PLAYERS
    * (limits.MAX_POWER_CARDS + limits.MAX_PLAYERS * constant("MAX_FUTURE")),
}


@pytest.mark.parametrize("capacity", NEEDS)
def test_the_largest_scenario_fits(capacity):
    assert constant(capacity) >= NEEDS[capacity]


def test_the_largest_counts_fit_their_types():
    assert limits.MAX_KINDS <= 128  # a set of kinds
    assert max(limits.MAX_COPIES, limits.MAX_JOKERS) + constant("MAX_FUTURE") < 2**8  # copies in a hand
    assert limits.MAX_ROUNDS < 2**8
    assert NEEDS["MAX_DECK"] * limits.MAX_POINTS < 2**31  # a hand's worth
