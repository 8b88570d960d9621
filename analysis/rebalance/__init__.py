"""Which small change meets my targets?"""

from faceeater.analysis.rebalance.advice import Advice, advise
from faceeater.analysis.rebalance.command import Rebalance, rebalance
from faceeater.analysis.rebalance.confirming import TargetRow
from faceeater.analysis.rebalance.summary import RebalanceSummary
from faceeater.analysis.rebalance.targets import MET, MISSED

__all__ = [
    "MET",
    "MISSED",
    "Advice",
    "Rebalance",
    "RebalanceSummary",
    "TargetRow",
    "advise",
    "rebalance",
]
