"""What each command prints: a function named for it, which yields lines, headings and tables."""

import shutil
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import click

from faceeater.analysis.results import Result
from faceeater.reports.page import Heading
from faceeater.reports.tables import Table
from faceeater.simcore.notes import printable

Line = str | Heading | Table

# Imported on use, so that one command does not wait for the libraries of another.
_HOMES = {
    "batch": "run",
    "bench": "bench",
    "compare": "changes",
    "describe": "describe",
    "impact": "cards",
    "judge": "games",
    "mrface": "mrface",
    "playtests": "playtests",
    "rebalance": "changes",
    "replay": "games",
    "report": "run",
    "simulate": "run",
    "study": "study",
    "tournament": "policies",
    "train": "training",
    "tune": "policies",
}


def summary_of(result: Result[Any]) -> Iterable[Line]:
    """The summary of a result of any kind."""
    lines: Iterable[Line] = getattr(import_module(f"{__name__}.{_HOMES[result.kind]}"), result.kind)(result)
    return lines


def as_text(lines: Iterable[Line], *, bold: bool = False) -> str:
    """The lines as text that cannot drive a terminal. Tables fit a terminal; a file gets whole rows."""
    width = shutil.get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else 10_000

    def heading(text: str) -> str:
        return click.style(printable(text), bold=True) if bold else printable(text)

    texts = []
    for line in lines:
        if isinstance(line, Table):
            texts += ["", *([heading(line.title)] if line.title else []), line.text(width)]
        else:
            texts.append(heading(line.text) if isinstance(line, Heading) else printable(line))
    return _encodable("\n".join(texts))


def _encodable(text: str) -> str:
    """`text` for a stdout that may not be UTF-8: our own signs in ASCII, and what else it lacks escaped."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if not "∞".encode(encoding, "ignore").decode(encoding):
        text = text.replace("∞", "inf").replace("─", "-")
    return text.encode(encoding, "backslashreplace").decode(encoding)
