"""What `playtests` prints."""

from collections.abc import Iterator

from faceeater.analysis.findings import playtests as findings
from faceeater.analysis.findings.words import counted, listed
from faceeater.analysis.playtests import STATISTICS, Check, Playtests, PlaytestsSummary
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, share_cell

RANGES = (
    "The ranges are what as many simulated games give. A table's ranges all hold together 19 times in 20; "
    "* marks one that your sheet is outside."
)


def playtests(result: Playtests) -> Iterator[Line]:
    """The verdict, every statistic, and what the sheet cannot tell."""
    found = result.summary
    verdict = findings.likeness(found)
    yield Heading(verdict.headline)
    yield verdict.detail
    yield f"Read {sizes(found)}; played by {listed(found.names, 12)}."
    yield checks(found)
    yield RANGES
    yield fits(found)
    yield ""
    yield from findings.limits(found)
    yield f"Reproduce: {found.command}"


def sizes(found: PlaytestsSummary) -> str:
    """Such as "9 games of 4 players (1 unfinished) and 2 games of 5 players"."""
    return listed(
        [
            f"{counted(size.games, 'game')} of {size.players} players"
            + f" ({size.unfinished:,} unfinished)" * bool(size.unfinished)
            for size in found.sizes
        ],
        5,
    )


def checks(found: PlaytestsSummary) -> Table:
    """Each statistic of the sheet, beside each table's range."""
    tables = [fit.table for fit in found.tables]
    rows: list[list[Cell | str]] = [
        [
            STATISTICS[check.measure].label,
            Cell(findings.number(check.measure, check.observed), check.observed),
            *(_range(check, table) for table in tables),
        ]
        for check in found.checks
    ]
    headings = ["Statistic", "Your sheet", *tables]
    return Table("checks", "Your sheet against each table", headings, rows, RANGES, folded=False)


def fits(found: PlaytestsSummary) -> Table:
    """The tables, the closest first."""
    rows: list[list[Cell | str]] = [
        [
            fit.table,
            Cell(f"{fit.distance:.1f}", fit.distance),
            "unlike" if fit.unlike else "within all",
            "closest" if fit.table == found.closest_table else "could be" if fit.could_be_closest else "no",
            share_cell(fit.matched),
        ]
        for fit in found.tables
    ]
    headings = ["Table", "Distance", "Its ranges", "Closest?", "Its own sheets matched to it"]
    note = "The distance is in standard deviations, over all the statistics of play at once."
    return Table("tables", "The tables, closest first", headings, rows, note, False, "simulated sheets")


def _range(check: Check, table: str) -> Cell:
    if table not in check.expected:
        return Cell("n/a")
    span = findings.expected(check, table)
    low, high = (findings.number(check.measure, end) for end in (span.low, span.high))
    return Cell(f"{'* ' * (table in check.outside)}{low} to {high}", span.value, span)
