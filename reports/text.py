"""A document as text for a terminal. Nothing here reads markup, so a user's text stays text."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import click

from faceeater.reports.charts import Chart
from faceeater.reports.charts.curves import Histogram
from faceeater.reports.document import (
    NO_FINDINGS,
    Block,
    Document,
    Download,
    Entries,
    Figure,
    Finding,
    Heading,
    Listing,
    Points,
    Section,
    Terms,
    Tiles,
)
from faceeater.reports.tables import Table, estimate_cell
from faceeater.simcore.notes import printable

_WIDEST_PROSE = 110
_UNLIMITED = 10_000


def as_text(document: Document, *, detail: bool = False, bold: bool = False) -> str:
    """Text that cannot drive a terminal. `detail` adds what a page has folded or further down."""
    width = shutil.get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else _UNLIMITED
    text = "\n".join(_Writer(document, width, detail, bold).lines()).strip("\n")
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if not "∞".encode(encoding, "ignore").decode(encoding):  # our own signs, for a console that lacks them
        text = text.translate(str.maketrans({"∞": "inf", "─": "-", "“": '"', "”": '"'}))
    return text.encode(encoding, "backslashreplace").decode(encoding)


@dataclass(frozen=True)
class _Writer:
    document: Document
    width: int
    detail: bool
    bold: bool

    def lines(self) -> Iterator[str]:
        document = self.document
        if document.title:
            yield self._heading(document.title)
        if document.facts:
            yield self._prose(". ".join(f"{label}: {fact}" for label, fact in document.facts.items()) + ".")
        yield from map(self._prose, document.notices)
        yield from self._sections(document.opening)
        if document.findings is not None:
            yield from ("", self._heading("What matters most") if document.findings else NO_FINDINGS)
        for number, finding in enumerate(document.findings or (), 1):
            yield from self._finding(finding, f"{number}. ")
        yield from self._sections(document.sections)
        if document.command:
            yield ""
            if more := [each.label for each in document.sections if each.detail and not self.detail]:
                yield self._prose(f"--detail adds the full tables, and: {', '.join(more)}.")
            yield printable(f"Reproduce: {document.command}")
        if document.page:
            yield from ("The page:", printable(document.page))

    def _sections(self, sections: Iterable[Section]) -> Iterator[str]:
        for section in sections:
            if (self.detail or not section.detail) and (lines := list(self._blocks(section.blocks))):
                yield from ("", self._heading(section.title), *lines) if section.title else lines

    def _blocks(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case Figure():
                    if self.detail or block.finding not in (self.document.findings or ()):
                        yield from self._finding(block.finding, "- ")
                    if self.detail and not block.chart.empty:
                        yield from (self._chart(block.chart), self._prose(block.caption), "")
                case Table() if block.rows and (self.detail or not block.folded):
                    yield from ("", self._heading(block.title)) if block.title else [""]
                    yield block.text(self.width)
                    yield from map(self._prose, filter(None, [f"{block.note} {block.sample}".strip()]))
                case Tiles():
                    rows = [[label, cell] for label, cell in block.cells.items()]
                    yield from self._blocks([Table("", "", ["", ""], rows, folded=False)])
                case Terms():
                    yield from (self._prose(f"{word}: {text}", "- ") for word, text in block.meanings.items())
                case Points():
                    yield from [self._prose(f"{block.label}:")] if block.label else []
                    yield from (self._prose(point, "- ") for point in block.points)
                case Listing():
                    yield from map(printable, filter(None, [block.label, block.text]))
                case Download():
                    yield self._prose(
                        f"{block.label} --out stores it, as {block.name} or under a name of yours."
                    )
                case Heading():
                    yield from ("", self._heading(block.text))
                case Entries() if self.detail:
                    for entry in block.entries:
                        yield from self._blocks([Heading(f"{entry.title}: {entry.tag}"), *entry.blocks])
                case str():
                    yield self._prose(block)

    def _chart(self, chart: Chart) -> str:
        if isinstance(chart, Histogram):
            return self._prose(chart.describe())
        cells = [
            [label, estimate_cell(found, percent=chart.percent, signed=chart.signed)]
            for label, found in chart.numbers()
        ]
        return Table("", "", ["", ""], cells).text(self.width)

    def _finding(self, finding: Finding, mark: str) -> Iterator[str]:
        yield self._heading(mark + finding.headline)
        if finding.detail:
            yield self._prose(f"{finding.detail} {finding.certainty}".strip(), " " * len(mark))

    def _heading(self, text: str) -> str:
        return click.style(printable(text), bold=True) if self.bold else printable(text)

    def _prose(self, text: str, mark: str = "") -> str:
        if self.width == _UNLIMITED:
            return mark + printable(text)
        width, indent = min(self.width, _WIDEST_PROSE), " " * len(mark)
        return textwrap.fill(
            printable(text), width, initial_indent=mark, subsequent_indent=indent, break_on_hyphens=False
        )
