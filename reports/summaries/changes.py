"""What `compare` and `rebalance` print."""

from collections.abc import Iterator

from faceeater.analysis.compare import HEADLINES, CompareSummary, Comparison, VariantRow
from faceeater.analysis.findings.words import counted
from faceeater.analysis.measures import MEASURES, Difference
from faceeater.analysis.rebalance import Rebalance
from faceeater.reports.page import Heading
from faceeater.reports.pages.changes import edits_table
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, count_cell, measure_cell, share_cell

_MOST_DETAILED = 4  # with more variants than this, each gets a line instead of a table
_MOVE = ("Largest move", "Difference", "Verdict")


def compare(result: Comparison) -> Iterator[Line]:
    """Each variant's differences; or of many, each one's largest."""
    found = result.summary
    yield Heading(f"Variants against {found.baseline.name}")
    yield f"{counted(found.games, 'game')} each, on shared deals; seed {found.seed}."
    ranked = {row.variant: row for row in found.rulings or ()}
    variants = [row for row in found.variants if row.name not in ranked]
    if len(variants) > _MOST_DETAILED:
        turns = "turns_per_round"
        rows = [[row.name, measure_cell(turns, row.measures[turns]), *_largest_move(row)] for row in variants]
        yield Table("overview", "", ["Variant", "Turns per round", *_MOVE], rows)
    else:
        yield from (_differences(found, variant) for variant in variants)
    if ranked:
        rows = [
            [
                count_cell(row.rank),
                name.removeprefix("rulings."),
                share_cell(row.games_changed),
                *_largest_move(found.variant(name)),
            ]
            for name, row in ranked.items()
        ]
        title = "The rulings, by how much they move the balance"
        yield Table("rulings", title, ["", "Ruling", "Games changed", *_MOVE], rows)
    if found.show:
        rows = [
            [side.name, *(measure_cell(key, side.measures.get(key)) for key in found.show)]
            for side in (found.baseline, *found.variants)
        ]
        labels = (MEASURES[key].label for key in found.show)
        yield Table("values", "Each variant's own values", ["Variant", *labels], rows)
    yield ""
    yield "Intervals are 95%, one by one; verdicts use wider ones that hold all at once."
    yield "--json has every measure."
    yield f"Reproduce: {found.command}"


def _judged(key: str, change: Difference) -> list[Cell | str]:
    more = f": about {change.more_games:,} more games" if change.more_games else ""
    return [measure_cell(key, change, difference=True), change.verdict + more]


def _differences(found: CompareSummary, variant: VariantRow) -> Table:
    rows: list[list[Cell | str]] = [
        [MEASURES[key].label, measure_cell(key, found.baseline.measures[key]), *_judged(key, change)]
        for key, change in variant.differences.items()
        if key in HEADLINES or change.moved
    ]
    return Table("differences", variant.name, ["Measure", "Baseline", "Difference", "Verdict"], rows)


def _largest_move(variant: VariantRow) -> list[Cell | str]:
    key = variant.shift.measure
    if not variant.shift.low:
        return ["none shown", "", ""]
    return [MEASURES[key].label, *_judged(key, variant.differences[key])]


def rebalance(result: Rebalance) -> Iterator[Line]:
    """The edits, and each target before and after."""
    found = result.summary
    yield Heading(found.outcome)
    yield f"Tried {counted(found.search.scenarios, 'edit')} (seed {found.seed})."
    yield f"Checked the result on {counted(found.games, 'fresh game')} (seed {found.confirming_seed})."
    if found.edits:
        yield edits_table(found)
    rows = [
        [row.label, row.limit, row.reading("before"), row.reading("after"), row.verdict]
        for row in found.targets
    ]
    yield Table("targets", "", ["Target", "Limit", "Before", "After", "Verdict"], rows)
    yield ""
    yield "The 95% intervals hold for all the targets at once."
    yield f"Reproduce: {found.command}"
