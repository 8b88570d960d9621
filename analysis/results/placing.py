"""A stored result's document says where its files are, and its next steps store their results beside it."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from faceeater.analysis.results.reproduce import Line, path_word
from faceeater.reports.document import Block, Document, Offer, Step
from faceeater.simcore.storage.files import PathLike, as_folder, numbered

_WITHOUT_A_PAGE = ("replay", "describe")  # of the commands that steps name
RESULTS_SUFFIX = "-results"  # a study's folder is named after its page


def as_stored(document: Document, place: PathLike) -> Document:
    """`place` is a folder, or the one file that was stored. No step replaces anything."""
    stored = Path(os.path.abspath(as_folder(place)))
    if Path.cwd() in stored.parents:
        stored = stored.relative_to(Path.cwd())
    kind, base, taken = document.command and Line.read(document.command).name, stored, {stored}
    if kind == "study" and (page := stored.name.removesuffix(RESULTS_SUFFIX)) != stored.name:
        base = stored.with_name(f"{page}.html")

    @cache
    def storing(step: Step) -> Step:
        line = Line.read(step.command)
        if line.name in _WITHOUT_A_PAGE:
            return step
        first = base if line.name == kind else base.with_name(f"{base.stem}-{line.name}")
        taken.add(out := next(path for path in numbered(first) if not (path in taken or path.exists())))
        return Step(step.label, line.written(out=path_word(out)))

    def path_of(offer: Offer) -> str:
        # A file of that name may be the user's own, which storing leaves alone, so it must hold the offer.
        path = stored / offer.name if stored.is_dir() else stored
        return path_word(path) if path.is_file() and path.read_bytes().startswith(offer.text.encode()) else ""

    def placed(block: Block) -> Block:
        if isinstance(block, Offer):
            return replace(block, steps=list(map(storing, block.steps)), path=path_of(block))
        if isinstance(block, Step) and block.needs and (path := path_of(block.needs)):
            block = Step(block.label, Line.read(block.command).on_file(path).written())
        return storing(block) if isinstance(block, Step) else block

    return document.with_each(placed)
