"""From a sheet's entries to checked games. What could be read in two ways is refused, or noted."""

import os
import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from faceeater.analysis.playtests.sheets.cells import read_tabs
from faceeater.analysis.playtests.sheets.entries import NOTHING, SCORES, Entries, Entry, Tab
from faceeater.analysis.playtests.sheets.extras import minutes_of, set_down_in, went_out_in
from faceeater.analysis.playtests.sheets.headings import EXAMPLE
from faceeater.simcore.game import limits
from faceeater.simcore.reading import located, place_of, plain, read_int, refuse, show

MAX_SHEET_GAMES = 5_000
MAX_SCORE = 10**9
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


@dataclass(frozen=True)
class Sheet:
    """The games of a file. `reading` is what its headings or totals show its numbers to be."""

    games: list[Game]
    reading: str | None
    calls: list[str]
    notes: list[str]

    def read_as(self, reading: str) -> "Sheet":
        """The sheet with each round's own score, its numbers being `rounds` or running `totals`."""
        if reading == ROUNDS:
            return replace(self, reading=reading)
        games = [replace(game, scores=np.diff(game.scores, axis=0, prepend=0)) for game in self.games]
        return replace(self, games=games, reading=reading)


def read_sheet(path: str | os.PathLike[str]) -> Sheet:
    """Every game in a CSV file or a workbook, with its numbers as they are written."""
    with located(place_of(path)):
        tabs = {name: Tab(rows) for name, rows in read_tabs(path).items() if rows}
        if not any(tab.columns for tab in tabs.values()):
            refuse("", f"no row of headings was found. It needs a round and the players, {EXAMPLE}.")
        reader = _Reader()
        for name, tab in tabs.items():
            reader.notes += (
                tab.notes if tab.columns else [f"The tab {show(name)} has no headings, and is not used."]
            )
            for entries in tab.games.values():
                several = name and len(tabs) > 1 and entries.name.startswith("game")
                reader.add(
                    replace(entries, name=f"{entries.name} of tab {show(name)}") if several else entries
                )
        return reader.sheet()


class _Reader:
    def __init__(self) -> None:
        self.games: list[Game] = []
        self.notes: list[str] = []
        self.calls: dict[str, None] = {}
        self.evidence: dict[str, str] = {}  # for each reading, a place that shows it

    def sheet(self) -> Sheet:
        if not self.games:
            refuse("", "it has headings, but no round with every player's score yet.")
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
        written = [e for e in said if e.field in SCORES and not NOTHING.fullmatch(plain(e.text))]
        if not written:
            return
        kind = min(entry.field for entry in written)  # scores, if there are totals beside them
        names = {plain(entry.player): entry.player for entry in reversed(written)}
        players = list(dict.fromkeys(plain(entry.player) for entry in written))
        if not limits.MIN_PLAYERS <= len(players) <= limits.MAX_PLAYERS:
            found = ", ".join(show(names[name]) for name in players[:8])
            refuse(
                written[0].place,
                f"{entries.name} has scores for {found}, but a game has "
                f"{limits.MIN_PLAYERS} to {limits.MAX_PLAYERS} players. Check the names and game numbers.",
            )
        rounds = self._whole_rounds(entries, kind, {name: names[name] for name in players})
        if not rounds:
            return
        if len(self.games) == MAX_SHEET_GAMES:
            refuse("", f"it holds more than the limit of {MAX_SHEET_GAMES:,} games.")
        scores = np.array(rounds, np.int64)
        if len({entry.field for entry in written}) > 1 or kind == "total":
            self.evidence.setdefault(TOTALS if kind == "total" else ROUNDS, entries.name)
        self._weigh_sums(entries, scores, players)
        played = [entries.rounds[number] for number in range(1, len(rounds) + 1)]
        self.calls |= dict.fromkeys(entry.text for entry in said if entry.field == "call")
        minutes = minutes_of(played, [each.entry for each in entries.sums], self.notes)
        down, out = set_down_in(played, players), went_out_in(played, players)
        self.games.append(
            Game(entries.name, tuple(names[name] for name in players), scores, down, out, minutes)
        )

    def _whole_rounds(self, entries: Entries, kind: str, players: dict[str, str]) -> list[list[int]]:
        """Each round's numbers. Only the last round may be incomplete, and is then left out."""
        found: dict[int, dict[str, Entry]] = {}
        for number, said in entries.rounds.items():
            for entry in (e for e in said if e.field == kind and plain(e.player) in players):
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
            cells = found.get(number, {})
            if len(cells) == len(players):
                rounds.append([_score(cells[name]) for name in players])
                continue
            missing = next(show(name) for key, name in players.items() if key not in cells)
            gap = f"round {number} of {entries.name} has no score for {missing}"
            if number < max(found):
                names = ", ".join(map(show, players.values()))
                refuse("", f"{gap}. Write 0 if it was nothing, and check the spelling of {names}.")
            self.notes.append(f"The last round is left out, because {gap}. Write 0 if it was nothing.")
        return rounds

    def _weigh_sums(self, entries: Entries, scores: NDArray[np.int64], players: list[str]) -> None:
        """A row of totals tells round scores, which add up to it, from running totals, which end in it."""
        votes: Counter[str] = Counter()
        for entry, after, labelled in entries.sums:
            if (
                entry.field not in SCORES
                or plain(entry.player) not in players
                or not re.search(r"\d", entry.text)
            ):
                continue
            own = scores[:after, players.index(plain(entry.player))]
            fits = {
                name for name, n in ((ROUNDS, own.sum()), (TOTALS, own[-1])) if _digits(entry.text) == str(n)
            }
            if not fits and not labelled:
                refuse(
                    entry.place,
                    'these are not the totals so far. Give the round its number, or write "total".',
                )
            votes.update(fits if len(fits) == 1 else ())
        for reading, count in votes.items():
            if count > max(1, votes.total() / 2):  # one can agree by chance
                self.evidence.setdefault(reading, entries.name)


def _tidy(text: str) -> str:
    """Without a unit, an accountant's brackets, or decimals that are only zeros."""
    text = re.sub(r"[.,]0{1,2}$", "", re.sub(r" ?(points|pts?)\.?$", "", plain(text)))
    return re.sub(r"^\((.*)\)$|^- ?(.*)$", r"-\1\2", text)


def _digits(text: str) -> str:
    return re.sub(r"[^-\d]", "", _tidy(text))


def _score(entry: Entry) -> int:
    return read_int(_tidy(entry.text), f"{entry.place}, score of {show(entry.player)}", -MAX_SCORE, MAX_SCORE)
