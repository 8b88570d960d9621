"""What may answer a card, in words. The tests hold this table against the engine's."""

from typing import TYPE_CHECKING

from faceeater.simcore.game import actions
from faceeater.simcore.game.actions import Action as A
from faceeater.simcore.game.language.chances import span
from faceeater.simcore.game.language.compiler import ways_at
from faceeater.simcore.game.language.definition import Deed, Numbers
from faceeater.simcore.game.language.expression import resolve
from faceeater.simcore.game.language.lowering import Way
from faceeater.simcore.game.wording.phrases import listed
from faceeater.simcore.game.wording.table import Table

if TYPE_CHECKING:
    from faceeater.simcore.game.cards import Card

_REGULAR = {A.TAKE_POINTS, A.TAKE_CARDS}
_POINTS = {A.TAKE_POINTS, A.ANNIHILATE, A.PROBE, A.ABDUCT, A.COLLECT, A.PUG, A.GROUP_POINTS}
_GAINS = {A.MINUS, A.DISCARD}
_STEALS = {A.STEAL_MINUS, A.STEAL_DISCARD}
_AIMED = set(actions.TARGETED - actions.ONLY_ANSWERS)
_ON_ALL = {A.TERMINATE, A.VOID, A.ZOMBIFY}
_ATTACKS = _AIMED | _ON_ALL | {A.GROUP_POINTS}
_JOKE_PROOF = {A.PUG, A.TRUMP_MINUS, A.CHICKEN, A.ESCAPE, A.TRUMP}
_SPECIAL = _ATTACKS - _REGULAR | _STEALS | {A.FATE, A.NEGOTIATE, A.JOKING, A.SALT}
_REACH = {
    A.CANCEL: _REGULAR
    | _GAINS
    | _STEALS
    | {A.ANNIHILATE, A.GROUP_POINTS, A.REVERSE, A.REVERSE_DOUBLE, A.FLIP, A.SALT},
    A.CANCEL_GAIN: _GAINS | _STEALS,
    A.REVERSE: _REGULAR,
    A.REVERSE_DOUBLE: _REGULAR,
    A.FATE: _REGULAR | {A.ABDUCT, A.COLLECT},
    A.FLIP: _POINTS | _GAINS | {A.TAKE_CARDS, A.CHICKEN, A.FUTURE_SHAFT, A.TIME_WARP},
    A.SALT: _POINTS,
    A.STEAL_MINUS: {A.MINUS},
    A.STEAL_DISCARD: {A.DISCARD},
    A.IMMUNITY: {A.AFFLICT, A.ADDICT, A.REAP, A.LOBOTOMIZE, A.GAS, A.POSSESS, A.ZOMBIFY},
    A.CURE_DEATH: {A.REAP},
    A.SKIP: {A.STEAL_TURN},
    A.STEAL_TURN: {A.SKIP, A.STEAL_TURN},
    A.NEGOTIATE: _AIMED - {A.COLLECT, A.PUG},
    A.JOKING: set(A) - _JOKE_PROOF,
    A.TRUMP: set(A),
}


def answers_text(card: "Card", table: Table) -> str:
    """Nothing for a card that is never played."""
    each_way = [answerers(way, card, table) for way in ways_at(card, table.players, table.rulings)]
    if not each_way:
        return ""
    always = [name for name in each_way[0] if all(name in others for others in each_way)]
    sometimes = list(dict.fromkeys(name for names in each_way for name in names if name not in always))
    text = f"Answered by {listed(always or ['nothing'], 'or')}"
    return f"{text}; in some of its uses also by {listed(sometimes, 'or')}." if sometimes else f"{text}."


def answerers(way: Way, card: "Card", table: Table) -> list[str]:
    """The deck's cards that may answer this way of playing the card, the most particular first."""
    answers, attacks_a_seat = _answers(way, card.numbers, table)
    ranks: dict[str, int] = {}
    for other in table.deck:
        for answer in (
            ways_at(other, table.players, table.rulings) if other.copies > (other.name == card.name) else ()
        ):
            if answer.native in answers:
                ranks.setdefault(other.name, list(_REACH).index(answer.native))
            elif (
                answer.native is None
                and answer.is_answer
                and attacks_a_seat
                and answer.moment in (None, *answers)
            ):
                ranks.setdefault(other.name, list(_REACH).index(A.NEGOTIATE))
    return sorted(ranks, key=ranks.__getitem__)


def _reaching(action: A | None, table: Table, is_special: bool = False) -> set[A]:
    """With no action: what answers a card that names no model."""
    answers = (
        {answer for answer, reach in _REACH.items() if action in reach}
        if action is not None
        else {A.JOKING, A.TRUMP}
    )
    is_ordinary = action not in _SPECIAL if action is not None else not is_special
    if (table.rulings["ymbj_scope"] != "any" and is_ordinary) or (
        action is A.JOKING and not table.rulings["ymbj_stops_ymbj"]
    ):
        answers.discard(A.JOKING)
    return answers


def _answers(way: Way, numbers: Numbers, table: Table) -> tuple[set[A], bool]:
    """The printed answers to a way, and whether it attacks some seat."""
    deeds = way.mode.effects
    scores = [span(resolve(deed.points or 0, numbers)) for deed in deeds if deed.verb == "score"]
    has_own_minus = any(
        deed.verb == "score" and deed.who == "me" and span(resolve(deed.points or 0, numbers))[0] < 0
        for deed in deeds
    )
    action = way.model if way.native is None else way.native
    minus_half = (
        _reaching(A.MINUS, table) - {A.JOKING} if action is A.GROUP_POINTS and has_own_minus else set()
    )
    if way.native is not None or way.is_answer:
        return _reaching(action, table) | minus_half, action in _ATTACKS - _ON_ALL and not way.is_answer
    attacks = any(_attacks(deed, numbers) for deed in deeds)
    answers = _reaching(action if attacks or action not in _ATTACKS else None, table, attacks)
    verbs = {deed.verb for deed in deeds}
    if not any(high > 0 for _, high in scores):
        answers.discard(A.SALT)
    if not verbs & {"score", "draw", "discard"}:
        answers.discard(A.FLIP)
    if not any(low < 0 for low, _ in scores):
        answers.discard(A.STEAL_MINUS)
    if "afflict" in verbs and attacks:
        answers.add(A.IMMUNITY)
    return answers | minus_half, attacks


def _attacks(deed: Deed, numbers: Numbers) -> bool:
    if deed.who in ("", "me") or deed.verb == "shield":
        return deed.verb == "take"
    return deed.verb != "score" or span(resolve(deed.points or 0, numbers))[1] > 0
