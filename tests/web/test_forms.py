"""Forms come from the records, read back to what they show, and put an error beside its field."""

import random
import re
import tomllib
from dataclasses import replace

import pytest
from random_parts import random_scenario_with_parts

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.cookbook import BOOKS
from faceeater.simcore.game.language.verbs import VERBS, Key
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.web import starts
from faceeater.web.forms.designs import CardEditor, HouseRuleEditor
from faceeater.web.forms.facts import facts_for, with_fact
from faceeater.web.forms.fields import Field
from faceeater.web.forms.settings import GoalsEditor, RulesEditor, TableEditor
from faceeater.web.forms.sheets import read_sheet
from faceeater.web.pricing import prices_of, read_price_order

TOLL = "cards?name=Toll"
OTHERWISE = {
    "calls": ["one set of three", "one run of four"],
    "policies": ["casual", "learned", "never"],
    "players": 3,
    "rules": {
        "rounds_per_game": "2 if players > 4 else 3",
        "starting_scores": [0, 1000, -5],
        "target_score": 900,
    },
    "rulings": {"lost_turns_tick": False, "ace": "low"},
    "goals": {"players": [4, 3], "void": "any", "minutes": "15 to 25", "strongest_card": "<= 4 pp"},
    "cards": {"Plague": {"title": "Flu", "text": "Mine.", "why": "So."}, "Twin": {"like": "Escape"}},
}


def editors(scenario, cards):
    yield from (CardEditor(scenario, card.name) for card in cards)
    yield from (HouseRuleEditor(scenario, rule.name) for rule in scenario.house_rules)
    yield from (kind(scenario) for kind in (TableEditor, RulesEditor, GoalsEditor))


def sent(editor):
    fields = (part for part in editor.form(editor.sheet()).walk() if isinstance(part, Field))
    return editor.completed(read_sheet({field.path: field.value for field in fields}))


def scenarios():
    yield load_scenario(OTHERWISE), 0
    for book in BOOKS:
        yield load_scenario(tomllib.loads(book.read_text("utf-8"))), 61
    for seed in range(6):
        yield load_scenario(random_scenario_with_parts(random.Random(seed))), 61


def test_a_form_that_is_sent_as_it_was_shown_changes_nothing():
    for scenario, first in scenarios():
        for editor in editors(scenario, scenario.cards[first:]):
            assert editor.applied(sent(editor)) == scenario, editor.key


def test_every_recipe_can_be_started_from():
    books = [tomllib.loads(book.read_text("utf-8")) for book in BOOKS]
    assert set(starts.recipes()) == {
        (table, name) for book in books for table in book for name in book[table]
    }
    for recipe in starts.recipes().values():
        scenario, name = starts.with_entry(Scenario(), recipe.table, recipe.name, recipe.keys)
        assert name == recipe.name and scenario != Scenario()


def test_a_card_that_another_names_gets_a_title_in_place_of_a_new_name():
    spare = starts.recipes()["cards", "Spare Tyre"]
    editor = CardEditor(starts.with_entry(Scenario(), *spare[:2], spare.keys)[0], "Flat Tyre")
    flat = editor.applied(sent(editor) | {"name": "Puncture"}).cards[-1]
    assert (flat.name, flat.title) == ("Flat Tyre", "Puncture")


def test_the_cookbook_is_searched(user):
    offered = re.findall(r'name="recipe" value="(.*?)"', user.get("cards/new?q=JOKER+hunt").text)
    assert offered == ["Joker Hunt"]


def test_a_new_key_of_a_verb_gets_its_field(user, monkeypatch):
    keys = {
        **VERBS["score"].keys,
        "mood": Key("what", "How it is said.", ("kindly", "coldly"), default="coldly"),
    }
    monkeypatch.setitem(VERBS, "score", replace(VERBS["score"], keys=keys))
    page = user.get(TOLL)
    assert page.controls.editor["effects.1.mood"] == "coldly" and "How it is said." in page.text


@pytest.mark.parametrize("verb", VERBS)
def test_a_verb_that_is_chosen_gets_the_keys_that_it_needs(verb):
    editor = CardEditor(Scenario(cards={"It": starts.BLANKS["cards"][1]}), "It")
    sheet = sent(editor)
    sheet["effects"][0]["do"] = verb
    try:
        assert editor.applied(editor.completed(sheet)).cards[-1].definition.effects[0].verb == verb
    except InputError as error:
        assert "only in" in error.problem, error  # an answer, say, which another field makes it


@pytest.mark.parametrize(
    ("page", "changes", "field", "words"),
    [
        (TOLL, {"effects.1.points": "rate * each.crads"}, "effects.1.points", "Did you mean"),
        (TOLL, {"effects.1.who": "attacker"}, "effects.1.who", "only in an answer"),
        (TOLL, {"numbers.1.value": "lots"}, "numbers.1.value", "Unknown name"),
        (TOLL, {"copies": "900"}, "copies", "64"),
        (TOLL, {"name": "ymbj"}, "name", "already means You Must Be Joking"),
        (TOLL, {"name": "7r"}, "name", "regular card"),
        (TOLL, {"name": " "}, "name", ""),
        (TOLL, {"name": "Mr. Toll", "only_if": "1 >"}, "only_if", ""),
        ("cards?name=Extinction", {"modes.1.effects.1.points": "x y"}, "modes.1.effects.1.points", ""),
        ("cards?name=Plague", {"numbers.1.value": "-5"}, "numbers.1.value", "signed"),
        ("rules", {"rules.hand_size": "90"}, "rules.hand_size", ""),
        ("rules", {"calls.1.text": "a full house"}, "calls.1.text", "call"),
        ("goals", {"goals.void": "little"}, "goals.void", "Expected a bound"),
    ],
)
def test_an_error_stands_beside_its_field_and_changes_nothing(user, page, changes, field, words):
    version = user.version
    answer = user.edit(page, changes)
    beside = re.search(rf'id="about-f-{field}">\s*<p class="error" role="alert">(.+)</p>', answer.text)
    assert beside and words in beside[1]
    assert user.version == version and answer.controls.editor[field] == changes[field]


def test_an_amount_is_offered_the_facts_that_it_may_use():
    editor = CardEditor(Scenario(cards={"It": starts.BLANKS["cards"][1]}), "It")

    def offered(path, **changes):
        return {fact for facts in facts_for(editor, sent(editor) | changes, path).values() for fact in facts}

    amount, condition = offered("effects.1.points"), offered("only_if")
    assert {"target.jokers", "each.cards", "pool", "roll(6)", "me.down"} <= amount
    assert {"target.jokers", "each.cards", "pool", "roll(6)", "me.down"} & condition == {"me.down"}
    assert not {"pending", "holder.total", "card.rank"} & amount
    assert {"turned.is(red)", "each.holds(red)", "tied.cards"} <= amount
    assert "pending" in offered("effects.1.points", timing="answer")
    assert [with_fact(text, "round", "amount") for text in ("", "50", "5 +")] == [
        "round",
        "50 * round",
        "5 + round",
    ]


@pytest.mark.parametrize(("verb", "key", "most"), [("score", "points", 800), ("draw", "cards", 5)])
def test_a_few_points_are_priced_up_into_the_hundreds_and_a_few_cards_are_not(verb, key, most):
    scenario = Scenario(cards={"It": {"effects": [{"do": verb, "who": "target", key: 4}]}})
    asked = {"card": "It", "number": f"effects.1.{key}", "least": "2", "most": "3"}
    (values,) = read_price_order(asked, scenario)[0].keywords["vary"].values()
    assert 4 in values and max(values) == most


def test_a_number_inside_an_expression_is_named_to_be_priced():
    effect = {"do": "score", "who": "target", "points": "40 * each.cards + roll(6)"}
    scenario = Scenario(cards={"It": {"effects": [effect]}})
    ((key, price),) = prices_of(scenario.cards[-1]).items()
    order, named = read_price_order({"card": "It", "number": key, "least": "2", "most": "3"}, scenario)
    assert price.value == 40 and named.cards[-1].text == scenario.cards[-1].text
    assert order.keywords["vary"] == {"cards.It.amount": [20, 40, 80, 160, 320]}
    assert "+80" in named.changed({"cards.It.amount": 80}).cards[-1].text.replace(" 80", " +80")
