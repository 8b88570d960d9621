"""Results folders: who may write to one, atomic files, and `run.json`."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from filelock import FileLock, Timeout

from faceeater import __version__
from faceeater.simcore.errors import FaceEaterError, InputError

PathLike: TypeAlias = str | os.PathLike[str]

FORMAT_VERSION = 1
MANIFEST = "run.json"
SCENARIO_FILE = "scenario.toml"
LOCK = ".faceeater.lock"
UNFINISHED = ".faceeater.unfinished"
NEW = ".faceeater.new"  # a result that is being written, to replace the one beside it
PROGRESS = ".faceeater.progress"  # what an experiment keeps until it ends, to resume from
# Crashes and file managers leave these behind; they do not make a folder someone's.
LITTER = (LOCK, UNFINISHED, NEW, PROGRESS, ".DS_Store", "Thumbs.db", "desktop.ini")
PART_FILE = re.compile(r"(\d{12})\.(parquet|json\.gz)")


def as_folder(path: PathLike) -> Path:
    """`path` with `~` expanded."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise InputError(f"Give the path of a folder, not {path!r}.")
    return Path(os.path.expanduser(path))


def write_atomically(
    path: Path, content: bytes, scratch: Path | None = None, *, durable: bool = False
) -> None:
    """Make `path` appear whole or not at all. The unfinished file lies in `scratch`, or beside it.

    `durable` waits for the disk, so that the file also outlives a power cut.
    """
    unfinished = scratch / UNFINISHED if scratch else path.with_name(f".{path.name}{UNFINISHED}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise FaceEaterError(f"Could not write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            unfinished.unlink(missing_ok=True)


def write_manifest(folder: Path, kind: str, entries: Mapping[str, Any]) -> None:
    """Write `run.json`. Its `files` and `members` name everything else that belongs to the result."""
    manifest = {"format_version": FORMAT_VERSION, "package_version": __version__, "kind": kind, **entries}
    text = json.dumps(manifest, indent=1, allow_nan=False) + "\n"
    write_atomically(folder / MANIFEST, text.encode(), durable=True)


def read_manifest(folder: Path) -> dict[str, Any]:
    """The folder's `run.json`, if this release can read it."""
    path = folder / MANIFEST
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Give the folder that --out wrote.")
    if not path.is_file():
        raise InputError(
            f"{folder} holds no results: it has no {MANIFEST}. Give the folder that --out wrote."
        )
    try:
        manifest = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is damaged: {error}. Restore it, or run again into a new folder."
        ) from error
    version = manifest.get("format_version") if isinstance(manifest, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(
            f"{folder} is in storage format {version}, which is newer than the format {FORMAT_VERSION} that "
            f"faceeater {__version__} reads. Upgrade faceeater to open it."
        )
    if not isinstance(version, int) or not isinstance(manifest.get("kind"), str):
        raise InputError(f"{path} was not written by faceeater. Choose another folder.")
    for key in ("files", "members"):
        names = manifest.setdefault(key, [])
        if not isinstance(names, list) or not all(map(_is_plain_name, names)):
            raise InputError(f"{path} is damaged: {key!r} must list names inside the folder.")
    return manifest


def check_folder(out: PathLike | None, overwrite: bool = False) -> None:
    """Refuse now an `out` that could not be saved to later. Call it before the long work."""
    if out is None:
        return
    folder = as_folder(out)
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"Cannot store results in {folder}: {nearest} is a file. Give a folder.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"Cannot store results in {folder}: {nearest} is not writable. Give another folder.")
    if nearest != folder:
        return
    names = sorted(name for name in os.listdir(folder) if not name.endswith(LITTER))
    if not names:
        return
    if MANIFEST in names:
        kind = read_manifest(folder)["kind"]
        if not overwrite:
            resume = "--resume to continue them, " if kind in ("simulate", "batch") else ""
            raise InputError(
                f"{folder} already holds results. Add {resume}--overwrite to replace them, "
                "or choose another folder."
            )
    elif not overwrite:
        shown = ", ".join(names[:3]) + (", ..." if len(names) > 3 else "")
        raise InputError(
            f"{folder} holds other files ({shown}). Choose an empty or new folder, "
            "or add --overwrite to store the results beside them."
        )


def check_file(path: Path, overwrite: bool) -> None:
    """Refuse now a file that could not be written later, or that is there already."""
    nearest = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise InputError(f"Cannot write {path}: {nearest} is not a folder that you may write to.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file. Give another name with --out.")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} already exists. Add --overwrite to replace it, or give another --out.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the folder's only writer. The system lifts the lock of a process that is killed."""
    lock = FileLock(folder / LOCK)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another run is writing to {folder}. Wait for it to end, or choose another folder."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot store results in {folder}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def claimed(folder: Path, names: Sequence[str], overwrite: bool) -> Iterator[Path]:
    """Check and lock `folder`, to store files that match the globs `names`. Nothing in it is touched."""
    is_new = not folder.exists()
    if not (folder / LOCK).exists():
        check_folder(folder, overwrite)  # before the lock's file is left among a user's own
    with locked(folder):
        try:
            check_folder(folder, overwrite)
            _check_collisions(folder, [path.name for name in names for path in folder.glob(name)])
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


def _check_collisions(folder: Path, names: Sequence[str]) -> None:
    earlier = read_manifest(folder) if (folder / MANIFEST).exists() else {"files": [], "members": []}
    for name in names:
        if (folder / name).exists() and name not in (MANIFEST, *earlier["files"], *earlier["members"]):
            raise InputError(
                f"{folder / name} is not part of a stored result and would be lost. "
                "Move it, or choose another folder."
            )


def _remove_results(folder: Path) -> None:
    if not (folder / MANIFEST).exists():
        return
    manifest = read_manifest(folder)
    for member in (folder / name for name in manifest["members"]):
        if member.is_dir():
            with locked(member):
                _remove_results(member)
            (member / LOCK).unlink(missing_ok=True)
            _remove_if_empty(member)
    for path in (folder / name for name in manifest["files"]):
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


def _is_plain_name(name: object) -> bool:
    return isinstance(name, str) and name not in ("", ".", "..") and Path(name).name == name
