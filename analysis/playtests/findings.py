"""Is the simulation like the real table? From `playtests`.

The ranges are made for the sheet's own number of games, so these findings hold however few there are.
"""

from collections.abc import Sequence

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, URGENT
from faceeater.analysis.findings.players import PLAYERS
from faceeater.analysis.findings.words import counted, listed, share
from faceeater.analysis.playtests.statistics import CLOCK, STATISTICS
from faceeater.analysis.playtests.summary import Check, PlaytestsSummary, TableFit
from faceeater.reports.document import Finding
from faceeater.simcore.stats.estimates import Estimate, round_up

MOST_SHOWN = 4


def number(key: str, value: float) -> str:
    """A statistic of the sheet, which is exact."""
    unit = STATISTICS[key].unit
    if unit == "share":
        return f"{value:.0%}"
    return f"{value:,.2f}" if value < 10 and unit == "count" else f"{value:,.0f}"


def expected(check: Check, table: str) -> Estimate:
    """A table's mean and range, in the form that tables and charts take."""
    span = check.expected[table]
    return Estimate(span.mean, span.low, span.high, check.games)


def likeness(found: PlaytestsSummary) -> Finding:
    """Which table is the sheet like? One that is outside some range is never said to be possible."""
    best, rivals = found.best_fit, [fit.table for fit in found.rivals]
    if best.unlike:
        headline = f"Your group plays like none of the simulated players; “{best.table}” is the least far"
        detail = "Check that the scenario has your calls and house rules."
        return _finding(found, "likeness", headline, detail, URGENT)
    headline = f"Your group plays most like “{best.table}” players"
    if best is not found.tables[0]:
        headline += ", of those that it fits"
    detail = f"Such a player {PLAYERS[best.table]}. " if best.table in PLAYERS else ""
    detail += (
        "Nothing on your sheet would be unusual for them. Given a simulated sheet of theirs, as long as "
        f"yours, this test names them {share(best.matched)} of the time."
    )
    if rivals:
        detail += f" But {counted(found.games, 'game')} cannot tell it from {listed(rivals, 9)}."
    if unlike := [fit.table for fit in found.tables if fit.unlike]:
        detail += f" The sheet does rule out {listed(unlike, 9)}."
    return _finding(found, "likeness", headline, detail, NOTABLE + 0.5)


def furthest_first(found: PlaytestsSummary, table: str) -> list[Check]:
    """The statistics, from the one that lies furthest from a table's mean, for the width of its range."""
    return sorted(
        found.checks, key=lambda c: -abs(c.expected[table].position(c.observed)) if table in c.expected else 0
    )


def differences(found: PlaytestsSummary, fits: Sequence[TableFit], most: int) -> list[str]:
    """The statistics of play that lie furthest outside these tables' ranges, at `most` so many for each."""
    ranges: dict[str, list[str]] = {}
    for table in (fit.table for fit in fits):
        outside = [c for c in furthest_first(found, table) if table in c.outside and c.measure != CLOCK]
        for check in outside[:most]:
            own = f"{STATISTICS[check.measure].label}: {number(check.measure, check.observed)} on your sheet"
            ranges.setdefault(own, []).append(f"{table} gives {_span(check, table)}")
    return [f"{own}, where {'; '.join(theirs)}." for own, theirs in ranges.items()]


def pace(found: PlaytestsSummary) -> str:
    """How the sheet's minutes compare, and the seconds that would fit them."""
    check = next((check for check in found.checks if check.measure == CLOCK), None)
    if not (check and found.seconds):
        return ""
    table, lines = found.best_fit.table, ", ".join(f"{key} = {each}" for key, each in found.seconds.items())
    return (
        f"Your games take {number(CLOCK, check.observed)} minutes, from {counted(check.games, 'game')}; as "
        f"many simulated ones take {_span(check, table)}. Under [seconds], these fit your pace: {lines}."
    )


def games_to_tell(found: PlaytestsSummary, rival: TableFit) -> int | None:
    """In all, to tell it from the closest table 19 times in 20."""
    return rival.games_to_tell and max(round_up(rival.games_to_tell), found.games + 1)


def limits(found: PlaytestsSummary) -> list[str]:
    """What so few games, or these columns, cannot tell."""
    closest = found.best_fit
    said = []
    score = next(check for check in found.checks if check.measure == "round_score")
    said.append(
        f"Being within a range does not prove likeness: among {closest.table} players, luck alone puts the "
        f"mean score of a round anywhere from {_span(score, closest.table)}."
    )
    if any(fit.unlike for fit in found.tables):
        said.append("One sheet in 20 is called unlike the very players who played it.")
    shown = {check.measure for check in found.checks}
    if missing := [measure.label.lower() for key, measure in STATISTICS.items() if key not in shown]:
        said.append(f"The sheet has no column or no game to show: {listed(missing, 20)}.")
    return said


def worth_a_figure(found: PlaytestsSummary) -> list[Check]:
    """Those furthest outside the best table's ranges, then those that best tell the tables apart."""

    def weight(check: Check) -> tuple[float, float]:
        span = check.expected.get(found.best_fit.table)
        outside = abs(span.position(check.observed)) if span and found.best_fit.table in check.outside else 0
        return outside, check.telling

    play = sorted((c for c in found.checks if c.expected and c.measure != CLOCK), key=weight, reverse=True)
    return play[:MOST_SHOWN] + [check for check in found.checks if check.measure == CLOCK]


def statistic(found: PlaytestsSummary, check: Check) -> Finding:
    """Where one statistic lies."""
    key = check.measure
    table = found.best_fit.table if found.best_fit.table in check.expected else min(check.expected)
    opening = f"{STATISTICS[key].label}: {number(key, check.observed)} on your sheet"
    detail = f"As many games of {table} players give {_span(check, table)}."
    if not check.outside:
        return Finding(key, f"{opening}, within every range", detail, "", check.games)
    sides = {"above" if check.observed > check.expected[name].high else "below" for name in check.outside}
    side = sides.pop() if len(sides) == 1 else "outside"
    everywhere = len(check.outside) == len(check.expected)
    if key == CLOCK:
        detail += " The simulated clock is a guess, which the scenario's [seconds] can correct."
    where = "every range" if everywhere else f"the range of {listed(check.outside, 9)}"
    weight = (NOTABLE if everywhere else ROUTINE) + (table in check.outside) / 10
    return _finding(found, key, f"{opening}, {side} {where}", detail, weight, check.games)


def _span(check: Check, table: str) -> str:
    span = check.expected[table]
    return f"{number(check.measure, span.low)} to {number(check.measure, span.high)}"


def _finding(
    found: PlaytestsSummary, figure: str, headline: str, detail: str, weight: float, games: int = 0
) -> Finding:
    games = games or found.games
    return Finding(
        figure, headline, detail, f"From {counted(games, 'game')} on the sheet.", games, weight, True
    )
