"""Reads `commands.toml`. It imports no command until one is asked for, so that `--help` need not wait."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from inspect import cleandoc
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple


class Option(NamedTuple):
    """One option. A switch `takes` nothing."""

    flag: str
    takes: str
    repeated: bool
    help: str

    @classmethod
    def of(cls, written: str, help: str) -> "Option":
        flag, _, takes = written.removesuffix("...").partition(" ")
        return cls(flag, takes, written.endswith("..."), help)

    @property
    def whole_help(self) -> str:
        return f"{self.help} May be repeated." if self.repeated else self.help

    @property
    def keyword(self) -> str:
        """Its name in Python."""
        return "client" if self.flag == "--scheduler" else self.flag.partition("/")[0][2:].replace("-", "_")


class Command(NamedTuple):
    """One command. `home` is the module, below `package`, that has the function of the same name."""

    name: str
    home: str
    summary: str
    about: str
    arguments: Sequence[str]
    options: Sequence[Option]
    example: str = ""
    package: str = "analysis"

    def function(self) -> Callable[..., Any]:
        """The function, with this record added to its docstring for `help`."""
        module = import_module(f"faceeater.{self.package}.{self.home}")
        function: Callable[..., Any] = getattr(module, self.name)
        if "\nKeywords:\n" not in (own := cleandoc(function.__doc__ or "")):
            keywords = [f"{option.keyword}: {option.help}" for option in self.options]
            lines = [
                fill(line, 100, initial_indent="    ", subsequent_indent="        ") for line in keywords
            ]
            parts = [self.summary, own, fill(self.about, 100), "\n".join(["Keywords:", *lines])]
            function.__doc__ = "\n\n".join(parts)
        return function


def _read(table: Mapping[str, Any], shared: Mapping[str, Option]) -> dict[str, Command]:
    commands = {}
    for name, entry in table["commands"].items():
        own = [Option.of(*pair) for pair in entry.pop("options", {}).items()]
        usual = [shared[key] for word in entry.pop("shared", []) for key in table["groups"].get(word, [word])]
        options = [*own, *(option for option in usual if all(option.flag != other.flag for other in own))]
        commands[name] = Command(name, options=options, **entry)
    return commands


_TABLE = tomllib.loads(Path(__file__).with_name("commands.toml").read_text(encoding="utf-8"))
SHARED = {option.flag[2:]: option for option in map(Option.of, _TABLE["shared"], _TABLE["shared"].values())}
COMMANDS = _read(_TABLE, SHARED)
