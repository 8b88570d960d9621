"""Turns a checked scenario into the plain numbers that the engine reads."""

from collections.abc import Mapping
from typing import Any

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import Call, MeldKind
from faceeater.simcore.game.cards import Action, Card
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS
from faceeater.simcore.scenario.scenario import Scenario

A = Action
UNLIMITED = 255
ACE_POSITIONS = {"high_or_low": (0, 13), "low": (0, 12), "high": (1, 13)}

# How hard each card of a meld is to collect, for callers who choose by that.
DIFFICULTY = {MeldKind.STRAIGHT: 1, MeldKind.SET: 2, MeldKind.RUN: 3}

# The setting that times a card, by the card's first mode. Others wait for their holder's turn.
TIMED_BY = {
    action: key
    for key, actions in {
        "attack.points": (A.TAKE_POINTS, A.ANNIHILATE, A.PROBE, A.ABDUCT, A.COLLECT, A.GROUP_POINTS),
        "attack.afflictions": (A.AFFLICT, A.ADDICT, A.REAP, A.PUG, A.LOBOTOMIZE, A.GAS, A.POSSESS, A.FRENZY),
        "attack.delays": (A.TAKE_CARDS, A.SKIP, A.STEAL_TURN),
        "minus.when": (A.MINUS, A.CHICKEN),
        "minus.trump": (A.TRUMP,),
        "soul_snatcher.when": (A.SWAP_SCORES,),
        "terminator.when": (A.TERMINATE,),
    }.items()
    for action in actions
}

# What policies take a card to be worth, in points, where its numbers do not say.
# fmt: off
PRICES = {
    A.TERMINATE: 1000, A.SWAP_SCORES: 900, A.ZOMBIFY: 600, A.TRUMP: 550, A.JOKING: 400, A.LOBOTOMIZE: 350,
    A.GAS: 350, A.FLIP: 350, A.SALT: 300, A.POSSESS: 300, A.REJUVENATE: 300, A.SWAP_HANDS: 250,
    A.FRENZY: 250, A.COLLECT: 250, A.LAST_CHANCE: 250, A.ESCAPE: 200, A.IMMUNITY: 200, A.NEGOTIATE: 200,
    A.DISCARD: 200, A.CANCEL: 180, A.REVERSE_DOUBLE: 180, A.FATE: 150, A.SKIP: 70, A.STEAL_TURN: 70,
}
# fmt: on
POINTS_TIMES = {A.AFFLICT: 4, A.ADDICT: 4, A.REAP: 4, A.GROUP_POINTS: 2, A.PROBE: 4}
PLAIN_PRICE = 120


def compile_scenario(scenario: Scenario, banned: tuple[str, int] | None = None) -> dict[str, Any]:
    rules = scenario.rules
    lowest, highest = ACE_POSITIONS[str(scenario.rulings["ace"])]
    return {
        "players": scenario.players,
        "rounds": rules.rounds_per_game,
        "hand_size": rules.hand_size,
        "first_down_bonus": rules.first_down_bonus,
        "going_out_bonus": rules.going_out_bonus,
        "shafting_bonus": rules.shafting_bonus,
        "invasion_points": rules.invasion_points,
        "lowest_position": lowest,
        "highest_position": highest,
        "rulings": _rulings(scenario.rulings),
        "cards": [_card(card, scenario) for card in scenario.cards],
        "calls": [_call(call, scenario) for call in scenario.calls],
        "allowed": [_allowed(scenario, policy) for policy in scenario.policies],
        "banned": _banned(scenario, banned),
        "policies": [_policy(policy, scenario) for policy in scenario.policies],
    }


def modes_of(card: Card, scenario: Scenario) -> tuple[Action, ...]:
    """What a card can do at this table."""
    if card.blank:
        return ()
    actions = list(card.actions)
    if scenario.players == 2:
        actions = [A.JOKING if action in (A.FRENZY, A.NEGOTIATE) else action for action in actions]
    if scenario.rulings["extinction"] == "points_only" and A.VOID in actions:
        actions.remove(A.VOID)
    if A.FUTURE_SHAFT in actions:
        actions.append(A.TIME_WARP)
    return tuple(dict.fromkeys(actions))


def _rulings(chosen: Mapping[str, str | bool]) -> dict[str, int]:
    place = {ruling.key: ruling.values.index(chosen[ruling.key]) for ruling in RULINGS}
    return {
        "distinct_sets": place["distinct_sets"],
        "empty_deck": place["empty_deck"],
        "soul_snatcher": place["soul_snatcher"],
        "pickup_melds_at_once": chosen["discard_pickup"] == "melds_at_once",
        "shafting_allows_jokers": chosen["shafting_jokers"] == "allowed",
        "random_priority": chosen["priority"] == "random",
        "lost_turns_tick": bool(chosen["lost_turns_tick"]),
        "joking_special_only": chosen["ymbj_scope"] == "special_attacks",
        "joking_stops_joking": bool(chosen["ymbj_stops_ymbj"]),
        "cancel_salt_only": chosen["cancel_on_salt"] == "salt_only",
        "gas_by_table_turns": chosen["nerve_gas_turns"] == "table",
        "defied_attack_stops": chosen["negotiator_refused"] == "attack_stops",
        "terminator_own_turn": chosen["terminator_timing"] == "own_turn",
        "joking_shields_self": chosen["terminator_ymbj"] == "shields_self",
        "lobotomized_bonuses": bool(chosen["lobotomized_bonuses"]),
        "rejuvenate_plays_now": chosen["rejuvenator"] == "play_now",
    }


def _card(card: Card, scenario: Scenario) -> dict[str, int]:
    numbers, modes = card.numbers, modes_of(card, scenario)
    junk = not card.is_power and not card.blank
    other = [numbers[key] for key in ("own_points", "points_if_down", "points_if_none") if key in numbers]
    return {
        "copies": card.copies,
        "actions": sum(1 << action for action in modes),
        "junk": junk,
        "worth": numbers["points"] if junk else 0,
        "points": numbers.get("points", 0),
        "other_points": other[0] if other else 0,
        "cards": numbers.get("cards", 0),
        "factor": numbers.get("factor", 1),
        "value": _price(modes[0], numbers) if modes else 0,
    }


def _price(action: Action, numbers: Mapping[str, int]) -> int:
    if action is A.TRUMP:
        return max(PRICES[action], -numbers["points"])
    if action in PRICES or "points" not in numbers:
        return PRICES.get(action, PLAIN_PRICE)
    return abs(numbers["points"]) * POINTS_TIMES.get(action, 1) - numbers.get("own_points", 0)


def _call(call: Call, scenario: Scenario) -> dict[str, Any]:
    limits = call.limits(scenario.players, scenario.rulings)
    return {
        "melds": sorted(((int(kind), size) for kind, size in call.melds), reverse=True),
        "limits": [UNLIMITED if limit is None else limit for limit in limits],
        "difficulty": sum(DIFFICULTY[kind] * size * size for kind, size in call.melds),
    }


def _allowed(scenario: Scenario, policy: Policy) -> list[int]:
    barred = "Joker" if policy.cards.get("Joker") == "never" else None
    return [row for row, card in enumerate(scenario.cards) if not card.blank and card.name != barred]


def _banned(scenario: Scenario, banned: tuple[str, int] | None) -> list[list[int]]:
    if banned is None:
        return [[]] * scenario.players
    name, seat = banned
    rows = [row for row, card in enumerate(scenario.cards) if card.name == name]
    if not rows or not (scenario.cards[rows[0]].is_power or name == "Joker"):
        raise InputError(f"Only a Power Card or the Joker can be banned, not {name!r}.")
    if not 1 <= seat <= scenario.players:
        raise InputError(f"There is no seat {seat}; seats are 1 to {scenario.players}.")
    return [rows if each + 1 == seat else [] for each in range(scenario.players)]


def _policy(policy: Policy, scenario: Scenario) -> dict[str, Any]:
    timed: dict[str, list[int]] = {timing: [] for timing in TIMINGS}
    for row, card in enumerate(scenario.cards):
        if modes := modes_of(card, scenario):
            timed[policy.cards.get(card.name) or _timing(policy, modes[0])].append(row)
    settings = {}
    for setting in SETTINGS:
        value = policy.settings[setting.key]
        if setting.choices:
            value = setting.choices.index(str(value))
        elif setting.key == "error_rate":
            value = round(float(value) * 1_000_000)
        settings[setting.key.replace(".", "_")] = value
    return {
        "settings": settings,
        "timed": list(timed.values()),
        "overridden": [row for row, card in enumerate(scenario.cards) if card.name in policy.cards],
    }


def _timing(policy: Policy, action: Action) -> str:
    if policy.settings["style"] == "never":
        return "never"
    timing = str(policy.settings[TIMED_BY[action]]) if action in TIMED_BY else "own_turn"
    return "at_once" if action is A.CHICKEN and timing == "own_turn" else timing  # before the turn's draw
