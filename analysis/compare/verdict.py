"""Is an edition better than its baseline? By which goals, and what got worse?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from faceeater.analysis.compare.editions import has_moved
from faceeater.analysis.compare.summary import CompareSummary, SideEffect, VariantRow
from faceeater.analysis.findings import layout
from faceeater.analysis.findings.words import change, counted, listed
from faceeater.analysis.goals.faults import CURED, INHERITED, Fault, is_further_out
from faceeater.analysis.goals.readings import LEAST_GAMES, GoalReading, by_goal
from faceeater.analysis.impact.answer import WORTH
from faceeater.reports.document import Block, Points, Section
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import MET, MISSED, STRONGEST, SUBJECTS, UNDECIDED, WEAKEST

MOST_OTHER_CHANGES, MOST_NEW_CARDS = 4, 6
_STANDS = {MET: "now meets its goal", MISSED: "still misses its goal", UNDECIDED: "may now meet its goal"}


@dataclass(frozen=True)
class Verdict:
    """On the variant whose goals were read."""

    data: CompareSummary
    variant: VariantRow
    sizes: Sequence[int]  # at which its goals are to hold

    def section(self) -> Section:
        """It stands alone, for a reader who goes no further."""
        return Section("Verdict", self.title, self._blocks())

    @property
    def title(self) -> str:
        name = f"“{self.variant.name}”"
        if self.data.games < LEAST_GAMES:
            return f"Too few games to say whether {name} is better"
        if self._better and self._worse:
            return f"{name} is better in some ways, and worse in others"
        if self._worse:
            return f"{name} is worse, by {counted(len(self._worse), 'goal')}"
        if self._better:
            but = (
                f"but may be worse by {len(self._newly_missed)}"
                if self._newly_missed
                else "and no new fault shows"
            )
            return f"{name} is better, by {counted(len(self._better), 'goal')}, {but}"
        if self._newly_missed:
            return f"{name} may be worse, by {counted(len(self._newly_missed), 'goal')}"
        return f"{name} is not shown to be better or worse, by its goals"

    def _blocks(self) -> Iterator[Block]:
        told = {*self._better, *self._worse, *self._newly_missed}
        others = [
            each for each in self._moves if each.measure not in told and MEASURES[each.measure].moves[0]
        ]
        others.sort(key=lambda each: (each.measure != "minutes", not self._is_outward(each)))  # for the box
        own_size = self._at(self.data.scenario.players)
        lists = {
            "Better": list(self._better.values()),
            "Worse": list(self._worse.values())
            or ([] if self._newly_missed else ["Nothing, as far as these games show."]),
            "Now missed, and undecided before": list(self._newly_missed.values()),
            "Not mended": [
                self._fault(each) for each in _by_goal(self._left) if each[0].card or each[0].goal not in told
            ],
            f"New cards{own_size}": self._new_cards,
            f"Also different{own_size}": list(map(_moved, others[:MOST_OTHER_CHANGES])),
        }
        yield from (Points(label, points) for label, points in lists.items() if points)
        if not any(row.card for row in self.data.goals):
            sizes = ", or of other table sizes" if len(self.sizes) > 1 else ""
            yield f"The cards were not weighed, so this says nothing of the goals for their worth{sizes}."
        elif self._new_cards or any(fault.card for fault in self.data.faults):
            yield WORTH

    @cached_property
    def _new_cards(self) -> list[str]:
        new = [card for card in self.variant.cards if not card.before]
        worths = [f"{card.card} is worth {change(card.after)}" for card in new if card.after]
        return [f"{listed(worths, MOST_NEW_CARDS)}."] if worths else []

    @cached_property
    def _harms(self) -> list[Fault]:
        return [fault for fault in self.data.faults if fault.is_harm]

    @cached_property
    def _left(self) -> list[Fault]:
        return [f for f in self.data.faults if f.origin in (INHERITED, None) and not f.worse]

    @cached_property
    def _worse(self) -> dict[str, str]:
        """By goal: a fault that is new or graver, or a sure move away from a goal that is not met."""
        worse = {each[0].goal: self._harm(each) for each in _by_goal(self._harms)}
        if stronger := " ".join(self._stronger(self._left)):
            worse[STRONGEST] = f"{worse.get(STRONGEST, '')} {stronger}".strip()
        own_size = self._at(self.data.scenario.players)
        for move in filter(self._is_outward, self._moves):
            if (now := self._now(move.measure)) and now.status != MET:
                worse.setdefault(move.measure, f"{_moved(move, own_size)} The goal is {now.limit}.")
        return worse

    @cached_property
    def _newly_missed(self) -> dict[str, str]:
        """By goal: one that the baseline is not shown to miss, though the change is not sure either."""
        before = by_goal(self.data.goals_before)
        return {
            fault.goal: self._harm([fault])
            for fault in self._left
            if not fault.card and fault.goal not in self._worse
            if all(row.status != MISSED for row in before.get(fault.goal, fault.missed))
        }

    @cached_property
    def _moves(self) -> list[SideEffect]:
        return self.data.side_effects(self.variant)

    @cached_property
    def _better(self) -> dict[str, str]:
        """By goal: a fault that is cured, or surely less grave than it was."""
        cured = {each[0].goal: each for each in _by_goal([f for f in self.data.faults if f.origin == CURED])}
        moves, better = {each.measure: each for each in self._moves}, {}
        for key, (old, *_) in by_goal(self.data.goals_before).items():
            new, said = self._now(key), []
            if old.status == MISSED and key not in {fault.goal for fault in self._harms}:
                has_moved_in = key in moves and not self._is_outward(moves[key], old)
                if has_moved_in or (new.status == MET or is_further_out(old, new) if new else key in cured):
                    stands = _STANDS[new.status if new else MET]
                    new = new and layout.to_set_beside(by_goal(self.data.goals)[key], old)
                    said.append(f"{self._change(old, new)}, which {stands} of {(new or old).limit}.")
            if old.card and key in cured:
                gone = {card.card for card in self.variant.cards if not card.after}
                names = [f"{f.card} (out of the deck)" if f.card in gone else str(f.card) for f in cured[key]]
                said.append(f"No longer {_flaw(key)}: {listed(names, 8)}.")
            if said:
                better[key] = " ".join(said)
        return better

    def _now(self, key: str) -> GoalReading | None:
        """At the worst table."""
        return next(iter(by_goal(self.data.goals).get(key, ())), None)

    def _is_outward(self, move: SideEffect, reading: GoalReading | None = None) -> bool:
        """Whether a measure moves toward the wrong side of its goal. Inside a band, neither side is wrong."""
        if not (reading := reading or self._now(move.measure)):
            return False
        before, after = (reading.bounds.beyond(side.value) for side in (move.before, move.after))
        return after > before and (after > 0 or None in (reading.least, reading.most))

    def _stronger(self, faults: Sequence[Fault]) -> Iterator[str]:
        """The cards that were too strong already, and have gained."""
        strong, cards = {fault.card for fault in faults if fault.goal != WEAKEST}, self.variant.cards
        for card in (card for card in cards if card.card in strong and has_moved(card, len(cards))):
            if card.before and card.after and card.after.value > card.before.value:
                worth = f"from {change(card.before)} to {change(card.after)}"
                yield f"{card.card}, too strong already, grows stronger: {worth}."

    def _harm(self, faults: Sequence[Fault]) -> str:
        new, before = faults[0].missed[0], by_goal(self.data.goals_before).get(faults[0].goal)
        if faults[0].card or not before:
            return self._fault(faults)
        old = next((row for row in before if row.players == new.players), before[0])
        return f"{self._change(old, new)}, where the goal is {new.limit}."

    def _fault(self, faults: Sequence[Fault]) -> str:
        row = faults[0].missed[0]
        if faults[0].card:
            return f"{_flaw(row.goal).capitalize()}: {_cards(faults)}."
        label = SUBJECTS[row.goal].label + self._whose(row)
        return f"{label}: {_reading(row)}, where the goal is {row.limit}."

    def _change(self, old: GoalReading, new: GoalReading | None) -> str:
        label = SUBJECTS[old.goal].label
        if new and self._whose(old) == self._whose(new):
            return f"{label}{self._whose(old)}: from {_reading(old)} to {_reading(new)}"
        now = _reading(new) + self._whose(new) if new else "none"
        return f"{label}: from {_reading(old)}{self._whose(old)} to {now}"

    def _whose(self, row: GoalReading) -> str:
        return (f" ({row.card})" if row.card else "") + self._at(row.players)

    def _at(self, players: int) -> str:
        return f" at {players} players" if len({row.players for row in self.data.goals}) > 1 else ""


def _by_goal(faults: Sequence[Fault]) -> list[list[Fault]]:
    return [[each for each in faults if each.goal == key] for key in dict.fromkeys(f.goal for f in faults)]


def _flaw(goal: str) -> str:
    return "dead" if goal == WEAKEST else "too strong"


def _cards(faults: Sequence[Fault]) -> str:
    return listed(
        [f"{fault.card} (more than before)" if fault.worse else str(fault.card) for fault in faults], 8
    )


def _reading(row: GoalReading) -> str:
    cell = layout.goal_cell(row)
    return f"{cell.text} ({cell.interval})"


def _moved(move: SideEffect, where: str = "") -> str:
    measure = MEASURES[move.measure]
    before, after = (measure.text(side, brief=True) for side in (move.before, move.after))
    moved = measure.moved(move.difference.value) + where
    return f"{moved}: from {before} to {after} {measure.noun}".strip() + "."
