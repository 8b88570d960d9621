"""Tells a file that is as we wrote it from one that somebody has changed, or that was never ours.

A folder of results or of CSV files lists their checksums. A page or a lone TOML file holds its own.
"""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from faceeater.simcore.storage.files import write_atomically

CHECKSUMS = ".faceeater.checksums"

_OWN_CHECKSUM = re.compile(rb"(?:#|<!--) faceeater checksum ([0-9a-f]{64})(?: -->)?\n")


def checksum(path: Path) -> str | None:
    """None if `path` is no file that can be read."""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def read_checksums(folder: Path) -> dict[str, str]:
    """The folder's list, by file name. A lost or damaged one vouches for nothing."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / CHECKSUMS).read_bytes()))
    return {}


def list_checksum(path: Path) -> None:
    """Put a file that has just been written on its folder's list."""
    listed = read_checksums(path.parent) | {path.name: checksum(path)}
    write_atomically(path.parent / CHECKSUMS, json.dumps(listed, indent=1, sort_keys=True).encode())


def add_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write and list those of `files` whose names are free."""
    for name, content in files.items():
        if not os.path.lexists(folder / name):
            write_atomically(folder / name, content)
            list_checksum(folder / name)


def with_own_checksum(content: bytes, is_page: bool) -> bytes:
    """HTML or TOML with a comment near its end that holds the checksum of all the rest."""
    comment = f"faceeater checksum {hashlib.sha256(content).hexdigest()}"
    if is_page:
        head, end_tag, tail = content.rpartition(b"</html>")
        return head + f"<!-- {comment} -->\n".encode() + end_tag + tail
    return content + f"# {comment}\n".encode()


def is_unchanged(path: Path) -> bool | None:
    """Whether a file is as we wrote it; None if it has no checksum to tell by."""
    if listed := read_checksums(path.parent).get(path.name):
        return listed == checksum(path)
    with suppress(OSError):
        content = path.read_bytes() if path.suffix != ".csv" else b""  # which may be huge, and holds none
        if own := _OWN_CHECKSUM.search(content):
            rest = content[: own.start()] + content[own.end() :]
            return own[1].decode() == hashlib.sha256(rest).hexdigest()
    return None
