"""Does a finding hold at every table size?"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from faceeater.analysis.findings.measures import FAR_APART
from faceeater.analysis.findings.words import listed
from faceeater.analysis.goals.readings import LEAST_GAMES, Measured, by_goal, overall, read_goals
from faceeater.analysis.study.summary import AtSize
from faceeater.simcore.scenario.goals import UNDECIDED, Goals
from faceeater.simcore.stats.estimates import Estimate


def goal_by_size(
    by_size: Mapping[int, Sequence[Measured]], goals: Goals, key: str, status: str, card: str | None = None
) -> dict[int, AtSize]:
    """Whether a goal has that `status` at each size, and its worst reading there; perhaps for one `card`.

    The question is settled beforehand, so the ranges need allow only for its cards and these tables.
    """

    def narrowed(table: Measured) -> Measured:
        measures = {name: found for name, found in table.measures.items() if name == key}
        weighed = {name: worth for name, worth in table.cards.items() if card in (name, None)}
        return replace(table, measures=measures, cards=weighed)

    found = {}
    for players, tables in by_size.items():
        if rows := by_goal(read_goals(goals, list(map(narrowed, tables)))).get(key):
            holds = None if overall(rows) == UNDECIDED else overall(rows) == status
            found[players] = AtSize(rows[0].in_own_unit, holds)
    return found


def figure_by_size(figures: Mapping[int, Estimate], own_size: int) -> dict[int, AtSize]:
    """For a number that has no goal. It holds where it is surely within a quarter of what it is at home."""
    if not (own := figures.get(own_size)):
        return {}
    least, most = sorted(own.value * (1 + side * FAR_APART) for side in (-1, 1))

    def holds(found: Estimate) -> bool | None:
        if found.n < LEAST_GAMES:
            return None
        if found is own or least <= found.low <= found.high <= most:
            return True
        return False if found.high < least or found.low > most else None

    return {
        players: AtSize(found, holds(found))
        for players, found in figures.items()
        if not math.isnan(found.value)
    }


def sizes_where(by_size: Mapping[int, AtSize], holds: bool | None) -> list[int]:
    """Those at which a finding holds, or does not, or is undecided."""
    return [players for players, at in by_size.items() if at.holds is holds]


def size_range(sizes: Sequence[int]) -> str:
    """Such as "2 to 6", or "2, 3 and 5"."""
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]} to {sizes[-1]}"
    return listed([str(players) for players in sizes], len(sizes))


def where_it_holds(by_size: Mapping[int, AtSize], subject: str = "The finding") -> str:
    """Such as "The finding holds at 3 to 6 players, and not at 2."; nothing for only one size."""
    held, failed, unknown = (sizes_where(by_size, holds) for holds in (True, False, None))
    if len(by_size) < 2 or not held:
        return ""
    text = f"{subject} holds at {size_range(held)} players"
    if failed:
        text += f", and not at {size_range(failed)}"
    return f"{text}; at {size_range(unknown)} it is undecided." if unknown else f"{text}."
