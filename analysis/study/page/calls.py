"""The study's sections on calls."""

from collections.abc import Iterator, Sequence

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.calls import call_blocks, gaps_figure, gaps_table, positions_table
from faceeater.analysis.findings.steps import again
from faceeater.analysis.findings.words import sentence
from faceeater.analysis.study.calls import findings as found
from faceeater.analysis.study.calls.choosing import worst_table
from faceeater.analysis.study.calls.criterion import Criterion
from faceeater.analysis.study.calls.trials import CALL_MEASURES, TABLE_SIZES, as_called
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import CallChoice, CallRow, StudySummary
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.charts.grid import Grid
from faceeater.reports.document import Block, Figure, Section, Step
from faceeater.reports.tables import Cell, Table, count_cell, estimate_cell, measure_cell
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import MISSED, SUBJECTS, UNDECIDED


def calls_sections(data: StudySummary, parts: Parts) -> Iterator[Section]:
    """Whether the call is fair, and what to call."""
    if parts.run.summary.positions:
        yield Section("The call", "Is this call fair?", _fairness(data, parts), detail=True)
    if data.call_choices:
        yield Section("Best calls", "What should be called?", _best(data, parts))
    elif data.call_criterion:
        yield Section("Best calls", "What should be called?", ["These games are too few to name a call."])


def calls_appendix(data: StudySummary, parts: Parts) -> Section:
    """The calls' ranking, and what they do at the study's own table."""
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
    blocks = [
        *_ranking(data),
        *_by_position(data, own),
        *(layout.at_one_table(figure, own) for figure in figures),
        _every_call(data, own),
    ]
    return Section(
        "Every call", "What does each call do, at each table size?", [*blocks, _limit(data, parts)]
    )


def _fairness(data: StudySummary, parts: Parts) -> Iterator[Block]:
    run, own = parts.run.summary, parts.cards.policy
    for block in call_blocks(run.positions, run.caller_gaps, run.scenario):
        yield layout.at_one_table(block, own) if isinstance(block, Figure) else block
    gaps = {(row.call, row.players): row.caller_gaps[0].score for row in data.calls if row.caller_gaps}
    rows = [
        [sentence(call), *(estimate_cell(gaps.get((call, size)), signed=True) for size in TABLE_SIZES)]
        for call in dict.fromkeys(call for call, _ in gaps)
    ]
    note = f"The caller's score in round 1 less the others', among {own} players. Below 0 favours the caller."
    headings = ["Call", *(f"{size} players" for size in TABLE_SIZES)]
    yield Table(
        "caller-by-call", "What calling is worth, for each call and table size", headings, rows, note, False
    )


def _by_position(data: StudySummary, own: str) -> Iterator[Block]:
    rows = [row for row in data.calls if row.caller_gaps]
    if here := {sentence(row.call): row.caller_gaps for row in rows if row.players == data.scenario.players}:
        yield layout.at_one_table(gaps_figure(here, "calls", "call-gaps"), own)
    named = {f"{row.players} players: {row.call}": row.caller_gaps for row in rows}
    yield gaps_table(named, "Table and call", "every-caller", folded=True)
    by_size = {
        str(size): [at for row in rows if row.players == size for at in row.positions] for size in TABLE_SIZES
    }
    yield positions_table(by_size, "Players", "every-position")


def _best(data: StudySummary, parts: Parts) -> Iterator[Block]:
    criterion = Criterion.read(data.call_criterion)
    game = "the edition" if parts.edits else "the game as it is"
    is_judged = any(choice.goals for choice in data.call_choices)
    harmless = f", of those that are not shown to harm any goal of {game}" if is_judged else ""
    yield f"The best call is the one for which {criterion.words}{harmless}."
    headings = [
        "Table",
        "Call",
        f"{MEASURES[criterion.measure].label}, at worst",
        "Goals still missed, as with your own call",
    ]
    rows = [
        [
            f"{each.players} players",
            sentence(each.call),
            measure_cell(criterion.measure, each.worst),
            _left(each),
        ]
        for each in data.call_choices
    ]
    if not is_judged:
        headings, rows = headings[:-1], [row[:-1] for row in rows]
    yield Table("best-calls", "The best call at each table size", headings, rows, folded=False)


def _left(choice: CallChoice) -> str:
    missed, undecided = (
        [row.goal for row in choice.goals if row.status == each] for each in (MISSED, UNDECIDED)
    )
    left = _labels(missed) or "none shown"
    return f"{left} ({len(undecided)} undecided)" if undecided else left


def _labels(goals: Sequence[str]) -> str:
    return "; ".join(SUBJECTS[key].label for key in goals)


def _ranking(data: StudySummary) -> list[Block]:
    if not data.call_choices:
        return []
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
    others = [
        [
            f"{each.players} players",
            "; ".join(each.as_good),
            " ".join(f"“{sentence(call)}”: {_labels(goals)}." for call, goals in each.passed_over.items()),
        ]
        for each in data.call_choices
    ]
    headings = ["Table", "As good, as far as these games tell", "Passed over, and the goals that it harms"]
    return [
        Figure(finding, chart, "Each call among the kind of player with whom it does worst."),
        Table("other-calls", "Beside the best call", headings, others, folded=False),
        Step(
            "To choose by another measure, such as the length of a game:", again(data, best_call="minutes=30")
        ),
    ]


def _standing(data: StudySummary, row: CallRow) -> str:
    if row.troubles or not (choice := next((c for c in data.call_choices if c.players == row.players), None)):
        return row.verdict
    if (call := as_called(row, data.scenario)) in (choice.call, *choice.as_good):
        return "best" if call == choice.call else "as good"
    if row.harms or call in choice.passed_over:
        return "harms a goal"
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
