"""Turns a checked scenario into the plain numbers that the engine reads."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from faceeater.simcore.engine._engine import FIRST_FACE_KIND, FIRST_RANK, Number
from faceeater.simcore.engine.declarations import RULING_FLAGS, SETTING_FIELDS
from faceeater.simcore.engine.learning import rows_for
from faceeater.simcore.engine.names import FIRST_COMPOSED, FIRST_COMPOSED_ANSWER, FIRST_KIND, NO_CARD
from faceeater.simcore.engine.programs import CompiledMode, Program, program_of, rule_programs
from faceeater.simcore.engine.python_player import PythonPlayer
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.calls import Call
from faceeater.simcore.game.cards import RANKS, Card
from faceeater.simcore.game.language.lowering import OTHER_POINTS
from faceeater.simcore.game.language.words import FACE_KINDS, Sort
from faceeater.simcore.game.mentions import mentioned_kinds
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.policy_settings import TIMINGS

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

# A composed mode is timed like the first of these that one of its effects is timed like.
MANNERS = (A.TERMINATE, A.SWAP_SCORES, A.AFFLICT, A.TAKE_POINTS, A.MINUS, A.TAKE_CARDS, A.SKIP, *A)

NUMBERS = {
    "points": Number.NUMBER_POINTS,
    **dict.fromkeys(OTHER_POINTS, Number.NUMBER_OTHER_POINTS),
    "cards": Number.NUMBER_CARDS,
    "factor": Number.NUMBER_FACTOR,
    "penalty": Number.NUMBER_PENALTY,
}

# The engine's number for each kind and rank.
SORTS = {sort.word: int(sort) for sort in Sort}
SORTS |= {rank: code for code, rank in enumerate(RANKS, FIRST_RANK)}
SORTS |= {kind: code for code, kind in enumerate(FACE_KINDS, FIRST_FACE_KIND)}

# The price that policies put on a card, in points, where its numbers do not say.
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


_program_of = lru_cache(maxsize=4096)(program_of)


def compile_scenario(
    scenario: Game, banned: tuple[str, int] | None = None, paired_with: Game | None = None
) -> dict[str, Any]:
    extras = {"banned": _banned(scenario, banned), "paired_copies": _paired_copies(scenario, paired_with)}
    return _plan(scenario) | extras


@lru_cache(maxsize=16)  # an experiment on bans compiles one scenario hundreds of times
def _plan(scenario: Game) -> dict[str, Any]:
    rules, players = scenario.rules, scenario.players
    programs = [_program(card, scenario) for card in scenario.cards]
    policies = {policy: _policy(policy, scenario, programs) for policy in set(scenario.policies)}
    return {
        "players": scenario.players,
        "rules": rules,
        "house_rules": rule_programs(scenario.house_rules, players=players, rounds=rules.rounds_per_game),
        "positions": ACE_POSITIONS[str(scenario.rulings["ace"])],
        "rulings": {flag: scenario.rulings[key] == value for flag, (key, value) in RULING_FLAGS.items()},
        "cards": list(map(_card, scenario.cards, programs)),
        "sorts": SORTS,
        "mentioned": {
            name: SORTS[kind] if isinstance(kind, str) else FIRST_KIND + kind
            for name, kind in mentioned_kinds(scenario.cards, scenario.house_rules).items()
        },
        "calls": [_call(call, scenario) for call in scenario.calls],
        "allowed": [_allowed(scenario, policy) for policy in scenario.policies],
        "policies": [policies[policy] for policy in scenario.policies],
    }


def modes_of(card: Card, scenario: Game) -> dict[int, CompiledMode]:
    """What a card can do at this table, by the engine's number for each action."""
    return _by_action(_program(card, scenario))


def _program(card: Card, scenario: Game) -> Program:
    rounds = scenario.rules.rounds_per_game
    return _program_of(card, players=scenario.players, rounds=rounds, rulings=scenario.rulings)


def _card(card: Card, program: Program) -> dict[str, Any]:
    numbers, modes = program.numbers, _by_action(program)
    junk = not card.is_power and not card.blank
    other = [numbers[key] for key in OTHER_POINTS if key in numbers]
    return {
        "copies": card.copies,
        "actions": sum(1 << action for action in modes),
        "junk": junk,
        "points_in_hand": numbers.get("points", 0) if junk else 0,
        "points": numbers.get("points", 0),
        "other_points": other[0] if other else 0,
        "cards": numbers.get("cards", 0),
        "factor": numbers.get("factor", 1),
        "value": _price(program.modes[0], numbers) if modes else 0,
        "formulas": {
            NUMBERS[key]: (formula, -1 if card.bounds_of(key)[0] < 0 else 1)
            for key, formula in program.formulas.items()
        },
        "modes": {action: mode for action, mode in modes.items() if _is_designed(mode)},
        "in_play": program.in_play,
        "in_hand": program.points_in_hand,
    }


def _by_action(program: Program) -> dict[int, CompiledMode]:
    openings, answers = count(FIRST_COMPOSED), count(FIRST_COMPOSED_ANSWER)
    return {
        next(answers if mode.is_answer else openings) if mode.native is None else mode.native: mode
        for mode in program.modes
    }


def _is_designed(mode: CompiledMode) -> bool:
    return mode.native is None or bool(mode.only_if or mode.extra_effects or mode.own_turn or mode.is_final)


def _price(mode: CompiledMode, numbers: Mapping[str, int]) -> int:
    """The engine adds the price of a mode's effects, and of amounts that are formulas."""
    action = mode.native
    if action is None:
        return PRICES[A.CANCEL] if mode.is_answer else 0
    if action is A.TRUMP:
        return max(PRICES[action], -numbers.get("points", 0))
    if action in PRICES or "points" not in numbers:
        return PRICES.get(action, PLAIN_PRICE)
    return abs(numbers["points"]) * POINTS_TIMES.get(action, 1) - numbers.get("own_points", 0)


def _paired_copies(scenario: Game, other: Game | None) -> list[tuple[int, int]] | None:
    """The other deck's kinds in this one's numbers; None if the two are dealt alike anyway."""
    if other is None:
        return None
    ours, theirs = (
        [(card.name, card.copies) for card in each.cards if card.copies] for each in (scenario, other)
    )
    codes = {card.name: code for code, card in enumerate(scenario.cards, FIRST_KIND)}
    return None if ours == theirs else [(codes.get(name, NO_CARD), copies) for name, copies in theirs]


def _call(call: Call, scenario: Game) -> dict[str, Any]:
    limits = call.limits(scenario.players, scenario.rulings)
    return {
        "melds": sorted(((int(kind), size) for kind, size in call.melds), reverse=True),
        "limits": [UNLIMITED if limit is None else limit for limit in limits],
        "difficulty": sum(DIFFICULTY[kind] * size * size for kind, size in call.melds),
    }


def _allowed(scenario: Game, policy: Policy) -> list[int]:
    barred = "Joker" if policy.cards.get("Joker") == "never" else None
    return [row for row, card in enumerate(scenario.cards) if not card.blank and card.name != barred]


def _banned(scenario: Game, banned: tuple[str, int] | None) -> list[list[int]]:
    if banned is None:
        return [[]] * scenario.players
    name, seat = banned
    rows = [row for row, card in enumerate(scenario.cards) if card.name == name]
    if not rows or not (scenario.cards[rows[0]].is_power or name == "Joker"):
        raise InputError(f"Only a Power Card or the Joker can be banned, not {name!r}.")
    if not 1 <= seat <= scenario.players:
        raise InputError(f"There is no seat {seat}; seats are 1 to {scenario.players}.")
    return [rows if each + 1 == seat else [] for each in range(scenario.players)]


def _policy(policy: Policy, scenario: Game, programs: list[Program]) -> dict[str, Any]:
    timed: dict[str, list[int]] = {timing: [] for timing in TIMINGS}
    for row, (card, program) in enumerate(zip(scenario.cards, programs, strict=True)):
        if program.modes:
            timed[policy.cards.get(card.name) or _timing(policy, program.modes[0])].append(row)
    settings = {}
    for name, setting in SETTING_FIELDS.items():
        value = policy.settings[setting.key]
        if setting.choices:
            value = setting.choices.index(str(value))
        elif setting.key == "error_rate":
            value = round(float(value) * 1_000_000)  # in millionths
        settings[name] = value
    return {
        "settings": settings,
        "weights": policy.weights and rows_for(policy.weights, tuple(card.name for card in scenario.cards)),
        "python": policy.code and PythonPlayer(policy, policy.code, scenario),
        "timed": list(timed.values()),
        "overridden": [row for row, card in enumerate(scenario.cards) if card.name in policy.cards],
    }


def _timing(policy: Policy, mode: CompiledMode) -> str:
    if policy.settings["style"] == "never":
        return "never"
    action = _manner(mode) if mode.native is None else mode.native
    timing = str(policy.settings[TIMED_BY[action]]) if action in TIMED_BY else "own_turn"
    if mode.own_turn and timing in ("threat", "last_moment"):  # those moments come in others' turns
        return "last_round" if action is A.SWAP_SCORES else "own_turn"
    return "at_once" if action is A.CHICKEN and timing == "own_turn" else timing  # before the turn's draw


def _manner(mode: CompiledMode) -> Action | None:
    """The printed action whose timing suits a composed mode."""
    manners = {effect.timed_like for effect in mode.effects}
    return next((action for action in MANNERS if action in manners and not mode.is_answer), None)
