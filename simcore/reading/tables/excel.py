"""The values in Excel's workbooks, each with its tab, row and column."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipInfo

import xlrd
from olefile import OleFileIO
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from faceeater.simcore.reading.tables.cells import UNCALCULATED, check_unpacked

MAX_UNPACKED_BYTES = 40_000_000  # about a million cells


class _Parser(WorkSheetParser):
    """openpyxl's own worksheets pad rows with empty cells, and show a formula or its value, never both."""

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        cell["formula"] = element.find(FORMULA_TAG) is not None
        is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        if cell["formula"] and cell["value"] is None and not is_empty_text:
            cell["value"] = UNCALCULATED
        return cell


def xlsx_values(data: bytes) -> Iterator[tuple[str, int, int, object]]:
    """Hidden tabs are never unpacked, and do not count towards the limit."""
    reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    archive = reader.archive
    check_unpacked(filter(_is_shared, archive.infolist()), MAX_UNPACKED_BYTES)
    reader.read_manifest()
    reader.read_workbook()
    tabs = {tab.name: link.target for tab, link in reader.parser.find_sheets() if tab.state == "visible"}
    check_unpacked(map(archive.getinfo, tabs.values()), MAX_UNPACKED_BYTES)
    reader.read_strings()
    apply_stylesheet(archive, reader.wb)  # a date is a number in a certain style
    book: Any = reader.wb
    to_recalculate = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read(reader.parser.workbook_part_name))
    for name, part in tabs.items():
        parser = _Parser(
            archive.open(part),
            reader.shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        cells = [cell for _, row in parser.parse() for cell in row if cell["value"] is not None]
        # Some programs that cannot calculate store 0 for every formula, and ask Excel to do it.
        stand_ins = to_recalculate and all(cell["value"] == 0 for cell in cells if cell["formula"])
        for cell in cells:
            value = UNCALCULATED if stand_ins and cell["formula"] else cell["value"]
            yield name, cell["row"], cell["column"], value


def _is_shared(part: ZipInfo) -> bool:
    """The texts, styles and lists that are read whichever tabs are."""
    return not part.filename.startswith(("xl/worksheets/", "xl/media/", "xl/calcChain"))


def xls_values(data: bytes) -> Iterator[tuple[str, int, int, object]]:
    """The format has at most 65,536 rows of 256 columns, so it needs no limit of ours."""
    archive = OleFileIO(io.BytesIO(data))  # xlrd's own unpacking can loop for ever on a damaged file
    stream = archive.openstream("Workbook" if archive.exists("Workbook") else "Book")
    book = xlrd.open_workbook(file_contents=stream.read(), logfile=io.StringIO(), ragged_rows=True)
    for tab in (tab for tab in book.sheets() if not tab.visibility):
        for row in range(tab.nrows):
            for column, kind in enumerate(tab.row_types(row)):
                if kind != xlrd.XL_CELL_EMPTY:
                    yield tab.name, row + 1, column + 1, _xls_value(kind, tab.cell_value(row, column), book)


def _xls_value(kind: int, value: Any, book: xlrd.Book) -> object:
    match kind:
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[value]
        case xlrd.XL_CELL_BOOLEAN:
            return bool(value)
        case xlrd.XL_CELL_DATE:
            return from_excel(value, MAC_EPOCH if book.datemode else WINDOWS_EPOCH)
        # xlwt cannot calculate, and stores empty text for every formula. It names no author.
        case xlrd.XL_CELL_TEXT if not value and not book.user_name:
            return UNCALCULATED
    return value
