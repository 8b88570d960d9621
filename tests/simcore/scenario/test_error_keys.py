"""An error in a scenario knows the key that it is about."""

import pickle

import pytest
import tomli_w

from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

DRAW = {"do": "draw", "who": "me", "cards": 1}
FAULTS = [
    ("name", {"name": ""}),
    ("players", {"players": 9}),
    ("games", {"games": 0}),
    ("seed", {"seed": -1}),
    ("calls", {"calls": "a banana"}),
    ("calls", {"calls": "one set of thirteen", "cards": {"Joker": {"copies": 0}}}),
    ("policies", {"policies": "nobody"}),
    ("policies", {"policies": [{"name": "x", "cards": {"Nothing": "never"}}]}),
    ("policies", {"policies": ["balanced", "never"]}),
    ("rules", {"rules": {"colour": 1}}),
    ("rules.hand_size", {"rules": {"Hand Size": 60}}),
    ("rules.rounds_per_game", {"rules": {"rounds": "players - 4"}}),
    ("rulings.ace", {"rulings": {"ace": "middle"}}),
    ("seconds.turn", {"seconds": {"turn": -1}}),
    ("goals.no_turn", {"goals": {"no_turn": "little"}}),
    ("only_cards", {"only_cards": ["Nothing"]}),
    ("cards.Nothing", {"cards": {"Nothing": {"copies": 1}}}),
    ("cards.Pug of Doom.points", {"cards": {"pug": {"points": -1}}}),
    ("cards.Cancel.copies", {"cards": {"Cancel": {"copies": "players - 5"}}}),
    ("cards.Cancel.title", {"cards": {"Cancel": {"title": "Plague"}}}),
    ("cards.Mr. X.effects.2.who", {"cards": {"Mr. X": {"effects": [DRAW, DRAW | {"who": "us"}]}}}),
    ("cards.X.effects.1.cards", {"cards": {"X": {"effects": [DRAW | {"cards": "1 +"}]}}}),
    ("cards.X.modes.a.timing", {"cards": {"X": {"modes": {"a": {"effects": [DRAW], "timing": "soon"}}}}}),
    ("cards.X", {"cards": {"X": {"effects": [DRAW | {"do": "discard", "card": "Nothing"}]}}}),
    ("house_rules.Tax.when", {"house_rules": {"Tax": {"when": "often", "effects": [DRAW]}}}),
]


@pytest.mark.parametrize(("key", "document"), FAULTS)
def test_from_a_file_a_dict_or_keywords(key, document, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.toml").write_text(tomli_w.dumps(document))  # a name that looks like a key
    for read in (
        lambda: load_scenario("cards.toml"),
        lambda: load_scenario(document),
        lambda: Scenario(**document),
    ):
        with pytest.raises(InputError) as raised:
            read()
        assert pickle.loads(pickle.dumps(raised.value)).key == key


@pytest.mark.parametrize(
    ("key", "setting"),
    [
        ("colour", "colour=red"),
        ("cards.Cancel.copies", "cards.cancel.copies=many"),
        ("cards.Plague.effects", "cards.Plague.effects.2.points=5"),
        ("rules.ace", "rules.ace=low"),
        ("policies", "policy.9=never"),
    ],
)
def test_from_a_setting(key, setting):
    with pytest.raises(InputError) as raised:
        Scenario().changed([setting])
    assert raised.value.key == key


def test_the_problem_is_the_message_without_its_places():
    with pytest.raises(InputError) as raised:
        Scenario(players=9)
    assert raised.value.problem == "expected a whole number from 2 to 6, got 9."
