"""`describe` in the terminal."""

from collections.abc import Iterator
from itertools import groupby

from faceeater.analysis.describe import Description, DescriptionSummary, WordRow, as_text
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, count_cell


def describe(result: Description) -> Iterator[Line]:
    """The tables of the topics that were asked for, or else the file."""
    data = result.summary
    if not result.tables:
        yield from (result.file or "").splitlines()
    for part in (_cards, _calls, _rules, _policies):
        yield from part(data)
    for policy, habits in groupby(data.habits or [], lambda row: row.policy):
        title = f"How a table of {policy} uses each card; 95% intervals"
        yield Table("habits", title, ["Card", "Habit"], [[row.card, row.habit] for row in habits])
    yield from _words(data.words or [])
    if len(data.topics) > 1:
        yield ""
        yield "For a commented scenario file to start from: faceeater describe scenario > house.toml"
    if data.cards:
        yield "For a card's definition, to copy and edit: faceeater describe --card Terminator"


def _cards(data: DescriptionSummary) -> Iterator[Line]:
    if data.cards:
        yield Table(
            "cards",
            f"Cards: {data.deck_size}, of which {data.regular_cards} are regular",
            ["Card", "Copies", "Effect (and the numbers that a scenario may change)"],
            [[row.card, count_cell(row.copies), _with(row.effect, row.numbers)] for row in data.cards],
        )


def _calls(data: DescriptionSummary) -> Iterator[Line]:
    if data.calls:
        rows: list[list[Cell | str]] = [
            [row.call + " *" * row.on_offer, *map(_limit, (row.max_sets, row.max_straights, row.max_runs))]
            for row in data.calls
        ]
        title = f"Calls, and the most melds that each of {data.document['players']} players may lay"
        yield Table("calls", title, ["Call (* in this scenario)", "Sets", "Straights", "Runs"], rows)
        yield from (f"Note: {text}" for text in data.notes)


def _rules(data: DescriptionSummary) -> Iterator[Line]:
    if data.rules:
        rows = [[row.rule, as_text(row.value) or "none", row.meaning] for row in data.rules]
        yield Table("rules", "Rules", ["Rule", "Value", "Meaning"], rows)
    if data.house_rules:
        rows = [[row.house_rule, _with(row.effect, row.numbers)] for row in data.house_rules]
        yield Table("house_rules", "House rules", ["House rule", "Effect (and its numbers)"], rows)
    if data.rulings:
        rows = [[row.ruling, as_text(row.value), _with(row.question, row.values)] for row in data.rulings]
        yield Table(
            "rulings", "Rulings", ["Ruling", "Value", "Question (and the choices, default first)"], rows
        )


def _policies(data: DescriptionSummary) -> Iterator[Line]:
    if data.policies and data.settings:
        yield Table(
            "policies",
            "Policies",
            ["Policy", "Seats", "Description (and the settings that differ from the defaults)"],
            [[row.policy, as_text(row.seats), _with(row.description, row.changes)] for row in data.policies],
        )
        yield Table(
            "settings",
            "Policy settings",
            ["Setting", "Default", "Meaning (and the values)"],
            [[row.setting, as_text(row.default), _with(row.meaning, row.values)] for row in data.settings],
        )
        yield f"Timings, from eager to patient: {as_text(data.timings)}."


def _words(words: list[WordRow]) -> Iterator[Line]:
    for kind, group in groupby(words, lambda row: row.kind):
        rows = [[row.word, row.meaning + f" Takes {row.keys}." * bool(row.keys)] for row in group]
        yield Table(kind, "", [kind.capitalize(), "Meaning"], rows)
    if words:
        yield ""
        yield "Expressions: whole numbers, + - * /, comparisons, and, or, not, a if c else b, min and max."


def _limit(most: int | None) -> Cell:
    return Cell("any") if most is None else count_cell(most)


def _with(sentence: str, details: object) -> str:
    return f"{sentence} ({as_text(details)})" if details else sentence
