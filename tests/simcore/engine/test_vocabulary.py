"""What Python and Cython each spell out must agree."""

import re
from pathlib import Path

import pytest

from faceeater.simcore.engine import _engine
from faceeater.simcore.engine.declarations import FIRST_VERB
from faceeater.simcore.engine.refusals import Refusal, rule_for
from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action, Trait
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.language.verbs import FORMS, VERBS
from faceeater.simcore.measures.games import ENDINGS, SOURCES

REGULAR_CARDS, FACEEATER_KINDS = 104, 4
SOURCE_FOLDER = Path(__file__).parents[3] / "simcore" / "engine"
CYTHON = "\n".join(path.read_text() for path in sorted(SOURCE_FOLDER.rglob("*.pxi")))


def constant(name):
    """C constants are not in the module, so they are read from its source."""
    (value,) = re.findall(rf"^    {name} = (\d+)\b", CYTHON, re.MULTILINE)
    return int(value)


def test_a_cards_modes_and_a_modes_verbs_are_bits_of_one_word():
    assert len(Action) == constant("FIRST_COMPOSED")
    assert constant("ACTIONS") == FIRST_VERB <= 64 and len(FORMS) <= 64
    assert max(Trait) < 2**31


def test_every_verb_has_a_file_of_its_own():
    assert {path.stem for path in (SOURCE_FOLDER / "verbs").glob("*.pxi")} == set(VERBS)


def test_only_a_verb_that_does_what_a_printed_action_does_has_anothers_slot():
    slots = {(verb.meaning, verb.slot) for verb in FORMS.values()}  # the forms of one verb may share its slot
    own = [slot for _, slot in slots if not isinstance(slot, Action | None)]
    assert len({*own, 65}) == len(own) + 1 and min(own) > len(Action)


def test_every_action_and_verb_has_its_landing_its_flip_and_its_plan():
    assert _engine.unfinished_actions() == []


def test_endings_and_sources_are_in_the_same_order():
    assert [ending.name.lower() for ending in _engine.Ending] == [*ENDINGS, "unfinished"]
    assert [source.name.lower() for source in _engine.Source] == [f"from_{source}" for source in SOURCES]
    assert (len(SOURCES), len(_engine.Phase)) == (constant("SOURCES"), constant("PHASES"))


def test_every_refusal_has_words_of_its_own():
    words = [rule_for(refusal, 2, "Cancel") for refusal in Refusal if refusal.name != "LEGAL"]
    assert len(set(words)) == len(Refusal) - 1
    assert all(text.endswith(".") and "{" not in text for text in words)


def test_the_joker_and_the_faceeaters_are_the_first_rows():
    first_power = constant("FIRST_POWER") - constant("FIRST_KIND")
    assert PRINTED_CARDS[constant("JOKER") - constant("FIRST_KIND")].name == "Joker"
    assert all(card.is_power == (row >= first_power) for row, card in enumerate(PRINTED_CARDS))


MELDABLE = REGULAR_CARDS + limits.MAX_JOKERS
NEEDS = {
    "CARDS": constant("FIRST_KIND") + limits.MAX_KINDS,
    "MAX_DECK": MELDABLE + FACEEATER_KINDS * limits.MAX_COPIES + limits.MAX_POWER_CARDS,
    "MAX_MELDS": (MELDABLE + limits.MAX_PLAYERS * limits.MAX_FUTURE) // limits.MIN_MELD_SIZE,
    "LONGEST_SEQUENCE": limits.MAX_MELD_SIZE,
    "MAX_STEPS": limits.MAX_POWER_CARDS + limits.MAX_PLAYERS * limits.MAX_FUTURE,
    "CROWDED_HITS": limits.MAX_PLAYERS * (limits.MAX_POWER_CARDS + limits.MAX_PLAYERS * limits.MAX_FUTURE),
}


@pytest.mark.parametrize("capacity", NEEDS)
def test_the_largest_scenario_fits(capacity):
    assert constant(capacity) >= NEEDS[capacity]


def test_the_largest_counts_fit_their_types():
    assert limits.MAX_KINDS <= 128  # a set of kinds
    assert max(limits.MAX_COPIES, limits.MAX_JOKERS) + limits.MAX_FUTURE < 2**8  # copies in a hand
    assert limits.MAX_ROUNDS < 2**8
    assert NEEDS["MAX_DECK"] * limits.MAX_POINTS < 2**31  # a hand's points
