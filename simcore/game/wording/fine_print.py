"""What a player at the table would otherwise get wrong. Each point is made only on a card that raises it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.language.definition import Effect, Numbers
from faceeater.simcore.game.language.expression import Amount, Fact, facts_in, resolve
from faceeater.simcore.game.language.words import NAMED
from faceeater.simcore.game.wording.effects import is_idle
from faceeater.simcore.reading.words import listed

_MEASURES = {
    **dict.fromkeys(
        ("cards", "power_cards", "jokers", "faceeaters", "hand_points", "pool", "holds"), "cards"
    ),
    **dict.fromkeys(("total", "round_score"), "scores"),
    **dict.fromkeys(NAMED, "cards"),
    "turns": "turns",
    **dict.fromkeys(("placed", "held"), "cards in play"),
}
_PLACES = {"leader": "the leader", "trailer": "the player in last place"}
_NEVER_ME = {"target", "left", "right", "attacker", "opponents"}

Touched = set[tuple[str, str]]  # "cards", "scores" or "turns", each with whose


def fine_print(
    effects: Sequence[Effect], others: Iterable[Amount], numbers: Numbers, left: str, is_rule: bool = False
) -> list[str]:
    """Sentences to follow these effects. `others` are further expressions; ties are broken from `left`."""
    effects = [effect for effect in effects if not is_idle(effect, numbers)]
    amounts = [*others, *(amount for effect in effects for amount in effect.amounts().values())]
    facts = [fact for amount in amounts for fact in facts_in(resolve(amount, numbers))]
    texts = [*_order(effects, numbers), *_ties(effects, facts, left), *_scales(effects, numbers)]
    if not is_rule and (
        dice := [die for effect in effects if effect.is_late(numbers) for die in effect.dice(numbers)]
    ):
        rolls_to_answer = any(effect.dice(numbers) and not effect.is_late(numbers) for effect in effects)
        verb = "roll" if any(die.sides for die in dice) else "turn it up"
        texts += [] if rolls_to_answer else [f"{verb} only when all have passed"]
    if any(effect.verb == "place" and effect.flag for effect in effects):
        texts.append("it stays in play from round to round")
    if Fact("pending") in facts and is_rule:
        texts.append("only points that the attack scores at once count")
    elif Fact("pending") in facts:
        texts.append("an Affliction counts as one turn's points; a swap or Collect All FaceEaters as none")
    return [*texts, *dict.fromkeys(effect.row.fine_print for effect in effects if effect.row.fine_print)]


def depends_on_scores(effects: Sequence[Effect], condition: Amount, numbers: Numbers) -> bool:
    asked = _asked_by(condition, "me", numbers).union(*(_asked(effect, numbers) for effect in effects))
    return any(map(_swaps_points, effects)) or any(measure == "scores" for measure, _ in asked)


def _order(effects: Sequence[Effect], numbers: Numbers) -> Iterator[str]:
    """Amounts and seats are fixed before the first effect, and play goes on only after the last."""
    stale = {
        measure
        for earlier, later in combinations(effects, 2)
        if not (earlier.optional and later.is_late(numbers))
        for measure, seat in (_asked_for_seats(later) if later.is_late(numbers) else _asked(later, numbers))
        for changed, other in _changed(earlier)
        if measure == changed and _may_be_one(seat, other)
    }
    if stale:
        otherwise = "otherwise, " if any(effect.is_late(numbers) for effect in effects[1:]) else ""
        yield f"{otherwise}count {listed(sorted(stale))} before any of this happens"
    for earlier, later in combinations(effects, 2):
        if earlier.verb == "change_direction" and {later.who, later.to} & {"left", "right"}:
            yield "on this card, left and right are as they were before the change"
            break
    after_the_end = [later for earlier, later in combinations(effects, 2) if _ends_round(earlier)]
    if any(effect.row.changes == "cards" or _swaps_points(effect) for effect in after_the_end):
        yield "hands are scored last"
    starts_turn = [effect.row.starts_turn or effect.verb == "steal_the_turn" for effect in effects]
    if sum(starts_turn) > 1:
        yield "the new turns start last, and are played in full, one after another"
    elif any(starts_turn[:-1]):
        yield "the new turn starts last"


def _ties(effects: Sequence[Effect], facts: Sequence[Fact], left: str) -> Iterator[str]:
    seats = {seat for effect in effects for seat in (effect.who, effect.to)}
    seats |= {fact.seat for fact in facts if fact.fact != "total"}  # on which those who are tied agree
    if places := [place for seat, place in _PLACES.items() if seat in seats]:
        yield f"in a tie, {listed(places, 'or')} is the first tied player clockwise from {left}"


def _scales(effects: Sequence[Effect], numbers: Numbers) -> Iterator[str]:
    percents = [resolve(effect.points or 0, numbers) for effect in effects if "percent" in effect.row.keys]
    if not all(isinstance(percent, int) and percent % 100 == 0 for percent in percents):
        yield f"round its points, cards or skips down{', once' if len(percents) > 1 else ''}"


def _asked(effect: Effect, numbers: Numbers) -> Touched:
    by_amounts = (_asked_by(amount, effect.seat, numbers) for amount in effect.amounts().values())
    return _asked_for_seats(effect).union(*by_amounts)


def _asked_for_seats(effect: Effect) -> Touched:
    return {("scores", "everyone") for seat in (effect.who, effect.to) if seat in _PLACES}


def _asked_by(amount: Amount, each: str, numbers: Numbers) -> Touched:
    asked = set()
    for fact in facts_in(resolve(amount, numbers)):
        if fact.seat in _PLACES:
            asked.add(("scores", "everyone"))
        if fact.fact in _MEASURES:
            asked.add((_MEASURES[fact.fact], each if fact.seat == "each" else fact.seat or "everyone"))
    return asked


def _changed(effect: Effect) -> Touched:
    if _ends_round(effect):
        return {("scores", "me"), ("turns", "everyone")}
    if effect.native:
        return {(measure, "everyone") for measure in ("cards", "scores", "turns")}
    if effect.row.starts_turn:
        return {("turns", "everyone")}
    seats = [effect.seat, effect.to or "me"] if effect.row.two_seats else [effect.seat]
    return {("cards in play" if effect.kind == "placed" else effect.row.changes, seat) for seat in seats}


def _may_be_one(seat: str, other: str) -> bool:
    return not ("me" in (seat, other) and {seat, other} & _NEVER_ME)


def _ends_round(effect: Effect) -> bool:
    return effect.native.action is Action.TERMINATE if effect.native else effect.row.ends_round


def _swaps_points(effect: Effect) -> bool:
    return effect.row.two_seats and effect.row.changes == "scores"
