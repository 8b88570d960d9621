"""The referee's own reading of the card language's expressions."""

import ast
import operator
from fractions import Fraction
from functools import lru_cache

LARGEST_VALUE = 10**9
COUNTS = {"players", "cards", "melds", "turns", "power_cards", "jokers", "faceeaters"}
TABLE_FACTS = {"round", "rounds", "players", "pool", "pending"}


def held(value, least, most):
    return max(least, min(value, most))


def divide(one, other):
    """Toward zero, and by zero gives zero."""
    return int(Fraction(one, other)) if other else 0


OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda one, other: Fraction(one, other) if other else 0,
    ast.FloorDiv: divide,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: lambda one: not int(one),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.And: all,
    ast.Or: any,
}


@lru_cache(maxsize=4096)
def parsed(text):
    tree = ast.parse(text.strip(), mode="eval").body
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            count_groups(node.left, node.right)
            count_groups(node.right, node.left)
    return tree


def count_groups(quotient, rate):
    """The page's two products in which `/` counts whole groups: of things, and by the same number again."""
    while isinstance(quotient, ast.UnaryOp) and not isinstance(quotient.op, ast.Not):
        quotient = quotient.operand
    if not (isinstance(quotient, ast.BinOp) and isinstance(quotient.op, ast.Div)):
        return
    divided, size = quotient.left, quotient.right
    if not facts_of(divided) or facts_of(size) or facts_of(rate):
        return
    is_scaled = any(isinstance(node, ast.Mult | ast.Div | ast.FloorDiv) for node in ast.walk(divided))
    if ast.dump(size) == ast.dump(rate) or (facts_of(divided) <= COUNTS and not is_scaled):
        quotient.op = ast.FloorDiv()


def facts_of(tree):
    of_seats = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    return of_seats | {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} & TABLE_FACTS


def names_in(expression):
    """The seats, facts of the table and named numbers that it mentions."""
    if not isinstance(expression, str):
        return set()
    return {node.id for node in ast.walk(parsed(expression)) if isinstance(node, ast.Name)} - {"min", "max"}


def evaluate(expression, scope):
    """`scope.value_of(name)` and `scope.fact(seat, name)` say what its words stand for."""
    exact = value(parsed(expression), scope) if isinstance(expression, str) else expression
    return held(int(exact), -LARGEST_VALUE, LARGEST_VALUE)


def value(node, scope):
    match node:
        case ast.Constant():
            found = node.value
        case ast.Attribute():
            found = scope.fact(node.value.id, node.attr)
        case ast.Name():
            written = getattr(scope, "numbers", {}).get(node.id)  # a named expression is not rounded either
            found = value(parsed(written), scope) if isinstance(written, str) else scope.value_of(node.id)
        case ast.BinOp():
            found = OPERATORS[type(node.op)](value(node.left, scope), value(node.right, scope))
        case ast.Compare():
            sides = [value(side, scope) for side in (node.left, *node.comparators)]
            found = all(OPERATORS[type(op)](*sides[at : at + 2]) for at, op in enumerate(node.ops))
        case ast.UnaryOp():
            found = OPERATORS[type(node.op)](value(node.operand, scope))
        case ast.BoolOp():
            found = OPERATORS[type(node.op)](int(value(each, scope)) for each in node.values)
        case ast.IfExp():
            found = value(node.body if int(value(node.test, scope)) else node.orelse, scope)
        case ast.Call():
            found = {"min": min, "max": max}[node.func.id](value(each, scope) for each in node.args)
    return found
