"""The referee's arithmetic, against the page's own statements."""

import pytest

from referee.cards.expressions import evaluate
from referee.cards.modes import Constants


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-7 / 2", -3),
        ("7 / -2", -3),
        ("7 / (players - 4)", 0),
        ("(2 and 3) + (0 or 5) + (not 4)", 2),
        ("rate if 1 < rounds <= 3 else 0", 25),
        ("min(9, max(rate, 3), 12)", 9),
        ("1000000000 * 5 / 10", 5 * 10**8),
        ("1000000000 * 5", 10**9),
        ("1/10 * rate", 2),
        ("rate / 2 + rate / 2", 25),
        ("rate // 2 + rate // 2", 24),
        ("50 * (players / 3)", 50),
        ("rounds / 2 * 2", 2),
        ("rounds / 2 * 100", 150),
        ("5 if 1/2 else 7", 7),
    ],
)
def test_arithmetic(text, value):
    assert evaluate(text, Constants({"rate": 25}, players=4, rounds=3)) == value
