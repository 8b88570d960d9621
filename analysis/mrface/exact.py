"""Mr. Face solved exactly, for one lap of independent guesses. Nothing here is used by the simulation.

A game is a square table of right and wrong guesses, one row per maker and one column per guesser.
A player's points are a row sum plus a column sum, so only those sums matter. Six players have
2^30 tables but only 252 sorted lists of row sums, and for each list the tables are counted by their
column sums. The counts are kept by number of right guesses, which serves every accuracy at once.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]

_COUNTERS = 6
_COUNTER_POINTS = 5


def exact_outcomes(players: int, accuracy: float, tie_break: str | None = "maker") -> dict[str, float]:
    """The chances of `outright`, `tie_break` and `draw`.

    A tie on points goes to the best `maker`, to the most `right_guesses`, or with None to nobody.
    """
    counts = count_tables(players)
    tied = counts["all"] - counts["outright"]
    settled = counts[tie_break] if tie_break else np.zeros_like(tied)
    return {
        "outright": _chance(counts["outright"], accuracy),
        "tie_break": _chance(settled, accuracy),
        "draw": _chance(tied - settled, accuracy),
    }


def exact_counters_short(players: int, accuracy: float) -> float:
    """The chance that the players earn more five-point counters than the box holds."""
    return _chance(count_tables(players)["counters_short"], accuracy)


@cache
def count_tables(players: int) -> dict[str, Counts]:
    """For each event, how many tables with 0, 1, 2, ... right guesses bring it about."""
    counts: dict[str, Counts] = {}
    no_faces = np.zeros(players**players, dtype=np.int64)
    no_faces[0] = 1
    for row_sums, tables in _tables_by_column_sums(players, (), no_faces):
        possible = np.flatnonzero(tables)
        column_sums = np.stack(np.unravel_index(possible, (players,) * players)[::-1], axis=1)
        seatings = factorial(players) // prod(map(factorial, Counter(row_sums).values()))
        for event, happens in _events(np.array(row_sums), column_sums).items():
            by_right = counts.setdefault(event, np.zeros(players * (players - 1) + 1, dtype=np.int64))
            by_right[sum(row_sums)] += seatings * tables[possible][happens].sum()
    return counts


def _tables_by_column_sums(
    players: int, row_sums: tuple[int, ...], tables: Counts
) -> Iterator[tuple[tuple[int, ...], Counts]]:
    """Add the remaining rows, with sums that never fall.

    `tables` is indexed by the column sums, read as the digits of one number in base `players`.
    """
    maker = len(row_sums)
    if maker == players:
        yield row_sums, tables
        return
    digits = [players**guesser for guesser in range(players) if guesser != maker]
    for right in range(row_sums[-1] if row_sums else 0, players):
        longer = np.zeros_like(tables)
        for guessers in combinations(digits, right):
            step = sum(guessers)
            longer[step:] += tables[: len(tables) - step]
        yield from _tables_by_column_sums(players, (*row_sums, right), longer)


def _events(as_maker: Counts, as_guesser: NDArray[np.intp]) -> dict[str, NDArray[np.bool_]]:
    points = as_maker + as_guesser
    leading = points == points.max(axis=1, keepdims=True)
    outright = leading.sum(axis=1) == 1

    def settled_by(count: Counts) -> NDArray[np.bool_]:
        among_leaders = np.where(leading, count, -1)
        best = among_leaders == among_leaders.max(axis=1, keepdims=True)
        return ~outright & (best.sum(axis=1) == 1)

    return {
        "all": np.ones_like(outright),
        "outright": outright,
        "maker": settled_by(as_maker),
        "right_guesses": settled_by(as_guesser),
        "counters_short": (points // _COUNTER_POINTS).sum(axis=1) > _COUNTERS,
    }


def _chance(by_right: Counts, accuracy: float) -> float:
    guesses = len(by_right) - 1
    return sum(
        int(tables) * accuracy**right * (1 - accuracy) ** (guesses - right)
        for right, tables in enumerate(by_right)
    )
