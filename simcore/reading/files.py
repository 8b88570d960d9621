"""Opens a user's file, and turns its bytes into text."""

import os
from contextlib import suppress
from difflib import get_close_matches
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from faceeater.simcore.notes import printable
from faceeater.simcore.reading.inputs import add_input
from faceeater.simcore.reading.words import refuse

# Of the encodings that fit, the lowest rank wins: the odd look of a short file is no evidence against UTF-8.
_ENCODINGS = {"utf_32": 0, "utf_16": 0, "utf_8": 1, "cp1252": 2, "utf_16_le": 3, "utf_16_be": 3}


def place_of(path: str | os.PathLike[str]) -> str:
    """A file's name, for an error message."""
    return printable(os.fspath(path), spare="")


def name_from_path(path: str | os.PathLike[str]) -> str:
    """The name of a scenario or policy whose file gives none."""
    return place_of(Path(path).stem).strip()[:100] or "unnamed"


def read_bytes(path: str | os.PathLike[str], limit: int, what: str) -> bytes:
    """A file of at most `limit` bytes. `what` is the kind of file wanted, such as "a TOML file"."""
    where = place_of(path)
    try:
        with open(os.path.expanduser(path), "rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        refuse(where, f"there is no such file.{_neighbour(Path(path))}")
    except (OSError, ValueError) as error:
        if os.path.isdir(os.path.expanduser(path)):  # of which Windows says only "Permission denied"
            refuse(where, f"this is a folder. Name {what}.")
        refuse(where, f"cannot be read: {getattr(error, 'strerror', None) or error}.")
    if len(data) > limit:
        refuse(where, f"the file is larger than the limit of {limit:,} bytes.")
    add_input(path)
    return data


def decode(data: bytes, where: str) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    fitting = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=inf, preemptive_behaviour=False)
    if not fitting:
        refuse(where, "the text is damaged, or in an unknown encoding. Save it as UTF-8.")
    text = min(fitting, key=lambda found: (_is_misread(str(found)), _ENCODINGS.get(found.encoding, 0)))
    return str(text).lstrip("\ufeff").rstrip("\x1a")


def _is_misread(text: str) -> bool:
    """UTF-16 that is read as anything else is full of NULs. A stray one shows nothing."""
    return text.count("\0") > len(text) / 50


def _neighbour(path: Path) -> str:
    """A hint at a file of nearly this name, such as one to which an editor added `.txt`."""
    with suppress(OSError):
        names = {name.lower(): name for name in os.listdir(path.parent)}
        for close in get_close_matches(path.name.lower(), names, n=1, cutoff=0.75):
            return f' Did you mean "{place_of(path.parent / names[close])}"?'
    return ""
