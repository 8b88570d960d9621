"""A results folder's lock, and the exchange of one result for another, which outlives a crash."""

import errno
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.storage.files import (
    move_without_replacing,
    once_free,
    replace,
    stamp,
    write_atomically,
)
from faceeater.simcore.storage.manifest import SCENARIO_FILE

LOCK = ".faceeater.lock"
NEW = ".faceeater.new"  # a result that is being written, to replace the one beside it
JOURNAL = ".faceeater.journal"  # once that is whole, the old one's files; removed when they are exchanged
PROGRESS = ".faceeater.progress"  # what a study keeps until it ends, to resume from
PAGE_NAME = "report.html"
CSV_FOLDER = "csv"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the folder's only writer. The system lifts the lock of a process that is killed."""
    lock = FileLock(folder / LOCK, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another run is writing to {folder}. Wait for it to end, or choose another folder."
        ) from None
    except (OSError, NotImplementedError) as error:
        if isinstance(error, OSError) and error.errno not in (errno.ENOLCK, errno.ENOTSUP):
            raise InputError(f"Cannot store results in {folder}: {error.strerror or error}.") from error
        note(f"This file system cannot lock {folder}. Start no second run there.")
    try:
        if (folder / JOURNAL).exists():
            _follow_journal(folder)
        yield
    finally:
        lock.release()


def files_under(folder: Path) -> list[Path]:
    """The files of a result that nobody is writing, from `folder` on."""
    return [path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.name != LOCK]


def exchange(folder: Path, old: Iterable[Path]) -> None:
    """Remove the files `old` from a locked folder, and move the result in `NEW` up in their place."""
    journal = {path.relative_to(folder).as_posix(): stamp(path) for path in old}
    write_atomically(folder / JOURNAL, json.dumps(journal).encode(), durable=True)
    _follow_journal(folder)


def finish_exchange(folder: Path) -> None:
    """Carry through an `exchange` that was cut short, if there is one."""
    if (folder / JOURNAL).exists():
        with locked(folder):
            pass


def remove(folder: Path, files: Iterable[Path]) -> None:
    """Remove some files under `folder`, and the subfolders that this leaves empty."""
    subfolders: set[Path] = set()
    for path in files:
        once_free(partial(path.unlink, missing_ok=True), path)
        subfolders.update(path.relative_to(folder).parents[:-1])
    for subfolder in sorted(subfolders, reverse=True):
        with suppress(OSError):
            (folder / subfolder).rmdir()


def _follow_journal(folder: Path) -> None:
    """Every step may be taken twice. The stamps keep it from removing a new file, or one edited since."""
    journal = json.loads((folder / JOURNAL).read_bytes())
    names = (name for name in journal if not Path(name).anchor and ".." not in Path(name).parts)
    remove(folder, (folder / name for name in names if stamp(folder / name) in (journal[name], None)))
    for name in files_under(folder / NEW):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(folder / name):
            replace(folder / NEW / name, folder / name)
        elif name.name != SCENARIO_FILE:  # which gives way to the user's own
            move_without_replacing(folder / NEW / name, folder / name)
    for leftover in (NEW, PROGRESS):
        shutil.rmtree(folder / leftover, ignore_errors=True)
    (folder / JOURNAL).unlink()
