"""A changed edition, edit by edit: blocks for the documents of `compare`, `rebalance` and the study."""

import math
from collections.abc import Sequence

from faceeater.analysis.compare.cards import CardChange
from faceeater.analysis.compare.summary import SideEffect
from faceeater.analysis.findings.finding import NOTABLE, Question
from faceeater.analysis.findings.words import change
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Figure, Finding
from faceeater.reports.tables import Cell, Table, change_cell, measure_cell
from faceeater.reports.theme import MARKS
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.stats.estimates import Estimate

MOST_DRAWN = 16  # cards or variants in one figure
_OTHERS_DRAWN = 4


def side_effects_block(
    effects: Sequence[SideEffect], name: str = "side-effects", *, folded: bool = False
) -> Block:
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
    table = Table(name, "Side effects", ["Measure", "Change", "Before", "After"], rows, note, folded)
    return table if effects else "No other measure is shown to move."


def worth_blocks(cards: Sequence[CardChange], how: str, suffix: str = "") -> list[Block]:
    """The cards that matter, as a figure and a table; then a table of them all."""
    shown, whens = _shown(cards), ("Before", "After")
    rows = [
        Row(card.card, estimate, when)
        for card in shown[:MOST_DRAWN]
        for when, estimate in zip(whens, (card.before, card.after), strict=True)
        if estimate
    ]
    chart = Dots(rows, "Win share that it adds (pp)", True, True, marks=dict(zip(whens, MARKS, strict=False)))
    blocks: list[Block] = [Figure(card_worth(cards, f"cards{suffix}"), chart, how)]
    for name, title, listed in (
        ("worth", "The changed cards, and the strongest", shown),
        ("all-worth", "Every card", cards),
    ):
        cells = [
            [card.card, card.change, change_cell(card.before), change_cell(card.after)] for card in listed
        ]
        blocks.append(Table(name + suffix, title, ["Card", "", *whens], cells, how, folded=listed is cards))
    return blocks


def _shown(cards: Sequence[CardChange]) -> list[CardChange]:
    """The card that most surely moves, the changed ones, and the strongest of the rest."""

    def gap(card: CardChange) -> float:
        old, new = card.before, card.after
        return max(old.low - new.high, new.low - old.high) if old and new else -math.inf

    worth = {card: card.after.low for card in cards if card.after and not card.change}
    moved = [card for card in [max(cards, key=gap)] if has_moved(card, len(cards))]
    changed = [card for card in cards if card.change]
    return list(
        dict.fromkeys([*moved, *changed, *sorted(worth, key=lambda card: -worth[card])[:_OTHERS_DRAWN]])
    )


def card_worth(cards: Sequence[CardChange], figure: str = "cards") -> Finding:
    """Which card do the edits change most? Or else, what is a new one worth?"""
    shown = _shown(cards)
    card = next((c for c in shown if has_moved(c, len(cards)) or (c.after and not c.before)), shown[0])
    old, new = card.before, card.after
    evidence = new or old or Estimate(math.nan, -1, 1, 0)
    question = Question(figure, "what the edits do to each card's win share", evidence)
    if not (old and new):
        if old:
            return question.answer(
                f"{card.card} leaves the deck", f"It was worth {change(old)} of win share.", NOTABLE
            )
        return question.answer(
            f"{card.card} joins the deck", f"It is worth {change(evidence)} of win share.", NOTABLE + 0.5
        )
    worth = f"was worth {change(old)} of win share, and is now worth {change(new)}."
    if not has_moved(card, len(cards)):
        return question.unanswered(f"{card.card} {worth}")
    verb = "weaken" if new.value < old.value else "strengthen"
    return question.answer(f"The edits {verb} {card.card}", f"It {worth}", NOTABLE + 0.5)


def has_moved(card: CardChange, among: int) -> bool:
    """Whether its worth changes by more than noise, when it is one card picked from `among`."""
    if not (card.before and card.after):
        return False
    noise = math.hypot(card.before.widened(among).half_width, card.after.widened(among).half_width)
    return abs(card.after.value - card.before.value) > noise
