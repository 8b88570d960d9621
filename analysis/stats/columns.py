"""The old home of `analysis.results.columns`."""

from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, estimate_columns, table_of

__all__ = ["ESTIMATE_COLUMNS", "estimate_columns", "table_of"]
