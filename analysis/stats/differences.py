"""The old home of `analysis.measures.differences`."""

from typing import Any

from faceeater.analysis.measures.differences import (
    EQUIVALENT,
    HIGHER,
    LOWER,
    UNDECIDED,
    Difference,
    more_games,
    verdict,
)
from faceeater.analysis.results import plain

__all__ = ["EQUIVALENT", "HIGHER", "LOWER", "UNDECIDED", "judged", "more_games", "verdict"]


def judged(*arguments: Any, **keywords: Any) -> dict[str, Any]:
    """`Difference.of`, as JSON."""
    return dict(plain(Difference.of(*arguments, **keywords)))
