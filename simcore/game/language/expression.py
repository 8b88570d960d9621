"""Expressions: read into a tree from a short list of what is allowed, and never run."""

import ast
import keyword
import operator
import re
import warnings
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import count, pairwise
from typing import NoReturn, TypeAlias

from faceeater.simcore.game.language.words import (
    CARD_FACTS,
    EXTREMES,
    GROUPS,
    NAMED,
    RANKINGS,
    SEAT_FACTS,
    SINGLE_SEATS,
    SUBJECTS,
    TABLE_FACTS,
    Op,
)
from faceeater.simcore.game.limits import MAX_EXPRESSION_LENGTH, MAX_TERMS, MAX_VALUE
from faceeater.simcore.reading.words import match, name_key, plain, refuse, show

TRUTHS = {"true": 1, "false": 0}
FUNCTIONS = {"min": Op.MIN, "max": Op.MAX}
_EXTREMES_MEANT = {"fewest": "least", "lowest": "least", "highest": "most"}
KEYWORDS = ("and", "or", "not", "if", "else")
# The facts that count whole things.
COUNTS = (
    "players",
    "moved",
    "held",
    "turns_in_play",
    "cards",
    "melds",
    "turns",
    "placed",
    "power_cards",
    "jokers",
    "faceeaters",
    "holds",
    "agreed",
    "laid",
    *NAMED,
)
SEAT = "seat"  # as a Fact: which seat it is, for comparing with another


@dataclass(frozen=True)
class Name:
    """One of the `numbers` of a card or a house rule."""

    name: str


@dataclass(frozen=True)
class Fact:
    fact: str
    seat: str = ""  # none for a fact of the table
    of: str = ""  # the kind, rank or card in brackets

    def __str__(self) -> str:
        if self.fact == SEAT:
            return self.seat
        of = f"({self.of})" if self.of else ""
        return f"{self.seat}.{self.fact}{of}" if self.seat else self.fact


@dataclass(frozen=True)
class Roll:
    """One die."""

    sides: "Expression"
    place: int  # in its text, which tells it from the others there
    number: str = ""  # the named number that it stands in: it is then rolled only once


@dataclass(frozen=True)
class Apply:
    op: Op
    operands: tuple["Expression", ...]
    whole: bool = False  # of a division: it drops the remainder


Expression: TypeAlias = int | Name | Fact | Roll | Apply
Amount: TypeAlias = int | str  # as written: a whole number, or an expression's text
Value: TypeAlias = int | Fraction

TURN_UP = Roll(0, 0, "turned")  # the card that `turned` asks about, which comes as a die does
TURN_UP_EACH = Roll(0, 0, "turned for each")  # the same in an effect on several seats

# The words that give way to a named number of the same name.
YIELDING: dict[str, Expression] = {
    **{word: Fact(word) for word in ("moved", "held", "turns_in_play", "agreed", "laid", "laid_points")},
    "holder": Fact(SEAT, "holder"),
    "owner": Fact(SEAT, "owner"),
}

_OPERATIONS: dict[Op, Callable[..., Value]] = {
    Op.NEGATIVE: operator.neg,
    Op.NOT: lambda a: not int(a),
    Op.CHOOSE: lambda condition, one, other: one if int(condition) else other,
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: lambda a, b: Fraction(a, b) if b else 0,
    Op.MIN: min,
    Op.MAX: max,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.MORE: operator.gt,
    Op.AT_LEAST: operator.ge,
    Op.EQUAL: operator.eq,
    Op.UNEQUAL: operator.ne,
    Op.AND: lambda a, b: bool(int(a) and int(b)),
    Op.OR: lambda a, b: bool(int(a) or int(b)),
}
_OPS: dict[type, Op] = {
    ast.USub: Op.NEGATIVE,
    ast.Not: Op.NOT,
    ast.Add: Op.ADD,
    ast.Sub: Op.SUBTRACT,
    ast.Mult: Op.MULTIPLY,
    ast.Div: Op.DIVIDE,
    ast.FloorDiv: Op.DIVIDE,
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
_KIND = re.compile(r"(\.(?:is|holds|placed) ?\()([^()]+)(?=\))")
WHAT_IS_ALLOWED = (
    "An expression has whole numbers, names, + - * / //, comparisons, and, or, not, a if c else b, "
    "min, max and roll."
)
_HINTS = {
    r"\b(card|turned) ?(==|!=|is\b)|[\"']": "Ask about a card as in card.is(Joker) or turned.is(red).",
    r"(?<![<>=!])=(?!=)": "Write == to compare, and <= or >= for at most and at least.",
    r"[&|]|!(?!=)": "Write and, or and not as words.",
    r"%": "There is no % sign: for 25% of pool, write pool * 25 / 100.",
    r"\d,\d{3}": "Write numbers without commas, and put a space after a comma in min and max.",
    r"\bif\b(?!.*\belse\b)": "A choice is written: a if condition else b. A condition alone needs no if.",
    r"\b\d*d\d+\b": "A die is written roll(6), and two are roll(6) + roll(6).",
    r"\d ?x ?[\w(]|\d ?\(": "Write * to multiply.",
    r"\b0\d|\b\d+[a-z]": "Write numbers in plain digits, with no 0 in front, and * to multiply.",
}


def tidy(text: str) -> str:
    """An expression's text as it is kept: one line, in lower case, with a keyboard's signs."""
    if len(text) > MAX_EXPRESSION_LENGTH:
        refuse(
            "", f"{len(text):,} characters are more than an expression's limit of {MAX_EXPRESSION_LENGTH:,}."
        )
    return plain(text).translate(_SIGNS)


@lru_cache(maxsize=4096)
def parse(amount: Amount | Expression) -> Expression:
    """The tree of a tidied expression. Whether its names may be used where it stands is checked later."""
    if not isinstance(amount, str):
        return amount
    places = count()  # a card's name may hold anything, so each is read by its place
    source = _KIND.sub(lambda kind: f"{kind[1]}{next(places):<{len(kind[2])}}", amount)
    # Python would pass over a # and all after it, and read 0x50 as 80.
    if not all(c in " .,()+*/<>=!-" or f"a{c}".isidentifier() for c in source):
        _unreadable(amount)
    if re.search(r"\b(0[xob]|\d+e\d)", source):
        _unreadable(amount)
    source = re.sub("[a-z]+", _unreserved, source)
    try:
        with warnings.catch_warnings(action="ignore"):
            root = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        _unreadable(amount)
    if sum(isinstance(node, ast.expr) for node in ast.walk(root)) > 3 * MAX_TERMS:  # before recursing
        refuse_as_too_long()
    tree = _tree(root, amount)
    if size(tree) > MAX_TERMS:
        refuse_as_too_long()
    return tree


def _unreserved(word: re.Match[str]) -> str:
    """In capitals, a word that only Python reserves, such as `pass`, is a name like any other."""
    return word[0].upper() if keyword.iskeyword(word[0]) and word[0] not in KEYWORDS else word[0]


def refuse_as_too_long() -> NoReturn:
    refuse("", f"the expression is longer than the limit of {MAX_TERMS} numbers, names and operators.")


def walk(tree: Expression) -> Iterator[Expression]:
    """Every part of the tree, operands before their operator."""
    for operand in tree.operands if isinstance(tree, Apply) else ():
        yield from walk(operand)
    yield tree


def size(tree: Expression) -> int:
    """How many steps the tree takes, counted no further than one past the limit."""
    return sum(1 for _ in zip(walk(tree), range(MAX_TERMS + 1), strict=False))


def facts_in(tree: Expression) -> list[Fact]:
    return [part for part in walk(tree) if isinstance(part, Fact)]


def rolls_in(tree: Expression) -> list[Roll]:
    """Each die once, in the order in which they are rolled."""
    parts = (TURN_UP if isinstance(part, Fact) and part.seat == "turned" else part for part in walk(tree))
    return list(dict.fromkeys(part for part in parts if isinstance(part, Roll)))


def names_in(tree: Expression, numbers: Container[str] = ()) -> list[str]:
    """The named numbers that it uses, given those that there are."""
    parts = [part.sides if isinstance(part, Roll) else part for part in walk(tree)]
    yielded = [word for word, part in YIELDING.items() if word in numbers and part in parts]
    return [part.name for part in parts if isinstance(part, Name)] + yielded


def calculated(op: Op, values: Sequence[Value], whole: bool = False) -> Value:
    """One step of arithmetic, exactly. Division by zero gives zero."""
    value = _OPERATIONS[op](*values)
    return int(value) if whole or value.denominator == 1 else value


def held(value: Value) -> int:
    """What an expression comes to in the end: rounded toward zero, and small enough for the engine."""
    return max(-MAX_VALUE, min(int(value), MAX_VALUE))


def constant(tree: Expression) -> Value | None:
    """The exact value of a tree that has only plain numbers."""
    if not isinstance(tree, Apply):
        return tree if isinstance(tree, int) else None
    values = [value for operand in tree.operands if (value := constant(operand)) is not None]
    return calculated(tree.op, values, tree.whole) if len(values) == len(tree.operands) else None


def substitute(tree: Expression, values: Mapping[Expression, Expression]) -> Expression:
    """A whole expression with these names or facts replaced; its result, if only plain numbers are left."""
    tree = _replaced(tree, values)
    value = constant(tree)
    return tree if value is None else held(value)


def resolve(amount: Amount | Expression, numbers: Mapping[str, Amount | Expression]) -> Expression:
    """The tree of an amount with its named numbers filled in; its result, if it is fixed."""
    return substitute(unrounded(amount, numbers), {})


def unrounded(amount: Amount | Expression, numbers: Mapping[str, Amount | Expression]) -> Expression:
    """The same for a part of an amount. Named numbers may use plain numbers in their turn."""
    tree = parse(amount)
    whole: dict[Expression, Expression] = {_word(k): n for k, n in numbers.items() if isinstance(n, int)}
    used = {k: _replaced(parse(numbers[k]), whole) for k in names_in(tree, numbers)}
    return _replaced(tree, {_word(k): _with_dice_of(k, value) for k, value in used.items()})


def _word(name: str) -> Expression:
    return YIELDING.get(name, Name(name))


def _with_dice_of(name: str, tree: Expression) -> Expression:
    dice: dict[Expression, Expression] = {die: replace(die, number=name) for die in rolls_in(tree)}
    return _replaced(tree, dice) if dice else tree


def _replaced(tree: Expression, values: Mapping[Expression, Expression]) -> Expression:
    """Arithmetic on plain numbers is done where it gives a number that could have been written."""
    if isinstance(tree, Roll) and tree not in values:
        return replace(tree, sides=_replaced(tree.sides, values))
    if not isinstance(tree, Apply):
        return values.get(tree, tree)
    tree = replace(tree, operands=tuple(_replaced(operand, values) for operand in tree.operands))
    value = constant(tree)
    return value if isinstance(value, int) and abs(value) <= MAX_VALUE else tree


def _unreadable(text: str) -> NoReturn:
    hint = next((hint for pattern, hint in _HINTS.items() if re.search(pattern, text)), WHAT_IS_ALLOWED)
    if text.count("(") != text.count(")"):
        hint = "Its brackets do not match."
    refuse("", f"cannot read {show(text)}. {hint}")


def _joined(op: Op, operands: list[Expression]) -> Expression:
    return reduce(lambda one, other: Apply(op, (one, other)), operands)


def _in_groups(factor: Expression, rate: Expression) -> Expression:
    """`50 * (me.cards / 3)` is 50 for every three cards, and `me.total / 50 * 50` a total in fifties."""
    match factor:
        case Apply(Op.NEGATIVE, (operand,)):
            return Apply(Op.NEGATIVE, (_in_groups(operand, rate),))
        case Apply(Op.DIVIDE, (things, group)) if facts_in(things) and not (_varies(group) or _varies(rate)):
            if group == rate or _is_count(things):
                return replace(factor, whole=True)
    return factor


def _varies(tree: Expression) -> bool:
    return bool(facts_in(tree) or rolls_in(tree))


def _is_count(tree: Expression) -> bool:
    is_scaled = any(isinstance(part, Apply) and part.op in (Op.MULTIPLY, Op.DIVIDE) for part in walk(tree))
    counts = all(fact.fact in COUNTS or fact.seat in RANKINGS for fact in facts_in(tree))
    return counts and not is_scaled and not rolls_in(tree)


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
        case ast.Name(name) if name in (*SINGLE_SEATS, "each"):
            return Fact(SEAT, name)
        case ast.Name(name):
            return Fact(plain(name)) if plain(name) in TABLE_FACTS else Name(plain(name))
        case ast.Attribute(ast.Name(seat), fact):
            return _fact(seat, fact, "")
        case ast.Call(ast.Attribute(ast.Name(seat), fact), [ast.Constant(int(place))], []) if _KIND.match(
            f".{fact.lower()}(0)"
        ):
            facts = [_fact(seat, fact, of) for of in _kinds_listed(_KIND.findall(text)[place][1])]
            if len(facts) > 1 and facts[0].fact != "is":
                refuse("", f"only is() takes several kinds. Add them up, as in {facts[0]} + {facts[1]}.")
            return _joined(Op.OR, list(facts))
        case ast.Call(ast.Attribute()):
            refuse(
                "", "only these take a kind in brackets: card.is(red), me.holds(red) and me.placed(Pudding)."
            )
        case ast.UnaryOp(ast.UAdd(), operand):
            return _tree(operand, text)
        case ast.UnaryOp(op, operand) if type(op) in _OPS:
            return Apply(_OPS[type(op)], tuple(trees(operand)))
        case ast.BinOp(left, ast.Mult(), right):
            first, second = trees(left, right)
            return Apply(Op.MULTIPLY, (_in_groups(first, second), _in_groups(second, first)))
        case ast.BinOp(left, op, right) if type(op) in _OPS:
            return Apply(_OPS[type(op)], tuple(trees(left, right)), whole=isinstance(op, ast.FloorDiv))
        case ast.BoolOp(op, values):
            return _joined(_OPS[type(op)], trees(*values))
        case ast.Compare(left, ops, others) if all(type(op) in _OPS for op in ops):
            pairs = zip(ops, pairwise(trees(left, *others)), strict=True)
            return _joined(Op.AND, [Apply(_OPS[type(op)], pair) for op, pair in pairs])
        case ast.IfExp(condition, one, other):
            return Apply(Op.CHOOSE, tuple(trees(condition, one, other)))
        case ast.Call(ast.Name(name), arguments, []):
            name = match(plain(name), (*FUNCTIONS, "roll"), "function")
            if name == "roll":
                return _roll(trees(*arguments), node.col_offset)
            function = FUNCTIONS[name]
            if len(arguments) < 2:
                trees(*arguments)  # max(everyone.cards) has a better hint of its own
                refuse("", f"{name} needs two values or more, as in {name}(pool, 500).")
            call = ast.get_source_segment(text, node) or ""
            if len(arguments) == 2 or not re.search(r"\d,\d{3}", call):  # min(pool, 1,500) has three
                return _joined(function, trees(*arguments))
    _unreadable(text)


def _kinds_listed(text: str) -> list[str]:
    """Such as "2, 3 or 4". A name that holds a comma stands in quotes."""
    names = [name for _, name in re.findall(r"([\"'\u2018\u201c])(.+?)[\"'\u2019\u201d](?=,| or | ?$)", text)]
    if not (names and text.strip()[0] in "\"'\u2018\u201c"):
        names = re.split(r",(?: ?or )?| or ", text) if "," in text else [text]
    keys = {name_key(word): word for word in NAMED}
    return [keys.get(name_key(name), name.strip()) for name in names]


def _fact(seat: str, fact: str, of: str) -> Fact:
    if seat in GROUPS:
        fix = f"Write each.{fact} in an effect that falls on them, or most.{fact} or least.{fact}"
        refuse("", f'"{seat}" is several seats. {fix}.')
    seats = (*SINGLE_SEATS, "each", *EXTREMES, *RANKINGS, *SUBJECTS)
    seat = match(plain(seat), seats, "seat", aliases=_EXTREMES_MEANT)
    if seat in SUBJECTS and plain(fact) not in CARD_FACTS:
        refuse("", f"of a card one may ask {seat}.rank, {seat}.points, or a kind, as in {seat}.is(red).")
    fact = plain(fact) if seat in SUBJECTS else match(plain(fact), SEAT_FACTS, "fact of a seat")
    if fact in ("is", "holds") and not of:
        refuse("", f"say which cards, as in {seat}.{fact}(red).")
    return Fact(fact, seat, of)


def _roll(arguments: list[Expression], place: int) -> Roll:
    if len(arguments) != 1 or not isinstance(arguments[0], int | Name):
        refuse("", "roll takes the sides of one die, as a number or a named number: roll(6) is 1 to 6.")
    return Roll(arguments[0], place)
