"""The search for a policy's best settings."""

from faceeater.analysis.strategy.tuning.command import Tune, TuneSummary, tune

__all__ = ["Tune", "TuneSummary", "tune"]
