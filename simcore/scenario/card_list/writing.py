"""A deck as the rows of a card list, which read back to the same cards."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.deck import card_edits, card_table
from faceeater.simcore.game.language.vocabulary import CARD_KEYS
from faceeater.simcore.reading.tables import as_text
from faceeater.simcore.reading.words import name_key
from faceeater.simcore.scenario.card_list import columns
from faceeater.simcore.scenario.card_list.notation import write_cell
from faceeater.simcore.scenario.game import Game

ListRow: TypeAlias = dict[str, int | str]  # by heading; a cell that is absent is empty

_FIRST = (columns.NAME, "copies", columns.GENERATED_TEXT)
_DOINGS = ("effects", "modes")
_KEYS = tuple(key for key in dict.fromkeys((*_DOINGS, *CARD_KEYS)) if key not in (*_FIRST, "numbers"))


def list_rows(game: Game) -> tuple[list[str], list[ListRow]]:
    """The headings, and a row for each card. Its numbers stand beside its text, which they change."""
    tables = {card.name: _whole_table(card) for card in game.cards}
    own = list(dict.fromkeys(heading for card in game.cards for heading in card.label.columns))
    numbers = _number_headings(game.cards, tables, own)
    rows: list[ListRow] = []
    for card in game.cards:
        table = tables[card.name]
        row: ListRow = {columns.NAME: card.name, columns.GENERATED_TEXT: game.text_of(card)}
        row |= {numbers[name]: number for name, number in table.pop("numbers", {}).items()}
        rows.append(
            row | {key: write_cell(key, value) for key, value in table.items()} | dict(card.label.columns)
        )
    return [*_FIRST, *numbers.values(), *_KEYS, *own], rows


def csv_bytes(headings: Sequence[str], rows: Sequence[ListRow]) -> bytes:
    """With a byte order mark, without which Excel takes it for the local code page."""
    text = io.StringIO()
    cells = [headings, *([row.get(heading, "") for heading in headings] for row in rows)]
    csv.writer(text).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in cells
    )
    return text.getvalue().encode("utf-8-sig")


def _whole_table(card: Card) -> dict[str, Any]:
    """All of the card, so that its row can be copied; and what it no longer has of the printed one."""
    table = card_table(card)
    edits = {key: value for key, value in card_edits(card).items() if key in CARD_KEYS}
    return edits | table


def _number_headings(cards: Sequence[Card], tables: Mapping[str, Any], own: Sequence[str]) -> dict[str, str]:
    """By the number's name. The printed ones come first."""
    held = [(card, name) for card in cards for name in tables[card.name].get("numbers", {})]
    unused = {name for card, name in held if name not in card.definition.numbers_used({})}
    taken = {name_key(heading) for heading in own}
    names = {name for _, name in held}
    return {
        name: columns.NUMBER_PREFIX + name
        if name in unused or name_key(name) in taken or columns.key_of(name) or columns.is_written_only(name)
        else name
        for name in dict.fromkeys([*columns.PRINTED_NUMBERS, *(name for _, name in held)])
        if name in names
    }
