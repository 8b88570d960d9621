"""Expressions are read as a designer means them, and never run."""

import random
from fractions import Fraction
from math import trunc

import pytest
from random_cards import Words

from faceeater.simcore.errors import InputError
from faceeater.simcore.game import limits
from faceeater.simcore.game.language.chances import can_hold, span
from faceeater.simcore.game.language.expression import facts_in, parse, substitute, tidy


def value(text):
    return substitute(parse(tidy(text)), {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 + 3 * 4 - -1", 15),
        ("(2 + 3) \u00d7 4 \u2212 1", 19),
        ("7 / 0", 0),
        ("1 < 2 < 2", 0),
        ("1 < 2 \u2264 2", 1),
        ("5 AND 7", 1),
        ("0 or 7", 1),
        ("not 3", 0),
        ("10 if True else 20", 10),
        ("10 if 0 else 20 if 0 else 30", 30),
        ("min(4, 2, 3) + MAX(1,100)", 102),
        ("1_000_000 * 1_000_000 / 10_000", 10**8),
        ("1/10 * 3000", 300),
        ("1/3 + 1/3 + 1/3", 1),
        ("7 / 2 > 3", 1),
        ("7 // 2 * 2", 6),
        ("-7 // 2", -3),
        ("7 // 0", 0),
        ("5 if 1/2 else 7", 7),
    ],
)
def test_arithmetic(text, expected):
    assert value(text) == expected


def test_division_rounds_toward_zero():
    for top in range(-7, 8):
        for bottom in (-3, -2, -1, 1, 2, 3):
            assert value(f"{top} / {bottom}") == trunc(Fraction(top, bottom))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("me.down = 1", "Write =="),
        ("me.down && me.cards", "as words"),
        ("25% of pool", r"pool \* 25 / 100"),
        ("0x50", r"Write \*"),
        ("2 * 0b11", "plain digits"),
        ("0o17 + pool", "plain digits"),
        ("050 * round", "plain digits"),
        ("1e3 * round", "plain digits"),
        ("10\u00b2 * round", "cannot read"),
        ("1\u00bd * pool", "cannot read"),
        ("pool * 1.5", "not whole"),
        ("min(pool, 1,500)", "without commas"),
        ("1,000 + pool", "without commas"),
        ("100 if me.down", "a if condition else b"),
        ("2 x players", r"Write \*"),
        ("min(pool, 2", "brackets"),
        ("min(pool)", "two values"),
        ("mix(1, 2)", 'unknown function "mix"'),
        ("taget.cards", 'Did you mean "target"'),
        ("me.powercard", 'Did you mean "power_cards"'),
        ("opponents.cards", r"each\.cards"),
        ("200 # + 100", "cannot read"),
        ("2 ** 64", "cannot read"),
        ("me.total.real", "cannot read"),
        ("len('x')", "cannot read"),
        ("min(1, key=2)", "cannot read"),
        ("round is 1", "cannot read"),
        ("1000000001", "at most 1,000,000,000"),
        ("-" * 900 + "1", "limit of 64"),
        ("(" * 400 + "1" + ")" * 400, "cannot read"),
        ("1 + " * 10**5, "characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_its_cure(text, cause):
    with pytest.raises(InputError, match=cause):
        value(text)


def test_the_limit_on_steps_is_reached_but_not_passed():
    longest = "-round" + " + 1" * (limits.MAX_TERMS // 2 - 1)
    parse(longest)
    with pytest.raises(InputError, match="limit of 64"):
        parse("-" + longest)


def test_any_text_is_read_or_refused_in_one_line():
    rng, read = random.Random(1), 0
    pieces = "( ) , . + - * / < == = ! if else and not min me each total pool 0 7 1e3 0x1f 2j _ é \0 \ud800"
    pieces = [
        *pieces.split(),
        "'",
        ":",
        "in",
        "is",
        "lambda",
        "yield",
        "await",
        "...",
        "\n",
        "9" * 30,
        " ",
        " ",
    ]
    for _ in range(4000):
        text = list(Words(rng, aimed=True, answer=True).value(2).partition(" "))
        for _ in range(rng.randrange(3)):
            text.insert(rng.randrange(4), rng.choice(pieces))
        try:
            value("".join(text) if rng.random() < 0.7 else " ".join(rng.choices(pieces, k=3)))
            read += 1
        except InputError as refusal:
            assert str(refusal).isprintable()
    assert 500 < read < 3500


@pytest.mark.parametrize(
    "text",
    [
        "false",
        "round == 0",
        "round > rounds",
        "players > 6",
        "me.cards < 0",
        "me.total > me.total",
        "me.down and not me.down",
        "me.total > 500 and me.total < 100",
        "me.turns >= 3 and me.turns * 2 < 5",
    ],
)
def test_a_condition_that_never_holds_is_found_out(text):
    assert not can_hold(parse(text))


def test_no_condition_that_holds_somewhere_is_ruled_out_and_no_value_leaves_its_span():
    rng = random.Random(2)
    for _ in range(300):
        words = Words(rng, aimed=True)
        condition, amount = parse(words.condition(2)), parse(words.value(3))
        usual = {"players": 4, "round": rng.randint(1, 3), "rounds": 3, "down": rng.randint(0, 1)}
        facts = facts_in(condition) + facts_in(amount)
        values = {fact: usual.get(fact.fact, rng.choice([0, 1, 2, 200])) for fact in facts}
        low, high = span(amount)
        assert low <= substitute(amount, values) <= high
        assert not substitute(condition, values) or can_hold(condition)
