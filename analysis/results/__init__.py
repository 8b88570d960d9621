"""What every command returns, how it is stored, and the line that reproduces it."""

from faceeater.analysis.results.codec import plain, typed
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.results.reproduce import (
    path_word,
    policy_word,
    scenario_word,
    scenario_words,
    shell_command,
)
from faceeater.analysis.results.result import Adaptation, Played, Result, open_result

__all__ = [
    "ESTIMATE_COLUMNS",
    "Adaptation",
    "Played",
    "Result",
    "estimate_columns",
    "open_result",
    "path_word",
    "plain",
    "policy_word",
    "scenario_word",
    "scenario_words",
    "shell_command",
    "table_of",
    "typed",
]
