"""Random scenarios that are thick with cards in play, dice, choices, forbids, digs and the moments of rules.

A deck holds many copies of a few designs and of the printed cards that cross them, so that each part meets
answers, Time Warp, Possession, Salt and reshuffles within a game or two.
"""

import random
from functools import partial

from crossings import CHANGERS, MODELS, PENALTIES, POWER, STOPPERS
from random_cards import accepted
from random_parts import random_scenario_with_parts
from tabletop_parts import CHANGES, DICE, Parts
from varied import HUMAN_LIKE, PLANNED, varied_policy

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.deck import edit_deck
from faceeater.simcore.game.house_rules import edit_house_rules
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.scenario import Scenario

MOMENTS = [
    *["turn_end", "attacked", "targeted", "always"] * 2,
    *[
        "turn_start",
        "picked_up",
        "set_down",
        "melded",
        "laid_off",
        "discarded",
        "played",
        "going_out",
        "round_end",
    ],
]
COMPANY = [
    [],
    ["Time Warp"],
    ["Time Warp", "Future Shaft"],
    ["Possession", "Skip the Turn"],
    ["Possession", "Feeding Frenzy", "Lobotomizer"],
    ["Steal the Turn", "Nerve Gas", "Last Chance"],
]
HAND_SIZES = [7, 13, 13, 20, "10 + players", "130 // players"]  # the last nearly empties the deck
SEARCHING = {"extends": "search", "search": {"rollouts": 2}}


def _numbers(rng):
    return rng.choice([{}, {}, {"die": DICE["die"]}, dict(DICE)])


def _rule(rng, numbers, of_a_card, moments=MOMENTS):
    when = rng.choice(moments)
    words = Parts(rng, numbers, when=when, of_a_card=of_a_card)
    if when == "always":
        rule = {"when": when, "effects": [words.standing_effect()]}
    else:
        rule = {"when": when, "effects": words.effects(["place", "remove"] * 6 * of_a_card, most=2)}
    rule |= {"only_if": words.condition(public=when == "always")} if rng.random() < 0.35 else {}
    if of_a_card and when not in ("drawn", "dealt"):
        rule |= {key: True for key in ("anyone", "once") if rng.random() < 0.3}
    return rule


def _acting_when_drawn(rng):
    numbers = _numbers(rng)
    moments = [["drawn"], *rng.choice([[], [], [["dealt"]], [MOMENTS], [["dealt"], MOMENTS]])]
    rules = [_rule(rng, numbers, True, each) for each in moments]
    return {"copies": rng.choice([2, 4, 8]), "numbers": numbers, "in_play": rules}


def _staying(rng, words, card, key):
    """Put a `place` among the card's effects or extra effects, and give it rules."""
    effects = card.setdefault(key, [])
    for _ in range(rng.choice([1, 1, 1, 2])):
        effects.insert(rng.randint(0, len(effects)), words.effect(["place"]))
    moments = MOMENTS + ["round_start"] * 4 * any("stays" in effect for effect in effects)
    card["in_play"] = [_rule(rng, card["numbers"], True, moments) for _ in range(rng.choice([1, 1, 2, 3]))]


def _points_in_hand(rng):
    return rng.choice(
        [40, "-50 * held", "-90 * (held / 2)", "7 * me.cards - 30 * me.placed", "held * me.total"]
    )


def _card(rng, answer):
    card = {
        "copies": rng.choice([3, 6, 9, "12 // players", "2 if players == 2 else 7"]),
        "numbers": _numbers(rng),
    }
    if not answer and rng.random() < 0.07:
        return card | {"points_in_hand": _points_in_hand(rng)}
    words = Parts(rng, card["numbers"], aimed=rng.random() < (0.3 if answer else 0.75), answer=answer)
    if answer:
        card["timing"] = rng.choice(["answer", "answer", "answer", rng.choice([*CHANGERS, "Cancel"])])
        card["answered_like"] = rng.choice([*CHANGERS, *STOPPERS])
        card["effects"] = words.effects(CHANGES * 12, most=2)
    else:
        if "target" in words.seats and rng.random() < 0.4:  # so that it may join a combination
            words.seats = ["target"] * 9 + ["me"]
        card["timing"] = (
            rng.choice(POWER)
            if rng.random() < 0.05
            else rng.choice(["any_time"] * 7 + ["own_turn", "before_draw"])
        )
        card["answered_like"] = rng.choice(rng.choice([MODELS[:1], MODELS[:2], MODELS, POWER]))
        card["effects"] = words.effects()
    if rng.random() < 0.07:
        card["answered_like"] = "nothing"
    if rng.random() < 0.15:
        card["extra_effects"] = words.effects(most=2)
    if rng.random() < 0.5:
        _staying(rng, words, card, rng.choice(["effects"] * 4 + ["extra_effects"]))
    if rng.random() < 0.1:
        card["only_if"] = words.condition(public=True)
    if rng.random() < 0.1:
        card["points_in_hand"] = _points_in_hand(rng)
    return card | ({"blank": True} if rng.random() < 0.02 else {})


def _edit(rng, printed):
    edit = {"numbers": _numbers(rng)}
    words = Parts(rng, edit["numbers"], answer=printed.name in CHANGERS and rng.random() < 0.5)
    match rng.choice(["number", "extras", "extras", "stays", "held", "final"]):
        case "number" if "points" in printed.numbers:
            sign = "-" if printed.numbers["points"] < 0 else ""
            edit["points"] = f"{sign}{rng.randint(11, 99)} * {words.fact(False)}"
        case "stays":
            _staying(rng, words, edit, "extra_effects")
        case "final":
            edit["answered_like"] = "nothing"
        case "held":
            edit["points_in_hand"] = _points_in_hand(rng)
        case _:
            edit["extra_effects"] = words.effects(most=2)
    return edit


def _sifted(name, draw):
    """A table for this card that the reader takes. Its effects may name Cancel."""
    printed = [card for card in PRINTED_CARDS if card.name in (name, "Cancel")]
    return accepted(draw, lambda table: edit_deck(printed, {name: table}))


def _deck(rng):
    names = {
        *rng.sample(CHANGERS, rng.choice([1, 3, 5])),
        *rng.sample(STOPPERS, 2),
        *rng.sample(PENALTIES, rng.choice([1, 2])),
        *rng.sample(POWER, 3),
        *rng.choice(COMPANY),
    }
    cards = {}
    for printed in (card for card in PRINTED_CARDS if card.name in names):
        edit = _sifted(printed.name, partial(_edit, rng, printed)) if rng.random() < 0.15 else {}
        cards[printed.name] = {"copies": rng.choice([2, 4, 6])} | edit
    for name in ["Play 1", "Play 2", "Play 3", "Play 4", *["Answer 1", "Answer 2"][: rng.randint(0, 2)]]:
        cards[name] = _sifted(name, partial(_card, rng, name.startswith("Answer")))
    for name in ["Drawn 1", "Drawn 2"][: rng.choice([0, 0, 0, 1, 2])]:
        cards[name] = _sifted(name, partial(_acting_when_drawn, rng))
    return cards


def _house_rule(rng):
    def draw():
        numbers = _numbers(rng)
        return {"numbers": numbers} | _rule(rng, numbers, False, [*MOMENTS, "round_start", "game_start"])

    return accepted(draw, lambda rule: edit_house_rules([], {"New": rule}))


def _policies(rng, players):
    """Mostly random players, who try every legal move and take a thirtieth of the time."""
    if rng.random() < 0.001:
        return [SEARCHING] + ["balanced"] * (players - 1)
    if rng.random() < 0.75:
        return ["random"]
    slipping = {"extends": "aggressive", "error_rate": 0.5}
    return [
        rng.choice(
            ["random", "random", slipping, rng.choice(PLANNED), rng.choice(HUMAN_LIKE), varied_policy(rng)]
        )
        for _ in range(rng.choice([1, players]))
    ]


def _rules(rng, cards):
    optional = {
        "turns_before_out": rng.choice([1, 2, 4, "0 if players > 3 else 3"]),
        "truce_turns": rng.choice([0, 1, "players // 4"]),
        "power_cards_per_turn": rng.choice([0, 2, "players - 2"]),
        "going_out_bonus": "-50 * players",
    }
    return {
        "rounds_per_game": 2 if "Future Shaft" in cards else rng.choice([1, 1, "2 if players < 4 else 1"]),
        "hand_size": rng.choice(HAND_SIZES),
    } | {key: value for key, value in optional.items() if value and rng.random() < 0.25}


def tabletop_design(rng: random.Random) -> dict:
    """The tables of a scenario file, which may yet be refused as a whole."""
    players, cards = rng.choice([2, 2, 3, 3, 4, 4, 5, 6]), _deck(rng)
    only_cards = list(cards)
    for edit in cards.values():  # effects name one of the deck's own designs as often as a printed card
        for rule in [edit, *edit.get("in_play", ())]:
            for effect in [*rule.get("effects", ()), *rule.get("extra_effects", ())]:
                name = rng.choice([rng.choice(only_cards), "Play 1", "Play 2"])
                for key, written in effect.items():
                    effect[key] = written.replace("Cancel", name) if isinstance(written, str) else written
    if rng.random() < 0.2:
        cards["Joker"] = {"copies": "4 if players == 2 else 8", "points": "20 * held + me.placed"}
    return {
        "players": players,
        "calls": rng.choice(["one set of three"] * 4 + ["two sets of three", "one run of four, no limit"]),
        "policies": _policies(rng, players),
        "rules": _rules(rng, cards),
        "rulings": {ruling.key: rng.choice(ruling.values) for ruling in RULINGS if rng.random() < 0.2},
        "only_cards": only_cards,
        "cards": cards,
        "house_rules": {f"Rule {number}": _house_rule(rng) for number in range(rng.choice([0, 0, 1, 2]))},
    }


def tabletop_scenario(rng: random.Random) -> Scenario:
    while True:
        if rng.random() < 0.8:
            design = tabletop_design(rng)
        else:  # the whole printed deck, and wilder amounts
            design = random_scenario_with_parts(rng, newest=True)
            design["policies"] = _policies(rng, design["players"])
            design["rules"]["rounds_per_game"] = rng.choice([1, 2])
        try:
            return Scenario(**design)
        except InputError:
            continue
