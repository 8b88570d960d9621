"""The plain verdict on a card, from its worth at every table and the goals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from faceeater.analysis.goals.readings import LEAST_GAMES, Measured, by_name, judged
from faceeater.simcore.scenario.goals import STRONGEST, STRONGEST_POINTS, UNDECIDED, WEAKEST, Goal, Goals
from faceeater.simcore.stats.estimates import Estimate, round_up

TOO_STRONG, SOUND, DEAD, ON_THE_LINE = "too strong", "sound", "dead", "on the line"
VERDICTS = (TOO_STRONG, DEAD, ON_THE_LINE, UNDECIDED, SOUND)
MARGIN = 0.02  # of a fair chance: so near to a line, it does not matter on which side a card is
POINTS_MARGIN = 25
# Win share levels off, and points do not. So for a card that may be too strong, 60 points rank as 1 pp.
POINTS_PER_WIN = 6000

_UNDER, _OVER = "under", "over"


class Lines(Struct, frozen=True):
    """The least and the most that a card should be worth at one size of table; None where no goal says."""

    dead: float | None
    strong: float | None
    margin: float

    @classmethod
    def of(cls, goals: Goals, players: int) -> "Lines":
        weakest, strongest = (goals.in_force.get(key, Goal(key)).at(players) for key in (WEAKEST, STRONGEST))
        (dead, _), (_, strong) = weakest.stored_bounds, strongest.stored_bounds
        return cls(dead, strong, MARGIN / players)


class Verdict(Struct, frozen=True, kw_only=True):
    """A card over some tables. `worth` is at its best `table`, on the interval that was judged."""

    verdict: str
    open: list[str]  # the verdicts that a card on a line, or an undecided one, lies between
    more_games: int | None  # at each table, that would about decide it
    worth: Estimate
    table: str
    players: int  # at that table
    too_strong_at: list[str]
    depends: bool  # it is surely over a line at one table, and surely under it at another
    strength: float  # to rank by: that worth as a share of a fair chance, or more if its points say so


@dataclass(frozen=True)
class _Excess:
    """By how many margins a card's worth at one table exceeds a line, and its interval's reach each way."""

    table: str
    value: float
    below: float
    above: float

    @classmethod
    def of(cls, table: str, worth: Estimate, line: float, margin: float) -> "_Excess":
        if worth.n < LEAST_GAMES or not math.isfinite(worth.value + worth.half_width):
            return cls(table, 0, math.inf, math.inf)
        gaps = worth.value - line, worth.value - worth.low, worth.high - worth.value
        return cls(table, *(gap / margin for gap in gaps))

    @property
    def low(self) -> float:
        return self.value - self.below

    @property
    def high(self) -> float:
        return self.value + self.above


def judge_card(
    name: str, tables: Sequence[Measured], goals: Goals, *, cards: int = 0, among: int = 0
) -> Verdict:
    """It is too strong if it is so at any table, and dead if it is so at all.

    The intervals allow for so many `cards` at `among` tables: by default the whole deck, at these.
    """
    named = {key: table for key, table in by_name(tables).items() if name in table.cards}
    strong: list[_Excess] = []
    weak: list[_Excess] = []
    worth: dict[str, Estimate] = {}
    points: dict[str, Estimate] = {}
    for key, table in named.items():
        lines, family = Lines.of(goals, table.game.players), (cards or len(table.cards), among or len(tables))
        worth[key] = judged(table.cards[name].worth, *family)
        points[key] = judged(table.cards[name].worth_points, *family)
        if lines.strong is not None:
            strong.append(_Excess.of(key, worth[key], lines.strong, lines.margin))
        if goal := goals.in_force.get(STRONGEST_POINTS):
            strong.append(_Excess.of(key, points[key], goal.most, POINTS_MARGIN))
        if lines.dead is not None and any(card.name == name and card.is_power for card in table.game.cards):
            weak.append(_Excess.of(key, worth[key], lines.dead, lines.margin))
    verdict, between = _verdict(_side(weak) if weak else _OVER, _side(strong) if strong else _UNDER)
    best = max(named, key=lambda key: worth[key].rank * named[key].game.players)
    strength = worth[best].rank * named[best].game.players
    if TOO_STRONG in (verdict, *between):
        in_points = (points[key].scaled(table.game.players / POINTS_PER_WIN) for key, table in named.items())
        strength = max([strength, *(each.value for each in in_points if each.low > strength)])
    narrowing = min((_narrowing(line) for line in (weak, strong) if _side(line) == UNDECIDED), default=0)
    return Verdict(
        verdict=verdict,
        open=between,
        more_games=round_up(worth[best].n * (narrowing**-2 - 1)) if between and narrowing > 0 else None,
        worth=worth[best],
        table=best,
        players=named[best].game.players,
        too_strong_at=list(dict.fromkeys(each.table for each in strong if each.low > 0)),
        depends=_depends(strong) or _depends(weak),
        strength=max(strength, -1e9),  # an unknown worth ranks last, and can be stored
    )


def judge_worth(worth: Sequence[Estimate], lines: Lines, among: int) -> str:
    """The verdict on one of `among` versions of a card, from its win share at some tables of one size."""

    def side(line: float) -> str:
        return _side([_Excess.of("", judged(each, among, len(worth)), line, lines.margin) for each in worth])

    weak = _OVER if lines.dead is None else side(lines.dead)
    return _verdict(weak, _UNDER if lines.strong is None else side(lines.strong))[0]


def _verdict(weak: str, strong: str) -> tuple[str, list[str]]:
    """From a card's side of each line: its verdict, and those that it lies between."""
    if strong == _OVER:
        return TOO_STRONG, []
    if weak == _UNDER:
        return DEAD, []
    if (weak, strong) == (_OVER, _UNDER):
        return SOUND, []
    between = [*([] if weak == _OVER else [DEAD]), SOUND, *([] if strong == _UNDER else [TOO_STRONG])]
    return UNDECIDED if UNDECIDED in (weak, strong) else ON_THE_LINE, between


def _side(line: Sequence[_Excess]) -> str:
    """Where a card stands to a line, at its best table, whichever that is."""
    if any(each.low > 0 for each in line):
        return _OVER
    if all(each.high < 0 for each in line):
        return _UNDER
    is_near = any(each.low >= -1 for each in line) and all(each.high <= 1 for each in line)
    return ON_THE_LINE if is_near else UNDECIDED


def _narrowing(line: Sequence[_Excess]) -> float:
    """The share of their width at which the intervals would give a side, if the values stayed put."""

    def until(gap: float, reach: float) -> float:
        return gap / reach if reach else math.copysign(math.inf, gap)

    over = max(until(each.value, each.below) for each in line)
    under = min(until(-each.value, each.above) for each in line)
    near_from_below = max(until(each.value + 1, each.below) for each in line)
    near_from_above = min(until(1 - each.value, each.above) for each in line)
    return max(over, under, min(near_from_below, near_from_above))


def _depends(line: Sequence[_Excess]) -> bool:
    sides = {_side([other for other in line if other.table == each.table]) for each in line}
    return {_UNDER, _OVER} <= sides


def advice_on(verdict: Verdict) -> str:
    """What a designer can do about it, once no more games will be played."""
    cures = {
        TOO_STRONG: "give it a smaller number, a cap or a condition.",
        DEAD: "give it a larger number or a second effect, or cut it.",
    }
    if verdict.verdict in cures:
        return f"To mend it, {cures[verdict.verdict]}"
    risks = [cure for fault, cure in cures.items() if fault in verdict.open]
    if verdict.verdict == UNDECIDED and len(risks) == 1:
        return f"It lies close to the line. To be safe, {risks[0]}"
    return ""


def verdict_meanings(goals: Goals, players: int) -> dict[str, str]:
    """Each verdict that the goals allow, in a sentence."""
    lines, points = Lines.of(goals, players), goals.in_force.get(STRONGEST_POINTS)
    size = f" at {players} players" if len(goals.players) > 1 else ""
    most = [] if lines.strong is None else [f"{100 * lines.strong:.3g} pp{size}"]
    if points:
        most.append(f"{points.most:,.0f} points")
    meanings = {}
    if most:
        meanings[TOO_STRONG] = f"At some table it is surely over the line: {', or '.join(most)}."
    if lines.dead is not None:
        least = f"{100 * lines.dead:.3g} pp{size}"
        meanings[DEAD] = f"At every table this Power Card is surely under the line: {least}."
    return meanings | {
        SOUND: "It is surely not too strong and, if it is a Power Card, not dead.",
        ON_THE_LINE: f"It is surely too near a line to matter: within {100 * lines.margin:.3g} pp{size}.",
        UNDECIDED: "More games would tell.",
    }
