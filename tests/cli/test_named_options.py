"""Every option and command that a message, a page or a help text names exists, where it is printed."""

import ast
import re
from pathlib import Path

import pytest
from renderings import OPTION, options_of, unknown_names
from stored_runs import faceeater

import faceeater as fe
from faceeater.analysis.commands.table import COMMANDS
from faceeater.web.wording import PHRASES

ROOT = Path(__file__).parents[2]
SOURCES = [
    path.relative_to(ROOT).as_posix()
    for folder in ("simcore", "analysis", "reports", "web", "cli")
    for path in sorted((ROOT / folder).rglob("*.py"))
]
UNPREFIXED = re.compile(rf"^(If )?(?=({'|'.join(COMMANDS)}) )")  # a command, named without the program


def having(option):
    return [name for name in COMMANDS if option in options_of(name)]


STORING = [name for name in having("--out") if name not in ("report", "export")]
# The commands that can print a module's messages, where they are not just the one whose package it is in.
# Any command can print those of a module that is neither here nor in a command's package.
SPEAKERS = {
    "analysis/results/": STORING,
    "analysis/strategy/": ["tournament", "tune", "train"],
    "analysis/experiment/panel.py": having("--also-under"),
    "analysis/experiment/adapting/": having("--adapt"),
    "simcore/storage/": having("--out"),
    "simcore/stats/precision.py": having("--precision"),
    "simcore/engine/python_player.py": having("--policy"),
    "simcore/game/": having("--set"),
    "simcore/scenario/": having("--set"),
    "simcore/judge/": ["judge"],
    "simcore/mrface/": ["mrface"],
    # These choose their words by the command, as the tests below check.
    "analysis/results/destination.py": ["simulate"],
    "reports/text.py": having("--detail"),
    "cli/": [],
    # It quotes other commands' advice, in order to reword it.
    "web/wording.py": [],
}
for name, command in COMMANDS.items():
    SPEAKERS[f"{command.package}/" + command.home.removesuffix("command").replace(".", "/")] = [name]


def messages(path):
    """Each string of a module but its docstrings, with the fields of an f-string left out."""
    tree = ast.parse((ROOT / path).read_text(encoding="utf-8"))
    skipped = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            parts = [part for part in node.values if isinstance(part, ast.Constant)]
            skipped.update(parts)
            yield " ".join(part.value for part in parts)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in skipped:
            yield node.value


def test_the_source_names_only_what_exists():
    every_option, unknown = set().union(*map(options_of, COMMANDS)), []
    for path in SOURCES:
        homes = [prefix for prefix in SPEAKERS if path.startswith(prefix)]
        speakers = SPEAKERS[max(homes, key=len)] if homes else list(COMMANDS)
        for text in messages(path):
            unknown += [(path, option) for option in OPTION.findall(text) if option not in every_option]
            if "larger --adapt" in text:  # said only of seats that have adapted
                continue
            # An option alone says where a bad value was given, so the command has it.
            if not OPTION.fullmatch(text):
                unknown += [
                    (path, name) for name in unknown_names(UNPREFIXED.sub("faceeater ", text), speakers)
                ]
    assert unknown == []


def test_each_phrase_that_the_workbench_rewords_is_still_said():
    said = "\n".join(text for path in SOURCES if path != "web/wording.py" for text in messages(path))
    assert [phrase for phrase in PHRASES if phrase not in said] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_help_names_only_what_exists(name):
    command = COMMANDS[name]
    texts = [*command.example.splitlines(), *(option.help for option in command.options)]
    assert [each for text in texts for each in unknown_names(text, [name])] == []
    # It may tell what another command does with its result.
    assert unknown_names(command.about, []) == []
    assert all(having(option) for option in OPTION.findall(command.about))


def test_the_check_can_fail():
    assert unknown_names("Add --resume, or --out.", ["impact", "simulate"]) == ["impact --resume"]
    assert unknown_names("Give faceeater simulate --resume, then faceeater plot.", ["impact"]) == ["plot"]


@pytest.mark.parametrize(
    "words",
    ["simulate", "impact", "compare --rulings", "mrface", "tournament", "tune", "train", "bench", "replay"],
)
def test_a_folder_that_holds_a_run_is_refused_with_advice_that_the_command_can_take(words, tmp_path):
    fe.simulate(games=1, out=tmp_path)
    name, *options = words.split()
    refused = faceeater(name, *options, "--out", tmp_path)
    assert refused.exit_code == 2 and "--overwrite" in refused.stderr
    assert ("--resume" in refused.stderr) == (name == "simulate")


@pytest.mark.parametrize("name", ["simulate", "mrface", "describe"])
def test_so_is_running_out_of_memory(name, monkeypatch):
    def run_out(**keywords):
        raise MemoryError

    monkeypatch.setattr(f"faceeater.analysis.{COMMANDS[name].home}.{name}", run_out)
    failed = faceeater(name)
    assert failed.exit_code == 1 and "out of memory" in failed.stderr
    assert unknown_names(failed.stderr, [name]) == []
