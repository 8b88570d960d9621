"""Names match in any case, spacing or separators. Anything else makes another name."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.analysis.experiment.axes import read_grid
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.reading.words import name_key
from faceeater.simcore.scenario.scenario import Scenario, load_scenario


def text_of(name, scenario):
    return scenario.text_of(find_card(name, scenario.cards))


def scoring(points):
    return {"effects": [{"do": "score", "who": "me", "points": points}]}


@pytest.mark.parametrize(
    "name",
    [
        *("Annihilator+", "Annihilator-", "-Annihilator", "Cancel ♥", "Cancel!", "Cancel?", "Cancél"),
        *("Take -200 Points", "Take +200 Points", "Take \u2212200 Points", "Take - 200 Points"),
        *("Take 1.0 Cards", "Take 1-0 Cards", "Take .5 Cards", "Take 5² Cards", "Take 200%", "Take $200"),
        *("Salt*", "Alien Invasion+", "A+B", "♥"),
    ],
)
def test_a_new_card_does_not_replace_a_printed_one(name):
    scenario = Scenario(cards={name: scoring(-5)})
    assert scenario.cards[:-1] == PRINTED_CARDS
    assert find_card(name, scenario.cards).name == name
    assert load_scenario(scenario.to_dict()) == scenario


NEIGHBOURS = [
    ("Karma +5", "Karma -5"),
    ("Karma 5", "Karma -5"),
    ("Karma +5", "Karma 5"),
    ("Grade A", "Grade A-"),
    ("Ace ♥", "Ace ♠"),
    ("Tax 1.5", "Tax 15"),
    ("Tax 1 5", "Tax 15"),
    ("Odds 1/2", "Odds 1:2"),
    ("x²", "x2"),
    ("Año", "Ano"),
    ("мой", "мои"),
    ("かき", "かぎ"),
    ("काल", "कील"),
    ("ไม้", "ไม่"),
]


@pytest.mark.parametrize(("one", "other"), NEIGHBOURS)
def test_near_names_are_two_cards_two_modes_and_two_rules(one, other):
    pair = {one: scoring(1), other: scoring(2)}
    rules = {name: {"when": "set_down", **table} for name, table in pair.items()}
    scenario = Scenario(cards={"Both": {"modes": pair}, **pair}, house_rules=rules).changed(
        [f"cards.{one}.copies=3", f"cards.{other}.copies=4", f"house_rules.{other}.enabled=false"]
    )
    assert [find_card(name.upper(), scenario.cards).copies for name in pair] == [3, 4]
    assert [mode.name for mode in find_card("Both", scenario.cards).definition.modes] == [one, other]
    assert [(rule.name, rule.enabled) for rule in scenario.house_rules] == [(one, True), (other, False)]


@pytest.mark.parametrize(("one", "other"), NEIGHBOURS)
def test_policies_situations_and_grids_tell_near_names_apart(one, other):
    pair = {one: scoring(1), other: scoring(2)}
    scenario = Scenario(cards=pair, policies={"cards": {one: "never", other: "own turn"}})
    changed = scenario.changed({f"policy.cards.{other}": "at once"})
    assert changed.policies[0].cards == {one: "never", other: "at_once"}
    situation = {"cards": {"Both": {"modes": pair}}, "hands": ["Both, 2r", "3r"]}
    for points, mode in enumerate(pair, 1):
        verdict = fe.judge(situation | {"steps": [{"seat": 1, "play": "Both", "as": mode}]})
        assert verdict.to_dict()["scores"] == [points, 0]
    assert len(read_grid([f"cards.{name}.copies=1,2" for name in pair])) == 2


def test_a_situation_plays_the_card_that_it_names():
    cards = {"Karma +5": scoring(5), "Karma -5": scoring(-5)}
    steps = [{"seat": 1, "play": "karma -5"}]
    verdict = fe.judge({"cards": cards, "hands": ["Karma +5, Karma -5, 2r", "3r"], "steps": steps})
    assert verdict.to_dict()["scores"] == [-5, 0]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("take-200-points", "Take 200 Points"),
        ("TAKE_200", "Take 200 Points"),
        ('"Take 200"', "Take 200 Points"),
        ("karma \u2212 5", "Karma -5"),
        ("karma_-5", "Karma -5"),
        ("karma+5", "Karma + 5"),
        ("mr face", "Mr. Face"),
        ("dead man\u2019s hand", "Dead Man's Hand"),
        ("CAFE\u0301", "Café"),
        ("STRASSE", "Straße"),
        ("ace ♥\ufe0f", "Ace ♥"),
        ("\uff23\uff41\uff4e\uff43\uff45\uff4c", "Cancel"),
        ("\uff76\uff9e", "ガ"),
    ],
)
def test_one_name_in_two_spellings(typed, name):
    assert name_key(typed).removesuffix("points") == name_key(name).removesuffix("points")


@settings(derandomize=True, database=None, max_examples=200)
@given(st.sampled_from(PRINTED_CARDS), st.characters(categories=["Sm", "Sc", "Lo", "Nd"]), st.integers(0, 30))
def test_no_sign_letter_or_digit_is_ignored(card, character, place):
    assert name_key(card.name[:place] + character + card.name[place:]) != name_key(card.name)


def test_a_near_name_gets_a_guess_and_not_the_card():
    with pytest.raises(InputError, match=r'unknown card "Annihilator\+". Did you mean "Annihilator"'):
        Scenario().changed(["cards.Annihilator+.copies=2"])


def test_a_card_is_found_without_its_accents_if_no_other_could_be_meant():
    cards = Scenario(cards={name: scoring(5) for name in ("Café", "Père", "Péré", "мой")}).cards
    assert find_card("cafe", cards).name == "Café"
    for name in ("pere", "мои"):
        with pytest.raises(InputError, match="unknown card"):
            find_card(name, cards)


def test_a_short_name_does_not_take_new_effects_silently(capsys):
    with pytest.raises(InputError, match="short for the printed Grim Reaper"):
        Scenario(cards={"Death": scoring(5)})
    assert text_of("Cosmic Chicken", Scenario(cards={"Chicken": scoring(5)})) == "You score +5."
    assert "short for the printed Cosmic Chicken" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["pass", "for", "in", "class", "my_pass", "año", "цена", "कीमत"])
def test_a_number_may_have_any_name_that_the_language_does_not_use(name):
    scenario = Scenario(cards={"New": {"numbers": {name: 7}, **scoring(f"2 * {name}")}})
    assert text_of("New", scenario.changed([f"cards.New.{name.upper()}=8"])) == "You score +16."


@pytest.mark.parametrize("name", ["if", "not", "else"])
def test_a_number_named_like_a_word_of_the_language_is_told_so(name):
    with pytest.raises(InputError, match="word of the language"):
        Scenario(cards={"New": {"numbers": {name: 7}, **scoring(f"2 * {name}")}})
