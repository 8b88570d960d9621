"""Policies from presets, files and dicts."""

import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.policy import MAX_EXTENDS, Policy, load_policy, preset_names
from faceeater.simcore.scenario.policy_settings import SETTINGS
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.scenario.templates import policy_template


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_loads_and_survives_being_written(name):
    policy = load_policy(f" {name.upper()} ")
    assert policy.name == name
    assert list(policy.settings) == [setting.key for setting in SETTINGS]
    assert load_policy(tomllib.loads(policy.to_toml())) == policy
    assert load_policy(tomllib.loads(policy_template(policy))).settings == policy.settings


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.key)
def test_a_setting_takes_its_values_and_no_others(setting):
    low, high = setting.bounds
    for value in (setting.default, *(setting.choices or (low, high))):
        changed = Policy().changed({setting.key.upper().replace("_", " "): str(value).upper()})
        assert changed.settings[setting.key] == value
    for value in (low - 1, high + 1, "sometimes", True, [1]):
        with pytest.raises(InputError, match=re.escape(setting.key)):
            Policy(settings={setting.key: value})


@pytest.mark.parametrize(
    ("phrase", "timing"),
    [
        ("Never", "never"),
        ("at once", "at_once"),
        ("play immediately", "at_once"),
        ("own turn", "own_turn"),
        ("hold until down", "down"),
        ("hold until threat", "threat"),
        ("Hold until the last round", "last_round"),
        ("hold_until_last_moment", "last_moment"),
    ],
)
def test_card_timings(phrase, timing):
    assert load_policy({"Cards": {"soul snatcher": phrase}}).cards == {"Soul-Snatcher": timing}


def test_a_policy_may_forgo_jokers():
    assert load_policy({"cards": {"joker": "Never"}}).cards == {"Joker": "never"}


def test_extends_is_relative_to_the_file_and_keeps_all_but_the_name(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/base.toml").write_text(
        'extends = "never"\nname = "Base"\ncards = {nac = "never", d5 = "down"}'
    )
    (tmp_path / "bots/sly.toml").write_text(
        'Extends = "base.toml"\n[Defense]\nMin Cost = 7\n[cards]\n"Not a Chance" = "at once"'
    )
    (tmp_path / "table.toml").write_text('policy = "bots/sly.toml"')
    sly = load_scenario(tmp_path / "table.toml").policies[0]
    assert (sly.name, sly.settings["style"], sly.settings["defence.min_cost"]) == ("sly", "never", 7)
    assert sly.cards == {"Not a Chance": "at_once", "Discard 5 Cards": "down"}


def test_a_circle_of_extends_is_refused(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "b.toml"')
    (tmp_path / "b.toml").write_text('extends = "./a.toml"')
    with pytest.raises(InputError, match=re.escape("a.toml -> b.toml -> a.toml")):
        load_policy(tmp_path / "a.toml")


def test_an_endless_chain_of_extends_is_refused():
    policy: dict = {}
    policy["extends"] = policy
    with pytest.raises(InputError, match=f"more than {MAX_EXTENDS} deep"):
        load_policy(policy)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[attack]\ntargit = "next"', 'Did you mean "attack.target"'),
        ('[attack]\ntarget = "leeder"', 'Did you mean "leader"'),
        ("[atack]", 'Did you mean "attack"'),
        ('extend = "never"', 'Did you mean "extends"'),
        ('extends = "agressive"', 'Did you mean "aggressive"'),
        ('[cards]\nTerminater = "never"', 'Did you mean "Terminator"'),
        ('[cards]\nTerminator = "later"', "unknown timing"),
        ('[cards]\nJoker = "down"', "not a Power Card"),
        ('[cards]\nYMBJ = "never"\n"You Must Be Joking" = "down"', "twice"),
        ("error_rate = 0.1\nError_Rate = 0.2", "twice"),
        ('name = "a"\nName = "b"', "twice"),
        ("cards = 3", "expected a table"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, cause):
    (tmp_path / "bot.toml").write_text(text)
    with pytest.raises(InputError, match=f"bot.toml: .*{cause}"):
        load_scenario(policy=tmp_path / "bot.toml")


def test_a_timing_may_name_a_new_card_of_the_scenario():
    scenario = load_scenario(
        {"cards": {"Big Hit": {"like": "Annihilator"}}}, policy={"cards": {"big hit": "never"}}
    )
    assert scenario.policies[0].cards == {"Big Hit": "never"}
    assert scenario.policies[0].changed({"cards.BIG HIT": "down"}).for_deck(scenario.cards).cards == {
        "Big Hit": "down"
    }


def test_a_file_named_without_its_ending_is_suggested(tmp_path):
    (tmp_path / "bot.toml").touch()
    with pytest.raises(InputError, match=re.escape('Did you mean "bot.toml"')):
        load_policy("bot", tmp_path)


keys = st.sampled_from(["name", "extends", "cards", "attack", "target", "Cancel", *(s.key for s in SETTINGS)])
values = (
    st.sampled_from(["never", "next", "", "5%"]) | st.integers() | st.floats() | st.none() | st.text("ab \0")
)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.dictionaries(keys, values | st.lists(values) | st.dictionaries(keys, values, max_size=2), max_size=2)
)
def test_any_table_gives_a_policy_or_a_clean_refusal(document):
    try:
        policy = load_policy(document)
    except InputError as refusal:
        assert str(refusal).isprintable()
    else:
        assert load_policy(tomllib.loads(policy.to_toml())) == policy
