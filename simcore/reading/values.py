"""Readers for what people type: forgiving about spelling, strict about meaning.

Each reader takes a value (typed, or text as from `--set`) and `where`, the place to name in an error.
"""

import math
import numbers
import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, NoReturn, TypeVar

from faceeater.simcore.reading.words import MAX_NAME_LENGTH, match, plain, refuse, show

V = TypeVar("V")

MAX_GAMES = 10**12
MAX_SEED = 2**64 - 1
MAX_PROSE_LENGTH = 2000

_NUMBER = re.compile(
    r"(?P<digits>[+-]?(?:[1-9]\d{0,2}(?:[, ']\d{3}){1,9}|\d{1,30}(?:_\d{1,30}){0,9})?(?:\.\d{1,30})?"
    r"(?:e[+-]?\d{1,2})?) ?(?P<unit>[kmb%]|thousand|million|billion)?",
    re.ASCII,
)
_UNITS = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "billion": 9, "%": -2, None: 0}
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


class FrozenDict(dict[str, V]):
    """A dict that cannot change after it was checked. Unlike a mapping proxy, it pickles and hashes."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("This mapping is read-only. Use .changed() to make a changed copy.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[str, V]]]:
        return type(self), (dict(self),)


def _decimal(value: object) -> Decimal | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Integral):
        return Decimal(max(-(10**40), min(int(value), 10**40)))
    if isinstance(value, numbers.Real):
        return Decimal(str(float(value))) if math.isfinite(value) else None
    found = _NUMBER.fullmatch(plain(value)) if isinstance(value, str) else None
    if not found or not re.match(r"[+-]?\.?\d", found["digits"]):
        return None
    return Decimal(re.sub("[, '_]", "", found["digits"])).scaleb(_UNITS[found["unit"]])


def read_int(value: object, where: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`; as text also "1e6", "250k", "1M" or "1,000,000"."""
    if isinstance(value, str) and re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", value.strip()):
        refuse(where, f"{show(value)} could hold a decimal point or a thousands mark. Write only digits.")
    number = _decimal(value)
    if number is None or number != number.to_integral_value() or not low <= number <= high:
        refuse(where, f"expected a whole number from {low:,} to {high:,}, got {show(value)}.")
    return int(number)


def read_float(value: object, where: str, low: float, high: float) -> float:
    """A number from `low` to `high`; as text also "5%"."""
    number = _decimal(value)
    if number is None or not low <= float(number) <= high:
        refuse(where, f"expected a number from {low:,} to {high:,}, got {show(value)}.")
    return float(number)


def parse_count(value: object, where: str = "games") -> int:
    """A number of games, at least one."""
    return read_int(value, where, 1, MAX_GAMES)


def read_seed(value: object, where: str = "seed") -> int:
    """A seed: any unsigned 64-bit number."""
    return read_int(value, where, 0, MAX_SEED)


def read_bool(value: object, where: str) -> bool:
    """True or false; as text also yes, no, on and off."""
    if isinstance(value, bool):
        return value
    word = plain(value) if isinstance(value, str) else show(value).lower()
    if word not in _TRUTHS:
        refuse(where, f"expected true or false, got {show(value)}.")
    return _TRUTHS[word]


def read_prose(value: object, where: str) -> str:
    """A few sentences, with their spacing tidied. They keep their line breaks."""
    lines = value.splitlines() if isinstance(value, str) else [value]
    text = "\n".join(_read_line(line, where) for line in lines).strip()
    if len(text) > MAX_PROSE_LENGTH:
        refuse(where, f"expected at most {MAX_PROSE_LENGTH:,} characters, got {len(text):,}.")
    return text


def read_text(value: object, where: str) -> str:
    """A name: one short line of text, with its spacing tidied."""
    text = _read_line(value, where)
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        refuse(where, f"expected 1 to {MAX_NAME_LENGTH} characters, got {len(text):,}.")
    return text


def _read_line(value: object, where: str) -> str:
    if not isinstance(value, str):
        refuse(where, f"expected text in quotes, got {show(value)}.")
    text = " ".join(unicodedata.normalize("NFC", value).split())
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        refuse(where, f"{show(value)} holds a character that cannot be printed. Retype it.")
    return text


def read_list(value: object, where: str) -> list[Any]:
    """A list."""
    if not isinstance(value, list | tuple):
        refuse(where, f"expected a list in [brackets], got {show(value)}.")
    return list(value)


def read_mapping(value: object, where: str) -> Mapping[Any, Any]:
    """A table with any keys."""
    if not isinstance(value, Mapping):
        refuse(where, f"expected a table of keys and values, got {show(value)}.")
    return value


def read_table(
    value: object,
    keys: Iterable[str],
    where: str = "",
    what: str = "key",
    aliases: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """A table under the exact `keys` that its own keys name. Unknown and repeated keys are refused."""
    keys = tuple(keys)
    table: dict[str, Any] = {}
    for typed, entry in read_mapping(value, where).items():
        key = match(typed, keys, what, where, aliases)
        if key in table:
            refuse(where, f'"{key}" is given twice, the second time as {show(typed)}. Keep one.')
        table[key] = entry
    return table
