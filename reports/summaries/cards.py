"""`impact` in the terminal."""

from collections.abc import Iterator

from faceeater.analysis.impact import HARMFUL, TOO_STRONG, Impact, ImpactSummary
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.measures.differences import HIGHER, LOWER
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, measure_cell

SHOWN_COMBINATIONS = 8


def impact(result: Impact) -> Iterator[Line]:
    """Every card with its verdict, then what flips, what a blanking does, and the pairs."""
    data = result.summary
    yield Heading(f"{data.scenario.name}: what each card is worth")
    yield (
        f"{data.games:,} games, {data.banned_games:,} for each ban and {data.removed_games:,} for "
        f"each blanking; {data.scenario.players} players ({data.policy}); seed {data.seed}."
    )
    if data.adaptation:
        yield data.adaptation.sentence
    yield from (f"{card.name}: {card.text}" for card in data.scenario.cards if card.name in data.only)
    rows: list[list[Cell | str]] = [
        [
            count_cell(card.rank),
            card.card,
            change_cell(card.dealt.simultaneous),
            change_cell(card.wins if card.banned else None),
            card.label + " (flips)" * card.flips,
        ]
        for card in data.cards
    ]
    yield Table("cards", "", ["", "Card", "Win share if dealt", "Win share from playing it", "Verdict"], rows)
    yield ""
    yield "The intervals are those that the verdicts rest on: all of them hold together 19 times in 20."
    yield from (f"{verdict.capitalize()}: {meaning}" for verdict, meaning in data.meanings.items())
    yield ""
    yield from (card.reason for card in data.cards if data.only or card.verdict in (TOO_STRONG, HARMFUL))
    if data.not_in_deck:
        yield f"Not in the deck: {', '.join(data.not_in_deck)}."
    yield from _flips(data)
    yield from (table for table in (_removed(data), _combinations(data)) if table.rows)
    yield ""
    yield f"Reproduce: {data.command}"


def _flips(data: ImpactSummary) -> Iterator[Line]:
    flipped = [card for card in data.cards if card.flips]
    if rows := [[card.card, *(worth.label for worth in data.tables(card).values())] for card in flipped]:
        yield Table(
            "flips", "Verdicts that flip with the policy", ["Card", data.policy, *data.also_under], rows
        )
    elif data.also_under:
        yield f"No verdict is shown to flip under {' or '.join(data.also_under)}."


def _removed(data: ImpactSummary) -> Table:
    rows: list[list[Cell | str]] = [
        [card.card, MEASURES[key].label, measure_cell(key, change.simultaneous, difference=True)]
        for card in data.cards
        for key, change in (card.removed or {}).items()
        if change.verdict in (HIGHER, LOWER)
    ]
    title = "What blanking a card clearly does to the table"
    return Table("removed", title, ["Card", "Measure", "Change per copy"], rows)


def _combinations(data: ImpactSummary) -> Table:
    return Table(
        "combinations",
        "Combinations (intervals hold for all pairs at once)",
        ["Cards", "Played together", "Extra win share if dealt both", ""],
        [
            [
                " + ".join(pair.cards),
                count_cell(pair.played_together),
                change_cell(pair.synergy),
                "clear" * pair.clear,
            ]
            for pair in data.combinations[:SHOWN_COMBINATIONS]
        ],
    )
