"""One row of a card list, as the table that a scenario file would have for its card."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import known_card
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.deck import edit_deck
from faceeater.simcore.game.labels import LABEL_KEYS
from faceeater.simcore.game.language import reader
from faceeater.simcore.game.language.definition import UNPLAYED
from faceeater.simcore.game.language.expression import names_in, parse, tidy
from faceeater.simcore.game.paths import NESTED
from faceeater.simcore.reading.tables import Cell, as_typed
from faceeater.simcore.reading.words import about, plain, refuse, show
from faceeater.simcore.scenario.card_list.faults import Faults
from faceeater.simcore.scenario.card_list.notation import read_cell

_STAND_ALONE = ("copies", "blank", *LABEL_KEYS)  # keys that are right or wrong whatever the card does
_ANY_CARD = "Cancel"
_NUMBERS_TABLE = re.compile(r"add numbers = \{ (\w+) = 1 \}")  # advice for a scenario file
_NEGATIVE = re.compile(r"\((\d[\d,.]*)\)|(\d[\d,.]*)-")  # in the formats of accounts
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{1,2}:\d\d")


class Entry:
    """Each cell is first read alone, so that one fault hides no other."""

    def __init__(
        self, name_cell: Cell, keys: Mapping[str, Cell], cards: Sequence[Card], faults: Faults
    ) -> None:
        self.name_cell, self.name = name_cell, " ".join(as_typed(name_cell.text).split())
        self.card = known_card(self.name, cards)
        self.cells = dict(keys)  # of its keys, and later of its numbers too
        self.edit: dict[str, Any] = {}
        self.uses: set[str] = set()  # the names of numbers
        self.columns: dict[str, str] = {}  # the designer's own
        self._cards, self._faults, self._is_whole = cards, faults, True
        for key, cell in keys.items():
            before = len(faults)
            with faults.at(cell, f"{self.name}, {key}"):
                self._read_key(key, cell)
            if len(faults) > before and key not in _STAND_ALONE:
                self._is_whole = False
                self.uses |= set(re.findall(r"\w+", plain(cell.text[:10_000])))  # it may use any of these
        for model in filter(None, [self.card, known_card(str(self.edit.get("like", "")))]):
            self.uses |= {*model.numbers, *model.definition.numbers_used(model.numbers)}

    @property
    def key(self) -> str:
        """The name that its card has in the deck."""
        return self.card.name if self.card else self.name

    def key_that_names(self, card: str) -> str | None:
        """The key of the cell whose effects mention this card."""
        keys = (key for key in (*NESTED, "only_if") if key in self.cells)
        return next((key for key in keys if plain(card) in plain(self.cells[key].text)), None)

    def follow(self, number: Cell) -> None:
        """A number that is an expression uses further ones. What is wrong with it is told later."""
        with suppress(InputError):
            self.uses |= set(names_in(parse(tidy(as_typed(number.text)))))

    def add_number(self, name: str, cell: Cell, *, must_be_used: bool) -> None:
        self.cells[name] = cell
        before = len(self._faults)
        with self._faults.at(cell, f"{self.name}, {name}"):
            if must_be_used and name not in self.uses and self._is_whole:
                refuse("", f"nothing on this card uses {name}. Empty the cell, or use it in an effect.")
            if name in self.edit.get("numbers", {}):
                refuse("", "the row gives this number twice. Keep one.")
            value = _value_text(cell)
            reader.read_number(value, "")
            self.edit.setdefault("numbers", {})[name] = value
        if len(self._faults) > before and name in self.uses:
            self._stand_in_for(name)

    def check(self) -> None:
        """Try the card as a whole, and again without each number that is at fault."""
        while self._is_whole:
            try:
                edit_deck(self._cards, {self.name: self.edit})
                return
            except InputError as error:
                key = self.report(error)
            self._is_whole = key in self.edit.get("numbers", {})
            if self._is_whole:
                self._stand_in_for(key)

    def report(self, error: InputError) -> str:
        """Put an error about this card at the cell of its key, and give that key."""
        path = error.key.removeprefix(f"cards.{self.key}").removeprefix(".")
        head, _, rest = path.partition(".")
        key = rest if head == "numbers" and rest in self.cells else head
        cell = self.cells.get(key) or self.cells.get("effects") or self.cells.get("modes") or self.name_cell
        problem = _NUMBERS_TABLE.sub(r'give it a value in a column headed "\1"', error.problem)
        self._faults.add(cell, problem, f"{self.name}, {path}" if path else self.name)
        return key

    def _stand_in_for(self, number: str) -> None:
        """A printed number has its default. Without any other, the rest of the card cannot be tried."""
        self.edit.get("numbers", {}).pop(number, None)
        self._is_whole &= bool(self.card and number in self.card.numbers)

    def _read_key(self, key: str, cell: Cell) -> None:
        value = read_cell(key, _value_text(cell, is_words=key in LABEL_KEYS))
        if key in _STAND_ALONE:
            edit_deck(self._cards, {self.card.name if self.card else _ANY_CARD: {key: value}})
        elif isinstance(value, list):
            for place, part in enumerate(value, 1):
                self._read_part(key, [part], place)
        else:
            self._read_part(key, value, 1)
        if value != "" or key != "like":
            self.edit[key] = value

    def _read_part(self, key: str, value: object, place: int) -> None:
        """One effect or mode of a cell, or all of a cell that has no parts."""
        try:
            with about(key):
                definition = reader.edit_definition(UNPLAYED, {key: value}, key)
        except InputError as error:
            path = re.sub(rf"^{key}\.1\b", f"{key}.{place}", error.key.removeprefix(f"{key}."))
            self._faults.add(self.cells[key], error.problem, f"{self.name}, {path}")
        else:
            self.uses |= definition.numbers_used({}) if definition != UNPLAYED else set()


def _value_text(cell: Cell, *, is_words: bool = False) -> str:
    if cell.fault:
        refuse("", f"{cell.fault} For text that starts with =, + or -, type an apostrophe first.")
    if not is_words and _DATE.match(cell.text):
        refuse(
            "",
            f"{show(cell.text)} is a date or a time. For a fraction such as 3/4, type an apostrophe first.",
        )
    if not is_words and (negative := _NEGATIVE.fullmatch(cell.text)):
        return f"-{negative[1] or negative[2]}"
    return as_typed(cell.text)
