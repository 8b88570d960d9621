"""From a sheet's entries to checked games. What could be read in two ways is refused, or noted."""

import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from faceeater.analysis.playtests.sheets.blocks import count_headings, find_blocks
from faceeater.analysis.playtests.sheets.entries import Entries, Walk
from faceeater.analysis.playtests.sheets.extras import minutes_of, set_down_in, went_out_in
from faceeater.analysis.playtests.sheets.headings import SCORES, Roles, option_for
from faceeater.analysis.playtests.sheets.lines import Entry
from faceeater.analysis.playtests.sheets.numbering import check_counted, number_from_one
from faceeater.analysis.playtests.sheets.players import check_players
from faceeater.analysis.playtests.sheets.scores import is_dash, is_nothing, read_score, score_in
from faceeater.simcore.errors import InputError
from faceeater.simcore.game import limits
from faceeater.simcore.reading.files import place_of
from faceeater.simcore.reading.tables.formats import read_tabs
from faceeater.simcore.reading.words import located, plain, refuse, show

ROUNDS, TOTALS = READINGS = ("rounds", "totals")

_EXTRAS = {"set_down": "who set down", "went_out": "who went out", "minutes": "minutes"}


@dataclass(frozen=True)
class Game:
    """One game of R rounds at P seats. What the sheet does not record is None."""

    name: str
    players: tuple[str, ...]
    scores: NDArray[np.int64]  # [R, P]
    set_down: list[int] | None  # [R]: how many did
    went_out: list[int] | None  # [R]: the player, from 1; 0 for nobody
    minutes: float | None
    dashes: NDArray[np.bool_]  # [R, P]: nothing was scored, so a running total stays as it was

    def from_totals(self) -> "Game":
        """The game with each round's own score, if its numbers are running totals."""
        totals = self.scores.copy()
        for number in range(1, len(totals)):
            totals[number] = np.where(self.dashes[number], totals[number - 1], totals[number])
        return replace(self, scores=np.diff(totals, axis=0, prepend=0))


@dataclass(frozen=True)
class Sheet:
    """The games of a file. `reading` is what its headings or totals show its numbers to be."""

    games: list[Game]
    reading: str | None
    calls: list[str]
    notes: list[str]

    def read_as(self, reading: str) -> "Sheet":
        """The sheet with each round's own score, its numbers being `rounds` or running `totals`."""
        games = self.games if reading == ROUNDS else [game.from_totals() for game in self.games]
        return replace(self, games=games, reading=reading)


def read_sheet(path: str | os.PathLike[str], roles: Roles | None = None) -> Sheet:
    """Every game in a CSV file or a workbook, with its numbers as they are written."""
    roles = roles or {}
    tabs = read_tabs(path, partial(count_headings, roles=roles))
    reader = _Reader()
    with located(place_of(path)):
        blocks = find_blocks(tabs, roles, reader.notes)
        walk = Walk(blocks, roles, names_tabs=len(tabs) > 1)
        check_players(walk.series.values(), reader.notes)
        if any(block.numbers_rounds for block in blocks):
            number_from_one(walk, reader.notes)
        else:
            check_counted(list(walk.games.values()), reader.notes)
        for entries in walk.games.values():
            reader.add(entries)
        return reader.sheet()


class _Reader:
    def __init__(self) -> None:
        self.games: list[Game] = []
        self.notes: list[str] = []
        self.calls: dict[str, None] = {}
        self.evidence: dict[str, str] = {}  # for each reading, a place that shows it

    def sheet(self) -> Sheet:
        if not self.games:
            refuse(
                "",
                "it has headings, but no round with every player's score yet. Fill in the scores; "
                "a column that nobody plays in can stay empty.",
            )
        if len(self.evidence) > 1:
            refuse(
                "",
                f"{self.evidence[ROUNDS]} has each round's own scores, but {self.evidence[TOTALS]} has "
                "running totals. Keep one kind in a file.",
            )
        for column, what in _EXTRAS.items():
            if 0 < (known := sum(getattr(game, column) is not None for game in self.games)) < len(self.games):
                self.notes.append(f"Only {known:,} of the {len(self.games):,} games record {what}.")
        return Sheet(
            self.games, next(iter(self.evidence), None), list(self.calls), list(dict.fromkeys(self.notes))
        )

    def add(self, entries: Entries) -> None:
        said = [entry for in_round in entries.rounds.values() for entry in in_round]
        written = [e for e in said if e.field in SCORES and not is_nothing(e.text)]
        if not written:
            return
        kind = min(entry.field for entry in written)  # scores, if there are totals beside them
        names = {plain(entry.player): entry.player for entry in reversed(written)}
        seated = dict.fromkeys(plain(entry.player) for entry in said if entry.field in SCORES)
        players = [name for name in seated if name in names]
        if not limits.MIN_PLAYERS <= len(players) <= limits.MAX_PLAYERS:
            found = ", ".join(show(names[name]) for name in players[:8])
            refuse(
                written[0].place,
                f"{entries.name} has scores for {found}, but a game has "
                f"{limits.MIN_PLAYERS} to {limits.MAX_PLAYERS} players. Check the names and game numbers, "
                f"or leave a column out, as in {option_for(names[players[-1]], 'ignore')}.",
            )
        rounds = self._whole_rounds(entries, kind, {name: names[name] for name in players})
        if not rounds:
            return
        scores = np.array([list(map(_score, cells)) for cells in rounds], np.int64)
        dashes = np.array([[is_dash(cell.text) for cell in cells] for cells in rounds])
        if dashes.any():
            self.notes.append("A dash among a player's scores is taken as nothing scored in that round.")
        if len({entry.field for entry in written}) > 1 or kind == "total":
            self.evidence.setdefault(TOTALS if kind == "total" else ROUNDS, entries.name)
        self._weigh_sums(entries, scores, players)
        played = [entries.rounds[number] for number in range(1, len(rounds) + 1)]
        self.calls |= dict.fromkeys(entry.text for entry in said if entry.field == "call")
        minutes = minutes_of(played, [each.entry for each in entries.sums], self.notes)
        down, out = set_down_in(played, players), went_out_in(played, players)
        self.games.append(
            Game(entries.name, tuple(names[name] for name in players), scores, down, out, minutes, dashes)
        )

    def _whole_rounds(self, entries: Entries, kind: str, players: dict[str, str]) -> list[list[Entry]]:
        """Each round's scores. Only the last round may be incomplete, and is then left out."""
        found: dict[int, dict[str, Entry]] = {}
        for number, said in entries.rounds.items():
            cells = [e for e in said if e.field == kind and plain(e.player) in players]
            if all(is_nothing(entry.text) for entry in cells):  # a round that was not played
                continue
            for entry in filter(_is_dash_or_score, cells):
                if (
                    first := found.setdefault(number, {}).setdefault(plain(entry.player), entry)
                ) is not entry:
                    refuse(
                        entry.place,
                        f"{show(entry.player)} already has a score for round {number} of {entries.name}, in "
                        f"{first.place}. Give each game its own number, and each player their own name.",
                    )
        rounds = []
        for number in range(1, max(found, default=0) + 1):
            scored = found.get(number, {})
            if len(scored) == len(players):
                rounds.append([scored[name] for name in players])
                continue
            if not scored:
                refuse(
                    next(iter(found[max(found)].values())).place,
                    f"round {number} of {entries.name} has no scores, but this later one has. "
                    "Check the numbers of the games and rounds.",
                )
            missing = next(name for key, name in players.items() if key not in scored)
            gap = f"round {number} of {entries.name} has no score for {show(missing)}"
            if number < max(found):
                names = ", ".join(map(show, players.values()))
                fix = f"Write 0 if it was nothing, and check the spelling of {names}."
                refuse("", f"{gap}. {fix} {_if_no_player(missing)}")
            self.notes.append(f"The last round is left out, because {gap}. Write 0 if it was nothing.")
        return rounds

    def _weigh_sums(self, entries: Entries, scores: NDArray[np.int64], players: list[str]) -> None:
        """A row of totals tells round scores, which add up to it, from running totals, which end in it."""
        votes: Counter[str] = Counter()
        for entry, after, labelled in entries.sums:
            if entry.field not in SCORES or plain(entry.player) not in players:
                continue
            if not re.search(r"[1-9]", entry.text) and score_in(entry.text) is None:
                continue
            own = scores[:after, players.index(plain(entry.player))]
            fits = {name for name, n in ((ROUNDS, own.sum()), (TOTALS, own[-1])) if _whole(entry.text) == n}
            if not fits and not labelled:
                refuse(
                    entry.place,
                    'these are not the totals so far. Give the round its number, or write "total".',
                )
            votes.update(fits if len(fits) == 1 else ())
        for reading, count in votes.items():
            if count > max(1, votes.total() / 2):  # one can agree by chance
                self.evidence.setdefault(reading, entries.name)


def _whole(total: str) -> int | None:
    """A total is only compared, so a point in it may be taken for a thousands mark."""
    return score_in(re.sub(r"\.(?=\d{3})", "", total))


def _is_dash_or_score(entry: Entry) -> bool:
    return is_dash(entry.text) or not is_nothing(entry.text)


def _score(entry: Entry) -> int:
    if is_dash(entry.text):
        return 0
    try:
        return read_score(entry.text)
    except InputError as error:
        refuse(f"{entry.place}, score of {show(entry.player)}", f"{error} {_if_no_player(entry.player)}")


def _if_no_player(name: str) -> str:
    return f"If {show(name)} is no player, say {option_for(name, 'ignore')}."
