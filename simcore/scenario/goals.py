"""Goals: the one line between sound and faulty, for each measure and for the cards."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_GAP
from faceeater.simcore.reading.values import read_float, read_int, read_mapping
from faceeater.simcore.reading.words import match, plain, refuse, show
from faceeater.simcore.stats.estimates import Estimate

MET, MISSED, UNDECIDED = "met", "missed", "undecided"
WORST_FIRST = (MISSED, UNDECIDED, MET)
STRONGEST, STRONGEST_POINTS, WEAKEST = "strongest_card", "strongest_card_points", "weakest_card"
MAIN_GOALS = (STRONGEST, WEAKEST, "seat_gap", "no_turn", "void")  # what a search works toward, unasked
ANY = "any"


class Subject(NamedTuple):
    """What a goal can be about."""

    label: str
    unit: str  # a measure's
    default: str = ANY
    needs: str = ""
    only: str = ""  # the one side on which it can be bounded. In % it is a share of a fair chance


SUBJECTS = {
    STRONGEST: Subject("Worth of the strongest card", "excess", "<= 20%", only="<="),
    STRONGEST_POINTS: Subject("Worth of the strongest card, in points", "points", only="<="),
    WEAKEST: Subject("Worth of the weakest Power Card", "excess", ">= 2%", only=">="),
    "seat_gap": Subject(SEAT_GAP.label, SEAT_GAP.unit, SEAT_GAP.goal, SEAT_GAP.needs, "<="),
} | {key: Subject(each.label, each.unit, each.goal, each.needs) for key, each in MEASURES.items()}

_NUMBER = r"([-+]?\s?[\d.,]+)\s*(%|pp|[a-z]+)??"
_SIDES = {"<=": r"<=?|=<|≤|at most|under|below|max", ">=": r">=?|=>|≥|at least|over|above|min"}
_RANGE = re.compile(rf"(?:from |between )?{_NUMBER}\s*(?:to|and|\.\.|-)\s*{_NUMBER}")


@dataclass(frozen=True)
class Goal:
    """Bounds on one number. They may be `relative` to a fair chance: "times" it, or "plus" it."""

    key: str
    least: float = -math.inf
    most: float = math.inf
    relative: str = ""

    @classmethod
    def between(cls, key: str, least: float | None, most: float | None, relative: str = "") -> "Goal":
        """From bounds as results store them, where None is no bound."""
        return cls(key, -math.inf if least is None else least, math.inf if most is None else most, relative)

    @property
    def stored_bounds(self) -> tuple[float | None, float | None]:
        """The least and the most, as `between` takes them."""
        least, most = (bound if math.isfinite(bound) else None for bound in (self.least, self.most))
        return least, most

    @property
    def bounded(self) -> bool:
        return math.isfinite(self.least) or math.isfinite(self.most)

    def at(self, players: int) -> "Goal":
        """The same in the number's own unit, for one size of table."""
        if self.relative == "times":
            return Goal(self.key, self.least / players, self.most / players)
        even = 1 / players if self.relative else 0
        return Goal(self.key, self.least + even, self.most + even)

    def on_own_scale(self, reading: Estimate, players: int) -> Estimate:
        """A number at one size of table, as the bounds count it."""
        if self.relative == "plus":
            even = 1 / players
            return Estimate(reading.value - even, reading.low - even, reading.high - even, reading.n)
        return reading.scaled(players) if self.relative else reading

    def status(self, reading: Estimate) -> str:
        """Met or missed only if the whole interval says so."""
        if math.isnan(reading.value):
            return UNDECIDED
        if self.least <= reading.low and reading.high <= self.most:
            return MET
        return MISSED if reading.low > self.most or reading.high < self.least else UNDECIDED

    def beyond(self, value: float) -> float:
        """How far a value is outside the bounds; below zero, how far inside."""
        return -math.inf if math.isnan(value) else max(value - self.most, self.least - value)

    def text(self, unit: str, *, in_words: bool = False) -> str:
        """As a scenario states it, or as it reads in a sentence."""
        sign = {"share": "%", "excess": " pp"}.get(unit, "")
        sign = {"times": "%", "plus": " pp"}.get(self.relative, sign)
        digits = 3 if in_words and sign else 10
        least, most = (f"{bound * (100 if sign else 1):.{digits}g}" for bound in (self.least, self.most))
        at_least, at_most = ("at least", "at most") if in_words else (">=", "<=")
        even = "even + " if self.relative == "plus" else ""
        if math.isinf(self.least):
            return f"{at_most} {even}{most}{sign}" if self.bounded else ANY
        return f"{at_least} {even}{least}{sign}" if math.isinf(self.most) else f"{least} to {most}{sign}"


@dataclass(frozen=True)
class Goals:
    """A scenario's `[goals]`: the table sizes, and the bounds that it states."""

    players: tuple[int, ...] = ()
    stated: tuple[Goal, ...] = ()

    @cached_property
    def in_force(self) -> dict[str, Goal]:
        """The defaults with what is stated laid over them, the main goals first."""
        goals = {key: read_goal(key, SUBJECTS[key].default) for key in (*MAIN_GOALS, *SUBJECTS)}
        goals |= {goal.key: goal for goal in self.stated}
        return {key: goal for key, goal in goals.items() if goal.bounded}

    def states(self, key: str) -> bool:
        return any(goal.key == key for goal in self.stated)

    def stating(self, *goals: Goal) -> "Goals":
        """With these in place of any on the same subjects."""
        return Goals(self.players, tuple({goal.key: goal for goal in (*self.stated, *goals)}.values()))

    def to_dict(self) -> dict[str, Any]:
        """As in a scenario file."""
        sizes = {"players": list(self.players)} if self.players else {}
        return sizes | {goal.key: goal.text(SUBJECTS[goal.key].unit) for goal in self.stated}


def edit_goals(goals: Goals, edits: object) -> Goals:
    """The goals after a `[goals]` table."""
    if isinstance(edits, Goals):
        return edits
    seen = set()
    for typed, value in read_mapping(edits, "goals").items():
        key = match(typed, ["players", *SUBJECTS], "goal", "goals")
        if key in seen:
            refuse("goals", f'"{key}" is given twice, the second time as {show(typed)}. Keep one.')
        seen.add(key)
        if key == "players":
            goals = Goals(read_sizes(value, "goals.players"), goals.stated)
        else:
            goals = goals.stating(read_goal(key, value))
    return goals


def read_sizes(value: object, where: str) -> tuple[int, ...]:
    """Table sizes, from a number, a list, "2,3,4" or "2 to 6"."""
    sizes: list[int] = []
    for part in value if isinstance(value, list | tuple | range) else re.split(r"[,;]", str(value)):
        ends = re.split(r"(?<=\d)\s*(?:to|\.\.|-)", plain(part)) if isinstance(part, str) else [part]
        first, last = (read_int(end, where, MIN_PLAYERS, MAX_PLAYERS) for end in (ends[0], ends[-1]))
        sizes += range(min(first, last), max(first, last) + 1)
    return tuple(dict.fromkeys(sizes))


def read_goal(key: str, written: object, where: str = "", subject: Subject | None = None) -> Goal:
    """From the like of "<= 10%", "15 to 25", ">= even + 5 pp" or "any"."""
    where, subject, text = where or f"goals.{key}", subject or SUBJECTS[key], plain(str(written))
    if text in (ANY, "none", "off"):
        return Goal(key)
    for side, words in _SIDES.items():
        found = re.fullmatch(rf"(?:{words})\s*(even\s*\+\s*)?{_NUMBER}", text)
        if found and subject.only in ("", side) and (subject.unit == "share" or not found[1]):
            bound = _read_bound(found[2], found[3], subject, where)
            of_fair = subject.only and subject.unit == "excess" and found[3] != "pp"
            relative = "plus" if found[1] else "times" if of_fair else ""
            return (
                Goal(key, -math.inf, bound, relative)
                if side == "<="
                else Goal(key, bound, math.inf, relative)
            )
    if (found := _RANGE.fullmatch(text)) and not subject.only:
        least = _read_bound(found[1], found[2] or found[4], subject, where)
        most = _read_bound(found[3], found[4] or found[2], subject, where)
        if least >= most:
            refuse(where, f"in {show(written)} the least is not below the most. Leave room between them.")
        return Goal(key, least, most)
    sign = "%" if subject.unit in ("share", "excess") else ""
    forms = f'"{subject.only} 10{sign}"' if subject.only else f'"<= 10{sign}", ">= 10{sign}", "5 to 10{sign}"'
    refuse(where, f'expected a bound such as {forms} or "any", in quotes; got {show(written)}.')


def _read_bound(number: str, sign: str | None, subject: Subject, where: str) -> float:
    number = number.replace(" ", "")
    if subject.unit not in ("share", "excess"):
        if sign and not (subject.unit + " points").count(sign.removesuffix("s")[:3]):
            refuse(where, f"this is not counted in {show(sign)}. Give the number alone.")
        return read_float(number, where, -(10**9), 10**9)
    if sign not in (None, "%", "pp"):
        refuse(where, f"this is a share, not {show(sign)}. Write {number}%.")
    value = read_float(number, where, -(10**9), 10**9)
    if not sign and abs(value) > 1:
        refuse(where, f"a share is at most 1. For a percentage, write {number}%.")
    least = 0 if subject.unit == "share" else -100
    return read_float(number, where, least, 600 if subject.only else 100) / 100 if sign else value
