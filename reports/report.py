"""One HTML page from stored results."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from faceeater.analysis.results.result import Result, open_result
from faceeater.analysis.simulate.batch import Batch
from faceeater.analysis.simulate.run import Run
from faceeater.reports.pages.choose import page_for
from faceeater.simcore.errors import InputError
from faceeater.simcore.storage import MANIFEST, PAGE_NAME, OutputFile, PathLike, as_folder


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

    def __fspath__(self) -> str:
        return self.summary.page


def report(results: PathLike | Result, out: PathLike | None = None, *, overwrite: bool = False) -> Report:
    """Draw a result as one HTML page that needs no other file. Nothing is simulated.

    Args:
        results: A result, the folder that stores one, or a folder of several runs.
        out: The page, or an existing folder for it. By default, `report.html` in the results folder, or
            in the current one for a result in memory.
        overwrite: Replace a file that is not an earlier report.
    """
    folder = Path() if isinstance(results, Result) else as_folder(results)
    path = folder if out is None else as_folder(out)
    result = results if isinstance(results, Result) else _open(folder)
    if path.is_dir() or os.fspath(out or "").endswith(("/", os.sep)):
        path /= PAGE_NAME
    output = OutputFile(path, overwrite, is_page=True)
    try:
        page = page_for(result)
        html = page.html()
    except LookupError as error:
        if isinstance(results, Result):
            raise
        raise InputError(
            f"The summary in {folder / MANIFEST} lacks something that its page needs: {error}. "
            "Run the command again with --overwrite."
        ) from error
    output.write(html.encode(errors="replace"))
    findings = [finding.to_dict() for finding in page.findings]
    return Report(ReportSummary(str(path.absolute()), result.kind, findings, page.notices))


def _open(folder: Path) -> Result:
    """A stored result, or the runs that were stored one by one in subfolders."""
    stored = sorted(path.parent for path in folder.glob(f"[!.]*/{MANIFEST}"))
    if (folder / MANIFEST).exists() or not stored:
        return open_result(folder)
    results = {path.name: open_result(path) for path in stored}
    runs = {name: result for name, result in results.items() if isinstance(result, Run)}
    if len(results) == 1:
        return results[stored[0].name]
    if len(runs) < len(results):
        raise InputError(
            f"{folder} holds results of several commands. Give one of: {', '.join(map(str, stored))}."
        )
    return Batch(runs, next(iter(runs.values())).plan.seed)
