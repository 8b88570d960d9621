"""The learned player: training it, and what it can tell of a game and of its own habits."""

from faceeater.analysis.experiment.adapting import (
    ADAPT_GAMES,
    Adapted,
    adapt,
    adapt_policies,
    needs_adapting,
)
from faceeater.analysis.results import Adaptation
from faceeater.analysis.strategy.training.chances import Chance, TurningPoint, chances, turning_points
from faceeater.analysis.strategy.training.command import Training, TrainingSummary, train
from faceeater.analysis.strategy.training.habits import Habit, habits

__all__ = [
    "ADAPT_GAMES", "Adaptation", "Adapted", "Chance", "Habit", "Training", "TrainingSummary", "TurningPoint",
    "adapt", "adapt_policies", "chances", "habits", "needs_adapting", "train", "turning_points",
]  # fmt: skip
