"""The referee's own reading of the card language's expressions."""

import ast
import operator
import re
from fractions import Fraction
from functools import lru_cache

LARGEST_VALUE = 10**9
NAMED = {"named_rank", "named_card"}
HAND_COUNTS = {"cards", "power_cards", "jokers", "faceeaters", "held"} | NAMED
TABLE_COUNTS = {"players", "moved", "held", "turns_in_play", "agreed", "laid"}
COUNTS = HAND_COUNTS | TABLE_COUNTS | {"melds", "turns", "placed", "holds"}
TABLE_FACTS = TABLE_COUNTS | {"round", "rounds", "pool", "pending", "laid_points"}
RANKINGS = {"above": operator.gt, "below": operator.lt, "tied": operator.eq}
CHANCES = {"roll", "turned"}
BRACKETED = re.compile(r"""(\w+)\.(is|holds|placed)\s*\(((?:"[^"]*"|'[^']*'|[^)])*)\)""")
SEATS = {"me", "each", "target", "attacker", "left", "right", "leader", "trailer", "holder", "owner"}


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


def kinds_in(brackets):
    """One kind, or a list such as `2, 3 or 4`."""
    if brackets[0] in "\"'":
        return brackets.split(brackets[0])[1::2]
    return re.split(r"\s*,\s*(?:or )?| or ", brackets) if "," in brackets else [brackets]


def tree_of(text):
    """Python's parser needs quotes round a kind in brackets, and another word for `is`."""

    def quoted(found):
        whose, fact, brackets = found.groups()
        fact = "counts_as" if fact == "is" else fact
        return "(" + " or ".join(f"{whose}.{fact}({kind!r})" for kind in kinds_in(brackets.strip())) + ")"

    return ast.parse(BRACKETED.sub(quoted, text.strip()), mode="eval").body


parsed = lru_cache(maxsize=4096)(tree_of)


@lru_cache(maxsize=4096)
def understood(text, numbers):
    """Its tree, with each `/` that counts whole groups as `//`. `numbers` holds pairs, to be a key."""
    tree = tree_of(text)
    for node in ast.walk(tree):
        is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        if is_product and not CHANCES & words_in(ast.unparse(node), dict(numbers)):
            count_groups(node.left, node.right, dict(numbers))
            count_groups(node.right, node.left, dict(numbers))
    return tree


def count_groups(quotient, rate, numbers):
    """The page's two products in which `/` counts whole groups: of things, and by the same number again."""
    while isinstance(quotient, ast.UnaryOp) and not isinstance(quotient.op, ast.Not):
        quotient = quotient.operand
    if not (isinstance(quotient, ast.BinOp) and isinstance(quotient.op, ast.Div)):
        return
    divided, size = quotient.left, quotient.right
    facts = facts_of(divided, numbers)
    if not facts or facts_of(size, numbers) or facts_of(rate, numbers):
        return
    is_scaled = any(isinstance(node, ast.Mult | ast.Div | ast.FloorDiv) for node in ast.walk(divided))
    if ast.dump(size) == ast.dump(rate) or (facts <= COUNTS and not is_scaled):
        quotient.op = ast.FloorDiv()


def facts_of(node, numbers):
    if isinstance(node, ast.Attribute):
        return {"players" if node.value.id in RANKINGS else node.attr}
    if isinstance(node, ast.Name):
        return {node.id} & (TABLE_FACTS | SEATS) - numbers.keys()
    return set().union(*(facts_of(child, numbers) for child in ast.iter_child_nodes(node)))


@lru_cache(maxsize=4096)
def own_words(text):
    nodes = list(ast.walk(parsed(text)))
    names = {node.id for node in nodes if isinstance(node, ast.Name)} - {"min", "max"}
    facts = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    kinds = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return frozenset(names | (facts | kinds) & NAMED)


def words_in(expression, numbers):
    """The seats, the facts of the table, `roll` and what is named, there or in the numbers that it uses."""
    if not isinstance(expression, str):
        return set()
    words = own_words(expression)
    return words.difference(numbers).union(
        *(words_in(numbers[name], numbers) for name in words & numbers.keys())
    )


def evaluate(expression, scope):
    """The scope says what its words stand for, by its `numbers`, `value_of`, `fact` and `roll`."""
    return held(int(exactly(expression, scope)), -LARGEST_VALUE, LARGEST_VALUE)


def exactly(expression, scope, name=None):
    """`name` is that of the number, if the expression is a named one."""
    if not isinstance(expression, str):
        return expression
    tree = understood(expression, tuple(scope.numbers.items())) if "/" in expression else parsed(expression)
    return value(tree, scope, name)


def value(node, scope, name):
    """Every part is worked out, needed or not, in the order in which its dice are rolled."""

    def values(*nodes):
        return [value(each, scope, name) for each in nodes]

    match node:
        case ast.Constant():
            found = node.value
        case ast.Attribute():
            found = scope.fact(node.value.id, node.attr)
        case ast.Name() if node.id in scope.numbers:  # a named expression is not rounded either
            found = exactly(scope.numbers[node.id], scope, node.id)
        case ast.Name():
            found = scope.value_of(node.id)
        case ast.BinOp():
            found = OPERATORS[type(node.op)](*values(node.left, node.right))
        case ast.Compare():
            sides = values(node.left, *node.comparators)
            found = all(OPERATORS[type(op)](*sides[at : at + 2]) for at, op in enumerate(node.ops))
        case ast.UnaryOp():
            found = OPERATORS[type(node.op)](*values(node.operand))
        case ast.BoolOp():
            found = OPERATORS[type(node.op)](map(int, values(*node.values)))
        case ast.IfExp():
            test, if_so, if_not = values(node.test, node.body, node.orelse)
            found = if_so if int(test) else if_not
        case ast.Call(func=ast.Attribute()):
            found = scope.fact(node.func.value.id, node.func.attr, node.args[0].value)
        case ast.Call() if node.func.id == "roll":
            found = scope.roll(int(*values(*node.args)), name and (name, node.lineno, node.col_offset))
        case ast.Call():
            found = {"min": min, "max": max}[node.func.id](values(*node.args))
    return found
