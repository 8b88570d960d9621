"""Random scenarios in which composed cards meet several answers at once, as they seldom do in a real deck."""

import random

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.scenario import Scenario

POWER = [card.name for card in PRINTED_CARDS if card.is_power]
CHANGERS = [
    "Reverse Polarity",
    "Salt in Your Wounds",
    "Steal the Minus Score",
    "Steal the Discard",
    "Reverse Penalty",
    "Reverse and Double Penalty",
    "Hand of Fate",
    "Negotiator",
]
STOPPERS = ["Cancel", "You Must Be Joking", "Not a Chance", "Multi-Shaft", "Immunity", "Rejuvenator"]
PENALTIES = [
    "Take 200 Points",
    "Take 5 Cards",
    "Annihilator",
    "Alien Probe",
    "Alien Abduction",
    "Collect All FaceEaters",
]
MODELS = [
    *PENALTIES,
    "Politician",
    "Plague",
    "Grim Reaper",
    "Minus 200 Points",
    "Discard 5 Cards",
    "Pug of Doom",
]
SLIPPING = {"extends": "aggressive", "error_rate": 0.5}
PAYING_BACK = [*CHANGERS, "Cancel", "You Must Be Joking"]
PAYBACK = {"do": "score", "who": "attacker", "points": "pending + 1"}


def crossed_scenario(rng: random.Random) -> Scenario:
    """Many copies of a few cards, in the hands of random players."""
    while True:
        cards: dict[str, dict] = {name: {"copies": 0} for name in POWER}
        printed = [
            *rng.sample(CHANGERS, 4),
            *rng.sample(STOPPERS, 2),
            *rng.sample(PENALTIES, rng.choice([0, 1, 2])),
            *rng.sample(POWER, 2),
            *rng.choice([[], ["Time Warp"], ["Time Warp", "Future Shaft"], ["Possession", "Feeding Frenzy"]]),
        ]
        for name in printed:
            cards[name] = {"copies": rng.choice([3, 6, 9])} | _extra_effects(rng)
            if name in PAYING_BACK and rng.random() < 0.15:
                cards[name]["extra_effects"] = [PAYBACK]
        cards |= {f"Play {number}": _play(rng) for number in range(3)}
        cards |= {f"Answer {number}": _answer(rng) for number in range(rng.choice([0, 1, 2]))}
        try:
            return Scenario(
                players=rng.randint(2, 5),
                calls="one set of three",
                policies=rng.choice(["random", "random", "random", SLIPPING]),
                rules={
                    "rounds_per_game": 2,
                    "hand_size": rng.choice([13, 25]),
                    "truce_turns": int(rng.random() < 0.05),
                },
                rulings={ruling.key: rng.choice(ruling.values) for ruling in RULINGS if rng.random() < 0.2},
                cards=cards,
            )
        except InputError:
            continue


def _effect(rng: random.Random, who: str) -> dict:
    """Amounts differ, so that the scores show which shares landed."""
    points = rng.randint(11, 99)
    usual = [
        *[{"do": "score", "who": who, "points": points}] * 3,
        {"do": "score", "who": who, "points": -points},
        {"do": rng.choice(["draw", "discard"]), "who": who, "cards": 2},
        {"do": "skip", "who": who},
        {"do": "afflict", "who": who, "points": rng.choice([points, points, -points]), "turns": 2},
    ]
    rare = [
        {"do": "take", "from": who, "to": rng.choice(["me", "me", "target", "left"])},
        {"do": "swap", "who": who, "what": "totals", "limit": points},
        {"do": "swap", "who": who, "what": "hands"},
        {"do": rng.choice(["shield", "peek"]), "who": who},
        {"do": "score", "who": who, "points": f"{points} * (each.cards - 10)"},
        {"do": "extra_turn"},
        rng.choice([{"do": "pass", "to": "left"}, {"do": "end_round"}]),
    ]
    return rng.choice(usual if rng.random() < 0.7 else rare)


def _extra_effects(rng: random.Random) -> dict:
    if rng.random() < 0.85:
        return {}
    return {"extra_effects": [_effect(rng, rng.choice(["me", "left"]))]}


def _play(rng: random.Random) -> dict:
    seats = rng.choice(
        [
            ["target"],
            ["target"],
            ["target", "me"],
            ["opponents", "me"],
            ["me"],
            ["target", "left", "everyone"],
        ]
    )
    return {
        "copies": rng.choice([3, 8]),
        "timing": rng.choice(POWER) if rng.random() < 0.05 else "any_time",
        "answered_like": rng.choice(rng.choice([MODELS[:2], MODELS, MODELS, POWER])),
        "effects": [_effect(rng, rng.choice(seats)) for _ in range(rng.randint(1, 4))],
    } | _extra_effects(rng)


def _answer(rng: random.Random) -> dict:
    changes = [
        {"do": "stop"},
        {"do": "scale", "percent": rng.choice([0, 35, 250])},
        {"do": "redirect", "to": rng.choice(["attacker", "left", "target"])},
        rng.choice([_effect(rng, "me"), _effect(rng, "attacker"), PAYBACK]),
    ]
    answers = [*CHANGERS, *STOPPERS]
    return {
        "copies": 6,
        "timing": rng.choice(["answer", "answer", rng.choice(answers)]),
        "answered_like": rng.choice(answers),
        "effects": rng.sample(changes, rng.choice([1, 1, 2])),
    }
