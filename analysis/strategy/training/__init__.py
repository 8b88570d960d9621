"""The learned player: training it, and what it can tell of a game and of its own habits."""

from faceeater.analysis.strategy.training.chances import Chance, TurningPoint, chances, turning_points
from faceeater.analysis.strategy.training.command import Training, TrainingSummary, train
from faceeater.analysis.strategy.training.habits import Habit, habits

__all__ = [
    "Chance", "Habit", "Training", "TrainingSummary", "TurningPoint", "chances", "habits", "train",
    "turning_points",
]  # fmt: skip
