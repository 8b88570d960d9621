"""A Python policy goes wherever a policy does, and no file runs it unasked."""

import json
import pickle
import random
import shlex
import sys
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.cli.main import main
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario import code, policy_module

SOURCE = """
from pathlib import Path
Path("ran").touch()

def patient(view, options):
    choice = view.suggested
    return None if choice and choice.card == "Terminator" else choice

def broken(view, options):
    return 1 / 0

if __name__ == "__main__":
    raise SystemExit
"""
SEATS = "--policy mine.py:patient --policy balanced --players 2"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(SOURCE)


def cli(line, status=0):
    done = CliRunner().invoke(main, shlex.split(line, comments=True), catch_exceptions=False)
    assert done.exit_code == status, done.stderr
    return done.stderr if status else done.stdout


def forget():
    policy_module._latest.clear()
    Path("ran").unlink()


@pytest.mark.parametrize(
    "line",
    [
        f"simulate {SEATS} --set policy.1.attack.target=next",
        "simulate --set policy.2=mine.py:patient",
        "tournament --policy mine.py:patient,never --against balanced",
        "tournament --policy never --against mine.py:patient",
        "tune --policy mine.py:patient --vary attack.target --generations 1 --population 4 --confirm 8",
        f"impact {SEATS} --card Terminator --banned-games 8 --removed-games 8 --also-under none",
        "impact --card Terminator --banned-games 8 --removed-games 8 --also-under mine.py:patient",
        f"compare {SEATS} --vary cards.Annihilator.points=100",
        "compare --vary policy=mine.py:patient",
        f"replay {SEATS} --find Cancel",
    ],
)
def test_each_command_takes_one_and_its_line_gives_the_same_figures(line):
    first = json.loads(cli(f"{line} --games 8 --seed 1 --json --out stored"))
    assert "mine.py:patient" in first["command"]
    again = json.loads(cli(first["command"].removeprefix("faceeater ") + " --json"))
    assert again.get("events", again) == first.get("events", first)
    forget()
    assert str(stored := fe.load("stored")) and stored._repr_html_()
    assert not Path("ran").exists()


def test_the_function_does_what_the_setting_does():
    def patient(view, options):
        return None if view.suggested and view.suggested.card == "Terminator" else view.suggested

    run = fe.simulate(policy=patient, games=60, seed=1, workers=2)
    usual = fe.simulate(games=60, seed=1)
    played = [r.cards.filter(card="Terminator").collect()["played"].item() for r in (run, usual)]
    assert played[0] < played[1] / 4  # only by Possession
    assert run.data["command"].endswith("--seed 1  # once the policy's function is saved in FILE.py")
    assert fe.replay(run, game=5).data["events"] == fe.replay(policy=patient, seed=1, game=5).data["events"]


@pytest.mark.parametrize(
    "scenario",
    ['policies = "mine.py:patient"', '[[policies]]\npython = "mine.py:patient"', 'policies = "wrapped.toml"'],
)
def test_a_scenario_file_runs_no_code_even_when_played(scenario):
    Path("wrapped.toml").write_text('extends = "mine.py:patient"')
    Path("table.toml").write_text(scenario)
    cli("describe table.toml")
    assert "--policy mine.py:patient" in cli("simulate table.toml --games 2", status=2)
    assert not Path("ran").exists()


def test_a_stored_run_replays_and_resumes_only_with_the_function():
    cli(f"simulate {SEATS} --games 6 --seed 1 --out run")
    forget()
    assert "no file or stored result may run" in cli("replay run", status=2)
    assert not Path("ran").exists()
    assert "(patient, balanced)" in cli("replay run --game 3 --policy mine.py:patient")
    cli(f"simulate {SEATS} --games 9 --out run --resume")
    assert fe.load("run").data["games"] == 9
    Path("mine.py").write_text(SOURCE + "# Only a comment is new.")
    cli(f"simulate {SEATS} --games 10 --out run --resume")
    Path("mine.py").write_text(SOURCE.replace("Terminator", "Cancel"))
    assert "no longer chooses as it did" in cli(f"simulate {SEATS} --games 12 --out run --resume", status=2)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def totals(*policies):
    return list(fe.simulate(policy=list(policies), players=2, games=4, seed=1).table("seats")["total"])


CHOICE = "return view.suggested if knobs.PLAY else None"


@pytest.mark.parametrize(
    ("source", "helpers"),
    [
        (f"import knobs\ndef f(view, options): {CHOICE}", {"knobs.py": "PLAY = {}"}),
        (f"def f(view, options):\n import knobs\n {CHOICE}", {"knobs.py": "PLAY = {}"}),
        (
            f"import knobs\ndef f(view, options): {CHOICE}",
            {"knobs.py": "from deep import PLAY", "deep.py": "PLAY = {}"},
        ),
        (
            f"def f(view, options):\n import lib.knobs as knobs\n {CHOICE}",
            {"lib/__init__.py": "", "lib/knobs.py": "from .deep import PLAY", "lib/deep.py": "PLAY = {}"},
        ),
        (
            f"import json\nfrom lib import knobs\njson.loads('1')\ndef f(view, options): {CHOICE}",
            {"lib/knobs.py": "PLAY = {}", "json/notes.txt": ""},
        ),
        (
            f"import importlib\nknobs = importlib.import_module('knobs')\ndef f(view, options): {CHOICE}",
            {"knobs.py": "PLAY = {}"},
        ),
        (
            f"import pickle\nknobs = pickle.loads(b'cknobs\\nK\\n.')\ndef f(view, options): {CHOICE}",
            {"knobs.py": "class K: PLAY = {}"},
        ),
    ],
    ids=["top", "inside", "chain", "package", "plain folder", "by name", "pickle"],
)
def test_each_file_imports_from_its_own_folder(source, helpers):
    for folder, play in (("north", True), ("south", False)):
        write({f"{folder}/{name}": text.format(play) for name, text in helpers.items()})
        write({f"{folder}/same.py": source})
    assert totals("north/same.py:f", "south/same.py:f") == totals("balanced", "never")
    assert "knobs" not in sys.modules


@pytest.mark.parametrize("summary_only", [False, True])
def test_an_edited_helper_stops_resuming_and_replaying_until_it_is_put_back(summary_only):
    write({"knobs.py": "PLAY = 1", "one.py": f"import knobs\ndef f(view, options): {CHOICE}"})
    fe.simulate(policy="one.py:f", games=4, seed=1, out="run", summary_only=summary_only)
    write({"knobs.py": "PLAY = 0"})
    for line in ("simulate --games 6 --out run --resume", "replay run"):
        assert 'The policy "f" no longer chooses as it did' in cli(f"{line} --policy one.py:f", status=2)
    write({"knobs.py": "PLAY = 2"})
    resumed = fe.simulate(policy="one.py:f", games=6, out="run", resume=True)
    assert resumed.data["measures"] == fe.simulate(games=6, seed=1).data["measures"]


def test_other_arguments_stop_resuming_and_the_same_ones_do_not():
    def policy(view, options, play):
        return view.suggested if play else None

    seats = {"players": 2, "set": {"rules.rounds": 2}, "adapt": 16, "out": "run"}
    fe.simulate(policy=[partial(policy, play=True), "learned"], games=4, seed=1, **seats)
    with pytest.raises(fe.InputError, match="no longer chooses as it did"):
        fe.simulate(policy=[partial(policy, play=False), "learned"], games=6, resume=True, **seats)
    assert fe.simulate(policy=[partial(policy, play=True), "learned"], games=6, resume=True, **seats).complete


@pytest.mark.parametrize(
    "line",
    [
        "simulate --games 9 --policy tired.py:f",
        "impact --games 9 --card Cancel --policy tired.py:f",
        "impact --games 9 --card Cancel --banned-games 9 --removed-games 0 --also-under tired.py:f",
        "compare --games 9 --vary policy=tired.py:f",
        "rebalance --games 9 --also-under none --policy tired.py:f",
        "tournament --games 9 --policy never --against tired.py:f",
        "tune --games 9 --generations 1 --population 4 --against tired.py:f",
        "train --games 9 --against tired.py:f",
        "study --games 9 --policy tired.py:f",
        "replay --policy tired.py:f",
    ],
)
def test_every_command_refuses_a_function_that_remembers_between_games(line):
    choice = "view.suggested if len(seen) % 3 else None"
    write({"tired.py": f"seen = []\ndef f(view, options):\n seen.append(1)\n return {choice}"})
    assert '"f" remembers something between games' in cli(f"{line} --seed 1 --workers 1", status=2)


class Alternating:
    """Plays its cards in every other game."""

    def __init__(self):
        self.round, self.games = 9, 0

    def __call__(self, view, options):
        self.games += view.round < self.round
        self.round = view.round
        return view.suggested if self.games % 2 else None


@pytest.mark.parametrize("games", [1, 2, 7, 8, 9, 20])
def test_each_kind_of_memory_is_caught_at_any_size(games):
    luck, asked = random.Random(1), count()
    for policy in (
        Alternating(),
        lambda view, options: view.suggested if luck.random() < 0.5 else None,
        lambda view, options: view.suggested if next(asked) < 200 else None,
    ):
        with pytest.raises(fe.PolicyError, match="remembers something between games"):
            fe.simulate(policy=policy, games=games, seed=1)


def test_a_function_that_remembers_within_a_game_gets_true_findings():
    """A ban plays again only the rounds that it touches, unless a function would miss the others."""

    class Rationed:
        round, played = 9, 0

        def __call__(self, view, options):
            self.played = 0 if view.round < self.round else self.played
            self.round = view.round
            self.played += view.suggested is not None
            return view.suggested if self.played < 20 else None

    table = fe.Scenario(players=2, policies=Rationed())
    cancel, rows = [card.name for card in table.cards].index("Cancel"), np.arange(20)
    baseline, banned = Engine(table).play(1, rows, hands=True), Engine(table, banned=("Cancel", 1))
    assert (banned.play_again(1, baseline, rows, cancel, 1).totals == banned.play(1, rows).totals).all()


def test_a_worker_needs_no_copy_of_the_files():
    write({"knobs.py": "", "mine.py": "import knobs" + SOURCE})
    scenario = fe.Scenario(policies=code.given("mine.py:patient"))
    sent = pickle.dumps(scenario)
    forget()
    Path("mine.py").unlink(), Path("knobs.py").unlink()
    games = [fe.simulate(table, games=5, seed=1).table("seats") for table in (scenario, pickle.loads(sent))]
    assert games[0].equals(games[1])


@pytest.mark.parametrize(
    ("policy", "status", "message"),
    [
        ("mine.py", 2, "Write FILE.py:NAME"),
        ("mine.py:patent", 2, 'no function "patent". It defines: patient, broken'),
        ("yours.py:patient", 2, "no such file"),
        ("bad.py:f", 2, "SyntaxError"),
        ("one.py:f", 2, "def f(view, options)"),
        ("mine.py:broken", 1, "return 1 / 0"),
    ],
)
def test_mistakes_are_named(policy, status, message):
    Path("bad.py").write_text("def f(view, options)\n")
    Path("one.py").write_text("def f(view): pass\n")
    assert message in cli(f"tournament --policy {policy} --against balanced --games 4", status)
