"""A Python policy goes wherever a policy does, and no file runs it unasked."""

import json
import pickle
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.cli.main import main
from faceeater.simcore.scenario import code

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
    code._module.cache_clear()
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
    Path("mine.py").write_text(SOURCE.replace("Terminator", "Cancel"))
    assert "different scenario" in cli(f"simulate {SEATS} --games 12 --out run --resume", status=2)


def test_a_worker_needs_no_copy_of_the_file():
    scenario = fe.Scenario(policies=code.given("mine.py:patient"))
    sent = pickle.dumps(scenario)
    forget()
    Path("mine.py").unlink()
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
