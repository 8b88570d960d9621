"""The values in an OpenDocument workbook, each with its tab, row and column.

The format writes "this cell 16,384 times". Its libraries spell that out or load the whole tree, so the XML is
streamed here.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from faceeater.simcore.reading.tables.cells import UNCALCULATED, check_unpacked

CONTENT = "content.xml"
MAX_UNPACKED_BYTES = 150_000_000  # about a million cells

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def values(archive: ZipFile) -> Iterator[tuple[str, int, int, object]]:
    """Those of the visible tabs."""
    check_unpacked([archive.getinfo(CONTENT)], MAX_UNPACKED_BYTES)
    hiding_styles = set()
    name, visible, row = "", False, 1
    for event, element in iterparse(archive.open(CONTENT), ("start", "end")):
        if event == "start":
            if element.tag == f"{_TABLE}table":
                name, row = element.get(f"{_TABLE}name", ""), 1
                visible = element.get(f"{_TABLE}style-name") not in hiding_styles
        elif element.tag == f"{_STYLE}style":
            if any(child.get(f"{_TABLE}display") == "false" for child in element):
                hiding_styles.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-row":
            rows = range(row, row + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            if visible:
                for columns, value in _filled(element):
                    yield from ((name, at, column, value) for at in rows for column in columns)
            row = rows.stop
            element.clear()


def _filled(row: Element) -> Iterator[tuple[range, object]]:
    column = 1
    for cell in row:
        columns = range(column, column + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        if cell.tag == f"{_TABLE}table-cell" and (value := _value(cell)) != "":  # not one under a merge
            yield columns, value
        column = columns.stop


def _value(cell: Element) -> object:
    for space in cell.iter():
        space.text = _SPACES.get(space.tag, space.text)
    lines = ["".join(paragraph.itertext()) for paragraph in cell.findall(f"{_TEXT}p")]
    text = "\n".join(lines).strip()
    if (number := cell.get(f"{_OFFICE}value")) and not text.startswith(("#", "Err:")):
        return float(number)
    for kind in ("date", "boolean", "string"):
        if stored := cell.get(f"{_OFFICE}{kind}-value", "").strip():
            return stored
    return UNCALCULATED if f"{_TABLE}formula" in cell.attrib and not lines else text
