"""Which way of playing wins? What `tournament`, `tuning` and `training` share."""

from faceeater.analysis.strategy.entrants import looks_ahead, read_policies

__all__ = ["looks_ahead", "read_policies"]
