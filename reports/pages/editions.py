"""A changed edition, edit by edit: blocks for any page, and the page of `rebalance`."""

from collections.abc import Sequence
from dataclasses import replace

from faceeater.analysis.compare import CardChange, SideEffect
from faceeater.analysis.findings import editions as found
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.rebalance import Rebalance, TargetRow
from faceeater.reports.charts import Dots, Row
from faceeater.reports.page import Block, Figure, Listing, Page, Section
from faceeater.reports.pages import common
from faceeater.reports.tables import Cell, Table, change_cell, estimate_cell, measure_cell
from faceeater.reports.theme import MARKS
from faceeater.simcore.scenario import Change

MOST_DRAWN = 16  # cards, variants or runs in one figure
NO_SIDE_EFFECTS = "No other measure is shown to move."
_ABSENT = {"card": "Not in the deck.", "house_rule": "No such rule."}


def edits_table(changes: Sequence[Change], name: str = "edits") -> Table:
    """Each card, rule, ruling and house rule that differs, with its old and its new text."""
    rows = [
        [each.name, *(text or _ABSENT.get(each.kind, "") for text in (each.new, each.old))]
        for each in changes
    ]
    return Table(name, "The edits", ["What changes", "New text", "Old text"], rows, folded=False)


def worth_table(cards: Sequence[CardChange], name: str = "worth") -> Table:
    """What the cards add to their holders' win share, before and after."""
    rows: list[list[Cell | str]] = [
        [card.card, "edited" * card.edited, change_cell(card.before), change_cell(card.after)]
        for card in cards
    ]
    return Table(name, "What each card is worth", ["Card", "Edited", "Before", "After"], rows)


def worth_blocks(cards: Sequence[CardChange], how: str, suffix: str = "") -> list[Block]:
    """A figure of the cards that matter, and a table of them all."""
    rows = [
        Row(card.card, estimate, when)
        for card in found.shown_cards(cards)[:MOST_DRAWN]
        for when, estimate in (("Before", card.before), ("After", card.after))
        if estimate
    ]
    marks = dict(zip(("Before", "After"), MARKS, strict=False))
    chart = Dots(rows, "Win share that the card brings (pp)", True, signed=True, marks=marks)
    caption = f"{how} The edited cards and the strongest, each with its own 95% range."
    return [
        Figure(found.card_worth(cards, f"cards{suffix}"), chart, caption),
        worth_table(cards, f"worth{suffix}"),
    ]


def side_effects_table(effects: Sequence[SideEffect], name: str = "side-effects") -> Table:
    """The measures that surely move."""
    rows: list[list[Cell | str]] = [
        [
            MEASURES[each.measure].label,
            measure_cell(each.measure, each.difference.simultaneous, difference=True),
            measure_cell(each.measure, each.before),
            measure_cell(each.measure, each.after),
        ]
        for each in effects
    ]
    note = "The measures that surely move, the largest move first. The changes' ranges hold all at once."
    return Table(name, "Side effects", ["Measure", "Change", "Before", "After"], rows, note, folded=False)


def side_effects_block(effects: Sequence[SideEffect], name: str = "side-effects") -> Table | str:
    """The table, or a sentence if it would be empty."""
    return side_effects_table(effects, name) if effects else NO_SIDE_EFFECTS


def tables_table(targets: Sequence[TargetRow]) -> Table:
    """Each target at each table."""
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
    return Table("tables", "Each target at each table", [headings[place] for place in shown], rows)


def target_figure(row: TargetRow, name: str = "target") -> Figure:
    """A target before and after, at each table."""
    rows = [Row("Before", row.before), Row("After", row.after)]
    if len(row.by_table) > 1:
        rows = [
            each
            for table, at in row.by_table.items()
            for each in (Row(table, at.before, "Before"), Row(table, at.after, "After"))
        ]
    chart = Dots(rows, row.label + " (pp)" * (row.percent and row.signed), row.percent, signed=row.signed)
    if row.least is not None and row.most is not None:
        chart = replace(chart, band=(row.least, row.most, "The target"))
    else:
        limit = (row.least or 0, "At least this") if row.most is None else (row.most, "At most this")
        chart = replace(chart, reference=limit)
    caption = (
        "A target is met when the whole range is within it. The ranges hold for all the targets at once, so "
        "each is wider than a 95% range alone. Clear cases get fewer games, and close ones more."
    )
    return Figure(found.target(row, name), chart, caption)


def rebalance_page(result: Rebalance) -> Page:
    """The report on a search for small edits."""
    data = result.summary
    proposal: list[Block] = [
        edits_table(changes) if (changes := data.changes()) else "No edit to the game is proposed.",
        Listing("The rebalanced scenario:", data.rebalanced.strip()),
    ]
    targets: list[Block] = list(map(target_figure, data.targets))
    if len(data.policies) > 1:
        targets.append(tables_table(data.targets))
    effects: list[Block] = []
    if data.edits and data.cards:
        effects += worth_blocks(
            data.card_changes(), "Weighed when played, or else when dealt, at the scenario's own table."
        )
    if data.edits and data.side_effects is not None:
        effects.append(side_effects_block(data.side_effects))
    columns = {
        "Before": {key: row.before for key, row in data.measures.items()},
        "After": {key: row.after for key, row in data.measures.items()},
    }
    method = (
        f"A search flatters what it picks, so these figures come from deals that it never saw. {data.judged}"
    )
    sections = [
        Section("Edits", "What should change?", proposal),
        Section("Targets", "Are the targets met?", targets),
        Section(
            "Side effects",
            "What else changes?",
            [*effects, common.measures_table(columns, folded=bool(data.side_effects))],
        ),
        common.method(data, method, variants=[result.rebalanced]),
    ]
    heading = common.title(data, "Which small change meets the targets?")
    facts = common.facts(data, f"{data.games:,}", "; ".join(data.policies))
    page = common.assemble("FaceEater rebalancing", heading, facts, sections, data)
    return replace(page, notices=[data.outcome, *page.notices])
