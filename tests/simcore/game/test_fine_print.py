"""A card says what a player would otherwise get wrong, and only there."""

import pytest

from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.scenario.scenario import Scenario


def score(who, points, **keys):
    return {"do": "score", "who": who, "points": points, **keys}


def draw(who, cards=3):
    return {"do": "draw", "who": who, "cards": cards}


def new(*effects, **keys):
    return {"effects": list(effects), **keys}


def answer(*effects):
    return new(*effects, timing="answer")


def text(card):
    scenario = Scenario(cards={"New": card})
    return scenario.text_of(find_card("New", scenario.cards))


def scale(percent):
    return {"do": "scale", "percent": percent}


SKIP = {"do": "skip", "who": "target"}
TURN = {"do": "extra_turn"}
END = {"do": "end_round"}
# Words, a card that needs them, and a like one that does not.
POINTS = [
    ("are played in full, one after another.", new(TURN, TURN), new(TURN, draw("me"))),
    (
        "are played in full, one after another.",
        {"like": "Steal the Turn", "extra_effects": [TURN]},
        new(TURN),
    ),
    (
        "Count cards before any of this happens.",
        new(draw("target"), score("target", "20 * target.cards")),
        new(score("target", "20 * target.cards"), draw("target")),
    ),
    (
        "Count cards before",
        new(draw("everyone"), score("me", 50, only_if="me.jokers")),
        new(draw("opponents"), score("me", 50, only_if="me.jokers")),
    ),
    (
        "Count cards before",
        {"like": "Take 5", "extra_effects": [score("me", "-target.cards")]},
        {"like": "Take 5", "extra_effects": [score("me", "-round")]},
    ),
    ("Count scores before", new(score("me", 300), draw("leader")), new(draw("me"), draw("leader"))),
    (
        "(counted once, now)",
        new({"do": "afflict", "who": "target", "points": "10 * target.cards"}),
        new({"do": "afflict", "who": "target", "points": "10 * round"}),
    ),
    ("(counted once, now)", {"like": "Chicken", "cards": "1 + me.melds"}, {"like": "Chicken", "cards": 4}),
    ("The new turn starts last.", new(TURN, draw("me")), new(draw("me"), TURN)),
    ("In a tie", new(draw("leader")), new(draw("leader", 0), draw("me"))),
    ("Hands are scored last.", new(END, draw("opponents")), new(draw("opponents"), END)),
    (
        "In a tie, the leader is the first tied player clockwise from your left.",
        new(score("leader", 100)),
        new(score("me", "leader.total")),
    ),
    (
        "In a tie, the player in last place is",
        new(draw("me", "trailer.melds")),
        new(draw("me", "left.melds")),
    ),
    (
        "not counting this card",
        new(draw("me"), only_if="me.cards <= 5"),
        new(draw("me"), only_if="me.jokers <= 5"),
    ),
    ("after your draw", new(draw("me"), timing="own_turn"), new(draw("me"))),
    ("(one under way counts)", new(SKIP), new(SKIP, timing="own_turn")),
    ("Round its points, cards or skips down.", answer(scale(50)), answer(scale(200))),
    ("down, once.", answer(scale(50), scale(300)), answer(scale(50))),
    ("no more than 1,000", answer(scale("100 * me.cards")), answer(scale("100 * round"))),
    ("no less than 0", answer(scale("100 - 10 * me.cards")), answer(scale("10 * me.cards"))),
    ("no more than 100", new(draw("me", "pool / 10")), new(draw("me", "left.cards"))),
    ("no more than 10", {"like": "Salt", "factor": "me.cards"}, {"like": "Salt", "factor": "round"}),
    ("An Affliction counts as one turn's points", answer(score("attacker", "pending")), answer(scale(200))),
    (
        "instead",
        answer({"do": "redirect", "to": "left"}, {"do": "redirect", "to": "right", "only_if": "me.down"}),
        answer({"do": "redirect", "to": "left"}),
    ),
    (
        "if there are any, you see the hand",
        new({"do": "take", "from": "left", "kind": "joker", "cards": "all", "pick": "taker"}),
        new({"do": "take", "from": "left", "kind": "joker", "cards": "all"}),
    ),
    (
        "either way",
        new(END, extra_effects=[score("me", 5, only_if="me.down"), score("left", 5)]),
        new(END, extra_effects=[score("me", 5), score("left", 5, only_if="me.down")]),
    ),
]


@pytest.mark.parametrize(("words", "needing", "plain"), POINTS, ids=[words for words, *_ in POINTS])
def test_a_point_is_made_where_it_arises(words, needing, plain):
    assert words in text(needing)
    assert words not in text(plain)


def test_a_printed_numbers_sign_binds_only_the_printed_effect():
    card = {"like": "Take 50", "points": "me.total", "extra_effects": [score("me", "points")]}
    assert text(card) == (
        "One opponent scores your total, but no less than 0. "
        "Unless this card is stopped, you score your total."
    )


def test_a_house_rule_says_what_has_been_scored_and_where_ties_start():
    rules = {
        "Tithe": {"when": "going_out", **new(score("me", "me.round_score / 2"))},
        "Alms": {"when": "round_end", **new(score("trailer", -50))},
    }
    scenario = Scenario(house_rules=rules)
    assert [scenario.text_of(rule) for rule in scenario.house_rules] == [
        "When you go out, after the bonus and before hands are scored, "
        "you score half of your score this round, rounded toward zero.",
        "After each round is scored, the player in last place scores -50. In a tie, the player in last place "
        "is the first tied player clockwise from the first player's left.",
    ]
