"""What does a change do?"""

from faceeater.analysis.compare.cards import CardChange, edited_cards
from faceeater.analysis.compare.command import Comparison, compare
from faceeater.analysis.compare.contrast import RETRAININGS, Contrast
from faceeater.analysis.compare.effects import Effect
from faceeater.analysis.compare.summary import (
    HEADLINES,
    TRAINED_ALIKE,
    BeforeAfter,
    CompareSummary,
    SideEffect,
    VariantRow,
    measures_of,
    side_effects,
)
from faceeater.analysis.compare.variants import (
    Grid,
    Variant,
    as_list,
    check_count,
    grid_words,
    read_grid,
    ruling_variants,
    word,
)

__all__ = [
    "HEADLINES",
    "RETRAININGS",
    "TRAINED_ALIKE",
    "BeforeAfter",
    "CardChange",
    "CompareSummary",
    "Comparison",
    "Contrast",
    "Effect",
    "Grid",
    "SideEffect",
    "Variant",
    "VariantRow",
    "as_list",
    "check_count",
    "compare",
    "edited_cards",
    "grid_words",
    "measures_of",
    "read_grid",
    "ruling_variants",
    "side_effects",
    "word",
]
