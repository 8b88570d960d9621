"""Every command's Reproduce line runs as printed, where it was printed, and gives the same figures."""

import json
import shlex
from pathlib import Path

import pytest
from stored_runs import faceeater

COMMANDS = {
    "simulate": "--games 20",
    "compare": "--vary rules.hand_size=9 --show void --games 20",
    "compare variant": "other.toml --games 20",
    "impact": "--card Cancel --also-under own.toml --games 20",
    "rebalance": "--max-void 1% --change rulings.extinction --games 20",
    "tournament": "--against own.toml --games 20",
    "tune": "--against own.toml --vary attack --generations 1 --population 4 --games 8 --confirm 8",
    "replay": "--game 3",
}
TABLES = {
    "a changed policy": "scenario.toml --set policy.attack.target=next",
    "a policy file": "scenario.toml --policy mine.toml --set 'cards.Mr. X.points=50'",
}
FILES = {
    "scenario.toml": 'players = 3\n[cards."Mr. X"]\nlike = "Take 200 Points"\ncopies = 2',
    "other.toml": "players = 3\n[rules]\nhand_size = 9",
    "mine.toml": 'extends = "defensive"\n[cards]\nCancel = "never"',
    "own.toml": 'extends = "aggressive"',
}


def answer(words):
    done = faceeater(*words, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def assert_reproduces(words):
    first = answer([*words, "--seed", 5])
    program, *again = shlex.split(first["command"])
    assert program == "faceeater" and answer(again) == first


@pytest.fixture(autouse=True)
def own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_line_reproduces_a_scenario_and_policies_of_ones_own(command, table):
    options = TABLES[table].partition(" --set 'cards")[0] if command == "compare variant" else TABLES[table]
    assert_reproduces([command.split()[0], *shlex.split(options), *COMMANDS[command].split()])


@pytest.mark.parametrize("command", ["simulate", "impact", "replay"])
def test_a_line_reproduces_what_learned_adapted_to(command):
    options = {"simulate": "--games 10", "impact": "--card Cancel --also-under none --games 10", "replay": ""}
    assert_reproduces(
        [command, "scenario.toml", "--policy", "learned", "--adapt", 100, *options[command].split()]
    )


def test_mr_face_reproduces_house_rules_of_ones_own():
    Path("face.toml").write_text("players = 3\naccuracy = 0.5\n[house_rules.longer]\nlaps = 2")
    assert_reproduces(["mrface", "face.toml", "--games", 20])
