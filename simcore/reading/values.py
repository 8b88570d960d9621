"""Readers for what people type: forgiving about spelling, strict about meaning.

Each reader takes a value (typed, or text as from `--set`) and `where`, the place to name in an error.
"""

import difflib
import math
import numbers
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from typing import Any, NoReturn, TypeVar

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.limits import MAX_GAMES, MAX_SEED
from faceeater.simcore.reading.toml_files import read_toml as read_toml

V = TypeVar("V")

MAX_NAME_LENGTH = 200

_NUMBER = re.compile(
    r"(?P<digits>[+-]?(?:[1-9]\d{0,2}(?:[, ']\d{3}){1,9}|\d{1,30}(?:_\d{1,30}){0,9})?(?:\.\d{1,30})?"
    r"(?:e[+-]?\d{1,2})?) ?(?P<unit>[kmb%]|thousand|million|billion)?",
    re.ASCII,
)
_UNITS = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "billion": 9, "%": -2, None: 0}
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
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


def refuse(where: str, problem: str) -> NoReturn:
    """Raise an `InputError` that names the place, if there is one."""
    raise InputError(f"{where}: {problem}" if where else problem) from None


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where`, such as a file's name, before the message of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        if not where or str(error).startswith(f"{where}: "):
            raise
        raise InputError(f"{where}: {error}") from None


def show(value: object) -> str:
    """A user's value for an error message: short, and safe to print."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number of over 30 digits"
    text = str(value)
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:120]) + "..." * (len(text) > 120)
    return f'"{text}"' if isinstance(value, str) else text


def plain(text: str) -> str:
    """Text in lower case, with a word processor's dashes, spaces and invisible marks made ordinary."""
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).casefold()
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Only the letters and digits, without case or accents: the form in which names are compared."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` most resembles, if any does."""
    folded = {fold(choice): choice for choice in choices}
    typed = fold(word[:MAX_NAME_LENGTH])
    close = difflib.get_close_matches(typed, folded, n=1, cutoff=0.7)
    close = close or [choice for choice in folded if len(typed) > 2 and typed in choice]
    close = close or difflib.get_close_matches(typed, folded, n=1, cutoff=0.6)
    return folded[close[0]] if close else None


def match(
    word: object,
    choices: Iterable[str],
    what: str,
    where: str = "",
    aliases: Mapping[str, str] | None = None,
) -> str:
    """The choice that `word` names, in any case or spacing. `what` is a noun, such as "ruling"."""
    choices = tuple(choices)
    if isinstance(word, str):
        if word in choices:
            return word
        for spelling, choice in [*zip(choices, choices, strict=True), *(aliases or {}).items()]:
            if fold(spelling) == fold(word) and choice in choices:
                return choice
    guess = nearest(word, choices) if isinstance(word, str) else None
    problem = f"unknown {what} {show(word)}."
    if guess:
        problem += f' Did you mean "{guess}"?'
    if len(choices) <= 12:
        problem += f" Choose from: {', '.join(choices)}."
    elif not guess:
        problem += " `faceeater describe` lists the names."
    refuse(where, problem)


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


def read_text(value: object, where: str) -> str:
    """A name: one short line of text, with its spacing tidied."""
    if not isinstance(value, str):
        refuse(where, f"expected text in quotes, got {show(value)}.")
    text = " ".join(unicodedata.normalize("NFC", value).split())
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        refuse(where, f"expected 1 to {MAX_NAME_LENGTH} characters, got {len(text):,}.")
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
