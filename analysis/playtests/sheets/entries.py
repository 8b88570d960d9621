"""Walks down a tab, and sorts what its rows say by game, round and player."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from faceeater.analysis.playtests.sheets.cells import Row
from faceeater.analysis.playtests.sheets.headings import Column, game_label, layout_of, round_number
from faceeater.simcore.reading import plain, refuse, show

SCORES = ("score", "total")
NOTHING = re.compile(r"-*|\?+|n/?a|nan|x")  # in place of a number

_KEYS = ("game", "date", "round", "player")
_TOTAL = re.compile(r"\W*(sum\W*|(.* |sub)?totals?\b.*)")
_FINAL = re.compile(r"(final( scores?)?|result|score)\W*")
_STATISTIC = re.compile(r"(average|avg|mean|median|winner|place|rank|count)\W*")


class Entry(NamedTuple):
    """What one cell says. `player` is empty if it speaks for the whole table."""

    place: str
    line: int
    field: str
    player: str
    text: str


class Sum(NamedTuple):
    """A cell in a row of totals. Unless it is `labelled` so, it may be a round that lacks its number."""

    entry: Entry
    after_round: int
    labelled: bool


@dataclass
class Entries:
    """All that a sheet says of one game."""

    name: str
    rounds: dict[int, list[Entry]] = field(default_factory=dict)
    sums: list[Sum] = field(default_factory=list)


class Tab:
    """The games of one tab, and notes on what was left out."""

    def __init__(self, rows: list[Row]) -> None:
        self.games: dict[object, Entries] = {}
        self.notes: list[str] = []
        self.columns: list[Column] = []
        self._above = dict.fromkeys(_KEYS, "")  # a merged or blank cell repeats the one above
        self._game: Entries | None = None
        self._parted = False  # by a title, headings or totals, since the last score
        for index, row in enumerate(rows, 1):
            if columns := layout_of(row.cells, rows[index].cells if index < len(rows) else []):
                self._begin(row, columns, rows[index : index + 100])
            elif self.columns:
                self._read(row)

    def _begin(self, row: Row, columns: list[Column], below: list[Row]) -> None:
        self.columns, self._parted = columns, True
        for at, column in enumerate(columns):
            texts = list(islice((r.cells[at] for r in below if len(r.cells) > at and r.cells[at]), 5))
            if column.player and column.field == "score" and texts and all(map(_is_prose, texts)):
                columns[at] = Column(column.heading, "")
        self.notes += [
            f"The column {show(c.heading)} is not used." for c in columns if c.heading and not c.field
        ]
        meant = [(c.field, plain(c.player), c.round) for c in columns]
        for column, meaning in zip(columns, meant, strict=True):
            if column.field not in ("", "remark") and meant.count(meaning) > 1:
                refuse(row.place, f"two columns mean {show(column.heading)}. Rename or delete one.")

    def _read(self, row: Row) -> None:
        cells = [(column, text) for column, text in zip(self.columns, row.cells, strict=False) if text]
        keys = {column.field: text for column, text in cells if column.field in _KEYS}
        said = [
            (
                column.round,
                Entry(row.place, row.line, column.field, column.player or keys.get("player", ""), text),
            )
            for column, text in sorted(cells, key=lambda cell: cell[0].field not in SCORES)
            if column.field not in ("", "remark", "seat", *_KEYS)
        ]
        labels = [plain(text) for text in keys.values() or [next(filter(None, row.cells))]]
        if any(map(_STATISTIC.fullmatch, labels)):
            return
        labelled = any(map(_TOTAL.fullmatch, labels))
        if labelled or any(map(_FINAL.fullmatch, labels)) or not keys.keys() & {"round", "player"}:
            self._parted = True
            if self._game:
                self._game.sums += [Sum(entry, max(self._game.rounds), labelled) for _, entry in said]
            if not said and not labelled:
                self._above |= keys  # a game's name on a row of its own
            if self._game or labelled or len(cells) == 1 or not said:
                return
        if said and any(row.cells[len(self.columns) :]):
            refuse(row.place, "it has more cells than there are headings. Give every column a heading.")
        self._parted |= len(cells) == 1
        if keys.get("game", self._above["game"]) != self._above["game"]:
            self._above["round"] = ""
        self._above |= keys
        for number, entry in said:
            if entry.field in SCORES and not entry.player:
                refuse(row.place, 'it names no player. Fill one in, or write "total" if it is a sum.')
            number = number or self._round(row, keys, said[0][0])
            self._game_of(number, entry).rounds.setdefault(number, []).append(entry)
            self._parted = False

    def _round(self, row: Row, keys: dict[str, str], first_column: int | None) -> int:
        text = keys.get("round", self._above["round"])
        if not (number := first_column or round_number(text)):
            refuse(row.place, f'expected a round from 1, such as "2" or "Round 2", got {show(text)}.')
        return number

    def _game_of(self, number: int, entry: Entry) -> Entries:
        if label := game_label(self._above["game"]):
            name = f"game {label}" + f" of {self._above['date']}" * bool(self._above["date"])
            self._game = self.games.setdefault(name, Entries(name.removesuffix(" 00:00:00")))
        elif self._game is None or (number == 1 and self._starts_another(self._game, entry)):
            self._game = self.games[len(self.games)] = Entries(f"the game from {entry.place}")
        return self._game

    def _starts_another(self, game: Entries, entry: Entry) -> bool:
        """Without a column for the game, one begins where round 1 comes again."""
        first = [earlier for earlier in game.rounds.get(1, ()) if earlier.field in SCORES]
        if not first or first[-1].line == entry.line:
            return False
        again = plain(entry.player) in {plain(earlier.player) for earlier in first}
        # Rows go round by round, or else player by player, when a new name is only the next seat.
        went_on = 2 in game.rounds and game.rounds[2][0].line > first[-1].line and len(first) > 1
        return self._parted or again or went_on


def _is_prose(text: str) -> bool:
    """Words under an unknown heading, where a player's column would have scores."""
    return bool(re.match(r"\W*[^\W\d]", text))
