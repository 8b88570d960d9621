"""Is the simulation like the real table? From `playtests`.

The ranges are made for the sheet's own number of games, so these findings hold however few there are.
"""

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, URGENT
from faceeater.analysis.findings.words import counted, listed
from faceeater.analysis.playtests.statistics import CLOCK, STATISTICS
from faceeater.analysis.playtests.summary import Check, PlaytestsSummary
from faceeater.reports.document import Finding
from faceeater.simcore.stats.estimates import Estimate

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
    """Which table is closest, and does it fit?"""
    closest, *others = found.tables
    unlike = [fit.table for fit in found.tables if fit.unlike]
    rivals = [fit.table for fit in others if fit.could_be_closest]
    if closest.unlike:
        off = [c for c in found.checks if closest.table in c.outside and c.measure != CLOCK]
        detail = f"Outside the range of {closest.table}: {listed([_label(c) for c in off], 5)}."
    else:
        detail = f"Every statistic of play is within the range of {closest.table}."
    if len(unlike) == len(found.tables):
        headline = f"Your games are unlike every simulated table; {closest.table} is the least far"
        detail += " Check that the scenario has your calls and house rules."
        return _finding(found, "likeness", headline, detail, URGENT)
    if unlike:
        detail += f" The sheet is unlike {listed(unlike, 9)}."
    headline = f"Your games are closest to a table of {closest.table}"
    if rivals:
        headline += f", but {counted(found.games, 'game')} cannot tell it from {listed(rivals, 9)}"
    elif closest.unlike:
        headline += ", and still unlike it"
    return _finding(found, "likeness", headline, detail, NOTABLE + 0.5)


def limits(found: PlaytestsSummary) -> list[str]:
    """What so few games, or these columns, cannot tell."""
    closest, *others = found.tables
    shares = [fit.matched.value for fit in found.tables]
    said = []
    if min(shares) < 0.95:
        said.append(
            f"A sheet of {counted(found.games, 'game')} like yours is matched to the table that played it "
            f"only {min(shares):.0%} to {max(shares):.0%} of the time, depending on the table."
        )
    for fit in (fit for fit in others if fit.could_be_closest):
        games = fit.games_to_tell and max(int(float(f"{fit.games_to_tell:.1e}")), found.games + 1)
        needed = f"takes about {games:,} games in all" if games else "takes too many games to estimate"
        said.append(f"To tell {closest.table} from {fit.table} 19 times in 20 {needed}.")
    score = next(check for check in found.checks if check.measure == "round_score")
    said.append(
        f"Being within a range does not prove likeness: at a table of {closest.table}, luck alone puts the "
        f"mean score of a round anywhere from {_span(score, closest.table)}."
    )
    if any(fit.unlike for fit in found.tables):
        said.append("One sheet in 20 is called unlike the very table that played it.")
    shown = {check.measure for check in found.checks}
    if missing := [measure.label.lower() for key, measure in STATISTICS.items() if key not in shown]:
        said.append(f"The sheet has no column or no game to show: {listed(missing, 20)}.")
    return said


def worth_a_figure(found: PlaytestsSummary) -> list[Check]:
    """Those furthest outside the closest table's ranges, then those that best tell the tables apart."""

    def weight(check: Check) -> tuple[float, float]:
        span = check.expected.get(found.closest_table)
        outside = abs(span.position(check.observed)) if span and found.closest_table in check.outside else 0
        return outside, check.telling

    play = sorted((c for c in found.checks if c.expected and c.measure != CLOCK), key=weight, reverse=True)
    return play[:MOST_SHOWN] + [check for check in found.checks if check.measure == CLOCK]


def statistic(found: PlaytestsSummary, check: Check) -> Finding:
    """Where one statistic lies."""
    key = check.measure
    table = found.closest_table if found.closest_table in check.expected else min(check.expected)
    opening = f"{STATISTICS[key].label}: {number(key, check.observed)} on your sheet"
    detail = f"As many games at a table of {table} give {_span(check, table)}."
    if not check.outside:
        return Finding(key, f"{opening}, within every table's range", detail, "", check.games)
    sides = {"above" if check.observed > check.expected[name].high else "below" for name in check.outside}
    side = sides.pop() if len(sides) == 1 else "outside"
    everywhere = len(check.outside) == len(check.expected)
    if key == CLOCK:
        detail += " The simulated clock is a guess: set [seconds] in the scenario to match your table."
    where = "every table's range" if everywhere else f"the range of {listed(check.outside, 9)}"
    weight = (NOTABLE if everywhere else ROUTINE) + (table in check.outside) / 10
    return _finding(found, key, f"{opening}, {side} {where}", detail, weight, check.games)


def _label(check: Check) -> str:
    return STATISTICS[check.measure].label.lower()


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
