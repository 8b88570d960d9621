"""The page for a batch of plain games. The study reuses its sections."""

from faceeater.analysis.findings import run as found
from faceeater.analysis.findings.finding import Finding
from faceeater.analysis.findings.shape import binned
from faceeater.analysis.findings.words import Data, counted, plain_share, read
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.measures.per_game import RUMMY_SOURCES
from faceeater.analysis.replay.find import notable_games
from faceeater.analysis.simulate.run import Run
from faceeater.reports.charts import Dots, Histogram, Row
from faceeater.reports.page import Block, Figure, Listing, Page, Section, Tiles
from faceeater.reports.pages import common
from faceeater.reports.tables import Table, estimate_cell, quantile_cell, share_cell

CARDS_DRAWN = 12
_ENDINGS = {
    "went_out": "A player goes out",
    "terminator": "Terminator",
    "shafting": "A shafting",
    "stalled": "Stalled",
    "extinction": "Extinction",
}
_SPREADS = {"round_score": "Score in a round", "final_score": "Final score", "turns": "Turns in a round"}


def page(run: Run) -> Page:
    """The report on a run."""
    data = run.data
    played = f"{counted(data['games'], 'game')} were played, {counted(data['rounds'], 'round')} in all."
    sections = [
        seats(data),
        Section("Rounds", "How long is a round, and how does it end?", rounds(run)),
        scores(run),
        Section("Cards", "What do the cards do?", card_use(data)),
        comebacks(data),
        games_to_read(run),
        common.method(data, played, common.measures_table({"Value": data["measures"]})),
    ]
    heading = common.title(data, "How does the game play?")
    return common.assemble(
        "FaceEater balance report", heading, common.facts(data, f"{data['games']:,}"), sections, data
    )


def seats(data: Data) -> Section:
    """The first seat, and the snowball."""
    names = [policy["name"] for policy in data["scenario"]["policies"]]
    labels = [f"Seat {seat}" + f" ({name})" * (len(set(names)) > 1) for seat, name in enumerate(names, 1)]
    rows = [Row(label, read(share)) for label, share in zip(labels, data["win_share"], strict=True)]
    blocks: list[Block] = [
        Figure(
            found.seats(data),
            Dots(
                rows,
                "Share of games won",
                percent=True,
                bars=True,
                reference=(found.even_share(data), "An even share"),
            ),
            "Seat 1 starts the first round.",
        )
    ]
    if data["scenario"]["rules"]["rounds_per_game"] > 1:
        again = [Row("The starter goes out again", found.measure(data, "goes_out_again"))]
        chance = (found.one_in(data), "An even chance")
        blocks.append(
            Figure(
                found.snowball(data),
                Dots(again, "Share of rounds", percent=True, bars=True, reference=chance),
                "Rounds after the first that some player ends.",
            )
        )
    return Section("Seats", "Is the first seat favoured? Does going out snowball?", blocks)


def rounds(run: Run) -> list[Block]:
    """The length of rounds, and their endings."""
    data = run.data
    rows = [Row(_ENDINGS[ending], read(share)) for ending, share in data["endings"].items()]
    return [
        _histogram(
            run, found.round_length(data), "turns", "Turns in a round, all players together", "rounds"
        ),
        Figure(
            found.endings(data),
            Dots(rows, "Share of rounds", percent=True, bars=True),
            "A player is locked out when too few ranks are left for the sets that the call needs.",
        ),
    ]


def scores(run: Run) -> Section:
    """The spread of scores, and where the points come from."""
    data = run.data
    rows = [
        Row(
            common.sentence(found.source_name(key)),
            found.measure(data, key),
            "The rummy" if key.removeprefix("points_from_") in RUMMY_SOURCES else "Power Cards",
        )
        for key in found.source_keys(data)
    ]
    cuts = list(data["quantiles"]["turns"])
    tails = Table(
        "quantiles",
        "The tails in numbers",
        ["What", *("Median" if cut == "p50" else f"{cut[1:]}%" for cut in cuts)],
        [
            [label, *(quantile_cell(data["quantiles"][key][cut]) for cut in cuts)]
            for key, label in _SPREADS.items()
        ],
        "Each column gives the value that this share of cases does not exceed.",
    )
    blocks: list[Block] = [
        Figure(
            found.sources(data),
            Dots(rows, "Share of all points moved", percent=True, bars=True),
            "Points gained and points lost both count as moved.",
        ),
        _histogram(run, found.round_scores(data), "round_score", "A player's score in one round", "scores"),
        _histogram(
            run, found.final_scores(data), "final_score", "A player's final score (lowest wins)", "scores"
        ),
        tails,
    ]
    return Section("Scores", "What do scores look like? Is this rummy, or a Power Card lottery?", blocks)


def _histogram(run: Run, finding: Finding, key: str, x_label: str, counted_things: str) -> Figure:
    bins = binned(run.sums.distributions[key])
    low, median, high = (read(run.data["quantiles"][key][cut]).value for cut in ("p5", "p50", "p95"))
    caption = f"Each bar spans {counted(bins.width, 'turn' if key == 'turns' else 'point')}."
    if bins.outside >= 0.0005:
        caption += f" The most extreme {plain_share(bins.outside)} of {counted_things} lie off the chart."
    chart = Histogram(bins.edges, bins.shares, (low, median, high), x_label, f"Share of {counted_things}")
    return Figure(finding, chart, caption)


def comebacks(data: Data) -> Section:
    """Early leads, comebacks and void games."""
    blocks: list[Block] = ["These games have one round, so there is no early lead to hold or to overturn."]
    if data["scenario"]["rules"]["rounds_per_game"] > 1:
        rows = [
            Row("Leading after round 1", found.measure(data, "early_leader_wins")),
            Row("Leading before the final round", found.measure(data, "late_leader_wins")),
            Row("Last before the final round", found.measure(data, "comebacks")),
        ]
        chart = Dots(
            rows,
            "Chance of winning",
            percent=True,
            bars=True,
            reference=(found.one_in(data), "An even chance"),
        )
        blocks = [
            Figure(found.comebacks(data), chart, "Finished games, with one player alone in that place.")
        ]
    rows = [Row(MEASURES[key].label, found.measure(data, key)) for key in ("void", "tied")]
    keys = ("lead_changes", "winning_margin", "blowouts", "score_spread")
    blocks += [
        Figure(
            found.void_games(data),
            Dots(rows, "Share of games", percent=True, bars=True),
            "Whether to void a lost game is the player's choice, so this depends on the policy.",
        ),
        Tiles({MEASURES[key].label: common.measure_cell(key, data["measures"][key]) for key in keys}),
    ]
    return Section("Comebacks", "Do the early rounds matter? Can a trailing player come back?", blocks)


def card_use(data: Data) -> list[Block]:
    """The cards that move most points, and how every card is used."""
    rows = [Row(card["card"], read(card["per_game"]["points"])) for card in found.movers(data)[:CARDS_DRAWN]]
    return [
        Figure(
            found.card_use(data),
            Dots(rows, "Points moved per game", bars=True),
            "This describes play. What a card does to the chance of winning is measured by faceeater impact.",
        ),
        use_table(data["cards"], folded=False),
    ]


def use_table(cards: list[Data], *, folded: bool = True) -> Table:
    """How often each card is dealt, played, stopped and left unused."""
    counts = ("dealt", "drawn", "played", "unused", "points")
    return Table(
        "card-use",
        "How each card is used",
        ["Card", "Dealt", "Drawn", "Played", "Unused", "Points moved", "Plays stopped", "Most often by"],
        [
            [
                card["card"],
                *(estimate_cell(card["per_game"][count]) for count in counts),
                share_cell(card["stopped_share"] if card["played"] else None),
                next(iter(card["stopped_by"]), ""),
            ]
            for card in sorted(cards, key=lambda card: -card["points"])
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
