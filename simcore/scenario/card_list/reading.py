"""From a spreadsheet to the deck that it describes."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import REGULAR_NAME, check_titles
from faceeater.simcore.game.cards import PRINTED_CARDS, REGULAR_COPIES, Card
from faceeater.simcore.game.deck import edit_deck
from faceeater.simcore.game.limits import MAX_KINDS
from faceeater.simcore.game.mentions import kind_meant
from faceeater.simcore.notes import note, notes_off
from faceeater.simcore.reading.files import place_of
from faceeater.simcore.reading.inputs import is_input
from faceeater.simcore.reading.tables import Cell, Row, Tab, as_typed, column_letters, read_tabs
from faceeater.simcore.reading.tables.delimited import OPENING_ROWS
from faceeater.simcore.reading.values import FrozenDict
from faceeater.simcore.reading.words import about, listed, located, name_key, plain, refuse, show
from faceeater.simcore.scenario.card_list import columns
from faceeater.simcore.scenario.card_list.entries import Entry
from faceeater.simcore.scenario.card_list.faults import Faults

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
MAX_ROWS = 1000
MAX_COLUMNS = 2500  # every card may have numbers of its own
MOST_NAMES_SHOWN = 8

_NOTHING = ("-", "--", "n/a")  # as people fill a cell that does not apply
_TOTAL = re.compile(r"(grand |sub ?)?(totals?|sum):?")


@dataclass(frozen=True)
class CardList:
    """A list that has been read, and the deck after it."""

    file: str
    cards: tuple[Card, ...]
    entries: Sequence[Entry]

    def check_in(self, cards: Sequence[Card], sizes: Sequence[int]) -> None:
        """Try what only the whole scenario settles: copies at these sizes, and cards that effects name."""
        faults = Faults()
        listed_cards, final_cards = ({card.name: card for card in deck} for deck in (self.cards, cards))
        for entry in self.entries:
            written, card = listed_cards[entry.key], final_cards[entry.key]
            if "copies" in entry.cells and card.copies_by_size == written.copies_by_size:
                for players in sizes:
                    with faults.at(entry.cells["copies"], f"{card.name}, copies with {players} players"):
                        card.at(players)
            for name in card.definition.kinds_mentioned(card.numbers):
                if key := entry.key_that_names(name):
                    with faults.at(entry.cells[key], f"{card.name}, {key}"):
                        kind_meant(name, cards)
        with about("card_list"):
            faults.refuse_any(self.file)


@about("card_list")
def read_card_list(path: object, cards: Sequence[Card], folder: Path) -> CardList:
    """Each row changes `cards` as a `[cards]` table would. The path is relative to `folder`."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        refuse("card_list", f'expected the name of a file, such as "cards.xlsx"; got {show(path)}.')
    path = folder / os.path.expanduser(path)
    is_first_reading, file = not is_input(path), place_of(path)
    with located(file):
        reading = _Reading(read_tabs(path, columns.count_headings), cards)
        deck = reading.deck()
    reading.faults.refuse_any(file)
    for text in reading.notes() if is_first_reading else ():
        note(f"{file}: {text}")
    return CardList(file, deck, reading.entries)


class _Reading:
    def __init__(self, tabs: Sequence[Tab], cards: Sequence[Card]) -> None:
        self.cards, self.faults = cards, Faults()
        self.entries: list[Entry] = []
        self._own_columns: list[str] = []
        self._idle_rows: list[str] = []
        tabs = [tab for tab in tabs if tab.name != columns.HELP_TAB]
        headings = {tab.name: columns.heading_row(tab.rows[:OPENING_ROWS]) for tab in tabs}
        self._other_tabs = [name for name, row in headings.items() if not row]
        if not any(headings.values()):
            refuse(
                "",
                'a card list needs a column headed "name". `faceeater describe cards --out cards.xlsx` '
                "writes one to start from. A score sheet goes to `faceeater playtests`.",
            )
        for tab in tabs:
            if heading := headings[tab.name]:
                self._read_tab(tab, heading)
        if not (self.entries or self.faults):
            refuse("", "no row names a printed card, or gives a new one its effects. A row is a card.")

    def deck(self) -> tuple[Card, ...]:
        """The cards after every row. While there are faults, it only looks for more."""
        firsts: dict[str, Entry] = {}
        for entry in self.entries:
            if (first := firsts.setdefault(name_key(entry.key), entry)) is not entry:
                self.faults.add(entry.name_cell, f"{first.key} is also in {first.name_cell.place}. Keep one.")
        if len(firsts) > MAX_KINDS:
            refuse("", f"{len(firsts):,} kinds of card are more than the limit of {MAX_KINDS}.")
        with notes_off():
            for entry in self.entries:
                entry.check()
        self._check_titles(list(firsts.values()))
        if self.faults:
            return ()
        own = {entry.key: FrozenDict(entry.columns) for entry in self.entries if entry.columns}
        return tuple(
            replace(card, label=replace(card.label, columns=own[card.name])) if card.name in own else card
            for card in edit_deck(self.cards, {entry.name: entry.edit for entry in self.entries})
        )

    def notes(self) -> Iterator[str]:
        if self._own_columns:
            yield f"columns of your own, kept but unused: {_some(self._own_columns)}."
        if self._other_tabs:
            yield f'tabs that are not read, as they have no column "name": {_some(self._other_tabs)}.'
        if self._idle_rows:
            yield f"rows that are passed over, as they are no cards: {_some(self._idle_rows)}."
        named = {entry.key for entry in self.entries}
        missing = [card.name for card in self.cards if card.is_dealt and card.name not in named]
        if 0 < len(missing) < len(PRINTED_CARDS) / 2:
            yield (
                f"cards with no row stay in the deck: {_some(missing)}. To take one out, give it 0 copies. "
                "To rename one, keep its name and give it a title."
            )

    def _read_tab(self, tab: Tab, heading: Row) -> None:
        rows = [row for row in tab.rows if row.number > heading.number]
        if len(rows) + len(self.entries) > MAX_ROWS or len(heading.cells) > MAX_COLUMNS:
            refuse("", f"a card list has at most {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")
        keys = self._key_columns(heading)
        others = [
            at
            for at in heading.cells
            if at not in keys.values() and not columns.is_written_only(heading.text(at))
        ]
        name_at = keys.pop(columns.NAME)
        entries = []
        for row in rows:
            cells = {key: row.cells[at] for key, at in keys.items() if _is_filled(row, at)}
            if self._fits(row, heading, tab) and self._is_card(row, heading, tab, name_at, cells):
                entries.append((Entry(row.cells[name_at], cells, self.cards, self.faults), row))
        self._read_other_columns(heading, others, entries)
        for entry, _ in entries:
            if entry.card or entry.cells:
                self.entries.append(entry)
            else:
                self._idle_rows.append(entry.name)

    def _key_columns(self, heading: Row) -> dict[str, int]:
        keys = {columns.NAME: columns.name_column(heading) or 0}
        for at, cell in heading.cells.items():
            if (key := columns.key_of(heading.text(at))) and keys.setdefault(key, at) != at:
                self.faults.add(cell, f'"{key}" also heads column {column_letters(keys[key])}. Keep one.')
        return keys

    def _fits(self, row: Row, heading: Row, tab: Tab) -> bool:
        """In a CSV file, a separator that should have been quoted pushes the rest of its row along."""
        beyond = [cell for at, cell in row.cells.items() if at not in heading.cells]
        if not tab.separator or tab.widths[row.number] <= tab.widths[heading.number]:
            self._own_columns += [f"column {column_letters(cell.column)}" for cell in beyond]
            return True
        halves = [
            cell
            for at, cell in row.cells.items()
            if re.fullmatch(r"-?\d{1,3},\d{3}", f"{cell.text},{row.text(at + 1)}")
        ]
        if pushed := halves + beyond:
            self.faults.add(
                pushed[0],
                "the row has more cells than the headings. "
                f'Put "quotes" around a cell that holds {show(tab.separator)}.',
            )
        return not pushed

    def _is_card(self, row: Row, heading: Row, tab: Tab, name_at: int, cells: Mapping[str, Cell]) -> bool:
        name = row.text(name_at)
        only_copies = cells.keys() <= {"copies"}
        if name == heading.text(name_at) and all(row.text(at) == heading.text(at) for at in row.cells):
            return False
        if name and (fault := row.cells[name_at].fault):
            self.faults.add(row.cells[name_at], fault)
            return False
        if REGULAR_NAME.fullmatch(name):  # which the kit lists, for layout tools
            return not only_copies or any(cell.text != str(REGULAR_COPIES) for cell in cells.values())
        if only_copies and (_TOTAL.fullmatch(plain(name)) if name else _is_footer(row, heading, cells, tab)):
            self._idle_rows.append(name or row.place)
            return False
        if not name:
            self.faults.add(Cell(row.tab, row.number, name_at, ""), "this card has no name. Give it one.")
        return bool(name)

    def _read_other_columns(self, heading: Row, others: list[int], entries: list[tuple[Entry, Row]]) -> None:
        """A column is a number if some card uses one of its name, and otherwise the designer's own."""
        for entry, row in entries:
            for at in others:
                if at in row.cells and columns.number_of(heading.text(at), entry.uses):
                    entry.follow(row.cells[at])
        used = {*columns.PRINTED_NUMBERS, *(name for entry, _ in entries for name in entry.uses)}
        numbers = {at: name for at in others if (name := columns.number_of(heading.text(at), used))}
        for at in others:
            text = as_typed(heading.text(at))
            if at in numbers:
                is_marked = plain(text).startswith(columns.NUMBER_PREFIX)
                for entry, row in entries:
                    if _is_filled(row, at):
                        entry.add_number(numbers[at], row.cells[at], must_be_used=not is_marked)
            elif not columns.key_of(text):
                self._keep_own(heading.cells[at], used - set(numbers.values()), entries)

    def _keep_own(self, heading: Cell, numbers: set[str], entries: list[tuple[Entry, Row]]) -> None:
        text = " ".join(as_typed(heading.text).split())
        if meant := columns.nearly(text, numbers):
            self.faults.add(
                heading, f'unknown column {show(text)}. Did you mean "{meant}"? If it is your own, rename it.'
            )
        self._own_columns.append(text)
        for entry, row in entries:
            if heading.column in row.cells:
                entry.columns[text] = as_typed(row.cells[heading.column].text)

    def _check_titles(self, entries: Sequence[Entry]) -> None:
        shown = {card.name: card for card in self.cards}
        for entry in entries:
            card = shown.get(entry.key, Card(entry.key, 0))
            shown[entry.key] = replace(
                card, label=replace(card.label, title=entry.edit.get("title", card.label.title))
            )
        while True:
            try:
                with about("cards"):
                    check_titles(list(shown.values()))
                return
            except InputError as error:
                name = error.key.removeprefix("cards.").removesuffix(".title")
                if not (culprit := next((entry for entry in entries if entry.key == name), None)):
                    raise
                culprit.report(error)
                del shown[name]


def _is_footer(row: Row, heading: Row, cells: Mapping[str, Cell], tab: Tab) -> bool:
    """Whether a row with no name is a remark or the sum of the copies, and no card that has lost its name."""
    if copies := cells.get("copies"):
        above = (each.text(copies.column) for each in tab.rows if heading.number < each.number < row.number)
        return copies.text == str(sum(int(text) for text in above if re.fullmatch(r"[0-9]{1,3}", text)))
    return not any(columns.number_of(heading.text(at), columns.PRINTED_NUMBERS) for at in row.cells)


def _is_filled(row: Row, column: int) -> bool:
    return column in row.cells and plain(row.text(column)[:10]) not in ("", *_NOTHING)


def _some(names: Sequence[str]) -> str:
    names = [show(name) for name in dict.fromkeys(names)]
    if len(names) > MOST_NAMES_SHOWN:
        names[MOST_NAMES_SHOWN - 1 :] = [f"{len(names) - MOST_NAMES_SHOWN + 1} more"]
    return listed(names)
