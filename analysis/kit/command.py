"""Makes a scenario's playtest kit."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

from faceeater.analysis.kit.card_list import cards_csv
from faceeater.analysis.kit.document import kit_document
from faceeater.analysis.kit.faces import Face, exchange_for, faces_of
from faceeater.analysis.kit.rulebook import rulebook
from faceeater.analysis.kit.summary import TABLETOP, Copies, KitSummary, MissingSign
from faceeater.analysis.results.destination import claimed
from faceeater.analysis.results.reproduce import path_word, shell_command
from faceeater.analysis.results.result import Result
from faceeater.reports.document import Document
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.wording.texts import rule_text
from faceeater.simcore.notes import note
from faceeater.simcore.reading.inputs import tracking_inputs
from faceeater.simcore.reading.values import read_bool
from faceeater.simcore.reading.words import match, show
from faceeater.simcore.scenario.scenario import Calls, Scenario, ScenarioSource, Settings, load_scenario
from faceeater.simcore.storage.files import PathLike, as_folder

PAPERS = ("a4", "letter")


class Kit(Result[KitSummary]):
    """What was made for the table. The files themselves are in `summary.folder`."""

    kind = "kit"
    stores = ("cards.pdf", "cards.csv", "rules.pdf", "scores.pdf", "scores.xlsx", TABLETOP)

    @classmethod
    def of(cls, summary: KitSummary, made: Mapping[str, bytes]) -> Self:
        """A fresh kit, which holds its files until it is stored."""
        fresh = cls(summary)
        vars(fresh)["made"] = dict(made)
        return fresh

    def document(self) -> Document:
        return kit_document(self.summary)

    def _extra_files(self) -> dict[str, bytes]:
        return super()._extra_files() | vars(self).get("made", {})  # a kit that was loaded has none

    def save(self, out: PathLike | None, *, overwrite: bool = False) -> Self:
        """Make the kit again in `out`, since the saved object holds the paths of its pictures."""
        if out is not None:
            own = self.summary
            kit(
                own.document,
                out=out,
                changed=own.changed,
                paper=own.paper,
                font=own.font,
                overwrite=overwrite,
            )
        return self


@tracking_inputs()
def kit(
    scenario: ScenarioSource = None,
    *,
    out: PathLike | None = None,
    changed: bool = False,
    paper: str = "a4",
    font: PathLike | None = None,
    players: int | None = None,
    call: Calls | None = None,
    set: Settings | None = None,
    overwrite: bool = False,
) -> Kit:
    from faceeater.analysis.kit.printing.files import draw_kit

    if out is None:
        raise InputError("A kit is a folder of files. Name one with --out, such as --out kit.")
    if font is not None and not isinstance(font, str | os.PathLike):
        raise InputError(f"Give the font as the path of a .ttf or .ttc file, not {show(font)}.")
    folder, font = as_folder(out), None if font is None else Path(font).expanduser().absolute()
    changed, paper = read_bool(changed, "--changed"), match(paper, PAPERS, "paper", "--paper")
    chosen = load_scenario(scenario, players=players, call=call, set=set)
    faces = faces_of(chosen)
    added, removed = exchange_for(faces, faces_of(Scenario(players=chosen.players))) if changed else ([], [])
    to_print = added if changed else faces
    with claimed(folder, Kit.kind, Kit.stored_names(), overwrite):
        chapters = rulebook(chosen, faces, added, removed)
        drawn = draw_kit(
            chosen, faces, to_print, chapters, folder.resolve(), paper=paper, backs=not changed, font=font
        )
        files = drawn.files | {"cards.csv": cards_csv(chosen, faces, to_print)}
        missing = [_missing(sign, chosen, faces) for sign in drawn.missing]
        notes = [*chosen.notes(), *_notes(missing, drawn.rules_pages)]
        summary = KitSummary(
            document=chosen.to_dict(),
            command=shell_command(
                "kit", chosen, source=scenario, changed=changed, paper=paper, font=font, out=path_word(out)
            ),
            folder=str(folder),
            files=sorted(files),
            paper=paper,
            changed=changed,
            font=None if font is None else str(font),
            deck_size=chosen.deck_size,
            cards=_copies(to_print),
            take_out=_copies(removed),
            sheets=drawn.sheets,
            rules_pages=drawn.rules_pages,
            missing_signs=missing,
            notes=notes,
        )
        Kit.of(summary, files).store_in(folder)
    for text in notes:
        note(text)
    return Kit(summary)


def _copies(faces: Sequence[Face]) -> list[Copies]:
    return [Copies(face.name, face.title, face.copies, face.change) for face in faces]


def _missing(sign: str, scenario: Scenario, faces: Sequence[Face]) -> MissingSign:
    words = [
        (scenario.name, scenario.name),
        *((face.name, face.title + face.text) for face in faces),
        *(
            (rule.name, rule.name + (rule.label.text or rule_text(rule, scenario)))
            for rule in scenario.house_rules
        ),
    ]
    return MissingSign(sign, f"U+{ord(sign):04X}", [name for name, text in words if sign in text])


def _notes(missing: Sequence[MissingSign], rules_pages: int) -> Iterator[str]:
    if missing:
        signs = ", ".join(f"{each.sign} ({each.code})" for each in missing)
        names = dict.fromkeys(show(name) for each in missing for name in each.found_in)
        where = f" See {', '.join(names)}." if names else ""
        fix = "To print them, give --font a .ttf file that has them."
        yield f"The font lacks these signs, so each is printed as a box: {signs}.{where} {fix}"
    if rules_pages > 2:
        yield f"Even in the smallest type, these rules take {rules_pages} pages."
