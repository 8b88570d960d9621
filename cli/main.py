"""The `faceeater` program: finds each command when it is asked for, and turns errors into exit statuses."""

import io
import os
import sys
import threading
from typing import Any

import click

from faceeater.analysis.commands.table import COMMANDS
from faceeater.cli.commands import shell_command
from faceeater.simcore import VERSION
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import printable

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class Program(click.Group):
    """The commands of the one table."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a code page lacks most letters
        try:
            return super().__call__(*args, **kwargs)
        except SystemExit as stop:
            if stop.code == INTERRUPTED and threading.active_count() > 1:
                # Python would wait for threads that are deep in a slow game. Files are already closed.
                sys.stdout.flush()
                os._exit(INTERRUPTED)
            raise

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return shell_command(COMMANDS[cmd_name])
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        nearest = get_close_matches(cmd_name.lower(), COMMANDS, n=1)
        ctx.fail(f"No such command {cmd_name!r}." + (f" Did you mean {nearest[0]!r}?" if nearest else ""))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, command.summary) for name, command in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except click.UsageError as error:
            if "extra argument" in error.message:
                hint = "If a name has a space in it, put double quotes around it."
                raise click.UsageError(f"{error.message}. {hint}", error.ctx) from None
            raise
        except KeyboardInterrupt as interrupt:
            _stop(ctx, INTERRUPTED, "Interrupted.", interrupt)
        except (FaceEaterError, OSError) as error:
            _stop(ctx, BAD_INPUT if isinstance(error, InputError) else FAILED, f"Error: {error}", error)
        except MemoryError as error:
            _stop(ctx, FAILED, f"Error: out of memory. {_to_save_memory(ctx.invoked_subcommand)}", error)


def _to_save_memory(name: str | None) -> str:
    if name == "simulate":
        return "Use fewer --workers, or store with --out."
    if name in COMMANDS and any(option.keyword == "workers" for option in COMMANDS[name].options):
        return "Use fewer --workers."
    return "Close other programs, and try again."


def _stop(ctx: click.Context, status: int, message: str, cause: BaseException) -> None:
    click.echo(printable(" ".join([message, *getattr(cause, "__notes__", ())])), err=True)
    ctx.exit(status)


@click.group("faceeater", cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="faceeater")
def main() -> None:
    """Monte Carlo rules-balance analysis for FaceEater and Mr. Face.

    Options win over a scenario file. Results go to standard output, and progress and notes to standard error.

    An estimate is printed with its 95% interval. In JSON it has the keys value, low, high and n, and shares
    are fractions.

    Seats, rounds and steps count from 1, and games from 0.

    Exit status: 0 done, 2 bad input, 130 interrupted, 1 anything else.
    """
