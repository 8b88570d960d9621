"""What every command returns, how it is stored, and the line that reproduces it."""

from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.results.codec import plain, typed
from faceeater.analysis.results.reproduce import policy_word, scenario_word, shell_command
from faceeater.analysis.results.result import Played, Result, open_result

__all__ = [
    "ESTIMATE_COLUMNS",
    "Played",
    "Result",
    "estimate_columns",
    "open_result",
    "plain",
    "policy_word",
    "scenario_word",
    "shell_command",
    "table_of",
    "typed",
]
