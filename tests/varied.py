"""Random scenarios over all table sizes, calls, policies, switches and decks."""

import random
import tomllib
from functools import cache

from random_cards import COMMON_MODELS, random_scenario

from faceeater.simcore.errors import InputError
from faceeater.simcore.game import limits
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.excerpts import definition_of
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS
from faceeater.simcore.scenario.scenario import Scenario

PRINTED = Scenario().cards
POWER_CARDS = [card for card in PRINTED if card.is_power]
PLANNED = ("balanced", "aggressive", "defensive", "hoarder")
HUMAN_LIKE = ("learned", "scatter", "casual")
ANSWERS = [
    "Cancel",
    "Reverse Penalty",
    "Reverse and Double Penalty",
    "Hand of Fate",
    "Reverse Polarity",
    "Immunity",
    "Salt in Your Wounds",
    "Negotiator",
    "Steal the Minus Score",
    "Steal the Discard",
    "Multi-Shaft",
    "Time Warp",
    "Rejuvenator",
    "Possession",
    "Future Shaft",
    "Feeding Frenzy",
]
MELD_KINDS = ("set", "straight", "run")


def varied_scenario(rng: random.Random, *, extreme: bool | None = None) -> Scenario:
    """A valid scenario. An extreme one, by default one in ten, pushes numbers to the engine's limits."""
    extreme = rng.random() < 0.1 if extreme is None else extreme
    while True:
        players = rng.randint(limits.MIN_PLAYERS, limits.MAX_PLAYERS)
        rules = _rules(rng, extreme)
        searching = not extreme and rng.random() < 0.02
        policies = [varied_policy(rng) for _ in range(rng.choice([1, players]))]
        if searching:
            policies = [{"extends": "search", "search": {"rollouts": 2}}] + ["balanced"] * (players - 1)
        try:
            return Scenario(
                players=players,
                calls=list(dict.fromkeys(varied_call(rng, extreme) for _ in range(rng.choice([1, 1, 3])))),
                policies=policies,
                rules=rules,
                rulings=_rulings(rng),
                cards=_cards(rng, extreme),
            )
        except InputError:
            continue  # such as more cards to deal than the deck has


def designed_scenario(rng: random.Random) -> Scenario:
    """A valid scenario with composed and edited cards, house rules and the optional rules."""
    while True:
        design = random_scenario(rng)
        if rng.random() < 0.4:
            design["cards"] |= {f"Plain {number}": _plain_card(rng) for number in range(6)}
        for card in rng.sample(POWER_CARDS, rng.choice([0, 0, 6])):
            design["cards"][f"Copy of {card.name}"] = _pasted(card) | {"copies": 3}
        # More of the printed answers than the box holds, so that they meet the new cards.
        for name in rng.sample(ANSWERS, rng.choice([0, 4, 8])):
            design["cards"].setdefault(name, {})["copies"] = rng.choice([3, 6])
        seats = rng.choice([1, design["players"]])
        policies = [
            rng.choice([*HUMAN_LIKE, "random", varied_policy(rng), varied_policy(rng)]) for _ in range(seats)
        ]
        try:
            return Scenario(policies=policies, **design)
        except InputError:
            continue


MIXES = {"printed": varied_scenario, "designed": designed_scenario}


@cache
def _pasted(card) -> dict:
    return tomllib.loads(definition_of(card))["cards"][card.name]


def _plain_card(rng: random.Random) -> dict:
    """A card such as people write. Wholly random ones seldom combine, or are reversed or undone."""
    who, points = (
        rng.choice(["target", "target", "target", "opponents", "me"]),
        rng.choice([75, "35 * round"]),
    )
    if rng.random() < 0.25:
        changes = [
            {"do": "stop"},
            {"do": "scale", "percent": rng.choice([35, 250])},
            {"do": "redirect", "to": "left"},
        ]
        mode = {
            "timing": rng.choice(["answer", "answer", "Cancel", "Hand of Fate"]),
            "effects": [rng.choice(changes)],
        }
        return {"copies": 4, "answered_like": rng.choice(["Cancel", *ANSWERS[:4], "Not a Chance"]), **mode}
    effects = [
        *[{"do": "score", "who": who, "points": points}] * 3,
        {"do": "score", "who": rng.choice([who, "me"]), "points": "-60 - round"},
        {"do": rng.choice(["draw", "discard"]), "who": who, "cards": 2},
        {"do": "take", "from": "target", "cards": 2},
        {"do": "skip", "who": who, "turns": 2},
        {"do": "afflict", "who": who, "points": points, "turns": 2},
        {"do": "swap", "who": "target", "what": "totals", "limit": 300},
        {"do": "shield", "who": "me", "turns": 1},
    ]
    model = rng.choice([rng.choice(COMMON_MODELS), rng.choice(POWER_CARDS).name])
    return {"copies": 4, "answered_like": model, "effects": rng.sample(effects, rng.randint(1, 3))}


def varied_call(rng: random.Random, extreme: bool = False) -> str:
    """A printed call or an odd one, which may be impossible."""
    if rng.random() < 0.6:
        return rng.choice(PRINTED_CALLS)
    most, longest = (6, limits.MAX_MELD_SIZE) if extreme else (2, 5)
    counts = {kind: rng.randint(1, most) for kind in rng.sample(MELD_KINDS, rng.choice([1, 1, 2, 3]))}
    needs = [
        f"{count} {kind}s of {rng.randint(2, rng.choice([3, longest]))}" for kind, count in counts.items()
    ]
    clauses = [" and ".join(needs)]
    for kind in MELD_KINDS:
        limit = max(1, counts.get(kind, 0) + rng.randint(0, 2))
        clauses += rng.choice([[], [], [f"unlimited {kind}s"], [f"limit {limit} {kind}s"]])
    return ", ".join(clauses)


def _rulings(rng: random.Random) -> dict:
    share = rng.choice([0, 0.2, 1])
    return {ruling.key: rng.choice(ruling.values) for ruling in RULINGS if rng.random() < share}


def _rules(rng: random.Random, extreme: bool) -> dict:
    if not extreme and rng.random() < 0.6:
        return {}
    largest = limits.MAX_POINTS if extreme else 900
    return {
        "rounds_per_game": rng.randint(1, 5),
        "hand_size": rng.choice([1, 2, 30, 45, 90, limits.MAX_HAND_SIZE]) if extreme else rng.randint(1, 20),
        "first_down_bonus": -_up_to(rng, 0, largest),
        "going_out_bonus": -_up_to(rng, 0, largest),
        "shafting_bonus": -_up_to(rng, 0, largest),
        "invasion_points": _up_to(rng, 0, largest),
    }


def varied_policy(rng: random.Random) -> str | dict:
    style = rng.choices(["planned", "random", "never", "slipping", "odd"], [6, 6, 1, 3, 4])[0]
    if style in ("random", "never"):
        return style
    if style == "planned":
        return rng.choice(PLANNED)
    if style == "slipping":
        return {"extends": rng.choice(PLANNED), "error_rate": rng.choice([0.05, 0.3, 1.0])}
    policy: dict = {"cards": {card.name: rng.choice(TIMINGS) for card in rng.sample(POWER_CARDS, 5)}}
    for setting in SETTINGS:
        if "." in setting.key and (setting.choices or setting.tune):
            table, key = setting.key.split(".")
            value = rng.choice(setting.choices) if setting.choices else rng.randint(*setting.tune)
            policy.setdefault(table, {})[key] = value
    return policy


def _cards(rng: random.Random, extreme: bool) -> dict:
    if not extreme and rng.random() < 0.5:
        return {}
    cards = {card.name: _edit(rng, card, extreme) for card in rng.sample(PRINTED, rng.randint(1, 25))}
    for number in range(rng.choice([0, 3, limits.MAX_KINDS - len(PRINTED) if extreme else 8])):
        model = rng.choice(POWER_CARDS)
        cards[f"New {number}"] = {"like": model.name} | _edit(rng, model, extreme, most_copies=3)
    return cards


def _edit(rng: random.Random, card, extreme: bool, most_copies: int = 6) -> dict:
    if extreme and rng.random() < 0.1:
        most_copies = limits.MAX_JOKERS if card.name == "Joker" else limits.MAX_COPIES
    edit = {"copies": _up_to(rng, 0, most_copies), "blank": rng.random() < 0.1}
    for key, printed in card.numbers.items():
        if key == "cards":
            edit[key] = _up_to(rng, 1, limits.MAX_CARDS_MOVED if extreme else 12)
        elif key == "factor":
            edit[key] = _up_to(rng, 1, limits.MAX_FACTOR if extreme else 4)
        else:
            edit[key] = _up_to(rng, 0, limits.MAX_POINTS if extreme else 900) * (-1 if printed < 0 else 1)
    return edit


def _up_to(rng: random.Random, least: int, most: int) -> int:
    """Faults gather at the ends of a range."""
    return rng.choice([least, most, most, *(rng.randint(least, most) for _ in range(5))])
