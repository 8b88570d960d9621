"""CSV files as people save and type them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from faceeater.simcore.reading.tables.cells import Row, Tab, rows_of
from faceeater.simcore.reading.words import refuse

SEPARATORS = ",;\t|"
OPENING_ROWS = 50  # among which the headings are

_ESCAPE = "\uffff"  # no text holds this
_QUOTED = re.compile(r'(?:[^"]++|"")*+')


def read_delimited(text: str, count_headings: Callable[[list[Row]], int]) -> Tab:
    """The text's rows, numbered as a spreadsheet would show them."""
    text = re.sub(r"\r+\n?", "\n", text)
    widths: dict[int, int] = {}
    try:
        separator = _separator(text, count_headings)
        lines = io.StringIO(_with_strays_escaped(text, separator))
        rows = rows_of(_values(_records(lines, separator), widths))
    except csv.Error as error:
        refuse("", f"this cannot be read as CSV: {error}. Save it again, as .xlsx or CSV.")
    return Tab("", rows, separator, widths)


def _records(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, escapechar=_ESCAPE)


def _values(records: Iterable[list[str]], widths: dict[int, int]) -> Iterator[tuple[str, int, int, str]]:
    for number, fields in enumerate(records, 1):
        if any(fields):
            widths[number] = len(fields)
            yield from (("", number, column, field) for column, field in enumerate(fields, 1) if field)


def _separator(text: str, count_headings: Callable[[list[Row]], int]) -> str:
    """The one that reveals headings. Counting separators would be misled by a title, so it breaks ties."""
    filled = (line for line in io.StringIO(text) if line.strip(SEPARATORS + ' "\n'))
    opening = [line[:10_000] for line in islice(filled, OPENING_ROWS)]

    def merit(separator: str) -> tuple[int, int]:
        records = [next(_records([line], separator)) for line in opening]  # so that no quote joins two
        return count_headings(rows_of(_values(records, {}))), sum(separator in line for line in opening)

    return max(SEPARATORS, key=merit)


def _with_strays_escaped(text: str, separator: str) -> str:
    """A ditto mark, or a quotation that is never closed, is only text. CSV would let it swallow rows."""
    opening = re.compile(f'(?:^|(?<=[{separator}])) *"', re.MULTILINE)
    strays, at = [], 0
    while found := opening.search(text, at):
        start = found.end()
        end = next(_QUOTED.finditer(text, start)).end()
        if _quotes_a_cell(text, start, end, separator):
            at = end + 1
        else:
            strays.append(start - 1)
            at = start
    return _ESCAPE.join(text[start:end] for start, end in zip([0, *strays], [*strays, None], strict=True))


def _quotes_a_cell(text: str, start: int, end: int, separator: str) -> bool:
    """Whether the marks on either side of `text[start:end]` are a pair."""
    inside, borders = text[start:end].strip(" "), (separator, "\n")
    are_dittos = separator in inside and inside.startswith(borders) and inside.endswith(borders)
    if end == len(text) or are_dittos:
        return False
    if "\n" not in inside and not inside.endswith(separator):
        return True
    if not re.compile(f" *([{separator}\n]|$)").match(text, end + 1):
        return False
    if "\n" in inside:
        outside = text[text.rfind("\n", 0, start) + 1 : start] + text[end : end + 10_000].partition("\n")[0]
        if _is_like_a_row(inside, outside, separator):
            first, last = (text.count("\n", 0, at) + 1 for at in (start, end))
            refuse(
                f"line {first}",
                f"a quotation mark opens here and closes on line {last}, so the rows between would be lost "
                "in one cell. Delete the two marks.",
            )
    return True


def _is_like_a_row(inside: str, outside: str, separator: str) -> bool:
    """Whether a cell has as many separators as the rest of its row, and about as many numbers."""
    number = re.compile(rf"(?:^|(?<=[{separator}])) *[-+]?\d+ *(?=[{separator}]|$)", re.MULTILINE)
    within, around = len(number.findall(inside)), len(number.findall(outside))
    return inside.count(separator) >= outside.count(separator) and within > around / 2 > 0
