"""The pages for `tournament` and `tune`."""

from faceeater.analysis.findings import policies as found
from faceeater.analysis.findings.words import Data, listed, read
from faceeater.analysis.results.result import Result
from faceeater.reports.charts import Dots, Grid, Row
from faceeater.reports.page import Block, Figure, Listing, Page, Section
from faceeater.reports.pages import common
from faceeater.reports.tables import Cell, Table, share_cell

ROTATION = (
    "Each deal is played once with the lone policy in each seat, and every pairing gets the same deals."
)


def tournament_page(result: Result) -> Page:
    """The report on a tournament."""
    data = result.data
    sections = [Section("Skill", "Does skill pay?", skill(data)), common.method(data, ROTATION)]
    facts = common.facts(data, f"{data['games']:,} a pairing", listed(data["policies"], 10))
    return common.assemble(
        "FaceEater tournament", common.title(data, "Which policy wins?"), facts, sections, data
    )


def skill(data: Data) -> list[Block]:
    """Every pairing, and the ranking."""
    against, fair = data["against"], data["fair_share"]
    policies = [row["policy"] for row in data["ranking"]]
    fields = sorted(
        data["fields"], key=lambda name: policies.index(name) if name in policies else len(policies)
    )
    cells = [[read(against[policy][field]) for field in fields] for policy in policies]
    grid = Grid(policies, fields, cells, "Against a table of", "One player using", True, fair)
    table = Table(
        "match-ups",
        "Every pairing, with its range",
        ["Policy", *(f"Against {field}" for field in fields)],
        [[policy, *(share_cell(against[policy][field]) for field in fields)] for policy in policies],
        ROTATION,
        counting="deals",
    )
    ranks = [Row(row["policy"], read(row["win_share"])) for row in data["ranking"]]
    ladder = Dots(
        ranks, "Share of games won, over all tables", True, bars=True, reference=(fair, "An even share")
    )
    return [
        Figure(
            found.skill(data),
            grid,
            "Share of games won. Blue is above an even share, orange below. Void games lower a whole column.",
        ),
        table,
        Figure(
            found.ladder(data), ladder, "A policy is a style of play: faceeater describe policies lists them."
        ),
    ]


def tune_page(result: Result) -> Page:
    """The report on a search for a better policy."""
    data = result.data
    confirmed = data["confirmation"]
    rows = [
        Row(f"Before ({data['start']})", read(confirmed["start"])),
        Row("Tuned", read(confirmed["tuned"])),
    ]
    even = (1 / data["scenario"]["players"], "An even share")
    gain = Figure(
        found.tuning(data),
        Dots(rows, "Share of games won", percent=True, reference=even),
        "Played on deals that the search never saw, because a search flatters what it picks.",
    )
    changes = [
        [row["setting"], common.word(row["start"]), common.word(row["tuned"])] for row in data["changes"]
    ]
    history: list[list[Cell | str]] = [
        [str(row["generation"]), *(Cell(f"{row[key]:.0%}", row[key]) for key in ("win_share", "best"))]
        for row in data["history"]
    ]
    policy: list[Block] = [
        Table("changes", "The settings that changed", ["Setting", "Before", "Tuned"], changes, folded=False),
        Listing("The policy file:", data["policy"].strip()),
        Table(
            "history",
            "The search, generation by generation",
            ["Generation", "Mean win share", "Best win share"],
            history,
            f"A log of the search at {data['games']:,} games a candidate. These are not estimates: the "
            "best is flattered by being picked.",
        ),
    ]
    sections = [
        Section("Gain", "Is the tuned policy better?", [gain]),
        Section("Policy", "What does it do differently?", policy),
        common.method(data, ROTATION),
    ]
    facts = common.facts(data, f"{confirmed['games']:,} to confirm", data["start"])
    heading = common.title(data, "What is the strongest policy here?")
    return common.assemble("FaceEater policy search", heading, facts, sections, data)
