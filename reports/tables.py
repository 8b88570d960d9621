"""A table of text and estimates, as cells for the page, as terminal text and as CSV."""

import csv
import io
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote

from rich.cells import cell_len

from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.notes import printable
from faceeater.simcore.reading.words import FORMULA_START
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.text import format_parts, whole_parts

COLUMN_GAP = 3
LONG_TEXT = 40  # characters
MOST_STACKED = 30  # rows


class Cell(NamedTuple):
    """What a cell shows, and the numbers that it is sorted by and exported as."""

    text: str
    value: float | None = None
    estimate: Estimate | None = None
    interval: str = ""


def estimate_cell(estimate: Estimate | None, *, percent: bool = False, signed: bool = False) -> Cell:
    """A cell for an estimate; None is a question that does not apply."""
    return _cell(estimate, lambda known: format_parts(known, percent=percent, signed=signed))


def share_cell(estimate: Estimate | None) -> Cell:
    """A cell for a share."""
    return estimate_cell(estimate, percent=True)


def change_cell(estimate: Estimate | None) -> Cell:
    """A cell for a difference between two shares."""
    return estimate_cell(estimate, percent=True, signed=True)


def measure_cell(key: str, estimate: Estimate | None, *, difference: bool = False) -> Cell:
    """A cell for a balance measure, or for a difference in one."""
    return _cell(estimate, lambda known: MEASURES[key].parts(known, change=difference))


def quantile_cell(estimate: Estimate) -> Cell:
    """A cell for a quantile of whole numbers."""
    return _cell(estimate, whole_parts)


def _cell(estimate: Estimate | None, write: Callable[[Estimate], tuple[str, str]]) -> Cell:
    if estimate is None:
        return Cell("n/a")
    text, interval = write(estimate)
    return Cell(text, estimate.value if math.isfinite(estimate.value) else None, estimate, interval)


def count_cell(count: int | None) -> Cell:
    """A cell for a whole number that is known exactly."""
    return Cell("") if count is None else Cell(f"{count:,}", count)


@dataclass(frozen=True)
class Table:
    """`name` is the anchor and the CSV's file name. A table that only backs a figure starts `folded`."""

    name: str
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell | str | object]]  # anything else is shown as text
    note: str = ""
    folded: bool = True
    counting: str = "games"  # what an estimate's `n` counts

    @property
    def cells(self) -> list[list[Cell]]:
        return [[cell if isinstance(cell, Cell) else Cell(str(cell)) for cell in row] for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        return [any(isinstance(row[i], Cell) for row in self.rows) for i in range(len(self.headings))]

    @property
    def is_prose(self) -> bool:
        """Whether it holds sentences and no numbers, so that a phone sets its cells one under another."""
        return not any(self.numeric) and any(len(str(cell)) > LONG_TEXT for row in self.rows for cell in row)

    @property
    def is_stacked(self) -> bool:
        """Whether a phone sets each row as a block. A long table of numbers scrolls sideways instead."""
        return self.is_prose or (len(self.headings) > 3 and len(self.rows) <= MOST_STACKED)

    @property
    def sample(self) -> str:
        """The number of games behind the estimates, in words."""
        sizes = {cell.estimate.n for row in self.cells for cell in row if cell.estimate}
        if not sizes:
            return ""
        games = f"{min(sizes):,}" if len(sizes) == 1 else f"{min(sizes):,} to {max(sizes):,}"
        each = ", each played from every seat" if self.counting == "deals" else ""
        return f"Each estimate has its range, from {games} {self.counting}{each}."

    def text(self, width: int) -> str:
        """For a terminal. To fit `width`, intervals go under their values and text wraps between words.

        If that is not enough, half of the columns go in a second table.
        """
        for form in ("{} ({})", "{}\n{}"):
            rows = [
                [
                    printable(form.format(cell.text, cell.interval) if cell.interval else cell.text)
                    for cell in row
                ]
                for row in [list(map(Cell, self.headings)), *self.cells]
            ]
            widths = [_widest(column, "\n") for column in zip(*rows, strict=True)]
            excess = sum(widths) + COLUMN_GAP * (len(widths) - 1) - width
            labels = [each for each, numeric in zip(widths, self.numeric, strict=True) if not numeric]
            if excess <= max(labels, default=0) // 3:  # to wrap the longest labels costs fewer lines
                break
        least = [
            max(_widest([heading], None), _widest(texts, "\n" if numeric else None))
            for (heading, *texts), numeric in zip(zip(*rows, strict=True), self.numeric, strict=True)
        ]
        if excess > sum(widths) - sum(least) and (halves := self._halves()):
            return "\n\n".join(half.text(width) for half in halves)
        for _ in range(min(excess, sum(widths) - sum(least))):
            widths[max(range(len(widths)), key=lambda i: widths[i] - least[i])] -= 1

        lines = [line for row in rows for line in _lines(row, widths, self.numeric)]
        head = len(_lines(rows[0], widths, self.numeric))
        rule = "─" * (sum(widths) + COLUMN_GAP * (len(widths) - 1))
        return "\n".join([*lines[:head], rule, *lines[head:]] if any(self.headings) else lines[head:])

    def _halves(self) -> list["Table"]:
        """Each repeats the columns that name a row: those before the first estimate."""
        cells, count = self.cells, len(self.headings)
        names = next((i for i in range(count) if any(row[i].estimate for row in cells)), count)
        if count - names < 2:
            return []
        middle = (names + count + 1) // 2
        return [
            replace(
                self,
                headings=[self.headings[i] for i in kept],
                rows=[[row[i] for i in kept] for row in self.rows],
            )
            for kept in (range(middle), [*range(names), *range(middle, count)])
        ]

    def csv(self) -> str:
        """Unrounded, with shares as fractions. An estimate takes four columns: value, low, high and games."""
        cells = self.cells
        wide = [any(row[i].estimate for row in cells) for i in range(len(self.headings))]
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(
            _no_formula(heading + part)
            for heading, is_wide in zip(self.headings, wide, strict=True)
            for part in (("", " (low)", " (high)", f" ({self.counting})") if is_wide else ("",))
        )
        for row in cells:
            writer.writerow(
                part for cell, is_wide in zip(row, wide, strict=True) for part in _parts(cell, is_wide)
            )
        return text.getvalue()

    def csv_address(self) -> str:
        """The CSV as a link's target. The byte-order mark tells Excel that it is UTF-8."""
        return "data:text/csv;charset=utf-8," + quote("\ufeff" + self.csv(), safe=",()")


def _lines(row: Sequence[str], widths: Sequence[int], numeric: Sequence[bool]) -> list[str]:
    """One row, wrapped and padded. A table of rich's own takes a second for a thousand rows."""
    columns = []
    for text, width, is_numeric in zip(row, widths, numeric, strict=True):
        lines = [
            part
            for line in text.split("\n")
            for part in ([line] if cell_len(line) <= width else _wrapped(line, width))
        ]
        gaps = [" " * (width - cell_len(line)) for line in lines]
        columns.append(
            [gap + line if is_numeric else line + gap for gap, line in zip(gaps, lines, strict=True)]
        )
    for column, width in zip(columns, widths, strict=True):
        column += [" " * width] * (max(map(len, columns)) - len(column))
    return [(" " * COLUMN_GAP).join(line).rstrip() for line in zip(*columns, strict=True)]


def _wrapped(line: str, width: int) -> list[str]:
    letters = max(1, width * len(line) // cell_len(line))  # some are two cells wide
    return textwrap.wrap(line, letters, break_long_words=False, break_on_hyphens=False)


def _widest(texts: Iterable[str], separator: str | None) -> int:
    """The width of the widest line, or without a separator of the widest word."""
    return max([1, *(cell_len(piece) for text in texts for piece in text.split(separator))])


def _parts(cell: Cell, wide: bool) -> list[object]:
    if not wide:
        return [_no_formula(cell.text) if cell.value is None else cell.value]
    if not cell.estimate:
        return [""] * 4
    numbers = (cell.estimate.value, cell.estimate.low, cell.estimate.high)
    return [
        *(repr(float(number)).removesuffix(".0") if math.isfinite(number) else "" for number in numbers),
        cell.estimate.n,
    ]


def _no_formula(text: str) -> str:
    return "'" + text if re.match(FORMULA_START, text) else text
