"""The plain verdict on a card, from its worth at every table and the goals."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from faceeater.analysis.goals.readings import LEAST_GAMES, Measured, by_name, judged
from faceeater.simcore.scenario.goals import STRONGEST, STRONGEST_POINTS, UNDECIDED, WEAKEST, Goal, Goals
from faceeater.simcore.stats.estimates import Estimate, round_up

TOO_STRONG, SOUND, DEAD, ON_THE_LINE = "too strong", "sound", "dead", "on the line"
VERDICTS = (TOO_STRONG, DEAD, ON_THE_LINE, UNDECIDED, SOUND)
MARGIN = 0.02  # of a fair chance: so near to a line, it does not matter on which side a card is
POINTS_MARGIN = 25

_UNDER, _ON, _OPEN, _OVER = range(4)  # a card's side of a line is the last of these that any table shows


class Lines(Struct, frozen=True):
    """The least and the most that a card should be worth at one size of table; None where no goal says."""

    dead: float | None
    strong: float | None
    margin: float

    @classmethod
    def of(cls, goals: Goals, players: int) -> "Lines":
        least, most = (goals.in_force.get(key, Goal(key)).at(players) for key in (WEAKEST, STRONGEST))
        return cls(
            least.least if least.bounded else None, most.most if most.bounded else None, MARGIN / players
        )


class Verdict(Struct, frozen=True):
    """A card over some tables. `worth` is at the one where it does best, on the interval that was judged."""

    verdict: str
    open: list[str]  # the verdicts that a card on a line, or an undecided one, lies between
    more_games: int | None  # at each table, that would about decide it
    worth: Estimate
    table: str
    too_strong_at: list[str]
    depends: bool  # some table surely gives the opposite


class _Side(NamedTuple):
    side: int
    more_games: int = 0


def judge_card(name: str, tables: Sequence[Measured], goals: Goals, among: int = 0) -> Verdict:
    """It is too strong if it is so at any table, and dead if it is so at all. `among` counts the tables."""
    named = {key: table for key, table in by_name(tables).items() if name in table.cards}
    strong: dict[str, _Side] = {}
    weak: dict[str, _Side] = {}
    worth: dict[str, Estimate] = {}
    for key, table in named.items():
        lines, family = Lines.of(goals, table.game.players), (len(table.cards), among or len(tables))
        worth[key] = judged(table.cards[name].worth, *family)
        strong[key] = _side(worth[key], lines.strong, lines.margin, _UNDER)
        if goal := goals.in_force.get(STRONGEST_POINTS):
            points = judged(table.cards[name].worth_points, *family)
            strong[key] = max(strong[key], _side(points, goal.most, POINTS_MARGIN, _UNDER))
        is_power = any(card.name == name and card.is_power for card in table.game.cards)
        weak[key] = _side(worth[key], lines.dead if is_power else None, lines.margin, _OVER)
    best = max(named, key=lambda key: worth[key].rank * named[key].game.players)
    return _verdict(strong, weak, worth[best], best)


def _verdict(strong: Mapping[str, _Side], weak: Mapping[str, _Side], worth: Estimate, best: str) -> Verdict:
    top, bottom = max(strong.values()), max(weak.values())
    over = [key for key, found in strong.items() if found.side == _OVER]
    sides = strong if over else weak
    depends = {_UNDER, _OVER} <= {found.side for found in sides.values()}
    if over or bottom.side == _UNDER:
        return Verdict(TOO_STRONG if over else DEAD, [], None, worth, best, over, depends)
    between = [DEAD] if bottom.side != _OVER else []
    between += [SOUND, TOO_STRONG] if top.side != _UNDER else [SOUND]
    if _OPEN in (top.side, bottom.side):
        more = max(found.more_games for found in (top, bottom) if found.side == _OPEN)
        return Verdict(UNDECIDED, between, more or None, worth, best, [], depends)
    if between == [SOUND]:
        return Verdict(SOUND, [], None, worth, best, [], depends)
    return Verdict(ON_THE_LINE, between, None, worth, best, [], depends)


def _side(worth: Estimate, line: float | None, margin: float, without_line: int) -> _Side:
    if line is None:
        return _Side(without_line)
    if worth.n < LEAST_GAMES or not math.isfinite(worth.value + worth.half_width):
        return _Side(_OPEN)
    if worth.low > line or worth.high < line:
        return _Side(_OVER if worth.low > line else _UNDER)
    if line - margin <= worth.low and worth.high <= line + margin:
        return _Side(_ON)
    distance, reach = abs(worth.value - line), worth.value - worth.low
    return _Side(_OPEN, round_up(worth.n * ((reach / max(distance, margin - distance)) ** 2 - 1)))


def verdict_meanings(goals: Goals, players: int) -> dict[str, str]:
    """Each verdict in a sentence."""
    lines, points = Lines.of(goals, players), goals.in_force.get(STRONGEST_POINTS)
    strong = [f"{100 * lines.strong:.3g} pp"] if lines.strong is not None else []
    strong += [f"{points.most:,.0f} points"] if points else []
    meanings = {
        TOO_STRONG: strong and f"At some table it is surely worth more than {' or '.join(strong)}.",
        DEAD: lines.dead is not None
        and f"At every table this Power Card is surely worth less than {100 * lines.dead:.3g} pp.",
        SOUND: "It is surely neither too strong nor dead.",
        ON_THE_LINE: f"It is surely within {100 * lines.margin:.3g} pp of a line: too near to matter.",
        UNDECIDED: "More games would tell.",
    }
    sizes = f" That is at {players} players." if len(goals.players) > 1 else ""
    return {
        name: text + (sizes if " pp" in text else "")
        for name, text in meanings.items()
        if isinstance(text, str)
    }
