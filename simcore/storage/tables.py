"""Turns a chunk's columns into a run's tables of rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.measures.games import ENDINGS, OUTCOMES, SOURCES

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


def play_table(chunk: Chunk) -> pl.DataFrame:
    """A row for each Power Card played in a chunk that recorded them."""
    assert chunk.plays is not None
    columns = {name: _column(values) for name, values in chunk.plays.items()}
    names = [card.name for card in chunk.game.cards]
    return pl.DataFrame(
        columns | {"card": _named(chunk.plays["card"], names), "on": _seat(chunk.plays["on"])}
    )


def row_tables(chunk: Chunk) -> dict[str, pl.DataFrame]:
    """The chunk's `games`, `rounds` and `seats`."""
    scenario = chunk.game
    games, rounds, players = chunk.games, chunk.rounds, scenario.players
    seat = np.tile(np.arange(players), len(rounds["game"]))
    return {
        "games": pl.DataFrame(
            {
                "game": _column(games["game"]),
                "outcome": _named(games["outcome"], OUTCOMES),
                "winner": _seat(games["winner"]),
                "rounds_played": _column(games["rounds_played"]),
            }
        ),
        "rounds": pl.DataFrame(
            {
                "game": _column(rounds["game"]),
                "round": _column(rounds["round"]),
                "call": _named(rounds["call"], [call.text for call in scenario.calls]),
                "first_seat": _column(rounds["first_seat"]),
                "turns": _column(rounds["turns"]),
                "ending": _named(rounds["ending"], ENDINGS),
                "ended_by": _seat(rounds["ended_by"]),
                "first_down": _seat(rounds["first_down"]),
            }
        ),
        "seats": pl.DataFrame(
            {
                "game": _column(rounds["game"].repeat(players)),
                "round": _column(rounds["round"].repeat(players)),
                "seat": _column(seat + 1),
                "policy": _named(seat, [policy.name for policy in scenario.policies]),
                **{name: _column(chunk.seats[name].ravel()) for name in SEAT_COLUMNS},
            }
        ),
    }


def _column(values: NDArray[Any]) -> pl.Series:
    # 64 bits throughout: polars lets sums of narrower columns wrap, and Parquet packs the zeros away.
    return pl.Series(values if values.dtype == np.bool_ else values.astype(np.int64, copy=False))


def _seat(seats: NDArray[Any]) -> pl.Series:
    """Seat numbers, with null for nobody."""
    return pl.Series([None, *range(1, int(seats.max(initial=0)) + 1)], dtype=pl.Int64).gather(seats)


def _named(codes: NDArray[Any], names: Sequence[str]) -> pl.Series:
    return pl.Series(list(names), dtype=pl.String).gather(codes)
