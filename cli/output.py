"""Prints results. Nothing here reads markup, so a user's text stays text."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from faceeater.simcore.running.progress import printable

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


def show(result: R, as_json: bool, summarize: Callable[[R], None], out: str | None = None) -> None:
    """Print the result as JSON or through `summarize`, and say on stderr where it is stored."""
    if as_json:
        print_json(result.to_dict())
    else:
        summarize(result)
    if out is not None:
        click.echo(printable(f"Stored in {out}"), err=True)


def print_json(data: Any) -> None:
    """One JSON object on stdout."""
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def say(text: str = "", *, bold: bool = False) -> None:
    """One line on stdout."""
    click.secho(printable(text), bold=bold or None)


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], *, title: str | None = None, align: str = ""
) -> None:
    """A plain table after a blank line. `align` has an `l` or `r` for each column; the default is left."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headings))
    for heading, side in zip(headings, align.ljust(len(headings), "l"), strict=True):
        table.add_column(
            Text(printable(heading)), justify="right" if side == "r" else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    say()
    if title:
        say(title, bold=True)
    console = Console()
    if not console.is_terminal:
        console.width = 10_000  # a file or a pipe gets whole lines
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))
