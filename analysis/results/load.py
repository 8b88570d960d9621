"""Reopens stored results."""

from typing import Any

from faceeater.analysis.results.result import open_result
from faceeater.simcore.storage import PathLike


def load(path: PathLike) -> Any:
    """The result that `--out` or `out=` stored in the folder `path`, of whichever command."""
    return open_result(path)
