"""Bins a distribution for a histogram."""

from itertools import count
from typing import NamedTuple

import numpy as np

from faceeater.analysis.tally.spread import Distribution

MOST_BINS = 60
CUT_TAIL = 0.002  # of each tail; a few extreme games would squeeze all the rest into one bin


class Bins(NamedTuple):
    """Bins of one round width, and the share of all values in each."""

    edges: list[float]
    shares: list[float]
    width: int
    outside: float  # the share of values beyond the edges


def binned(spread: Distribution) -> Bins:
    """At most `MOST_BINS` bins that hold all but the farthest tails."""
    if not len(spread.values):
        return Bins([], [], 1, 0.0)
    low, high = (int(spread.quantile(share).value) for share in (CUT_TAIL, 1 - CUT_TAIL))
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < MOST_BINS)
    # Half a unit to the left, so that each whole number falls inside a bin and not on its edge.
    edges = np.arange(low // width, high // width + 2) * width - 0.5
    counts, _ = np.histogram(spread.values, edges, weights=spread.counts)
    total = spread.counts.sum()
    return Bins(edges.tolist(), (counts / total).tolist(), width, float((total - counts.sum()) / total))
