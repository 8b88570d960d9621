"""One HTML page from stored results."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from faceeater.analysis.commands.file_page import file_document
from faceeater.analysis.commands.load import load
from faceeater.analysis.results.placing import as_stored
from faceeater.analysis.results.result import Result
from faceeater.analysis.simulate.batch import Batch
from faceeater.analysis.simulate.run import Run
from faceeater.reports.document import Document, Listing
from faceeater.reports.html import as_page
from faceeater.simcore.errors import InputError
from faceeater.simcore.storage.files import PathLike, as_folder
from faceeater.simcore.storage.folders import PAGE_NAME
from faceeater.simcore.storage.manifest import MANIFEST
from faceeater.simcore.storage.output import OutputFile


class ReportSummary(Struct, frozen=True):
    """Where the page is, what kind of result it tells, and what it opens with."""

    page: str
    of: str
    findings: list[dict[str, Any]]
    notes: Sequence[str]


class Report(Result[ReportSummary]):
    """A page that has been written. It can be used wherever a path can."""

    kind = "report"

    @property
    def path(self) -> Path:
        """Where the page is."""
        return Path(self.summary.page)

    def document(self) -> Document:
        """The page's path alone, so that a script can open it."""
        return Document.of(Listing("", self.summary.page))

    def __fspath__(self) -> str:
        return self.summary.page


def report(results: PathLike | Result, out: PathLike | None = None, *, overwrite: bool = False) -> Report:
    """Draw a result, its folder, or a folder of several runs as one page. Nothing is simulated.

    The policy or scenario that a command wrote as FILE.toml gets a page too, FILE.html.
    `out` may be an existing folder. For a result in memory, the page goes in the current one by default.
    """
    folder = Path() if isinstance(results, Result) else as_folder(results)
    path = folder if out is None else as_folder(out)
    is_file = folder.suffix.lower() == ".toml" and folder.is_file()
    result = results if isinstance(results, Result) else None if is_file else _open(folder)
    if is_file and out is None:
        path = folder.with_suffix(".html")
    if path.is_dir() or os.fspath(out or "").endswith(("/", os.sep)):
        path /= PAGE_NAME
    output = OutputFile(path, overwrite, is_page=True)
    try:
        page = result.document() if result else file_document(folder)
        html = as_page(page if isinstance(results, Result) else as_stored(page, folder))
    except LookupError as error:
        if isinstance(results, Result):
            raise
        raise InputError(
            f"The summary in {folder / MANIFEST} lacks something that its page needs: {error}. "
            "Run the command again with --overwrite."
        ) from error
    output.write(html.encode(errors="replace"))
    findings = [finding.to_dict() for finding in page.findings or ()]
    return Report(
        ReportSummary(str(path.absolute()), result.kind if result else "file", findings, page.notices)
    )


def _open(folder: Path) -> Result:
    """A stored result, or the runs that were stored one by one in subfolders."""
    stored = sorted(path.parent for path in folder.glob(f"[!.]*/{MANIFEST}"))
    if (folder / MANIFEST).exists() or not stored:
        return load(folder)
    results = {path.name: load(path) for path in stored}
    runs = {name: result for name, result in results.items() if isinstance(result, Run)}
    if len(results) == 1:
        return results[stored[0].name]
    if len(runs) < len(results):
        raise InputError(
            f"{folder} holds results of several commands. Give one of: {', '.join(map(str, stored))}."
        )
    return Batch(runs, next(iter(runs.values())).plan.seed)
