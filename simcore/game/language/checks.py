"""Refuses a card or a house rule that could not be played as written."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NoReturn

from faceeater.simcore.game import actions, limits
from faceeater.simcore.game.language import expression
from faceeater.simcore.game.language.chances import can_hold
from faceeater.simcore.game.language.definition import UNPLAYED, Definition, Effect, Numbers
from faceeater.simcore.game.language.expression import Amount, Expression, Fact, facts_in, names_in, parse
from faceeater.simcore.game.language.lowering import (
    Mode,
    mentions_target,
    model_action,
    modes_of,
    number_bounds,
    printed_actions,
)
from faceeater.simcore.game.language.reader import native_meaning
from faceeater.simcore.game.language.verbs import ANSWER_VERBS, VERBS
from faceeater.simcore.game.language.vocabulary import NATIVE_VERBS, TIMINGS
from faceeater.simcore.game.language.words import GROUPS, HIDDEN_FACTS, SEAT_FACTS, SEATS, TABLE_FACTS
from faceeater.simcore.game.printed import PRINTED
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.reading.words import located, nearest, refuse

_ONLY_IN_ANSWERS = 'means something only in an answer. Add timing = "answer" to the card, or leave it out.'


@dataclass(frozen=True)
class _Place:
    """Where an effect or an expression stands, which decides the words that it may use."""

    numbers: Numbers
    is_answer: bool = False
    is_rule: bool = False
    printed: Definition = UNPLAYED  # the printed card that is edited or copied


def read_printed_number(value: object, where: str, key: str, model: str) -> int:
    """A whole number within the limits, and with the sign, that it has on the printed card."""
    if "points" in key:
        return read_points(value, where, PRINTED[model]["numbers"][key])
    return read_int(value, where, *number_bounds(key, model))


def read_points(value: object, where: str, printed: int) -> int:
    """Points with the sign that they have in print, or zero."""
    points = read_int(value, where, -limits.MAX_POINTS, limits.MAX_POINTS)
    if points * printed < 0:
        effect = "lowers" if printed < 0 else "raises"
        refuse(where, f"points are signed, and this {effect} a score. Write {-points}, not {points}.")
    return points


@lru_cache(maxsize=1024)
def check_card(card: Definition, numbers: Numbers, printed: Definition, where: str) -> None:
    _check_numbers(numbers, where)
    for written in card.modes or [card]:
        if not written.effects:
            refuse(_at(where, written), "it has no effects, so it can never be played. Give it some.")
    for mode, written in zip(modes_of(card), card.modes or [card], strict=True):
        place = _Place(numbers, mode.is_answer, printed=printed)
        _check_parts(written, place, _at(where, written))
        if card.modes:
            _check_parts(card, place, where)
        _check_mode(mode, place, _at(where, written))
    verbs = [mode.effects[0].verb for mode in card.modes if mode.native]
    if twice := [verb for verb in verbs if verbs.count(verb) > 1]:
        refuse(f"{where}.modes", f'"{twice[0]}" may be the verb of only one mode.')


def check_printed_numbers(numbers: Numbers, model: str, where: str) -> None:
    """An expression of named numbers alone is a fixed amount, and keeps the printed limits as one."""
    for key in numbers.keys() & PRINTED.get(model, {}).get("numbers", {}):
        if isinstance(tree := expression.resolve(key, numbers), int):
            read_printed_number(tree, f"{where}.{key}", key, model)


def check_points_in_hand(numbers: Numbers, name: str, where: str) -> None:
    """The `points` of a Joker or a FaceEater, which anyone must be able to count."""
    _check_numbers(numbers, where)
    check_printed_numbers(numbers, name, where)
    where += ".points"
    for fact in facts_in(_resolved("points", _Place(numbers), where)):
        if fact.seat not in ("", "me") or fact.fact in (*HIDDEN_FACTS, "pool"):
            problem = "may use only round, rounds, players and what the table can see of me, its holder"
            refuse(where, f'what a card counts in hand {problem}; not "{fact}".')


def check_rule(rule: Definition, numbers: Numbers, when: str, where: str) -> None:
    _check_numbers(numbers, where)
    place = _Place(numbers, is_rule=True)
    for index, effect in enumerate(rule.effects, 1):
        _check_effect(effect, place, f"{where}.effects.{index}")
        if effect.row.needs_turns and when in ("going_out", "round_end"):
            refuse(
                f"{where}.effects.{index}", f'"{effect.verb}" can do nothing at {when}: the round is over.'
            )
    if rule.only_if:
        _check_condition(rule.only_if, place, f"{where}.only_if")


def _at(where: str, mode: Definition) -> str:
    return f"{where}.modes.{mode.name}" if mode.name else where


def _check_numbers(numbers: Numbers, where: str) -> None:
    if len(numbers) > limits.MAX_NUMBERS:
        refuse(f"{where}.numbers", f"{len(numbers)} numbers are more than the limit of {limits.MAX_NUMBERS}.")
    for key, amount in numbers.items():
        _check_names(amount, numbers, f"{where}.{key}")
        for name in names_in(parse(amount)):
            if isinstance(numbers[name], str):
                refuse(
                    f"{where}.{key}", f'a number may use only whole numbers, and "{name}" is an expression.'
                )


def _check_names(amount: Amount, numbers: Numbers, where: str) -> None:
    for name in names_in(parse(amount)):
        if name in numbers:
            continue
        if name in SEAT_FACTS:
            hint = f"It is a fact of a seat: write me.{name}, target.{name} or each.{name}."
        elif name in (*SEATS, "each"):
            hint = f"Ask something of a seat, as in {'each' if name in GROUPS else name}.total."
        elif guess := nearest(name, (*numbers, *TABLE_FACTS)):
            hint = f'Did you mean "{guess}"?'
        else:
            hint = f"To make it a number of your own, add numbers = {{ {name} = 1 }}."
        refuse(where, f'unknown name "{name}". {hint}')


def _check_word(word: str, place: _Place, where: str) -> None:
    if place.is_rule and word in ("target", "attacker", "pending", *ANSWER_VERBS):
        refuse(where, f'a house rule has no "{word}": nobody aims or answers it.')
    if not place.is_answer and word in ("attacker", "pending", *ANSWER_VERBS):
        refuse(where, f'"{word}" {_ONLY_IN_ANSWERS}')


def _resolved(amount: Amount, place: _Place, where: str) -> Expression:
    _check_names(amount, place.numbers, where)
    tree = expression.resolve(amount, place.numbers)
    if expression.size(tree) > limits.MAX_TERMS:
        with located(where):
            expression.refuse_as_too_long()
    for fact in facts_in(tree):
        _check_word(fact.seat or fact.fact, place, where)
    return tree


def _check_condition(condition: str, place: _Place, where: str) -> None:
    for fact in facts_in(_resolved(condition, place, where)):
        if fact.seat == "each":
            refuse(where, '"each" is the seat that an effect falls on. Move this only_if into the effect.')
        is_hidden = fact == Fact("pool") or (fact.fact in HIDDEN_FACTS and fact.seat != "me")
        if is_hidden and not place.is_rule:
            problem = f'"{fact}" depends on cards that the player cannot see'
            refuse(
                where, f"{problem}. Move this only_if into an effect, where it is worked out after the play."
            )
    if not can_hold(parse(condition)):  # whatever its numbers, so that --vary may switch it off
        outcome = "the rule would never apply" if place.is_rule else "the card can never be played"
        refuse(where, f'"{condition}" never holds, so {outcome}.')


def _check_effect(effect: Effect, place: _Place, where: str) -> None:
    if effect.verb in NATIVE_VERBS:
        refuse(where, f"{native_meaning(effect.verb)}, so it stands alone in the effects of a card.")
    for word in (effect.verb, effect.who, effect.to):
        _check_word(word, place, where)
    for key, amount in effect.amounts().items():
        tree = _resolved(amount, place, f"{where}.{key}")
        if key != "only_if" and isinstance(tree, int):
            read_int(tree, f"{where}.{key}", *effect.row.keys[key].bounds)


def _check_parts(written: Definition, place: _Place, where: str) -> None:
    """What is written on a card or on one mode."""
    if written.native and len(written.effects) > 1:
        meaning = native_meaning(written.effects[0].verb)
        refuse(f"{where}.effects", f"{meaning}, so it stands alone. Put the others in extra_effects.")
    for index, effect in enumerate(() if written.native else written.effects, 1):
        _check_effect(effect, place, f"{where}.effects.{index}")
    for index, effect in enumerate(written.extra_effects, 1):
        _check_effect(effect, place, f"{where}.extra_effects.{index}")
        if effect.verb in ANSWER_VERBS:
            refuse(
                f"{where}.extra_effects.{index}", f'"{effect.verb}" comes too late here. Put it in effects.'
            )
    if written.only_if:
        _check_condition(written.only_if, place, f"{where}.only_if")


def _check_mode(mode: Mode, place: _Place, where: str) -> None:
    """A mode together with what its card says for all of them."""
    written = mode.definition
    if written.only_if:
        with located(f"{where}.only_if"):
            parse(written.only_if)
        _check_condition(written.only_if, place, f"{where}.only_if")
    if len(written.extra_effects) > limits.MAX_EFFECTS:
        refuse(where, f"with the card's, its extra effects are more than the limit of {limits.MAX_EFFECTS}.")
    if written.native:
        _check_native(mode, place, where)
    elif written.answered_like and mode.model is None:
        fix = "an answer, such as Cancel" if mode.is_answer else "a card that opens, such as Take 200 Points"
        refuse(
            f"{where}.answered_like", f"{written.answered_like} is not played as this card is. Name {fix}."
        )
    elif mode.moment in actions.AGAINST_GAINS:
        problem = (
            f"{written.timing} never answers an attack on its holder, so these effects can never be played"
        )
        refuse(f"{where}.timing", f"{problem}. Set timing to one of: {', '.join(TIMINGS)}.")


def _check_native(mode: Mode, place: _Place, where: str) -> None:
    written, native = mode.definition, mode.definition.native
    assert native
    verb, action = written.effects[0].verb, native.action
    timings = {
        "": True,
        "any_time": action not in actions.ONLY_ANSWERS | actions.ON_ANOTHERS_TURN | actions.ON_OWN_TURN,
        "own_turn": not mode.is_answer and action not in actions.ON_ANOTHERS_TURN,
        "answer": mode.is_answer,
    }
    if not timings.get(
        written.timing, written.timing in PRINTED and printed_actions(written.timing)[0] == action
    ):
        problem = f'which has a moment of its own, so it can never be played with timing "{written.timing}"'
        _refuse_native(verb, problem, "timing", place, where)
    if written.answered_like and model_action(written.answered_like, mode.is_answer) != action:
        _refuse_native(verb, f"so it is always answered like {native.model}", "answered_like", place, where)
    if action not in actions.TARGETED and mentions_target(replace(written, effects=()), place.numbers):
        refuse(
            where, f'"{verb}" is played on nobody, so it has no "target". Name a seat such as left or leader.'
        )
    card = where.removesuffix(f".modes.{written.name}")
    for key in native.numbers:
        tree = _resolved(key, place, f"{card}.{key}") if key in place.numbers else None
        if isinstance(tree, int):
            read_printed_number(tree, f"{card}.{key}", key, native.model)


def _refuse_native(verb: str, problem: str, key: str, place: _Place, where: str) -> NoReturn:
    """Where the designer chose the verb, it is more likely the mistake than the key is."""
    if NATIVE_VERBS[verb] in place.printed.natives():
        fix = f"Leave {key} out, or give the card other effects."
    else:
        fix = f"For a card that does something else, choose from: {', '.join(VERBS)}."
    refuse(f"{where}.{key}", f"{native_meaning(verb)}, {problem}. {fix}")
