"""The page for a batch of plain games. The study reuses its sections."""

from faceeater.analysis.findings import run as found
from faceeater.analysis.findings.finding import Finding
from faceeater.analysis.findings.shape import binned
from faceeater.analysis.findings.words import counted, plain_share
from faceeater.analysis.measures import CardRow
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.measures.per_game import RUMMY_SOURCES
from faceeater.analysis.replay.find import notable_games
from faceeater.analysis.simulate import Run, RunSummary
from faceeater.reports.charts import Dots, Histogram, Row
from faceeater.reports.page import Block, Figure, Listing, Page, Section, Tiles
from faceeater.reports.pages import common, feel
from faceeater.reports.tables import Table, estimate_cell, measure_cell, quantile_cell, share_cell

CARDS_DRAWN = 12
_ENDINGS = {
    "went_out": "A player goes out",
    "terminator": "Terminator",
    "shafting": "A shafting",
    "stalled": "Stalled",
    "extinction": "Extinction",
}
_SOURCE_GROUPS = {**dict.fromkeys(RUMMY_SOURCES, "The rummy"), "house_rules": "House rules"}
_SPREADS = {"round_score": "Score in a round", "final_score": "Final score", "turns": "Turns in a round"}


def page(run: Run) -> Page:
    """The report on a run."""
    summary = run.summary
    played = f"{counted(summary.games, 'game')} were played, {counted(summary.rounds, 'round')} in all."
    sections = [
        seats(summary),
        rounds(run),
        scores(run),
        Section("Cards", "What do the cards do?", _card_use(summary)),
        comebacks(summary),
        *feel.section(summary),
        games_to_read(run),
        common.method(summary, played, common.measures_table({"Value": summary.measures})),
    ]
    heading = common.title(summary, "How does the game play?")
    return common.assemble(
        "FaceEater balance report", heading, common.facts(summary, f"{summary.games:,}"), sections, summary
    )


def seats(summary: RunSummary) -> Section:
    """The first seat, and the snowball."""
    names = [policy.name for policy in summary.scenario.policies]
    labels = [f"Seat {seat}" + f" ({name})" * (len(set(names)) > 1) for seat, name in enumerate(names, 1)]
    rows = [Row(label, share) for label, share in zip(labels, summary.win_share, strict=True)]
    blocks: list[Block] = [
        Figure(
            found.seats(summary),
            Dots(
                rows,
                "Share of games won",
                percent=True,
                bars=True,
                reference=(found.even_share(summary), "An even share"),
            ),
            "Seat 1 starts the first round.",
        )
    ]
    if summary.scenario.rules.rounds_per_game > 1:
        again = [Row("The starter goes out again", summary.measures["goes_out_again"])]
        chance = (found.one_in(summary), "An even chance")
        blocks.append(
            Figure(
                found.snowball(summary),
                Dots(again, "Share of rounds", percent=True, bars=True, reference=chance),
                "Rounds after the first that some player ends.",
            )
        )
    return Section("Seats", "Is the first seat favoured? Does going out snowball?", blocks)


def rounds(run: Run) -> Section:
    """The length of rounds, and their endings."""
    summary = run.summary
    rows = [Row(_ENDINGS[ending], share) for ending, share in summary.endings.items()]
    blocks = [
        _histogram(
            run, found.round_length(summary), "turns", "Turns in a round, all players together", "rounds"
        ),
        Figure(
            found.endings(summary),
            Dots(rows, "Share of rounds", percent=True, bars=True),
            "A player is locked out when too few ranks are left for the sets that the call needs.",
        ),
    ]
    return Section("Rounds", "How long is a round, and how does it end?", blocks)


def scores(run: Run) -> Section:
    """The spread of scores, and where the points come from."""
    summary = run.summary
    rows = [
        Row(
            common.sentence(found.source_name(key)),
            summary.measures[key],
            _SOURCE_GROUPS.get(key.removeprefix("points_from_"), "Power Cards"),
        )
        for key in found.source_keys(summary)
    ]
    cuts = list(summary.quantiles["turns"])
    tails = Table(
        "quantiles",
        "The tails in numbers",
        ["What", *("Median" if cut == "p50" else f"{cut[1:]}%" for cut in cuts)],
        [
            [label, *(quantile_cell(summary.quantiles[key][cut]) for cut in cuts)]
            for key, label in _SPREADS.items()
        ],
        "Each column gives the value that this share of cases does not exceed.",
    )
    blocks: list[Block] = [
        Figure(
            found.sources(summary),
            Dots(rows, "Share of all points moved", percent=True, bars=True),
            "Points gained and points lost both count as moved.",
        ),
        _histogram(
            run, found.round_scores(summary), "round_score", "A player's score in one round", "scores"
        ),
        _histogram(
            run, found.final_scores(summary), "final_score", "A player's final score (lowest wins)", "scores"
        ),
        _margin(run),
        tails,
    ]
    return Section("Scores", "What do scores look like? Is this rummy, or a Power Card lottery?", blocks)


def _margin(run: Run) -> Figure:
    finding, label = found.winning_margin(run.summary), "The runner-up's total less the winner's"
    if "winning_margin" in run.sums.distributions:
        return _histogram(run, finding, "winning_margin", label, "finished games")
    mean = Row("Mean margin", run.summary.measures["winning_margin"])  # an older folder has no more
    return Figure(finding, Dots([mean], label, bars=True), "Finished games.")


def _histogram(run: Run, finding: Finding, key: str, x_label: str, counted_things: str) -> Figure:
    bins = binned(run.sums.distributions[key])
    low, median, high = (run.summary.quantiles[key][cut].value for cut in ("p5", "p50", "p95"))
    caption = f"Each bar spans {counted(bins.width, 'turn' if key == 'turns' else 'point')}."
    if bins.outside >= 0.0005:
        caption += f" The most extreme {plain_share(bins.outside)} of {counted_things} lie off the chart."
    chart = Histogram(bins.edges, bins.shares, (low, median, high), x_label, f"Share of {counted_things}")
    return Figure(finding, chart, caption)


def comebacks(summary: RunSummary) -> Section:
    """Early leads, comebacks and void games."""
    blocks: list[Block] = ["These games have one round, so there is no early lead to hold or to overturn."]
    if summary.scenario.rules.rounds_per_game > 1:
        rows = [
            Row("Leading after round 1", summary.measures["early_leader_wins"]),
            Row("Leading before the final round", summary.measures["late_leader_wins"]),
            Row("Last before the final round", summary.measures["comebacks"]),
        ]
        chart = Dots(
            rows,
            "Chance of winning",
            percent=True,
            bars=True,
            reference=(found.one_in(summary), "An even chance"),
        )
        blocks = [
            Figure(found.comebacks(summary), chart, "Finished games, with one player alone in that place.")
        ]
    rows = [Row(MEASURES[key].label, summary.measures[key]) for key in ("void", "tied")]
    keys = ("lead_changes", "winning_margin", "blowouts", "score_spread")
    blocks += [
        Figure(
            found.void_games(summary),
            Dots(rows, "Share of games", percent=True, bars=True),
            "Whether to void a lost game is the player's choice, so this depends on the policy.",
        ),
        Tiles({MEASURES[key].label: measure_cell(key, summary.measures[key]) for key in keys}),
    ]
    return Section("Comebacks", "Do the early rounds matter? Can a trailing player come back?", blocks)


def _card_use(summary: RunSummary) -> list[Block]:
    """The cards that move most points, and how every card is used."""
    rows = [Row(card.card, card.per_game["points"]) for card in found.movers(summary)[:CARDS_DRAWN]]
    return [
        Figure(
            found.card_use(summary),
            Dots(rows, "Points moved per game", bars=True),
            "This describes play. What a card does to the chance of winning is measured by faceeater impact.",
        ),
        use_table(summary.cards, folded=False),
    ]


def use_table(cards: list[CardRow], *, folded: bool = True) -> Table:
    """How often each card is dealt, played, stopped and left unused."""
    counts = ("dealt", "drawn", "played", "unused", "points")
    return Table(
        "card-use",
        "How each card is used",
        ["Card", "Dealt", "Drawn", "Played", "Unused", "Points moved", "Plays stopped", "Most often by"],
        [
            [
                card.card,
                *(estimate_cell(card.per_game[count]) for count in counts),
                share_cell(card.stopped_share if card.played else None),
                next(iter(card.stopped_by), ""),
            ]
            for card in sorted(cards, key=lambda card: -card.points)
        ],
        "Per game, for all copies of a card together. Unused means still in a hand when a round ends.",
        folded,
    )


def games_to_read(run: Run) -> Section:
    """The extreme games, each with the command that tells it."""
    blocks: list[Block] = ["Each command tells one game, move by move."]
    for game in notable_games(run):
        amount = f", {game['amount']}" if game["amount"] else ""
        blocks.append(Listing(f"{common.sentence(game['label'])}{amount}:", game["command"]))
    return Section("Extreme games", "Games worth reading", blocks)
