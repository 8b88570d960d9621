"""The referee's own reading of the card language's expressions."""

import ast
import operator
from functools import lru_cache

LARGEST_VALUE = 10**9


def held(value, least, most):
    return max(least, min(value, most))


def divide(one, other):
    """Toward zero, and by zero gives zero."""
    if not other:
        return 0
    size = abs(one) // abs(other)
    return size if (one < 0) == (other < 0) else -size


OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: divide,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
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
    return ast.parse(text.strip(), mode="eval").body


def names_in(expression):
    """The seats, facts of the table and named numbers that it mentions."""
    if not isinstance(expression, str):
        return set()
    return {node.id for node in ast.walk(parsed(expression)) if isinstance(node, ast.Name)} - {"min", "max"}


def evaluate(expression, scope):
    """`scope.value_of(name)` and `scope.fact(seat, name)` say what its words stand for."""
    return value(parsed(expression), scope) if isinstance(expression, str) else int(expression)


def value(node, scope):
    match node:
        case ast.Constant():
            found = node.value
        case ast.Attribute():
            found = scope.fact(node.value.id, node.attr)
        case ast.Name():
            found = scope.value_of(node.id)
        case ast.BinOp():
            found = OPERATORS[type(node.op)](value(node.left, scope), value(node.right, scope))
        case ast.Compare():
            sides = [value(side, scope) for side in (node.left, *node.comparators)]
            found = all(OPERATORS[type(op)](*sides[at : at + 2]) for at, op in enumerate(node.ops))
        case ast.UnaryOp():
            found = OPERATORS[type(node.op)](value(node.operand, scope))
        case ast.BoolOp():
            found = OPERATORS[type(node.op)](value(each, scope) for each in node.values)
        case ast.IfExp():
            found = value(node.body if value(node.test, scope) else node.orelse, scope)
        case ast.Call():
            found = {"min": min, "max": max}[node.func.id](value(each, scope) for each in node.args)
    return held(int(found), -LARGEST_VALUE, LARGEST_VALUE)
