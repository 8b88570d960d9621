"""A table of text and estimates, as cells for the page and as CSV."""

import csv
import io
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from faceeater.analysis.findings.words import whole_parts
from faceeater.analysis.results.result import FORMULA_START
from faceeater.analysis.stats.estimates import Estimate
from faceeater.analysis.stats.text import format_parts


class Cell(NamedTuple):
    """What a cell shows, and the numbers that it is sorted by and exported as."""

    text: str
    value: float | None = None
    estimate: Estimate | None = None
    interval: str = ""


def estimate_cell(stored: Mapping[str, Any] | None, *, percent: bool = False, signed: bool = False) -> Cell:
    """A cell for the JSON form of an estimate; None is a question that does not apply."""
    if stored is None:
        return Cell("n/a")
    estimate = Estimate.from_dict(stored)
    text, interval = format_parts(estimate, percent=percent, signed=signed)
    return Cell(text, stored["value"], estimate, interval)


def share_cell(stored: Mapping[str, Any] | None) -> Cell:
    """A cell for a share."""
    return estimate_cell(stored, percent=True)


def change_cell(stored: Mapping[str, Any] | None) -> Cell:
    """A cell for a difference between two shares."""
    return estimate_cell(stored, percent=True, signed=True)


def quantile_cell(stored: Mapping[str, Any]) -> Cell:
    """A cell for a quantile of whole numbers."""
    text, interval = whole_parts(stored)
    return Cell(text, stored["value"], Estimate.from_dict(stored), interval)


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
