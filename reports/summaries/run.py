"""What `simulate` and `report` print."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from faceeater.analysis.findings.words import counted
from faceeater.analysis.measures import FEEL, MEASURES
from faceeater.analysis.simulate import Batch, Run
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Table, count_cell, measure_cell, share_cell

if TYPE_CHECKING:
    from faceeater.reports.report import Report

HEADLINE_MEASURES = ("turns_per_round", "set_down", "lock_outs", "comebacks", "power_card_points", "void")


def simulate(result: Run) -> Iterator[Line]:
    """Who won, and the main measures."""
    run, scenario = result.summary, result.scenario
    yield Heading(
        f"{run.name}: {counted(run.games, 'game')}, {counted(run.rounds, 'round')}, seed {run.seed}"
    )
    yield f"{scenario.players} players calling " + " or ".join(f'"{call.text}"' for call in scenario.calls)
    seats = enumerate(zip(scenario.policies, run.win_share, strict=True), 1)
    yield Table(
        "seats",
        "",
        ["Seat", "Policy", "Win share (95% interval)"],
        [[count_cell(seat), policy.name, share_cell(share)] for seat, (policy, share) in seats],
    )
    keys = [key for key in (*HEADLINE_MEASURES, *run.endings, *FEEL) if key in run.measures]
    yield Table(
        "measures",
        "",
        ["Measure", "Value (95% interval)"],
        [[MEASURES[key].label, measure_cell(key, run.measures[key])] for key in keys],
    )


def batch(result: Batch) -> Iterator[Line]:
    """Each run in turn."""
    for index, run in enumerate(result.runs.values()):
        if index:
            yield ""
        yield from simulate(run)


def report(result: "Report") -> Iterator[Line]:
    """The page's path alone, so that a script can open it."""
    yield str(result.path)
