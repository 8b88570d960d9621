"""One file that a command was asked to write: a page, a CSV file, a policy or a scenario."""

import os
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import BinaryIO

from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading.inputs import is_input
from faceeater.simcore.storage.checksums import is_unchanged, with_own_checksum
from faceeater.simcore.storage.files import atomic, move_without_replacing, nearest_existing, replace, stamp
from faceeater.simcore.storage.manifest import MANIFEST, PART_FILE, read_manifest

PAGE_MARK = b'<meta name="generator" content="faceeater'


class OutputFile:
    """Make it before the work, to refuse then what could not be written later.

    Only a file that is as we wrote it is ever replaced. Another, which takes `overwrite`, is renamed. One
    that appears or changes during the work stays where it is, and the new file gets a name beside it.
    """

    def __init__(self, path: Path, overwrite: bool, *, is_page: bool = False) -> None:
        nearest = nearest_existing(path.parent)
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise InputError(f"Cannot write {path}: {nearest} is not a folder that you may write to.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. Give another name with --out.")
        if is_input(path):
            raise InputError(
                f"{path} is read by this command, so it may not be replaced. Give another --out."
            )
        if path.exists() and _is_in_a_result(path):
            raise InputError(f"{path} is part of a stored result, which would be lost. Give another --out.")
        self.path, self._is_page, self._found = path, is_page, stamp(path)
        is_empty = path.is_file() and not path.stat().st_size
        self._unchanged = is_empty or is_unchanged(path)
        if self._found and not overwrite and (obstacle := self._obstacle()):
            raise InputError(f"{path} {obstacle}. Add --overwrite to take its place, or give another --out.")

    def write(self, content: bytes) -> None:
        """Write a page or a TOML file, with its own checksum."""
        with self.open() as file:
            file.write(with_own_checksum(content, self._is_page))

    def open(self) -> AbstractContextManager[BinaryIO]:
        """A file to write to, which takes its place once it is whole."""
        return atomic(self.path, move=self._move)

    def _obstacle(self) -> str | None:
        """A page may follow a page unasked, since it can always be drawn again."""
        if not self._is_page:
            return "already exists"
        if self._unchanged is False:
            return "has been edited since it was drawn"
        return None if self._unchanged or is_our_page(self.path) else "exists and is not a report"

    def _move(self, new: Path, path: Path) -> None:
        if self._found and stamp(path) == self._found:
            if self._unchanged:
                replace(new, path)
                return
            kept = move_without_replacing(path, path.with_stem(f"{path.stem}-old"))
            note(f"The earlier {path} may hold work of yours, so it is kept as {kept}.")
        if (written := move_without_replacing(new, path)) != path:
            raise FaceEaterError(
                f"{path} appeared or changed while this command ran, so it is left as it is. "
                f"The new file is {written}."
            )


def is_our_page(path: Path) -> bool:
    """Whether `report` or `study` drew this file, whatever has become of it since."""
    with suppress(OSError), path.open("rb") as file:
        return PAGE_MARK in file.read(500)
    return False


def _is_in_a_result(path: Path) -> bool:
    with suppress(InputError):
        return path.name in (MANIFEST, *read_manifest(path.parent)["files"])
    return bool(PART_FILE.fullmatch(path.name))
