"""The document of `impact`. The study reuses its sections."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.finding import ROUTINE, Question
from faceeater.analysis.findings.words import change, listed, sentence, share
from faceeater.analysis.goals import cards as verdicts
from faceeater.analysis.goals.cards import DEAD, ON_THE_LINE, SOUND, TOO_STRONG
from faceeater.analysis.impact import findings as found
from faceeater.analysis.impact.price import Pricing
from faceeater.analysis.impact.summary import Designed, ImpactSummary, WeighedCard
from faceeater.analysis.simulate.document import use_table
from faceeater.reports import theme
from faceeater.reports.charts import Chart
from faceeater.reports.charts.curves import Lines
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.charts.grid import Grid
from faceeater.reports.document import (
    Block,
    Document,
    Entries,
    Entry,
    Figure,
    Heading,
    Listing,
    Section,
    Terms,
    Tiles,
)
from faceeater.reports.tables import Table, change_cell, count_cell, estimate_cell, measure_cell
from faceeater.reports.theme import Mark
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import UNDECIDED
from faceeater.simcore.stats.estimates import round_up

CARDS_DRAWN = 6
PAIRS_DRAWN = 8
MOST_ROUNDS_DRAWN = 8
MARKS = {
    TOO_STRONG: Mark(theme.RED, "D"),
    SOUND: Mark(theme.BLUE, "o"),
    ON_THE_LINE: Mark(theme.AMBER, "v"),
    DEAD: Mark(theme.INK, "X"),
    UNDECIDED: Mark(theme.GREY, "s"),
}
WORTH = "A card's worth is what drawing one copy, in place of a regular card, adds to the chance of winning."
_AXIS = "Worth (pp of win share)"


def impact_document(data: ImpactSummary) -> Document:
    """What each card is worth."""
    sections = (
        [Section("Price", "Which value meets the aim?", _price(data, data.pricing))] if data.pricing else []
    )
    if data.designed:
        sections.append(Section("Your cards", "How do your own cards do?", _designed(data)))
    sections += [verdict_section(data), *detail_sections(data)]
    if data.removed_games and data.cards:
        sections.append(Section("The table", "What would the game lose without each card?", _removed(data)))
    # The claims about "any card" cover only the cards weighed, so the title must say so.
    question = f"Weighing only {listed(data.only)}" if data.only else "What is each card worth?"
    policies, sizes = [data.policy, *data.also_under], listed([str(players) for players in data.sizes], 5)
    games = f"{max([data.games, *(card.wins.n for card in data.cards)]):,} at each table"
    document = layout.document(
        data, "card impact", question, sections, games, Players=sizes, Policy=listed(policies, 9)
    )
    return layout.followed_by(document, each_card(data), layout.method(data, *meanings(data)))


def verdict_section(data: ImpactSummary, *, detail: bool = False) -> Section:
    """The lists, the whole deck in one figure and one table, and the two ends of it at each table."""
    return Section("Worth", "Which cards are too strong, and which dead?", _verdicts(data), detail)


def _verdicts(data: ImpactSummary) -> Iterator[Block]:
    if not data.cards:
        yield "This deck has only regular cards."
        return
    if data.verdicts:
        yield f"{WORTH} {layout.who_played([data.policy, *data.also_under])}"
        yield Terms(
            {sentence(verdict): text for verdict in verdicts.VERDICTS if (text := _list(data, verdict))}
        )
        rows = [Row(name, each.worth, each.verdict) for name, each in data.verdicts.items()]
        caption = "Each card at the table where it does best. The ranges hold for all the cards at once."
        yield Figure(
            found.strongest(data), _with_lines(data, Dots(rows, _AXIS, True, True, marks=MARKS)), caption
        )
    else:
        rows = [Row(card.card, card.wins, card.verdict) for card in data.cards]
        finding = Question("cards", "much about the cards", rows[0].estimate).answer(
            "Every card, ranked", "", ROUTINE
        )
        chart = Dots(rows, "Win share from playing it, or from being dealt it (pp)", True, True)
        yield Figure(finding, chart, "Run impact again for each card's worth, which is far more precise.")
    yield _card_table(data)
    if data.not_in_deck:
        yield f"Not in this deck: {', '.join(data.not_in_deck)}."
    if weakest := found.power_cards(data)[:CARDS_DRAWN]:
        caption = "The least useful cards. One may be dead only because these players make poor use of it."
        yield Figure(found.weakest(data), _by_table(data, weakest), caption)


def _list(data: ImpactSummary, verdict: str) -> str:
    names = data.with_verdict(verdict)
    if verdict not in (ON_THE_LINE, UNDECIDED) or not names:
        return f"{', '.join(names)}." if names else ""
    between = {name: " or ".join(data.verdicts[name].open) for name in names}
    groups = [
        f"{sides}: {', '.join(n for n in names if between[n] == sides)}"
        for sides in dict.fromkeys(between.values())
    ]
    text = " ".join(f"{sentence(group)}." for group in groups)
    if more := max(data.verdicts[name].more_games or 0 for name in names):
        games = round_up(more + data.verdicts[names[0]].worth.n)
        text += f" About {games:,} games at each table would decide them: give --games {games}."
    return text


def _with_lines(data: ImpactSummary, chart: Dots) -> Dots:
    lines = set(data.lines.values())
    if len(lines) > 1 or (line := lines.pop()).dead is None or line.strong is None:
        return chart
    return replace(chart, band=(line.dead, line.strong, "Sound, for a Power Card"))


def _by_table(data: ImpactSummary, names: Sequence[str]) -> Dots:
    """At the first size."""
    cards = {card.card: card for card in data.cards}
    rows = [Row(name, at.wins, policy) for name in names for policy, at in data.tables(cards[name]).items()]
    return _with_lines(data, Dots(rows, _AXIS, percent=True, signed=True))


def _label(data: ImpactSummary, card: WeighedCard) -> str:
    judged = data.verdicts.get(card.card, card)
    return f"{judged.verdict}: {' or '.join(judged.open)}" if judged.open else judged.verdict


def _card_table(data: ImpactSummary) -> Table:
    rows = [
        [
            card.card,
            _label(data, card),
            *(change_cell(at.wins) for at in data.tables(card).values()),
            estimate_cell(card.worth_points, signed=True),
            count_cell(card.copies),
        ]
        for card in data.cards
    ]
    headings = ["Card", "Verdict", data.policy, *data.also_under, f"In points, {data.policy}", "Copies"]
    note = "Points are how much further ahead of the others a player ends."
    return Table(
        "cards", f"Every card, at {data.scenario.players} players", headings, rows, note, folded=False
    )


def detail_sections(data: ImpactSummary, *, detail: bool = False) -> Iterator[Section]:
    """Worth by table, size and round, pairs, the checks by ban and deal, and the cards' use."""
    if data.verdicts and len(data.everywhere(data.cards[0].card)) > 1:
        yield Section("Tables", "Does it depend on the table?", _tables(data), detail)
    if data.cards and len(data.cards[0].worth_by_round) > 1:
        yield Section("By round", "When does a card count most?", _by_round(data), detail)
    if data.combinations:
        yield Section("Pairs", "Are any two cards worth more together?", _pairs(data), detail)
    if any(card.dealt for card in data.cards):
        yield Section("Checks", "What do bans and first hands show?", _checks(data), detail)
    yield Section(
        "Use", "How are the cards used?", [_swings(data), use_table([card.use for card in data.cards])], True
    )


def _tables(data: ImpactSummary) -> Iterator[Block]:
    if data.also_under:
        shown = sorted(data.verdicts, key=lambda name: not data.verdicts[name].depends)[:CARDS_DRAWN]
        caption = "Cards that change sides come first, then the strongest."
        yield Figure(found.flips(data), _by_table(data, shown), caption)
    if len(data.sizes) > 1:
        sizes = {
            players: {card.card: card for card in cards} for players, cards in sorted(data.sizes.items())
        }
        cells = [
            [at[name].strongest if name in at else None for at in sizes.values()] for name in data.verdicts
        ]
        columns = [str(players) for players in sizes]
        caption = (
            "Worth in pp, under the policy with which the card does best. The table below has the ranges."
        )
        yield Figure(
            found.by_size(data),
            Grid(list(data.verdicts), columns, cells, "Players", "Card", True, 0, signed=True),
            caption,
        )
        rows = [[name, *map(change_cell, row)] for name, row in zip(data.verdicts, cells, strict=True)]
        headings = ["Card", *(f"{players} players" for players in sizes)]
        yield Table("by-size", "Each card at each size, at its best table", headings, rows, folded=False)


def _by_round(data: ImpactSummary) -> Iterator[Block]:
    names, numbers = [card.card for card in data.cards], range(1, len(data.cards[0].worth_by_round) + 1)
    drawn = (
        numbers if len(numbers) <= MOST_ROUNDS_DRAWN else [*numbers[: MOST_ROUNDS_DRAWN - 3], *numbers[-3:]]
    )
    cells = [[card.worth_by_round[number - 1] for number in drawn] for card in data.cards]
    chart = Grid(
        names, [str(number) for number in drawn], cells, "Drawn in round", "Card", True, 0, signed=True
    )
    yield Figure(
        found.by_round(data), chart, f"Worth in pp, among {data.policy} players. The table has the ranges."
    )
    rows = [[card.card, *map(change_cell, card.worth_by_round)] for card in data.cards]
    headings = ["Card", *(f"Round {number}" for number in numbers)]
    yield Table("by-round", "Each card's worth by round", headings, rows, folded=not data.only)


def _pairs(data: ImpactSummary) -> Iterator[Block]:
    rows = [Row(" + ".join(pair.cards), pair.synergy) for pair in data.combinations]
    chart = Dots(rows[:PAIRS_DRAWN], "Win share beyond the two cards' sum (pp)", percent=True, signed=True)
    note = f"Among {data.policy} players, as dealt. The ranges allow for the number of pairs looked at."
    yield Figure(
        found.pairs(data), chart, f"Clear pairs come first, then those most often played together. {note}"
    )
    cells = [
        [
            row.label,
            change_cell(pair.synergy),
            "yes" if pair.clear else "no",
            count_cell(pair.played_together),
        ]
        for row, pair in zip(rows, data.combinations, strict=True)
    ]
    yield Table(
        "pairs", "Pairs", ["Cards", "Extra", "Clear", "Played together"], cells, note, folded=not data.pairs
    )


def _checks(data: ImpactSummary) -> Iterator[Block]:
    note = (
        "For a ban, each game is played twice, once with one seat forbidden to play the card. It counts "
        "every copy and every round in which the seat holds it, so it is larger than the worth of one. "
        "The ranges hold all at once."
    )
    bans = [
        [
            card.card,
            *(
                change_cell(at.banned.simultaneous if at.banned else None)
                for at in data.tables(card).values()
            ),
        ]
        for card in data.cards
        if card.banned
    ]
    headings = ["Card", data.policy, *data.also_under]
    strong = [row for row in bans if data.only or row[0] in data.with_verdict(TOO_STRONG)]
    yield Table("strong-bans", "The ban of each card that matters", headings, strong, note, folded=False)
    yield Table("bans", "Every ban", headings, bans if len(bans) > len(strong) else [], note)
    rows = [
        [
            card.card,
            change_cell(card.dealt.simultaneous),
            *(
                estimate_cell(each.simultaneous_lead if each else None, signed=True)
                for each in (card.dealt, card.banned)
            ),
        ]
        for card in data.cards
        if card.dealt
    ]
    headings = ["Card", "Win share if dealt", "Lead if dealt", "Lead if played"]
    note = f"Under {data.policy}. Dealt is one copy in the hand of round 1, in place of any card."
    yield Table("dealt", "Being dealt it, and in points", headings, rows, note)


def _swings(data: ImpactSummary) -> Table:
    rows = [
        [card.card, count_cell(swing.points), count_cell(swing.round), data.game_to_read(swing.game)]
        for card in data.cards
        for swing in card.largest_swings
    ]
    note = "Worth is an average. These are the rounds in which a card moved most points, either way."
    return Table(
        "swings", "Each card's largest swings", ["Card", "Points", "Round", "To read the game"], rows, note
    )


def _designed(data: ImpactSummary) -> Iterator[Block]:
    for card in (card for card in data.cards if card.card in data.designed):
        yield from (
            Heading(f"{card.card}: {_label(data, card)}"),
            *_about(data, card, data.designed[card.card]),
        )


def each_card(data: ImpactSummary) -> Section:
    """For every card: its text, its answers, its worth at each table, and games to read."""

    def entries() -> Iterator[Block]:
        cards = sorted(data.cards, key=lambda card: card.card)
        yield Entries(
            "each-card", [Entry(c.card, _label(data, c), list(_about(data, c, None))) for c in cards]
        )

    return Section("Each card", "What does each card do, and what is it worth?", entries(), detail=True)


def _about(data: ImpactSummary, weighed: WeighedCard, designed: Designed | None) -> Iterator[Block]:
    card = find_card(weighed.card, data.scenario.cards, "card")
    yield f"{data.scenario.text_of(card)} {data.scenario.answers_to(card)} The deck has {card.copies}."
    yield Tiles({f"Under {policy}": change_cell(at.wins) for policy, at in data.tables(weighed).items()})
    if designed and designed.nearest_worth:
        yield f"The nearest printed card is {designed.nearest}, worth {change(designed.nearest_worth)}."
    if designed and designed.habits:
        yield Terms({f"How {policy} uses it": text for policy, text in designed.habits.items()})
    if stopper := next(iter(weighed.use.stopped_by), None):
        stopped = share(weighed.use.stopped_share)
        yield f"Under {data.policy}, {stopped} of its plays are stopped, most often by {stopper}."
    if weighed.game is not None:
        how = "dealt" if weighed.type == "faceeater" else "played"
        yield Listing(f"A game in which it is {how}:", data.game_to_read(weighed.game))
    for swing in weighed.largest_swings[:1]:
        yield Listing(
            f"Its largest swing, {swing.points:,} points in round {swing.round}:",
            data.game_to_read(swing.game),
        )


def _price(data: ImpactSummary, pricing: Pricing) -> Iterator[Block]:
    points, key = (
        sorted(data.curve, key=lambda point: (isinstance(point.value, str), point.value)),
        pricing.key,
    )
    policies, finding = list(points[0].under), found.price(data, pricing)
    chart: Chart
    if all(isinstance(point.value, int) for point in points):
        series = {name: [(float(point.value), point.under[name]) for point in points] for name in policies}
        chart = Lines(series, key, "Worth (pp)", signed=True, band=pricing.aim)
    else:
        rows = [Row(str(point.value), point.under[name], name) for point in points for name in policies]
        chart = Dots(rows, _AXIS, True, True, band=(*pricing.aim, "The aim") if pricing.aim else None)
    yield Figure(finding, chart, f"{WORTH} A learned table adapts to each value before it is weighed.")
    rows_ = [
        [point.value, *(change_cell(point.under[name]) for name in policies)]
        + [estimate_cell(point.played_under[name]) for name in policies]
        for point in points
    ]
    headings = [
        "Value",
        *(f"Worth, {name}" for name in policies),
        *(f"Plays a game, {name}" for name in policies),
    ]
    note = "Plays are for each copy. Where they fall away, the price has stopped the card from being used."
    yield Table("curve", "Each value", headings, rows_, note, folded=False)
    if data.price is not None:
        yield Listing("To use it, set:", shlex.join(["--set", f"{key}={data.price}"]))


def _removed(data: ImpactSummary) -> Iterator[Block]:
    note = "The card stays in the deck and does nothing, so the deals are the same. Changes are per copy."
    changes = [(card.card, *pair) for card in data.cards for pair in (card.removed or {}).items()]
    for name, title, rows in (
        ("clearly-removed", "What blanking a card clearly does", [row for row in changes if row[2].moved]),
        ("removed", "Every change when a card is blank", changes),
    ):
        cells = [
            [card, MEASURES[key].label, measure_cell(key, by.simultaneous, difference=True)]
            for card, key, by in rows
        ]
        yield Table(name, title, ["Card", "Measure", "Change"], cells, note, folded=name == "removed")


def meanings(data: ImpactSummary) -> list[Block]:
    """What the verdicts mean."""
    return [
        Heading("The verdicts on cards"),
        Terms({sentence(name): text for name, text in data.meanings.items()}),
    ]
