"""Plain games: playing a batch, storing it and resuming it."""

from faceeater.analysis.simulate.batch import Batch
from faceeater.analysis.simulate.command import simulate
from faceeater.analysis.simulate.run import Run
from faceeater.analysis.simulate.summary import RunSummary

__all__ = ["Batch", "Run", "RunSummary", "simulate"]
