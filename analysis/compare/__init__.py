"""What does a change do?"""

from faceeater.analysis.compare.command import Comparison, compare
from faceeater.analysis.compare.summary import HEADLINES, CompareSummary, VariantRow
from faceeater.analysis.compare.variants import (
    Grid,
    Variant,
    check_count,
    grid_words,
    read_grid,
    ruling_variants,
    word,
)

__all__ = [
    "HEADLINES",
    "CompareSummary",
    "Comparison",
    "Grid",
    "Variant",
    "VariantRow",
    "check_count",
    "compare",
    "grid_words",
    "read_grid",
    "ruling_variants",
    "word",
]
