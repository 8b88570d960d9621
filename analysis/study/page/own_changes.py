"""Is my expansion sound? The designer's own cards and rules, and the faults sorted by their origin."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceeater.analysis.findings.edits import edits_table, in_brief, subject
from faceeater.analysis.goals.cards import VERDICTS
from faceeater.analysis.goals.faults import INHERITED, NEW
from faceeater.analysis.study.headlines import cards_are
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import StudySummary
from faceeater.reports.document import Block, Points, Section
from faceeater.reports.tables import Table, change_cell
from faceeater.simcore.game.call_words import spell
from faceeater.simcore.scenario.changes import Change

NAMED_IN_BRIEF = 7


def changes_in_brief(data: StudySummary, parts: Parts) -> str:
    """The designer's cards by their verdicts, the other changes, and what they cure."""
    verdicts = {change.name: parts.cards.verdicts[change.name].verdict for change in _cards(parts)}
    by_verdict = [
        cards_are(names, verdict, data.scenario, NAMED_IN_BRIEF)
        for verdict in VERDICTS
        if (names := [name for name in verdicts if verdicts[name] == verdict])
    ]
    sentences = [f"Of your cards, {'; '.join(by_verdict)}."] if by_verdict else []
    if others := _others(parts):
        sentences.append(f"You {'also ' if by_verdict else ''}changed: {in_brief(others, data.scenario)}.")
    if data.answer and data.answer.cured:
        sentences.append(f"Your changes cure {spell(len(data.answer.cured))} of the printed game's faults.")
    return " ".join(sentences)


def changes_section(data: StudySummary, parts: Parts) -> Section:
    """For a game that differs from the printed one."""
    return Section("Your changes", "What do your cards and rules do?", _changes(data, parts))


def _changes(data: StudySummary, parts: Parts) -> Iterator[Block]:
    cards = parts.cards
    rows = [
        [subject(change, data.scenario), found.verdict, change_cell(found.worth), found.table, change.new]
        for change in _cards(parts)
        for found in [cards.verdicts[change.name]]
    ]
    note = (
        "A card's worth is given at the table where it does best. The ranges hold for all the cards at once."
    )
    yield Table("own-cards", "Your cards", ["Card", "Verdict", "Worth", "Under", "Text"], rows, note, False)
    if others := _others(parts):
        yield replace(
            edits_table(others, "own-rules", data.scenario), title="Your rules, and the cards taken out"
        )
    faults = data.faults
    sorted_faults = {
        "Brought in by your changes": [each.problem for each in faults if each.origin == NEW],
        "In the printed game too, and made worse": [each.problem for each in faults if each.worse],
        "Inherited from the printed game": [
            e.problem for e in faults if e.origin == INHERITED and not e.worse
        ],
        "Cured": data.answer.cured if data.answer else [],
    }
    yield from (Points(label, problems) for label, problems in sorted_faults.items() if problems)
    yield (
        "The printed game was played beside yours. A fault is brought in if one of your new cards has it, or "
        "if the printed game surely does better and is not shown to have it."
    )


def _cards(parts: Parts) -> list[Change]:
    """The new and the edited cards that are in the deck, the strongest first."""
    changed = {change.name: change for change in parts.own_changes if change.kind == "card"}
    return [changed[name] for name in parts.cards.verdicts if name in changed]


def _others(parts: Parts) -> Sequence[Change]:
    cards = _cards(parts)
    return [change for change in parts.own_changes if change not in cards]
