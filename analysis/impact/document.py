"""The document of `impact`. The study reuses its sections."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.steps import next_steps
from faceeater.analysis.findings.titles import titled, with_titled_measures
from faceeater.analysis.findings.words import change, listed, sentence, share
from faceeater.analysis.goals import cards as verdicts
from faceeater.analysis.goals.cards import DEAD, ON_THE_LINE, SOUND, TOO_STRONG
from faceeater.analysis.impact import answer
from faceeater.analysis.impact import findings as found
from faceeater.analysis.impact.answer import WORTH, label
from faceeater.analysis.impact.price import Pricing
from faceeater.analysis.impact.summary import ImpactSummary, WeighedCard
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
    Section,
    Step,
    Terms,
    Tiles,
)
from faceeater.reports.tables import Table, change_cell, count_cell, estimate_cell, measure_cell
from faceeater.reports.theme import Mark
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.table_sizes import sizes_text
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import UNDECIDED

CARDS_DRAWN = 6
CARDS_TOLD = 2  # of the designer's own, in full, in a terminal
PAIRS_DRAWN = 8
MOST_ROUNDS_DRAWN = 8
MARKS = {
    TOO_STRONG: Mark(theme.RED, "D"),
    SOUND: Mark(theme.BLUE, "o"),
    ON_THE_LINE: Mark(theme.AMBER, "v"),
    DEAD: Mark(theme.INK, "X"),
    UNDECIDED: Mark(theme.GREY, "s"),
}
_AXIS = "Worth (pp of win share)"


def impact_document(data: ImpactSummary) -> Document:
    """What each card is worth."""
    data = titled(data, data.scenario)
    sections, is_aside = [], data.pricing is not None  # beside a price, the card at its present value
    if data.pricing:
        title = "Which value meets the aim?" if data.pricing.aim else "What does the value change?"
        sections.append(Section("Price", title, _price(data, data.pricing)))
    if own := answer.own_cards(data):
        title = "How does the card do as it stands?" if is_aside else "How do your cards do?"
        named = _named(data, [card for card in data.cards if card.card in own])
        sections.append(Section("Your cards", title, named, detail=len(own) > CARDS_TOLD))
    # In a terminal, a row for every printed card would push the designer's own off the screen.
    sections.append(verdict_section(data, detail=is_aside or bool(own and not data.only), with_lists=False))
    further = list(detail_sections(data, detail=is_aside))
    if data.removed_games and data.cards:
        further.append(Section("The table", "What would the game lose without each card?", _removed(data)))
    sections += [replace(each, appendix=each.detail or not data.only) for each in further]
    # The claims about "any card" cover only the cards weighed, so the title must say so.
    question = f"Weighing only {listed(data.only)}" if data.only else "What is each card worth?"
    if data.pricing:
        question = f"Pricing {data.pricing.card}"
    policies, sizes = [data.policy, *data.also_under], sizes_text(sorted(data.sizes))
    games = f"{max([data.games, *(card.wins.n for card in data.cards)]):,} at each table"
    document = layout.document(
        data, "card impact", question, sections, games, Players=sizes, Policy=listed(policies, 9)
    )
    if not data.cards:
        document = replace(document, findings=None)
    elif is_aside:
        document = replace(document, findings=layout.findings_in(sections[:1]), leading=0)
    if data.verdicts:
        document = replace(
            document,
            unsettled=answer.still_open(data),
            opening=[
                layout.answer(found.price(data, data.pricing), WORTH)
                if data.pricing
                else answer.answer_section(data)
            ],
            sections=[next_steps(*answer.steps(data)), *sections],
        )
    cards = replace(each_card(data), appendix=True)
    document = layout.followed_by(document, cards, layout.method(data, *meanings(data)))
    return with_titled_measures(document, data.scenario)


def verdict_section(data: ImpactSummary, *, detail: bool = False, with_lists: bool = True) -> Section:
    """The lists, the whole deck in one figure and one table, and the two ends of it at each table."""
    return Section(
        "Worth", "Which cards are too strong, and which dead?", _verdicts(data, with_lists), detail
    )


def _verdicts(data: ImpactSummary, with_lists: bool) -> Iterator[Block]:
    if not data.cards:
        yield "This deck has only regular cards."
        return
    if data.verdicts and with_lists:
        yield from (WORTH, answer.lists(data))
    yield from [_ranking(data)] if data.verdicts else _unweighed(data)
    yield _card_table(data)
    if data.not_in_deck:
        yield f"Not in this deck: {', '.join(data.not_in_deck)}."
    if weakest := found.power_cards(data)[:CARDS_DRAWN]:
        caption = "A card may be dead only because these players make poor use of it."
        if len(data.cards) > len(weakest):
            caption = f"The least useful cards. {caption}"
        yield Figure(found.weakest(data), _by_table(data, weakest), caption + _at_first_size(data))


def _ranking(data: ImpactSummary) -> Figure:
    """Across sizes, only shares of a fair chance can be set on one scale."""
    caption = "Each card at the table where it does best. The ranges hold for all the cards at once."
    if len(data.sizes) == 1:
        rows = [Row(name, each.worth, each.verdict) for name, each in data.verdicts.items()]
        chart = _with_lines(data, Dots(rows, _AXIS, percent=True, signed=True, marks=MARKS))
        return Figure(found.strongest(data), chart, caption)
    rows = [
        Row(name, each.worth.scaled(100 * each.players), each.verdict) for name, each in data.verdicts.items()
    ]
    bands = {_band(lines, 100 * players) for players, lines in data.lines.items()}
    band = bands.pop() if len(bands) == 1 else None
    chart = Dots(rows, "Worth (% of a fair chance)", signed=True, marks=MARKS, band=band)
    caption += " A fair chance is 50% at two players and 25% at four, so 5 pp at four is 20% of one."
    return Figure(found.strongest(data), chart, caption)


def _unweighed(data: ImpactSummary) -> Iterator[Block]:
    yield (
        "This result holds no card's worth; run impact again for that. Its figures are what playing a card "
        "adds to the chance of winning, measured by a ban, or else what being dealt it adds."
    )
    rows = [Row(card.card, card.wins, card.verdict) for card in data.cards]
    chart = Dots(rows, "Win share from playing it, or from being dealt it (pp)", percent=True, signed=True)
    yield Figure(found.unweighed(data), chart, "The ranges hold for all the cards at once.")


def _band(lines: verdicts.Lines, scale: float = 1) -> tuple[float, float, str] | None:
    if lines.dead is None or lines.strong is None:
        return None
    return round(lines.dead * scale, 9), round(lines.strong * scale, 9), "Sound, for a Power Card"


def _with_lines(data: ImpactSummary, chart: Dots) -> Dots:
    """Those of the first size."""
    return replace(chart, band=_band(data.lines[data.scenario.players]))


def _at_first_size(data: ImpactSummary) -> str:
    return f" These are at {data.scenario.players} players." if len(data.sizes) > 1 else ""


def _by_table(data: ImpactSummary, names: Sequence[str]) -> Dots:
    """At the first size."""
    cards = {card.card: card for card in data.cards}
    rows = [Row(name, at.wins, policy) for name in names for policy, at in data.tables(cards[name]).items()]
    return _with_lines(data, Dots(rows, _AXIS, percent=True, signed=True))


def _overall(data: ImpactSummary, card: WeighedCard) -> str:
    """The label of its verdict over every size."""
    return label(data.verdicts.get(card.card, card))


def _card_table(data: ImpactSummary) -> Table:
    headings, note = ["Card", "Verdict", data.policy, *data.also_under, "Copies"], ""
    rows = [
        [
            card.card,
            label(card),
            *(change_cell(at.wins) for at in data.tables(card).values()),
            count_cell(card.copies),
        ]
        for card in data.cards
    ]
    if data.verdicts:
        headings.insert(-1, "In points")
        note = f"In points is how much further ahead of the others its holder ends, under {data.policy}."
        for row, card in zip(rows, data.cards, strict=True):
            row.insert(-1, estimate_cell(card.worth_points, signed=True))
    title = f"Each card and its verdict at {data.scenario.players} players"
    return Table("cards", title, headings, rows, note, folded=False)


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
        caption = f"Cards that cross a line come first, then the strongest.{_at_first_size(data)}"
        yield Figure(found.flips(data), _by_table(data, shown), caption)
    if len(data.sizes) > 1:
        sizes = {
            players: {card.card: card for card in cards} for players, cards in sorted(data.sizes.items())
        }
        cells = [[at[name].best_worth for at in sizes.values()] for name in data.verdicts]
        columns = [str(players) for players in sizes]
        caption = (
            "Worth in pp, under the policy with which the card does best. The table below has the ranges."
        )
        yield Figure(
            found.by_size(data),
            Grid(list(data.verdicts), columns, cells, "Players", "", percent=True, centre=0, signed=True),
            caption,
        )
        rows = [
            [name, label(verdict), *map(change_cell, row)]
            for (name, verdict), row in zip(data.verdicts.items(), cells, strict=True)
        ]
        headings = ["Card", "Verdict over all", *(f"{players} players" for players in sizes)]
        yield Table("by-size", "Each card at each size, at its best table", headings, rows, folded=False)


def _by_round(data: ImpactSummary) -> Iterator[Block]:
    names, numbers = [card.card for card in data.cards], range(1, len(data.cards[0].worth_by_round) + 1)
    drawn = (
        numbers if len(numbers) <= MOST_ROUNDS_DRAWN else [*numbers[: MOST_ROUNDS_DRAWN - 3], *numbers[-3:]]
    )
    cells = [[card.worth_by_round[number - 1] for number in drawn] for card in data.cards]
    chart = Grid(
        names,
        [str(number) for number in drawn],
        cells,
        "Drawn in round",
        "",
        percent=True,
        centre=0,
        signed=True,
    )
    yield Figure(
        found.by_round(data),
        chart,
        f"Worth in pp, under {data.policy}.{_at_first_size(data)} The table has the ranges.",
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
    clear = [[" + ".join(pair.cards), change_cell(pair.extra)] for pair in data.pairs]
    yield Table("clear-pairs", "Clear pairs", ["Cards", "Extra"], clear, note, folded=False)
    cells = [
        [row.label, change_cell(pair.synergy), count_cell(pair.played_together)]
        for row, pair in zip(rows, data.combinations, strict=True)
        if pair.played_together
    ]
    headings = ["Cards", "Extra", "Times played as one move"]
    yield Table("pairs", "Pairs that are played together", headings, cells, note)


def _checks(data: ImpactSummary) -> Iterator[Block]:
    note = (
        "For a ban, each game is played twice, once with one seat forbidden to play the card. It counts "
        "every copy and every round in which the seat holds it, so it is usually above the worth of one. "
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
    title = "The ban of each card" if data.only else "The ban of each card that is too strong"
    yield Table("strong-bans", title, headings, strong, note, folded=not data.verdicts)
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
    dealt = {card.card: card.dealt.simultaneous for card in data.cards if card.dealt}
    best = dict(sorted(dealt.items(), key=lambda pair: -pair[1].rank)[:PAIRS_DRAWN])
    chart = Dots([Row(*pair) for pair in best.items()], "Win share if dealt (pp)", percent=True, signed=True)
    yield Figure(found.best_dealt(best), chart, f"The best cards to be dealt. {note}")
    yield Table("dealt", "Being dealt it, and in points", headings, rows, note)


def _swings(data: ImpactSummary) -> Table:
    rows = [
        [card.card, count_cell(swing.points), count_cell(swing.round), data.game_to_read(swing.game)]
        for card in data.cards
        for swing in card.largest_swings
    ]
    note = "Worth is an average. These are the rounds in which a card moved most points, either way."
    return Table(
        "swings",
        "Each card's largest swings",
        ["Card", "Points moved", "Round", "To read the game"],
        rows,
        note,
    )


def _named(data: ImpactSummary, cards: Sequence[WeighedCard]) -> Iterator[Block]:
    for card in cards:
        yield Heading(f"{card.card}: {_overall(data, card)}")
        yield from _about(data, card)


def each_card(data: ImpactSummary) -> Section:
    """For every card: its text, its answers, its worth at each table, and games to read."""

    def entries() -> Iterator[Block]:
        cards = sorted(data.cards, key=lambda card: card.card)
        yield Entries("each-card", [Entry(c.card, _overall(data, c), list(_about(data, c))) for c in cards])

    return Section("Each card", "What does each card do, and what is it worth?", entries(), detail=True)


def _about(data: ImpactSummary, weighed: WeighedCard) -> Iterator[Block]:
    card, designed = find_card(weighed.card, data.scenario.cards, "card"), data.designed.get(weighed.card)
    copies = f"The deck has {card.copies} {'copy' if card.copies == 1 else 'copies'}."
    why = f"Reason for the edit: {card.label.why}" if card.label.why else ""
    yield " ".join(filter(None, [data.scenario.text_of(card), data.scenario.answers_to(card), copies, why]))
    size = f", at {data.scenario.players} players" if len(data.sizes) > 1 else ""
    yield Tiles(
        {f"Under {policy}{size}": change_cell(at.wins) for policy, at in data.tables(weighed).items()}
    )
    if remarks := " ".join(_remarks(data, weighed)):
        yield remarks
    if designed and designed.habits:
        yield Terms({f"How {policy} uses it": text for policy, text in designed.habits.items()})
    if stopper := next(iter(weighed.use.stopped_by), None):
        stopped = share(weighed.use.stopped_share)
        yield f"Under {data.policy}, {stopped} of its plays are stopped, most often by {stopper}."
    if weighed.game is not None:
        how = "dealt" if weighed.type == "faceeater" else "played"
        yield Step(f"A game in which it is {how}:", data.game_to_read(weighed.game))
    for swing in weighed.largest_swings[:1]:
        yield Step(
            f"Its largest swing, {swing.points:,} points moved in round {swing.round}:",
            data.game_to_read(swing.game),
        )


def _remarks(data: ImpactSummary, card: WeighedCard) -> Iterator[str]:
    """What its worth at each table does not say by itself."""
    if not (verdict := data.verdicts.get(card.card)):
        return
    if verdict.verdict == UNDECIDED:
        games = found.games_to_settle(data, [card.card])
        yield f"About {games:,} games at each table should settle it." if games else "More games would tell."
    if (designed := data.designed.get(card.card)) and designed.nearest_worth:
        nearest = f"{designed.nearest}, worth {change(designed.nearest_worth)}"
        yield f"Under {data.policy}, the printed card nearest to it is {nearest}."
    judged = {policy: at.strongest for policy, at in data.tables(card).items()}
    worst, best = (pick(judged, key=lambda policy: judged[policy].rank) for pick in (min, max))
    if judged[best].low > max(2 * judged[worst].high, data.dead_margin, 0):
        yield (
            f"It is worth far more under {best} than under {worst}, so a low figure there comes from how "
            "that table plays, and not from the card alone."
        )
    if card.type == "power" and (harmed := [policy for policy, worth in judged.items() if worth.high < 0]):
        yield f"Under {listed(harmed)}, its holder is worse off than with a regular card."


def _price(data: ImpactSummary, pricing: Pricing) -> Iterator[Block]:
    points = found.in_order(data.curve)
    policies, finding = list(points[0].under), found.price(data, pricing)
    judge = pricing.under or policies[0]
    chart: Chart
    if all(isinstance(point.value, int) for point in points):
        series = {name: [(float(point.value), point.under[name]) for point in points] for name in policies}
        chart = Lines(series, found.priced_number(data, pricing), "Worth (pp)", signed=True, band=pricing.aim)
    else:
        rows = [Row(str(point.value), point.under[name], name) for point in points for name in policies]
        chart = Dots(rows, _AXIS, True, True, band=(*pricing.aim, "The aim") if pricing.aim else None)
    sample = f" Each dot has {data.games:,} games; the chosen value has more." if pricing.confirmed else ""
    aim = " The band is the aim." if pricing.aim else ""
    adapts = " A learned table adapts to each value before it is weighed." if data.adaptation else ""
    yield Figure(finding, chart, f"{aim}{adapts}{_at_first_size(data)}{sample}".strip())
    cells = [
        [
            point.value,
            found.verdict_at(data, pricing, point),
            *(change_cell(point.under[name]) for name in policies),
            estimate_cell(point.played_under[judge]),
        ]
        for point in points
    ]
    headings = ["Value", "Verdict", *(f"Worth, {name}" for name in policies), f"Plays a game, {judge}"]
    note = "Plays are for each copy. Where they fall away, the price has stopped the card from being used."
    yield Table("curve", "Each value", headings, cells, note, folded=False)


def _removed(data: ImpactSummary) -> Iterator[Block]:
    note = "The card stays in the deck and does nothing, so the deals are the same. Changes are per copy."
    changes = [(card.card, *pair) for card in data.cards for pair in (card.removed or {}).items()]
    for name, title, rows in (
        (
            "clearly-removed",
            "What clearly changes if a card does nothing",
            [row for row in changes if row[2].moved],
        ),
        ("removed", "Every change if a card does nothing", changes),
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
