"""Reads a written play or answer in every way that it could be meant, and makes the first legal one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from typing import Any

from faceeater.simcore.engine._engine import Phase
from faceeater.simcore.engine.names import FIRST_COMPOSED, NO_CARD, NOBODY
from faceeater.simcore.engine.refusals import Refusal
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.actions import Action
from faceeater.simcore.judge.situation import Step
from faceeater.simcore.judge.table import IllegalStepError, JudgedTable, forbid, index_of

A = Action
MAX_CARDS_IN_A_PLAY = 18
MAX_READINGS = 256

Uses = list[tuple[int, int]]  # (card, action)
Move = Callable[..., int]  # takes `on` and `dry`, and gives a refusal

FOR_ONESELF = {A.MINUS, A.TRUMP_MINUS, A.CHICKEN, A.DISCARD, A.MUTATE, A.IMMUNITY, A.CURE_DEATH, A.ESCAPE}
FLIPPED_IN_TIME: dict[int, int] = {A.FUTURE_SHAFT: A.TIME_WARP, A.TIME_WARP: A.FUTURE_SHAFT}
REDIRECTS = {A.REVERSE_DOUBLE, A.FATE}
# A refusal of one of a card's modes says little if another mode came closer.
WRONG_MODE = (Refusal.ONLY_AN_ANSWER, Refusal.NOT_AN_ANSWER, Refusal.NO_SUCH_MODE)


@dataclass(frozen=True)
class Attempt:
    """One reading of a step, still to be given its target."""

    action: int
    move: Move
    on: int | None


def open_exchange(table: JudgedTable, step: Step, actions: Sequence[int], undo_clock: int | None) -> int:
    """Play the step's card as the first of `actions` that is legal, and say which that was."""
    attempts = (each for action in actions for each in _openings(table, step, action, undo_clock))
    action = _make_first_legal(table, step, attempts)
    table.first_victims = [effect["seat"] for effect in table["pending"]]
    return action


def answer(table: JudgedTable, step: Step, to: int) -> None:
    """Answer step `to` of the open exchange, counted from 0."""
    _make_first_legal(table, step, _answers(table, step, to))


def own_share(table: JudgedTable, step: Step) -> int | None:
    """The seat's own share of a group attack."""
    pending = table["pending"]
    mine = (i for i, effect in enumerate(pending) if effect["live"] and effect["seat"] == index_of(step.seat))
    return next(
        (i for i in mine if _is_group(pending) and pending[i]["action"] not in (A.INVADE, A.MINUS)), None
    )


def _is_group(pending: Sequence[dict[str, Any]]) -> bool:
    return len({effect["chain"] for effect in pending}) > 1


def picks_with(action: int) -> bool:
    """Whether the cards in `with` that are no Power Cards are those to be moved."""
    return action == A.DISCARD or action >= FIRST_COMPOSED


def named_card(table: JudgedTable, step: Step) -> str | None:
    """The card that a Rejuvenator, Possession or Time Warp is said to act as."""
    acts_as_another = step.mode in table.codes and not table.actions(step.card, step.mode)
    borrows = {A.REJUVENATE, A.POSSESS, A.TIME_WARP} & set(table.actions(step.card))
    return step.mode if acts_as_another and borrows else None


def _together(table: JudgedTable, step: Step) -> list[str]:
    """The cards in `with`, and the one that `as` names unless it is a mode of one of them."""
    named = named_card(table, step)
    if named is None or any(name == named or table.actions(name, named) for name in step.together):
        return list(step.together)
    return [*step.together, named]


def _make_first_legal(table: JudgedTable, step: Step, attempts: Iterator[Attempt]) -> int:
    refusals = []
    for attempt in islice(attempts, MAX_READINGS):
        refusals.append(attempt.move(on=_target(table, step, attempt)))
        if not refusals[-1]:
            return attempt.action
    telling = [refusal for refusal in refusals if refusal not in WRONG_MODE]
    refusal = (telling or refusals or [Refusal.NO_SUCH_MODE])[0]
    # A card that carries a defence is refused for the defence's shortcomings.
    carried = step.together and {A.TIME_WARP, A.REJUVENATE} & set(table.actions(step.card))
    forbid(step, refusal, step.together[-1] if carried and refusal > Refusal.DEFENCE_NOT_NEW else None)


def _target(table: JudgedTable, step: Step, attempt: Attempt) -> int:
    """The seat that was named; else nobody, the player, or the one seat that can be meant."""
    seat, turn = index_of(step.seat), table["turn"]
    if not attempt.move(on=NOBODY, dry=True):
        return NOBODY
    if attempt.on is not None:
        return attempt.on
    legal = [on for on in range(table.scenario.players) if not attempt.move(on=on, dry=True)]
    reacts = step.verb == "answer" and not table["steps"]
    if turn in legal and (reacts or attempt.action == A.SKIP):
        return int(turn)
    if seat in legal and attempt.action not in REDIRECTS:
        return seat
    if len(legal) > 1:
        seats = " or ".join(str(on + 1) for on in legal)
        raise InputError(f'{step.card} could be played on seat {seats}. Say which with "on".')
    return legal[0] if legal else int(turn) if turn != seat else (seat + 1) % table.scenario.players


def _openings(table: JudgedTable, step: Step, action: int, undo_clock: int | None) -> Iterator[Attempt]:
    seat, on = index_of(step.seat), None if step.on is None else index_of(step.on)
    together = _together(table, step)
    uses: Uses = [(table.codes[str(step.card)], action)]
    flip = next((name for name in together if A.FLIP in table.actions(name)), None)
    picks = action in (A.REJUVENATE, A.POSSESS, A.FUTURE_SHAFT, A.TIME_WARP)
    effect = action
    if flip and (not picks or (len(together) == 2 and action in (A.FUTURE_SHAFT, A.TIME_WARP))):
        together.remove(flip)
        uses.append((table.codes[flip], A.FLIP))
        effect = FLIPPED_IN_TIME.get(action, action)
        on = seat if on is None else on
    elif (
        action in FOR_ONESELF
        and on not in (None, seat)
        and not _needs_target(partial(table.arbiter.play, seat, uses))
    ):
        raise IllegalStepError(step, f"Played this way, {step.card} works only for its own player.")

    def attempt(more: Uses, pick: int = NO_CARD, undo: int = NOBODY) -> Attempt:
        return Attempt(action, partial(table.arbiter.play, seat, uses + more, pick=pick, undo=undo), on)

    if effect == A.TIME_WARP:
        hits = [hit for hit, on, clock in table["undoable"] if on == seat and undo_clock in (None, clock)]
        for undo, defence in product(reversed(hits or [NOBODY]), _modes(table, step, together)):
            yield attempt(defence, undo=undo)
    elif effect in (A.REJUVENATE, A.FUTURE_SHAFT, A.POSSESS, A.LAST_CHANCE):
        if len(together) > 1:
            raise IllegalStepError(step, f"{step.card} takes one card.")
        pick = together[0] if together else _implied_pick(table, step, effect)
        yield attempt(
            [], pick=table.codes[pick] if pick and effect in (A.REJUVENATE, A.FUTURE_SHAFT) else NO_CARD
        )
    else:
        combined = [name for name in together if not picks_with(action) or table.is_power(name)]
        for more in _modes(table, step, combined):
            yield attempt(more)


def _needs_target(move: Move) -> bool:
    """As any card may, once its designer has given it an effect on `target`."""
    return move(on=NOBODY, dry=True) == Refusal.NEEDS_TARGET


def _implied_pick(table: JudgedTable, step: Step, action: int) -> str | None:
    """What a Rejuvenator fetches if the step does not say: the only spent card, or the next one used."""
    if action == A.FUTURE_SHAFT and table.situation.round < table.scenario.rules.rounds_per_game:
        raise InputError(f'say which card {step.card} sends, as in with = ["Joker"].')
    if action != A.REJUVENATE:
        return None
    spent = {table.names[code] for code in table["power_pile"]}
    used = [
        later.card for later in table.later_steps(step) if later.seat == step.seat and later.card in spent
    ]
    return used[0] if used else spent.pop() if len(spent) == 1 else None


def _modes(table: JudgedTable, step: Step, names: Sequence[str]) -> Iterator[Uses]:
    """Each choice of a mode for each card. `as` applies to whichever has such a mode."""
    choices = [table.actions(name, step.mode) or table.actions(name) for name in names]
    if not all(choices) or len(names) + 2 > MAX_CARDS_IN_A_PLAY:
        forbid(step, Refusal.NOT_A_COMBINATION)
    for actions in product(*choices):
        yield list(zip(table.encode(names), actions, strict=True))


def _answers(table: JudgedTable, step: Step, to: int) -> Iterator[Attempt]:
    card, together = table.codes[str(step.card)], _together(table, step)
    readings: list[Uses] = [[(card, action)] for action in table.actions(step.card, step.mode)]
    if together and A.REJUVENATE in table.actions(step.card):
        readings = [[*revived, (card, A.REJUVENATE)] for revived in _modes(table, step, [together.pop(0)])]
    for uses in readings:
        action = uses[0][1]
        for part in _parts(table, step, to, action, together):
            move = partial(table.arbiter.answer, index_of(step.seat), uses, to, part)
            names_victim = step.on is not None and (action in REDIRECTS or _needs_target(move))
            yield Attempt(action, move, index_of(step.on) if names_victim else None)


def _parts(table: JudgedTable, step: Step, to: int, action: int, named: Sequence[str]) -> list[int]:
    """The pending effects that the answer may concern, the likeliest first."""
    pending, seat = table["pending"], index_of(step.seat)
    parts = list(range(len(pending)))
    if to:
        addressed = table["step_parts"][to]
        parts = [part for part in parts if pending[part]["chain"] == pending[addressed]["chain"]]
        parts.sort(key=lambda part: part != addressed)
    elif _is_group(pending):
        if step.on is not None and action not in REDIRECTS and action < FIRST_COMPOSED:
            on = index_of(step.on)  # an effect that has changed seats still goes by its first victim
            parts = [
                part for part in parts if on in (pending[part]["seat"], table.first_victims[part])
            ] or parts
            parts.sort(key=lambda part: table.first_victims[part] != on)
        else:
            parts.sort(key=lambda part: pending[part]["seat"] != seat)
    elif action == A.CANCEL:  # a salted total, unless cards are named
        parts.sort(key=lambda part: pending[part]["salt"] == 1)
    if action == A.SALT and step.on is not None and pending[parts[0]]["seat"] != index_of(step.on):
        parts = [part for part in parts if pending[part]["seat"] == index_of(step.on)]
        if not parts:
            raise IllegalStepError(
                step, f"No part of this attack is on seat {step.on} for {step.card} to multiply."
            )
    if named and not (action == A.FLIP and pending[0]["action"] == A.TIME_WARP):  # there, the card sent
        parts = [part for part in parts if [table.names[pending[part]["card"]]] == list(named)]
        if not parts:
            raise IllegalStepError(step, 'An answer is one card; "with" may only name one of a combination.')
    if action == A.REVERSE and step.on is not None:
        effect = pending[parts[0]]
        if index_of(step.on) not in (effect["sender"], effect["seat"], seat):
            raise IllegalStepError(step, f"{step.card} sends a penalty back to its sender, not to another.")
    return parts


def is_announced(table: JudgedTable) -> bool:
    """Whether a meld is on its way to the table."""
    return table.phase in (Phase.JOKER_SHOWN, Phase.SETTING_DOWN)
