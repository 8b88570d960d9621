"""Tries to undo each edit, so that every one that is left is needed."""

from collections.abc import Sequence

from faceeater.analysis.rebalance.edits.plan import without
from faceeater.analysis.rebalance.search.mending import play_until_clear
from faceeater.analysis.rebalance.search.state import Made, State
from faceeater.analysis.rebalance.search.trying import Trying
from faceeater.analysis.rebalance.standing import DEAD

_LOOKS = (1 / 8, 1 / 3, 1, 2)


def pruned(trying: Trying, state: State) -> list[Made]:
    """The edits without which their fault is back. The largest are undone first."""
    made = {each.edit: each for each in state.made}
    for group in _groups(sorted(state.made, key=lambda each: -each.edit.size)):
        if trial := trying.new(without(tuple(made), [each.edit for each in group]), room=1):
            watched = {fault: state.history(fault).tables for each in group for fault in each.faults}
            play_until_clear(trying, trial, watched, "Undoing edits", _LOOKS)
            for each in group:
                if not trial.standing.loss(trial.standing.parts(*each.faults)):
                    del made[each.edit]
    return list(made.values())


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
