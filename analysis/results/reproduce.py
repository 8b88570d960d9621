"""The shell command that reproduces a result. It names no file but the user's own."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from faceeater.analysis.results.migration import scenario_as_stored
from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.code import NO_FILE
from faceeater.simcore.scenario.goals import read_sizes
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy, load_policy
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource, lasting_name, load_scenario

LONGEST_SPELLING = 100  # characters; beyond them the user's file reads better than its contents
_UNSAVED = f"  # once the policy's function is saved in {NO_FILE}"
_OPTION = re.compile(r"--[a-z][a-z-]*(=.*)?")
_TABLE_OPTIONS = ("--players", "--call", "--policy", "--set")
_AT_SEVERAL_SIZES = ("study", "impact", "compare", "rebalance")
_UNSIZED = {"games": None, "seed": None}


def shell_command(
    name: str,
    scenario: Scenario | None = None,
    /,
    *arguments: str,
    source: ScenarioSource = None,
    **options: Any,
) -> str:
    """`faceeater NAME ...`, quoted for a POSIX shell.

    The scenario, read from `source`, is spelled out as options if they can say it briefly. Its `games` and
    `seed` count only when passed as options. An option that is None or False is left out, True is a flag,
    and a list repeats the option.
    """
    words = scenario_words(scenario, source) if scenario else []
    line = shlex.join(["faceeater", name, *words, *arguments, *_option_words(options)])
    return line + _UNSAVED if f"{NO_FILE}:" in line else line


def with_options(line: str, **options: Any) -> str:
    """A line of `shell_command`, with these options in place of any of their names."""
    name, arguments, given = _parts(line)
    replaced = {"--" + option.replace("_", "-") for option in options}
    kept = [word for words in given if words[0].partition("=")[0] not in replaced for word in words]
    return shell_command(name, None, *arguments, *kept, **options)


def on_the_same_table(line: str, name: str, *scenario: str) -> str:
    """The command `name`, with only the table of a line of `shell_command`, and its scenario or another."""
    was, arguments, given = _parts(line)
    own = arguments[1:] if was == "playtests" else arguments[:1]  # a score sheet comes first
    options = _TABLE_OPTIONS if name != "kit" else set(_TABLE_OPTIONS) - {"--policy"}
    table = [word for words in given if words[0] in options for word in words]
    if "--players" in table and name not in _AT_SEVERAL_SIZES:
        at = table.index("--players") + 1
        table[at] = str(read_sizes(table[at], "--players")[0])
    return shell_command(name, None, *(scenario or own), *table)


def values_of(line: str, option: str) -> list[str]:
    """What a line of `shell_command` gives for an option."""
    return [value for flag, *values in _parts(line)[2] if flag == f"--{option}" for value in values]


def _parts(line: str) -> tuple[str, list[str], list[list[str]]]:
    """Its command, its arguments, and each option with its value."""
    _, name, *words = shlex.split(line.removesuffix(_UNSAVED))
    groups: list[list[str]] = [[]]
    for word in words:
        if _OPTION.fullmatch(word):
            groups.append([])
        groups[-1].append(word)
    return name, groups[0], groups[1:]


def scenario_word(scenario: Scenario, file: ScenarioSource = None) -> str:
    """The scenario as one argument: `file` if it still says just this, or else the scenario as JSON."""
    scenario = scenario.changed(_UNSIZED)
    if isinstance(file, str | os.PathLike) and _reads_as(scenario, file):
        return _file_word(file)
    return _inline(_document(scenario))


def policy_word(policy: Policy) -> str:
    """The policy as one argument: a preset's name, its own file if that still says just this, or JSON."""
    if policy.code:
        plain = policy == Policy(policy.code.name, code=policy.code)
        return path_word(policy.code.reference) if plain else _inline(_policy_source(policy))
    with suppress(InputError):
        if not policy.is_preset and policy.source and load_policy(policy.source) == policy:
            return path_word(policy.source)
    return _inline(_policy_source(policy))


def scenario_words(scenario: Scenario, source: ScenarioSource = None) -> list[str]:
    """The arguments and options with which `shell_command` gives a scenario."""
    scenario = scenario.changed(_UNSIZED)
    if any(policy.code for policy in scenario.policies):  # which only --policy may bring to life
        seats = scenario.policies[: 1 if len(set(scenario.policies)) == 1 else None]
        unseated = scenario_words(scenario.changed({"policies": DEFAULT_POLICY}), source)
        return unseated + _option_words({"policy": list(map(policy_word, seats))})
    changes = _document(scenario)
    seated = changes.pop("policies", [])
    table = {"players": changes.pop("players", None), "call": changes.pop("calls", []), "policy": seated}
    settings = list(_settings(changes))
    words = _option_words(table | {"policy": list(map(policy_word, scenario.policies[: len(seated)]))})
    spelled = words + _option_words({"set": settings})
    can_spell = _reads_as(scenario, None, **table, set=settings)
    if isinstance(source, str | os.PathLike) and not (
        can_spell and len("".join(spelled)) <= LONGEST_SPELLING
    ):
        if _reads_as(scenario, source):
            return [_file_word(source)]
        if _reads_as(scenario, source, **table):
            return [_file_word(source), *words]
        if (beyond := _settings_beyond(source, changes)) and _reads_as(scenario, source, **table, set=beyond):
            return [_file_word(source), *words, *_option_words({"set": beyond})]
    return spelled if can_spell else [scenario_word(scenario)]


def _file_word(file: str | os.PathLike[str]) -> str:
    """A result's own file in old words is not opened as an input, or resuming could not restate it."""
    return path_word(lasting_name(file) if scenario_as_stored(file) is file else file)


def _settings_beyond(file: ScenarioSource, changes: Mapping[str, Any]) -> list[str]:
    """Those of a scenario's changes that its file does not make."""
    with suppress(InputError):
        return list(_settings(_changes(changes, load_scenario(scenario_as_stored(file)).differences())))
    return []


def _reads_as(scenario: Scenario, source: ScenarioSource, **options: Any) -> bool:
    try:
        return load_scenario(scenario_as_stored(source), **options).changed(_UNSIZED) == scenario
    except InputError:
        return False


def _document(scenario: Scenario) -> dict[str, Any]:
    document = scenario.differences()
    if seated := document.get("policies"):
        document["policies"] = list(map(_policy_source, scenario.policies[: len(seated)]))
    return document


def _policy_source(policy: Policy) -> str | dict[str, Any]:
    return policy.name if policy.is_preset else _changes(policy.to_dict(), Policy().to_dict())


def _changes(table: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(value, usual[key])
        if isinstance(value, Mapping) and isinstance(usual.get(key), Mapping)
        else value
        for key, value in table.items()
        if value != usual.get(key)
    }


def _inline(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def path_word(path: str | os.PathLike[str]) -> str:
    """A name that looks like an option or like JSON is marked as a path."""
    return f"./{path}" if os.fspath(path).startswith(("-", "{")) else os.fspath(path)


def _settings(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}={_inline(value)}"


def _option_words(options: Mapping[str, Any]) -> list[str]:
    words = []
    for name, value in options.items():
        option = "--" + name.replace("_", "-")
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is not None and each is not False:
                words += [option] if each is True else [option, str(each)]
    return words
