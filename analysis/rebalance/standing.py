"""How one scenario stands against the targets, by the games played so far."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from faceeater.analysis.goals.cards import DEAD, TOO_STRONG
from faceeater.analysis.goals.readings import LEAST_GAMES, Measured
from faceeater.analysis.impact.survey import Survey
from faceeater.analysis.rebalance.pooling import pooled
from faceeater.analysis.rebalance.targets import Target, reach
from faceeater.simcore.scenario.goals import MET, MISSED, WEAKEST, Goal
from faceeater.simcore.stats.estimates import Estimate

BEST = "its best table"  # where the weakest card is judged
OF_THE_GAME = "of the game"  # a kind of fault, beside the two verdicts on a card
# A search needs less certainty than a verdict does, since the next pass corrects it.
_ENOUGH_TO_ACT = 2 / 3  # of an interval's reach
_CLOSE = 1 / 3  # of an interval's reach
_PRECISE = 1.25  # margins, within which a reading's value may speak for it
_NEARLY_PRECISE = 2
_LEAST_SPREAD = 1 / 3  # of a margin, by which even a weak card differs from table to table
_UNMEASURED = 100.0  # an edit that leaves nothing to measure cures nothing


class Fault(NamedTuple):
    """What an edit is to mend: one card, too strong or dead; or a measure of the game, by its key."""

    name: str
    kind: str

    @property
    def opposite(self) -> "Fault":
        """What a card has once the cure is overdone."""
        return Fault(self.name, DEAD if self.kind == TOO_STRONG else TOO_STRONG)


class Part(NamedTuple):
    """One number that must keep within its target."""

    target: Target
    card: str  # empty unless the target is on the cards
    table: str

    @property
    def fault(self) -> Fault:
        """What is wrong if it does not."""
        if not self.card:
            return Fault(self.target.key, OF_THE_GAME)
        return Fault(self.card, DEAD if self.target.is_floor else TOO_STRONG)


@dataclass
class Standing:
    """`surveys` holds each table's games. For `confirming_games` and `room`, see `Target.aim`."""

    confirming_games: float
    room: float = 1
    is_pooled: bool = False  # for a search: a card's readings at its tables inform one another
    readings: dict[Part, Estimate] = field(default_factory=dict)
    surveys: dict[str, Survey] = field(default_factory=dict)
    at_tables: dict[Part, dict[str, Estimate]] = field(default_factory=dict)  # for those read at `BEST`
    _best_tables: dict[Part, str] = field(default_factory=dict)
    _by_fault: dict[Fault, dict[Part, None]] = field(default_factory=dict)

    @property
    def measured(self) -> list[Measured]:
        return [survey.measured for survey in self.surveys.values()]

    def record(self, part: Part, reading: Estimate) -> None:
        """A card need reach the floor on its worth at one table only."""
        if part.target.key == WEAKEST:
            table, part = part.table, part._replace(table=BEST)
            at_tables = self.at_tables.setdefault(part, {})
            at_tables[table] = reading
            found = pooled(at_tables, _LEAST_SPREAD * part.target.margin) if self.is_pooled else at_tables
            # The highest of many rough figures flatters, so the value is that of the surest table.
            best = self._best_tables[part] = max(found, key=lambda table: found[table].low)
            reading = replace(found[best], high=max(each.high for each in found.values()))
        self.readings[part] = reading
        self._by_fault.setdefault(part.fault, {})[part] = None

    def table_of(self, part: Part) -> str:
        """Where it was read."""
        return self._best_tables.get(part, part.table)

    def verdict(self, part: Part) -> str:
        """What the part's interval shows."""
        return part.target.status(self.readings[part])

    def is_missed(self, part: Part) -> bool:
        return self.verdict(part) == MISSED

    @property
    def has_a_miss(self) -> bool:
        """Whether some fault is beyond doubt."""
        return any(self.is_missed(parts[0]) for parts in self.faults().values())

    @property
    def is_outside(self) -> bool:
        """Whether some fault's value is past the line itself, and not only too near to it."""
        parts = (part for parts in self.faults().values() for part in parts)
        return any(part.target.beyond(self.readings[part].value) > 0 for part in parts)

    def seems_missed(self, part: Part) -> bool:
        """Whether it is outside its target by half of its interval's reach."""
        reading = self.readings[part]
        return part.target.beyond(reading.value) > reach(reading) / 2

    def excess(self, part: Part) -> float:
        """How far it is from where the search aims, as a share of a large change; zero once it is there."""
        value = self.readings[part].value
        if math.isnan(value):
            return 0.0 if part.card else _UNMEASURED
        return max(self._aim(part).beyond(value), 0.0) / part.target.scale

    def _aim(self, part: Part) -> Goal:
        return part.target.aim(self.readings[part], self.confirming_games, self.room)

    def is_clear(self, part: Part) -> bool:
        """Whether more games would hardly move it to the other side of the search's aim."""
        reading = self.readings[part]
        low, high = (
            end and reading.value + _ENOUGH_TO_ACT * (end - reading.value)  # a bound at zero is a clipped one
            for end in (reading.low, reading.high)
        )
        if self.verdict(part) == MET and not self.excess(part):
            return True
        return self._aim(part).status(replace(reading, low=low, high=high)) in (MET, MISSED)

    def is_close_call(self, part: Part) -> bool:
        """Whether it is outside the aim without clearly being so, or inside by less than a standard error."""
        reading = self.readings[part]
        return self._aim(part).beyond(reading.value) > -_CLOSE * reach(reading) and not self.is_clear(part)

    def needs_mending(self, part: Part) -> bool:
        """Whether it is out, by a reading that says enough to act on. A guard must be surely broken."""
        verdict, reading = self.verdict(part), self.readings[part]
        if reading.n < LEAST_GAMES:
            return False
        if part.target.is_guard or verdict in (MET, MISSED):
            return verdict == MISSED
        is_precise = reach(reading) <= _PRECISE * part.target.margin
        return self.excess(part) > 0 and (is_precise or self.is_clear(part))

    def parts(self, *faults: Fault) -> list[Part]:
        """Those about these faults, at every table."""
        return [part for fault in faults for part in self._by_fault.get(fault, ()) if part in self.readings]

    def loss(self, parts: Iterable[Part]) -> float:
        """Their excess, each card's or measure's at its worst table, summed."""
        worst: dict[tuple[str, str], float] = {}
        for part in parts:
            about = part.target.key, part.card
            worst[about] = max(worst.get(about, 0.0), self.excess(part))
        return sum(worst.values())

    def suspects(self, tables: Collection[str]) -> dict[Fault, list[Part]]:
        """The cards that seem too strong at these tables, by readings that are nearly enough to tell."""
        parts = [
            part
            for part, reading in self.readings.items()
            if part.fault.kind == TOO_STRONG
            and part.table in tables
            and reach(reading) <= _NEARLY_PRECISE * part.target.margin
        ]
        return self._worst_first(p for p in parts if self.excess(p) and self.verdict(p) != MET)

    def faults(self) -> dict[Fault, list[Part]]:
        """The parts that need mending, by fault. The worst come first."""
        return self._worst_first(filter(self.needs_mending, self.readings))

    def _worst_first(self, parts: Iterable[Part]) -> dict[Fault, list[Part]]:
        faults: dict[Fault, list[Part]] = {}
        for part in sorted(parts, key=self.excess, reverse=True):
            faults.setdefault(part.fault, []).append(part)
        return faults
