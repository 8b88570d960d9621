"""How a command gets its scenario and plays its games."""

from faceeater.analysis.experiment.adapting import ADAPT_GAMES, Adapted, adapt, adapt_policies, needs_adapting
from faceeater.analysis.experiment.job import Experiment, Job, NotSavedError, answering, this_engine
from faceeater.analysis.experiment.options import (
    Options,
    RunOptions,
    TableOptions,
    read_adapt,
    read_scenario,
    spelled_out,
)
from faceeater.analysis.experiment.runner import Runner, SumsByKey, engine_for, in_groups

__all__ = [
    "ADAPT_GAMES",
    "Adapted",
    "Experiment",
    "Job",
    "NotSavedError",
    "Options",
    "RunOptions",
    "Runner",
    "SumsByKey",
    "TableOptions",
    "adapt",
    "adapt_policies",
    "answering",
    "engine_for",
    "in_groups",
    "needs_adapting",
    "read_adapt",
    "read_scenario",
    "spelled_out",
    "this_engine",
]
