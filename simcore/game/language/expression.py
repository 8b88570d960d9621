"""Expressions: read into a tree from a short list of what is allowed, and never run."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import pairwise
from typing import NoReturn, TypeAlias

from faceeater.simcore.game.language.program import Op, SeatFact, TableFact
from faceeater.simcore.game.limits import MAX_EXPRESSION_LENGTH, MAX_STEPS, MAX_VALUE
from faceeater.simcore.reading import match, plain, refuse, show

SINGLE_SEATS = ("me", "target", "left", "right", "leader", "trailer", "attacker")
GROUPS = ("opponents", "everyone")
TABLE_FACTS = tuple(fact.name.lower() for fact in TableFact)
SEAT_FACTS = tuple(fact.name.lower() for fact in SeatFact)
HIDDEN_FACTS = SEAT_FACTS[SeatFact.POWER_CARDS :]
TRUTHS = {"true": 1, "false": 0}
FUNCTIONS = {"min": Op.MIN, "max": Op.MAX}


@dataclass(frozen=True)
class Name:
    """One of the `numbers` of a card or a house rule."""

    name: str


@dataclass(frozen=True)
class Fact:
    fact: str
    seat: str = ""  # none for a fact of the table

    def __str__(self) -> str:
        return f"{self.seat}.{self.fact}" if self.seat else self.fact


@dataclass(frozen=True)
class Apply:
    op: Op
    operands: tuple["Expression", ...]


Expression: TypeAlias = int | Name | Fact | Apply
Amount: TypeAlias = int | str  # as written: a whole number, or an expression's text

OPERATIONS: dict[Op, Callable[..., int]] = {
    Op.NEGATIVE: operator.neg,
    Op.NOT: operator.not_,
    Op.CHOOSE: lambda condition, one, other: one if condition else other,
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: lambda a, b: b and abs(a) // abs(b) * (-1 if a * b < 0 else 1),
    Op.MIN: min,
    Op.MAX: max,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.MORE: operator.gt,
    Op.AT_LEAST: operator.ge,
    Op.EQUAL: operator.eq,
    Op.UNEQUAL: operator.ne,
    Op.AND: lambda a, b: bool(a and b),
    Op.OR: lambda a, b: bool(a or b),
}
_OPS: dict[type, Op] = {
    ast.USub: Op.NEGATIVE,
    ast.Not: Op.NOT,
    ast.Add: Op.ADD,
    ast.Sub: Op.SUBTRACT,
    ast.Mult: Op.MULTIPLY,
    ast.Div: Op.DIVIDE,
    ast.Lt: Op.LESS,
    ast.LtE: Op.AT_MOST,
    ast.Gt: Op.MORE,
    ast.GtE: Op.AT_LEAST,
    ast.Eq: Op.EQUAL,
    ast.NotEq: Op.UNEQUAL,
    ast.And: Op.AND,
    ast.Or: Op.OR,
}
_SIGNS = str.maketrans({"\u00d7": "*", "\u00f7": "/", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="})
_ALLOWED = (
    "An expression has whole numbers, names, + - * /, comparisons, and, or, not, a if c else b, min and max."
)
_HINTS = {
    r"(?<![<>=!])=(?!=)": "Write == to compare, and <= or >= for at most and at least.",
    r"[&|]|!(?!=)": "Write and, or and not as words.",
    r"%": "There is no % sign: for 25% of pool, write pool * 25 / 100.",
    r"//": "Write / to divide; it rounds toward zero.",
    r"\d,\d{3}": "Write numbers without commas, and put a space after a comma in min and max.",
    r"\bif\b(?!.*\belse\b)": "A choice is written: a if condition else b. A condition alone needs no if.",
    r"\d ?x ?[\w(]|\d ?\(": "Write * to multiply.",
}


def tidy(text: str) -> str:
    """An expression's text as it is kept: one line, in lower case, with a keyboard's signs."""
    if len(text) > MAX_EXPRESSION_LENGTH:
        refuse(
            "", f"{len(text):,} characters are more than an expression's limit of {MAX_EXPRESSION_LENGTH:,}."
        )
    return plain(text).translate(_SIGNS)


@lru_cache(maxsize=4096)
def parse(amount: Amount) -> Expression:
    """The tree of a tidied expression. Whether its names may be used where it stands is checked later."""
    if isinstance(amount, int):
        return amount
    if not re.fullmatch(r"[\w .,()+*/<>=!-]+", amount):  # Python would pass over a # and all after it
        _unreadable(amount)
    try:
        with warnings.catch_warnings(action="ignore"):
            root = ast.parse(amount, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        _unreadable(amount)
    if sum(isinstance(node, ast.expr) for node in ast.walk(root)) > 3 * MAX_STEPS:  # before recursing
        refuse_as_too_long()
    tree = _tree(root, amount)
    if size(tree) > MAX_STEPS:
        refuse_as_too_long()
    return tree


def refuse_as_too_long() -> NoReturn:
    refuse("", f"the expression is longer than the limit of {MAX_STEPS} numbers, names and operators.")


def walk(tree: Expression) -> Iterator[Expression]:
    """Every part of the tree, operands before their operator."""
    for operand in tree.operands if isinstance(tree, Apply) else ():
        yield from walk(operand)
    yield tree


def size(tree: Expression) -> int:
    """How many steps the tree takes, counted no further than one past the limit."""
    return sum(1 for _ in zip(walk(tree), range(MAX_STEPS + 1), strict=False))


def facts_in(tree: Expression) -> list[Fact]:
    return [part for part in walk(tree) if isinstance(part, Fact)]


def names_in(tree: Expression) -> list[str]:
    return [part.name for part in walk(tree) if isinstance(part, Name)]


def held(value: int) -> int:
    return max(-MAX_VALUE, min(int(value), MAX_VALUE))


def substitute(tree: Expression, values: Mapping[Expression, Expression]) -> Expression:
    """The tree with these names or facts replaced, and arithmetic on plain numbers done."""
    if not isinstance(tree, Apply):
        return values.get(tree, tree)
    operands = tuple(substitute(operand, values) for operand in tree.operands)
    if all(isinstance(operand, int) for operand in operands):
        return held(OPERATIONS[tree.op](*operands))
    return Apply(tree.op, operands)


def resolve(amount: Amount | Expression, numbers: Mapping[str, Amount]) -> Expression:
    """The tree of an amount with its named numbers filled in. Those may use plain numbers in their turn."""
    tree = parse(amount) if isinstance(amount, str) else amount
    whole: dict[Expression, Expression] = {Name(k): n for k, n in numbers.items() if isinstance(n, int)}
    return substitute(tree, {Name(k): substitute(parse(numbers[k]), whole) for k in names_in(tree)})


def _unreadable(text: str) -> NoReturn:
    hint = next((hint for pattern, hint in _HINTS.items() if re.search(pattern, text)), _ALLOWED)
    if text.count("(") != text.count(")"):
        hint = "Its brackets do not match."
    refuse("", f"cannot read {show(text)}. {hint}")


def _joined(op: Op, operands: list[Expression]) -> Expression:
    return reduce(lambda one, other: Apply(op, (one, other)), operands)


def _tree(node: ast.expr, text: str) -> Expression:
    def trees(*nodes: ast.expr) -> list[Expression]:
        return [_tree(one, text) for one in nodes]

    match node:
        case ast.Constant(int(value)) if value <= MAX_VALUE:
            return value
        case ast.Constant(int()):
            refuse("", f"a number in an expression is at most {MAX_VALUE:,}.")
        case ast.Constant(float()):
            refuse(
                "", f"{show(text)} has a number that is not whole. For 1.5 times pool, write pool * 3 / 2."
            )
        case ast.Name(name) if name in TRUTHS:
            return TRUTHS[name]
        case ast.Name(name):
            return Fact(name) if name in TABLE_FACTS else Name(name)
        case ast.Attribute(ast.Name(seat), fact):
            if seat in GROUPS:
                refuse("", f'"{seat}" is several seats. Write each.{fact} in an effect that falls on them.')
            seat = match(seat, (*SINGLE_SEATS, "each"), "seat")
            return Fact(match(fact, SEAT_FACTS, "fact of a seat"), seat)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _tree(operand, text)
        case ast.UnaryOp(op, operand) if type(op) in _OPS:
            return Apply(_OPS[type(op)], tuple(trees(operand)))
        case ast.BinOp(left, op, right) if type(op) in _OPS:
            return _joined(_OPS[type(op)], trees(left, right))
        case ast.BoolOp(op, values):
            return _joined(_OPS[type(op)], trees(*values))
        case ast.Compare(left, ops, others) if all(type(op) in _OPS for op in ops):
            pairs = zip(ops, pairwise(trees(left, *others)), strict=True)
            return _joined(Op.AND, [Apply(_OPS[type(op)], pair) for op, pair in pairs])
        case ast.IfExp(condition, one, other):
            return Apply(Op.CHOOSE, tuple(trees(condition, one, other)))
        case ast.Call(ast.Name(name), arguments, []):
            function = FUNCTIONS[match(name, FUNCTIONS, "function")]
            if len(arguments) < 2:
                refuse("", f"{name} needs two values or more, as in {name}(pool, 500).")
            call = ast.get_source_segment(text, node) or ""
            if len(arguments) == 2 or not re.search(r"\d,\d{3}", call):  # min(pool, 1,500) has three
                return _joined(function, trees(*arguments))
    _unreadable(text)
