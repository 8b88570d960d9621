"""The games of a run that are worth reading."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from faceeater.analysis.results.reproduce import with_options
from faceeater.analysis.tally.tally import Tally


@dataclass(frozen=True)
class Record:
    """The game that goes furthest in some way."""

    label: str
    extreme: str  # a key of `Tally.extremes`
    amount: str  # a format for the record's value
    needs: str = ""  # what a game must have, if a record of 0 is none

    def among(self, sums: Tally) -> tuple[int, str] | None:
        """The game, and the record in words."""
        value, game = sums.extremes.get(self.extreme, (0, None))
        return None if game is None or (self.needs and not value) else (game, self.amount.format(value))


@dataclass(frozen=True)
class Occurrence:
    """The first game with some value in a column of the `games` or `rounds` table."""

    label: str
    table: str
    column: str
    value: str

    def among(self, tables: Mapping[str, pl.LazyFrame]) -> tuple[int, None] | None:
        """The game."""
        rows = tables[self.table].filter(pl.col(self.column) == self.value)
        first = rows.select(pl.col("game").min()).collect().item()
        return None if first is None else (first, None)


FINDS: dict[str, Record | Occurrence] = {
    "blowout": Record("the biggest blow-out", "widest_margin", "won by {:,} points", "a single winner"),
    "longest": Record("the longest round", "longest_round", "{:,} turns"),
    "comeback": Record(
        "the biggest comeback",
        "biggest_comeback",
        "from {:,} points behind",
        "a winner who trailed after a round",
    ),
    "highest": Record("the highest total", "highest_score", "{:,} points"),
    "lowest": Record("the lowest total", "lowest_score", "{:,} points"),
    "stall": Occurrence("a stalled round", "rounds", "ending", "stalled"),
    "shafting": Occurrence("a shafting", "rounds", "ending", "shafting"),
    "void": Occurrence("a void outcome", "games", "outcome", "void"),
    "tie": Occurrence("a tie", "games", "outcome", "tied"),
}


class Notable(NamedTuple):
    """One such game, and the command that tells it."""

    label: str
    command: str


def notable_games(replay: str, sums: Tally, tables: Mapping[str, pl.LazyFrame]) -> Iterator[Notable]:
    """Nothing is played again, so a run without its rows has only the records. `replay` lacks the game."""
    for target in FINDS.values():
        if isinstance(target, Record):
            found: tuple[int, str | None] | None = target.among(sums)
        else:
            found = target.among(tables) if target.table in tables else None
        if found:
            game, amount = found
            label = f"{target.label}, {amount}" if amount else target.label
            yield Notable(label, with_options(replay, game=game))
