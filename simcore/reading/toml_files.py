"""Reads a TOML file as any editor saved it, and says where a broken one is broken."""

import os
import re
import tomllib
from typing import Any

from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note, printable
from faceeater.simcore.reading.files import decode, place_of, read_bytes
from faceeater.simcore.reading.toml_repair import repair

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 16
MAX_DOTS_IN_LINE = 1000  # tomllib takes quadratic time and memory over a long dotted key

_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF", b"PAR1")
_SHEET = (
    "A spreadsheet is read as a scenario's card list if its name ends in .csv, .xlsx or .ods. "
    "A score sheet goes to `faceeater playtests`."
)
_HINTS = {
    "Cannot overwrite": "This key is given twice. Keep one.",
    "Cannot declare": "This table is given twice. Join the two.",
    "Unescaped '\\'": "Write a path with / or in 'single quotes'.",
    "Invalid hex": "Write a path with / or in 'single quotes'.",
    "Expected '='": "Write each line as key = value, and start a comment with #.",
    "Unclosed": "Look for a missing comma or closing bracket here or on the line before.",
    "Illegal character '\\n'": "Look for a missing closing quote.",
}


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The contents of a TOML file, in any usual encoding and with any line ends."""
    where, data = place_of(path), read_bytes(path, MAX_FILE_BYTES, "a TOML file")
    if data.startswith(_DOCUMENTS):
        sheet = f" {_SHEET}" if data.startswith(_DOCUMENTS[:2]) else ""
        raise InputError(f"{where}: this is not plain text. Write it in a text editor, as UTF-8.{sheet}")
    if not data.strip():  # valid, but more often a save that failed
        note(f"{where} is empty, so everything in it has its default.")
    return parse_toml(decode(data, where), where)


def parse_toml(text: str, where: str) -> dict[str, Any]:
    """The contents of TOML text. Valid TOML is read as it stands; other text is first repaired."""
    text = re.sub(r"\r+\n?", "\n", text)
    too_deep = InputError(f"{where}: tables and lists are nested deeper than the limit of {MAX_NESTING}.")
    if any(line.count(".") > MAX_DOTS_IN_LINE for line in text.split("\n")):
        raise too_deep
    try:
        try:
            document = tomllib.loads(text, parse_float=_float)
        except tomllib.TOMLDecodeError:
            document = tomllib.loads(repair(text), parse_float=_float)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{where}: {_explain(str(error), text)}") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise InputError(f"{where}: a number has thousands of digits, far past every limit.") from None
    if _deeper_than(document, MAX_NESTING):
        raise too_deep
    return document


def _float(text: str) -> float | str:
    """In much of Europe 200.000 is two hundred thousand. Left as text, `read_int` asks which is meant."""
    return text if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.000", text) else float(text)


def _deeper_than(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(child, depth - 1) for child in children)


def _explain(error: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    reason, _, place = error.rpartition(" (at ")
    number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", place)) else len(lines)
    hint = next((hint for start, hint in _HINTS.items() if reason.startswith(start)), "")
    if text.lstrip().startswith("{"):
        hint = "This looks like JSON. Write each line as key = value."
    elif "=" not in text and sum(bool(re.search(r"[,;\t]", line)) for line in lines) >= len(lines) / 2:
        hint = f"This looks like a spreadsheet's rows. {_SHEET}"
    line = lines[number - 1].strip()[:120]
    return printable(f"line {number} is not valid TOML ({reason[:200]}): `{line}`. {hint}".rstrip(), spare="")
