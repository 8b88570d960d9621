"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from faceeater.simcore.errors import FaceEaterError, InputError

PathLike: TypeAlias = str | os.PathLike[str]

UNFINISHED = ".faceeater.unfinished"


def as_folder(path: PathLike) -> Path:
    """`path` with `~` expanded."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise InputError(f"Give the path of a folder, not {path!r}.")
    return Path(os.path.expanduser(path))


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
def atomic(path: Path, scratch: Path | None = None) -> Iterator[BinaryIO]:
    """A file that becomes `path` once it is whole. Until then it lies in `scratch`, or beside `path`."""
    unfinished = scratch / UNFINISHED if scratch else path.with_name(f".{path.name[:50]}{UNFINISHED}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            yield file
        unfinished.replace(path)
    except OSError as error:
        raise FaceEaterError(f"Could not write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            unfinished.unlink(missing_ok=True)


def write_atomically(
    path: Path, content: bytes, scratch: Path | None = None, *, durable: bool = False
) -> None:
    """Write an `atomic` file. `durable` waits for the disk, so that it also outlives a power cut."""
    with atomic(path, scratch) as file:
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())
