"""Each record of the table of commands, as a command of the shell."""

import os
from typing import Any

import click

from faceeater.analysis.commands.table import Command, Option
from faceeater.cli.shell_only import SHELL_ONLY, Call, run
from faceeater.simcore.shell import read_json

OUTPUT = (
    Option.of("--detail", "Also print what a page keeps folded, or further down."),
    Option.of("--json", "Print the result as one JSON object."),
)
_SOURCES = ("SCENARIO", "VARIANTS", "NAME_OR_FILE")


class Source(click.ParamType):
    """A scenario or a policy: a name, a file, or its keys as JSON, as a Reproduce line may give them."""

    name = "source"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not (isinstance(value, str) and value.startswith("{")) or os.path.exists(value):
            return value
        try:
            document = read_json(value)
        except (ValueError, RecursionError) as error:
            self.fail(f"it is no file, and not valid JSON: {error}.", param, ctx)
        if "policies" in document:  # typed by the user, so a Python policy in it may run
            from faceeater.simcore.scenario.code import given

            document["policies"] = given(document["policies"])
        return document


def shell_command(command: Command) -> click.Command:
    """What is not given is left out of the call, so the function's own defaults hold."""
    extras, runner = SHELL_ONLY.get(command.name, ((), run))

    output = () if command.name == "workbench" else OUTPUT  # it has no result to print

    def callback(json: bool = False, detail: bool = False, **values: Any) -> None:
        given = {key: value for key, value in values.items() if value not in (None, ())}
        runner(Call(command, given, json, detail))

    example = (
        "\b\n" + "\n".join(f"  {line}" for line in command.example.splitlines()) if command.example else ""
    )
    return click.Command(
        command.name,
        callback=callback,
        params=[*map(_argument, command.arguments), *map(_option, (*command.options, *extras, *output))],
        help="\n\n".join(filter(None, [command.summary, command.about, example])),
    )


def _argument(written: str) -> click.Argument:
    name, count = written.strip("[]."), -1 if written.endswith("...") else 1
    kind = Source() if name in _SOURCES else click.STRING
    return click.Argument([name.lower()], required=written == name, nargs=count, type=kind, metavar=written)


def _option(option: Option) -> click.Option:
    names = [option.flag, option.keyword]
    if not option.takes:
        return click.Option(
            names, is_flag=True, default=None if "/" in option.flag else False, help=option.help
        )
    return click.Option(
        names,
        type=Source() if option.takes in _SOURCES else click.STRING,
        multiple=option.repeated,
        metavar=option.takes,
        help=option.whole_help,
    )
