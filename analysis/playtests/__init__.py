"""Is the simulation like my table? Real score sheets against the panel of simulated tables."""

from faceeater.analysis.playtests.command import Playtests, playtests
from faceeater.analysis.playtests.statistics import CLOCK, STATISTICS
from faceeater.analysis.playtests.summary import Check, PlaytestsSummary

__all__ = ["CLOCK", "STATISTICS", "Check", "Playtests", "PlaytestsSummary", "playtests"]
