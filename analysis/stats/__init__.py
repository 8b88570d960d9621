"""Estimates with intervals, how many games to play for them, and how they are written."""

from faceeater.analysis.stats.estimates import (
    LEVEL,
    Estimate,
    PairedSums,
    Sums,
    critical_value,
    simultaneous_level,
)
from faceeater.analysis.stats.precision import Budget, Precision, read_share
from faceeater.analysis.stats.text import brief_parts, format_estimate, format_parts

__all__ = [
    "LEVEL",
    "Budget",
    "Estimate",
    "PairedSums",
    "Precision",
    "Sums",
    "brief_parts",
    "critical_value",
    "format_estimate",
    "format_parts",
    "read_share",
    "simultaneous_level",
]
