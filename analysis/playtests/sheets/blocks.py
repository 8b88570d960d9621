"""Finds a sheet's rows of headings, and checks that the rows under each line up with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from statistics import median_low

from faceeater.analysis.playtests.sheets.headings import (
    SCORES,
    UNUSED,
    Column,
    Layout,
    Roles,
    added_column,
    layout_of,
    option_for,
)
from faceeater.analysis.playtests.sheets.players import are_in_fives
from faceeater.analysis.playtests.sheets.scores import is_nothing, score_in
from faceeater.simcore.reading.tables.cells import Row, Tab, column_letters
from faceeater.simcore.reading.words import match, plain, refuse, show

_WORDS = re.compile(
    r"[^\w#=]*[^\W\d].*|[^\d#=]+|\d+[-/.:]\d\d?[-/.:]\d+.*|\d\d?:\d\d.*"
)  # or dates, or times
_THOUSANDS = re.compile(r"[-+]?(1?\d|\d[^\D05]),(\d{3})(?: .*)?")  # 55,350 is far likelier two scores


@dataclass
class Block:
    """A row of headings, and the rows under it."""

    tab: Tab
    headings: Row
    columns: Layout
    rows: list[Row]

    @cached_property
    def fields(self) -> set[str]:
        return {column.field for column in self.columns.values()}

    @cached_property
    def numbers_rounds(self) -> bool:
        return any(column.field == "round" or column.round for column in self.columns.values())


def count_headings(rows: list[Row], roles: Roles) -> int:
    """How many columns the first headings among these rows have."""
    return next((len(block.columns) for block in _split([Tab("", rows)], roles)), 0)


def find_blocks(tabs: list[Tab], roles: Roles, notes: list[str]) -> list[Block]:
    """Every block of a file, with a column for all that is filled in."""
    blocks = _split(tabs, roles)
    if not blocks:
        refuse(
            "",
            'no row of headings was found, such as "game, round, player, score" or "game, round, Ann, Bo, '
            f'Cy". If yours are other words, say what they hold, as in {option_for("Who played", "names")}.',
        )
    used = {block.tab.name for block in blocks}
    notes += [f"The tab {show(t.name)} has no headings, and is not used." for t in tabs if t.name not in used]
    for block in blocks:
        _settle_columns(block, roles, notes)
        _check_meanings(block)
        if block.tab.separator:
            _check_thousands(block)
            _check_widths(block)
    _check_roles(blocks, roles)
    return blocks


def _split(tabs: list[Tab], roles: Roles) -> list[Block]:
    """Beside tables that number their rounds, one that does not is a summary of them."""
    for needs_rounds in (True, False):
        if blocks := [block for tab in tabs for block in _blocks_of(tab, roles, needs_rounds)]:
            break
    return blocks


def _blocks_of(tab: Tab, roles: Roles, needs_rounds: bool) -> list[Block]:
    blocks: list[Block] = []
    for row, below in pairwise([*tab.rows, Row(tab.name, 0, {})]):
        # A note such as "deal" does not make headings of a row that has its round's number.
        known = blocks[-1].columns.items() if blocks else ()
        is_round = any(column.field == "round" and row.text(at).isdecimal() for at, column in known)
        if not is_round and (columns := layout_of(row, below, roles, needs_rounds=needs_rounds)):
            blocks.append(Block(tab, row, columns, []))
        elif blocks:
            blocks[-1].rows.append(row)
    return blocks


def _settle_columns(block: Block, roles: Roles, notes: list[str]) -> None:
    """Words under an unknown heading are no player's scores, and nor is what stands under no heading."""
    filled: dict[int, list[str]] = defaultdict(list)
    for row in block.rows:
        for at in row.cells:
            filled[at].append(row.text(at))
    for at, texts in sorted(filled.items()):
        column = block.columns.get(at)
        if column is None:
            heading = f"column {column_letters(at)}"
            block.columns[at] = added_column(heading, roles)
        elif column.player and column.field == "score":
            if plain(column.heading) not in roles and _are_words(texts):
                block.columns[at] = Column(column.heading, "")
            elif fault := block.headings.cells[at].fault:
                refuse(block.headings.cells[at].place, fault)
    notes += [f"The column {show(c.heading)} is not used." for c in block.columns.values() if not c.field]
    bare = {at for at in filled.keys() - block.headings.cells.keys() if block.columns[at].field == "remark"}
    strays = (cell for row in block.rows for at, cell in row.cells.items() if at in bare)
    notes += [f"What has no heading is not used, as in {cell.place}." for cell in islice(strays, 1)]


def _are_words(texts: list[str]) -> bool:
    texts = [text for text in texts if not is_nothing(text)]
    words = sum(score_in(text) is None and bool(_WORDS.fullmatch(text)) for text in texts)
    return words > 0.8 * len(texts)


def _check_meanings(block: Block) -> None:
    """Several columns may name a game together, as a date and a session do. Others must differ."""
    first: dict[object, Column] = {}
    for column in (c for c in block.columns.values() if c.field not in (*UNUSED, "game", "date")):
        other = first.setdefault((column.field, plain(column.player), column.round), column)
        if other is not column:
            fix = "Rename or delete one"
            if plain(other.heading) != plain(column.heading):
                fix += f", or say which to leave out, as in {option_for(column.heading, 'ignore')}"
            refuse(block.headings.place, f"two columns mean {show(other.heading)}. {fix}.")


def _check_widths(block: Block) -> None:
    """A typed row runs past the headings if a cell holds the separator. In a last note that does no harm."""
    width = block.tab.widths[block.headings.number]
    ends_in_note = width in block.columns and block.columns[width].field in UNUSED
    for row in (row for row in block.rows if max(row.cells) > width):
        numbers = _numbers_in(row)
        has_scores = any(block.columns[at].field in SCORES for at in numbers)
        if has_scores and not (ends_in_note and max(numbers) < width):
            refuse(row.place, "it has more cells than there are headings. Give every column a heading.")


def _check_thousands(block: Block) -> None:
    """An unquoted 1,530 is two cells, and pushes the rest of its row along."""
    pairs = list(_could_be_thousands(block)) if block.tab.separator == "," else []
    if not pairs:
        return
    numbers = {row.number: _numbers_in(row) for row in block.rows}
    rows_filled = Counter(at for row in numbers.values() for at in row)
    scoring = {at for at, column in block.columns.items() if column.field in SCORES}
    # Columns of words, whose numbers are so few that they may all have been pushed there.
    wordy = {
        at for at, c in block.columns.items() if c.field in ("", "remark") and rows_filled[at] <= len(pairs)
    }
    in_fives = are_in_fives(
        [n for row in numbers.values() for at, n in row.items() if at in scoring and abs(n) > 19]
    )
    widths = block.tab.widths
    usual_width = max(widths[block.headings.number], median_low(widths[number] for number in numbers))
    for row, at, found in pairs:
        pushed = {column for column in numbers[row.number] if column > at}
        has_room = any(column not in scoring or rows_filled[column] < rows_filled[at] for column in pushed)
        is_no_score = found[2].startswith("0") or (in_fives and int(found[1]) % 5)
        if widths[row.number] > usual_width or pushed & wordy or (has_room and is_no_score):
            refuse(
                row.cells[at].place,
                f"{show(found[0])} may be one score, whose comma pushes the rest of the row along. "
                f'Write it without the comma, or "{row.text(at)}.0" if that is a score of its own.',
            )


def _numbers_in(row: Row) -> dict[int, int]:
    return {at: number for at, cell in row.cells.items() if (number := score_in(cell.text)) is not None}


def _could_be_thousands(block: Block) -> Iterator[tuple[Row, int, re.Match[str]]]:
    for row in block.rows:
        for at in row.cells:
            if block.columns[at].field in SCORES and len(row.text(at)) <= 3:
                found = _THOUSANDS.fullmatch(plain(f"{row.text(at)},{row.text(at + 1)}"))
                if found and int(found[1]):
                    yield row, at, found


def _check_roles(blocks: list[Block], roles: Roles) -> None:
    """A role must be for a heading, or for a name that stands at the head of rows."""
    headings = [column.heading for block in blocks for column in block.columns.values()]
    for block in blocks:
        for at in (at for at, column in block.columns.items() if roles and column.field == "player"):
            headings += [row.text(at) for row in block.rows]
    known = {plain(heading): heading for heading in headings if heading}
    for heading in roles.keys() - known.keys():
        meant = match(heading, known.values(), "heading", "--column")
        refuse("--column", f"unknown heading {show(heading)}. Did you mean {show(meant)}?")
