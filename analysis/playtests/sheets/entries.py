"""Walks down a sheet, and sorts what its rows say by game, round and player."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from faceeater.analysis.playtests.sheets.blocks import Block
from faceeater.analysis.playtests.sheets.headings import KEYS, SCORES, Column, Roles, game_label, round_number
from faceeater.analysis.playtests.sheets.lines import (
    Entry,
    Line,
    check_faults,
    kind_of_label,
    read_line,
    text_of,
)
from faceeater.analysis.playtests.sheets.players import Series
from faceeater.analysis.playtests.sheets.scores import score_in
from faceeater.simcore.reading.words import plain, refuse, show

MAX_SHEET_GAMES = 5_000


class Sum(NamedTuple):
    """A cell in a row of totals. Unless it is `labelled` so, it may be a round that lacks its number."""

    entry: Entry
    after_round: int
    labelled: bool


class Label(NamedTuple):
    """What a sheet calls a game. `game` is empty if there is no column for it."""

    tab: str
    date: str
    game: str


@dataclass
class Entries:
    """All that a sheet says of one game."""

    name: str
    label: Label
    index: int
    rounds: dict[int, list[Entry]] = field(default_factory=dict)
    sums: list[Sum] = field(default_factory=list)


class Walk:
    """The games of a file, and the numbers under each of its headings or names."""

    def __init__(self, blocks: list[Block], roles: Roles, *, names_tabs: bool) -> None:
        self.games: dict[object, Entries] = {}
        self.series: dict[tuple[str, str], Series] = {}
        self.round_numbers: dict[Label, set[int]] = defaultdict(set)  # of rows not filled in, too
        self._roles, self._names_tabs = roles, names_tabs
        self._block = blocks[0]
        self._above: dict[Column, str] = {}  # a merged or blank cell repeats the one above
        self._game: Entries | None = None
        self._rows_of: Counter[tuple[int, str]] = Counter()  # each game and player
        self._parted = False  # by a title, headings or totals, since the last score
        for block in blocks:
            self._begin(block)
            for above, row in pairwise([block.headings, *block.rows]):
                self._parted |= not block.numbers_rounds and row.number > above.number + 1
                self._read(read_line(row, block, roles))

    def _begin(self, block: Block) -> None:
        if block.tab is not self._block.tab:
            self._above, self._game = {}, None
        self._above = {c: self._above.get(c, "") for c in block.columns.values() if c.field in KEYS}
        self._block, self._parted = block, True

    def _read(self, line: Line) -> None:
        self._keep_labelled(line)
        if line.kind in ("round", "other"):
            check_faults(line, self._block)
        has_nothing_to_sum = line.entries and len(line.row.cells) > 1 and not self._game
        if line.kind == "round" or (line.kind in ("final", "other") and has_nothing_to_sum):
            self._read_round(line)
        elif line.kind != "statistic":
            self._parted = True
            if self._game:
                after = max(self._game.rounds)
                self._game.sums += [Sum(entry, after, line.kind == "total") for entry in line.entries]
            if not line.entries and line.kind != "total":
                self._above |= line.keys  # a game's name on a row of its own

    def _read_round(self, line: Line) -> None:
        self._parted |= len(line.row.cells) == 1
        label = self._label(line.keys)
        text = text_of("round", self._above)
        if (number := round_number(text)) and label.game:
            self.round_numbers[label].add(number)
        if not line.entries:
            return
        if not self._block.numbers_rounds:
            number = self._count(label, line.entries[0])
        elif not (number := line.entries[0].column.round or number):
            refuse(line.row.place, f'expected a round from 1, such as "2" or "Round 2", got {show(text)}.')
        for entry in line.entries:
            self._add(label, entry.column.round or number, entry)
        if "player" not in self._block.fields:
            for at in line.row.cells:
                if not (column := self._block.columns[at]).player and column.field != "ignore":
                    self._keep(column.heading, line.row.place, column.field, number, line.row.text(at))

    def _label(self, keys: dict[Column, str]) -> Label:
        if any(column.field == "game" and text != self._above[column] for column, text in keys.items()):
            self._above |= {column: "" for column in self._above if column.field == "round"}
        self._above |= keys
        dates = [text for column, text in self._above.items() if column.field == "date" and text]
        games = [game_label(text) for column, text in self._above.items() if column.field == "game" and text]
        return Label(self._block.tab.name, ", ".join(dates), ", ".join(games))

    def _count(self, label: Label, entry: Entry) -> int:
        """The round of a row that does not say: the next of its game, or of its player in that game."""
        begins = self._parted or (self._game is not None and self._game.label != label)
        player = plain(entry.player) if "player" in self._block.fields else ""
        key = self._game_of(label, entry, begins=begins).index, player
        self._rows_of[key] += 1
        return self._rows_of[key]

    def _add(self, label: Label, number: int, entry: Entry) -> None:
        if entry.field in SCORES and not entry.player:
            refuse(entry.place, 'it names no player. Fill one in, or write "total" if it is a sum.')
        begins = number == 1 and not label.game and self._block.numbers_rounds and self._starts_another(entry)
        self._game_of(label, entry, begins=begins).rounds.setdefault(number, []).append(entry)
        self._parted = False
        if entry.field == "score":
            self._keep(entry.player, entry.place, "score", number, entry.text)

    def _game_of(self, label: Label, entry: Entry, *, begins: bool) -> Entries:
        count = len(self.games)
        if label.game:
            if label not in self.games:
                tab = f"tab {show(label.tab)}" if self._names_tabs else ""
                name = " of ".join(filter(None, [f"game {label.game}", label.date, tab]))
                self.games[label] = Entries(name, label, count)
            self._game = self.games[label]
        elif self._game is None or begins:
            self._game = self.games[count] = Entries(f"the game from {entry.place}", label, count)
        if len(self.games) > MAX_SHEET_GAMES:
            refuse("", f"it holds more than the limit of {MAX_SHEET_GAMES:,} games.")
        return self._game

    def _starts_another(self, entry: Entry) -> bool:
        """Without a column for the game, one begins where round 1 comes again."""
        rounds = self._game.rounds if self._game else {}
        first = [earlier for earlier in rounds.get(1, ()) if earlier.field in SCORES]
        if not first or first[-1].line == entry.line:
            return False
        again = plain(entry.player) in {plain(earlier.player) for earlier in first}
        # Rows go round by round, or else player by player, when a new name is only the next seat.
        went_on = 2 in rounds and rounds[2][0].line > first[-1].line and len(first) > 1
        return self._parted or again or went_on

    def _keep_labelled(self, line: Line) -> None:
        """A row with "Place" or "Final" among the players' names may be a player's."""
        if line.kind != "round" and kind_of_label(text_of("player", line.keys)):
            latest = max(self._game.rounds) if self._game else 1
            for entry in (entry for entry in line.entries if entry.field in SCORES):
                number = entry.column.round or round_number(text_of("round", line.keys)) or latest
                self._keep(entry.player, entry.place, "", number, entry.text)

    def _keep(self, name: str, place: str, field: str, number: int, text: str) -> None:
        if (value := score_in(text)) is None:
            return
        if (key := (plain(name), field)) not in self.series:
            is_long = not any(column.player or column.round for column in self._block.columns.values())
            is_settled = plain(name) in self._roles or (is_long and field == "score")
            self.series[key] = Series(name, place, field, is_settled, {})
        self.series[key].numbers[self._game.index if self._game else 0, number] = value
