"""Everything measured about a run, reduced to sums that merge, so that no rows need be kept."""

from collections.abc import Collection, Mapping
from dataclasses import astuple, dataclass, replace
from functools import reduce
from itertools import combinations
from operator import add
from typing import Any

import numpy as np
from msgspec import Struct

from faceeater.analysis.tally.cards import CardUse
from faceeater.analysis.tally.positions import PositionSums
from faceeater.analysis.tally.spread import Distribution
from faceeater.analysis.tally.worth import WorthSums
from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.game.rules import Seconds
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_KEYS, per_game
from faceeater.simcore.measures.games import WIN, Array, Games
from faceeater.simcore.stats.additive import Additive, of_training
from faceeater.simcore.stats.estimates import LEVEL, Estimate, Floats, Sums, simultaneous_level

_LOWER_IS_MORE_EXTREME = ("lowest_score",)


class Record(Struct, frozen=True):
    """An extreme, and the first game that reached it."""

    value: int
    game: int


@dataclass(frozen=True, eq=False)
class Tally(Additive):
    """The balance measures, distributions and extreme games of a run. Add two to merge what both hold."""

    sums: Mapping[str, Sums]  # by key of `MEASURES`
    seat_pairs: tuple[Sums, ...]  # one seat's wins less another's
    distributions: Mapping[str, Distribution]  # round_score, final_score, turns, winning_margin
    extremes: Mapping[str, tuple[int, int]]  # the record, and the first game that reached it
    cards: CardUse
    actions: Floats | None = None  # products of `Games.actions` and of being finished, to time at any pace
    worth: WorthSums | None = None
    positions: PositionSums | None = None

    @classmethod
    def of(cls, chunk: Chunk, seconds: Seconds) -> "Tally":
        """From one batch of at least one game."""
        games = Games(chunk, chunk.game.rules, seconds)
        timed = np.vstack([games.actions, games.finished]).astype(np.float64)
        return cls(
            {key: Sums.of(*ratio) for key, ratio in per_game(games).items()},
            seat_pairs(games.wins),
            {
                "round_score": Distribution.of(chunk.seats["score"], len(games.first)),
                "final_score": Distribution.of(chunk.totals[games.finished], int(games.finished.sum())),
                "turns": Distribution.of(chunk.rounds["turns"], len(games.first)),
                "winning_margin": Distribution.of(games.margin[games.finished], int(games.finished.sum())),
            },
            _extremes(games),
            CardUse.of(chunk),
            np.einsum("ag,bg->ab", timed, timed),
            WorthSums.of(chunk) if chunk.lifts else None,
            PositionSums.of(chunk),
        )

    def merged(self, other: "Tally") -> "Tally":
        extremes = dict(self.extremes)
        for key, record in other.extremes.items():
            sign = 1 if key in _LOWER_IS_MORE_EXTREME else -1
            extremes[key] = min(extremes.get(key, record), record, key=lambda r: (sign * r[0], r[1]))
        return Tally(
            {key: sums + other.sums[key] for key, sums in self.sums.items() if key in other.sums},
            tuple(a + b for a, b in zip(self.seat_pairs, other.seat_pairs, strict=True)),
            {
                key: spread + other.distributions[key]
                for key, spread in self.distributions.items()
                if key in other.distributions
            },
            extremes,
            self.cards + other.cards,
            None if self.actions is None or other.actions is None else self.actions + other.actions,
            self.worth + other.worth if self.worth and other.worth else None,
            self.positions + other.positions if self.positions and other.positions else None,
        )

    def at_pace(self, seconds: Seconds) -> "Tally":
        """With `minutes` for these seconds, whichever the games were tallied with."""
        if self.actions is None:
            return self
        if self.by_training:
            return _joined({training: part.at_pace(seconds) for training, part in self.by_training.items()})
        taken, minutes = np.array([*astuple(seconds), 0]), np.array([0, 0, 0, 0, 60])
        by_taken, by_minutes = taken @ self.actions, minutes @ self.actions
        products = by_taken[-1], by_minutes[-1], by_taken @ taken, by_minutes @ minutes, by_taken @ minutes
        return replace(self, sums={**self.sums, "minutes": Sums(self.games, *map(float, products))})

    @property
    def games(self) -> int:
        return self.sums["void"].n

    @property
    def rounds(self) -> int:
        return round(self.sums["turns_per_round"].x)

    def estimate(self, key: str, level: float = LEVEL) -> Estimate:
        """One of `MEASURES`."""
        return MEASURES[key].estimate(self.sums[key], level)

    def estimates(self) -> dict[str, Estimate]:
        """All of them, and the seat gap."""
        return {key: self.estimate(key) for key in self.sums} | {"seat_gap": seat_gap(self.seat_pairs)}

    def win_share(self) -> list[Estimate]:
        """By seat."""
        return [self.estimate(key) for key in SEAT_KEYS if key in self.sums]

    def widest(self) -> float:
        """The largest half-width among the seats' win shares: what `--precision` watches."""
        return max(share.half_width for share in self.win_share())

    def to_state(self) -> dict[str, Any]:
        """The sums themselves as plain JSON, to store beside a part of a run."""
        trainings = [[training, part.to_state()] for training, part in self.by_training.items()]
        return {
            "sums": {key: sums.as_tuple() for key, sums in self.sums.items()},
            "seat_pairs": [sums.as_tuple() for sums in self.seat_pairs],
            "distributions": {key: spread.to_state() for key, spread in self.distributions.items()},
            "extremes": dict(self.extremes),
            "cards": self.cards.to_state(),
            "actions": None if self.actions is None else self.actions.tolist(),
            "worth": self.worth and self.worth.to_state(),
            "positions": self.positions and self.positions.to_state(),
        } | ({"trainings": trainings} if trainings else {})

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Tally":
        """The inverse of `to_state`."""
        if "trainings" in state:
            return _joined({training: cls.from_state(part) for training, part in state["trainings"]})
        return cls(
            {key: Sums(*sums) for key, sums in state["sums"].items()},
            tuple(Sums(*sums) for sums in state["seat_pairs"]),
            {key: Distribution.from_state(spread) for key, spread in state["distributions"].items()},
            {key: (value, game) for key, (value, game) in state["extremes"].items()},
            CardUse.from_state(state["cards"]),
            np.array(state["actions"]) if state.get("actions") else None,
            WorthSums.from_state(state["worth"]) if state.get("worth") else None,
            PositionSums.from_state(state["positions"]) if state.get("positions") else None,
        )


def _joined(by_training: Mapping[int, Tally]) -> Tally:
    return reduce(add, (of_training(part, training) for training, part in by_training.items()))


def ratios_of(
    chunk: Chunk, keys: Collection[str], seconds: Seconds | None = None
) -> dict[str, tuple[Floats, Floats]]:
    """Those measures' numerators and divisors, in every game of a chunk."""
    return per_game(Games(chunk, chunk.game.rules, seconds or Seconds()), keys)


def seat_pairs(wins: Array) -> tuple[Sums, ...]:
    """For every two seats, the sums of the difference in their wins. `wins` is sixtieths by seat and game."""
    return tuple(Sums.of(a - b, WIN) for a, b in combinations(wins.astype(np.float64), 2))


def seat_gap(pairs: tuple[Sums, ...], level: float = LEVEL) -> Estimate:
    """The best seat's win share less the worst's.

    Noise alone opens a gap, so the bounds come from simultaneous intervals for all pairs of seats.
    """
    wide = simultaneous_level(len(pairs), level)
    return Estimate.largest(pair.mean(wide).size().clipped(0, 1) for pair in pairs)


def _extremes(games: Games) -> dict[str, tuple[int, int]]:
    numbers, rounds = games.columns.games["game"], games.columns.rounds
    longest = int(rounds["turns"].argmax())
    records = {"longest_round": (int(rounds["turns"][longest]), int(rounds["game"][longest]))}
    finished = np.flatnonzero(games.finished)
    if not len(finished):
        return records
    worst_deficit = np.maximum.reduceat(games.standings - games.standings.min(axis=0), games.first, axis=1)
    for key, values in {
        "highest_score": games.totals.max(axis=0),
        "lowest_score": games.totals.min(axis=0),
        "widest_margin": games.margin,
        "biggest_comeback": (worst_deficit * (games.wins > 0)).max(axis=0),
    }.items():
        pick = np.argmin if key in _LOWER_IS_MORE_EXTREME else np.argmax
        row = finished[pick(values[finished])]
        records[key] = (int(values[row]), int(numbers[row]))
    return records
