"""The shell command that reproduces a result. It names no file but the user's own."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from faceeater.analysis.results.migration import scenario_as_stored
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import DEFAULT_CALL
from faceeater.simcore.scenario.code import NO_FILE
from faceeater.simcore.scenario.goals import read_sizes
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy, load_policy
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource, lasting_name, load_scenario

_UNSAVED = f"  # once the policy's function is saved in {NO_FILE}"
_OPTION = re.compile(r"--([a-z][a-z-]*)(?:=(.*))?", re.DOTALL)
_TABLE_OPTIONS = ("players", "call", "policy", "set")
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
    """`faceeater NAME ...`, quoted for a POSIX shell. To show it, pass it through `for_this_shell`.

    The scenario is its file `source`, or else is spelled out. Its `games` and `seed` count only when passed
    as options. An option that is None or False is left out, True is a flag, and a list repeats the option.
    """
    words = scenario_words(scenario, source) if scenario else []
    line = shlex.join(["faceeater", name, *words, *arguments, *_option_words(options)])
    return line + _UNSAVED if f"{NO_FILE}:" in line else line


class Line(NamedTuple):
    """What `shell_command` wrote, which is all that a result stores of how it was asked for."""

    name: str
    arguments: list[str]
    options: dict[str, list[Any]]  # by keyword; True for a flag

    @classmethod
    def read(cls, line: str) -> "Line":
        _, name, *words = shlex.split(line.removesuffix(_UNSAVED))
        found = cls(name, [], {})
        values = found.arguments
        for word in words:
            if option := _OPTION.fullmatch(word):
                given = found.options.setdefault(option[1].replace("-", "_"), [])
                given.append(True if option[2] is None else option[2])
                values = given
            elif values is found.arguments:
                values.append(word)
            else:
                values[-1] = word
        return found

    def written(self, /, **options: Any) -> str:
        """With these options in place of any of their names."""
        kept = {key: values for key, values in self.options.items() if key not in options}
        return shell_command(self.name, None, *self.arguments, *_option_words(kept), **options)

    def for_command(self, name: str, *scenario: str) -> "Line":
        """Another command, with only this one's table, and its scenario or another."""
        own = self.arguments[1:] if self.name == "playtests" else self.arguments[:1]  # after the score sheet
        table = {key: values for key, values in self.options.items() if key in _TABLE_OPTIONS}
        if name == "kit":
            table.pop("policy", None)
        if "players" in table and name not in _AT_SEVERAL_SIZES:
            table["players"] = [read_sizes(table["players"][0], "--players")[0]]
        return Line(name, list(scenario or own), table)

    def on_file(self, path: str) -> "Line":
        """This command, on a file that holds its scenario and table. A Python policy is in no file."""
        options = {k: v for k, v in self.options.items() if k == "policy" or k not in _TABLE_OPTIONS}
        return Line(self.name, [path], options)


def with_options(line: str, **options: Any) -> str:
    """A line of `shell_command`, with these options in place of any of their names."""
    return Line.read(line).written(**options)


def scenario_word(scenario: Scenario) -> str:
    """The scenario as one argument, in JSON."""
    return _inline(_document(scenario.changed(_UNSIZED)))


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
    if isinstance(file := scenario_as_stored(source), str | os.PathLike):
        name = path_word(lasting_name(file))
        if _reads_as(scenario, file):
            return [name]
        if (words := _options_over(file, scenario)) is not None:
            return [name, *words]
    return [scenario_word(scenario)] if (words := _options_over(None, scenario)) is None else words


def _options_over(file: ScenarioSource, scenario: Scenario) -> list[str] | None:
    """The options that make this scenario of that file, or of the printed game. None if none can."""
    changes, filed = _document(scenario), {}
    with suppress(InputError):
        filed = load_scenario(file).differences()
    # Where the file departs from a default, getting the default back takes an option too.
    defaults = {"players": scenario.players, "calls": [DEFAULT_CALL], "policies": [DEFAULT_POLICY]}
    players, calls, seated = (
        changes.pop(key, default if key in filed else None) for key, default in defaults.items()
    )
    table = {"players": players, "call": calls or [], "policy": seated or []}
    if players and scenario.goals.players:  # which --players alone would replace
        filed.get("goals", {}).pop("players", None)
    words = _option_words(table | {"policy": list(map(policy_word, scenario.policies[: len(seated or ())]))})
    settings = list(_settings(_changes(changes, filed)))
    return (
        words + _option_words({"set": settings}) if _reads_as(scenario, file, **table, set=settings) else None
    )


def _reads_as(scenario: Scenario, source: ScenarioSource, **options: Any) -> bool:
    try:
        return load_scenario(source, **options).changed(_UNSIZED) == scenario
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
    """With the slashes that every system reads. One that looks like an option or JSON is marked as a path."""
    word = os.fspath(path).replace(os.sep, "/")
    return f"./{word}" if word.startswith(("-", "{")) else word


def _settings(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}={_inline(value)}"


def _option_words(options: Mapping[str, Any]) -> list[str]:
    words: list[str] = []
    for name, value in options.items():
        option = "--" + name.replace("_", "-")
        for each in value if isinstance(value, list | tuple) else [value]:
            if _OPTION.fullmatch(str(each)):
                words.append(f"{option}={each}")
            elif each is not None and each is not False:
                words += [option] if each is True else [option, str(each)]
    return words
