"""The learned player: training it, and what it can tell of a game and of its own habits."""

from faceeater.analysis.strategy.training.chances import Chance, chances
from faceeater.analysis.strategy.training.command import Training, TrainingSummary, train
from faceeater.analysis.strategy.training.habits import habits

__all__ = ["Chance", "Training", "TrainingSummary", "chances", "habits", "train"]
