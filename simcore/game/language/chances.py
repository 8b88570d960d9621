"""Whether a condition can ever hold, by narrowing the ranges of the facts that it asks about."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from faceeater.simcore.game import limits
from faceeater.simcore.game.language.expression import (
    SEAT,
    Apply,
    Expression,
    Fact,
    Name,
    Roll,
    Value,
    calculated,
    held,
    walk,
)
from faceeater.simcore.game.language.words import RANKINGS, Op

Span = tuple[int, int]
Unknown = Fact | Name | Roll

_ANY = (-limits.MAX_VALUE, limits.MAX_VALUE)
_SPANS = {
    "round": (1, limits.MAX_ROUNDS),
    "rounds": (1, limits.MAX_ROUNDS),
    "players": (limits.MIN_PLAYERS, limits.MAX_PLAYERS),
    "down": (0, 1),
    "is": (0, 1),
    "rank": (0, 14),
    "agreed": (0, limits.MAX_PLAYERS),
    SEAT: (1, limits.MAX_PLAYERS),
    **dict.fromkeys(("total", "round_score", "pending"), _ANY),
}
_SIGNED_BY_DESIGN = ("hand_points", "pool", "points")  # only by points_in_hand, so no text allows for it
_MOST_TRIES = 1000
_LEAST_FRACTION = Fraction(1, (2 * limits.MAX_VALUE) ** limits.MAX_TERMS)  # no expression gets nearer to zero


@lru_cache(maxsize=1024)
def can_hold(condition: Expression, rounds: int | None = None) -> bool:
    """False only when it surely never does."""
    if Fact("round") in walk(condition):
        condition = Apply(Op.AND, (condition, Apply(Op.AT_MOST, (Fact("round"), rounds or Fact("rounds")))))
    whole = {part: _widest_span(part) for part in walk(condition) if isinstance(part, Unknown)}
    open_cases = [whole]
    for _ in range(_MOST_TRIES):
        if not open_cases:
            return False
        spans = open_cases.pop()
        low, high = _truth(span(condition, spans))
        if low:
            return True
        if high:
            asked = max(spans, key=lambda part: _urgency(spans[part], whole[part]))
            least, most = spans[asked]
            middle = (least + most) // 2
            open_cases += [spans | {asked: (middle + 1, most)}, spans | {asked: (least, middle)}]
    return True


def span(tree: Expression, spans: Mapping[Unknown, Span] = {}) -> Span:
    """Bounds that the result never leaves."""
    low, high = exact_span(tree, spans)
    return held(low), held(high)


def exact_span(tree: Expression, spans: Mapping[Unknown, Span] = {}) -> tuple[Value, Value]:
    """Bounds of a part of an expression, which is not rounded."""
    if isinstance(tree, int):
        return tree, tree
    if not isinstance(tree, Apply):
        return spans.get(tree) or _whole_span(tree)
    operands = [exact_span(operand, spans) for operand in tree.operands]
    if tree.op is Op.CHOOSE:
        ends = [end for truth in _truth(operands[0]) for end in operands[2 - truth]]
        return min(ends), max(ends)
    if tree.op in (Op.NOT, Op.AND, Op.OR):
        operands = list(map(_truth, operands))
    elif Op.LESS <= tree.op <= Op.UNEQUAL:
        (low, high), (least, most) = operands
        same = tree.operands[0] == tree.operands[1]
        operands = [(0, 0) if same else (low - most, high - least), (0, 0)]
    # Each operation is monotonic on either side of zero, so its extremes are at the ends or beside zero.
    step = _LEAST_FRACTION if tree.op is Op.DIVIDE and may_be_fraction(tree.operands[1]) else 1
    corners = [{low, high, *(n for n in (-step, 0, step) if low < n < high)} for low, high in operands]
    values = [calculated(tree.op, corner, tree.whole) for corner in product(*corners)]
    return min(values), max(values)


def may_be_fraction(tree: Expression) -> bool:
    """Whether rounding might change its value."""
    if not isinstance(tree, Apply):
        return isinstance(tree, Name)
    if tree.op is Op.DIVIDE:
        return not tree.whole and (tree.operands[1] not in (-1, 0, 1) or may_be_fraction(tree.operands[0]))
    if tree.op is Op.CHOOSE:
        return any(map(may_be_fraction, tree.operands[1:]))
    is_truth = tree.op is Op.NOT or tree.op >= Op.LESS
    return not is_truth and any(map(may_be_fraction, tree.operands))


def _widest_span(part: Unknown) -> Span:
    return _ANY if isinstance(part, Fact) and part.fact in _SIGNED_BY_DESIGN else _whole_span(part)


def _whole_span(part: Unknown) -> Span:
    if isinstance(part, Roll):
        return 1, max(2, part.sides) if isinstance(part.sides, int) else limits.MAX_SIDES
    if isinstance(part, Fact) and part.seat in RANKINGS:
        return int(part.seat == "tied"), limits.MAX_PLAYERS
    return _SPANS.get(part.fact, (0, limits.MAX_VALUE)) if isinstance(part, Fact) else _ANY


def _urgency(now: Span, whole: Span) -> float:
    """The share of its range that a fact still spans, so that all are narrowed in turn."""
    return (now[1] - now[0]) / (whole[1] - whole[0])


def _truth(bounds: tuple[Value, Value]) -> Span:
    low, high = map(int, bounds)
    return int(low > 0 or high < 0), int((low, high) != (0, 0))
