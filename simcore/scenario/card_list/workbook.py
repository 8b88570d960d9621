"""A card list as a workbook that is pleasant to edit."""

import io
import textwrap
from collections.abc import Sequence
from functools import partial

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.worksheet import Worksheet

from faceeater.simcore.game.language.vocabulary import CARD_KEYS
from faceeater.simcore.game.wording.glossary import glossary
from faceeater.simcore.reading.tables import as_text, as_typed, column_letters
from faceeater.simcore.scenario.card_list import columns
from faceeater.simcore.scenario.card_list.notation import NONE
from faceeater.simcore.scenario.card_list.writing import ListRow

WIDEST = 58  # characters
ROOM_FOR_WORDS = 24  # the least width of a column that the designer may write sentences in
LINE_HEIGHT = 15  # points
SPARE_ROWS = 70  # below the cards, formatted like them

_TEXT = "@"  # the format under which a spreadsheet takes "-50 * held" for text
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_CENTRED = Alignment(wrap_text=True, vertical="top", horizontal="center")
_RULED = Border(bottom=Side("thin", color="D9D9D9"))
_FONT = partial(Font, "Calibri", 11)  # that of the other cells
_HEADING, _HEADING_FILL = _FONT(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="3B4252")
_NOT_READ, _NOT_READ_FILL = _FONT(italic=True, color="595959"), PatternFill("solid", fgColor="F2F2F2")
_HELP = {
    "A row is a card": "Edit it, or add a row. To weigh the deck: faceeater impact cards.xlsx --quick",
    "To take a card out": "Give it 0 copies. A printed card that has no row stays in the deck.",
    "To rename a card": "Keep its name, and give it a title.",
    "An empty cell": f"Leaves a printed card as it is. To take a key away, write {NONE}.",
    columns.GENERATED_TEXT: "What the card did when the list was written. Not read: your words go in text.",
    "A new number": "Add a column, and use its heading in an effect. Other columns are yours.",
    "Effects": "One a line, or with ; between:\nscore who: target, points: 100; draw who: me, cards: 2",
    "Modes": "One a line:\nsteal, timing: own_turn -> take from: target, cards: 1",
    "In play": "One moment a line:\nturn_start, anyone: true -> draw who: me, cards: 2",
}


def xlsx_bytes(headings: Sequence[str], rows: Sequence[ListRow]) -> bytes:
    book = Workbook()
    cards = book.worksheets[0]
    cards.title = "Cards"
    _fill(cards, headings, [[row.get(heading) for heading in headings] for row in rows], SPARE_ROWS)
    cards.auto_filter.ref = f"A1:{column_letters(len(headings))}{len(rows) + 1}"
    words = [
        [word, f"{meaning} Takes {keys}." if keys else meaning, kind]
        for kind, word, keys, meaning in glossary()
    ]
    advice = [[topic, text, "this list"] for topic, text in _HELP.items()]
    _fill(book.create_sheet(columns.HELP_TAB), ["word", "meaning", "kind"], [*advice, *words], 0)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(
    tab: Worksheet, headings: Sequence[str], rows: Sequence[Sequence[int | str | None]], spare: int
) -> None:
    lines = [1] * len(rows)
    for at, heading in enumerate(headings):
        values = [row[at] for row in rows]
        is_words = _is_words(heading, values)
        longest = max((len(line) for value in values for line in str(value or "").splitlines()), default=0)
        least = ROOM_FOR_WORDS if is_words and not longest else 0
        width = min(max(longest + 2, len(heading) + 4, least), WIDEST)
        tab.column_dimensions[column_letters(at + 1)].width = width
        top = _put(tab, 1, at + 1, heading, is_words=is_words)
        top.font, top.fill = _HEADING, _HEADING_FILL
        for number, value in enumerate([*values, *[None] * spare], 2):
            cell = _put(tab, number, at + 1, value, is_words=is_words)
            if columns.is_written_only(heading):
                cell.font, cell.fill = _NOT_READ, _NOT_READ_FILL
        lines = [max(most, _lines(value, width)) for most, value in zip(lines, values, strict=True)]
    for number, count in enumerate(lines, 2):  # Excel fits a row to its wrapped text only as it is edited
        tab.row_dimensions[number].height = LINE_HEIGHT * count + 2
    tab.freeze_panes = "B2"


def _is_words(heading: str, values: Sequence[int | str | None]) -> bool:
    """A column of numbers stays one, so that it can be summed, or worked out by a formula."""
    if heading == "copies" or any(isinstance(value, int) for value in values):
        return False
    return heading in CARD_KEYS or any(values)


def _put(tab: Worksheet, row: int, column: int, value: int | str | None, *, is_words: bool) -> Cell:
    cell = tab.cell(row, column)
    assert isinstance(cell, Cell)
    if isinstance(value, str):
        text = ILLEGAL_CHARACTERS_RE.sub("", value)
        # Our own reader goes by a cell's text, whatever its type.
        is_misread = as_typed(text) != text or text.startswith(("#", "Err:", "("))
        cell.value = as_text(text) if is_misread else text
        cell.data_type = "s"  # or text that starts with = would be a formula
    else:
        cell.value = value
    if is_words or isinstance(value, str):
        cell.number_format = _TEXT
    cell.alignment, cell.border = _WRAPPED if is_words else _CENTRED, _RULED
    return cell


def _lines(value: int | str | None, width: int) -> int:
    return sum(len(textwrap.wrap(line, width)) or 1 for line in str(value or "").splitlines())
