"""Monte Carlo rules-balance analysis for FaceEater and Mr. Face.

Every command of the `faceeater` program is a function of the same name here.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from faceeater.analysis.commands.table import COMMANDS as _COMMANDS
from faceeater.simcore import VERSION as _VERSION

if TYPE_CHECKING:
    from faceeater.analysis.bench import bench as bench
    from faceeater.analysis.commands.export import export as export
    from faceeater.analysis.commands.load import load as load
    from faceeater.analysis.commands.report import report as report
    from faceeater.analysis.compare.command import compare as compare
    from faceeater.analysis.describe.command import describe as describe
    from faceeater.analysis.impact.command import impact as impact
    from faceeater.analysis.judge import judge as judge
    from faceeater.analysis.kit.command import kit as kit
    from faceeater.analysis.mrface.command import mrface as mrface
    from faceeater.analysis.playtests.command import playtests as playtests
    from faceeater.analysis.rebalance.command import rebalance as rebalance
    from faceeater.analysis.replay.command import replay as replay
    from faceeater.analysis.simulate.command import simulate as simulate
    from faceeater.analysis.strategy.ranking.command import tournament as tournament
    from faceeater.analysis.strategy.training.command import train as train
    from faceeater.analysis.strategy.tuning.command import tune as tune
    from faceeater.analysis.study.command import study as study
    from faceeater.simcore.engine.python_player import PolicyError as PolicyError
    from faceeater.simcore.engine.view import Option as Option
    from faceeater.simcore.engine.view import View as View
    from faceeater.simcore.errors import InputError as InputError
    from faceeater.simcore.scenario.code import decides as decides
    from faceeater.simcore.scenario.scenario import Scenario as Scenario
    from faceeater.web.command import workbench as workbench

__version__ = _VERSION

# Imported on first use, so that `faceeater --help` does not wait for polars and matplotlib.
_HOMES = {
    "InputError": "simcore.errors",
    "Option": "simcore.engine.view",
    "PolicyError": "simcore.engine.python_player",
    "Scenario": "simcore.scenario.scenario",
    "View": "simcore.engine.view",
    "decides": "simcore.scenario.code",
    "load": "analysis.commands.load",
}
__all__ = [*_COMMANDS, *_HOMES]


def __getattr__(name: str) -> Any:
    if name in _COMMANDS:
        return _COMMANDS[name].function()
    if name not in _HOMES:
        raise AttributeError(f"module 'faceeater' has no attribute {name!r}")
    return getattr(import_module(f"faceeater.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
