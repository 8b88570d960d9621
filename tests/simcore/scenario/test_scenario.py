"""Scenarios from files, options and dotted keys."""

import json
import pickle
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.simcore.errors import InputError
from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.rules import Rules
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading.values import MAX_GAMES
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.scenario.templates import scenario_template

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)

HOUSE = """
name = "Gentler Annihilator"
players = 3
calls = ["one run of four, unlimited sets", "2 sets of 3"]
policies = ["balanced", "never", { name = "sly", extends = "hoarder", cards."Take 300 Points" = "never" }]
games = 200_000
seed = 1

[rules]
hand_size = 11

[rulings]
ace = "low"
lost_turns_tick = false

[cards.Annihilator]
points = 300

[cards."Soul-Snatcher"]
blank = true

[cards.Cancel]
copies = 5

[cards."Take 300 Points"]
like = "Take 200 Points"
points = 300
"""


@pytest.fixture
def house(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE)
    return load_scenario(tmp_path / "house.toml")


def test_the_default_is_the_printed_game():
    scenario = Scenario()
    assert (scenario.players, scenario.deck_size, scenario.cards) == (4, 192, PRINTED_CARDS)
    assert scenario.rules == Rules(3, 13, -200, -200, -400, 500)
    assert [policy.name for policy in scenario.policies] == ["balanced"] * 4
    assert scenario.to_toml() == ""


def test_a_file_sets_every_kind_of_key(house):
    assert (house.name, house.players, house.games, house.seed) == ("Gentler Annihilator", 3, 200_000, 1)
    assert [policy.name for policy in house.policies] == ["balanced", "never", "sly"]
    assert (house.rules.hand_size, house.rulings["ace"], house.rulings["lost_turns_tick"]) == (
        11,
        "low",
        False,
    )
    assert find_card("Annihilator", house.cards).numbers == {"points": 300, "points_if_down": 250}
    assert find_card("Soul-Snatcher", house.cards).blank
    assert house.deck_size == 192 + 2 + 1
    new = house.cards[len(PRINTED_CARDS)]
    assert (new.name, new.actions, new.numbers) == ("Take 300 Points", (Action.TAKE_POINTS,), {"points": 300})


def test_keys_and_values_in_any_case_and_spacing(tmp_path, house):
    sloppy = re.sub(r"(?m)^\w+", lambda key: key[0].upper().replace("_", " "), HOUSE)
    sloppy = (
        sloppy.replace('"Soul-Snatcher"', "soul snatcher")
        .replace('"low"', "Low")
        .replace("[rules]", "[Rules]")
    )
    (tmp_path / "sloppy.toml").write_text(sloppy.replace("200_000", "200k"), "utf-16", newline="\r\n")
    assert load_scenario(tmp_path / "sloppy.toml") == house


def test_every_way_out_leads_back(house):
    assert load_scenario(json.loads(json.dumps(house.to_dict()))) == house
    assert load_scenario(tomllib.loads(house.to_toml())) == house
    assert load_scenario(tomllib.loads(scenario_template(house))) == house
    assert {pickle.loads(pickle.dumps(house)), replace(house), eval(repr(house))} == {house}


def test_a_scenario_stored_by_the_first_release_still_loads():
    stored = json.loads(Path(__file__).with_name("stored_scenario.json").read_text())
    loaded = load_scenario(stored).to_dict()

    def holds(now, then):
        if isinstance(then, dict):
            return all(holds(now[key], value) for key, value in then.items())
        return all(map(holds, now, then)) if isinstance(then, list) else now == then

    assert holds(loaded, stored)


def test_a_file_without_a_name_is_called_after_itself(tmp_path):
    for file, name in [("short hands.toml", "short hands"), ("scenario.toml", Scenario().name)]:
        (tmp_path / file).touch()
        assert load_scenario(tmp_path / file).name == name


def test_options_win_over_the_file_and_set_over_options(house):
    scenario = load_scenario(house, players=5, policy="never", games="1M", seed=0, call=(), set=["games=7"])
    assert (scenario.players, scenario.games, scenario.seed, scenario.calls) == (5, 7, 0, house.calls)
    assert [policy.name for policy in scenario.policies] == ["never"] * 5


def test_an_option_can_mend_a_file_that_contradicts_itself():
    assert load_scenario({"policies": ["never", "random"]}, players=2).policies[1].name == "random"


def test_dotted_keys(house):
    scenario = house.changed(
        [
            "name = 'a=b'",
            'calls=["one set of three", "one run of three"]',
            "policies=never, random, balanced",
            "Rules.Rounds per game=5",
            "rulings.ace=high",
            "rulings.ACE=High or low",
            'cards."Soul-Snatcher".blank=no',
            "cards.ymbj.copies=1",
            "cards.You Must Be Joking.copies=2",
            "cards.Dr. No.points=-75",
            "cards.dr no.like=minus 50",
        ]
    )
    assert (scenario.name, len(scenario.calls), scenario.policies[1].name) == ("a=b", 2, "random")
    assert (scenario.rules.rounds_per_game, scenario.rulings["ace"]) == (5, "high_or_low")
    assert scenario.to_dict()["cards"] == {
        "Annihilator": {"points": 300},
        "Cancel": {"copies": 5},
        "You Must Be Joking": {"copies": 2},
        "Take 300 Points": {"like": "Take 200 Points", "copies": 1, "points": 300},
        "Dr. No": {"like": "Minus 50 Points", "copies": 1, "points": -75},
    }


def test_dotted_keys_reach_policies_and_rename_a_changed_preset():
    scenario = Scenario(players=3).changed({"policy.error_rate": "5%", "policy.2": "never"})
    assert [(policy.name, policy.settings["error_rate"]) for policy in scenario.policies] == [
        ("balanced (changed)", 0.05),
        ("never", 0),
        ("balanced (changed)", 0.05),
    ]
    assert "share the policy name" in scenario.changed({"policy.3.error_rate": 0.5}).notes()[-1]


def test_numpy_numbers_become_plain_ones():
    scenario = Scenario(players=np.int8(5), seed=np.uint64(2**64 - 1)).changed({"games": np.float32(10)})
    assert json.loads(json.dumps(scenario.to_dict())).items() >= {"players": 5, "games": 10}.items()
    assert scenario.seed == 2**64 - 1


def test_every_value_of_every_ruling():
    for ruling in RULINGS:
        for value in ruling.values:
            assert Scenario().changed([f"rulings.{ruling.key}={value}"]).rulings[ruling.key] == value


def test_every_number_of_every_card_keeps_its_sign():
    for card in PRINTED_CARDS:
        for key, printed in card.numbers.items():
            dotted = f"cards.{card.name}.{key}"
            assert (
                find_card(card.name, Scenario().changed({dotted: 2 * printed}).cards).numbers[key]
                == 2 * printed
            )
            with pytest.raises(InputError, match=f"Write {printed}," if "points" in key else "from 1 to"):
                Scenario().changed({dotted: -printed})
            if "points" in key:
                assert find_card(card.name, Scenario().changed({dotted: 0}).cards).numbers[key] == 0


@pytest.mark.parametrize(
    ("key", "edge", "step"),
    [
        ("players", limits.MIN_PLAYERS, -1),
        ("players", limits.MAX_PLAYERS, 1),
        ("games", MAX_GAMES, 1),
        ("seed", 0, -1),
        ("rules.rounds_per_game", 1, -1),
        ("rules.rounds_per_game", limits.MAX_ROUNDS, 1),
        ("rules.hand_size", 1, -1),
        ("rules.hand_size", (192 - 2) // 4, 1),
        ("rules.shafting_bonus", -limits.MAX_POINTS, -1),
        ("rules.going_out_bonus", 0, 1),
        ("cards.Cancel.copies", 0, -1),
        ("cards.Cancel.copies", limits.MAX_COPIES, 1),
        ("cards.Joker.copies", limits.MAX_JOKERS, 1),
        ("cards.Plague.points", limits.MAX_POINTS, 1),
        ("cards.t5.cards", limits.MAX_CARDS_MOVED, 1),
        ("cards.Salt.factor", limits.MAX_FACTOR, 1),
    ],
)
def test_a_limit_is_reached_but_not_passed(key, edge, step):
    Scenario().changed({key: edge})
    with pytest.raises(InputError, match=key.rpartition(".")[2]):
        Scenario().changed({key: edge + step})


def test_the_limits_of_the_whole_deck():
    def new_cards(count, copies):
        return {f"New {n}": {"like": "Cancel", "copies": copies} for n in range(count)}

    room = limits.MAX_KINDS - len(PRINTED_CARDS)
    assert len(Scenario(cards=new_cards(room, 1)).cards) == limits.MAX_KINDS
    with pytest.raises(InputError, match="kinds of card"):
        Scenario(cards=new_cards(room + 1, 1))
    with pytest.raises(InputError, match="328 Power Cards"):
        Scenario(cards=new_cards(4, 64))
    with pytest.raises(InputError, match=f"from 1 to {limits.MAX_HAND_SIZE}"):
        Scenario(players=2, cards=new_cards(3, 64), rules={"hand_size": limits.MAX_HAND_SIZE + 1})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("plyers = 4", 'unknown key "plyers". Did you mean "players"'),
        ("players = 4\nPlayers = 5", "twice"),
        ('call = "one set"\ncalls = ["one run"]', "twice"),
        ('calls = ["one set", "1 set of 3"]', "on the menu twice"),
        ("calls = []", "1 to 16 calls"),
        ("calls = 3", "call is text"),
        ("players = 4.5", "whole number from 2 to 6"),
        ("players = true", "got true"),
        ("name = 7", "text in quotes"),
        ('name = "\\u001b[31m"', "cannot be printed"),
        ("hand_size = 9", r"belongs under \[rules\]"),
        ("[rules]\nplayers = 5", "top of the file"),
        ('[rules]\nace = "low"', r"belongs under \[rulings\]"),
        ("[cards.Cancel]\ncopies = 2\nseed = 5", "top of the file"),
        ("rules = 3", "expected a table"),
        ("[rules]\nhandsiz = 9", 'Did you mean "hand_size"'),
        ("[rules]\nfirst_down_bonus = 200", "Write -200"),
        ('[rulings]\nace = "lo"', 'Did you mean "low"'),
        ('[rulings]\nlost_turns_tick = "maybe"', "true or false"),
        ('policies = ["never", "random"]', "2 policies for 4 players"),
        ('policy = "balnced"', 'Did you mean "balanced"'),
        ('policy = "gone.toml"', "gone.toml: there is no such file"),
        ("players = 6\n[rules]\nhand_size = 32", "takes 194 cards, but the deck has 192. Deal at most 31"),
        ("[cards]\nCancel = 5", "copies"),
        ("[cards.Anihilator]\npoints = 1", 'Did you mean "Annihilator"'),
        ("[cards.Cancel]\npoints = 1", 'cards.Cancel: unknown key "points".*points_in_hand'),
        ("[cards.d5]\ncopies = 1\n[cards.'Discard 5 Cards']\ncopies = 2", "twice"),
        ('[cards.Cancel]\nlike = "Plague"', "already means"),
        ('[cards.Wild]\nlike = "Joker"', "only Power Cards"),
        ('[cards.New]\nlike = "Plage"', 'Did you mean "Plague"'),
        ("[cards.7r]\ncopies = 3", "regular card"),
        ("[cards.'Alien Invasion']\npoints = 1", "rules.invasion_points"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, cause):
    (tmp_path / "house.toml").write_text(text)
    with pytest.raises(InputError, match=f"house.toml: .*{cause}"):
        load_scenario(tmp_path / "house.toml")


@pytest.mark.parametrize(
    ("assignment", "cause"),
    [
        ("rulings.ace", "KEY=VALUE"),
        ("ace=low", "write rulings.ace"),
        ("players.max=3", "no keys below"),
        ("cards.Cancel=5", "cards.Cancel.copies=5"),
        ("policy.5=never", "from 1 to 4"),
        ("calls=[unclosed", "not valid TOML"),
    ],
)
def test_a_bad_dotted_key_names_the_cause(assignment, cause):
    with pytest.raises(InputError, match=cause):
        load_scenario(set=[assignment])


def test_hand_built_parts_are_checked_too():
    joker, *others = Scenario().cards
    with pytest.raises(InputError, match="copies"):
        Scenario(cards=[replace(joker, copies=999), *others])
    with pytest.raises(InputError, match="printed cards in their order"):
        Scenario(cards=[*others, joker])
    with pytest.raises(InputError, match="not played as a Power Card"):
        Scenario(cards=[replace(joker, definition=others[-1].definition), *others])
    with pytest.raises(InputError, match="hand_size"):
        Rules(hand_size=0)
    with pytest.raises(InputError, match="players"):
        replace(Scenario(), players=9)
    call = Scenario().calls[0]
    assert Scenario(calls=replace(call, melds=((7, 99),))).calls == (call,)


def test_a_down_player_paying_more_for_the_annihilator_is_noted():
    assert "points_if_down" in Scenario(cards={"Annihilator": {"points": 100}}).notes()[0]


DOTTED = (
    "name players call policy policy.2 policy.error_rate policy.cards.New games seed rules rules.hand_size "
    "rulings rulings.ace cards cards.New cards.New.like cards.New.points cards.Joker.copies cards.NaC.blank"
)
scalars = (
    st.sampled_from(["low", "never", "Plague", "one set of nine", "[1", "true", "1k", "3", "", "a.b"])
    | st.integers(-2, 60)
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.none()
    | st.text("a1 .,='\0\ud800é", max_size=6)
)
keys = st.sampled_from([*DOTTED.split(), "like", "copies", "Cancel", "ace"]) | st.text(max_size=4)
values = st.recursive(
    scalars, lambda v: st.lists(v, max_size=2) | st.dictionaries(keys, v, max_size=2), max_leaves=3
)


@seeded
@given(
    st.dictionaries(keys, values, min_size=1, max_size=2),
    st.sampled_from([load_scenario, Scenario().changed]),
)
def test_any_input_gives_a_scenario_or_a_clean_refusal(document, load):
    try:
        scenario = load(document)
    except InputError as refusal:
        assert str(refusal).isprintable()
    else:
        assert load_scenario(json.loads(json.dumps(scenario.to_dict()))) == scenario
        assert load_scenario(tomllib.loads(scenario.to_toml())) == scenario


def test_a_card_gives_its_text_as_its_own_scenario_has_it():
    four = Scenario()
    two = pickle.loads(pickle.dumps(four.changed({"players": 2})))
    joking, at_four, at_two = (
        next(card.text for card in scenario.cards if card.name == name)
        for scenario, name in ((two, "You Must Be Joking"), (four, "Negotiator"), (two, "Negotiator"))
    )
    assert joking in at_two and joking not in at_four  # the rulebook's rule for two players
