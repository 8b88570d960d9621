"""Tries to undo each edit, so that every one that is left is needed."""

from collections.abc import Sequence

from faceeater.analysis.goals.cards import DEAD
from faceeater.analysis.rebalance.edits.plan import without
from faceeater.analysis.rebalance.search.mending import play_until_clear
from faceeater.analysis.rebalance.search.state import Made, State
from faceeater.analysis.rebalance.search.trying import Try, Trying
from faceeater.analysis.rebalance.standing import Standing

_LOOKS = (1 / 8, 1 / 3, 1, 2)


def pruned(trying: Trying, state: State) -> list[Made]:
    """The edits without which their fault is back. The largest are undone first."""
    made = {each.edit: each for each in state.made}
    for planned in _groups(sorted(state.made, key=lambda each: -each.edit.size)):
        group = [made[each.edit] for each in planned]
        if trial := trying.new(without(tuple(made), [each.edit for each in group]), room=1):
            needless = _needless(trying, trial, group, state)
            for each in group:
                if each in needless:
                    del made[each.edit]
                    made = {edit: _as_heir(left, each) for edit, left in made.items()}
                else:
                    made[each.edit] = _where_needed(each, trial.standing)
    return list(made.values())


def _as_heir(left: Made, undone: Made) -> Made:
    """The other edits to a subject answer for the faults of one that is undone, as they may be the cure."""
    if left.edit.subject != undone.edit.subject or set(undone.faults) <= set(left.faults):
        return left
    return Made(left.edit, list(dict.fromkeys([*undone.faults, *left.faults])), undone.target, undone.table)


def _where_needed(made: Made, undone: Standing) -> Made:
    """With the fault, and the table, that its undoing showed most."""
    worst = max(undone.parts(*made.faults), key=undone.excess)
    faults = list(dict.fromkeys([worst.fault, *made.faults]))
    return Made(made.edit, faults, worst.target.key, undone.table_of(worst))


def _needless(trying: Trying, trial: Try, undone: Sequence[Made], state: State) -> Sequence[Made]:
    """Most are needed at their fault's worst tables. The rest are tried at every size that had it."""
    standing = trial.standing
    for everywhere in (False, True):
        seen = [state.history(fault) for each in undone for fault in each.faults]
        tables = {each.fault: list(each.by_size.values()) if everywhere else each.tables for each in seen}
        left = {
            fault: [t for t in at if not everywhere or t not in standing.surveys]
            for fault, at in tables.items()
        }
        if any(left.values()):
            play_until_clear(trying, trial, left, "Undoing edits", _LOOKS)
        undone = [each for each in undone if not standing.loss(standing.parts(*each.faults))]
    return undone


def _groups(made: Sequence[Made]) -> list[list[Made]]:
    """Dead cards hardly bear on one another, so one edit of each is undone at once."""
    together: list[list[Made]] = []
    alone = []
    for each in made:
        if each.faults[0].kind != DEAD:
            alone.append([each])
        elif group := next((g for g in together if all(o.faults != each.faults for o in g)), None):
            group.append(each)
        else:
            together.append([each])
    return alone + together
