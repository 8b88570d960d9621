"""The shell command that reproduces a result."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from faceeater.simcore.errors import InputError
from faceeater.simcore.storage.folders import SCENARIO_FILE
from faceeater.simcore.scenario.scenario import Scenario, load_scenario


def shell_command(name: str, scenario: Scenario | None = None, *arguments: str, **options: Any) -> str:
    """`faceeater NAME ...`, quoted for a POSIX shell.

    The scenario is spelled out as options. One that options cannot spell, such as one with a policy of its
    own, is named as the `scenario.toml` that is stored with every result. Its `games` and `seed` count only
    when passed as options. An option that is None or False is left out, True is a flag, and a list repeats
    the option.
    """
    words = ["faceeater", name, *(_scenario_words(scenario) if scenario else ()), *arguments]
    for option, value in options.items():
        words += _option_words("--" + option.replace("_", "-"), value)
    return shlex.join(words)


def _scenario_words(scenario: Scenario) -> list[str]:
    scenario = scenario.changed({"games": None, "seed": None})
    changes = scenario.differences()
    options = {
        "players": changes.pop("players", None),
        "call": changes.pop("calls", []),
        "policy": changes.pop("policies", []),
        "set": list(_settings(changes)),
    }
    with suppress(InputError):
        if all(isinstance(name, str) for name in options["policy"]) and load_scenario(**options) == scenario:
            return [word for option, value in options.items() for word in _option_words(f"--{option}", value)]
    return [SCENARIO_FILE]


def _settings(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}={str(value).lower() if isinstance(value, bool) else value}"


def _option_words(option: str, value: Any) -> list[str]:
    if value is None or value is False:
        return []
    if value is True:
        return [option]
    values = value if isinstance(value, list | tuple) else [value]
    return [word for each in values for word in (option, str(each))]
