"""The whole balance study."""

from faceeater.analysis.study.calls import CALL_MEASURES, TABLE_SIZES, worst_table
from faceeater.analysis.study.command import run_study, study_games
from faceeater.analysis.study.criterion import Criterion
from faceeater.analysis.study.decision import new_faults, overall_answer
from faceeater.analysis.study.headlines import Across, all_across, headlines
from faceeater.analysis.study.resuming import Plan, Progress
from faceeater.analysis.study.summary import CallRow, Study, StudySummary
from faceeater.analysis.study.topics import topics

__all__ = [
    "CALL_MEASURES",
    "TABLE_SIZES",
    "Across",
    "CallRow",
    "Criterion",
    "Plan",
    "Progress",
    "Study",
    "StudySummary",
    "all_across",
    "headlines",
    "new_faults",
    "overall_answer",
    "run_study",
    "study_games",
    "topics",
    "worst_table",
]
