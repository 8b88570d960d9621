"""Tells a file's format by its content, and reads it."""

import io
import os
import warnings
from collections.abc import Callable, Iterator
from itertools import groupby
from zipfile import ZipFile

from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.files import decode, place_of, read_bytes
from faceeater.simcore.reading.tables.cells import Row, Tab, rows_of
from faceeater.simcore.reading.tables.delimited import read_delimited
from faceeater.simcore.reading.words import located, refuse

MAX_FILE_BYTES = 10_000_000

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_tabs(path: str | os.PathLike[str], count_headings: Callable[[list[Row]], int]) -> list[Tab]:
    """The visible tabs that hold anything, of a CSV, .xlsx, .xls or .ods file.

    `count_headings` says how many headings some opening rows have. It settles a CSV file's separator.
    """
    with located(place_of(path)):
        data = read_bytes(path, MAX_FILE_BYTES, "a CSV or .xlsx file")
        if not data.startswith((_ZIP, _XLS)):
            return [read_delimited(decode(data, ""), count_headings)]
        try:
            with warnings.catch_warnings(action="ignore"):  # of styles and the like, which are not read
                rows = rows_of(_workbook_values(data))
        except (InputError, ImportError):
            raise
        except Exception:  # damage makes the libraries raise almost anything
            refuse("", "this is damaged, has a password, or is of another kind. Save it as .xlsx or CSV.")
    return [Tab(name, list(its_rows)) for name, its_rows in groupby(rows, lambda row: row.tab)]


def _workbook_values(data: bytes) -> Iterator[tuple[str, int, int, object]]:
    from faceeater.simcore.reading.tables import excel, ods  # slow to import

    if data.startswith(_XLS):
        return excel.xls_values(data)
    archive = ZipFile(io.BytesIO(data))
    return ods.values(archive) if ods.CONTENT in archive.namelist() else excel.xlsx_values(data)
