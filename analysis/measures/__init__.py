"""What is measured in a game, as sums that merge."""

from faceeater.analysis.measures.cards import COUNTS, CardRow
from faceeater.analysis.measures.catalogue import (
    BEATEN_POINTS,
    BLOWOUT_POINTS,
    FEEL,
    LATER,
    MEASURES,
    SEAT_KEYS,
    Measure,
)
from faceeater.analysis.measures.differences import EQUIVALENT, HIGHER, LOWER, UNDECIDED, Difference, verdict
from faceeater.analysis.measures.tally import Tally, seat_gap

__all__ = [
    "BEATEN_POINTS",
    "BLOWOUT_POINTS",
    "COUNTS",
    "EQUIVALENT",
    "FEEL",
    "HIGHER",
    "LATER",
    "LOWER",
    "MEASURES",
    "SEAT_KEYS",
    "UNDECIDED",
    "CardRow",
    "Difference",
    "Measure",
    "Tally",
    "seat_gap",
    "verdict",
]
