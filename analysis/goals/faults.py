"""A game's faults, and whether it brought them in or inherited them from the game that it was made from."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from faceeater.analysis.goals.cards import MARGIN, POINTS_MARGIN
from faceeater.analysis.goals.readings import GoalReading, Measured, by_goal, read_cards, read_goals
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_GAP
from faceeater.simcore.scenario.goals import MET, MISSED, STRONGEST_POINTS, WEAKEST, Goals

NEW, INHERITED, CURED = "new", "inherited", "cured"

Subject = tuple[str, str | None]  # a goal, and for one about cards, the card


class Fault(Struct, frozen=True, omit_defaults=True):
    """A goal that is surely missed; for a goal about cards, by one `card`.

    `missed` holds its readings at the tables that miss it, the worst first. Those of a cured fault are the
    earlier game's.
    """

    goal: str
    card: str | None
    missed: list[GoalReading]
    origin: str | None = None  # None if there is no earlier game to set it against
    worse: bool = False  # inherited, and at some table surely graver than it was

    @property
    def is_harm(self) -> bool:
        """Whether the changes brought it in, or made it worse."""
        return self.origin == NEW or self.worse


def find_faults(goals: Goals, tables: Sequence[Measured], before: Sequence[Measured] = ()) -> list[Fault]:
    """Every fault at these tables. With the same tables of an earlier game, each has its origin.

    A fault is new if its card is, or if the earlier game did not miss that goal and surely stood better. It
    is cured if the earlier game had it, and this one surely meets the goal or lacks what it was about.
    """
    now, then = _by_subject(goals, tables), _by_subject(goals, before)
    measured = {key for table in before for key in table.measures}
    was_weighed = any(table.cards for table in before)
    faults = []
    for (goal, card), rows in now.items():
        if missed := _missed(rows):
            is_comparable = was_weighed if card else goal in measured
            origin = _origin(missed, then.get((goal, card), ())) if is_comparable else None
            worse = origin == INHERITED and any(_is_worse(row, then[goal, card]) for row in missed)
            faults.append(Fault(goal, card, missed, origin, worse))
    for subject, rows in then.items():
        if (missed := _missed(rows)) and all(row.status == MET for row in now.get(subject, ())):
            faults.append(Fault(*subject, missed, CURED))
    return faults


def with_origins(goals: Goals, tables: Sequence[Measured], before: Sequence[Measured]) -> list[GoalReading]:
    """As `read_goals`, and each missed goal has the origin of its fault; of several cards, the worst's."""
    faults = [fault for fault in find_faults(goals, tables, before) if fault.origin != CURED]

    def origin(row: GoalReading) -> str | None:
        origins = {
            each: fault.origin
            for fault in faults
            for each in fault.missed
            if each.goal == row.goal and (row.goal == WEAKEST or _table(each) == _table(row))
        }
        return origins[by_goal(list(origins))[row.goal][0]] if origins else None

    return [
        replace(row, origin=origin(row)) if row.status == MISSED else row for row in read_goals(goals, tables)
    ]


def is_further_out(row: GoalReading, other: GoalReading) -> bool:
    """Whether a reading is surely further outside its goal than another, by enough to matter."""
    bounds, found = row.bounds, row.in_own_unit
    old = other.reading.scaled(1 / row.players) if row.of_fair_chance else other.reading
    if found.value > bounds.most:
        return found.low - old.high > margin_of(row)
    return found.value < bounds.least and old.low - found.high > margin_of(row)


def _by_subject(goals: Goals, tables: Sequence[Measured]) -> dict[Subject, list[GoalReading]]:
    rows = [*read_cards(goals, tables), *(row for row in read_goals(goals, tables) if not row.card)]
    found: dict[Subject, list[GoalReading]] = {}
    for row in rows:
        found.setdefault((row.goal, row.card), []).append(row)
    return found


def _missed(rows: Sequence[GoalReading]) -> list[GoalReading]:
    return [row for each in by_goal(rows).values() for row in each if row.status == MISSED]


def _origin(missed: Sequence[GoalReading], before: Sequence[GoalReading]) -> str:
    """What the earlier game may have had as well is not laid to the changes."""
    if any(row.status == MISSED for row in before):
        return INHERITED
    return NEW if not before or any(_is_worse(row, before) for row in missed) else INHERITED


def _is_worse(row: GoalReading, before: Sequence[GoalReading]) -> bool:
    return any(old.status == MET or is_further_out(row, old) for old in _alike(row, before))


def _alike(row: GoalReading, before: Sequence[GoalReading]) -> Iterator[GoalReading]:
    """The earlier reading at the same table; or else the only one, since its players may differ."""
    same_size = [old for old in before if old.players == row.players or row.goal == WEAKEST]
    return (old for old in same_size if len(same_size) == 1 or old.policy == row.policy)


def _table(row: GoalReading) -> tuple[int, str]:
    return row.players, row.policy


def margin_of(row: GoalReading) -> float:
    """The least change in a reading that matters, in its own unit."""
    if row.card:
        return POINTS_MARGIN if row.goal == STRONGEST_POINTS else MARGIN / row.players
    return MEASURES.get(row.goal, SEAT_GAP).margin
