"""Turns a chunk's columns into a run's tables of rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.measures.games import ENDINGS, OUTCOMES, SOURCES

GAME_COLUMNS = ("game", "outcome", "winner", "rounds_played")
ROUND_COLUMNS = ("game", "round", "call", "first_seat", "turns", "ending", "ended_by", "first_down")
SEAT_COLUMNS = (
    "score",
    "total",
    "hand_points",
    "set_down",
    "locked_out",
    "dealt_power",
    "dealt_jokers",
    "dealt_faceeaters",
    *(f"from_{source}" for source in SOURCES),
    "turns",
    "lost_turns",
    "attacks_taken",
)


def play_table(chunk: Chunk) -> pl.LazyFrame:
    """A row for each Power Card played in a chunk that recorded them."""
    assert chunk.plays is not None
    return _table(chunk.plays, _named("card", [card.name for card in chunk.game.cards]), _seat("on"))


def row_tables(chunk: Chunk) -> dict[str, pl.LazyFrame]:
    """The chunk's `games`, `rounds` and `seats`."""
    scenario, rounds, players = chunk.game, chunk.rounds, chunk.game.players
    seat = np.tile(np.arange(players, dtype=np.int8), len(rounds["game"]))
    seats = {
        "game": _narrowed(rounds["game"]).repeat(players),
        "round": _narrowed(rounds["round"]).repeat(players),
        "seat": seat + 1,
        "policy": seat,
        **{name: chunk.seats[name].ravel() for name in SEAT_COLUMNS},
    }
    return {
        "games": _table(
            {name: chunk.games[name] for name in GAME_COLUMNS}, _named("outcome", OUTCOMES), _seat("winner")
        ),
        "rounds": _table(
            {name: rounds[name] for name in ROUND_COLUMNS},
            _named("call", [call.text for call in scenario.calls]),
            _named("ending", ENDINGS),
            _seat("ended_by"),
            _seat("first_down"),
        ),
        "seats": _table(seats, _named("policy", [policy.name for policy in scenario.policies])),
    }


def _table(columns: Mapping[str, NDArray[Any]], *decoded: pl.Expr) -> pl.LazyFrame:
    """It holds its numbers in few bytes until it is read."""
    narrow = pl.LazyFrame({name: _narrowed(values) for name, values in columns.items()})
    # 64 bits throughout: polars lets sums of narrower columns wrap, and Parquet packs the zeros away.
    numbers = [name for name, values in columns.items() if values.dtype != np.bool_]
    return narrow.cast(dict.fromkeys(numbers, pl.Int64)).with_columns(decoded)


def _narrowed(values: NDArray[Any]) -> NDArray[Any]:
    """Always a copy, so that the chunk's own room can be freed."""
    if values.dtype == np.bool_:
        return values.copy()
    size = max(-int(values.min(initial=0)), int(values.max(initial=0)))
    return values.astype(np.min_scalar_type(-size - 1))


def _seat(column: str) -> pl.Expr:
    """Seat numbers, with null for nobody."""
    return pl.when(pl.col(column) > 0).then(pl.col(column))


def _named(column: str, names: Sequence[str]) -> pl.Expr:
    return pl.lit(pl.Series(column, list(names), dtype=pl.String)).gather(pl.col(column))
