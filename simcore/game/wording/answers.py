"""What may answer a card, in words."""

from faceeater.simcore.game.actions import DEFENCES, SPECIAL, Trait, having
from faceeater.simcore.game.actions import Action as A
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.language.chances import Span, can_hold, span
from faceeater.simcore.game.language.definition import Effect, Numbers
from faceeater.simcore.game.language.expression import Expression, facts_in, resolve, substitute
from faceeater.simcore.game.language.lowering import Mode
from faceeater.simcore.game.mentions import kind_meant
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.reading.words import listed

_ATTACKS = having(Trait.HOSTILE) & having(Trait.OPENS)
_ON_SEATS = _ATTACKS - having(Trait.WHOLE_TABLE)


def answers_text(card: Card, game: Ruleset) -> str:
    """Nothing for a card that is never played."""
    each_mode = [_answerers(mode, card, game) for mode in card.modes_at(game.players, game.rulings)]
    if not each_mode:
        return ""
    always = [name for name in each_mode[0] if all(name in others for others in each_mode)]
    sometimes = list(dict.fromkeys(name for names in each_mode for name in names if name not in always))
    text = f"Answered by {listed(always or ['nothing'], 'or')}"
    return f"{text}; in some of its uses also by {listed(sometimes, 'or')}." if sometimes else f"{text}."


def _answerers(mode: Mode, card: Card, game: Ruleset) -> list[str]:
    """The deck's cards that may answer this mode of the card, the most particular first."""
    if mode.is_final:
        return []
    is_composed = mode.native is None and not mode.is_answer
    attacks = (
        any(_attacks(effect, card.numbers) for effect in mode.definition.effects)
        if is_composed
        else mode.native in _ON_SEATS
    )
    printed = _printed_answers(mode, card.numbers, game, attacks)
    order: list[A | None] = [*DEFENCES]
    order.insert(order.index(A.JOKING), None)
    ranks: dict[str, int] = {}
    for other in (other for other in game.cards if other.copies > (other.name == card.name)):
        for answer in other.modes_at(game.players, game.rulings):
            is_designed = answer.native is None and answer.is_answer and answer.moment in (None, *printed)
            if _may_answer(answer, other, card, game) and (
                answer.native in printed or (attacks and is_designed)
            ):
                ranks.setdefault(other.title, order.index(answer.native))
    return sorted(ranks, key=ranks.__getitem__)


def _may_answer(answer: Mode, other: Card, card: Card, game: Ruleset) -> bool:
    """Unless its condition asks for other cards by name."""
    condition = resolve(answer.definition.only_if or 1, other.numbers)
    places = {
        fact: kind_meant(fact.of, game.cards)
        for fact in facts_in(condition)
        if fact.seat == "card" and fact.of
    }
    known: dict[Expression, Expression] = {
        fact: int(game.cards[place].name == card.name)
        for fact, place in places.items()
        if isinstance(place, int)
    }
    return not known or can_hold(substitute(condition, known))


def _printed_answers(mode: Mode, numbers: Numbers, game: Ruleset, attacks: bool) -> set[A]:
    effects, action = mode.definition.effects, mode.model if mode.native is None else mode.native
    scores = [
        (effect.who, *_points(effect, numbers)) for effect in effects if Trait.SALTABLE in effect.row.traits
    ]
    has_own_minus = action is A.GROUP_POINTS and any(who == "me" and low < 0 for who, low, _ in scores)
    of_own_minus = _reaching(A.MINUS, game) - {A.JOKING} if has_own_minus else set()
    if mode.native is not None or mode.is_answer:
        return _reaching(action, game) | of_own_minus
    answers = _reaching(action if attacks or action not in _ATTACKS else None, game, attacks)
    traits = {trait for effect in effects for trait in effect.row.traits}
    if not any(high > 0 for _, _, high in scores):
        answers.discard(A.SALT)
    fixed = [effect for effect in effects if not effect.is_late(numbers)]
    if not any(Trait.FLIPPABLE in effect.row.traits for effect in fixed):
        answers.discard(A.FLIP)
    if not any(effect.verb == "score" and _points(effect, numbers)[0] < 0 for effect in fixed):
        answers.discard(A.STEAL_MINUS)
    if Trait.AFFLICTION in traits and attacks:
        answers.add(A.IMMUNITY)
    return answers | of_own_minus


def _reaching(action: A | None, game: Ruleset, attacks: bool = False) -> set[A]:
    """What answers this action, or with none a card that names no model."""
    answers = (
        {A.JOKING, A.TRUMP} if action is None else {a for a, reach in DEFENCES.items() if action in reach}
    )
    is_special = attacks if action is None else action in SPECIAL
    if game.rulings["ymbj_scope"] == "special_attacks" and not is_special:
        answers.discard(A.JOKING)
    if action is A.JOKING and not game.rulings["ymbj_stops_ymbj"]:
        answers.discard(A.JOKING)
    return answers


def _points(effect: Effect, numbers: Numbers) -> Span:
    return span(resolve(effect.points or 0, numbers))


def _attacks(effect: Effect, numbers: Numbers) -> bool:
    if Trait.TARGETED not in effect.row.traits or (effect.seat == "me" and effect.verb != "take"):
        return False
    if effect.is_late(numbers):
        points = resolve(effect.points or 0, numbers)
        return not isinstance(points, int) or points >= 0
    return "points" not in effect.row.keys or _points(effect, numbers)[1] > 0
