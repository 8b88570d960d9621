"""Estimates as columns of a table."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from faceeater.analysis.results.codec import plain

ESTIMATE_COLUMNS = {"value": float, "low": float, "high": float, "n": int}


def estimate_columns(prefix: str) -> dict[str, type]:
    """The columns that `table_of` makes of an estimate stored under `prefix`."""
    return {f"{prefix}_{part}": kind for part, kind in ESTIMATE_COLUMNS.items()}


def table_of(rows: Iterable[object], columns: Mapping[str, type]) -> pl.DataFrame:
    """The named columns of some rows, typed even when empty. A nested "low" is the column `key_low`."""
    return pl.DataFrame(
        [[row.get(name) for name in columns] for row in map(_flat, plain(list(rows)))], columns, orient="row"
    )


def _flat(row: Mapping[str, Any]) -> dict[str, Any]:
    nested = ((key, inner) for key, inner in row.items() if isinstance(inner, Mapping))
    return {f"{key}_{part}": value for key, inner in nested for part, value in inner.items()} | dict(row)
