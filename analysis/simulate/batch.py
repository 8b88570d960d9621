"""The runs of several scenarios, stored side by side in one folder."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import polars as pl
from msgspec import Struct

from faceeater.analysis.results.result import Result, open_result
from faceeater.analysis.simulate.run import Run
from faceeater.analysis.simulate.side_by_side import batch_document
from faceeater.analysis.simulate.summary import TO_FINISH, RunSummary
from faceeater.reports.document import Document
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.storage.files import is_device
from faceeater.simcore.storage.manifest import MANIFEST
from faceeater.simcore.storage.parts import FolderStore

MAX_NAME_LENGTH = 60


class BatchSummary(Struct, frozen=True):
    """The summaries of several runs, by name."""

    seed: int
    complete: bool
    runs: dict[str, RunSummary]


class Batch(Result[BatchSummary]):
    """Several runs, by name. Each table holds them all, told apart by a first column `scenario`."""

    kind = "batch"
    runs: Mapping[str, Run]

    def __init__(self, runs: Mapping[str, Run], seed: int, complete: bool = True) -> None:
        complete = complete and all(run.complete for run in runs.values())
        summary = BatchSummary(seed, complete, {name: run.summary for name, run in runs.items()})
        tables = {
            table: pl.concat(
                (
                    run.tables[table].select(pl.lit(name).alias("scenario"), pl.all())
                    for name, run in runs.items()
                ),
                how="diagonal",  # a run that was begun later may have more columns
            )
            for table in next(iter(runs.values())).tables
        }
        super().__init__(summary, tables, runs)
        vars(self).update(runs=dict(runs))

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, (self.runs, self.summary.seed, self.summary.complete)

    def document(self) -> Document:
        return batch_document(self.summary.runs, self.summary.complete)

    def __getitem__(self, name: str) -> Run:
        return self.runs[name]

    @classmethod
    def from_folder(cls, folder: Path, manifest: Mapping[str, Any]) -> Self:
        """Reopen the runs that have a finished part."""
        names = manifest["members"]
        begun = [n for n in names if (folder / n / MANIFEST).exists() and FolderStore(folder / n).starts]
        if not begun:
            raise InputError(f"No run in {folder} has a finished part. {TO_FINISH}")
        if waiting := [name for name in names if name not in begun]:
            note(f"Not played yet: {', '.join(waiting)}. {TO_FINISH}")
        runs = {name: run for name in begun if isinstance(run := open_result(folder / name), Run)}
        return cls(runs, manifest.get("seed", 0), complete=not waiting)

    def files(self) -> dict[str, bytes]:
        return {}  # every table is in the runs' own folders


def folder_names(titles: Sequence[str]) -> list[str]:
    """A distinct folder name for each title that is safe on any file system."""
    names: dict[str, str] = {}
    for title in titles:
        name = stem = re.sub(r"[^\w-]+", "-", title)[:MAX_NAME_LENGTH].strip("-") or "scenario"
        copies = 1
        while name.casefold() in names or is_device(name):
            copies += 1
            name = f"{stem}-{copies}"
        names[name.casefold()] = name
    return list(names.values())
