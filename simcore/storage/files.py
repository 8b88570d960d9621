"""Files that appear whole or not at all."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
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


def nearest_existing(path: Path) -> Path:
    """`path` if it is there, or else the closest of its parents that is."""
    return next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))


def numbered(path: Path) -> Iterator[Path]:
    """`path`, and then its name with -2, -3 and so on before the suffix."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def stamp(path: Path) -> list[int] | None:
    """What changes whenever a file is written or replaced; None if there is no file."""
    try:
        status = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return [status.st_ino, status.st_size, status.st_mtime_ns]


def move_without_replacing(file: Path, path: Path) -> Path:
    """Move `file` to `path`, or if that is taken to the first numbered name that is free, and return it."""
    names = numbered(path)
    while True:
        with suppress(FileExistsError):
            (name := next(names)).touch(exist_ok=False)  # only one of two writers can
            return file.replace(name)


@contextmanager
def atomic(
    path: Path, scratch: Path | None = None, move: Callable[[Path, Path], object] = Path.replace
) -> Iterator[BinaryIO]:
    """A file that `move` takes to `path` once it is whole. Until then it lies beside `path`, or in `scratch`,
    a folder that has no other writer.
    """
    unfinished = scratch / UNFINISHED if scratch else path.with_name(f".{secrets.token_hex(4)}{UNFINISHED}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            yield file
        move(unfinished, path)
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
