"""The document of a policy or a scenario that `--out FILE.toml` wrote, in place of a results folder."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from faceeater.analysis.findings.edits import changes_section
from faceeater.analysis.findings.players import who_played
from faceeater.analysis.findings.steps import next_steps
from faceeater.analysis.results.reproduce import path_word, shell_command
from faceeater.analysis.strategy.tuning.words import change_in_words
from faceeater.reports.document import Block, Document, Listing, Points, Section, Step
from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.files import decode, place_of, read_bytes
from faceeater.simcore.reading.toml_files import MAX_FILE_BYTES, parse_toml
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy, load_policy
from faceeater.simcore.scenario.scenario import load_scenario

_NO_FIGURES = (
    "This file holds what was found, and not the games behind it. For their figures, give that command "
    "a folder to store them in."
)


def file_document(path: Path) -> Document:
    """What its opening comments say of how it was found, what it changes, and how to use it."""
    text = decode(read_bytes(path, MAX_FILE_BYTES, "a TOML file"), place_of(path))
    comments = [line.lstrip("# ") for line in takewhile(lambda line: line.startswith("#"), text.splitlines())]
    origin = Section("Origin", "Where it came from", [Listing("", "\n".join(comments)), _NO_FIGURES])
    opening, word = [origin] if comments else [], path_word(path)
    if parse_toml(text, place_of(path)).keys() & {"style", "extends", "weights"}:
        policy = load_policy(path)
        play = Step("To see how the game plays with it:", shell_command("simulate", policy=word))
        rank = Step("To set it against the built-in players:", shell_command("tournament", policy=word))
        sections = [Section("Policy", "How does it play?", _settings(policy, word)), next_steps(play, rank)]
        players = who_played(
            [*re.findall(r"(?:from|against|policy) (\w+)", " ".join(comments)), DEFAULT_POLICY]
        )
        return Document(
            f"{policy.name}: a policy", [*opening, *sections], "FaceEater policy", players=players
        )
    scenario = load_scenario(path)
    if not (changes := changes_section(scenario)):
        raise InputError(
            f"{place_of(path)} is the printed game, and holds no results. Give a results folder."
        )
    check = Step("To see whether it is better than the printed game:", shell_command("compare", None, word))
    return Document(
        f"{scenario.name}: a scenario", [*opening, *changes, next_steps(check)], "FaceEater scenario"
    )


def _settings(policy: Policy, word: str) -> Iterator[Block]:
    if policy.learns:
        yield "It decides by weights that it has learned."
    else:
        usual = Policy().settings
        changes = [
            change_in_words(key, usual[key], to, DEFAULT_POLICY)
            for key, to in policy.settings.items()
            if to != usual[key]
        ]
        yield (
            Points(f"Beside {DEFAULT_POLICY}", changes)
            if changes
            else f"Its settings are {DEFAULT_POLICY}'s."
        )
    yield Step("To watch how it uses each card:", shell_command("describe", None, "habits", policy=word))
