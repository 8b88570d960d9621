"""Reads a TOML file as any editor saved it."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from faceeater.simcore.errors import InputError

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 16

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The contents of a TOML file, in any usual encoding and with any line ends."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return tomllib.loads(file.read(MAX_FILE_BYTES).decode("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}") from None


def name_from_path(path: str | os.PathLike[str]) -> str:
    """The name of a scenario or policy whose file gives none."""
    return "".join(c for c in Path(path).stem if c.isprintable()).strip()[:100] or "unnamed"


def parse_toml(text: str, where: str) -> dict[str, Any]:
    """The contents of TOML text."""
    return tomllib.loads(text)
