"""The page for a result of any kind."""

from collections.abc import Callable
from typing import Any

from faceeater.analysis.results.result import Result
from faceeater.reports.page import Page
from faceeater.reports.pages import (
    cards,
    changes,
    editions,
    mrface,
    playtests,
    policies,
    run,
    study,
    training,
)
from faceeater.simcore.errors import InputError

PAGES: dict[str, Callable[[Any], Page]] = {
    "simulate": run.page,
    "batch": changes.batch_page,
    "impact": cards.page,
    "compare": changes.compare_page,
    "rebalance": editions.rebalance_page,
    "tournament": policies.tournament_page,
    "tune": policies.tune_page,
    "train": training.page,
    "playtests": playtests.page,
    "mrface": mrface.page,
    "study": study.page,
}


def page_for(result: Result) -> Page:
    """The page that tells a result."""
    if result.kind not in PAGES:
        drawn = ", ".join(kind for kind in PAGES if kind != "batch")
        raise InputError(f"The result of {result.kind} has no figures. These have: {drawn}.")
    return PAGES[result.kind](result)
