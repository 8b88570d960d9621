"""The document of `describe`."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from faceeater.analysis.describe.summary import CardRow, DescriptionSummary, HouseRuleRow, as_text
from faceeater.analysis.describe.words import chapter_sections, word_entry
from faceeater.reports.document import Block, Entries, Entry, Heading, Points, Section
from faceeater.reports.tables import Cell, Table, count_cell
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.scenario.scenario import load_scenario

_shown = partial(Table, folded=False)


def describe_sections(data: DescriptionSummary) -> Iterator[Section]:
    """The tables of the topics that were asked for."""
    yield Section("", "", _tables(data))
    yield from chapter_sections(data.chapters or [], data.words or [])
    yield Section("", "", _hints(data))


def _tables(data: DescriptionSummary) -> Iterator[Block]:
    for part in (_cards, _calls, _rules, _policies):
        yield from part(data)
    for policy, habits in groupby(data.habits or [], lambda row: row.policy):
        title = f"How a table of {policy} uses each card; 95% intervals"
        title_of = load_scenario(data.document).title_of
        yield _shown("habits", title, ["Card", "Habit"], [[title_of(row.card), row.habit] for row in habits])
    for row in [] if data.chapters else data.words or []:
        yield from (Heading(f"{row.word} ({row.kind})"), row.meaning, *word_entry(row))


def _hints(data: DescriptionSummary) -> Iterator[Block]:
    if len(data.topics) > 1:
        yield "For a commented scenario file to start from: faceeater describe scenario > house.toml"
    if data.cards:
        yield "For a card's definition, to copy and edit: faceeater describe --card Terminator"
        yield "For the deck as a spreadsheet to edit: faceeater describe cards --out cards.xlsx"
        yield "For what answers each card, and its rulings, add --detail."
    elif data.chapters and (some := [row.word for row in data.words or [] if row.fine_print]):
        yield f"For fine print, add --detail, or name a word: faceeater describe {data.topics[0]} {some[0]}"


def _cards(data: DescriptionSummary) -> Iterator[Block]:
    if data.cards:
        yield _shown(
            "cards",
            f"Cards: {data.deck_size}, of which {data.regular_cards} are regular",
            ["Card", "Copies", "Effect (and the numbers that a scenario may change)"],
            [[_title(row), count_cell(row.copies), _effect(row)] for row in data.cards],
        )
        entries = [
            Entry(_title(row), row.effect, [row.answers, *[Points("", row.rulings)] * bool(row.rulings)])
            for row in data.cards
            if row.answers
        ]
        yield Entries("each-card", entries)


def _title(row: CardRow) -> str:
    return f"{row.title} ({row.card})" if row.title and row.title != row.card else row.card


def _effect(row: CardRow | HouseRuleRow) -> str:
    """The designer's own wording is followed by what is really played."""
    parts = [f"“{row.text}” As played:"] if row.text else []
    parts.append(_with(row.effect, row.numbers))
    if isinstance(row, CardRow) and row.copies_by_size:
        parts.append(f"The deck has {row.copies_by_size}.")
    if row.why:
        parts.append(f"Why: {row.why}")
    return " ".join(" ".join(parts).split())


def _calls(data: DescriptionSummary) -> Iterator[Block]:
    if data.calls:
        rows: list[list[Cell | str]] = [
            [
                f"{row.call} *" if row.on_offer else row.call,
                *map(_limit, (row.max_sets, row.max_straights, row.max_runs)),
            ]
            for row in data.calls
        ]
        title = f"Calls, and the most melds that each of {data.document['players']} players may lay"
        yield _shown("calls", title, ["Call (* in this scenario)", "Sets", "Straights", "Runs"], rows)
        yield from (f"Note: {text}" for text in data.notes)


def _rules(data: DescriptionSummary) -> Iterator[Block]:
    if data.rules:
        rows = [[row.rule, as_text(row.value) or "none", row.meaning] for row in data.rules]
        yield _shown("rules", "Rules", ["Rule", "Value", "Meaning"], rows)
    if data.house_rules:
        rows = [[row.house_rule, _effect(row)] for row in data.house_rules]
        yield _shown("house_rules", "House rules", ["House rule", "Effect (and its numbers)"], rows)
    if data.rulings:
        cards = load_scenario(data.document).cards
        rows = [
            [row.ruling, as_text(row.value), _with(with_titles(row.question, cards), row.values)]
            for row in data.rulings
        ]
        yield _shown(
            "rulings", "Rulings", ["Ruling", "Value", "Question (and the choices, default first)"], rows
        )


def _policies(data: DescriptionSummary) -> Iterator[Block]:
    if data.policies and data.settings:
        yield _shown(
            "policies",
            "Presets and policies",
            ["Policy", "Seats", "Description (and the settings that differ from the defaults)"],
            [[row.policy, as_text(row.seats), _with(row.description, row.changes)] for row in data.policies],
        )
        yield _shown(
            "settings",
            "Policy settings",
            ["Setting", "Default", "Meaning", "Takes"],
            [[row.setting, as_text(row.default), row.meaning, row.values] for row in data.settings],
        )


def _limit(most: int | None) -> Cell:
    return Cell("any") if most is None else count_cell(most)


def _with(sentence: str, details: object) -> str:
    return f"{sentence} ({as_text(details)})" if details else sentence
