"""What `compare` and `rebalance` print."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceeater.analysis.compare import (
    HEADLINES,
    TRAINED_ALIKE,
    CompareSummary,
    Comparison,
    Effect,
    VariantRow,
    word,
)
from faceeater.analysis.findings.changes import moved_by
from faceeater.analysis.findings.editions import shown_cards
from faceeater.analysis.findings.words import counted
from faceeater.analysis.measures import MEASURES, Difference
from faceeater.analysis.rebalance import Rebalance
from faceeater.reports.page import Heading
from faceeater.reports.pages.editions import side_effects_table, tables_table, worth_table
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, count_cell, measure_cell, share_cell
from faceeater.simcore.scenario import Change

_MOST_DETAILED = 4  # with more variants than this, each gets a line instead of a table
_MOST_EFFECTS = 12
_MOST_SIDE_EFFECTS = 8
_MOVE = ("Largest move", "Difference", "Verdict")


def compare(result: Comparison) -> Iterator[Line]:
    """Each variant's differences; or of many, each one's largest."""
    found = result.summary
    yield Heading(f"Variants against {found.baseline.name}")
    yield f"{counted(found.games, 'game')} each, on shared deals; seed {found.seed}."
    yield from (_effects(found, effects) for effects in found.by_key.values())
    ranked = {row.variant: row for row in found.rulings or ()}
    variants = [row for row in found.variants if row.name not in ranked]
    if len(variants) > _MOST_DETAILED:
        turns = "turns_per_round"
        rows = [[row.name, measure_cell(turns, row.measures[turns]), *_largest_move(row)] for row in variants]
        yield Table(
            "overview", "Each variant against the baseline", ["Variant", "Turns per round", *_MOVE], rows
        )
    else:
        for variant in variants:
            yield _differences(found, variant)
            if variant in found.editions:
                yield from _edits(found.edits(variant))
            if variant.cards:
                title = "What playing a card adds to its holder's win share"
                yield replace(worth_table(shown_cards(variant.cards, 3)), title=title)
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
    if found.adaptation:
        yield f"{found.adaptation.sentence} {TRAINED_ALIKE}"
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


def _edits(changes: Sequence[Change]) -> Iterator[Line]:
    for change in changes:
        yield from ("", Heading(change.name))
        yield from (
            f"  {when}: {text or 'none'}" for when, text in (("Was", change.old), ("Now", change.new))
        )


def _effects(found: CompareSummary, effects: Sequence[Effect]) -> Table:
    """For the measures that one key moves most."""
    held = list(effects[0].held)
    rows: list[list[Cell | str]] = [
        [
            MEASURES[key].label,
            word(each.to),
            *map(word, each.held.values()),
            *_judged(key, each.differences[key]),
        ]
        for key in moved_by(found, effects)
        for each in effects[:_MOST_EFFECTS]
        if key in each.differences
    ]
    title = f"{effects[0].key} by itself, from {word(effects[0].start)}"
    title += f" (the first {_MOST_EFFECTS} of {len(effects):,} effects)" * (len(effects) > _MOST_EFFECTS)
    return Table("effects", title, ["Measure", "To", *held, "Difference", "Verdict"], rows)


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
    yield from filter(None, [found.judged])
    yield from _edits(found.changes())
    if found.edits:
        rows = [[edit.key, word(edit.before), word(edit.after)] for edit in found.edits]
        yield Table("edits", "", ["Edit", "Before", "After"], rows)
    if len(found.policies) > 1:
        yield tables_table(found.targets)
    else:
        rows = [[t.label, t.limit, t.reading("before"), t.reading("after"), t.verdict] for t in found.targets]
        yield Table("targets", "", ["Target", "Limit", "Before", "After", "Verdict"], rows)
    if found.side_effects:
        title = f"The largest side effects, under {found.policies[0]}"
        yield replace(side_effects_table(found.side_effects[:_MOST_SIDE_EFFECTS]), title=title)
    yield ""
    yield "The 95% intervals hold for all the targets at once."
    yield f"Reproduce: {found.command}"
