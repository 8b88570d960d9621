"""Writes the engine's limits into an amount, where play can reach them, so that its text states them."""

from faceeater.simcore.game.language.chances import Span, Unknown, span
from faceeater.simcore.game.language.expression import Apply, Expression, facts_in
from faceeater.simcore.game.language.words import RANKINGS, Op

# What a long, wild game sees. With no bounds at all, every card would promise to stay under a million.
_IN_PLAY = {
    "total": (-10_000, 10_000),
    "round_score": (-10_000, 10_000),
    "pending": (0, 5000),
    "pool": (0, 5000),
    "hand_points": (0, 3000),
    "cards": (0, 40),
    "power_cards": (0, 20),
    "turns": (0, 20),
    "jokers": (0, 8),
    "faceeaters": (0, 8),
    "melds": (0, 8),
    "moved": (0, 40),
    "held": (0, 20),
    "turns_in_play": (0, 20),
    "placed": (0, 20),
    "named_rank": (0, 8),
    "named_card": (0, 20),
    "holds": (0, 20),
    "laid": (0, 13),
    "laid_points": (0, 1000),
    "points": (0, 1000),
}


def capped(tree: Expression, bounds: Span, rounds: int) -> Expression:
    facts = _IN_PLAY | {"round": (1, rounds), "rounds": (rounds, rounds)}
    spans: dict[Unknown, Span] = {
        fact: facts[fact.fact] for fact in facts_in(tree) if fact.fact in facts and fact.seat not in RANKINGS
    }
    (low, high), (least, most) = bounds, span(tree, spans)
    if low in (0, 1):  # a sign is kept, however far off the other one seems
        least = span(tree)[0]
    if high == 0:
        most = span(tree)[1]
    if least < low:
        tree = Apply(Op.MAX, (tree, low))
    if most > high:
        tree = Apply(Op.MIN, (tree, high))
    return tree
