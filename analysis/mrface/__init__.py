"""How often a game of Mr. Face is won outright, won on the tie-break, or drawn."""

from faceeater.analysis.mrface.command import MrFace, mrface

__all__ = ["MrFace", "mrface"]
