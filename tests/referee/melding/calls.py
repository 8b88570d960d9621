"""The referee's own reading of a call, in the wording that logs use."""

import re
from dataclasses import dataclass
from math import inf

KINDS = ("set", "straight", "run")
NUMBERS = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]
COUNTED = re.compile(r"(\w+) (set|straight|run)s?(?: of (\w+))?")


@dataclass(frozen=True)
class Call:
    needed: tuple  # one (kind, least size) per meld
    limits: dict  # the most melds of each kind that one player may lay


def number(word):
    return int(word) if word.isdigit() else NUMBERS.index(word)


def read_call(text, players, rulings):
    opening, *clauses = re.split(r", (?=limit |unlimited |no )", text)
    needed, size = [], None
    for count, kind, own_size in reversed(COUNTED.findall(opening)):
        size = number(own_size) if own_size else size
        needed += [(kind, size)] * number(count)

    called = {kind: [wanted for wanted, _ in needed].count(kind) for kind in KINDS}
    if rulings["unnamed_melds"] == "unlimited":
        limits = dict.fromkeys(KINDS, inf)
    elif not clauses:
        limits = {kind: inf if called[kind] else 0 for kind in KINDS}
    else:
        limits = called
    for clause in clauses:
        if clause == "no limit":
            limits = dict.fromkeys(KINDS, inf)
        elif clause.startswith("unlimited"):
            limits |= {kind: inf for kind in KINDS if kind in clause}
        else:
            limits |= {kind: number(count) for count, kind, _ in COUNTED.findall(clause)}

    if players <= 3 and rulings["small_table_limits"] == "lifted":
        limits = dict.fromkeys(KINDS, inf)
    return Call(tuple(needed), limits)
