"""Files that appear whole or not at all."""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeAlias, TypeVar

from faceeater.simcore import shell
from faceeater.simcore.errors import FaceEaterError, InputError

PathLike: TypeAlias = str | os.PathLike[str]

T = TypeVar("T")

UNFINISHED = ".faceeater.unfinished"
PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)  # seconds, between tries at a file that is in use
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\..*)?", re.IGNORECASE)


def as_folder(path: PathLike) -> Path:
    """`path` with `~` expanded."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise InputError(f"Give the path of a folder, not {path!r}.")
    place = Path(os.path.expanduser(path))
    check_names(place)
    return place


def is_device(name: str) -> bool:
    """Whether Windows keeps this name for a device, as it does CON and nul.txt."""
    return bool(_DEVICE.fullmatch(name))


def check_names(path: Path) -> None:
    """Refuse a name that Windows would refuse only after the work, or would take for something else."""
    for name in path.parts[bool(path.anchor) :] if shell.IS_WINDOWS else ():
        if mark := re.search(r'[<>:"|?*\x00-\x1f]', name):
            raise InputError(f"{path}: Windows allows no {mark[0]!r} in a name. Choose another.")
        if is_device(name):
            raise InputError(f"{path}: Windows keeps the name {name} for a device. Choose another.")
        if name != ".." and name.endswith((".", " ")):
            raise InputError(f"{path}: on Windows a name cannot end in a dot or a space. Choose another.")


def once_free(change: Callable[[], T], path: Path) -> T:
    """Move, replace or remove `path`. Windows refuses while it is open, as a virus scanner has it briefly."""
    if not shell.IS_WINDOWS:
        return change()
    for pause in PAUSES:
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    try:
        return change()
    except PermissionError as error:
        raise FaceEaterError(
            f"{path} is open in another program, or is read-only. Close it there, and try again."
        ) from error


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
            break
    try:
        return once_free(lambda: file.replace(name), file)
    except FaceEaterError:
        name.unlink()
        raise


def replace(new: Path, path: Path) -> None:
    """Move `new` to `path`, in place of any file there."""
    once_free(lambda: new.replace(path), path)


@contextmanager
def atomic(
    path: Path, scratch: Path | None = None, move: Callable[[Path, Path], object] = replace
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
