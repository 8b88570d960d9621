"""What each card is worth: when dealt, when played, and to the table."""

from faceeater.analysis.impact.command import Impact, impact, other_policies
from faceeater.analysis.impact.knockouts import BanWork, bannable
from faceeater.analysis.impact.summary import Banned, CardWorth, Dealt, ImpactSummary, Worth
from faceeater.analysis.impact.survey import Survey, SurveyWork
from faceeater.analysis.impact.verdicts import (
    DEAD_WEIGHT,
    DEALT,
    DEFAULT_MARGIN,
    HARMFUL,
    NOT_YET_KNOWN,
    ORDINARY,
    PLAYED,
    TOO_STRONG,
    Effect,
    Evidence,
    Margins,
    benefit,
    read_points_margin,
)

__all__ = [
    "DEAD_WEIGHT",
    "DEALT",
    "DEFAULT_MARGIN",
    "HARMFUL",
    "NOT_YET_KNOWN",
    "ORDINARY",
    "PLAYED",
    "TOO_STRONG",
    "BanWork",
    "Banned",
    "CardWorth",
    "Dealt",
    "Effect",
    "Evidence",
    "Impact",
    "ImpactSummary",
    "Margins",
    "Survey",
    "SurveyWork",
    "Worth",
    "bannable",
    "benefit",
    "impact",
    "other_policies",
    "read_points_margin",
]
