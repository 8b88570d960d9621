"""The results of a run of games, as numpy columns."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.engine import _engine
from faceeater.simcore.measures.games import SOURCES
from faceeater.simcore.scenario.game import Game

Column = NDArray[Any]


def _names(columns: type[IntEnum]) -> tuple[str, ...]:
    return tuple(column.name.lower().partition("_")[2] for column in columns)


_PER_GAME = _names(_engine.GameColumn)
_PER_ROUND = _names(_engine.RoundColumn)
_SEAT_POINTS = (*_names(_engine.PointsColumn), *(f"from_{source}" for source in SOURCES))
_SEAT_FACTS = _names(_engine.FactColumn)
_CARD_SUMS = _names(_engine.CardColumn)
_PER_PLAY = _names(_engine.PlayColumn)
_FLAGS = ("set_down", "locked_out", "is_answer", "stopped")


class Lifts(NamedTuple):
    """What the blind lifts of some games led to. `worth/sums.pxi` gives the layout."""

    moments: Column
    pairs: Column
    swings: Column

    @classmethod
    def empty(cls, kinds: int, rounds: int) -> "Lifts":
        return cls(
            np.zeros((len(_engine.Payoff) + rounds, len(_engine.WorthMoment), kinds)),
            np.zeros((kinds + 1, kinds + 1, len(_engine.PairSum)), np.int64),
            np.zeros((kinds, _engine.SWINGS_KEPT, 3), np.int64),
        )


@dataclass(frozen=True)
class Chunk:
    """G games of R rounds in all, at P seats, with K kinds of card. A seat of 0 means none."""

    game: Game
    games: dict[str, Column]  # [G]
    totals: Column  # [G, P], final
    win_sixtieths: Column  # [G, P]: 60 for a win, split on a tie, 0 for all in a void game
    rounds: dict[str, Column]  # [R]
    seats: dict[str, Column]  # [R, P]
    cards: dict[str, Column]  # [K]: sums over games, and sums of squares for intervals
    stopped_by: Column  # [K, K]: card, the card that stopped it
    combined: Column  # [K, K]: card, a card played with it
    dealt: Column | None = None  # [G, P, K]: copies in each round-1 hand
    held: Column | None = None  # [G, K]: a bit per seat that ever held the kind
    plays: dict[str, Column] | None = None  # a row per Power Card played; `card` is its kind
    lifts: Lifts | None = None
    buffers: "Buffers | None" = None  # with `dealt`: what `Engine.play_again` goes back to
    card_counts: int = 0  # times that a checked engine counted all the cards
    peek_checks: int = 0


class Buffers:
    """Room for the engine to write a chunk."""

    def __init__(
        self, game: Game, games: int, hands: bool = False, plays: bool = False, worth: bool = False
    ) -> None:
        self.game = game
        players, kinds = game.players, len(game.cards)
        rounds = games * game.rules.rounds_per_game
        self.per_game = np.empty((len(_PER_GAME), games), np.int32)
        self.totals = np.empty((games, players), np.int64)
        self.win_sixtieths = np.empty((games, players), np.uint8)
        self.per_round = np.empty((len(_PER_ROUND), rounds), np.int32)
        self.seat_points = np.empty((len(_SEAT_POINTS), rounds, players), np.int64)
        self.seat_facts = np.empty((len(_SEAT_FACTS), rounds, players), np.int32)
        self.card_sums = np.zeros((len(_CARD_SUMS), kinds), np.int64)
        self.point_squares = np.zeros(kinds)
        self.stopped_by = np.zeros((kinds, kinds), np.int64)
        self.combined = np.zeros((kinds, kinds), np.int64)
        self.dealt = np.empty((games, players, kinds), np.uint8) if hands else None
        self.held = np.zeros((games, kinds), np.uint8) if hands else None
        self.checkpoints = np.empty((rounds, _engine.CHECKPOINT_SIZE), np.uint8) if hands else None
        self.plays = b"" if plays else None
        self.worth = Lifts.empty(kinds, game.rules.rounds_per_game) if worth else None

    def chunk(self, games: Column, rounds: int, card_counts: int = 0, peek_checks: int = 0) -> Chunk:
        per_game = dict(zip(_PER_GAME, self.per_game, strict=True))
        facts = zip(_SEAT_FACTS, self.seat_facts[:, :rounds], strict=True)
        sums = zip(_CARD_SUMS, self.card_sums, strict=True)
        return Chunk(
            game=self.game,
            games={"game": games, **per_game},
            totals=self.totals,
            win_sixtieths=self.win_sixtieths,
            rounds={
                "game": np.repeat(games, per_game["rounds_played"]),
                **dict(zip(_PER_ROUND, self.per_round[:, :rounds], strict=True)),
            },
            seats={
                **dict(zip(_SEAT_POINTS, self.seat_points[:, :rounds], strict=True)),
                **{name: row.astype(np.bool_) if name in _FLAGS else row for name, row in facts},
            },
            cards={
                # Products go on to be squared and summed, which only floats have room for.
                **{name: row.astype(float) if "_" in name else row for name, row in sums},
                "points_squares": self.point_squares,
            },
            stopped_by=self.stopped_by,
            combined=self.combined,
            dealt=self.dealt,
            held=self.held,
            plays=None if self.plays is None else _plays(self.plays),
            lifts=self.worth,
            buffers=None if self.dealt is None else self,
            card_counts=card_counts,
            peek_checks=peek_checks,
        )


def _plays(entries: bytes) -> dict[str, Column]:
    columns = zip(_PER_PLAY, np.frombuffer(entries, np.int64).reshape(-1, len(_PER_PLAY)).T, strict=True)
    return {name: column.astype(np.bool_ if name in _FLAGS else np.int64) for name, column in columns}
