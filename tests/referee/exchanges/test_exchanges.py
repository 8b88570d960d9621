"""The referee on written-out exchanges, with no engine: the rulebook's examples, and answers to refuse."""

import pytest

from referee.cards.deck import Deck
from referee.exchanges.exchange import window
from referee.log import Log, Objection
from referee.melding.calls import read_call
from referee.settings import Settings
from referee.table import Seat, Table, Turn

SALT, POLARITY, JOKING = "Salt in Your Wounds", "Reverse Polarity", "You Must Be Joking"


def used(card):
    return {"card": card, "as": card, "source": "hand"}


def play(card, on=None, together=()):
    keys = {"step": 1, "exchange": 1, "with": list(map(used, together)), "pick": None, "undo": None}
    return {"event": "play", "seat": 1, "on": on} | used(card) | keys


def answer(seat, card, on=None):
    return {"event": "answer", "seat": seat, "on": on, "part": 1} | used(card)


def follow(steps, scores=(), stopped=()):
    """Follow one exchange in seat 1's turn, at a table of three that holds the cards played."""
    steps = [step | {"step": number, "to": number - 1} for number, step in enumerate(steps, 1)]
    scored = [
        {"event": "score", "seat": seat, "points": points, "total": points, "source": source}
        for seat, points, source in scores
    ]
    log = Log([*steps, {"event": "resolve", "stopped": list(stopped)}, *scored])
    settings = Settings({"players": 3})
    table = Table(
        settings, log, 1, read_call("one set of three", 3, settings.rulings), [Seat(1), Seat(2), Seat(3)]
    )
    table.turn = Turn(1, drawn=True)
    for step in steps:
        for each in [step, *step.get("with", [])]:
            table.give(step["seat"], each["card"])
    window(table, "turn")
    return [seat.total for seat in table.seats.values()]


def test_the_deck_is_as_the_rulebook_counts_it():
    deck = Deck({}, players=4, rounds=3)
    cards = list(deck.copies.elements())
    assert (len(cards), sum(map(deck.is_power, cards))) == (192, 72)


def test_polarity_turns_salted_points_into_minus_600():
    steps = [play("Take 200 Points", 2, [SALT]), answer(2, POLARITY)]
    assert follow(steps, [(2, -600, "minus_cards")]) == [0, -600, 0]


def test_each_victim_answers_their_own_share_of_politician():
    steps = [play("Politician"), answer(2, "Cancel", on=2)]
    assert follow(steps, [(3, 200, "attacks"), (1, -200, "minus_cards")]) == [-200, 0, 200]


def test_a_cancelled_reverse_leaves_the_first_victim_hit():
    steps = [play("Take 100 Points", 2), answer(2, "Reverse Penalty"), answer(1, "Cancel")]
    assert follow(steps, [(2, 100, "attacks")], stopped=[2]) == [0, 100, 0]


@pytest.mark.parametrize(
    "steps",
    [
        [play("Annihilator", 2), answer(2, "Reverse Penalty")],
        [play("Annihilator", 2), answer(2, "Hand of Fate", on=3)],
        [play("Annihilator", 2), answer(3, JOKING)],
        [play("Annihilator", 2), answer(2, "Not a Chance"), answer(1, JOKING)],
        [play("Alien Probe", 2), answer(2, "Cancel")],
        [play("Pug of Doom", 2), answer(2, JOKING)],
        [play("Pug of Doom", 2), answer(2, "Immunity")],
        [play("Pug of Doom", 2), answer(2, "Negotiator")],
        [play("Cosmic Chicken"), answer(2, "Steal the Minus Score")],
        [play("Take 200 Points", 2, [SALT]), answer(2, "Reverse Penalty")],
        [play("Take 200 Points", 2), answer(2, "Cancel"), answer(1, "Cancel")],
        [play("Take 200 Points", 2), answer(2, "Hand of Fate", on=3), answer(3, "Cancel")],
        [play("Plague", 2), answer(3, SALT)],
        [play("Plague", 2), answer(2, POLARITY)],
        [play("Conformity"), answer(2, "Negotiator", on=2)],
        [play("Minus 100 Points"), answer(2, "Negotiator")],
        [play("Terminator"), answer(2, "Cancel")],
    ],
    ids=lambda steps: ", ".join(step["card"] for step in steps),
)
def test_an_answer_that_the_rules_refuse(steps):
    with pytest.raises(Objection, match=r"answer|Hand of Fate") as refusal:
        follow(steps)
    assert "expected" not in str(refusal.value)
