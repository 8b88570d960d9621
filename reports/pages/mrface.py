"""The page for `mrface`. The study reuses its figures."""

from faceeater.analysis.findings import mrface as found
from faceeater.analysis.findings.words import Data, counted, listed, plain_share, read
from faceeater.analysis.results.result import Result
from faceeater.reports.charts import Chart, Dots, Lines, Row
from faceeater.reports.page import Block, Figure, Page, Section, Terms
from faceeater.reports.pages import common
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, estimate_cell, share_cell

MOST_SCORES = 40
OUTCOMES = {"outright": "Won outright", "tie_break": "Won on the tie-break", "draw": "Drawn"}


def page(result: Result) -> Page:
    """The report on Mr. Face."""
    data = result.data
    sections = [Section("Endings", "How often is the tie-break needed?", endings(data))]
    if data["house_rules"]:
        sections.append(Section("House rules", "Which house rule helps?", house_rules(data)))
    reading = {key: text for key, text in common.READING.items() if key != "Win share"}
    sections += [
        Section("Scores", "Scores, seats and components", [_scores(result), *_details(data)]),
        Section(
            "Method",
            "How this was measured",
            [
                data["people"],
                f"The rules: {data['rules']}.",
                Terms(reading),
                *common.reproduce(data["command"]),
            ],
        ),
    ]
    facts = {
        "Players": listed(
            [str(size) for size in dict.fromkeys(cell["players"] for cell in data["cells"])], 4
        ),
        "Games": f"{data['games']:,} for each table size and accuracy",
        "Seed": str(data["seed"]),
    }
    return Page(
        "Mr. Face report", "How do games of Mr. Face end?", facts, common.findings_in(sections), sections
    )


def endings(data: Data) -> list[Block]:
    """Tie-breaks and draws, by table size and accuracy."""
    exact = any(cell["exact"] for cell in data["cells"])
    rows: list[list[Cell | str]] = [
        [
            *_setting(cell),
            *(share_cell(cell["simulated"][key]) for key in OUTCOMES),
            *(Cell(f"{cell['exact'][key]:.2%}", cell["exact"][key]) for key in OUTCOMES if exact),
        ]
        for cell in data["cells"]
    ]
    headings = [
        "Players",
        "Accuracy",
        *OUTCOMES.values(),
        *(f"{name}, exact" for name in OUTCOMES.values() if exact),
    ]
    caption = "Accuracy is the chance that a guess is right."
    return [
        f"{data['people']} Your players may guess better or worse, so read the whole range.",
        Figure(found.outcome(data, "tie_break"), _outcome_chart(data, "tie_break"), caption),
        Figure(found.outcome(data, "draw"), _outcome_chart(data, "draw"), caption),
        Table("mr-face-endings", "Every ending" + ", beside the exact answer" * exact, headings, rows),
    ]


def _setting(cell: Data) -> list[Cell]:
    return [count_cell(cell["players"]), Cell(plain_share(cell["accuracy"]), cell["accuracy"])]


def _outcome_chart(data: Data, key: str) -> Chart:
    series = {
        f"{size} players": sorted(
            (
                (cell["accuracy"], read(cell["simulated"][key]))
                for cell in data["cells"]
                if cell["players"] == size
            ),
            key=lambda point: point[0],
        )
        for size in dict.fromkeys(cell["players"] for cell in data["cells"])
    }
    if len(series) < len(data["cells"]):
        return Lines(series, "Accuracy of guesses", f"Games {OUTCOMES[key].lower()}", x_percent=True)
    rows = [Row(name, estimate) for name, ((_, estimate),) in series.items()]
    return Dots(rows, f"Share of games {OUTCOMES[key].lower()}", percent=True, bars=True)


def house_rules(data: Data) -> list[Block]:
    """Draws under each house rule."""
    usual = found.usual_table(data)
    rows = [
        Row(
            rule["name"],
            read(rule["draw"]),
            "Adds play" if read(rule["added_faces"]).value > 0 else "Same length",
        )
        for rule in usual["rules"]
    ]
    table = Table(
        "house-rules",
        "Every house rule at every table size",
        ["Rule", "Players", "Draws", "Change", "Added faces", "What it says"],
        [
            [
                rule["name"] + " (recommended)" * (rule["name"] == size["recommended"]),
                count_cell(size["players"]),
                share_cell(rule["draw"]),
                change_cell(rule["draw_change"]),
                estimate_cell(rule["added_faces"], signed=True),
                common.sentence(rule["description"]),
            ]
            for size in data["house_rules"]
            for rule in size["rules"]
        ],
    )
    chart = Dots(rows, f"Share of games drawn, at {usual['players']} players", percent=True, bars=True)
    caption = "Averaged over the accuracies. The pick is among rules that add little play."
    return [Figure(found.house_rule(data), chart, caption), table]


def _scores(result: Result) -> Figure:
    data = result.data
    table = result.table("scores").filter(players=data["players"], accuracy=data["accuracy"])
    rows = [Row(counted(row["points"], "point"), read(row)) for row in table.iter_rows(named=True)]
    chart = Dots(rows[:MOST_SCORES], "Share of players", percent=True, bars=True)
    caption = "Final scores" + f", up to the first {MOST_SCORES}" * (len(rows) > MOST_SCORES) + "."
    return Figure(found.scores(data), chart, caption)


def _details(data: Data) -> list[Block]:
    shares = {
        "ties_resolved": "Ties resolved",
        "most_skilful_wins": "Most skilful wins",
        "reshuffled": "Deck reshuffled",
        "deck_short": "Deck runs short",
        "counters_short": "Counters run short",
    }
    shares = {key: label for key, label in shares.items() if any(cell[key] for cell in data["cells"])}
    seats = range(max(cell["players"] for cell in data["cells"]))
    return [
        Table(
            "mr-face-details",
            "Scores and components",
            ["Players", "Accuracy", "Mean score", *shares.values()],
            [
                [
                    *_setting(cell),
                    estimate_cell(cell["mean_score"]),
                    *(share_cell(cell[key]) for key in shares),
                ]
                for cell in data["cells"]
            ],
            folded=False,
        ),
        Table(
            "mr-face-seats",
            "Win share by seat",
            ["Players", "Accuracy", *(f"Seat {seat + 1}" for seat in seats)],
            [
                [
                    *_setting(cell),
                    *(share_cell(dict(enumerate(cell["win_share"])).get(seat)) for seat in seats),
                ]
                for cell in data["cells"]
            ],
            "A draw splits the win.",
        ),
    ]
