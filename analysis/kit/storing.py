"""Puts a kit in its folder. Unlike other results, it has a subfolder of plain files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from faceeater.analysis.results.destination import replacing
from faceeater.analysis.results.result import Result
from faceeater.simcore.errors import InputError
from faceeater.simcore.storage import add_files, write_manifest
from faceeater.simcore.storage.checksums import CHECKSUMS, is_unchanged
from faceeater.simcore.storage.folders import remove

TABLETOP = "tabletop"
STORED = ("cards.pdf", "cards.csv", "rules.pdf", "scores.pdf", "scores.xlsx", TABLETOP)


def store(result: Result[Any], files: Mapping[str, bytes], folder: Path) -> None:
    """Replace the result in a folder that is already claimed."""
    files = {**result.files(), **files}
    names = list(dict.fromkeys(Path(name).parts[0] for name in files))
    with replacing(folder) as new:
        write_manifest(new, result.kind, {"files": names, "members": [], "result": result.data})
        add_files(new, files)
        _clear(folder / TABLETOP, [path.name for path in (new / TABLETOP).glob("[!.]*")])


def _clear(tabletop: Path, needed: list[str]) -> None:
    """Remove the files there that are as an earlier kit wrote them."""
    ours = [path for path in tabletop.glob("*") if is_unchanged(path)]
    for path in (tabletop / name for name in needed):
        if path.exists() and path not in ours:
            raise InputError(
                f"{path} is not as it was stored, and would be lost. Move it, or choose another folder."
            )
    remove(tabletop, [*ours, tabletop / CHECKSUMS])
