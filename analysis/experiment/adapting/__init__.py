"""Training learned policies: for `train`, and before any command measures a game that they do not know."""

from faceeater.analysis.experiment.adapting.curriculum import best_reply, self_play, varied
from faceeater.analysis.experiment.adapting.seats import (
    ADAPT_GAMES,
    Adapted,
    adapt,
    adapt_policies,
    needs_adapting,
)
from faceeater.analysis.experiment.adapting.trainer import Method, Trainer, apart, untrained

__all__ = [
    "ADAPT_GAMES", "Adapted", "Method", "Trainer", "adapt", "adapt_policies", "apart", "best_reply",
    "needs_adapting", "self_play", "untrained", "varied",
]  # fmt: skip
