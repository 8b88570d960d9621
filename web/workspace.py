"""The scenario being edited: its text, its history, and how it stands to the file."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.reading.files import decode, read_bytes
from faceeater.simcore.reading.toml_files import MAX_FILE_BYTES
from faceeater.simcore.scenario.scenario import Scenario, load_unsaved
from faceeater.simcore.storage.files import (
    atomic,
    move_without_replacing,
    numbered,
    once_free,
    stamp,
    write_atomically,
)
from faceeater.web.writing import Renamed, card_list_of, written

MOST_UNDONE = 100


class ConflictError(FaceEaterError):
    """A request was made of a version that is no longer there."""


class Revision(msgspec.Struct):
    text: str
    what: str = ""  # the edit that made it, as it reads after "Undo"


class Typed(msgspec.Struct):
    """A form as it was last sent, valid or not. It is shown while its subject's mark is still `of`."""

    sheet: dict[str, Any]
    of: str
    is_valid: bool


class Kept(msgspec.Struct):
    """What outlives the server."""

    saved: str | None  # the file, when it was last read or written
    done: list[Revision]
    undone: list[Revision] = []
    typed: dict[str, Typed] = {}


class Workspace:
    """`scenario` is always what `text` loads as. Saving writes that text, and nothing else."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self.folder, self._store = path, folder, folder / "unsaved.json"
        self.news = self.news_shown_on = ""
        self.trouble = ""  # why the file, as it now is, cannot be used
        self._typing = ""
        self._bytes: bytes | None = None
        self.on_disk: str | None = None
        self._read_file()
        self.kept = self._recovered() or Kept(self.on_disk, [Revision(self.on_disk or "")])
        self._load(self.text)
        if self.is_unsaved:
            self.tell("Your unsaved work from last time is back.")
        self.follow_file()

    @property
    def text(self) -> str:
        return self.kept.done[-1].text

    @property
    def version(self) -> str:
        return mark_of([self.text, self._list_stamp])

    @property
    def is_unsaved(self) -> bool:
        return self.text != (self.kept.saved or "")

    @property
    def in_conflict(self) -> bool:
        """Whether the file holds changes that were made outside, and are not in the text."""
        return self.on_disk != self.kept.saved

    def tell(self, news: str) -> None:
        self.news, self.news_shown_on = news, ""

    def expect(self, version: str | None) -> None:
        if version != self.version:
            raise ConflictError("Your game has just changed elsewhere, so nothing was done. Look again.")

    def change(self, scenario: Scenario, what: str, typing: str = "", renamed: Renamed | None = None) -> None:
        """Edits in a row that are `typing` in the same field are undone as one."""
        if scenario == self.scenario:
            return
        had_list = self._list
        self._push(written(self.text, self.scenario, scenario, self.path, renamed), what, typing)
        if had_list and not self._list:
            self.tell(
                f"The cards of {had_list.name} are now written in the scenario, which no longer reads it."
            )

    def undo(self) -> None:
        if len(self.kept.done) > 1:
            self._load(self.kept.done[-2].text)
            self.kept.undone.append(self.kept.done.pop())
            self._stepped(f"You undid {self.kept.undone[-1].what}.")

    def redo(self) -> None:
        if self.kept.undone:
            self._load(self.kept.undone[-1].text)
            self.kept.done.append(self.kept.undone.pop())
            self._stepped(f"You redid {self.kept.done[-1].what}.")

    def save(self, over: str | None = None) -> None:
        """`over` is the mark of outside changes that the user has seen. They are then kept as a copy."""
        self._read_file()
        if self.in_conflict and self._bytes is not None:
            if over != mark_of(self.on_disk):
                raise ConflictError(f"{self.path.name} has changed outside. Choose which version to keep.")
            self.tell(self._set_aside(self._bytes))
        ending = "\r\n" if b"\r\n" in (self._bytes or b"") else "\n"
        with atomic(Path(os.path.realpath(self.path)), move=_replace_keeping_mode) as file:
            file.write(self.text.replace("\n", ending).encode())
            file.flush()
            os.fsync(file.fileno())
        self._read_file()
        self.kept.saved, self._typing = self.text, ""
        self.keep()

    def take_file(self) -> None:
        """Go on from what the file holds. Undo brings back what was there."""
        mine = self.text if self.is_unsaved else None
        self._push(self.on_disk or "", f"reading {self.path.name} again")
        aside = "" if mine is None else self._set_aside(mine.encode())
        self.kept.saved = self.on_disk
        self.tell(f"{self.path.name} was changed outside, and this is its new version. {aside}")
        self.keep()

    def follow_file(self) -> None:
        """Take up changes from outside, unless that would lose work."""
        self.trouble = ""
        try:
            self._read_file()
            if self.in_conflict and self.on_disk in (None, self.text):
                self.kept.saved = self.on_disk
                self.keep()
            elif self.in_conflict and not self.is_unsaved:
                self.take_file()
            elif self._list and stamp(self._list) != self._list_stamp:
                self._load(self.text)
        except InputError as error:
            self.trouble = str(error)

    def keep(self) -> None:
        write_atomically(self._store, msgspec.json.encode(self.kept))

    def close(self) -> None:
        if not self.is_unsaved and all(typed.is_valid for typed in self.kept.typed.values()):
            with suppress(OSError):
                self._store.unlink()

    def _push(self, text: str, what: str, typing: str = "") -> None:
        self._load(text)
        earlier = self.kept.done[:-1] if typing and typing == self._typing else self.kept.done[-MOST_UNDONE:]
        self.kept.done, self.kept.undone, self._typing = [*earlier, Revision(text, what)], [], typing
        self.keep()

    def _set_aside(self, content: bytes) -> str:
        """Keeps the version that lost a conflict, and says where."""
        copy = next(name for name in numbered(self.folder / "replaced.toml") if not name.exists())
        write_atomically(copy, content)
        return f"The other version is kept as {copy}."

    def _stepped(self, news: str) -> None:
        self.tell(news)
        self._typing = ""
        self.keep()

    def _load(self, text: str) -> None:
        self.scenario = load_unsaved(text, self.path)
        self._list = card_list_of(text, self.path)
        self._list_stamp = stamp(self._list) if self._list else None

    def _read_file(self) -> None:
        found = read_bytes(self.path, MAX_FILE_BYTES, "a TOML file") if self.path.exists() else None
        if found != self._bytes:
            self.on_disk = None if found is None else decode(found, str(self.path)).replace("\r\n", "\n")
            self._bytes = found

    def _recovered(self) -> Kept | None:
        if not self._store.exists():
            return None
        try:
            kept = msgspec.json.decode(self._store.read_bytes(), type=Kept)
            load_unsaved(kept.done[-1].text, self.path)
        except (msgspec.MsgspecError, IndexError, InputError) as error:
            aside = move_without_replacing(self._store, self._store.with_stem("unreadable"))
            self.tell(f"The unsaved work from last time cannot be used, and is kept as {aside}. {error}")
            return None
        return kept


def mark_of(value: object) -> str:
    """A short text that differs whenever the value does."""
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:16]


def _replace_keeping_mode(new: Path, path: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.copymode(path, new)
    once_free(lambda: new.replace(path), path)
