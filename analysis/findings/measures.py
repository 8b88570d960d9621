"""The one finding about a measure, and its figure, at one table or at several."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from faceeater.analysis.findings.context import context, sources
from faceeater.analysis.findings.finding import ASIDE, NOTABLE, ROUTINE, Question
from faceeater.analysis.findings.layout import axis_label, defined
from faceeater.analysis.findings.words import listed, rough, sentence
from faceeater.analysis.goals.readings import GoalReading, Measured, by_name, table_name
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Figure, Finding
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_GAP
from faceeater.simcore.measures.games import ENDINGS
from faceeater.simcore.measures.measure import Measure
from faceeater.simcore.scenario.goals import MAIN_GOALS, MET, MISSED, UNDECIDED
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

DEPENDS = "depends on who is playing"
FAR_APART = 0.25  # a figure turns on the players if one table's is surely this much above another's
RECORDS = MEASURES | {SEAT_GAP.key: SEAT_GAP}
SOURCES_BESIDE = 3  # with several tables; one table has room for all
_TELLING = ("power_card_points", "terminator")  # the larger these are, the more they say about the game
# A figure that is not listed here is named after its measure's key, and shows that measure alone.
_FIGURE_NAMES = {
    "first_seat_advantage": "first-seat",
    "went_out": "endings",
    "stalled": "stalls",
    "power_card_points": "sources",
    "early_leader_wins": "comebacks",
    "decided_at": "decided",
}
_DRAWN_BESIDE = {
    "went_out": ENDINGS[1:],
    "early_leader_wins": ("late_leader_wins", "comebacks"),
    "void": ("tied",),
}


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

    def finding(self) -> Finding:
        """A verdict leads the title only if every table surely gives it."""
        measure, (missed, met, whether) = self.measure, self._verdicts
        sizes = {table.game.players for table in self.tables.values()}
        depends = DEPENDS if len(sizes) == 1 else "depends on the table"
        if self.is_split and whether:
            title = self._title(f"{whether} {depends}", self.tables)
        elif self.depends:
            title = f"{self._title('', self.tables)}, which {depends}"
        else:
            leads = {MISSED: missed, MET: met, UNDECIDED: whether and f"{whether} is undecided"}
            title = self._title(leads[self.statuses.pop()] if len(self.statuses) == 1 else "", self.tables)
        detail = [
            f"{measure.label}: {each_table(self.by_table, partial(measure.text, brief=True))}.",
            *self._against_goal(),
            *context(measure.key, self.scenario, list(self.tables.values())),
        ]
        name = _FIGURE_NAMES.get(measure.key, measure.key.replace("_", "-"))
        question = Question(name, f"much about {measure.phrase}", roughest(self.by_table), measure.noun)
        return question.answer(self._titled(title), self._titled(" ".join(detail)), self._weight())

    def figure(self) -> Figure:
        """The measure at each table, beside those that belong with it."""
        measure, beside = self.measure, self._beside()
        if beside:
            rows = [
                Row(
                    self._titled(RECORDS[key].label),
                    table.measures[key],
                    name if len(self.tables) > 1 else "",
                )
                for key in (measure.key, *beside)
                for name, table in self.tables.items()
            ]
        elif len(self.tables) > 1:
            rows = [Row(name, found) for name, found in self.by_table.items()]
        else:
            rows = [Row(self._titled(measure.label), found) for found in self.by_table.values()]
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
        return Figure(self.finding(), chart, self._titled(defined(measure)))

    def _titled(self, text: str) -> str:
        return with_titles(text, self.scenario.cards)

    def _beside(self) -> list[str]:
        """Less what never happened, such as the ending by a card that the deck lacks."""
        tables, keys = list(self.tables.values()), _DRAWN_BESIDE.get(self.measure.key, ())
        if self.measure.key == "power_card_points":
            keys = tuple(sources(tables[0].measures)[: SOURCES_BESIDE if len(tables) > 1 else None])
        return [key for key in keys if any(table.measures[key].rank > 0 for table in tables)]

    @property
    def _verdicts(self) -> tuple[str, str, str]:
        """They are worded for the default goal, and might say the opposite of another."""
        return ("", "", "") if self.scenario.goals.states(self.measure.key) else self.measure.verdicts

    def _title(self, lead: str, tables: Iterable[str]) -> str:
        value = span({name: self.by_table[name] for name in tables}, self.measure.unit)
        fact = self.measure.fact.format(value) if self.measure.fact else f"{self.measure.label}: {value}"
        return f"{lead}: {fact}" if lead else sentence(fact)

    def _against_goal(self) -> Iterator[str]:
        limits = {goal.limit for goal in self.goals.values()}
        goal = f"The goal, {limits.pop()}," if len(limits) == 1 else "The goal"
        if len(self.statuses) == 1:
            yield f"{goal} is {self.statuses.pop()}."
        elif self.missed_at:
            yield f"{goal} is missed under {listed(self.missed_at, 6)}."
        elif open_at := [name for name, reading in self.goals.items() if reading.status != MET]:
            yield f"{goal} is undecided under {listed(open_at, 6)}."

    def _weight(self) -> float:
        if self.missed_at:
            miss = max(goal.bounds.beyond(goal.in_own_unit.value) for goal in self.goals.values())
            size = min(miss / (30 * self.measure.margin), 1) * len(self.missed_at) / len(self.goals)
            return NOTABLE + 0.4 + size + (0.3 if self.measure.key in MAIN_GOALS else 0)
        if self.measure.key in _TELLING:
            return ROUTINE + 0.2 + max(each.rank for each in self.by_table.values())
        if self.measure.key == "minutes" or (self.statuses == {MET} and self.measure.verdicts[1]):
            return ROUTINE + 0.25
        # That the game does not break down is no news, nor is an open question.
        return ASIDE if self.goals else ROUTINE + 0.15


def claims(scenario: Scenario, tables: Sequence[Measured], goals: Sequence[GoalReading]) -> dict[str, Claim]:
    """A claim for each measure that has words of its own or a goal, and a meaning in this game."""
    named, sizes, found = by_name(tables), [table.game.players for table in tables], {}
    for key, measure in RECORDS.items():
        rows = {table_name(row.policy, row.players, sizes): row for row in goals if row.goal == key}
        where = {
            name: table
            for name, table in named.items()
            if (measure.fact or name in rows) and _says_something(measure, table, rows.get(name))
        }
        if where:
            found[key] = Claim(measure, scenario, where, {name: rows[name] for name in where if name in rows})
    return found


def _says_something(measure: Measure, table: Measured, goal: GoalReading | None) -> bool:
    """A goal is heeded even in a game that lacks what its measure needs, if there is anything to count."""
    if measure.key not in table.measures or math.isnan(value := table.measures[measure.key].value):
        return False
    return table.game.has(measure.needs) or (goal is not None and (value != 0 or goal.status == MISSED))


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
    gap = ", " if any(name[-1:].isdigit() for name in estimates) else " "  # or two numbers would run together
    return "; ".join(f"{name}{gap}{write(each)}" for name, each in estimates.items())


def roughest(estimates: Mapping[str, Estimate]) -> Estimate:
    return max(estimates.values(), key=lambda each: each.half_width)
