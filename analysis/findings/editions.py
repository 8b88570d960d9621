"""What edits do to the cards, and whether they meet their targets."""

import math
from collections.abc import Sequence

from faceeater.analysis.compare import CardChange
from faceeater.analysis.findings.finding import NOTABLE, URGENT, Finding, Question
from faceeater.analysis.findings.words import change, listed
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.rebalance import MET, MISSED, TargetRow
from faceeater.analysis.stats import Estimate, widening

_ROUGH = 8  # a card with so many times fewer games than the others has had only a first look


def target(row: TargetRow, figure: str = "target") -> Finding:
    """Was a target met?"""
    unit = MEASURES[row.target].noun if row.target in MEASURES else "" if row.percent else "points"
    question = Question(
        f"{figure}-{row.target.replace('_', '-')}",
        f"whether the target is met: {row.label[0].lower()}{row.label[1:]}",
        row.after,
        unit,
    )
    detail = (
        f"The target is {row.limit}. Before the edits: {row.reading('before')}. "
        f"After: {row.reading('after')}."
    )
    if row.verdict not in (MET, MISSED):
        return question.unanswered(detail)
    headline, tables = f"{row.label}: the target is {row.verdict}", len(row.by_table)
    if tables > 1:
        where = [name for name, stood in row.by_table.items() if stood.verdict == row.verdict]
        headline += f" at all {tables} tables" if len(where) == tables else f" under {listed(where)}"
    return question.answer(headline, detail, URGENT if row.verdict == MISSED else NOTABLE + 0.6)


def shown_cards(cards: Sequence[CardChange], others: int = 4) -> list[CardChange]:
    """The card that most surely moves, the edited ones, and the strongest of the rest."""

    def gap(card: CardChange) -> float:
        old, new = card.before, card.after
        return max(old.low - new.high, new.low - old.high) if old and new else -math.inf

    # Those weighed in full: the strongest of a first look are flattered by the picking.
    most = max((card.after.n for card in cards if card.after), default=0)
    worth = {card: card.after.low for card in cards if card.after and card.after.n * _ROUGH > most}
    rest = sorted((card for card in worth if not card.edited), key=lambda card: -worth[card])
    moved = [card for card in sorted(cards, key=gap, reverse=True)[:1] if _moved(card, len(cards))]
    edited = [card for card in cards if card.edited]
    return list(dict.fromkeys([*moved, *edited, *rest[:others]] or cards[:1]))


def card_worth(cards: Sequence[CardChange], figure: str = "cards") -> Finding:
    """Which card do the edits change most? Or else, what is a new one worth?"""
    shown = shown_cards(cards)
    card = next((c for c in shown if _moved(c, len(cards)) or (c.after and not c.before)), shown[0])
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
    if not _moved(card, len(cards)):
        return question.unanswered(f"{card.card} {worth}")
    verb = "weaken" if new.value < old.value else "strengthen"
    return question.answer(f"The edits {verb} {card.card}", f"It {worth}", NOTABLE + 0.5)


def _moved(card: CardChange, among: int) -> bool:
    """Whether its worth changes by more than noise, when it is one card picked from `among`."""
    if not (card.before and card.after):
        return False
    noise = math.hypot(card.before.half_width, card.after.half_width)
    return abs(card.after.value - card.before.value) > noise * widening(among)
