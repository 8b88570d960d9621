"""The section on what the game is like to sit through."""

from faceeater.analysis.findings import feel as found
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.simulate import RunSummary
from faceeater.reports.charts import Dots, Row
from faceeater.reports.page import Block, Figure, Section
from faceeater.reports.pages import common

# By figure: its measure, and what the scale counts.
_SHOWN = {
    "no-turn": ("no_turn", "Share of rounds"),
    "minutes": ("minutes", "Minutes"),
    "decided": ("decided_at", "Share of the game's turns"),
    "pile-on": ("pile_on", "Share of a round's attacks"),
    "kingmaker": ("kingmaker", "Share of games"),
}


def section(run: RunSummary) -> list[Section]:
    """The section, or none for a run that lacks its measures."""
    blocks: list[Block] = []
    for finding in found.all_of(run):
        key, scale = _SHOWN[finding.figure]
        chart = Dots(
            [Row(MEASURES[key].label, run.measures[key])],
            scale,
            percent=MEASURES[key].percent,
            bars=True,
            band=(*found.ANNOUNCED_MINUTES, "As announced") if key == "minutes" else None,
            reference=(1 / run.scenario.players, "An even spread") if key == "pile_on" else None,
            span=(1,) * MEASURES[key].percent,
        )
        blocks.append(Figure(finding, chart, common.defined(key)))
    return [Section("Feel", "What is it like to sit through?", blocks)] if blocks else []
