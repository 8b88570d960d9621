"""Estimates with intervals, how many games to play for them, and how they are written."""

from faceeater.analysis.stats.estimates import (
    LEVEL,
    Additive,
    Estimate,
    Floats,
    PairedSums,
    Sums,
    critical_value,
    interval,
    simultaneous_level,
    widening,
    wilson,
)
from faceeater.analysis.stats.precision import Budget, Precision, read_share
from faceeater.analysis.stats.text import brief_parts, format_estimate, format_parts

__all__ = [
    "LEVEL",
    "Additive",
    "Budget",
    "Estimate",
    "Floats",
    "PairedSums",
    "Precision",
    "Sums",
    "brief_parts",
    "critical_value",
    "format_estimate",
    "format_parts",
    "interval",
    "read_share",
    "simultaneous_level",
    "widening",
    "wilson",
]
