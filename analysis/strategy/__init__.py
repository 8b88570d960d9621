"""Which way of playing wins? What `tournament`, `tuning` and their like share."""

from faceeater.analysis.strategy.entrants import looks_ahead, read_policies
from faceeater.analysis.strategy.matches import WIN, Match, Scores, deals_for, play_matches

__all__ = ["WIN", "Match", "Scores", "deals_for", "looks_ahead", "play_matches", "read_policies"]
