"""The study's figures that set the tables of the panel side by side."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from faceeater.analysis.findings.run import source_keys
from faceeater.analysis.findings.words import plain_points, size
from faceeater.analysis.impact import DEALT, PLAYED, ImpactSummary
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.simulate import RunSummary
from faceeater.analysis.study import Across, Study, topics
from faceeater.reports.charts import Dots, Row
from faceeater.reports.page import Block, Figure, Section, Tiles
from faceeater.reports.pages import common

CARDS_DRAWN = 6
SOURCES_DRAWN = 3
# The measures that are drawn beneath a finding's own.
_BESIDE = {
    "terminator": ("went_out",),
    "early_leader_wins": ("late_leader_wins", "comebacks"),
    "void": ("tied",),
}
_AXES = {"share": "Share", "excess": "Beyond an even share (pp)"}


def figures(study: Study, found: Sequence[Across]) -> dict[str, Figure]:
    """A figure for each finding, by name."""
    return {
        each.finding.figure: _measures(study, each, each.measure)
        if each.measure
        else _cards(study.impact.summary, each)
        for each in found
    }


def merged(section: Section, across: Mapping[str, Figure], own: str, *more: str) -> Section:
    """A section on one table's games, with the panel's figures in place of its own, and `more` of them."""
    blocks: list[Block] = []
    for block in section.blocks:
        if isinstance(block, Figure):
            blocks.append(across.get(block.name) or at_one_table(block, own))
        else:
            blocks += [f"At a table of {own} players:"] * isinstance(block, Tiles) + [block]
    return replace(section, blocks=[*blocks, *(across[name] for name in more if name in across)])


def at_one_table(figure: Figure, own: str) -> Figure:
    """A figure that says who was playing."""
    finding = figure.finding
    if finding.settled:
        finding = replace(finding, detail=f"At a table of {own} players only. {finding.detail}")
    return replace(figure, finding=finding)


def _measures(study: Study, found: Across, key: str) -> Figure:
    runs: Mapping[str, RunSummary] = study.runs
    measure, topic = MEASURES[key], next(t for t in topics(study.summary.scenario) if t.key == key)
    beside = (
        source_keys(study.run.summary)[:SOURCES_DRAWN] if key == "power_card_points" else _BESIDE.get(key, ())
    )
    rows = [
        Row(MEASURES[shown].label if beside else name, run.measures[shown], name * bool(beside))
        for shown in (key, *beside)
        for name, run in runs.items()
        if shown in run.measures
    ]
    axis = _AXES.get(measure.unit, "") if beside else common.axis_label(key)
    signed = measure.unit == "excess"
    chart = Dots(rows, axis, measure.percent, signed, bars=not signed)
    bounds = [at for at in (topic.least, topic.most) if math.isfinite(at) and topic.is_fault and not beside]
    if len(bounds) == 2:
        chart = replace(chart, band=(topic.least, topic.most, "Sound"))
    elif bounds:
        chart = replace(chart, reference=(bounds[0], "A fault begins here"))
    return Figure(found.finding, chart, common.defined(key))


def _cards(impact: ImpactSummary, found: Across) -> Figure:
    strongest = found.finding.figure == "cards"
    cards = [card for card in impact.cards if card.banned] or impact.cards
    worth = {card.card: [size(each.wins) for each in impact.tables(card).values()] for card in cards}
    cards = sorted(
        cards, key=lambda c: (c.card != found.card, -max(worth[c.card]) if strongest else max(worth[c.card]))
    )
    rows = [
        Row(card.card, each.wins, name)
        for card in cards[:CARDS_DRAWN]
        for name, each in impact.tables(card).items()
    ]
    margin = impact.margin if strongest else impact.dead_margin
    chart = Dots(
        rows,
        f"Change in win share when {PLAYED if cards[0].banned else DEALT} (pp)",
        percent=True,
        signed=True,
        band=(-margin, margin, f"within {plain_points(margin)}"),
    )
    caption = (
        f"The {'strongest' if strongest else 'least useful'} cards. Each game is played twice, once with one "
        "seat forbidden to play the card; this is the difference when that seat holds it. The ranges hold "
        "for all cards at once."
    )
    return Figure(found.finding, chart, caption)
