"""The document of `mrface`. The study reuses its figures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

import polars as pl

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.steps import Doubt, again, next_steps, unsettled
from faceeater.analysis.findings.words import counted, listed, plain_share, sentence, word
from faceeater.analysis.mrface import findings as found
from faceeater.analysis.mrface.house_rules import MAX_ADDED_PLAY, rule_for_the_box
from faceeater.analysis.mrface.summary import Cell as Setting
from faceeater.analysis.mrface.summary import MrFaceSummary, RuleTried
from faceeater.analysis.results.reproduce import Line
from faceeater.reports.charts import Chart
from faceeater.reports.charts.curves import Lines
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Points, Section, Step, Terms
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, estimate_cell, share_cell
from faceeater.simcore.mrface.game import People
from faceeater.simcore.scenario.overrides import read_assignments
from faceeater.simcore.stats.estimates import Estimate

MOST_SCORES = 40
RARE = 0.01  # of games
MOST_ROWS_SHOWN = 12
_WAYS = {
    **dict.fromkeys(
        ["maker_skills", "guesser_skills", "maker_spread", "guesser_spread"], "people differ in skill"
    ),
    "clarity_spread": "some faces are clearer than others",
    "cut_short": "some faces are cut short",
    "decoy_pull": "similar cards mislead",
    "follow": "some guesses copy others",
}
OUTCOMES = {"outright": "Won outright", "tie_break": "Won on the tie-break", "draw": "Drawn"}


def mrface_document(data: MrFaceSummary, scores: pl.DataFrame) -> Document:
    """How games of Mr. Face end."""
    sections = [Section("Endings", "How often is the tie-break needed?", endings(data))]
    if short := list(_shortages(data)):
        sections.append(Section("Components", "Does the box hold enough?", short))
    findings = layout.findings_in(sections)
    if data.house_rules:
        sections.insert(0, Section("House rules", "Which house rule helps?", house_rules(data), detail=True))
    reading = Terms({key: text for key, text in layout.READING.items() if key != "Win share"})
    sections += [
        Section(
            "Scores", "Scores, seats and components", [_scores(data, scores), *_details(data)], appendix=True
        ),
        Section("Method", "How this was measured", [data.people, reading], appendix=True),
    ]
    facts = {
        "Players": listed([str(size) for size in data.sizes], 4),
        "Games": f"{data.games:,} for each table size and accuracy",
        "Seed": str(data.seed),
    }
    title = f"How do games of {data.document['name']} end?"
    answer = found.house_rule(data) if data.house_rules else found.needed(data)
    doubts = [] if findings else [Doubt("how games end", 1)]
    return Document(
        title,
        [next_steps(*steps), *sections] if (steps := list(_steps(data))) else sections,
        "Mr. Face report",
        facts,
        opening=[layout.answer(answer)],
        findings=[each for each in findings if each != answer],
        command=data.command,
        players=f"{_who(data)} Accuracy is the chance that a guess is right.",
        unsettled=unsettled(data, doubts, data.games),
    )


def _who(data: MrFaceSummary) -> str:
    people = data.document["people"]
    if People(**people).independent:
        return data.people
    ways = list(dict.fromkeys(words for key, words in _WAYS.items() if people[key]))
    return f"The players are a model, assumed and not measured, in which {listed(ways, len(ways))}."


def _steps(data: MrFaceSummary) -> Iterator[Block]:
    if People(**data.document["people"]).independent:
        label = "To see whether players who sway one another get the same answer:"
        yield Step(label, again(data, people="tabletop"))
    own = data.document["rules"]
    rule = data.document["house_rules"].get(rule_for_the_box(data), own) if data.house_rules else own
    if edits := {f"rules.{key}": word(value) for key, value in rule.items() if value != own[key]}:
        settings = read_assignments(Line.read(data.command).options.get("set", [])) | edits
        line = again(data, set=[f"{key}={value}" for key, value in settings.items()], no_house_rules=True)
        yield Step("To see how games end with that rule:", line)


def _shortages(data: MrFaceSummary) -> Iterator[Figure]:
    for what, share in (
        ("the counters run out", attrgetter("counters_short")),
        ("the deck runs short", attrgetter("deck_short")),
    ):
        if any(share(cell).low > RARE for cell in data.cells):
            finding = found.shortage(what, [(cell, share(cell)) for cell in data.cells])
            yield Figure(finding, _chart(data, f"in which {what}", share), "")


def endings(data: MrFaceSummary) -> list[Block]:
    """Tie-breaks and draws, by table size and accuracy."""
    caption = "Accuracy is the chance that a guess is right."
    return [
        f"The rules: {data.rules}.",
        "Your players may guess better or worse than any one figure, so read the whole range.",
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

    def group(rule: RuleTried) -> str:
        if rule.name == box:
            return "Advised"
        return "Adds play" if rule.added_faces.value > 0 else "Same length"

    rows = [Row(rule.name, rule.draw, group(rule)) for rule in usual.rules]
    table = Table(
        "house-rules",
        "Every house rule at every table size",
        ["Rule", "Players", "Draws", "Change", "Added faces", "What it says"],
        [
            [
                f"{rule.name} (advised)" if rule.name == box else rule.name,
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
        "The advised rule leaves fewest draws, of those that clearly cut them at every table size and "
        f"add at most {plain_share(MAX_ADDED_PLAY)} more faces, on average."
    )
    meanings = Points("", [f"{sentence(rule.name)}: {rule.description}." for rule in usual.rules])
    return [Figure(found.house_rule(data), chart, caption), meanings, table]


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
