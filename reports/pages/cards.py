"""The page for `impact`. The study reuses its figures."""

from faceeater.analysis import findings_cards as found
from faceeater.analysis import impact_verdicts as verdicts
from faceeater.analysis.findings import Data, plain_points, read
from faceeater.analysis.measures_table import MEASURES
from faceeater.analysis.result import Result
from faceeater.reports import theme
from faceeater.reports.charts import Dots, Row
from faceeater.reports.page import Block, Figure, Page, Section, Terms
from faceeater.reports.pages import common, run
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, estimate_cell
from faceeater.reports.theme import Mark

CARDS_BY_POLICY = 6
PAIRS_DRAWN = 8
MARKS = {
    verdicts.TOO_STRONG: Mark(theme.RED, "D"),
    verdicts.ORDINARY: Mark(theme.BLUE, "o"),
    verdicts.DEAD_WEIGHT: Mark(theme.INK, "X"),
    verdicts.HARMFUL: Mark(theme.AMBER, "v"),
    verdicts.NOT_YET_KNOWN: Mark(theme.GREY, "s"),
}
DEALT_AXIS = "Change in the chance of winning (pp)"


def page(result: Result) -> Page:
    """The report on what each card is worth."""
    data = result.data
    sections = [Section("Worth", "Which cards are too strong, and which dead?", worth(data))]
    if data["also_under"]:
        sections.append(Section("Policies", "Does it depend on how people play?", by_policy(data)))
    if data["removed_games"]:
        sections.append(Section("The table", "What would the game lose without each card?", [_removed(data)]))
    sections += [Section("Use", "How are the cards used?", use(data)), common.method(data, *steps(data))]
    heading = common.title(data, "What is each card worth?")
    return common.assemble(
        "FaceEater card impact", heading, common.facts(data, f"{data['games']:,}"), sections, data
    )


def worth(data: Data) -> list[Block]:
    """The ranked plot, the table and the weakest cards."""
    rows = [Row(card["card"], read(card["dealt"]["simultaneous"]), card["verdict"]) for card in data["cards"]]
    band = (-data["margin"], data["margin"], f"within {plain_points(data['margin'])}")
    blocks: list[Block] = [
        Figure(
            found.strongest(data),
            Dots(rows, DEALT_AXIS, percent=True, signed=True, reference=(0, ""), band=band, marks=MARKS),
            "The effect of finding one copy in the first hand, in place of a card at random. The deal is "
            "random, so this is what the card causes. The ranges hold for all cards at once.",
        ),
        _card_table(data),
    ]
    if data["not_in_deck"]:
        blocks.append(f"Not in this deck: {', '.join(data['not_in_deck'])}.")
    if weak := found.least_played(data):
        rows = [Row(card["card"], read(card["banned"]["simultaneous"]), card["verdict"]) for card in weak]
        band = (-data["dead_margin"], data["dead_margin"], f"within {plain_points(data['dead_margin'])}")
        axis = "Win share gained by playing it (pp)"
        blocks.append(
            Figure(
                found.weakest(data),
                Dots(rows, axis, percent=True, signed=True, reference=(0, ""), band=band, marks=MARKS),
                "The least useful cards. Each game is played twice, once with one seat forbidden to play the "
                "card. A card may be dead only because these players make poor use of it.",
            )
        )
    return blocks


def _card_table(data: Data) -> Table:
    rows: list[list[Cell | str]] = [
        [
            card["card"],
            count_cell(card["copies"]),
            card["verdict"] + ", but not under every policy" * card["flips"],
            change_cell(card["dealt"]["win_share"]),
            estimate_cell(card["dealt"]["score"], signed=True),
            change_cell(card["banned"] and card["banned"]["when_held"]),
        ]
        for card in data["cards"]
    ]
    return Table(
        "cards",
        "Every card",
        [
            "Card",
            "Copies",
            "Verdict",
            "Win share if dealt",
            "Final score if dealt",
            "Win share from playing it",
        ],
        rows,
        "Click a heading to sort. Low scores win.",
        folded=False,
    )


def by_policy(data: Data) -> list[Block]:
    """The cards whose verdict flips, and the strongest, under each policy."""
    shown = sorted(data["cards"], key=lambda card: not card["flips"])[:CARDS_BY_POLICY]
    rows = [
        Row(card["card"], read(effect["win_share"]), policy)
        for card in shown
        for policy, effect in {**{data["policy"]: card["dealt"]}, **card["under"]}.items()
    ]
    table = Table(
        "card-policies",
        "Each card's verdict under each policy",
        ["Card", data["policy"], *data["also_under"], "Overturned"],
        [
            [
                card["card"],
                card["verdict"],
                *(u["verdict"] for u in card["under"].values()),
                "yes" * card["flips"],
            ]
            for card in data["cards"]
        ],
    )
    chart = Dots(rows, "Change in win share when dealt (pp)", percent=True, signed=True, reference=(0, ""))
    caption = "Cards whose verdict changes come first, then the strongest. The whole table plays one policy."
    return [Figure(found.flips(data), chart, caption), table]


def use(data: Data) -> list[Block]:
    """Pairs of cards, and how each card is used."""
    blocks: list[Block] = []
    if pairs := data["combinations"]:
        rows = [Row(" + ".join(pair["cards"]), read(pair["synergy"])) for pair in pairs[:PAIRS_DRAWN]]
        axis = "Win share beyond the two cards' sum (pp)"
        chart = Dots(rows, axis, percent=True, signed=True, reference=(0, ""))
        caption = "Pairs with a clear effect come first, then those most often played together."
        blocks.append(Figure(found.pairs(data), chart, caption))
    return [*blocks, run.use_table([card["use"] for card in data["cards"]])]


def _removed(data: Data) -> Table:
    keys = list(data["cards"][0]["removed"])
    rows: list[list[Cell | str]] = [
        [
            card["card"],
            *(common.measure_cell(key, card["removed"][key], difference=True) for key in keys),
            "; ".join(
                f"{MEASURES[key].label}: {change['verdict']}"
                for key, change in card["removed"].items()
                if change["verdict"] in ("higher", "lower")
            ),
        ]
        for card in data["cards"]
    ]
    headings = ["Card", *(MEASURES[key].label for key in keys), "Clear changes"]
    note = "The card stays in the deck and does nothing, so the deals are the same. Changes are per copy."
    return Table("removed", "The change when a card is blank", headings, rows, note, folded=False)


def steps(data: Data) -> list[Block]:
    """What the verdicts mean."""
    strong, dead = plain_points(data["margin"]), plain_points(data["dead_margin"])
    return [
        Terms(
            {
                "Too strong": f"Being dealt it surely adds more than {strong} to the chance of winning.",
                "Ordinary": f"Being dealt it surely matters by less than {strong}"
                + (", and playing it surely helps." if data["banned_games"] else "."),
                "Dead weight": f"Being allowed to play it surely matters by less than {dead}.",
                "Harmful to its holder": f"Being dealt it surely costs more than {strong}, or playing it "
                "surely costs something.",
                "Not yet known": "The ranges allow more than one of these. More games will tell.",
            }
        )
    ]
