"""The pages for `tournament` and `tune`."""

from faceeater.analysis.findings import policies as found
from faceeater.analysis.findings.words import listed
from faceeater.analysis.strategy.tournament import Tournament, TournamentSummary
from faceeater.analysis.strategy.tuning import Tune
from faceeater.reports.charts import Dots, Grid, Row
from faceeater.reports.page import Block, Figure, Listing, Page, Section
from faceeater.reports.pages import common
from faceeater.reports.summaries.policies import changes, pairings, policy_text
from faceeater.reports.tables import Cell, Table

ROTATION = (
    "Each deal is played once with the lone policy in each seat, and every pairing gets the same deals."
)


def tournament_page(result: Tournament) -> Page:
    """The report on a tournament."""
    played = result.summary
    sections = [Section("Skill", "Does skill pay?", skill(played)), common.method(played, ROTATION)]
    facts = common.facts(played, f"{played.games:,} a pairing", listed(played.policies, 10))
    heading = common.title(played, "Which policy wins?")
    return common.assemble("FaceEater tournament", heading, facts, sections, played)


def skill(played: TournamentSummary) -> list[Block]:
    """Every pairing, and the ranking."""
    policies, fields, fair = played.ranked(played.policies), played.ranked(played.fields), played.fair_share
    cells = [[played.against[policy][field] for field in fields] for policy in policies]
    grid = Grid(policies, fields, cells, "Against a table of", "One player using", True, fair)
    ranks = [Row(row.policy, row.win_share) for row in played.ranking]
    even = (fair, f"One game in {played.players}")
    ladder = Dots(ranks, "Share of games won, over all tables", True, bars=True, reference=even)
    colours = f"Blue is above one game in {played.players}, orange below. Void games lower a whole column."
    styles = "A policy is a style of play: faceeater describe policies lists them."
    return [
        Figure(found.skill(played), grid, f"Share of games won. {colours}"),
        pairings(played, played.against, "match-ups", "Every pairing, with its range", ROTATION),
        pairings(
            played, played.void, "void-games", "Void games in every pairing", "They lower an even share."
        ),
        Figure(found.ladder(played), ladder, styles),
    ]


def tune_page(result: Tune) -> Page:
    """The report on a search for a better policy."""
    search, confirmed = result.summary, result.summary.confirmation
    rows = [Row(f"Before ({search.start})", confirmed.start), Row("Tuned", confirmed.tuned)]
    even = (1 / search.scenario.players, f"One game in {search.scenario.players}")
    gain = Figure(
        found.tuning(search),
        Dots(rows, "Share of games won", percent=True, reference=even),
        "Played on deals that the search never saw, because a search flatters what it picks.",
    )
    history: list[list[Cell | str]] = [
        [str(row.generation), *(Cell(f"{share:.0%}", share) for share in (row.win_share, row.best))]
        for row in search.history
    ]
    policy: list[Block] = [
        changes(search),
        Listing("The policy file:", policy_text(search)),
        Table(
            "history",
            "The search, generation by generation",
            ["Generation", "Mean win share", "Best win share"],
            history,
            f"A log of the search at {search.games:,} games a candidate. These are not estimates: the "
            "best is flattered by being picked.",
        ),
    ]
    sections = [
        Section("Gain", "Is the tuned policy better?", [gain]),
        Section("Policy", "What does it do differently?", policy),
        common.method(search, ROTATION),
    ]
    facts = common.facts(search, f"{confirmed.games:,} to confirm", search.start)
    heading = common.title(search, "What is the strongest policy here?")
    return common.assemble("FaceEater policy search", heading, facts, sections, search)
