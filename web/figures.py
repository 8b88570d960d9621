"""A look at the scenario, set against its goals and laid out for the pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from faceeater.analysis.findings.layout import goal_cell
from faceeater.analysis.goals.cards import SOUND, Lines, Verdict, advice_on, judge_card, verdict_meanings
from faceeater.analysis.goals.faults import INHERITED, Fault, find_faults, with_origins
from faceeater.analysis.goals.readings import GoalReading, by_goal, by_name, overall, table_name
from faceeater.analysis.impact.answer import label
from faceeater.analysis.impact.looks import Look
from faceeater.reports.tables import Cell, change_cell
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.scenario.goals import SUBJECTS, UNDECIDED, WORST_FIRST, Goals
from faceeater.simcore.stats.estimates import Estimate

_SCALE = (-0.15, 0.55)  # of a fair chance, from one end of a meter to the other


class Meter(NamedTuple):
    """Places along a small drawing of a worth, in hundredths of its length."""

    low: float
    value: float
    high: float
    zero: float
    dead: float
    strong: float

    @classmethod
    def of(cls, worth: Estimate, goals: Goals, players: int) -> "Meter":
        lines, (left, right) = Lines.of(goals, players), _SCALE
        goal = -1 if lines.dead is None else lines.dead, 1 if lines.strong is None else lines.strong
        shares = (
            (each * players - left) / (right - left) for each in (worth.low, worth.rank, worth.high, 0, *goal)
        )
        return cls(*(round(100 * min(max(share, 0.02), 0.98), 1) for share in shares))


class CardFigures(NamedTuple):
    verdict: Verdict
    label: str
    own: Cell | None  # at the scenario's own table, if it is dealt there
    best: Cell
    meter: Meter
    advice: str


class GoalRow(NamedTuple):
    label: str
    status: str
    worst: GoalReading
    reading: Cell
    table: str
    is_inherited: bool  # from the printed game, and no worse now


@dataclass(frozen=True)
class Figures:
    look: Look
    goals: Goals
    cards: dict[str, CardFigures]
    rows: Sequence[GoalRow]
    harms: Sequence[Fault] | None  # the faults that the edits bring in; None until that is known
    meanings: dict[str, str]  # of the verdicts

    @property
    def own(self) -> dict[str, str]:
        """The verdicts on the designer's own cards."""
        names = (card.name for card in self.look.tables[0].game.cards if card not in PRINTED_CARDS)
        return {name: self.cards[name].verdict.verdict for name in names if name in self.cards}

    @property
    def undecided(self) -> list[str]:
        return [name for name, verdict in self.own.items() if verdict == UNDECIDED]

    @property
    def own_are_sound(self) -> bool:
        return set(self.own.values()) == {SOUND}

    def at_each_table(self, card: str) -> list[tuple[str, Cell, Meter]]:
        found = [(name, table) for name, table in by_name(self.look.tables).items() if card in table.cards]
        found.sort(key=lambda each: each[1].game.players)
        worths = [(name, table.cards[card].worth, table.game.players) for name, table in found]
        return [(name, change_cell(worth), Meter.of(worth, self.goals, n)) for name, worth, n in worths]


@lru_cache(maxsize=4)
def figures_of(look: Look, goals: Goals) -> Figures:
    own, sizes = look.tables[0], [table.game.players for table in look.tables]
    cards = {}
    for name in dict.fromkeys(name for table in look.tables for name in table.cards):
        verdict = judge_card(name, look.tables, goals)
        if not look.can_judge:
            verdict = replace(verdict, verdict=UNDECIDED, open=[])
        at_own = change_cell(own.cards[name].worth) if name in own.cards else None
        meter = Meter.of(verdict.worth, goals, verdict.players)
        told = label(verdict) if look.can_judge else UNDECIDED
        advice = advice_on(verdict) if look.is_last or verdict.verdict != UNDECIDED else ""
        cards[name] = CardFigures(verdict, told, at_own, change_cell(verdict.worth), meter, advice)
    harms = [f for f in find_faults(goals, look.tables, look.printed) if f.is_harm] if look.printed else None
    harmed = {fault.goal for fault in harms or ()}
    rows = [
        GoalRow(
            SUBJECTS[key].label,
            overall(each),
            each[0],
            goal_cell(each[0]),
            table_name(each[0].policy, each[0].players, sizes),
            each[0].origin == INHERITED and key not in harmed,
        )
        for key, each in by_goal(with_origins(goals, look.tables, look.printed)).items()
    ]
    rows.sort(key=lambda row: (WORST_FIRST.index(row.status), row.is_inherited))
    return Figures(look, goals, cards, rows, harms, verdict_meanings(goals, own.game.players))
