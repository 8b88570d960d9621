"""All that a search knows between two steps, so that an interrupted one can go on as it would have."""

from typing import Any

from msgspec import Struct

from faceeater.analysis.rebalance.edits.plan import Edit, Plan
from faceeater.analysis.rebalance.panel import Allowance
from faceeater.analysis.rebalance.standing import Fault


class Made(Struct, frozen=True):
    """An edit of the plan, and the `faults` that it mends. The first showed most in this target and table."""

    edit: Edit
    faults: list[Fault]
    target: str
    table: str


class Seen(Struct):
    """Where a fault has been: its worst `tables`, the latest first; and its worst table at each size."""

    fault: Fault
    tables: list[str] = []
    by_size: dict[int, str] = {}
    failures: int = 0  # to mend it


class State(Struct):
    """`nearest` is the plan that has stood best, by `least_loss`."""

    made: list[Made] = []
    seen: list[Seen] = []
    barred: list[Edit] = []  # each broke a guard
    nearest: list[Made] = []
    least_loss: float | None = None
    passes: int = 0
    is_mended: bool = False  # as far as it can be
    is_pruned: bool = False
    confirmations: int = 0
    tried: int = 0

    # The panel's.
    allowances: list[Allowance] | None = None
    next_game: int = 0
    near: list[dict[str, Any]] = []

    @property
    def plan(self) -> Plan:
        return tuple(each.edit for each in self.made)

    def history(self, fault: Fault) -> Seen:
        """What is known of a fault; the record is begun if need be."""
        if all(each.fault != fault for each in self.seen):
            self.seen.append(Seen(fault))
        return next(each for each in self.seen if each.fault == fault)

    def note_loss(self, loss: float) -> None:
        """How the present plan stands."""
        if self.least_loss is None or loss <= self.least_loss:
            self.nearest, self.least_loss = list(self.made), loss
