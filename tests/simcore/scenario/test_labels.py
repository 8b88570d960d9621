"""A card's title, the designer's own text, and why: kept everywhere, and no part of the game."""

import json
import pickle
import tomllib

import pytest

import faceeater as fe
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.excerpts import definition_of
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

TAX = {"when": "round_end", "effects": [{"do": "score", "who": "leader", "points": 50}]}
WORDS = {"title": "Nope", "text": '[Answer] Say "no".\nOnce only.', "why": "Shorter, x=1."}
PLAIN = Scenario(house_rules={"Tax": TAX})
LABELLED = Scenario(cards={"Cancel": WORDS}, house_rules={"Tax": TAX | {"why": "Leaders ran away."}})


def test_a_card_shows_its_title_and_its_own_text():
    card = find_card("Cancel", LABELLED.cards)
    assert (card.name, card.title, card.text) == ("Cancel", "Nope", WORDS["text"])
    assert LABELLED.text_of(card).startswith("Stop a plain penalty")
    assert [LABELLED.title_of(name) for name in ("Cancel", "Plague", "7r")] == ["Nope", "Plague", "7r"]


def test_labels_are_no_part_of_the_game_but_are_of_the_scenario():
    assert LABELLED.game == PLAIN.game
    assert LABELLED.bare.to_dict() == PLAIN.to_dict()
    assert LABELLED != PLAIN
    assert PLAIN.labelled_as(LABELLED) == LABELLED


def test_labels_survive_every_round_trip():
    settings = [f"cards.Cancel.{key}={words}" for key, words in WORDS.items()]
    definitions = definition_of(find_card("Cancel", LABELLED.cards)) + definition_of(LABELLED.house_rules[0])
    for again in (
        load_scenario(tomllib.loads(LABELLED.to_toml())),
        load_scenario(json.loads(json.dumps(LABELLED.to_dict()))),
        load_scenario(tomllib.loads(definitions)),
        load_scenario(PLAIN, set=[*settings, "house_rules.Tax.why=Leaders ran away."]),
        pickle.loads(pickle.dumps(LABELLED)),
        LABELLED.changed({"players": 3}).changed({"players": 4}),
    ):
        assert again == LABELLED


def test_an_empty_text_takes_a_label_away():
    cleared = LABELLED.changed({f"cards.Cancel.{key}": "" for key in WORDS} | {"house_rules.Tax.why": ""})
    assert cleared == PLAIN


def test_equal_cards_keep_their_own_labels():
    for title in ("One", "Two"):
        scenario = Scenario(cards={"Plague": {"points": 70, "title": title}}).changed({"players": 3})
        assert scenario.title_of("Plague") == title


def test_other_cards_call_it_by_its_title():
    titles = {"Steal the Turn": "Hijack", "Salt in Your Wounds": "Lemon", "Not a Chance": "Veto"}
    scenario = Scenario(cards={name: {"title": title} for name, title in titles.items()})
    skip, cancel = (find_card(name, scenario.cards) for name in ("Skip the Turn", "Cancel"))
    assert skip.text == "Any player loses a turn. Or stop Hijack."
    assert "or Lemon," in cancel.text
    assert "Veto" in scenario.answers_to(skip)
    assert "Not a Chance" not in scenario.answers_to(skip)


def test_a_title_names_its_card_unless_it_is_another_cards_name():
    assert find_card("nope", LABELLED.cards).name == "Cancel"
    assert find_card("Cancel", LABELLED.changed({"cards.Nope.copies": 5}).cards).copies == 5
    stepped = Scenario(
        cards={"Minus 200 Points": {"title": "Minus 100 Points"}, "Minus 100 Points": {"title": "Minus 75"}}
    )
    assert find_card("Minus 100 Points", stepped.cards).title == "Minus 75"
    assert load_scenario(stepped.to_dict()) == stepped


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        ({"Cancel": {"title": "plague"}}, 'Cancel and Plague would both show "plague"'),
        ({"Cancel": {"title": "No"}, "Plague": {"title": "no"}}, "Plague and Cancel would both show"),
        ({"Cancel": {"title": "7r"}}, "is a regular card"),
        ({"Cancel": {"text": "x" * 2001}}, "cards.Cancel.text: expected at most 2,000"),
        ({"Cancel": {"why": 3}}, "cards.Cancel.why: expected text"),
    ],
)
def test_a_bad_label_is_refused(cards, error):
    with pytest.raises(InputError, match=error):
        Scenario(cards=cards)


def test_a_change_gives_the_new_title_and_the_reason():
    edit = {"points": -150, "title": "Minus 150 Points", "why": "Too strong."}
    after = Scenario(cards={"Minus 200 Points": edit})
    (change,) = changes_between(Scenario(), after)
    assert (change.new, change.why) == ("Called “Minus 150 Points”. You score -150.", "Too strong.")
    assert Scenario().changed(change.settings) == after


def test_labels_cause_no_adapting_and_stop_no_resume(tmp_path):
    options = {"policy": "learned", "seed": 1, "out": tmp_path / "run", "workers": 1}
    fe.simulate({"cards": {"Cancel": {"title": "Halt"}}}, games=10, **options)
    run = fe.simulate({"cards": {"Cancel": WORDS}}, games=20, resume=True, **options)
    assert run.plan.adaptation is None
    assert load_scenario(tmp_path / "run" / "scenario.toml").title_of("Cancel") == "Nope"


def test_a_replay_tells_titles_and_its_events_keep_the_names():
    cards = {"Joker": {"title": "Wild"}, "Nip (2)": {"like": "Take 50 Points", "copies": 9, "title": "Bite"}}
    told = fe.replay({"cards": cards}, seed=1, find="Bite")
    assert all(title in told.story for title in ("Wild", "Bite"))
    assert "Nip" not in told.story
    assert "Joker" not in told.story.replace("Steal the Joker", "")
    assert "Nip (2)" in told.table("events")["card"]


def test_describe_gives_the_designers_words_and_what_is_played():
    shown = " ".join(fe.describe(LABELLED, topic="cards").text().split())
    assert "Nope (Cancel) 3 “[Answer] Say" in shown
    assert "As played: Stop a plain" in shown
