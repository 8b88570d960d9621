"""The study's section on calls."""

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.words import sentence
from faceeater.analysis.study import findings as found
from faceeater.analysis.study.calls import CALL_MEASURES, TABLE_SIZES, as_called, worst_table
from faceeater.analysis.study.criterion import Criterion
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import CallRow, StudySummary
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.charts.grid import Grid
from faceeater.reports.document import Block, Figure, Listing, Section
from faceeater.reports.tables import Cell, Table, count_cell, measure_cell
from faceeater.simcore.measures.catalogue import MEASURES


def calls_section(data: StudySummary, parts: Parts) -> Section:
    """The best call at each table size, then what the calls do at the study's own table."""
    own = parts.cards.policy
    figures = [
        Figure(
            found.call_lengths(data),
            _grid(data, "turns_per_round"),
            "Mean turns in a round, all players together. The table below has the ranges.",
        ),
        Figure(
            found.call_openings(data),
            _grid(data, "set_down"),
            "Share of players who are down when a round ends.",
        ),
        Figure(
            found.call_trouble(data, "lock_outs"),
            _trouble(data, "lock_outs"),
            "Players who end a round unable to set down, because other sets have used up the ranks. "
            "Rounds often end sooner, so this can be low even where the ranks could never serve everyone.",
        ),
        Figure(found.call_trouble(data, "stalled"), _trouble(data, "stalled"), "Rounds that nobody ends."),
    ]
    blocks = [*_best(data), *(layout.at_one_table(figure, own) for figure in figures), _every_call(data, own)]
    return Section(
        "Calls", "What should be called, at each table size?", [*blocks, _limit(data, parts)], detail=True
    )


def _best(data: StudySummary) -> list[Block]:
    if not data.call_choices:
        return ["Too few games gave the criterion's measure to name a call."] if data.call_criterion else []
    criterion, finding = Criterion.read(data.call_criterion), found.best_call(data)
    key, players = criterion.measure, found.own_choice(data).players
    calls = sorted(
        (row for row in data.calls if row.players == players),
        key=lambda row: criterion.cost(worst_table(row, criterion)).value,
    )
    as_said = {sentence(as_called(row, data.scenario)): worst_table(row, criterion) for row in calls}
    rows, signed = [Row(call, found) for call, found in as_said.items()], MEASURES[key].signed
    chart = Dots(
        rows,
        f"{layout.axis_label(MEASURES[key])}, at {players} players",
        MEASURES[key].percent,
        signed,
        not signed,
    )
    table = Table(
        "best-calls",
        "The best call at each table size",
        ["Table", "Call", f"{MEASURES[key].label}, at worst", "As good, as far as these games tell"],
        [
            [
                f"{each.players} players",
                sentence(each.call),
                measure_cell(key, each.worst),
                "; ".join(each.as_good),
            ]
            for each in data.call_choices
        ],
        folded=False,
    )
    other = Listing(
        "To choose by another measure, give the study an option such as:", "--best-call minutes=30"
    )
    return [Figure(finding, chart, "Each call at the table of the panel where it does worst."), table, other]


def _standing(data: StudySummary, row: CallRow) -> str:
    if row.troubles or not (choice := next((c for c in data.call_choices if c.players == row.players), None)):
        return row.verdict
    if (call := as_called(row, data.scenario)) in (choice.call, *choice.as_good):
        return "best" if call == choice.call else "as good"
    return "breaks down at another table" if row.breaks_down else "behind"


def _every_call(data: StudySummary, own: str) -> Table:
    rows: list[list[Cell | str]] = [
        [
            sentence(row.call),
            count_cell(row.players),
            _standing(data, row),
            *(measure_cell(key, row.measure(key)) for key in CALL_MEASURES),
        ]
        for row in data.calls
    ]
    return Table(
        "calls",
        "Every call at every table size",
        ["Call", "Players", "Verdict", *(MEASURES[key].label for key in CALL_MEASURES)],
        rows,
        f"The figures are for {own} players. A call stalls, or locks players out, if it surely "
        "misses the goal for that.",
    )


def _trouble(data: StudySummary, key: str) -> Grid | Dots:
    """Every call if some are in trouble; otherwise only the worst, since the rest would be zeros."""
    if any(key in row.troubles for row in data.calls):
        return _grid(data, key)
    rows = [
        Row(f"{row.players} players: {row.call}", row.measure(key)) for row in found.worst_calls(data, key)
    ]
    return Dots(rows, f"{MEASURES[key].label}: the worst cases", True, bars=True)


def _grid(data: StudySummary, key: str) -> Grid:
    known = {(row.call, row.players): row.measure(key) for row in data.calls}
    calls = list(dict.fromkeys(call for call, _ in known))
    percent = MEASURES[key].percent
    return Grid(
        [sentence(call) for call in calls],
        [str(size) for size in TABLE_SIZES],
        [[known.get((call, size)) for size in TABLE_SIZES] for call in calls],
        "Players",
        "Call",
        percent,
        darkest=0.2 if percent else 0,
    )


def _limit(data: StudySummary, parts: Parts) -> Block:
    limits = list(parts.family("limit").values())
    rows = [
        Row(f"{size.scenario.players} players", measures["set_down"], name)
        for size in limits
        for name, measures in (
            ("With the limit", size.variants[0].measures),
            ("No limit", size.baseline.measures),
        )
    ]
    if not rows:
        return "This deck cannot be dealt to four players, and smaller tables play with no limit."
    chart = Dots(rows, "Share of players who set down", percent=True, bars=True)
    caption = "The rulebook means a limit to give the others time to set down. Both sides get the same deals."
    return layout.at_one_table(Figure(found.limit(data, limits), chart, caption), parts.cards.policy)
