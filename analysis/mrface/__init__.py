"""How often a game of Mr. Face is won outright, won on the tie-break, or drawn."""

from faceeater.analysis.mrface.command import MrFace, mrface
from faceeater.analysis.mrface.summary import Cell, MrFaceSummary, RulesAtTable

__all__ = ["Cell", "MrFace", "MrFaceSummary", "RulesAtTable", "mrface"]
