"""Situations, and what drives the engine through one."""

from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import Case, SituationSource, load_cases
from faceeater.simcore.judge.situation import Verdict

__all__ = ["Case", "SituationSource", "Verdict", "load_cases", "run_situation"]
