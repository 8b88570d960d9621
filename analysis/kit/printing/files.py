"""All that is drawn for a kit."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER

from faceeater.analysis.kit.faces import Face
from faceeater.analysis.kit.printing.card import CardArtist
from faceeater.analysis.kit.printing.cards import cards_pdf, sheets_for
from faceeater.analysis.kit.printing.lettering import Lettering
from faceeater.analysis.kit.printing.rules import rules_pdf
from faceeater.analysis.kit.printing.scores import scores_pdf, scores_workbook
from faceeater.analysis.kit.printing.tabletop import tabletop_files
from faceeater.analysis.kit.rulebook import Chapter
from faceeater.analysis.kit.summary import TABLETOP
from faceeater.simcore.scenario.scenario import Scenario

_PAPERS = {"a4": A4, "letter": LETTER}


@dataclass(frozen=True)
class Drawn:
    files: dict[str, bytes]  # by their paths in the kit's folder
    sheets: int
    rules_pages: int
    missing: list[str]  # the signs that no font has


def draw_kit(
    scenario: Scenario,
    faces: Sequence[Face],
    to_print: Sequence[Face],
    chapters: Sequence[Chapter],
    folder: Path,
    *,
    paper: str,
    backs: bool,
    font: Path | None,
) -> Drawn:
    size, lettering = _PAPERS[paper], Lettering(font)
    artist = CardArtist(faces, lettering)
    facts = f"For {scenario.players} players, with {scenario.deck_size} cards."
    rules, rules_pages = rules_pdf(chapters, lettering, size, scenario.name, facts)
    files = {
        "cards.pdf": cards_pdf(to_print, artist, size, f"{scenario.name}: cards", backs=backs),
        "rules.pdf": rules,
        "scores.pdf": scores_pdf(scenario, lettering, size),
        "scores.xlsx": scores_workbook(scenario),
    }
    pictures = tabletop_files(faces, artist, scenario.name, folder / TABLETOP)
    files |= {f"{TABLETOP}/{name}": content for name, content in pictures.items()}
    return Drawn(files, len(sheets_for(to_print)), rules_pages, lettering.missing)
