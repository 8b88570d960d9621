"""Cells, rows and tabs. Only what is filled in is kept, so a stray cell far away costs nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from zipfile import ZipInfo

from faceeater.simcore.reading.words import refuse, show

MAX_CELLS = 1_000_000
UNCALCULATED = "#UNCALCULATED!"  # the text of a formula whose value the file does not hold

_KEEP_LESS = "Copy what is needed to a new file."
_ERROR = re.compile(r"#(N/[AD]|NV|[A-Z][A-Z/0]+[!?]|#{2,})|Err:\d{3}")


class Cell(NamedTuple):
    """A cell that is not empty. Rows and columns count from 1, and a CSV file's tab has no name."""

    tab: str
    row: int
    column: int
    text: str

    @property
    def place(self) -> str:
        return f"{_row_place(self.tab, self.row)}, column {column_letters(self.column)}"

    @property
    def fault(self) -> str | None:
        """Why the cell has no value, and the fix."""
        if self.text == UNCALCULATED:
            return "its formula has no stored value. Recalculate the file in a spreadsheet, and save it."
        if _ERROR.fullmatch(self.text):
            return f"it holds the error {show(self.text)}. Mend the formula, or type the value."
        return None


class Row(NamedTuple):
    """A row that is not empty, with its cells by column."""

    tab: str
    number: int
    cells: dict[int, Cell]

    @property
    def place(self) -> str:
        return _row_place(self.tab, self.number)

    def text(self, column: int) -> str:
        """A cell's text on one line, or "" if it is empty."""
        return " ".join(self.cells[column].text.split()) if column in self.cells else ""


@dataclass(frozen=True)
class Tab:
    """A visible tab, or a CSV file. Only a CSV file has a separator, and `widths`: each row's fields."""

    name: str
    rows: list[Row]
    separator: str = ""
    widths: dict[int, int] = field(default_factory=dict)


def column_letters(column: int) -> str:
    """A for 1, and AA for 27."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def rows_of(values: Iterable[tuple[str, int, int, object]]) -> list[Row]:
    """Rows from each value's tab, row and column."""
    rows: dict[tuple[str, int], dict[int, Cell]] = {}
    filled = (Cell(tab, row, column, text) for tab, row, column, value in values if (text := _text(value)))
    for count, cell in enumerate(filled, 1):
        if count > MAX_CELLS:
            refuse("", f"it has more than the limit of {MAX_CELLS:,} filled cells. {_KEEP_LESS}")
        rows.setdefault((cell.tab, cell.row), {})[cell.column] = cell
    return [Row(tab, number, cells) for (tab, number), cells in rows.items()]


def check_unpacked(parts: Iterable[ZipInfo], limit: int) -> None:
    """Refuse a workbook by the sizes that its archive lists, before any time is spent on it."""
    if sum(part.file_size for part in parts) > limit:
        refuse("", f"it unpacks to more than the limit of {limit:,} bytes. {_KEEP_LESS}")


def _text(value: object) -> str:
    match value:
        case str():
            return value.strip()
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # as many digits as a spreadsheet shows
        case datetime():
            return str(value).removesuffix(" 00:00:00")
    return str(value)


def _row_place(tab: str, number: int) -> str:
    return f"tab {show(tab)}, row {number}" if tab else f"row {number}"
