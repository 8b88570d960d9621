"""The page for `playtests`."""

from faceeater.analysis.findings import playtests as findings
from faceeater.analysis.findings.words import listed
from faceeater.analysis.playtests import STATISTICS, Check, Playtests, PlaytestsSummary
from faceeater.analysis.stats import Estimate
from faceeater.reports.charts import Dots, Row
from faceeater.reports.page import Block, Figure, Page, Points, Section, Terms
from faceeater.reports.pages import common
from faceeater.reports.summaries.playtests import checks, fits, sizes
from faceeater.reports.theme import BLUE, RED, Mark

METHOD = (
    "Each table is one policy in every seat. From its simulated games, thousands of sheets were drawn with "
    "just the make-up of yours: as many games of each table size, as many rounds in each, and the same "
    "columns. The ranges are where those sheets fall."
)
MARKS = {"Within the range": Mark(BLUE), "Outside it": Mark(RED, "D")}


def page(result: Playtests) -> Page:
    """The report on some score sheets."""
    found = result.summary
    telling: list[Block] = [_statistic(found, check) for check in findings.worth_a_figure(found)]
    meanings = Terms({STATISTICS[c.measure].label: STATISTICS[c.measure].definition for c in found.checks})
    read = f"From {found.file}: {sizes(found)}, played by {listed(found.names, 12)}."
    sections = [
        Section("Likeness", "Which table is yours most like?", [read, _overview(found), fits(found)]),
        Section("Limits", "What can these games not tell?", [Points("", findings.limits(found))]),
        Section("Statistics", "Where do they differ?", [*telling, checks(found)]),
        common.method(found, METHOD, meanings),
    ]
    games = f"{found.games:,} on the sheet; {found.simulated_games:,} simulated a table"
    facts = common.facts(found, games, listed([fit.table for fit in found.tables], 10))
    facts["Players"] = listed([str(size.players) for size in found.sizes], 5)
    heading = common.title(found, "Is the simulation like your table?")
    return common.assemble("FaceEater playtests", heading, facts, sections, found)


def _overview(found: PlaytestsSummary) -> Figure:
    table, (within, outside) = found.closest_table, MARKS
    rows = []
    for check in (check for check in found.checks if table in check.expected):
        at = round(check.expected[table].position(check.observed), 2)
        group = outside if table in check.outside else within
        rows.append(Row(STATISTICS[check.measure].label, Estimate(at, at, at, check.games), group))
    band = (-1.0, 1.0, f"The range of {table}")
    chart = Dots(rows, f"Your sheet, from the mean of {table}", signed=True, band=band, marks=MARKS)
    caption = "Each statistic is scaled so that -1 and +1 are the ends of its range."
    return Figure(findings.likeness(found), chart, caption)


def _statistic(found: PlaytestsSummary, check: Check) -> Figure:
    measure = STATISTICS[check.measure]
    rows = [
        Row(fit.table, findings.expected(check, fit.table))
        for fit in found.tables
        if fit.table in check.expected
    ]
    chart = Dots(rows, measure.label, measure.percent, reference=(check.observed, "Your sheet"))
    return Figure(findings.statistic(found, check), chart, measure.definition)
