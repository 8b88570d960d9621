"""Every card against every answer, at three players: seat 1 plays, and seat 2 answers.

The table is written from the rules. Any answer that a row does not list must be refused.
"""

from dataclasses import dataclass, field

import pytest

from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import load_cases

# Seat 1 is down, so that it may shed cards; the others are not. Nobody draws a card that matters.
JUNK = [["2r", "3g", "4b", "5y", "6r", "Kr", "Qg"], ["Kg"], ["Kb"]]
MELDS = [["8r 8g 8b"], [], []]


@dataclass(frozen=True)
class Outcome:
    """Changes from the set-up once the exchange has resolved."""

    scores: tuple[int, int, int] = (0, 0, 0)
    cards: tuple[int, int, int] = (0, 0, 0)


@dataclass(frozen=True)
class Row:
    """A play; what it does; what is left when it is stopped; and the answers that do something else."""

    play: dict
    lands: Outcome | None  # None where the effect is neither points nor cards
    stoppers: tuple[str, ...]
    others: dict[str, Outcome] = field(default_factory=dict)
    stopped: Outcome = field(default_factory=Outcome)


def points(*scores):
    return Outcome(scores=scores)


def cards(*drawn):
    return Outcome(cards=drawn)


# Redirections name seat 3. A Negotiator's attacker withdraws.
ANSWERS = {card.name: {"answer": card.name} for card in PRINTED_CARDS if card.is_power}
for multi in ("Multi-Escape", "Multi-Shaft", "Multi-Steal"):
    del ANSWERS[multi]
COPIES = {
    "Multi-Escape": ("Escape", "Immunity", "Negotiator", "You Must Be Joking"),
    "Multi-Steal": ("Steal the Discard", "Steal the Joker", "Steal the Minus Score", "Steal the Turn"),
}
ANSWERS |= {f"{c} as {mode}": {"answer": c, "as": mode} for c, modes in COPIES.items() for mode in modes}
ANSWERS["Multi-Shaft"] = {"answer": "Multi-Shaft", "as": "Cancel"}
ANSWERS["Reverse and Double Penalty"]["on"] = ANSWERS["Hand of Fate"]["on"] = 3

TRUMP = ("Not a Chance",)
GENERAL = (*TRUMP, "You Must Be Joking")
ONE_VICTIM = (*GENERAL, "Negotiator")
AFFLICTION = (*ONE_VICTIM, "Immunity")
GAIN = (*GENERAL, "Cancel", "Multi-Shaft")


def attack(card, **keys):
    return {"play": card, "on": 2, **keys}


def acting(card, mode):
    return {"play": card, "as": mode}


def take_points(play, n):
    others = {
        "Reverse Penalty": points(n, 0, 0),
        "Reverse and Double Penalty": points(0, 0, 2 * n),
        "Hand of Fate": points(0, 0, n),
        "Reverse Polarity": points(0, -n, 0),
    }
    return Row(play, points(0, n, 0), (*ONE_VICTIM, "Cancel"), others)


def take_cards(play, n):
    others = {
        "Reverse Penalty": cards(n, 0, 0),
        "Reverse and Double Penalty": cards(0, 0, 2 * n),
        "Hand of Fate": cards(0, 0, n),
        "Reverse Polarity": Outcome(),  # a discard, which does nothing for a player who is not down
    }
    return Row(play, cards(0, n, 0), (*ONE_VICTIM, "Cancel"), others)


def special_points(card, n, stoppers, movable=False):
    others = {"Reverse Polarity": points(0, -n, 0)} | ({"Hand of Fate": points(0, 0, n)} if movable else {})
    return Row(attack(card), points(0, n, 0), stoppers, others)


def minus(play, n):
    others = {"Steal the Minus Score": points(0, n, 0), "Reverse Polarity": points(-n, 0, 0)}
    return Row(play, points(n, 0, 0), GAIN, others)


def discard(play):
    others = {"Steal the Discard": cards(0, 1, 0), "Reverse Polarity": cards(5, 0, 0)}
    return Row(play, cards(-5, 0, 0), GAIN, others)


def group(card, n, own=0):
    others = {"Not a Chance": Outcome(), "Reverse Polarity": points(own, -n, n)}
    others["Salt in Your Wounds"] = points(own, n, 3 * n)  # on the third player's share
    if own:
        others |= {"Steal the Minus Score": points(0, n + own, n), "Multi-Shaft": points(0, n, n)}
    return Row({"play": card}, points(own, n, n), ("Cancel", "You Must Be Joking"), others, points(own, 0, n))


ROWS = [
    *(take_points(attack(f"Take {n} Points"), n) for n in (50, 100, 200)),
    take_points(attack("Multi-Shaft") | {"as": "Take 200 Points"}, 200),
    *(take_cards(attack(f"Take {n} Cards"), n) for n in (5, 10)),
    take_cards(attack("Multi-Shaft") | {"as": "Take 5 Cards"}, 5),
    special_points("Annihilator", 500, (*ONE_VICTIM, "Cancel")),
    special_points("Alien Probe", 300, ONE_VICTIM),
    special_points("Alien Abduction", 200, ONE_VICTIM, movable=True),
    special_points("Collect All FaceEaters", 250, GENERAL, movable=True),
    special_points("Pug of Doom", 500, TRUMP),
    Row(
        attack("Take 200 Points") | {"with": ["Salt in Your Wounds"]},
        points(0, 600, 0),
        (*ONE_VICTIM, "Cancel"),
        {"Reverse Polarity": points(0, -600, 0)},
    ),
    Row({"play": "Alien Abduction", "with": ["Alien Probe"]}, Outcome((0, 500, 500), (1, 0, 0)), TRUMP),
    group("Conformity", 300),
    group("Environmental Disaster", 200),
    group("Politician", 200, own=-200),
    group("Televangelist", 100, own=-300),
    *(minus({"play": f"Minus {n} Points"}, -n) for n in (50, 100, 200)),
    minus(acting("Extinction", "points"), -250),
    Row(acting("Not a Chance", "points"), points(-500, 0, 0), TRUMP),  # a second copy
    Row({"play": "Cosmic Chicken"}, points(-500, 0, 0), TRUMP, {"Reverse Polarity": points(500, 0, 0)}),
    discard({"play": "Discard 5 Cards"}),
    *(discard(acting(card, "Discard 5 Cards")) for card in ("Escape", "Multi-Escape", "Last Chance")),
    *(
        Row(attack(card), None, AFFLICTION)
        for card in ("Addiction", "Lobotomizer", "Nerve Gas", "Parasite", "Plague", "Possession")
    ),
    Row(attack("Grim Reaper"), None, (*AFFLICTION, "Rejuvenator")),
    Row(attack("Body Snatcher"), cards(-6, 6, 0), ONE_VICTIM),
    *(Row(attack(card), None, ONE_VICTIM) for card in ("Soul-Snatcher", "Feeding Frenzy")),
    Row(attack("Skip the Turn"), None, (*ONE_VICTIM, "Steal the Turn")),
    Row({"play": "Zombification"}, None, (*GENERAL, "Immunity")),
    Row({"play": "Mutation"}, None, GENERAL),
    Row({"play": "Immunity"}, None, GENERAL),
    Row(acting("Extinction", "void"), None, GENERAL),
    Row(
        {"play": "Terminator"},
        points(-200, 65, 65),
        GENERAL,
        {"Escape": points(-200, 0, 65), "Last Chance": points(-200, 0, 65)},
    ),
]


def judge(play, answer=None, turn=1):
    """The verdict. A card that both seats need is given a second copy."""
    held = [[play["play"], *play.get("with", ())], [answer["answer"]] if answer else [], []]
    steps = [{"seat": 1, **play}] + ([{"seat": 2, **answer}] if answer else [])
    situation = {
        "turn": turn,
        "hands": [power + junk for power, junk in zip(held, JUNK, strict=True)],
        "melds": MELDS,
        "steps": steps,
        "cards": {name: {"copies": 2} for name in held[1] if name in held[0]},
    }
    return run_situation(load_cases(situation)[0].situation)


def outcome(verdict):
    drawn = [size - len(junk) for size, junk in zip(verdict.hand_sizes, JUNK, strict=True)]
    return Outcome(tuple(verdict.scores), tuple(drawn))


def label(row):
    return " ".join([row.play["play"], row.play.get("as", ""), *row.play.get("with", ())]).strip()


@pytest.mark.parametrize("row", ROWS, ids=label)
def test_unanswered(row):
    verdict = judge(row.play)
    assert verdict.legal, verdict.reason
    assert outcome(verdict) == (row.lands or Outcome())


@pytest.mark.parametrize("row", ROWS, ids=label)
def test_answers(row):
    expected, found = {}, {}
    for name, answer in ANSWERS.items():
        rules = name.rpartition(" as ")[2]  # a mode follows the rules of the card that it copies
        expected[name] = row.others.get(rules, row.stopped if rules in row.stoppers else "refused")
        verdict = judge(row.play, answer)
        found[name] = outcome(verdict) if verdict.legal else "refused"
        assert verdict.step in (None, 2)
        if verdict.legal and rules in row.stoppers:
            lasting = [e for e in verdict.events if e["event"] in ("status", "possess", "round_over")]
            assert [e for e in lasting if e.get("status") not in ("immune", "cured")] == [], name
    assert found == expected


def test_answers_to_steal_the_turn():
    stoppers = {*ONE_VICTIM, "Skip the Turn", "Steal the Turn"}
    for name, answer in ANSWERS.items():
        verdict = judge({"play": "Steal the Turn"}, answer, turn=2)
        assert verdict.legal == (name.rpartition(" as ")[2] in stoppers), name
        assert not verdict.legal or (verdict.turn, outcome(verdict)) == (2, Outcome()), name
