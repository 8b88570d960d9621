"""What one row says by itself: whose scores of which round, or else a title or totals."""

import re
from typing import Literal, NamedTuple

from faceeater.analysis.playtests.sheets.blocks import Block
from faceeater.analysis.playtests.sheets.headings import KEYS, SCORES, UNUSED, Column, Roles, option_for
from faceeater.analysis.playtests.sheets.scores import marks_in, score_in
from faceeater.simcore.reading.tables.cells import Row
from faceeater.simcore.reading.words import plain, refuse, show

Kind = Literal["round", "total", "final", "statistic", "other"]

_LABELS: dict[Kind, re.Pattern[str]] = {
    "statistic": re.compile(r"(average|avg|mean|median|winner|place|rank|count)\W*"),
    "total": re.compile(r"\W*(sum\W*|(.* |sub)?totals?\b.*)"),
    "final": re.compile(r"(final( scores?)?|result|score)\W*"),
}
_DITTOS = ('"', "''", "\u201c", "\u201d", "\u3003")


class Entry(NamedTuple):
    """What one cell says. `player` is empty if it speaks for the whole table."""

    place: str
    line: int
    column: Column
    field: str
    player: str
    text: str


class Line(NamedTuple):
    """A row's kind, the cells that say which game, round or player it is of, and the rest, scores first."""

    row: Row
    kind: Kind
    keys: dict[Column, str]
    entries: list[Entry]


def kind_of_label(*labels: str) -> Kind | None:
    """The kind of row that a word such as "Total" heads."""
    texts = list(map(plain, labels))
    return next((kind for kind, pattern in _LABELS.items() if any(map(pattern.fullmatch, texts))), None)


def text_of(field: str, keys: dict[Column, str]) -> str:
    """The key of this field, if there is one."""
    return next((text for column, text in keys.items() if column.field == field), "")


def read_line(row: Row, block: Block, roles: Roles) -> Line:
    cells = [(block.columns[at], row.text(at)) for at in sorted(row.cells)]
    keys = {column: text for column, text in cells if column.field in KEYS and text not in _DITTOS}
    player = text_of("player", keys)
    role = roles.get(plain(player)) if roles else None
    is_title = len(cells) == 1 and cells[0][0].field in SCORES and score_in(cells[0][1]) is None
    entries = [] if is_title or role == "ignore" else _entries(row, block, player)
    labels = [text for text in keys.values() or [cells[0][1]] if not (role and text == player)]
    kind = kind_of_label(*labels) or ("round" if _is_round(block, keys, entries) else "other")
    return Line(row, kind, keys, entries)


def check_faults(line: Line, block: Block) -> None:
    """An error, or a formula that was never worked out, must not pass for an empty cell."""
    used = {*line.keys, *(entry.column for entry in line.entries)}
    for at, cell in line.row.cells.items():
        if cell.fault and (column := block.columns[at]) in used:
            way_out = f"If {show(column.heading)} is not needed, say {option_for(column.heading, 'ignore')}."
            refuse(cell.place, f"{cell.fault} {way_out}")


def _entries(row: Row, block: Block, player: str) -> list[Entry]:
    place, entries = row.place, []
    for at in sorted(row.cells):
        column = block.columns[at]
        is_spare = column.field == "total" and row.cells[at].fault and "score" in block.fields
        if column.field not in (*UNUSED, *KEYS) and not is_spare:
            entry = Entry(place, row.number, column, column.field, column.player or player, row.text(at))
            marks = marks_in(entry.text) if column.field in SCORES else ()
            entries += [entry, *(entry._replace(field=field, text="yes") for field in marks)]
    return sorted(entries, key=lambda entry: entry.field not in SCORES)


def _is_round(block: Block, keys: dict[Column, str], entries: list[Entry]) -> bool:
    if block.numbers_rounds:
        return any(column.field in ("round", "player") for column in keys)
    scores = [entry.text for entry in entries if entry.field in SCORES]
    if "player" in block.fields:
        return bool(keys and entries)
    return len(scores) > 1 or any(score_in(text) is not None for text in scores)
