"""What the engine scores for an expression, against sums done by hand and the referee's own arithmetic."""

import random
from types import SimpleNamespace

import pytest
from referee.cards.expressions import evaluate

import faceeater as fe


def scored(card, mine=0, theirs=3000):
    """Seat 1 plays the card on seat 2, who holds seven cards, in round 2 of 3."""
    hands = [["New", "2r"], "3r 4r 5r 6r 7r 8r 9r", "4g"]
    steps = [{"seat": 1, "play": "New", "on": 2}]
    situation = {"hands": hands, "scores": [mine, theirs, 0], "round": 2, "steps": steps}
    return fe.judge(situation | {"cards": {"New": card}}).to_dict()["scores"][1] - theirs


def scoring(points, **keys):
    return {"effects": [{"do": "score", "who": "target", "points": points}], **keys}


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ("1/10 * target.total", 300),
        ("target.total * (2/3)", 2000),
        ("target.total / 7 * 14", 6000),
        ("round / rounds * 300", 200),
        ("1 / players * target.total", 1000),
        ("target.cards / 100 * target.total", 210),
        ("target.cards / 2 + target.cards / 2", 7),
        ("-target.total / 7", -428),
        ("target.total * target.total * target.total / 100000000", 270),
        (" * ".join(["target.total"] * 8) + " / 1000000000 / 1000000000 / 1000000", 6561),
        ("(" + " * ".join(["target.total"] * 7) + " + 1) - " + " * ".join(["target.total"] * 7), 1),
        ("target.total * target.total", 1_000_000),
        ("50 * (target.cards / 3)", 100),
        ("target.cards / 3 * -50", -100),
        ("50 * target.cards / 3", 116),
        ("target.total / 70 * 70", 2940),
        ("10 * (target.total // 700)", 40),
        ("9 if target.cards / 2 > 3 else 1", 9),
        ("target.total / me.total", 0),
    ],
)
def test_arithmetic_is_exact_and_rounded_once(points, expected):
    assert scored(scoring(points)) == expected


def test_a_named_fraction_is_exact_too():
    assert scored(scoring("share * target.total", numbers={"share": "3/4"})) == 2250
    assert scored(scoring("rate / 100 * target.total", numbers={"rate": 15})) == 450


def test_a_printed_number_is_whole_but_a_fraction_in_its_place_is_not():
    assert scored({"like": "Alien Probe", "points": "100 / 3"}) == 33 * 3
    assert scored(scoring("100 / 3 * players", answered_like="Alien Probe")) == 100


def test_the_engine_agrees_with_the_referee():
    rng = random.Random(9)
    leaves = ["me.total", "target.total", "target.cards", "round", "players", "0", "3", "-7", "1000000000"]
    shapes = ["({} + {})", "({} - {})", "({} // {})", "min({}, {})", "max({}, {})", "({} < {})", "({} or {})"]
    shapes += ["({} * {})", "({} / {})"] * 4 + ["(-{} if not {} else 5)", "({} == {})", "({} and {})"]

    def expression(depth):
        if not depth:
            return rng.choice(leaves)
        return rng.choice(shapes).format(expression(depth - 1), expression(rng.randrange(depth)))

    for _ in range(120):
        text, totals = f"{expression(4)} + 0 * target.cards", [rng.randint(-9999, 9999) for _ in range(2)]
        facts = {("me", "total"): totals[0], ("target", "total"): totals[1], ("target", "cards"): 7}
        scope = SimpleNamespace(
            numbers={}, value_of={"round": 2, "players": 3}.get, fact=lambda *key, of=facts: of[key]
        )
        assert scored(scoring(text), *totals) == max(-(10**6), min(evaluate(text, scope), 10**6)), text
