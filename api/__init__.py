"""Monte Carlo rules-balance analysis for FaceEater and Mr. Face.

Every command of the `faceeater` program is a function of the same name here.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from faceeater.analysis import hooks as _hooks

if TYPE_CHECKING:
    from faceeater.analysis.bench import bench as bench
    from faceeater.analysis.compare.command import compare as compare
    from faceeater.analysis.describe import describe as describe
    from faceeater.analysis.impact.command import impact as impact
    from faceeater.analysis.judge import judge as judge
    from faceeater.analysis.mrface import mrface as mrface
    from faceeater.analysis.playtests import playtests as playtests
    from faceeater.analysis.rebalance.command import rebalance as rebalance
    from faceeater.analysis.replay.command import replay as replay
    from faceeater.analysis.results.export import export as export
    from faceeater.analysis.results.load import load as load
    from faceeater.analysis.simulate.command import simulate as simulate
    from faceeater.analysis.strategy.tournament import tournament as tournament
    from faceeater.analysis.strategy.training import train as train
    from faceeater.analysis.strategy.tuning.command import tune as tune
    from faceeater.reports.report import report as report
    from faceeater.reports.study import study as study
    from faceeater.simcore.engine.python_player import PolicyError as PolicyError
    from faceeater.simcore.engine.view import Option as Option
    from faceeater.simcore.engine.view import View as View
    from faceeater.simcore.errors import InputError as InputError
    from faceeater.simcore.scenario.code import decides as decides
    from faceeater.simcore.scenario.scenario import Scenario as Scenario

__version__ = "0.1.0"

# Imported on first use, so that `faceeater --help` does not wait for polars and matplotlib.
_HOMES = {
    "InputError": "simcore.errors",
    "Option": "simcore.engine.view",
    "PolicyError": "simcore.engine.python_player",
    "Scenario": "simcore.scenario.scenario",
    "View": "simcore.engine.view",
    "bench": "analysis.bench",
    "compare": "analysis.compare.command",
    "decides": "simcore.scenario.code",
    "describe": "analysis.describe",
    "export": "analysis.results.export",
    "impact": "analysis.impact.command",
    "judge": "analysis.judge",
    "load": "analysis.results.load",
    "mrface": "analysis.mrface",
    "playtests": "analysis.playtests",
    "rebalance": "analysis.rebalance.command",
    "replay": "analysis.replay.command",
    "report": "reports.report",
    "simulate": "analysis.simulate.command",
    "study": "reports.study",
    "tournament": "analysis.strategy.tournament",
    "train": "analysis.strategy.training",
    "tune": "analysis.strategy.tuning.command",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'faceeater' has no attribute {name!r}")
    return getattr(import_module(f"faceeater.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def _presenter() -> _hooks.Presenter:
    from faceeater.reports import presenter

    return presenter


_hooks.presenter = _presenter
_hooks.import_command = lambda name: name in _HOMES and __getattr__(name)
