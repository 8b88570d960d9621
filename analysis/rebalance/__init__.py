"""Which small change meets my targets?"""

from faceeater.analysis.rebalance.command import Rebalance, rebalance
from faceeater.analysis.rebalance.summary import RebalanceSummary, TargetRow
from faceeater.analysis.rebalance.targets import MET, MISSED, apart

__all__ = ["MET", "MISSED", "Rebalance", "RebalanceSummary", "TargetRow", "apart", "rebalance"]
