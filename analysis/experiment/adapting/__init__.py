"""Training learned policies: for `train`, and before any command measures a game that they do not know."""

from faceeater.analysis.experiment.adapting.curriculum import best_reply, self_play, varied
from faceeater.analysis.experiment.adapting.trainer import Method, Trainer, apart, untrained

__all__ = ["Method", "Trainer", "apart", "best_reply", "self_play", "untrained", "varied"]
