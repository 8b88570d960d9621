"""The whole balance study."""

from faceeater.analysis.study.calls import CALL_MEASURES, TABLE_SIZES
from faceeater.analysis.study.command import run_study, study_games
from faceeater.analysis.study.resuming import Progress
from faceeater.analysis.study.summary import Study, StudySummary

__all__ = ["CALL_MEASURES", "TABLE_SIZES", "Progress", "Study", "StudySummary", "run_study", "study_games"]
