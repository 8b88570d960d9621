"""A document as text for a terminal. Nothing here reads markup, so a user's text stays text."""

import codecs
import re
import shlex
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import click

from faceeater.reports.charts import Chart
from faceeater.reports.charts.curves import Histogram
from faceeater.reports.document import (
    BRACKETS,
    NO_FINDINGS,
    Block,
    Document,
    Entries,
    Figure,
    Finding,
    Heading,
    Listing,
    Offer,
    Points,
    Section,
    Step,
    Terms,
    Tiles,
    in_a_line,
)
from faceeater.reports.tables import Table, estimate_cell
from faceeater.simcore.notes import printable
from faceeater.simcore.shell import for_this_shell

_WIDEST_PROSE = 110
_UNLIMITED = 10_000
# Even those that a code page has, since Windows writes a pipe in one code page and reads it in another.
_SIGNS_IN_ASCII = str.maketrans({"∞": "inf", "─": "-", "“": '"', "”": '"', "±": "+/-"})


def as_text(document: Document, *, detail: bool = False, bold: bool = False) -> str:
    """Text that cannot drive a terminal. `detail` adds what a page has folded or further down."""
    width = shutil.get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else _UNLIMITED
    text = "\n".join(_Writer(document, width, detail, bold).lines()).strip("\n")
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if not codecs.lookup(encoding).name.startswith("utf"):
        text = text.translate(_SIGNS_IN_ASCII)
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
            yield self._prose(in_a_line(document.facts))
        yield from map(self._prose, filter(None, [document.players, *document.notices]))
        if document.unsettled and not document.opening:
            yield from ("", *self._step(document.unsettled))
        for answer in document.opening[:1]:
            yield from ("", self._heading(answer.title))
            yield from self._blocks(filter(None, [document.unsettled, *answer.blocks]))
        yield from self._sections(document.opening[1:])
        if document.lists_findings:
            yield from ("", self._heading("What matters most"))
            if not document.findings:
                yield self._prose(NO_FINDINGS)
        for number, finding in enumerate(self._leading, 1):
            yield from self._finding(finding, f"{number}. ")
        yield from self._sections(document.sections)
        yield ""
        if document.findings is not None:
            yield self._prose(BRACKETS)
        if not self.detail and (more := [each.label for each in document.sections if each.on_request]):
            yield self._prose(f"--detail adds the full tables, and: {', '.join(more)}.")
        if document.command:
            yield printable(f"Reproduce: {for_this_shell(document.command)}")
        if document.page:
            yield from ("The page:", printable(document.page))

    @property
    def _leading(self) -> Sequence[Finding]:
        if not self.document.lists_findings:
            return ()
        return (self.document.findings or ())[: None if self.detail else self.document.leading]

    def _sections(self, sections: Iterable[Section]) -> Iterator[str]:
        for section in sections:
            if (self.detail or not section.on_request) and (lines := list(self._blocks(section.blocks))):
                if section.title:
                    yield from ("", self._heading(section.title))
                yield from lines

    def _blocks(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case Figure():
                    is_answer = any(block.finding.headline == each.title for each in self.document.opening)
                    if self.detail or not (is_answer or block.finding in self._leading):
                        yield from self._finding(block.finding, "- ")
                    if self.detail and not block.chart.empty:
                        yield from (self._chart(block.chart), self._prose(block.caption), "")
                case Table() if block.rows and (self.detail or not block.folded):
                    yield from self._table(block)
                case Tiles():
                    yield from self._table(Table("", "", ["", ""], list(block.cells.items())))
                case Terms():
                    for term, meaning in block.meanings.items():
                        yield self._prose(f"{term}: {meaning}", hanging=2)
                case Points():
                    if block.label:
                        yield self._prose(f"{block.label}:")
                    yield from (self._prose(f"- {point}", hanging=2) for point in block.points)
                case Listing():
                    if block.label:
                        yield self._prose(block.label)
                    yield printable(block.text)
                case Step():
                    yield from self._step(block)
                case Offer():
                    yield from self._offer(block)
                case Heading():
                    yield from ("", self._heading(block.text))
                case Entries() if self.detail:
                    for entry in block.entries:
                        yield from self._blocks([Heading(f"{entry.title}: {entry.tag}"), *entry.blocks])
                case str():
                    yield self._prose(block)

    def _step(self, step: Step) -> Iterator[str]:
        yield from (self._prose(step.label), printable(f"    {for_this_shell(step.command)}"))

    def _offer(self, offer: Offer) -> Iterator[str]:
        is_shown = offer.is_readable and (self.detail or not offer.path)
        if offer.path:
            where = f"It is stored as {offer.path}."
        elif is_shown:
            where = f"Save these lines as {offer.name}:"
        else:
            where = f"It is too long to print. Store the result, to have it as {offer.name}."
        yield self._prose(f"{offer.label} {where}")
        if is_shown:
            yield from ("", printable(offer.text.strip()), "")
        name = re.compile(rf"(?<= ){re.escape(shlex.quote(offer.name))}(?= |$)")
        for step in offer.steps:
            command = shlex.quote(offer.path or offer.name).join(name.split(step.command))
            yield from self._step(Step(step.label, command))

    def _table(self, table: Table) -> Iterator[str]:
        yield ""
        if table.title:
            yield self._heading(table.title)
        yield table.text(self.width)
        if note := f"{table.note} {table.sample}".strip():
            yield self._prose(note)

    def _chart(self, chart: Chart) -> str:
        if isinstance(chart, Histogram):
            return self._prose(chart.describe())
        cells = [
            [label, estimate_cell(found, percent=chart.percent, signed=chart.signed)]
            for label, found in chart.numbers()
        ]
        return Table("", "", ["", ""], cells).text(self.width)

    def _finding(self, finding: Finding, mark: str) -> Iterator[str]:
        yield self._heading(mark + finding.headline, len(mark))
        if finding.detail:
            yield self._prose(f"{'':{len(mark)}}{finding.detail} {finding.certainty}".rstrip(), len(mark))

    def _heading(self, text: str, hanging: int = 0) -> str:
        wrapped = self._prose(text, hanging)
        return click.style(wrapped, bold=True) if self.bold else wrapped

    def _prose(self, text: str, hanging: int = 0) -> str:
        """Wrapped for a terminal, with the lines after the first indented by `hanging`."""
        if self.width == _UNLIMITED:
            return printable(text)
        return textwrap.fill(
            printable(text),
            min(self.width, _WIDEST_PROSE),
            subsequent_indent=" " * hanging,
            break_long_words=False,
            break_on_hyphens=False,
        )
