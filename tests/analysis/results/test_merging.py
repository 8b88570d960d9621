"""An edited scenario, written into its author's file."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.analysis.results.merging import edited_file, scenario_file
from faceeater.simcore.scenario.scenario import load_scenario

EXAMPLES = Path(__file__).parents[3] / "examples"
MINE = """# Ours
players = 3

[cards]
# Too strong
annihilator.points = 400  # was 500
YMBJ = { copies = 2 }

[cards.Audit]  # new
numbers = { rate = 250, cap = 900 }
effects = [{ do = "score", who = "opponents", points = "min(cap, rate * each.power_cards)" }]

[Rules]
"hand size" = 9  # short rounds
"""
EDITS = {
    "players": 4,
    "name": "Mk II",
    "calls": "one run of four",
    "rules.hand_size": 10,
    "rules.rounds_per_game": 2,
    "rulings.ace": "low",
    "goals.void": "<= 1%",
    "seconds.turn": 9,
    "cards.Annihilator.points": 300,
    "cards.Terminator.copies": 0,
    "cards.Nerve Gas.only_if": "target.turns > 1",
    "cards.You Must Be Joking.copies": 3,
    "cards.New": {"like": "Cancel"},
    "house_rules.Tax": {"when": "round_end", "effects": [{"do": "score", "who": "me", "points": 5}]},
}


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "mine.toml"
    path.write_text(MINE)
    return path


def comments(text):
    return [line[line.index("#") :] for line in text.splitlines() if "#" in line]


def test_only_what_is_edited_is_rewritten(mine):
    edits = {"cards.Annihilator.points": 300, "cards.Audit.rate": 100, "rules.hand_size": 8}
    wanted = MINE.replace("400", "300").replace("250", "100").replace("= 9 ", "= 8 ")
    text = scenario_file(load_scenario(mine, set=edits), mine)
    assert text.replace('name = "mine"\n', "") == wanted


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sets(st.sampled_from(list(EDITS))), st.sampled_from(["", "second_edition", "expansion"]))
def test_any_edits_read_back_and_keep_the_comments(mine, keys, example):
    path = EXAMPLES / f"{example}.toml" if example else mine
    edited = load_scenario(path, set={key: EDITS[key] for key in EDITS if key in keys})
    text = scenario_file(edited, path)
    assert load_scenario(tomllib.loads(text)) == edited
    assert comments(text) == comments(path.read_text("utf-8"))


def test_a_card_that_goes_back_to_print_leaves_the_file(mine):
    printed = next(card for card in load_scenario().cards if card.name == "Annihilator")
    text = scenario_file(
        load_scenario(mine, set={"cards.Annihilator.points": printed.numbers["points"]}), mine
    )
    assert "annihilator" not in text.lower() and "# short rounds" in text


def test_it_needs_no_file_beside_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.toml").write_text('extends = "hoarder"')
    Path("own.toml").write_text('# Ours\npolicy = "bot.toml"', encoding="utf-16")
    edited = load_scenario("own.toml", players=3)
    text = scenario_file(edited, "own.toml")
    Path("bot.toml").unlink()
    assert text.startswith("# Ours") and load_scenario(tomllib.loads(text)) == edited


@pytest.mark.parametrize("text", [None, "name = \u201ccurly\u201d", "changed since ["])
def test_without_a_file_to_write_into_it_is_the_whole_scenario(text, tmp_path):
    edited, path = load_scenario(set=EDITS), tmp_path / "own.toml"
    if text:
        path.write_text(text, encoding="utf-8")
    assert load_scenario(tomllib.loads(scenario_file(edited, path))) == edited


def test_a_card_list_beside_it_is_written_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cards.csv").write_text("Card,Copies\nCancel,5\nPlague,2")
    Path("own.toml").write_text('# Ours\ncard_list = "cards.csv"\n[cards.Plague]\npoints = 75')
    edited = load_scenario("own.toml", set={"cards.Cancel.copies": 4})
    text = scenario_file(edited, "own.toml")
    Path("cards.csv").unlink()
    assert text.startswith("# Ours") and load_scenario(tomllib.loads(text)) == edited


def test_a_file_that_went_while_the_games_were_played_loses_no_result(tmp_path):
    asked = load_scenario(set=EDITS, games=50, seed=1)
    text = edited_file(asked, {"rules.hand_size": 8}, tmp_path / "gone.toml")
    assert load_scenario(tomllib.loads(text)) == load_scenario(set=EDITS | {"rules.hand_size": 8})
