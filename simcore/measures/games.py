"""The engine's columns, arranged for measuring."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.game.rules import Rules, Seconds

Array = NDArray[Any]
Ratio = tuple[Array, Array | int]  # for each game: the numerator, and the divisor

OUTCOMES = ("won", "tied", "void")
ENDINGS = ("went_out", "terminator", "shafting", "stalled", "extinction")
RUMMY_SOURCES = ("hand", "faceeaters", "bonuses")
POWER_SOURCES = ("attacks", "afflictions", "minus_cards", "swaps", "terminator")
SOURCES = (*RUMMY_SOURCES, *POWER_SOURCES, "house_rules")

WIN = 60  # a whole win, in the sixtieths that any tie splits evenly
BEATEN_POINTS = 500  # behind the lead, in the last round


class Columns(Protocol):
    """What the engine's `Chunk` holds."""

    @property
    def games(self) -> Mapping[str, Array]: ...
    @property
    def rounds(self) -> Mapping[str, Array]: ...
    @property
    def seats(self) -> Mapping[str, Array]: ...
    @property
    def totals(self) -> Array: ...
    @property
    def win_sixtieths(self) -> Array: ...


class Games:
    """Some games. Seats are the first axis of what it works out, where numpy reduces fastest."""

    def __init__(self, columns: Columns, rules: Rules, seconds: Seconds) -> None:
        self.columns, self.seconds, self.players = columns, seconds, columns.totals.shape[1]
        self.starts = np.array(rules.starting_scores or [0] * self.players)[:, None]
        self.first = np.flatnonzero(columns.rounds["round"] == 1)  # each game's first row of rounds
        self.rounds = np.diff(self.first, append=len(columns.rounds["round"]))
        self.finished = ~self.came_out("void")

    def came_out(self, outcome: str) -> Array:
        return np.asarray(self.columns.games["outcome"] == OUTCOMES.index(outcome))

    def by_game(self, values: Array) -> Array:
        """Each game's sum of a column with one row per round, or per round and seat."""
        return np.add.reduceat(values.ravel(), self.first * (values.size // len(values)), dtype=np.int64)

    def count(self, column: str) -> Array:
        """Each game's sum of a column of the seats, or else of the rounds."""
        return self.by_game({**self.columns.rounds, **self.columns.seats}[column])

    def by_seat(self, column: str) -> Array:
        """A column of the seats, by seat and round."""
        return np.ascontiguousarray(self.columns.seats[column].T)

    def if_finished(self, values: Array, each: int = 1) -> Ratio:
        return values * self.finished, each * self.finished

    def wins_of(self, chosen: Array, among: Array) -> Ratio:
        """The wins of the chosen seat, in those of the games `among` in which just one is chosen."""
        among = among & (chosen.sum(axis=0, dtype=np.int8) == 1)
        return (self.wins * chosen).sum(axis=0, dtype=np.int16) * among, WIN * among

    def wins_from(self, total: Array) -> Ratio:
        """The wins of the one seat that has this total before the last of several rounds."""
        return self.wins_of(self.before_last == total, self.finished & (self.rounds > 1))

    @cached_property
    def wins(self) -> Array:
        return np.ascontiguousarray(self.columns.win_sixtieths.T, dtype=np.int16)

    @cached_property
    def totals(self) -> Array:
        return np.ascontiguousarray(self.columns.totals.T)

    @cached_property
    def standings(self) -> Array:
        """The totals after each round."""
        return self.by_seat("total")

    @cached_property
    def leads(self) -> Array:
        """Whether the seat has the lowest total after each round."""
        return np.asarray(self.standings == self.standings.min(axis=0))

    @cached_property
    def before_last(self) -> Array:
        """The totals before each game's last round; after it, in a game of one round."""
        return self.standings.take(self.first + np.maximum(self.rounds - 2, 0), axis=1)

    @cached_property
    def margin(self) -> Array:
        """From the best total to the next."""
        best, second = np.minimum(*self.totals[:2]), np.maximum(*self.totals[:2])
        for total in self.totals[2:]:
            best, second = np.minimum(best, total), np.minimum(second, np.maximum(best, total))
        return np.asarray(second - best)

    @cached_property
    def moved(self) -> dict[str, Array]:
        """The points that each source moved, either way, and under "all" their sum."""
        moved = {source: self.by_game(np.abs(self.columns.seats[f"from_{source}"])) for source in SOURCES}
        return moved | {"all": np.sum(list(moved.values()), axis=0)}

    @cached_property
    def goes_out_again(self) -> tuple[Array, Array]:
        rounds = self.columns.rounds
        out = rounds["ended_by"] * (rounds["ending"] != ENDINGS.index("extinction"))
        earned_start = (rounds["round"] > 1) & (np.roll(out, 1) == rounds["first_seat"]) & (out > 0)
        return self.by_game(earned_start & (out == rounds["first_seat"])), self.by_game(earned_start)

    @cached_property
    def actions(self) -> Array:
        """How often each thing that takes time was done in a finished game, in the order of `Seconds`."""
        counts = [self.by_game(self.columns.rounds[name]) for name in ("turns", "exchanges", "cards_played")]
        return np.asarray(np.stack([self.rounds, *counts]) * self.finished)

    def lead_changes(self) -> Array:
        led = np.roll(self.leads, 1, axis=1)
        led[:, self.first] = self.starts == self.starts.min()
        return self.by_game(np.asarray(~(self.leads & led).any(axis=0)))

    def picked_by_the_beaten(self) -> Array:
        games, turns = self.columns.games, self.columns.rounds["turns"]
        led = ((self.before_last == self.before_last.min(axis=0)) & (self.wins > 0)).any(axis=0)
        earlier_turns = self.by_game(turns) - turns[self.first + self.rounds - 1]
        in_last_round = (self.rounds == 1) | ~led | (games["decided_turn"] > earlier_turns)
        by_another = (games["decided_by"] > 0) & (games["decided_by"] != games["winner"])
        return np.asarray(in_last_round & by_another & (games["decider_behind"] >= BEATEN_POINTS))
