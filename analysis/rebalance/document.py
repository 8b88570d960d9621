"""The document of `rebalance`. The study reuses its figure of a target."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceeater.analysis.compare.editions import edits_table, side_effects_block, worth_blocks
from faceeater.analysis.findings import layout
from faceeater.analysis.findings.finding import NOTABLE, URGENT, Question
from faceeater.analysis.findings.words import counted, listed, sentence
from faceeater.analysis.impact.document import WORTH
from faceeater.analysis.rebalance.confirming import TargetRow
from faceeater.analysis.rebalance.summary import RebalanceSummary
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Finding, Listing, Section
from faceeater.reports.tables import Cell, Table, estimate_cell
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import MET, MISSED
from faceeater.simcore.scenario.scenario import load_scenario


def rebalance_document(data: RebalanceSummary) -> Document:
    """A search for small edits."""
    proposal: list[Block] = [
        edits_table(changes) if (changes := data.changes()) else "No edit to the game is proposed.",
        Listing("The rebalanced scenario:", data.rebalanced.strip()),
    ]
    method = (
        f"A search flatters what it picks, so these figures come from deals that it never saw (seed "
        f"{data.confirming_seed}). It tried {counted(data.search.scenarios, 'edit')}. {data.judged}"
    )
    sections = [
        Section("Edits", "What should change?", proposal),
        Section(
            "Targets", "Are the targets met?", [*map(target_figure, data.targets), _each_table(data.targets)]
        ),
        Section("Side effects", "What else changes?", _effects(data)),
        layout.method(data, method, variants=[load_scenario(data.rebalanced_scenario)]),
    ]
    question, games = "Which small change meets the targets?", f"{data.confirming_games} to confirm"
    facts = {"Policy": listed(data.policies, 30)} if data.policies else {}
    document = layout.document(data, "rebalancing", question, sections, games, **facts)
    return replace(document, notices=[data.outcome, *document.notices])


def _effects(data: RebalanceSummary) -> Iterator[Block]:
    yield from layout.goal_tables(data.goals)
    if data.edits and data.cards:
        how = WORTH if data.cards[0].worth else "What a card adds when played, or else when dealt."
        yield from worth_blocks(data.card_changes(), f"{how} These are of the scenario's own table.")
    if data.edits and data.side_effects is not None:
        yield side_effects_block(data.side_effects)
    sides = {
        when: {key: getattr(row, when) for key, row in data.measures.items()} for when in ("before", "after")
    }
    yield layout.measures_table({sentence(when): measures for when, measures in sides.items()})


def _each_table(targets: Sequence[TargetRow]) -> Table:
    rows: list[list[Cell | str]] = [
        [
            f"{row.label}, {row.limit}",
            name,
            estimate_cell(at.before, percent=row.percent, signed=row.signed),
            at.before_card or "",
            estimate_cell(at.after, percent=row.percent, signed=row.signed),
            at.after_card or "",
            at.verdict,
        ]
        for row in targets
        for name, at in row.by_table.items()
    ]
    headings = ["Target", "Table", "Before", "Card before", "After", "Card after", "Verdict"]
    shown = [place for place in range(len(headings)) if any(row[place] for row in rows)]
    rows = [[row[place] for place in shown] for row in rows]
    return Table(
        "tables", "Each target at each table", [headings[place] for place in shown], rows, folded=False
    )


def target_figure(row: TargetRow, name: str = "target") -> Figure:
    """A target before and after, at each table."""
    rows = [Row("Before", row.before), Row("After", row.after)]
    if len(row.by_table) > 1:
        rows = [
            each
            for table, at in row.by_table.items()
            for each in (Row(table, at.before, "Before"), Row(table, at.after, "After"))
        ]
    unit = ", as a share of a fair chance" if row.relative == "times" else " (pp)" if row.signed else ""
    chart = Dots(rows, row.label + unit if row.percent else row.label, row.percent, signed=row.signed)
    if row.least is not None and row.most is not None:
        chart = replace(chart, band=(row.least, row.most, "The target"))
    else:
        limit = (row.least or 0, "At least this") if row.most is None else (row.most, "At most this")
        chart = replace(chart, reference=limit)
    caption = (
        "A target is met when the whole range is within it. The ranges hold for all the targets at once, so "
        "each is wider than a 95% range alone. Clear cases get fewer games, and close ones more."
    )
    return Figure(_finding(row, name), chart, caption)


def _finding(row: TargetRow, figure: str) -> Finding:
    """Was a target met?"""
    unit = MEASURES[row.target].noun if row.target in MEASURES else "" if row.percent else "points"
    question = Question(
        f"{figure}-{row.target.replace('_', '-')}",
        f"whether the target is met: {row.label[0].lower()}{row.label[1:]}",
        row.after,
        unit,
    )
    detail = f"The target is {row.limit}. {row.readings}"
    if row.verdict not in (MET, MISSED):
        return question.unanswered(detail)
    headline, tables = f"{row.label}: the target is {row.verdict}", len(row.by_table)
    if tables > 1:
        where = [name for name, stood in row.by_table.items() if stood.verdict == row.verdict]
        headline += f" at all {tables} tables" if len(where) == tables else f" under {listed(where)}"
    return question.answer(headline, detail, URGENT if row.verdict == MISSED else NOTABLE + 0.6)
