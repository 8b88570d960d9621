"""Who may write to a results folder, and which of its files a new result may replace.

A file goes only if it is as we wrote it, and the command has not read it. Any other stays where it is.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import polars as pl

from faceeater.analysis.results.migration import checksums_of
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading.inputs import is_input
from faceeater.simcore.storage.checksums import CHECKSUMS, checksum, is_unchanged, read_checksums
from faceeater.simcore.storage.files import UNFINISHED, nearest_existing, numbered
from faceeater.simcore.storage.folders import (
    CSV_FOLDER,
    JOURNAL,
    LOCK,
    NEW,
    PAGE_NAME,
    PROGRESS,
    exchange,
    files_under,
    locked,
    remove,
)
from faceeater.simcore.storage.manifest import MANIFEST, PART_FILE, SCENARIO_FILE, holds_parts, read_manifest
from faceeater.simcore.storage.output import is_our_page

# Crashes and file managers leave these behind; they do not make a folder someone's.
LITTER = (LOCK, UNFINISHED, NEW, PROGRESS, CHECKSUMS, ".DS_Store", "Thumbs.db", "desktop.ini")
MOST_NAMES_SHOWN = 3

Removable = dict[Path, bool]  # files, and whether each may go


class NotInstalledError(FaceEaterError):
    """A whole result could not take the old one's place, and lies in `folder` instead."""

    folder: Path


@contextmanager
def claimed(folder: Path, kind: str, names: Sequence[str], overwrite: bool) -> Iterator[Path]:
    """Check and lock `folder`, to store files that match the globs `names`. Nothing in it is touched."""
    is_new, is_unused = not folder.exists(), False
    if not ((folder / LOCK).exists() or (folder / JOURNAL).exists()):
        _check(folder, kind, names, overwrite)  # before the lock's file is left among a user's own
    try:
        with locked(folder):
            _check(folder, kind, names, overwrite)
            try:
                yield folder
            finally:
                is_unused = is_new and os.listdir(folder) == [LOCK]
    finally:
        if is_unused:
            shutil.rmtree(folder)  # only now, since Windows removes no file that is open


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder to write a result in. Once it is whole, it replaces the result in `folder`."""
    shutil.rmtree(folder / NEW, ignore_errors=True)
    try:
        yield folder / NEW
    except BaseException:
        shutil.rmtree(folder / NEW, ignore_errors=True)
        raise
    install(folder)


def install(folder: Path) -> None:
    """Put the whole result in `NEW` in the old one's place; or if that would lose a file, in a subfolder."""
    try:
        old = _result_files(folder)
        for name in files_under(folder / NEW):
            if (taken := _occupant(folder / name)) and not old.get(taken) and taken.name != SCENARIO_FILE:
                raise InputError(f"{taken} appeared or changed while this command ran, and would be lost.")
    except InputError as error:
        beside = next(path for path in numbered(folder / "new") if not os.path.lexists(path))
        (folder / NEW).rename(beside)
        refusal = NotInstalledError(f"{error} Nothing was replaced, and the new result is in {beside}.")
        refusal.folder = beside
        raise refusal from error
    exchange(folder, _those_to_go(old))


def unfinished_replacement(folder: Path) -> str | None:
    """The kind of result that was being written to replace the one in `folder`, if any was."""
    with suppress(InputError):
        return str(read_manifest(folder / NEW)["kind"])
    return None


def remove_outdated(folder: Path, names: Sequence[str], *, derived: bool) -> None:
    """Remove files of a result that is about to change, and if `derived` its page and CSV files too."""
    files = _listed_files(folder, [folder / name for name in names])
    remove(folder, _those_to_go(files | _derived_files(folder) if derived else files))


def _check(folder: Path, kind: str, names: Sequence[str], overwrite: bool) -> None:
    nearest = nearest_existing(folder)
    if not nearest.is_dir():
        raise InputError(f"Cannot store results in {folder}: {nearest} is a file. Give a folder.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"Cannot store results in {folder}: {nearest} is not writable. Give another folder.")
    if nearest != folder:
        return
    _check_collisions(folder, names)  # first, so that --overwrite is advised only where it would be accepted
    held = sorted(name for name in os.listdir(folder) if not name.endswith(LITTER))
    if overwrite:
        return
    if MANIFEST in held:
        can_resume = kind in ("simulate", "batch") and read_manifest(folder)["kind"] == kind
        resume = "--resume to continue them, " if can_resume else ""
        raise InputError(
            f"{folder} already holds results. Add {resume}--overwrite to replace them, "
            "or choose another folder."
        )
    if held:
        raise InputError(
            f"{folder} holds other files ({_some(held)}). Choose an empty or new folder, "
            "or add --overwrite to store the results beside them."
        )
    if kind != "study" and (folder / PROGRESS).exists():
        raise InputError(
            f"{folder} holds an unfinished study. Add --overwrite to drop it, or choose another folder."
        )


def _check_collisions(folder: Path, names: Sequence[str]) -> None:
    files, members = _contents(folder)
    staying = [
        path for path, goes in _result_files(folder).items() if not goes and path.name != SCENARIO_FILE
    ]
    needed = [folder / MANIFEST, *(path for name in names for path in folder.glob(name))]
    for path in staying:
        if any(map(path.is_relative_to, needed)):
            why = "is read by this command" if is_input(path) else "has changed since it was stored"
            raise InputError(f"{path} {why}, and would be lost. Move it, or choose another folder.")
    for path in needed:
        if path.name not in (MANIFEST, *files, *members):
            raise InputError(
                f"{path} is not part of a stored result and would be lost. Move it, or choose another folder."
            )


def _contents(folder: Path) -> tuple[list[str], list[str]]:
    """The names of the files and of the members of the result in `folder`, if there is one."""
    if not ((folder / MANIFEST).exists() or holds_parts(folder)):
        return [], []
    manifest = read_manifest(folder)
    return manifest["files"], manifest["members"]


def _result_files(folder: Path) -> Removable:
    """Every file of the result in `folder`, of its members, and made from it."""
    files, members = _contents(folder)
    found = {path: not is_input(path) for path in (folder / CHECKSUMS, folder / MANIFEST) if path.exists()}
    found |= _listed_files(folder, [folder / name for name in files if not (folder / name).is_dir()])
    for subfolder in (folder / name for name in files):
        found |= {part: True for part in subfolder.glob("*") if PART_FILE.fullmatch(part.name)}
        if (subfolder / CHECKSUMS).is_file():
            listed = [path for path in subfolder.iterdir() if path.name in read_checksums(subfolder)]
            found |= _listed_files(subfolder, listed) | {subfolder / CHECKSUMS: True}
    for member in (folder / name for name in members):
        if (member / LOCK).exists():
            with locked(member):  # which fails if a run is being resumed there
                found[member / LOCK] = True
        found |= _result_files(member)
    return found | _derived_files(folder) if folder / MANIFEST in found else found


def _listed_files(folder: Path, paths: Iterable[Path]) -> Removable:
    listed = checksums_of(folder)
    return {
        path: not is_input(path) and (listed.get(path.name, "") == checksum(path) or _is_damaged(path))
        for path in paths
        if os.path.lexists(path)
    }


def _derived_files(folder: Path) -> Removable:
    sheets, page = folder / CSV_FOLDER, folder / PAGE_NAME
    made = [*sheets.glob("*.csv"), page] if is_our_page(page) else sheets.glob("*.csv")
    found = {path: bool(is_unchanged(path)) and not is_input(path) for path in made}
    return found | dict.fromkeys(sheets.glob(CHECKSUMS), True)


def _is_damaged(path: Path) -> bool:
    """Whether it is a table that no longer opens, and so holds nobody's work."""
    if path.suffix != ".parquet" or not path.is_file():
        return False
    with suppress(pl.exceptions.PolarsError, OSError):
        pl.read_parquet(path.read_bytes())
        return False
    return True


def _occupant(path: Path) -> Path | None:
    """What stands in the way of a file at `path`: one of that name, or a file where its folder must be."""
    nearest = nearest_existing(path)
    return nearest if nearest == path or not nearest.is_dir() else None


def _those_to_go(files: Removable) -> list[Path]:
    if staying := [str(path) for path, goes in files.items() if not goes]:
        note(f"Left alone and not brought up to date, as input or as what may be your work: {_some(staying)}")
    return [path for path, goes in files.items() if goes]


def _some(names: Sequence[str]) -> str:
    return ", ".join([*names[:MOST_NAMES_SHOWN], "..."] if len(names) > MOST_NAMES_SHOWN else names)
