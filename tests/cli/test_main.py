import json
import subprocess
import sys

import pytest
from stored_runs import faceeater

import faceeater as fe
from faceeater.analysis.commands.table import COMMANDS


def test_no_help_page_imports_a_heavy_library():
    program = (
        "import sys; from faceeater.cli.main import COMMANDS, main\n"
        "for words in [[], *([name] for name in COMMANDS)]: main([*words, '--help'], standalone_mode=False)\n"
        "sys.exit(', '.join({'numpy', 'polars', 'pandas', 'matplotlib', 'scipy'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Usage:") == 1 + len(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_a_function_of_the_same_name(name):
    assert getattr(fe, name).__doc__


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["simlate"], "Did you mean 'simulate'"),
        (["simulate", "--players", "7"], "players"),
        (["simulate", "--games", "many"], "many"),
        (["simulate", "--games", "0"], "games"),
        (["simulate", "--workers", "0"], "workers"),
        (["simulate", "--precision", "5"], "precision"),
        (["simulate", "--resume"], "needs --out"),
        (["simulate", "--out", ""], "path of a folder"),
        (["simulate", "no such file.toml"], "no such file.toml"),
    ],
)
def test_bad_input_exits_2_with_the_cause(words, message):
    refused = faceeater(*words)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert message in refused.stderr


def test_json_is_alone_on_stdout_and_equals_the_python_result():
    call = "two sets of three, limit three sets"
    done = faceeater("simulate", "--players", 2, "--call", call, "--games", "0.1k", "--seed", 1, "--json")
    run = fe.simulate(players=2, call=call, games=100, seed=1)
    assert json.loads(done.stdout) == run.to_dict()
    assert run.scenario.notes() and all(text in done.stderr for text in run.scenario.notes())


@pytest.mark.parametrize("games", [1, 200])
def test_the_summary_gives_the_seed_and_intervals_and_keeps_names_as_text(games):
    printed = faceeater("simulate", "--games", games, "--seed", 42, "--set", "name=[bold]:smile:").stdout
    assert printed.startswith("[bold]:smile:")
    assert f"Games: {games}. Seed: 42." in printed and "95% interval" in printed
    assert len(printed.splitlines()) < 60
