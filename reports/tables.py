"""A table of text and estimates, as cells for the page, as terminal text and as CSV."""

import csv
import io
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from faceeater.analysis.findings.words import read, whole_parts
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.results.result import FORMULA_START
from faceeater.analysis.stats.estimates import Estimate
from faceeater.analysis.stats.text import format_parts
from faceeater.simcore.notes import printable


class Cell(NamedTuple):
    """What a cell shows, and the numbers that it is sorted by and exported as."""

    text: str
    value: float | None = None
    estimate: Estimate | None = None
    interval: str = ""


def estimate_cell(
    estimate: Estimate | Mapping[str, Any] | None, *, percent: bool = False, signed: bool = False
) -> Cell:
    """A cell for an estimate; None is a question that does not apply."""
    return _cell(estimate, lambda known: format_parts(known, percent=percent, signed=signed))


def share_cell(estimate: Estimate | Mapping[str, Any] | None) -> Cell:
    """A cell for a share."""
    return estimate_cell(estimate, percent=True)


def change_cell(estimate: Estimate | Mapping[str, Any] | None) -> Cell:
    """A cell for a difference between two shares."""
    return estimate_cell(estimate, percent=True, signed=True)


def measure_cell(
    key: str, estimate: Estimate | Mapping[str, Any] | None, *, difference: bool = False
) -> Cell:
    """A cell for a balance measure, or for a difference in one."""
    return _cell(estimate, lambda known: MEASURES[key].parts(known, change=difference))


def quantile_cell(estimate: Estimate | Mapping[str, Any]) -> Cell:
    """A cell for a quantile of whole numbers."""
    return _cell(estimate, whole_parts)


def _cell(
    estimate: Estimate | Mapping[str, Any] | None, write: Callable[[Estimate], tuple[str, str]]
) -> Cell:
    if estimate is None:
        return Cell("n/a")
    estimate = read(estimate)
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
    rows: Sequence[Sequence[Cell | str]]
    note: str = ""
    folded: bool = True
    counting: str = "games"  # what an estimate's `n` counts

    @property
    def cells(self) -> list[list[Cell]]:
        return [[cell if isinstance(cell, Cell) else Cell(cell) for cell in row] for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        return [any(isinstance(row[i], Cell) for row in self.rows) for i in range(len(self.headings))]

    @property
    def sample(self) -> str:
        """The number of games behind the estimates, in words."""
        sizes = {cell.estimate.n for row in self.cells for cell in row if cell.estimate}
        if not sizes:
            return ""
        games = f"{min(sizes):,}" if len(sizes) == 1 else f"{min(sizes):,} to {max(sizes):,}"
        return f"Under each estimate is its range, from {games} {self.counting}."

    def text(self, width: int) -> str:
        """For a terminal. To fit `width`, intervals go under their values and text wraps between words."""
        text = self._text(10_000, stacked=False)
        return text if max(map(len, text.split("\n"))) <= width else self._text(width, stacked=True)

    def _text(self, width: int, stacked: bool) -> str:
        from rich import box, cells, console, table, text

        form = "{}\n{}" if stacked else "{} ({})"
        rows = [
            [printable(form.format(cell.text, cell.interval) if cell.interval else cell.text) for cell in row]
            for row in self.cells
        ]
        grid = table.Table(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(self.headings)
        )
        for i, (heading, numeric) in enumerate(zip(map(printable, self.headings), self.numeric, strict=True)):
            unbroken = [
                *heading.split(),
                *(p for row in rows for p in row[i].split("\n" if numeric else None)),
            ]
            least = max(map(cells.cell_len, unbroken), default=1)
            side: Literal["left", "right"] = "right" if numeric else "left"
            grid.add_column(
                text.Text(heading),
                justify=side,
                min_width=least,
                width=least if numeric and stacked else None,
            )
        for row in rows:
            grid.add_row(*map(text.Text, row))
        page = io.StringIO()
        console.Console(file=page, width=width, color_system=None, force_jupyter=False).print(
            grid, crop=False
        )
        return "\n".join(line.rstrip() for line in page.getvalue().splitlines())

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


def _parts(cell: Cell, wide: bool) -> list[object]:
    if not wide:
        return [_no_formula(cell.text) if cell.value is None else cell.value]
    if not cell.estimate:
        return [""] * 4
    numbers = (cell.estimate.value, cell.estimate.low, cell.estimate.high)
    return [*(f"{number:.6g}" if math.isfinite(number) else "" for number in numbers), cell.estimate.n]


def _no_formula(text: str) -> str:
    return "'" + text if re.match(FORMULA_START, text) else text
