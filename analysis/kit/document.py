"""The document of `kit`."""

from collections.abc import Iterator
from pathlib import Path

from faceeater.analysis.findings.words import counted
from faceeater.analysis.kit.summary import Copies, KitSummary
from faceeater.analysis.results.reproduce import path_word, shell_command
from faceeater.reports.document import Block, Document, Section, Step, Terms
from faceeater.reports.tables import Cell, Table, count_cell
from faceeater.simcore.storage.manifest import SCENARIO_FILE


def kit_document(kit: KitSummary) -> Document:
    sections = [Section("Files", "What is there to print?", [Terms(_files(kit))])]
    if kit.changed:
        sections.append(Section("Deck", "How is the deck made up?", list(_exchange(kit))))
    sheet, scenario = (path_word(Path(kit.folder, name)) for name in ("scores.xlsx", SCENARIO_FILE))
    reading = shell_command("playtests", None, sheet, scenario, scores="rounds")
    after = Step("Fill in scores.xlsx, and set it against the simulation:", reading)
    sections.append(Section("Scores", "What comes after the games?", [after]))
    facts = {
        "Players": str(kit.document["players"]),
        "Deck": counted(kit.deck_size, "card"),
        "Paper": kit.paper.capitalize(),
    }
    title = f"{kit.document['name']}: the playtest kit"
    return Document(title, sections, "FaceEater kit", facts, kit.notes, command=kit.command)


def _files(kit: KitSummary) -> dict[str, str]:
    cards = f"{counted(sum(card.copies for card in kit.cards), 'card')} on {counted(kit.sheets, 'sheet')}"
    sides = (
        "on one side, and slip them into sleeves" if kit.changed else "on both sides, turned on the long edge"
    )
    return {
        "cards.pdf": f"{cards}. Print at 100%, {sides}." if kit.cards else "There is no card to add.",
        "rules.pdf": f"How to play, on {counted(kit.rules_pages, 'page')}.",
        "scores.pdf": "The score sheet. scores.xlsx is the same, to type into.",
        "cards.csv": "The deck as a card list, with the words of each card for a layout tool.",
        "tabletop/": "The whole deck for Tabletop Simulator. Copy deck.json to its Saved Objects folder.",
    }


def _exchange(kit: KitSummary) -> Iterator[Block]:
    if not (kit.cards or kit.take_out):
        yield "The deck is the printed one."
    for name, title, cards in (("take_out", "Take out", kit.take_out), ("put_in", "Put in", kit.cards)):
        if cards:
            total = counted(sum(card.copies for card in cards), "card")
            yield Table(name, f"{title}: {total}", ["Card", "Copies"], list(map(_row, cards)), folded=False)


def _row(card: Copies) -> list[str | Cell]:
    return [card.title, count_cell(card.copies)]
