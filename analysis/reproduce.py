"""The shell command that reproduces a result."""

import shlex
import tomllib
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from faceeater.simcore.folders import SCENARIO_FILE

if TYPE_CHECKING:
    from faceeater.simcore.scenario import Scenario


def shell_command(name: str, scenario: "Scenario | None" = None, *arguments: str, **options: Any) -> str:
    """`faceeater NAME ...`, quoted for a POSIX shell.

    The scenario is spelled out as options; one with policies of its own is named as the `scenario.toml`
    that is stored with every result. Its `games` and `seed` count only when passed as options. An option
    that is None or False is left out, True is a flag, and a list repeats the option.
    """
    words = ["faceeater", name, *(_scenario_words(scenario) if scenario else ()), *arguments]
    for option, value in options.items():
        words += _option_words("--" + option.replace("_", "-"), value)
    return shlex.join(words)


def _scenario_words(scenario: "Scenario") -> list[str]:
    changes = tomllib.loads(scenario.to_toml())
    policies = changes.pop("policies", [])
    if not all(isinstance(policy, str) for policy in policies):
        return [SCENARIO_FILE]
    changes.pop("games", None)
    changes.pop("seed", None)
    return [
        *_option_words("--players", changes.pop("players", None)),
        *_option_words("--call", changes.pop("calls", [])),
        *_option_words("--policy", policies),
        *_option_words("--set", list(_settings(changes))),
    ]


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
