"""How often a game of Mr. Face is won outright, won on the tie-break, or drawn."""

from faceeater.analysis.mrface.command import MrFace, mrface
from faceeater.analysis.mrface.house_rules import MAX_ADDED_PLAY, rule_for_the_box
from faceeater.analysis.mrface.summary import Cell, MrFaceSummary

__all__ = ["MAX_ADDED_PLAY", "Cell", "MrFace", "MrFaceSummary", "mrface", "rule_for_the_box"]
