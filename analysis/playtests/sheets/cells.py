"""The rows of a CSV file or a workbook, as text."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from faceeater.analysis.playtests.sheets.headings import layout_of
from faceeater.simcore.reading import decode, read_bytes, refuse, show

MAX_FILE_BYTES = 10_000_000
MAX_CELLS = 5_000_000
SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADINGS = 50

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


class Row(NamedTuple):
    """A row that is not empty, and where it is."""

    place: str
    line: int
    cells: list[str]


def read_tabs(path: str | os.PathLike[str]) -> dict[str, list[Row]]:
    """The rows of each visible tab, by its name. A CSV file is one tab without a name."""
    data = read_bytes(path, MAX_FILE_BYTES, "a CSV or .xlsx file")
    return dict(_workbook(data)) if data.startswith(_WORKBOOKS) else {"": _csv(decode(data, ""))}


def _workbook(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    import fastexcel

    try:
        book = fastexcel.read_excel(data)
        for name in book.sheet_names:
            tab = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if tab.height * tab.width > MAX_CELLS:
                refuse(f"tab {show(name)}", f"it spans over {MAX_CELLS:,} cells. Delete the strays far away.")
            if tab.visible == "visible":
                yield name, _rows(tab.to_polars().fill_null("").iter_rows(), f"tab {show(name)}, ")
    except fastexcel.FastExcelError:
        refuse("", "this is damaged, has a password, or is no spreadsheet. Save it again, as .xlsx or CSV.")


def _csv(text: str) -> list[Row]:
    """Split by the separator that reveals headings. Counting separators would be misled by a title."""
    lines = io.StringIO(re.sub(r"\r+\n?", "\n", text)).readlines()
    opening = [line for line in lines if line.strip(SEPARATORS + ' "\n')][:ROWS_ABOVE_HEADINGS]

    def split(some: list[str], separator: str) -> list[Row]:
        return _rows(csv.reader(some, delimiter=separator, skipinitialspace=True), "")

    def columns(separator: str) -> int:
        rows = [row.cells for row in split(opening, separator)]
        pairs = zip(rows, [*rows[1:], []], strict=False)
        return next((len(row) for row, below in pairs if layout_of(row, below)), 0)

    try:
        return split(lines, max(SEPARATORS, key=columns))
    except csv.Error as error:
        refuse("", f"this cannot be read as CSV: {error}. Look for a quotation mark that is not closed.")


def _rows(table: Iterable[Iterable[str]], prefix: str) -> list[Row]:
    tidied = ([" ".join(cell.split()) for cell in cells] for cells in table)
    return [
        Row(f"{prefix}row {number}", number, cells) for number, cells in enumerate(tidied, 1) if any(cells)
    ]
