"""Monte Carlo rules-balance analysis for FaceEater and Mr. Face.

Every command of the `faceeater` program is a function of the same name here.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from faceeater.analysis.bench import bench as bench
    from faceeater.analysis.compare import compare as compare
    from faceeater.analysis.describe import describe as describe
    from faceeater.analysis.export import export as export
    from faceeater.analysis.impact import impact as impact
    from faceeater.analysis.judge import judge as judge
    from faceeater.analysis.load import load as load
    from faceeater.analysis.mrface import mrface as mrface
    from faceeater.analysis.rebalance import rebalance as rebalance
    from faceeater.analysis.replay import replay as replay
    from faceeater.analysis.simulate import simulate as simulate
    from faceeater.analysis.tournament import tournament as tournament
    from faceeater.analysis.tune import tune as tune
    from faceeater.reports.report import report as report
    from faceeater.reports.study import study as study
    from faceeater.simcore.errors import InputError as InputError
    from faceeater.simcore.scenario import Scenario as Scenario

__version__ = "0.1.0"

# Imported on first use, so that `faceeater --help` does not wait for polars and matplotlib.
_HOMES = {
    "InputError": "simcore.errors",
    "Scenario": "simcore.scenario",
    "bench": "analysis.bench",
    "compare": "analysis.compare",
    "describe": "analysis.describe",
    "export": "analysis.export",
    "impact": "analysis.impact",
    "judge": "analysis.judge",
    "load": "analysis.load",
    "mrface": "analysis.mrface",
    "rebalance": "analysis.rebalance",
    "replay": "analysis.replay",
    "report": "reports.report",
    "simulate": "analysis.simulate",
    "study": "reports.study",
    "tournament": "analysis.tournament",
    "tune": "analysis.tune",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'faceeater' has no attribute {name!r}")
    return getattr(import_module(f"faceeater.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
