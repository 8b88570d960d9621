"""Results folders: who may write to one, and how one result replaces another."""

import fcntl
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.storage.files import UNFINISHED
from faceeater.simcore.storage.manifest import MANIFEST, PART_FILE, holds_parts, read_manifest

LOCK = ".faceeater.lock"
NEW = ".faceeater.new"  # a result that is being written, to replace the one beside it
PROGRESS = ".faceeater.progress"  # what an experiment keeps until it ends, to resume from
# Crashes and file managers leave these behind; they do not make a folder someone's.
LITTER = (LOCK, UNFINISHED, NEW, PROGRESS, ".DS_Store", "Thumbs.db", "desktop.ini")
PAGE_NAME = "report.html"
PAGE_MARK = b'<meta name="generator" content="faceeater'
CSV_FOLDER = "csv"


def _check_folder(folder: Path, overwrite: bool, names: Sequence[str]) -> None:
    """Refuse a folder in which files that match the globs `names` could not be stored."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"Cannot store results in {folder}: {nearest} is a file. Give a folder.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"Cannot store results in {folder}: {nearest} is not writable. Give another folder.")
    if nearest != folder:
        return
    # First, so that --overwrite is advised only where it would be accepted.
    _check_collisions(folder, [path.name for name in names for path in folder.glob(name)])
    held = sorted(name for name in os.listdir(folder) if not name.endswith(LITTER))
    if overwrite or not held:
        return
    if MANIFEST in held:
        resume = "--resume to continue them, " * (read_manifest(folder)["kind"] in ("simulate", "batch"))
        raise InputError(
            f"{folder} already holds results. Add {resume}--overwrite to replace them, "
            "or choose another folder."
        )
    shown = ", ".join(held[:3]) + (", ..." if len(held) > 3 else "")
    raise InputError(
        f"{folder} holds other files ({shown}). Choose an empty or new folder, "
        "or add --overwrite to store the results beside them."
    )


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the folder's only writer. The system lifts the lock of a process that is killed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / LOCK).open("ab")
    except OSError as error:
        raise InputError(f"Cannot store results in {folder}: {error.strerror}.") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"Another run is writing to {folder}. Wait for it to end, or choose another folder."
            ) from None
        except OSError as error:
            note(f"This file system cannot lock {folder} ({error.strerror}). Start no second run there.")
        yield


@contextmanager
def claimed(folder: Path, names: Sequence[str], overwrite: bool) -> Iterator[Path]:
    """Check and lock `folder`, to store files that match the globs `names`. Nothing in it is touched."""
    is_new = not folder.exists()
    if not (folder / LOCK).exists():
        _check_folder(folder, overwrite, names)  # before the lock's file is left among a user's own
    with locked(folder):
        try:
            _check_folder(folder, overwrite, names)
            yield folder
        finally:
            if is_new and os.listdir(folder) == [LOCK]:
                shutil.rmtree(folder)


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder to write a result in. Once it is whole, it replaces the result in `folder`."""
    new = folder / NEW
    shutil.rmtree(new, ignore_errors=True)
    try:
        yield new
        _check_collisions(folder, os.listdir(new))
        _remove_results(folder)
        (new / MANIFEST).replace(folder / MANIFEST)  # first, because it says whose the other files are
        for path in sorted(path for path in new.rglob("*") if path.is_file()):
            (folder / path.parent.relative_to(new)).mkdir(parents=True, exist_ok=True)
            path.replace(folder / path.relative_to(new))
        shutil.rmtree(folder / PROGRESS, ignore_errors=True)
    finally:
        shutil.rmtree(new, ignore_errors=True)


@contextmanager
def fresh_folder(folder: Path, names: Sequence[str], overwrite: bool) -> Iterator[Path]:
    """Claim `folder` and empty it of earlier results, for a run to stream into."""
    with claimed(folder, names, overwrite):
        _remove_results(folder)
        yield folder


def is_our_page(path: Path) -> bool:
    """Whether `report` or `study` wrote this file."""
    with suppress(OSError), path.open("rb") as file:
        return PAGE_MARK in file.read(500)
    return False


def remove_derived(folder: Path) -> None:
    """Remove the page and the CSV files that were made from a result which is about to change."""
    if is_our_page(folder / PAGE_NAME):
        (folder / PAGE_NAME).unlink()
    for name in _table_names(folder) if (folder / CSV_FOLDER).is_dir() else ():
        (folder / CSV_FOLDER / f"{name}.csv").unlink(missing_ok=True)
    _remove_if_empty(folder / CSV_FOLDER)


def _table_names(folder: Path) -> Iterator[str]:
    files, members = _owned(folder)
    yield from (name.removesuffix(".parquet") for name in files)
    for member in members:
        yield from (each for name in _table_names(folder / member) for each in (name, f"{member}-{name}"))


def _owned(folder: Path) -> tuple[list[str], list[str]]:
    """The files and the members of the result in `folder`, if there is one."""
    if not ((folder / MANIFEST).exists() or holds_parts(folder)):
        return [], []
    manifest = read_manifest(folder)
    return manifest["files"], manifest["members"]


def _check_collisions(folder: Path, names: Sequence[str]) -> None:
    files, members = _owned(folder)
    for name in names:
        if (folder / name).exists() and name not in (MANIFEST, *files, *members):
            raise InputError(
                f"{folder / name} is not part of a stored result and would be lost. "
                "Move it, or choose another folder."
            )


def _remove_results(folder: Path) -> None:
    if not (folder / MANIFEST).exists():
        return
    files, members = _owned(folder)
    remove_derived(folder)
    for member in (folder / name for name in members):
        if member.is_dir():
            with locked(member):
                _remove_results(member)
            (member / LOCK).unlink(missing_ok=True)
            _remove_if_empty(member)
    for path in (folder / name for name in files):
        if path.is_dir():
            for part in path.iterdir():
                if PART_FILE.fullmatch(part.name):
                    part.unlink()
            _remove_if_empty(path)
        else:
            path.unlink(missing_ok=True)
    (folder / MANIFEST).unlink()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
