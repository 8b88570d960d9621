"""Learned weights, laid out for the engine."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.engine import _engine
from faceeater.simcore.scenario.weights import WIDTH, Rows, Weights

Slopes = NDArray[np.int32]
Chances = dict[int, tuple[float, ...]]

RANDOM_ROWS: int = _engine.NETWORK["random_rows"]  # the first rows, which start at random
SURE: int = _engine.NETWORK["sure"]  # a chance of one
CACHE_LINE = 64


def aligned_rows(count: int) -> Rows:
    """Rows of zeros that each fill one line of the processor's cache, rather than straddle two."""
    room = np.zeros((count + 1) * WIDTH, np.int16)
    start = -room.ctypes.data % CACHE_LINE // room.itemsize
    return room[start : start + count * WIDTH].reshape(count, WIDTH)


@lru_cache(maxsize=32)
def rows_for(weights: Weights, cards: tuple[str, ...]) -> Rows:
    """The weights as the engine reads them, shared by all the seats and engines that use them."""
    rows = weights.rows(cards)
    aligned = aligned_rows(len(rows))
    aligned[:] = rows
    return aligned
