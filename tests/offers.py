"""Takes every step that a document offers, with few games."""

import shlex
from pathlib import Path

from renderings import options_of
from stored_runs import faceeater

from faceeater.analysis.findings.players import PLAYERS
from faceeater.analysis.results.reproduce import Line
from faceeater.reports.document import Listing, Offer, Step

SMALL = {"games": 8, "adapt": 0, "confirm": 8, "generations": 1, "population": 4, "workers": 1, "seed": 1}
SMALLEST = {"playtests": {"games": 200}, "replay": {"games": None, "game": 0}, "study": {"quick": None}}
TAKEN = set()  # many documents share a step, and one has a hundred games to read


def small(command):
    """The words of a command with few games; and what it would play, to tell it from others."""
    line = Line.read(command)
    options = {key: value for key, value in SMALL.items() if f"--{key}" in options_of(line.name)}
    options |= SMALLEST.get(line.name, {})
    words = shlex.split(line.written(**options, out=None))
    files = [Path(word).read_bytes() for word in words if word.endswith(".toml") and Path(word).is_file()]
    return shlex.split(line.written(**options))[1:], (*words, *files)


def take(step):
    """As it is offered, but small, and only once for the same files."""
    assert step.command.startswith("faceeater ") and step.label
    line = Line.read(step.command)
    for key, values in line.options.items():
        assert f"--{key.replace('_', '-')}" in options_of(line.name)
        assert key not in SMALL or int(*values) >= 0
    words, played = small(step.command)
    if played not in TAKEN:
        done = faceeater(*words)
        assert done.exit_code == 0, f"{step.command}\n{done.stderr}"
        TAKEN.add(played)


def assert_whatever_is_offered_works(document):
    if document.command.startswith("faceeater study"):  # with other games, it is what has just been played
        TAKEN.add(small(document.command)[1])
    blocks = list(document.blocks())
    for block in blocks:
        if isinstance(block, Offer):
            alike = [each for each in blocks if isinstance(each, Offer) and each.name == block.name]
            assert any(each.steps for each in alike) and block.name != "mine.toml"
            Path(block.name).write_text(block.text, encoding="utf-8")
            for step in block.steps:
                assert block.name in shlex.split(step.command)
                take(step)
        elif isinstance(block, Step):
            assert '{"' not in block.command, "A step names the user's file."
            take(block)
        elif isinstance(block, Listing):
            assert not block.text.startswith("faceeater "), "A command is a Step."
    named = " ".join(document.facts.get(key, "") for key in ("Policy", "Against")).replace(",", "").split()
    assert [name for name in named if name in PLAYERS and PLAYERS[name] not in document.players] == []
