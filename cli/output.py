"""Prints results. Nothing here reads markup, so a user's text stays text."""

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from faceeater.simcore.notes import printable

if TYPE_CHECKING:
    from faceeater.analysis.results.result import Result
    from faceeater.reports.summaries import Line

R = TypeVar("R", bound="Result[Any]")


def answer(
    ask: Callable[[], R],
    as_json: bool,
    out: str | None = None,
    summary: "Callable[[R], Iterable[Line]] | None" = None,
) -> R:
    """Print the result of `ask`, even if it could not be stored, and say on stderr where it is stored."""
    from faceeater.analysis.experiment import NotSavedError
    from faceeater.reports.summaries import as_text, summary_of

    def print_result(result: Any) -> None:
        if as_json:
            print_json(result.data)
        else:
            click.echo(as_text((summary or summary_of)(result), bold=True))

    try:
        result = ask()
    except NotSavedError as error:
        print_result(error.result)
        raise
    print_result(result)
    if out is not None:
        click.echo(printable(f"Stored in {out}"), err=True)
    return result


def print_json(data: Any) -> None:
    """One JSON object on stdout."""
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def say(text: str = "", *, bold: bool = False) -> None:
    """One line on stdout."""
    click.secho(printable(text), bold=bold or None)
