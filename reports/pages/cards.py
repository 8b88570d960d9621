"""The page for `impact`. The study reuses its figures."""

from collections.abc import Mapping
from dataclasses import replace

from faceeater.analysis.findings import cards as found
from faceeater.analysis.findings.words import listed, plain_points, share
from faceeater.analysis.impact import (
    DEAD_WEIGHT,
    DEALT,
    HARMFUL,
    NOT_YET_KNOWN,
    ORDINARY,
    PLAYED,
    TOO_STRONG,
    CardWorth,
    Effect,
    Impact,
    ImpactSummary,
    Worth,
)
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.measures.differences import HIGHER, LOWER
from faceeater.analysis.stats.estimates import Estimate
from faceeater.reports import theme
from faceeater.reports.charts import Dots, Row
from faceeater.reports.page import (
    Block,
    Entries,
    Entry,
    Figure,
    Heading,
    Listing,
    Page,
    Section,
    Terms,
    Tiles,
)
from faceeater.reports.pages import common, run
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, estimate_cell, measure_cell
from faceeater.reports.theme import Mark
from faceeater.simcore.game.cards import Card

BEST_DEALT, WORST_DEALT = 8, 4
CARDS_BY_POLICY = 5
PAIRS_DRAWN = 8
MARKS = {
    TOO_STRONG: Mark(theme.RED, "D"),
    ORDINARY: Mark(theme.BLUE, "o"),
    DEAD_WEIGHT: Mark(theme.INK, "X"),
    HARMFUL: Mark(theme.AMBER, "v"),
    NOT_YET_KNOWN: Mark(theme.GREY, "s"),
}
_WIDE = "The ranges are the wide ones that the verdicts rest on."
AXES = {"win_share": "win share", "score": "final score", "lead": "lead"}
CAPTIONS = {
    DEALT: "One copy in the hand of round 1, in place of a card at random. The deal is random, so "
    "this is what the card causes.",
    PLAYED: "Each game is played twice, once with one seat forbidden to play the card; this is the "
    "difference when that seat holds it. A FaceEater cannot be played, so it is only in the table.",
}


def page(result: Impact) -> Page:
    """The report on what each card is worth."""
    data = result.summary
    sections = [Section("Worth", "Which cards are too strong, and which dead?", worth(data))]
    sections.append(each_card(data))
    if data.also_under and data.cards:
        sections.append(Section("Policies", "Does it depend on how people play?", _by_policy(data)))
    if data.removed_games and data.cards:
        sections.append(Section("The table", "What would the game lose without each card?", [_removed(data)]))
    sections += [Section("Use", "How are the cards used?", use(data)), common.method(data, *steps(data))]
    # The page's claims about "any card" cover only the cards weighed, so its title must say so.
    only = data.only
    heading = common.title(data, f"Weighing only {listed(only)}" if only else "What is each card worth?")
    return common.assemble(
        "FaceEater card impact", heading, common.facts(data, f"{data.games:,}"), sections, data
    )


def worth(data: ImpactSummary) -> list[Block]:
    """The ranked plot, the table, and the weakest cards."""
    if not data.cards:
        return ["This deck has only regular cards."]
    effect, first_hand = found.deciding_effect(data), (DEALT, "win_share")
    margin = data.margins.of(effect[1])
    chart = _ranking(found.ranked(data, effect), effect, margin)
    blocks: list[Block] = [
        Figure(found.strongest(data), chart, f"{CAPTIONS[effect[0]]} {_WIDE}"),
        _card_table(data),
    ]
    if data.not_in_deck:
        blocks.append(f"Not in this deck: {', '.join(data.not_in_deck)}.")
    if weak := [(card, card.wins) for card in found.least_played(data)]:
        chart = _ranking(weak, (PLAYED, "win_share"), data.dead_margin)
        caption = "The least useful cards. One may be dead only because these players make poor use of it."
        blocks.append(Figure(found.weakest(data), chart, caption))
    if effect != first_hand:
        dealt = found.ranked(data, first_hand)
        rows = [Row(card.card, each) for card, each in dealt[:BEST_DEALT] + dealt[BEST_DEALT:][-WORST_DEALT:]]
        chart = replace(_ranking([], first_hand, data.margin), rows=rows, marks={})
        blocks.append(Figure(found.best_dealt(data), chart, f"The best and the worst. {CAPTIONS[DEALT]}"))
    return blocks


def _ranking(cards: list[tuple[CardWorth, Estimate]], effect: Effect, margin: float) -> Dots:
    how, measure = effect
    percent = measure == "win_share"
    return Dots(
        [Row(card.card, estimate, card.verdict) for card, estimate in cards],
        f"Change in {AXES[measure]} when {how} ({'pp' if percent else 'points'})",
        percent,
        signed=True,
        band=(-margin, margin, f"within {plain_points(margin) if percent else f'{margin:,}'}"),
        marks=MARKS,
    )


def _card_table(data: ImpactSummary) -> Table:
    rows: list[list[Cell | str]] = [
        [
            card.card,
            card.label + ", but not under every policy" * card.flips,
            *(
                estimate_cell(card.effects().get((how, effect)), percent=effect == "win_share", signed=True)
                for how in (PLAYED, DEALT)
                for effect in ("win_share", "lead")
            ),
            count_cell(card.copies),
        ]
        for card in data.cards
    ]
    effects = [f"{measure} if {how}" for how in ("played", "dealt") for measure in ("Win share", "Lead")]
    return Table(
        "cards",
        f"Every card, among {data.policy} players",
        ["Card", "Verdict", *effects, "Copies"],
        rows,
        f"Lead is how many points better a player ends than the others. {_WIDE}",
        folded=False,
    )


def each_card(data: ImpactSummary) -> Section:
    """For every card: its text, its answers, its worth at each table, and a game to read."""
    cards = {card.name: card for card in data.scenario.cards}
    entries = [_entry(data, worth, cards[worth.card]) for worth in sorted(data.cards, key=lambda c: c.card)]
    return Section(
        "Each card", "What does each card do, and what is it worth?", [Entries("each-card", entries)]
    )


def _entry(data: ImpactSummary, worth: CardWorth, card: Card) -> Entry:
    tables = data.tables(worth)
    doing = "Playing it" if worth.banned else "Being dealt it"
    blocks: list[Block] = [
        f"{card.text} {card.answers}",
        f"The deck has {card.copies}. {doing} changes its holder's chance of winning by:",
        Tiles({f"{name}: {each.label}": change_cell(each.wins) for name, each in tables.items()}),
    ]
    if worth.verdict in (TOO_STRONG, HARMFUL) and worth.strongest.measure != "win_share":
        blocks.append(f"Among {data.policy} players: {worth.reason}")
    if stopper := next(iter(worth.use.stopped_by), None):
        stopped = share(worth.use.stopped_share)
        blocks.append(
            f"Among {data.policy} players, {stopped} of its plays are stopped, most often by {stopper}."
        )
    if worth.game is not None:
        label = f"A game in which it is {'dealt' if worth.type == 'faceeater' else 'played'}:"
        blocks.append(Listing(label, data.game_to_read(worth)))
    known = _known(tables)
    verdict = " or ".join(dict.fromkeys(known.values())) + " where known" * (0 < len(known) < len(tables))
    return Entry(card.name, verdict or NOT_YET_KNOWN, blocks)


def _known(tables: Mapping[str, Worth]) -> dict[str, str]:
    return {name: each.verdict for name, each in tables.items() if each.verdict != NOT_YET_KNOWN}


def _by_policy(data: ImpactSummary) -> list[Block]:
    """The cards whose verdict flips, and the strongest, under each policy."""
    shown = sorted(data.cards, key=lambda card: not card.flips)[:CARDS_BY_POLICY]
    how = PLAYED if all(card.banned for card in shown) else DEALT
    rows = [
        Row(card.card, under.effects()[how, "win_share"], policy)
        for card in shown
        for policy, under in data.tables(card).items()
    ]
    axis = f"Change in win share when {how} (pp)"
    chart = Dots(rows, axis, percent=True, signed=True)
    caption = "Cards whose verdict changes come first, then the strongest. The whole table plays one policy."
    return [Figure(found.flips(data), chart, caption), worth_by_table(data)]


def worth_by_table(data: ImpactSummary) -> Table:
    """Each card's worth and verdict under each policy."""
    rows: list[list[Cell | str]] = []
    for card in data.cards:
        tables = data.tables(card)
        known = _known(tables)
        verdicts = [
            f"{verdict} ({', '.join(name for name in known if known[name] == verdict)})"
            for verdict in dict.fromkeys(known.values())
        ]
        said = card.verdict if len(known) == len(tables) and len(verdicts) == 1 else "; ".join(verdicts)
        rows.append([card.card, *(change_cell(each.wins) for each in tables.values()), said or NOT_YET_KNOWN])
    headings = ["Card", data.policy, *data.also_under, "Verdict, where known"]
    note = "The win share that playing it brings, or being dealt it if it was not banned. " + _WIDE
    return Table("card-policies", "Each card under each policy", headings, rows, note)


def use(data: ImpactSummary) -> list[Block]:
    """Pairs of cards, and how each card is used."""
    blocks: list[Block] = []
    if pairs := data.combinations:
        rows = [Row(" + ".join(pair.cards), pair.synergy) for pair in pairs[:PAIRS_DRAWN]]
        axis = "Win share beyond the two cards' sum (pp)"
        chart = Dots(rows, axis, percent=True, signed=True)
        caption = "Pairs with a clear effect come first, then those most often played together."
        blocks.append(Figure(found.pairs(data), chart, caption))
    return [*blocks, run.use_table([card.use for card in data.cards])]


def _removed(data: ImpactSummary) -> Table:
    keys = list(data.cards[0].removed or ())
    rows: list[list[Cell | str]] = [
        [
            card.card,
            *(measure_cell(key, change, difference=True) for key, change in card.removed.items()),
            "; ".join(
                f"{MEASURES[key].label}: {change.verdict}"
                for key, change in card.removed.items()
                if change.verdict in (HIGHER, LOWER)
            ),
        ]
        for card in data.cards
        if card.removed
    ]
    headings = ["Card", *(MEASURES[key].label for key in keys), "Clear changes"]
    note = "The card stays in the deck and does nothing, so the deals are the same. Changes are per copy."
    return Table("removed", "The change when a card is blank", headings, rows, note, folded=False)


def steps(data: ImpactSummary) -> list[Block]:
    """What the verdicts mean."""
    meanings = {common.sentence(verdict): text for verdict, text in data.meanings.items()}
    return [Heading("The verdicts on cards"), Terms(meanings)]
