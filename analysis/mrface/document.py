"""The document of `mrface`. The study reuses its figures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import polars as pl

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.steps import Doubt, again, next_steps, unsettled
from faceeater.analysis.findings.words import counted, listed, plain_share, sentence
from faceeater.analysis.goals.readings import LEAST_GAMES
from faceeater.analysis.mrface import findings as found
from faceeater.analysis.mrface.house_rules import MAX_ADDED_PLAY, rule_for_the_box
from faceeater.analysis.mrface.summary import Cell as Setting
from faceeater.analysis.mrface.summary import MrFaceSummary
from faceeater.analysis.results.reproduce import values_of
from faceeater.reports.charts import Chart
from faceeater.reports.charts.curves import Lines
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Points, Section, Step, Terms
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, estimate_cell, share_cell
from faceeater.simcore.stats.estimates import Estimate

MOST_SCORES = 40
MOST_ROWS_SHOWN = 12
OUTCOMES = {"outright": "Won outright", "tie_break": "Won on the tie-break", "draw": "Drawn"}


def mrface_document(data: MrFaceSummary, scores: pl.DataFrame) -> Document:
    """How games of Mr. Face end."""
    sections = [Section("Endings", "How often is the tie-break needed?", endings(data))]
    if data.house_rules:
        sections.append(Section("House rules", "Which house rule helps?", house_rules(data)))
    reading = Terms({key: text for key, text in layout.READING.items() if key != "Win share"})
    sections += [
        Section(
            "Scores", "Scores, seats and components", [_scores(data, scores), *_details(data)], detail=True
        ),
        Section("Method", "How this was measured", [reading], appendix=True),
    ]
    facts = {
        "Players": listed([str(size) for size in data.sizes], 4),
        "Games": f"{data.games:,} for each table size and accuracy",
        "Seed": str(data.seed),
    }
    title = f"How do games of {data.document['name']} end?"
    findings = layout.findings_in(sections)
    doubts = [] if findings else [Doubt("how games end", 1)]
    return Document(
        title,
        [next_steps(*_steps(data)), *sections],
        "Mr. Face report",
        facts,
        findings=findings,
        command=data.command,
        players=f"{data.people} Accuracy is the chance that a guess is right.",
        unsettled=unsettled(data, doubts, data.games),
    )


def _steps(data: MrFaceSummary) -> Iterator[Block]:
    if data.house_rules and data.games >= LEAST_GAMES:
        yield found.for_the_box(data)
    if values_of(data.command, "people"):
        people, label = "independent", "who each guess alone"
    else:
        people, label = "tabletop", "who sway one another at a table"
    yield Step(f"To see whether it holds for players {label}:", again(data, people=people))


def endings(data: MrFaceSummary) -> list[Block]:
    """Tie-breaks and draws, by table size and accuracy."""
    caption = "Accuracy is the chance that a guess is right."
    return [
        f"The rules: {data.rules}.",
        f"{data.people} Your players may guess better or worse, so read the whole range.",
        Figure(found.needed(data), _chart(data, "that need the tie-break", lambda cell: cell.tied), caption),
        Figure(found.draws(data), _chart(data, "drawn", lambda cell: cell.simulated["draw"]), caption),
        *_endings_tables(data),
    ]


def _endings_tables(data: MrFaceSummary) -> list[Table]:
    """Of many cells, only those of the usual accuracy show at first."""
    every = _endings_table(data, data.cells, "mr-face-endings", "Every ending")
    if len(data.cells) <= MOST_ROWS_SHOWN:
        return [every]
    usual = [cell for cell in data.cells if cell.accuracy == data.accuracy]
    title = f"The endings at {plain_share(data.accuracy)} accuracy"
    return [_endings_table(data, usual, "mr-face-usual-endings", title), replace(every, folded=True)]


def _endings_table(data: MrFaceSummary, cells: Sequence[Setting], name: str, title: str) -> Table:
    rows = [
        [
            *_setting(cell),
            share_cell(cell.tied),
            *(share_cell(cell.simulated[key]) for key in OUTCOMES),
            *(Cell(f"{share:.2%}", share) for share in (cell.exact or {}).values()),
        ]
        for cell in cells
    ]
    exact = [f"{OUTCOMES[key]}, exact" for key in data.exact or ()]
    return Table(
        name,
        f"{title}, beside the exact answer" if exact else title,
        ["Players", "Accuracy", "Tie-break needed", *OUTCOMES.values(), *exact],
        rows,
        "By chance, about one interval in twenty misses its exact value." if exact else "",
        folded=False,
    )


def _setting(cell: Setting) -> list[Cell]:
    return [count_cell(cell.players), Cell(plain_share(cell.accuracy), cell.accuracy)]


def _chart(data: MrFaceSummary, which: str, share: Callable[[Setting], Estimate]) -> Chart:
    cells = sorted(data.cells, key=lambda cell: cell.accuracy)
    series = {
        f"{size} players": [(cell.accuracy, share(cell)) for cell in cells if cell.players == size]
        for size in data.sizes
    }
    if len(series) < len(cells):
        return Lines(series, "Accuracy of guesses", f"Games {which}", x_percent=True)
    rows = [Row(name, estimate) for name, ((_, estimate),) in series.items()]
    return Dots(rows, f"Share of games {which}", percent=True, bars=True)


def house_rules(data: MrFaceSummary) -> list[Block]:
    """Draws under each house rule."""
    usual, box = data.usual_rules, rule_for_the_box(data)
    rows = [
        Row(rule.name, rule.draw, "Adds play" if rule.added_faces.value > 0 else "Same length")
        for rule in usual.rules
    ]
    table = Table(
        "house-rules",
        "Every house rule at every table size",
        ["Rule", "Players", "Draws", "Change", "Added faces", "What it says"],
        [
            [
                f"{rule.name} (for the box)" if rule.name == box else rule.name,
                count_cell(size.players),
                share_cell(rule.draw),
                change_cell(rule.draw_change),
                estimate_cell(rule.added_faces, signed=True),
                sentence(rule.description),
            ]
            for size in data.house_rules
            for rule in size.rules
        ],
        "Averaged over the accuracies that were played. The ranges hold for all the rules at once.",
    )
    chart = Dots(rows, f"Share of games drawn, at {usual.players} players", percent=True, bars=True)
    caption = (
        "The rule for the box leaves fewest draws, of those that clearly cut them at every table size and "
        f"add at most {plain_share(MAX_ADDED_PLAY)} more faces, on average."
    )
    advice = [f"At {size.players} players: {size.advice}" for size in data.house_rules]
    return [Figure(found.house_rule(data), chart, caption), Points("Recommended", advice), table]


def _scores(data: MrFaceSummary, scores: pl.DataFrame) -> Figure:
    table = scores.filter(players=data.players, accuracy=data.accuracy)
    rows = [Row(counted(points, "point"), Estimate(*share)) for _, _, points, *share in table.rows()]
    chart = Dots(rows[:MOST_SCORES], "Share of players", percent=True, bars=True)
    caption = f"Final scores, up to the first {MOST_SCORES}." if len(rows) > MOST_SCORES else "Final scores."
    return Figure(found.scores(data), chart, caption)


def details(cell: Setting) -> dict[str, Estimate | None]:
    """The shares that describe one cell, by label."""
    return {
        "Ties resolved": cell.ties_resolved,
        "Guesses right": cell.right_guesses,
        "Most skilful wins": cell.most_skilful_wins,
        "Deck reshuffled": cell.reshuffled,
        "Deck runs short": cell.deck_short,
        "Counters run short": cell.counters_short,
    }


def _details(data: MrFaceSummary) -> list[Block]:
    labels = [label for label in details(data.usual) if any(details(cell)[label] for cell in data.cells)]
    seats = range(max(data.sizes))
    scores = [
        [*_setting(cell), estimate_cell(cell.mean_score), *(share_cell(details(cell)[key]) for key in labels)]
        for cell in data.cells
    ]
    wins = [
        [*_setting(cell), *(share_cell(dict(enumerate(cell.win_share)).get(seat)) for seat in seats)]
        for cell in data.cells
    ]
    setting, by_seat = ["Players", "Accuracy"], [f"Seat {seat + 1}" for seat in seats]
    return [
        Table("mr-face-details", "Scores and components", [*setting, "Mean score", *labels], scores),
        Table("mr-face-seats", "Win share by seat", [*setting, *by_seat], wins, "A draw splits the win."),
    ]
