"""Keeps a search beside its destination after each step, so that an interrupted one can go on."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct

from faceeater.analysis.rebalance.search.state import State
from faceeater.analysis.results.codec import plain, typed
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note
from faceeater.simcore.storage.files import PathLike, as_folder, write_atomically
from faceeater.simcore.storage.folders import PROGRESS


class Unfinished(Struct, frozen=True):
    """A search: what was asked, and how far it has come.

    `options` are the command's own, and `mark` stands for all that decides the result.
    """

    scenario: dict[str, Any]
    source: str | None
    options: dict[str, Any]
    command: str
    mark: str
    state: State


def mark_of(*decisive: object) -> str:
    """Equal for equal requests."""
    return hashlib.sha256(json.dumps(plain(decisive), sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Shelf:
    """Where the search for `out` is kept. What cannot be kept or read back costs only time."""

    out: PathLike | None

    @property
    def path(self) -> Path | None:
        if self.out is None:
            return None
        out = as_folder(self.out)
        is_file = out.suffix.lower() == ".toml" and not out.is_dir()
        return out.with_name(out.name + PROGRESS) if is_file else out / f"search{PROGRESS}"

    def read(self) -> Unfinished | None:
        """The search that was left here."""
        if self.path:
            with suppress(OSError, ValueError):
                return typed(json.loads(self.path.read_bytes()), Unfinished)
        return None

    def carried_on(self, mark: str, overwrite: bool) -> Unfinished | None:
        """The search that was left here, if it is this one. Another is dropped only with `overwrite`."""
        left = self.read()
        if left and left.mark == mark:
            note(f"Carrying on with the unfinished search for {self.out}.")
            return left
        if left and not overwrite:
            raise InputError(
                f"{self.out} has an unfinished search, begun with other options. Give just --out and "
                "--resume to finish it. Add --overwrite to drop it, or choose another --out."
            )
        return None

    def write(self, search: Unfinished) -> None:
        """Keep it."""
        if self.path:
            with suppress(FaceEaterError):
                write_atomically(self.path, json.dumps(plain(search)).encode())

    def clear(self) -> None:
        """Once the result is stored."""
        if self.path:
            self.path.unlink(missing_ok=True)
