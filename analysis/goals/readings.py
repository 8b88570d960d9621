"""Each goal's reading and status, at each table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from faceeater.analysis.tally.worth import Worth
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.scenario.goals import (
    MET,
    MISSED,
    STRONGEST,
    STRONGEST_POINTS,
    SUBJECTS,
    UNDECIDED,
    WEAKEST,
    WORST_FIRST,
    Goal,
    Goals,
)
from faceeater.simcore.stats.estimates import Estimate

LEAST_GAMES = 100  # with fewer, the intervals themselves are too rough to claim anything by


@dataclass(frozen=True, eq=False)
class Measured:
    """What the games at one table showed, on 95% intervals."""

    game: Game
    measures: Mapping[str, Estimate]  # and `seat_gap`
    cards: Mapping[str, Worth] = field(default_factory=dict)


class GoalReading(Struct, frozen=True, omit_defaults=True):
    """How a goal stands at one table. The reading and its bounds are on the goal's own scale."""

    goal: str
    players: int
    policy: str
    reading: Estimate
    status: str
    least: float | None
    most: float | None
    of_fair_chance: bool = False
    card: str | None = None
    origin: str | None = None

    @property
    def in_own_unit(self) -> Estimate:
        """The reading in win share, where the goal is a share of a fair chance."""
        return self.reading.scaled(1 / self.players) if self.of_fair_chance else self.reading

    @property
    def bounds(self) -> Goal:
        """On the scale of `in_own_unit`."""
        relative = "times" if self.of_fair_chance else ""
        return Goal.between(self.goal, self.least, self.most, relative).at(self.players)

    @property
    def limit(self) -> str:
        """The goal in words."""
        return self.bounds.text(SUBJECTS[self.goal].unit, in_words=True)


def table_name(policy: str, players: int, sizes: Iterable[int]) -> str:
    """Such as "learned"; with its size, if tables of several `sizes` were played."""
    return f"{policy} at {players}" if len(set(sizes)) > 1 else policy


def by_name(tables: Sequence[Measured]) -> dict[str, Measured]:
    """The tables under their names."""
    sizes = [table.game.players for table in tables]
    return {table_name(table.game.policy_names, table.game.players, sizes): table for table in tables}


def overall(readings: Iterable[GoalReading]) -> str:
    """The status of one goal over its tables, or of several goals."""
    found = {reading.status for reading in readings}
    return MISSED if MISSED in found else MET if found <= {MET} else UNDECIDED


def by_goal(readings: Sequence[GoalReading]) -> dict[str, list[GoalReading]]:
    """The readings of each goal, from the worst table."""

    def badness(row: GoalReading) -> tuple[int, float]:
        return WORST_FIRST.index(row.status), -row.bounds.beyond(row.in_own_unit.value) * row.players

    keys = dict.fromkeys(row.goal for row in readings)
    return {key: sorted((row for row in readings if row.goal == key), key=badness) for key in keys}


def judged(worth: Estimate, cards: int, tables: int) -> Estimate:
    """A card's worth, on the interval that verdicts rest on.

    To show that it is over a line is to pick among all cards and tables. To show that it is under, every
    table must agree, so only the cards count.
    """
    return worth.widened(cards * tables, cards)


def read_goals(goals: Goals, tables: Sequence[Measured]) -> list[GoalReading]:
    """Every goal that these games can speak to. The measures' intervals hold together, as do the cards'."""
    asked = [
        (goal, table)
        for key, goal in goals.in_force.items()
        for table in tables
        if key in table.measures and (goals.states(key) or table.game.has(SUBJECTS[key].needs))
    ]
    rows = list(_card_readings(goals, [table for table in tables if table.cards]))
    for goal, table in asked:
        found = table.measures[goal.key]
        if goal.key in MEASURES:  # the seat gap's interval already allows for the choice of seats
            found = MEASURES[goal.key].possible(found.widened(len(asked)))
        rows.append(_reading(goal, table.game, found))
    return rows


def read_cards(goals: Goals, tables: Sequence[Measured]) -> list[GoalReading]:
    """Each card by itself: against the ceilings at every table, and against the floor where it does best."""
    tables = [table for table in tables if table.cards]
    ceilings = [
        _reading(goal, table.game, found, card)
        for goal, table, cards in _under_ceilings(goals, tables)
        for card, found in cards.items()
    ]
    return [*ceilings, *(row for row, _ in _at_best_tables(goals, tables))]


def _card_readings(goals: Goals, tables: Sequence[Measured]) -> Iterator[GoalReading]:
    for goal, table, cards in _under_ceilings(goals, tables):
        top = max(cards, key=lambda card: cards[card].rank)
        yield _reading(goal, table.game, Estimate.largest(cards.values()), top)
    if best := list(_at_best_tables(goals, tables)):
        row, game = min(best, key=lambda pair: pair[0].reading.rank)
        least = Estimate.largest(each.reading.scaled(-1) for each, _ in best).scaled(-1)
        yield _on_goals_scale(goals.in_force[WEAKEST], game, least, row.card)


def _under_ceilings(
    goals: Goals, tables: Sequence[Measured]
) -> Iterator[tuple[Goal, Measured, dict[str, Estimate]]]:
    for subject, key in ((STRONGEST, "worth"), (STRONGEST_POINTS, "worth_points")):
        for table in tables if subject in goals.in_force else ():
            family = len(table.cards), len(tables)
            cards = {name: judged(getattr(card, key), *family) for name, card in table.cards.items()}
            yield goals.in_force[subject], table, cards


def _at_best_tables(goals: Goals, tables: Sequence[Measured]) -> Iterator[tuple[GoalReading, Game]]:
    """Each Power Card against the floor, with the table where it does best."""
    if not (goal := goals.in_force.get(WEAKEST)):
        return
    at_tables: dict[str, list[tuple[GoalReading, Game]]] = {}
    for table in tables:
        for name in (card.name for card in table.game.cards if card.is_power and card.name in table.cards):
            worth = judged(table.cards[name].worth, len(table.cards), len(tables))
            at_tables.setdefault(name, []).append((_reading(goal, table.game, worth), table.game))
    for name, rows in at_tables.items():
        _, game = max(rows, key=lambda pair: pair[0].reading.rank)
        yield _on_goals_scale(goal, game, Estimate.largest(row.reading for row, _ in rows), name), game


def _on_goals_scale(goal: Goal, game: Game, found: Estimate, card: str | None) -> GoalReading:
    """As `_reading`, for a number that is already a share of a fair chance if the goal is."""
    return _reading(goal, game, found.scaled(1 / game.players) if goal.relative == "times" else found, card)


def _reading(goal: Goal, game: Game, found: Estimate, card: str | None = None) -> GoalReading:
    of_fair_chance, here = goal.relative == "times", goal.at(game.players)
    bounds = goal if of_fair_chance else here
    return GoalReading(
        goal.key,
        game.players,
        game.policy_names,
        found.scaled(game.players) if of_fair_chance else found,
        here.status(found) if found.n >= LEAST_GAMES else UNDECIDED,
        *bounds.stored_bounds,
        of_fair_chance,
        card,
    )
