"""The document of `playtests`."""

from collections.abc import Iterator
from dataclasses import replace

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.steps import command_for, next_steps
from faceeater.analysis.findings.words import counted, listed
from faceeater.analysis.playtests import findings
from faceeater.analysis.playtests.statistics import STATISTICS
from faceeater.analysis.playtests.summary import FITTED_FILE, Check, PlaytestsSummary, TableFit
from faceeater.analysis.results.reproduce import shell_command
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Offer, Points, Section, Step, Terms
from faceeater.reports.tables import Cell, Table, share_cell
from faceeater.reports.theme import BLUE, RED, Mark
from faceeater.simcore.scenario.policy import preset_names
from faceeater.simcore.stats.estimates import Estimate

RANGES = (
    "The ranges are what as many simulated games give. A policy's ranges all hold together 19 times in 20; "
    "* marks one that your sheet is outside."
)
METHOD = (
    "Each policy is played in every seat. From its simulated games, thousands of sheets were drawn with "
    "just the make-up of yours: as many games of each table size, as many rounds in each, and the same "
    "columns. The ranges are where those sheets fall."
)
MARKS = {"Within the range": Mark(BLUE), "Outside it": Mark(RED, "D")}


def playtests_document(found: PlaytestsSummary) -> Document:
    """Whether the simulation is like some score sheets."""
    telling: list[Block] = [_statistic(found, check) for check in findings.worth_a_figure(found)]
    meanings = Terms({STATISTICS[c.measure].label: STATISTICS[c.measure].definition for c in found.checks})
    sections = [
        Section(
            "Likeness", "Which policy is your group most like?", [_overview(found), fits(found)], detail=True
        ),
        Section("Statistics", "Where do they differ?", [checks(found)]),
        Section("Closer", "The most telling statistics", telling, detail=True),
        Section("Limits", "What can these games not tell?", [Points("", findings.limits(found))]),
        layout.method(found, METHOD, meanings),
    ]
    games = f"{found.games:,} on the sheet; {found.simulated_games:,} simulated for each policy"
    tables, players = [fit.table for fit in found.tables], [str(size.players) for size in found.sizes]
    question = "Is the simulation like your table?"
    document = layout.document(
        found, "playtests", question, sections, games, Policy=listed(tables, 10), Players=listed(players, 5)
    )
    return replace(
        document,
        unsettled=_still_open(found),
        opening=[
            Section("Answer", findings.likeness(found).headline, _answer(found)),
            next_steps(_advice(found)),
        ],
        leading=0,
    )


def _answer(found: PlaytestsSummary) -> Iterator[Block]:
    yield findings.likeness(found).detail
    best, others = found.best_fit, [fit for fit in found.tables if fit is not found.best_fit]
    for label, points in (
        (
            f"How your group differs from {best.table}",
            findings.differences(found, [best], findings.MOST_SHOWN),
        ),
        ("What most sets it apart from the others", findings.differences(found, others, 1)),
    ):
        if points:
            yield Points(label, points)
    if pace := findings.pace(found):
        yield pace
    yield f"Read from {found.file}: {sizes(found)}, played by {listed(found.names, 12)}. {found.notes[0]}"


def _advice(found: PlaytestsSummary) -> Block:
    table, label = found.best_fit.table, "To see what is wrong with the game for such players:"
    if not found.fitted:
        return Step(f"Use {table} from now on. {label}", command_for(found, "study", quick=True))
    policy = None if found.policy in preset_names() else found.policy
    study = Step(label, shell_command("study", None, FITTED_FILE, policy=policy, quick=True))
    held = [*([] if policy else [f"{table} players"]), *(["your pace"] if found.seconds else [])]
    what = f"This is your scenario, with {listed(held)}." if held else "This is your scenario."
    return Offer(f"From now on, simulate with {table}. {what}", FITTED_FILE, found.fitted, [study])


def _still_open(found: PlaytestsSummary) -> Step | None:
    """Here it is real games that are too few."""
    if not (rivals := found.rivals):
        return None
    needed = [games for rival in rivals if (games := findings.games_to_tell(found, rival))]
    more = f"about {max(needed):,} games in all" if needed else "many more games"
    tables = " or ".join(fit.table for fit in (found.best_fit, *rivals))
    return Step(
        f"Not settled: {tables}. The sheet needs {more}, and has {found.games:,}. Then:", found.command
    )


def _overview(found: PlaytestsSummary) -> Figure:
    table, (within, outside) = found.best_fit.table, MARKS
    rows = []
    for check in (check for check in findings.furthest_first(found, table) if table in check.expected):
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


def sizes(found: PlaytestsSummary) -> str:
    """Such as "9 games of 4 players (1 unfinished) and 2 games of 5 players"."""
    return listed(
        [
            f"{counted(size.games, 'game')} of {size.players} players"
            + (f" ({size.unfinished:,} unfinished)" if size.unfinished else "")
            for size in found.sizes
        ],
        5,
    )


def checks(found: PlaytestsSummary) -> Table:
    """Each statistic of the sheet, beside each table's range."""
    tables, best = [fit.table for fit in found.tables], found.best_fit.table
    rows: list[list[Cell | str]] = [
        [
            STATISTICS[check.measure].label,
            Cell(findings.number(check.measure, check.observed), check.observed),
            *(_range(check, table) for table in tables),
        ]
        for check in sorted(
            findings.furthest_first(found, best), key=lambda c: (best not in c.outside, -len(c.outside))
        )
    ]
    headings = ["Statistic", "Your sheet", *tables]
    return Table(
        "checks",
        "Your sheet against each policy, the most telling first",
        headings,
        rows,
        RANGES,
        folded=False,
    )


def fits(found: PlaytestsSummary) -> Table:
    """The tables, the closest first."""
    rows: list[list[Cell | str]] = [
        [
            fit.table,
            Cell(f"{fit.distance:.1f}", fit.distance),
            _standing(found, fit),
            share_cell(fit.matched),
        ]
        for fit in found.tables
    ]
    headings = ["Policy", "Distance", "Verdict", "Its own sheets matched to it"]
    note = "The distance is in standard deviations, over all the statistics of play at once."
    return Table("tables", "The policies, closest first", headings, rows, note, False, "simulated sheets")


def _standing(found: PlaytestsSummary, fit: TableFit) -> str:
    if fit.unlike:
        return "ruled out"
    return (
        "the best fit"
        if fit is found.best_fit
        else "fits too"
        if fit in found.rivals
        else "surely fits worse"
    )


def _range(check: Check, table: str) -> Cell:
    if table not in check.expected:
        return Cell("n/a")
    span = findings.expected(check, table)
    low, high = (findings.number(check.measure, end) for end in (span.low, span.high))
    return Cell(f"{'* ' if table in check.outside else ''}{low} to {high}", span.value, span)
