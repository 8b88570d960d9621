"""Refuses a card or a house rule that could not be played as written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NoReturn

from faceeater.simcore.game import actions, limits
from faceeater.simcore.game.language import expression
from faceeater.simcore.game.language.chances import can_hold
from faceeater.simcore.game.language.definition import UNPLAYED, Definition, Effect, Numbers
from faceeater.simcore.game.language.expression import (
    SEAT,
    TURN_UP,
    Amount,
    Apply,
    Expression,
    Fact,
    facts_in,
    names_in,
    parse,
    rolls_in,
)
from faceeater.simcore.game.language.lowering import (
    Mode,
    mentions_target,
    model_action,
    modes_of,
    needs_an_effect,
    number_bounds,
    printed_actions,
)
from faceeater.simcore.game.language.reader import native_meaning
from faceeater.simcore.game.language.verbs import ANSWER_VERBS, VERBS
from faceeater.simcore.game.language.vocabulary import NATIVE_VERBS, TIMINGS
from faceeater.simcore.game.language.words import (
    GROUPS,
    HIDDEN_FACTS,
    NAMED,
    ON_ARRIVAL,
    RANKINGS,
    SEAT_FACTS,
    SUBJECTS,
    TABLE_FACTS,
    Op,
)
from faceeater.simcore.game.printed import PRINTED
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.reading.words import located, nearest, refuse

_ONLY_IN_ANSWERS = 'means something only in an answer. Add timing = "answer" to the card, or leave it out.'
_WITH_A_CARD = ("targeted", "attacked", "played", "picked_up", "melded", "laid_off", "discarded")
_AT_TARGETED = (*ANSWER_VERBS, "score", "place", "remove")


@dataclass(frozen=True)
class _Place:
    """Where an effect or an expression stands, which decides the words that it may use."""

    numbers: Numbers
    is_answer: bool = False
    when: str = ""  # of a rule
    is_in_play: bool = False
    is_late: bool = False
    is_in_hand: bool = False
    follows_a_choice: bool = False
    printed: Definition = UNPLAYED  # the printed card that is edited or copied

    @property
    def is_rule(self) -> bool:
        return bool(self.when)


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
    if card.points_in_hand:
        _check_in_hand(card.points_in_hand, numbers, f"{where}.points_in_hand")
        if card == Definition(points_in_hand=card.points_in_hand):
            return
    if card.acts_when_drawn:
        if card != Definition(in_play=card.in_play) or all(rule.when != "drawn" for rule in card.in_play):
            refuse(where, 'a card that acts as it comes to hand has a "drawn" rule, and nothing but in_play.')
        _check_in_play(card, numbers, where)
        return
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
    if card.in_play and not any(effect.verb == "place" for effect in replace(card, in_play=()).all_effects()):
        fix = 'Add { do = "place", who = "me" } to its effects, or another seat for me'
        refuse(
            f"{where}.in_play",
            f"these rules hold while the card is in play, and nothing puts it there. {fix}.",
        )
    _check_in_play(card, numbers, where)


def _check_in_play(card: Definition, numbers: Numbers, where: str) -> None:
    stays = any(effect.verb == "place" and effect.flag for effect in card.all_effects())
    for index, rule in enumerate(card.in_play, 1):
        if rule.when == "game_start" or (rule.when == "round_start" and not stays):
            fix = (
                'Choose a later moment, or keep it for the next round_start with stays = true on its "place"'
            )
            refuse(
                f"{where}.in_play.{index}.when",
                f"no card is in play at {rule.when} unless it has stayed. {fix}.",
            )
        place = _Place(numbers, when=rule.when, is_in_play=True)
        _check_rule(rule.effects, rule.only_if, place, f"{where}.in_play.{index}")


def check_printed_numbers(numbers: Numbers, model: str, where: str) -> None:
    """An expression of named numbers alone is a fixed amount, and keeps the printed limits as one."""
    for key in numbers.keys() & PRINTED.get(model, {}).get("numbers", {}):
        if isinstance(tree := expression.resolve(key, numbers), int):
            read_printed_number(tree, f"{where}.{key}", key, model)


def check_points_in_hand(numbers: Numbers, name: str, where: str) -> None:
    """The `points` of a Joker or a FaceEater, which anyone must be able to count."""
    _check_numbers(numbers, where)
    check_printed_numbers(numbers, name, where)
    _check_in_hand("points", numbers, f"{where}.points")


def check_rule(rule: Definition, numbers: Numbers, when: str, where: str) -> None:
    _check_numbers(numbers, where)
    if when in ON_ARRIVAL:
        refuse(f"{where}.when", f'"{when}" is the moment of one card. Write it in that card\'s in_play.')
    _check_rule(rule.effects, rule.only_if, _Place(numbers, when=when), where)


def _check_in_hand(amount: Amount, numbers: Numbers, where: str) -> None:
    tree = _resolved(amount, _Place(numbers, is_in_hand=True), where)
    if isinstance(tree, int):
        read_int(tree, where, -limits.MAX_POINTS, limits.MAX_POINTS)
    barred = [str(f) for f in facts_in(tree) if f.seat not in ("", "me") or f.fact in (*HIDDEN_FACTS, "pool")]
    if barred or rolls_in(tree):
        problem = "may use only held, round, rounds, players and what the table can see of me, its holder"
        refuse(where, f'what a card counts in hand {problem}; not "{barred[0] if barred else "roll"}".')


def _check_rule(effects: Sequence[Effect], only_if: str, place: _Place, where: str) -> None:
    _check_effects(effects, place, f"{where}.effects")
    for index, effect in enumerate(effects, 1):
        at = f"{where}.effects.{index}"
        if place.when == "always":
            _check_standing(effect, only_if, place.numbers, at)
        if place.when == "targeted" and effect.verb not in _AT_TARGETED:
            refuse(
                at, f'until the attack has landed a rule may only: {", ".join(_AT_TARGETED)}. Try "attacked".'
            )
        if effect.row.needs_turns and place.when in ("going_out", "round_end"):
            refuse(at, f'"{effect.verb}" can do nothing at {place.when}: the round is over.')
    if only_if:
        _check_condition(only_if, place, f"{where}.only_if")
    _check_dice(effects, only_if, place, where)


def _check_standing(effect: Effect, only_if: str, numbers: Numbers, where: str) -> None:
    """An effect of a rule that always holds."""
    if effect.form not in ("forbid", "peek_everyone") or effect.count not in (None, 1):
        fix = 'To keep attacks off, write when = "targeted" with a stop'
        refuse(where, f'what always holds is a forbid with no turns, or a peek by = "everyone". {fix}.')
    trees = [expression.resolve(condition or 1, numbers) for condition in (only_if, effect.only_if)]
    if effect.is_late(numbers) or rolls_in(trees[0]):
        refuse(where, "what always holds cannot be rolled, optional or after anything.")
    for fact in (fact for tree in trees for fact in facts_in(tree)):
        is_own = effect.verb == "forbid" and effect.who == "me" and fact.seat in ("me", "each")
        if fact.fact in (*HIDDEN_FACTS, "pool") and not is_own:
            refuse(where, f'"{fact}" depends on cards that a player who must obey this cannot see.')


def _check_dice(effects: Sequence[Effect], only_if: str, place: _Place, where: str) -> None:
    dice = [die for effect in effects for die in effect.dice(place.numbers)]
    dice += rolls_in(expression.resolve(only_if or 1, place.numbers))
    count = sum(not die.number for die in dice) + len({die for die in dice if die.number})
    if count > limits.MAX_DICE:
        refuse(where, f"{count} dice are more than the limit of {limits.MAX_DICE}.")


def _at(where: str, mode: Definition) -> str:
    return f"{where}.modes.{mode.name}" if mode.name else where


def _check_numbers(numbers: Numbers, where: str) -> None:
    if len(numbers) > limits.MAX_NUMBERS:
        refuse(f"{where}.numbers", f"{len(numbers)} numbers are more than the limit of {limits.MAX_NUMBERS}.")
    for key, amount in numbers.items():
        _check_names(amount, numbers, f"{where}.{key}")
        for name in names_in(parse(amount), numbers):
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
        elif name in SUBJECTS:
            hint = f"Ask something of the card, as in {name}.is(red), {name}.is(Joker) or {name}.rank."
        elif name in GROUPS:
            hint = "Ask something of a seat, as in each.total."
        elif name in ("roll", "die", "dice", "d6"):
            hint = 'A die is roll(6). To use one roll twice, add numbers = { die = "roll(6)" }.'
        elif guess := nearest(name, (*numbers, *TABLE_FACTS)):
            hint = f'Did you mean "{guess}"?'
        else:
            hint = f"To make it a number of your own, add numbers = {{ {name} = 1 }}."
        refuse(where, f'unknown name "{name}". {hint}')


def _check_word(word: str, place: _Place, where: str) -> None:
    of_an_attack = {"targeted": (), "attacked": ANSWER_VERBS}.get(
        place.when, ("attacker", "pending", *ANSWER_VERBS)
    )
    if place.is_rule and word in ("target", *of_an_attack):
        rule = "a rule in play" if place.is_in_play else "a house rule"
        moment = "targeted" if word in ANSWER_VERBS else "attacked"
        hint = f' Only one with when = "{moment}" has.' if word in of_an_attack else ""
        refuse(where, f'{rule} has no "{word}": nobody aims or answers it.{hint}')
    if not place.is_answer and word in of_an_attack:
        refuse(where, f'"{word}" {_ONLY_IN_ANSWERS}')
    if word == "card" and not (place.is_answer or place.when in _WITH_A_CARD):
        refuse(where, f'"card" means something only in an answer, or at: {", ".join(_WITH_A_CARD)}.')
    if word in ("laid", "laid_points") and place.when != "melded":
        refuse(where, f'"{word}" means something only in a rule with when = "melded".')
    if word == "agreed" and not (place.follows_a_choice and place.is_late):
        refuse(where, '"agreed" needs an effect of its own, after one with optional = true.')
    if place.is_rule and not place.is_in_play and word in ("place", *NAMED):
        refuse(where, f'a house rule has no "{word}": it is no card, and nobody plays it.')
    if not place.is_in_play and word in ("holder", "owner", "turns_in_play"):
        refuse(where, f'"{word}" means something only in in_play, for a card that has been placed.')
    if not place.is_in_play and word == "remove_itself":
        refuse(
            where, '"remove" needs "who": whose cards in play are spent. Only in in_play may it be left out.'
        )
    if not place.is_late and word == "moved":
        refuse(where, '"moved" counts what earlier effects moved, so it needs an effect with after = true.')
    if not (place.is_in_hand or place.is_in_play) and word == "held":
        refuse(where, '"held" means something only in points_in_hand and in_play.')


def _check_seats(tree: Expression, where: str) -> None:
    """A seat may stand alone only to be compared with another."""

    def is_seat(part: Expression) -> bool:
        return isinstance(part, Fact) and part.fact == SEAT

    if is_seat(tree):
        fix = f"Ask something of a seat, as in {tree}.total, or compare two, as in {tree} == leader"
        refuse(where, f'"{tree}" is a seat, not a number. {fix}.')
    if isinstance(tree, Apply) and not (
        tree.op in (Op.EQUAL, Op.UNEQUAL) and all(map(is_seat, tree.operands))
    ):
        for operand in tree.operands:
            _check_seats(operand, where)


def _resolved(amount: Amount, place: _Place, where: str) -> Expression:
    _check_names(amount, place.numbers, where)
    tree = expression.resolve(amount, place.numbers)
    if expression.size(tree) > limits.MAX_TERMS:
        with located(where):
            expression.refuse_as_too_long()
    for fact in facts_in(tree):
        _check_word(fact.seat, place, where)
        _check_word(fact.of if fact.of in NAMED else fact.fact, place, where)
    _check_seats(tree, where)
    for die in rolls_in(tree):
        if die != TURN_UP and not (isinstance(die.sides, int) and 2 <= die.sides <= limits.MAX_SIDES):
            refuse(where, f"a die has a fixed number of sides, from 2 to {limits.MAX_SIDES}.")
    return tree


def _check_condition(condition: str, place: _Place, where: str) -> None:
    tree = _resolved(condition, place, where)
    if needs_an_effect(tree) and not place.is_rule:
        refuse(
            where, "nothing is rolled or named until the card is played. Move this only_if into an effect."
        )
    for fact in facts_in(tree):
        if fact.seat == "each" or (fact.seat in RANKINGS and not place.is_rule):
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


def _check_effects(effects: Sequence[Effect], place: _Place, where: str) -> None:
    for index, effect in enumerate(effects, 1):
        _check_effect(effect, place, f"{where}.{index}")
        place = replace(place, follows_a_choice=place.follows_a_choice or effect.optional)
    if sum(effect.verb == "add" for effect in effects) > 1:
        refuse(where, 'only one of them may be an "add".')


def _check_effect(effect: Effect, place: _Place, where: str) -> None:
    if effect.verb in NATIVE_VERBS:
        refuse(where, f"{native_meaning(effect.verb)}, so it stands alone in the effects of a card.")
    for word in (effect.verb, effect.form, effect.who, effect.to, effect.kind):
        _check_word(word, place, where)
    for key, amount in effect.amounts().items():
        _check_names(amount, place.numbers, f"{where}.{key}")
    place = replace(place, is_late=effect.is_late(place.numbers))
    for key, amount in effect.amounts().items():
        tree = _resolved(amount, place, f"{where}.{key}")
        if key != "only_if" and isinstance(tree, int):
            read_int(tree, f"{where}.{key}", *effect.row.keys[key].bounds)
        elif key == "allow":
            refuse(f"{where}.allow", "this is a fixed number. Write two effects, each with an only_if.")
    if effect.verb == "place" and effect.flag and place.is_rule:
        refuse(f"{where}.stays", "this is settled by the place that brings the card into play.")


def _check_parts(written: Definition, place: _Place, where: str) -> None:
    """What is written on a card or on one mode."""
    if written.native and len(written.effects) > 1:
        meaning = native_meaning(written.effects[0].verb)
        refuse(f"{where}.effects", f"{meaning}, so it stands alone. Put the others in extra_effects.")
    _check_effects(() if written.native else written.effects, place, f"{where}.effects")
    offers = any(effect.optional for mode in (written, *written.modes) for effect in mode.effects)
    _check_effects(written.extra_effects, replace(place, follows_a_choice=offers), f"{where}.extra_effects")
    for index, effect in enumerate(written.extra_effects, 1):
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
    _check_dice((*written.effects, *written.extra_effects), "", place, where)
    if written.native:
        _check_native(mode, place, where)
    elif written.answered_like and mode.model is None and not mode.is_final:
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
    if (
        written.answered_like
        and not mode.is_final
        and model_action(written.answered_like, mode.is_answer) != action
    ):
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
        elif tree is not None and needs_an_effect(tree):
            problem = f"{native_meaning(verb)}, whose numbers cannot be rolled or named"
            refuse(f"{card}.{key}", f"{problem}. Give the card effects of its own, such as draw or score.")


def _refuse_native(verb: str, problem: str, key: str, place: _Place, where: str) -> NoReturn:
    """Where the designer chose the verb, it is more likely the mistake than the key is."""
    if NATIVE_VERBS[verb] in place.printed.natives():
        fix = f"Leave {key} out, or give the card other effects."
    else:
        fix = f"For a card that does something else, choose from: {', '.join(VERBS)}."
    refuse(f"{where}.{key}", f"{native_meaning(verb)}, {problem}. {fix}")
