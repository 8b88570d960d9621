"""The one finding about a measure, and its figure, at one table or at several."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from faceeater.analysis.findings.finding import ASIDE, NOTABLE, ROUTINE, Question
from faceeater.analysis.findings.layout import axis_label, defined
from faceeater.analysis.findings.words import listed, plain_share, rough, sentence
from faceeater.analysis.goals.readings import GoalReading, Measured, by_name, table_name
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Figure, Finding
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_GAP
from faceeater.simcore.measures.measure import Measure
from faceeater.simcore.scenario.goals import MAIN_GOALS, MET, MISSED
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

DEPENDS = "depends on who is playing"
FAR_APART = 0.25  # a figure turns on the players if one table's is surely this much above another's
RECORDS = MEASURES | {SEAT_GAP.key: SEAT_GAP}


@dataclass(frozen=True)
class Claim:
    """What one measure shows, at the tables where it has a meaning, set against its goal."""

    measure: Measure
    scenario: Scenario
    tables: Mapping[str, Measured]
    goals: Mapping[str, GoalReading]  # by table; empty if it has no goal

    @cached_property
    def by_table(self) -> dict[str, Estimate]:
        return {name: table.measures[self.measure.key] for name, table in self.tables.items()}

    @property
    def missed_at(self) -> list[str]:
        return [name for name, goal in self.goals.items() if goal.status == MISSED]

    @property
    def statuses(self) -> set[str]:
        return {goal.status for goal in self.goals.values()}

    @property
    def is_split(self) -> bool:
        """Whether one table surely meets the goal and another surely misses it, by more than a hair."""
        return self.statuses >= {MET, MISSED} and apart(self.by_table) > self.measure.margin

    @property
    def depends(self) -> bool:
        """Whether the answer turns on the table."""
        least = min(abs(each.high) for each in self.by_table.values())
        is_far = apart(self.by_table) > max(self.measure.margin, FAR_APART * least)
        return self.is_split or (is_far and self.statuses not in ({MET}, {MISSED}))

    @property
    def problem(self) -> str:
        """The fault, with its size at the tables that show it."""
        return self._title(self._verdicts[0], self.missed_at)

    def finding(self, figure: str) -> Finding:
        """A verdict leads the title only if every table surely gives it."""
        measure, (missed, met, whether) = self.measure, self._verdicts
        depends = (
            DEPENDS if len({t.game.players for t in self.tables.values()}) == 1 else "depends on the table"
        )
        if self.is_split and whether:
            title = self._title(f"{whether} {depends}", self.tables)
        elif self.depends:
            title = f"{self._title('', self.tables)}, which {depends}"
        else:
            lead = missed if self.statuses == {MISSED} else met if self.statuses == {MET} else ""
            title = self._title(lead, self.tables)
        figures = each_table(self.by_table, partial(measure.text, brief=True))
        detail = [f"{measure.label}: {figures}.", self._context(), self._against_goal()]
        question = Question(figure, f"much about {measure.phrase}", roughest(self.by_table), measure.noun)
        return question.answer(title, " ".join(filter(None, detail)), self._weight())

    def figure(self, name: str, beside: Sequence[str] = ()) -> Figure:
        """With the measures that are drawn `beside` it."""
        measure, several = self.measure, len(self.tables) > 1
        rows = [
            Row(table_name, found)
            if several and not beside
            else Row(label, found, table_name if several else "")
            for key in (measure.key, *beside)
            for table_name, table in self.tables.items()
            if key in table.measures
            for label, found in [(RECORDS[key].label, table.measures[key])]
        ]
        axis = "Share" if beside else axis_label(measure)
        chart = Dots(rows, axis, measure.percent, measure.signed, bars=not measure.signed)
        if len(bounds := {goal.bounds for goal in self.goals.values()}) == 1:
            (goal,) = bounds
            if math.isfinite(goal.most - goal.least):
                chart = replace(chart, band=(goal.least, goal.most, "The goal"))
            else:
                at = goal.most if math.isfinite(goal.most) else goal.least
                chart = replace(
                    chart, reference=(at, f"The goal for “{measure.label}”" if beside else "The goal")
                )
        return Figure(self.finding(name), chart, defined(measure))

    @property
    def _verdicts(self) -> tuple[str, str, str]:
        """They are worded for the default goal, and might say the opposite of another."""
        return ("", "", "") if self.scenario.goals.states(self.measure.key) else self.measure.verdicts

    def _title(self, lead: str, tables: Sequence[str] | Mapping[str, object]) -> str:
        value = span({name: self.by_table[name] for name in tables}, self.measure.unit)
        fact = self.measure.fact.format(value) if self.measure.fact else f"{self.measure.label}: {value}"
        return f"{lead}: {fact}" if lead else sentence(fact)

    def _context(self) -> str:
        if self.measure.key == "minutes":
            seconds = self.scenario.seconds
            return (
                f"That assumes {seconds.round} seconds to deal and score, {seconds.turn} for a turn, "
                f"{seconds.card} for a Power Card and {seconds.exchange} to settle it. The range leaves "
                "out any error in those guesses; a scenario can set its own."
            )
        sizes = {table.game.players for table in self.tables.values()}
        if self.measure.key in ("early_leader_wins", "pile_on") and len(sizes) == 1:
            return f"An even share is {plain_share(1 / sizes.pop())}."
        return ""

    def _against_goal(self) -> str:
        if not self.goals:
            return ""
        limits = dict.fromkeys(goal.limit for goal in self.goals.values())
        goal = f"The goal, {next(iter(limits))}," if len(limits) == 1 else "The goal"
        if len(self.statuses) == 1:
            return f"{goal} is {self.statuses.pop()}."
        if self.missed_at:
            return f"{goal} is missed under {listed(self.missed_at, 6)}."
        return (
            f"{goal} is undecided under {listed([n for n, g in self.goals.items() if g.status != MET], 6)}."
        )

    def _weight(self) -> float:
        if self.missed_at:
            miss = max(goal.bounds.beyond(goal.in_own_unit.value) for goal in self.goals.values())
            size = min(miss / (30 * self.measure.margin), 1) * len(self.missed_at) / len(self.goals)
            return NOTABLE + 0.4 + size + (0.3 if self.measure.key in MAIN_GOALS else 0)
        if self.goals:  # that the game does not break down is no news, nor is an open question
            return ROUTINE + 0.3 if self.statuses == {MET} and self.measure.verdicts[1] else ASIDE
        largest = max(each.rank for each in self.by_table.values())
        return ROUTINE + (largest / 2 if self.measure.percent else 0.1)


def claims(scenario: Scenario, tables: Sequence[Measured], goals: Sequence[GoalReading]) -> dict[str, Claim]:
    """A claim for each measure that has words of its own or a goal, and a meaning in this game."""
    named, sizes, found = by_name(tables), [table.game.players for table in tables], {}
    for key, measure in RECORDS.items():
        rows = {table_name(row.policy, row.players, sizes): row for row in goals if row.goal == key}
        where = {
            name: table
            for name, table in named.items()
            if key in table.measures and not math.isnan(table.measures[key].value)
            if name in rows or (measure.fact and table.game.has(measure.needs))
        }
        if where:
            found[key] = Claim(measure, scenario, where, {name: rows[name] for name in where if name in rows})
    return found


def span(estimates: Mapping[str, Estimate], unit: str = "share") -> str:
    """Such as "25 to 38%", or "25%" if the tables round to one figure."""
    least, most = (pick(estimates.values(), key=lambda each: each.rank) for pick in (min, max))
    percent = unit in ("share", "excess")
    ends = [rough(each, percent=percent).removesuffix("%") if each.value else "0" for each in (least, most)]
    if unit == "share" and 0 < least.value < 0.001 < most.value / 10:
        ends[0] = "almost 0"
    if unit == "excess":
        ends = [end if end.startswith("-") or not float(end) else f"+{end}" for end in ends]
    return " to ".join(dict.fromkeys(ends)) + {"share": "%", "excess": " pp"}.get(unit, "")


def apart(estimates: Mapping[str, Estimate]) -> float:
    """How far the highest table surely is above the lowest."""
    return max(each.low for each in estimates.values()) - min(each.high for each in estimates.values())


def each_table(estimates: Mapping[str, Estimate], write: Callable[[Estimate], str], most: int = 6) -> str:
    """Each table's figure; of many, the lowest and the highest."""
    if len(estimates) == 1:
        return write(*estimates.values())
    if len(estimates) > most:
        least, *_, largest = sorted(estimates, key=lambda name: estimates[name].rank)
        return f"from {write(estimates[least])} under {least} to {write(estimates[largest])} under {largest}"
    return "; ".join(f"{name} {write(each)}" for name, each in estimates.items())


def roughest(estimates: Mapping[str, Estimate]) -> Estimate:
    return max(estimates.values(), key=lambda each: each.half_width)
