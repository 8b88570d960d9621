"""What is measured in a game, as sums that merge."""

from faceeater.analysis.measures.cards import CardRow
from faceeater.analysis.measures.catalogue import MEASURES, SEAT_KEYS, Measure
from faceeater.analysis.measures.differences import Difference
from faceeater.analysis.measures.tally import Tally

__all__ = ["MEASURES", "SEAT_KEYS", "CardRow", "Difference", "Measure", "Tally"]
