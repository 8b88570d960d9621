"""`faceeater describe` and `fe.describe`."""

import json
import re
import tomllib

import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.cli.main import main
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.policy import load_policy, preset_names
from faceeater.simcore.scenario.policy_settings import SETTINGS
from faceeater.simcore.scenario.scenario import load_scenario


def run(*arguments):
    return CliRunner().invoke(main, ["describe", *map(str, arguments)], catch_exceptions=False)


def test_everything_is_listed():
    text = run().stdout
    names = [card.name for card in PRINTED_CARDS] + [entry.key for entry in (*RULINGS, *SETTINGS)]
    for name in [*names, *preset_names(), "one run of four, unlimited sets and straights"]:
        assert re.search(f"^{re.escape(name)} ", text, re.MULTILINE), name


def test_the_deck_is_the_one_in_the_box():
    cards = fe.describe("cards").table("cards")
    power = cards.filter("power")
    assert (104 + cards["copies"].sum(), power["copies"].sum(), len(power)) == (192, 72, 56)


def test_json_equals_the_python_result_and_tables_export(tmp_path):
    result = fe.describe(players=5, set=["rulings.ace=low"])
    assert json.loads(run("--json", "--players", 5, "--set", "rulings.ace=low").stdout) == result.to_dict()
    assert "ace,low,high_or_low," in result.to_csv("rulings")
    assert all(result.to_csv(name) for name in result.tables)
    result.save(tmp_path / "stored")
    assert fe.load(tmp_path / "stored").to_dict() == result.to_dict()


def test_the_scenario_file_loads_as_it_stands_and_with_its_examples(tmp_path):
    path = tmp_path / "scenario.toml"
    text = run("scenario").stdout
    path.write_text(text)
    assert load_scenario(path) == fe.Scenario()
    path.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", text))
    edited = load_scenario(path)
    assert (edited.games, edited.seed, edited.deck_size) == (200_000, 1, 196)
    assert (edited.rules.truce_turns, len(edited.house_rules)) == (1, 1)


def test_the_policy_file_loads(tmp_path):
    path = tmp_path / "bot.toml"
    path.write_bytes(run("policy", "--policy", "hoarder", "--set", "policy.cards.Salt=never").stdout_bytes)
    assert load_policy(path) == load_policy("hoarder").changed({"cards.Salt": "never"}, "bot")


@pytest.mark.parametrize("topic", [[], ["Cards"]])
def test_a_scenarios_own_cards_are_shown_as_typed(tmp_path, topic):
    (tmp_path / "house.toml").write_text('[cards."[bold]Zap"]\nlike = "Plague"\npoints = 75')
    assert re.search(
        r"\[bold\]Zap +1 +One opponent is afflicted .* \+75", run(*topic, tmp_path / "house.toml").stdout
    )


def test_notes_do_not_spoil_a_redirected_file():
    result = run("scenario", "--players", 2)
    assert "are lifted" in result.stderr
    assert "are lifted" not in result.stdout


def test_an_unknown_topic_gets_the_nearest():
    result = run("rullings")
    assert result.exit_code == 2
    assert 'Did you mean "rulings"' in result.stderr


@pytest.mark.parametrize("words", [["salt"], ["card", "Salt"], ["--card", "Salt in Your Wounds"]])
def test_a_definition_is_a_scenario_file(tmp_path, words):
    (tmp_path / "pepper.toml").write_text(run(*words).stdout.replace('"Salt in Your Wounds"', "Pepper"))
    scenario = load_scenario(tmp_path / "pepper.toml")
    pepper = scenario.cards[-1]
    assert (pepper.name, scenario.text_of(pepper)) == ("Pepper", "Multiply an opponent's point penalty by 3.")


def test_house_rules_are_described_and_defined():
    rule = {"when": "set_down", "effects": [{"do": "draw", "who": "left", "cards": 2}]}
    scenario = {"house_rules": {"Gift": rule}}
    assert "When you set down, the player on your left draws 2 cards." in str(fe.describe(scenario))
    assert tomllib.loads(fe.describe(scenario, topic="gift").file) == scenario


def test_an_unknown_card_gets_the_nearest():
    assert 'Did you mean "Terminator"' in run("Terminater").stderr


def test_a_presets_name_gives_its_habits():
    cards = {card.name: {"copies": 0} for card in PRINTED_CARDS if card.is_power} | {"Plague": {"copies": 4}}
    game = {
        "players": 2,
        "calls": "a set of 2",
        "rules": {"rounds_per_game": 1, "hand_size": 3},
        "cards": cards,
    }
    ((policy, card, habit),) = fe.describe(game, topic="Never").table("habits").rows()
    assert (policy, card, habit[:8]) == ("never", "Plague", "Plays 0%")
