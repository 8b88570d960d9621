"""How a command gets its scenario and plays its games."""

from faceeater.analysis.experiment.job import Experiment, Job, NotSavedError, adapted, answering, this_engine
from faceeater.analysis.experiment.options import (
    Options,
    RunOptions,
    TableOptions,
    read_adapt,
    read_scenario,
    spelled_out,
)
from faceeater.analysis.experiment.runner import Runner, SumsByKey, Work, engine_for, in_groups

__all__ = [
    "Experiment",
    "Job",
    "NotSavedError",
    "Options",
    "RunOptions",
    "Runner",
    "SumsByKey",
    "TableOptions",
    "Work",
    "adapted",
    "answering",
    "engine_for",
    "in_groups",
    "read_adapt",
    "read_scenario",
    "spelled_out",
    "this_engine",
]
