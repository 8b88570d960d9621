"""Learned weights, laid out for the engine."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.engine import _engine
from faceeater.simcore.scenario.weights import CARD_ROWS, SHARED_ROWS, WIDTH, Rows, Weights

Gradient = NDArray[np.int32]
Gains = NDArray[np.float64]  # [game][practised kind], in chances of winning
Chances = dict[int, tuple[float, ...]]

RANDOM_ROWS: int = _engine.NETWORK["random_rows"]  # the first rows, which start at random
SURE: int = _engine.NETWORK["sure"]  # a chance of one
CACHE_LINE = 64
# Places in a card's block of rows, as players/learned/layout.pxi has them.
PLAYING_ROWS = range(1, 4)  # the scores of opening with it, answering with it and picking it
CRITIC_ROWS = range(4, 6)


def card_rows(kind: int, places: range) -> slice:
    """Where some of a card's rows lie among all the weights."""
    first = SHARED_ROWS + kind * CARD_ROWS
    return slice(first + places.start, first + places.stop)


def out_of_sure(method: Mapping[str, float]) -> dict[str, int]:
    """A method's numbers as the engine takes them."""
    return {name: round(number * SURE) for name, number in method.items()}


def rounded_rows(values: NDArray[np.number], count: int) -> Rows:
    """The values and then zeros, in rows that each fill one line of the processor's cache."""
    room = np.zeros((count + 1) * WIDTH, np.int16)
    start = -room.ctypes.data % CACHE_LINE // room.itemsize
    rows = room[start : start + count * WIDTH].reshape(count, WIDTH)
    rows[: len(values)] = np.rint(values)
    return rows


@lru_cache(maxsize=32)
def rows_for(weights: Weights, cards: tuple[str, ...]) -> Rows:
    """The weights as the engine reads them, shared by all the seats and engines that use them."""
    rows = weights.rows(cards)
    return rounded_rows(rows, len(rows))
