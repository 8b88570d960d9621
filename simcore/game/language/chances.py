"""Whether a condition can ever hold, by narrowing the ranges of the facts that it asks about."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from faceeater.simcore.game import limits
from faceeater.simcore.game.language.expression import OPERATIONS, Apply, Expression, Fact, Name, held, walk
from faceeater.simcore.game.language.program import Op

Span = tuple[int, int]

_ANY = (-limits.MAX_VALUE, limits.MAX_VALUE)
_SPANS = {
    "round": (1, limits.MAX_ROUNDS),
    "rounds": (1, limits.MAX_ROUNDS),
    "players": (limits.MIN_PLAYERS, limits.MAX_PLAYERS),
    "down": (0, 1),
    **dict.fromkeys(("total", "round_score", "pending"), _ANY),
}
_MOST_TRIES = 1000


@lru_cache(maxsize=1024)
def can_hold(condition: Expression, rounds: int | None = None) -> bool:
    """False only when it surely never does."""
    if Fact("round") in walk(condition):
        condition = Apply(Op.AND, (condition, Apply(Op.AT_MOST, (Fact("round"), rounds or Fact("rounds")))))
    open_cases = [{part: _whole_span(part) for part in walk(condition) if isinstance(part, Fact | Name)}]
    for _ in range(_MOST_TRIES):
        if not open_cases:
            return False
        spans = open_cases.pop()
        low, high = _truth(span(condition, spans))
        if low:
            return True
        if high:
            asked = max(spans, key=lambda part: _urgency(spans[part], _whole_span(part)))
            least, most = spans[asked]
            middle = (least + most) // 2
            open_cases += [spans | {asked: (middle + 1, most)}, spans | {asked: (least, middle)}]
    return True


def span(tree: Expression, spans: Mapping[Fact | Name, Span] = {}) -> Span:
    """Bounds that the value never leaves."""
    if isinstance(tree, int):
        return tree, tree
    if not isinstance(tree, Apply):
        return spans.get(tree) or _whole_span(tree)
    operands = [span(operand, spans) for operand in tree.operands]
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
    corners = [{low, high, *(n for n in (-1, 0, 1) if low < n < high)} for low, high in operands]
    values = [held(OPERATIONS[tree.op](*corner)) for corner in product(*corners)]
    return min(values), max(values)


def _whole_span(part: Fact | Name) -> Span:
    return _SPANS.get(part.fact, (0, limits.MAX_VALUE)) if isinstance(part, Fact) else _ANY


def _urgency(now: Span, whole: Span) -> float:
    """The share of its range that a fact still spans, so that all are narrowed in turn."""
    return (now[1] - now[0]) / (whole[1] - whole[0])


def _truth(bounds: Span) -> Span:
    return int(bounds[0] > 0 or bounds[1] < 0), int(bounds != (0, 0))
