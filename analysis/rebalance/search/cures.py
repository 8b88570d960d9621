"""Which edits to try for a fault, and in what order."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from faceeater.analysis.goals.cards import DEAD
from faceeater.analysis.rebalance.edits.allowed import concerns
from faceeater.analysis.rebalance.edits.ideas import (
    EARLY_ROUNDS,
    FIRST_PLAYER_HELPED,
    FIRST_PLAYER_PAYS,
    STRONGER,
    WEAKER,
)
from faceeater.analysis.rebalance.edits.plan import Edit
from faceeater.analysis.rebalance.standing import Fault
from faceeater.simcore.game.table_sizes import SIZES
from faceeater.simcore.scenario.goals import SUBJECTS

Allowed = Mapping[str, Sequence[Edit]]

LENGTH = "minutes"
ROUNDS, _HAND, _PLAYS = "rules.rounds_per_game", "rules.hand_size", "rules.power_cards_per_turn"
_HANDICAPS = tuple(f"house_rules.{name}" for name in (FIRST_PLAYER_PAYS, FIRST_PLAYER_HELPED))
_BONUSES = ("rules.going_out_bonus", "rules.first_down_bonus")
# What is tried first for a measure. With the card that the measure is about, if there is one.
_USUAL_CURES = {
    "no_turn": ("rules.turns_before_out",),
    "seat_gap": _HANDICAPS,
    "first_seat_advantage": _HANDICAPS,
    LENGTH: (ROUNDS, _HAND, _PLAYS),
    "turns_per_round": (_HAND,),
    "snowball": _BONUSES,
    "early_leader_wins": tuple(f"house_rules.{name}" for name in EARLY_ROUNDS),
}
_BY_SIZE = (ROUNDS, _HAND, _PLAYS, *_HANDICAPS)  # worth leaving alone at the sizes that are sound
_LEFT_OUT_SIZE = 1.5  # of taking a card out at some sizes: less than a price on it at all of them


def own_edits(allowed: Allowed, fault: Fault, sizes: Collection[int]) -> list[Edit]:
    """For a card's fault at these sizes: the edits to the card, and to the rulings about it."""
    wrong_way = WEAKER if fault.kind == DEAD else STRONGER
    edits = [e for subject in allowed if concerns(subject, fault.name) for e in allowed[subject]]
    card = f"cards.{fault.name}"
    if len(sizes) == 1 and any(edit.last_resort and edit.pull == WEAKER for edit in edits):
        edits.append(Edit(card, {f"{card}.copies": 0}, _LEFT_OUT_SIZE, WEAKER).only_at(sizes))
    return [edit for edit in edits if edit.pull != wrong_way]


def rule_edits(
    allowed: Allowed, fault: Fault, sizes: Collection[int], *, is_guard: bool
) -> Iterator[list[Edit]]:
    """The edits that bear on the whole game: the usual cures for the fault, and then the rest."""
    if is_guard and fault.name == LENGTH:  # fewer rounds would make each card, and each seat, count for more
        yield [for_sizes(edit, sizes) for edit in edits_of(allowed, allowed.keys() & {_PLAYS})]
    card = SUBJECTS[fault.name].needs if fault.name in SUBJECTS else ""
    usual = [s for s in allowed if s in _USUAL_CURES.get(fault.name, ()) or (card and concerns(s, card))]
    others = [s for s in allowed if s not in usual and not s.startswith("cards.")]
    yield [for_sizes(edit, sizes) for edit in edits_of(allowed, usual) if edit.pull != STRONGER]
    yield [for_sizes(edit, sizes) for edit in edits_of(allowed, others)]


def edits_of(allowed: Allowed, subjects: Iterable[str], *, last_resort: bool = False) -> list[Edit]:
    """Those of the subjects, either short of blanking a card or only that."""
    return [edit for subject in subjects for edit in allowed[subject] if edit.last_resort == last_resort]


def boldest_edits(allowed: Allowed) -> list[Edit]:
    """For each card, what shows how much it can do: its blank, or else its largest edits."""
    bold: list[Edit] = []
    for subject in (subject for subject in allowed if subject.startswith("cards.")):
        blank = Edit(subject, {f"{subject}.blank": True}, 0)
        is_open = len(allowed[subject]) > 2
        bold += [blank] if is_open else [replace(edit, size=0) for edit in allowed[subject]]
    return bold


def for_sizes(edit: Edit, sizes: Collection[int]) -> Edit:
    """The edit for these sizes alone, if they are some and it is of a kind that rules give by size."""
    is_suggested = all(not isinstance(value, str) for key, value in edit.settings.items() if key in _BY_SIZE)
    return edit.only_at(sizes) if sizes and edit.subject in _BY_SIZE and is_suggested else edit


def at_one_end(sizes: Collection[int], judged: Collection[int]) -> tuple[int, ...]:
    """The small tables or the large ones, up to and with `sizes`. None if that is all that are `judged`."""
    small, large = (tuple(n for n in SIZES if n <= max(sizes)), tuple(n for n in SIZES if n >= min(sizes)))
    end = min(small, large, key=lambda each: len(set(each) & set(judged)))
    return () if set(judged) <= set(end) else end
