"""The process of one job: `python -m faceeater.web.worker FOLDER PARENT`."""

import json
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import psutil

from faceeater.analysis.commands.table import COMMANDS
from faceeater.analysis.results.reproduce import with_options
from faceeater.reports.document import Block, Document, Offer, Section, Step
from faceeater.reports.html import as_page
from faceeater.reports.tables import Table
from faceeater.simcore.errors import FaceEaterError
from faceeater.simcore.notes import notes_off
from faceeater.simcore.running.progress import watched
from faceeater.simcore.storage.files import write_atomically
from faceeater.web.jobs import EXCERPT, ORDER, OUTCOME, PROPOSED, SCENARIO, Order, Outcome
from faceeater.web.rendering import environment

PAGE, KIT = "page.html", "kit"
_PLACES = {"study": PAGE, "kit": KIT}


def work(folder: Path) -> Outcome:
    """Run the command, and leave in the folder what the workbench shows of it."""
    order = msgspec.json.decode((folder / ORDER).read_bytes(), type=Order)
    place = {"out": folder / _PLACES[order.command]} if order.command in _PLACES else {}
    result = COMMANDS[order.command].function()(folder / SCENARIO, **order.keywords, **place)
    _tell("Drawing the page", 1)
    summary, document = result.summary, result.document()
    if order.command == "compare":
        (folder / PAGE).write_bytes(as_page(document).encode(errors="replace"))
    if proposed := _proposal(order.command, summary):
        (folder / PROPOSED).write_bytes(proposed.encode())
    if order.command == "replay":
        excerpt, title = "story.html", summary.scenario.title_of(order.card)
        parts = {"lines": summary.story.splitlines(), "card": title}
    else:
        excerpt, parts = "excerpt.html", {"page": document, "sections": list(_sections(document, folder))}
    (folder / EXCERPT).write_bytes(environment().get_template(excerpt).render(parts).encode(errors="replace"))
    files = list(_kit_files(folder, summary.files)) if order.command == "kit" else [PAGE]
    return Outcome(
        command=with_options(summary.command, out=KIT) if order.command == "kit" else summary.command,
        files=[name for name in files if (folder / name).is_file()],
        reasons={reason.subject: reason.figures for reason in getattr(summary, "reasons", ())},
    )


def _kit_files(folder: Path, names: Sequence[str]) -> Iterator[str]:
    """What is to be printed comes first. A browser downloads no folder, so each is zipped."""
    tops = dict.fromkeys(name.partition("/")[0] for name in names)
    for name in sorted(tops, key=lambda name: not name.endswith(".pdf")):
        if (place := folder / KIT / name).is_dir():
            shutil.make_archive(str(place), "zip", place.parent, name)
            yield f"{KIT}/{name}.zip"
        else:
            yield f"{KIT}/{name}"


def _proposal(command: str, summary: Any) -> str:
    """The scenario as the result would have it, if it proposes edits."""
    if command == "study":
        return summary.edition.toml if summary.edition else ""
    return getattr(summary, {"impact": "priced", "rebalance": "rebalanced"}.get(command, ""), "")


def _sections(document: Document, folder: Path) -> Iterator[Section]:
    """Only the opening of one that has a page. What is for a terminal is left out: here there are buttons."""

    def is_replaced(block: Block) -> bool:
        is_edits = isinstance(block, Table) and block.name == "edits" and (folder / PROPOSED).exists()
        return is_edits or isinstance(block, Step | Offer)

    rest = () if (folder / PAGE).exists() else document.sections
    for section in (*document.opening, *(section for section in rest if not section.on_request)):
        if blocks := [block for block in section.blocks if not is_replaced(block)]:
            yield replace(section, content=blocks)


def _tell(label: str, fraction: float) -> None:
    print(json.dumps([label, fraction]), flush=True)


def _end_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)


def main(folder: str, parent: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the workbench ends it
    threading.Thread(target=_end_with, args=[int(parent)], daemon=True).start()
    try:
        with watched(_tell), notes_off():
            outcome = work(Path(folder))
    except (FaceEaterError, OSError, MemoryError) as error:
        outcome = Outcome(str(error) or "It ran out of memory.")
    write_atomically(Path(folder, OUTCOME), msgspec.json.encode(outcome))


if __name__ == "__main__":
    main(*sys.argv[1:])
