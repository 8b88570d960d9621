"""Matches the words that people type to the names that they mean, and quotes them in errors."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NoReturn

from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import printable

MAX_NAME_LENGTH = 200
FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"  # a spreadsheet runs a cell that starts like this
_DESCRIBED = ("card", "ruling", "setting")  # of which `describe` has a list

DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_SEPARATORS = re.compile(r"[ _.,'-]+")


def refuse(where: str, problem: str) -> NoReturn:
    """Raise an `InputError` that names the place, if there is one."""
    raise (InputError(problem).within(where) if where else InputError(problem)) from None


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where`, such as a file's name, before the message of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        if not where or str(error).startswith(f"{where}: "):
            raise
        raise error.within(where) from None


@contextmanager
def about(*keys: str) -> Iterator[None]:
    """Give its `key` to any `InputError` raised inside: the deepest of its places below one of these keys.

    A lone key also stands for an error that names no such place.
    """
    try:
        yield
    except InputError as error:
        heads = {key.partition(".")[0] for key in ([error.key] if error.key else keys)}
        named = [place for place in error.places if place.partition(".")[0] in heads]
        usual = error.key or (keys[0] if len(keys) == 1 else "")
        error.key = max([*named, usual], key=lambda key: key.count("."))
        raise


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
    text = printable(text[:120], spare="") + ("..." if len(text) > 120 else "")
    return f'"{text}"' if isinstance(value, str) else text


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plain(text: str) -> str:
    """Text in lower case, with a word processor's dashes, spaces and invisible marks made ordinary."""
    # Raised digits and fractions stay as they are: made ordinary, ten squared would read 102.
    ordinary = (c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text)
    visible = "".join(c for c in "".join(ordinary) if not _is_invisible(c))
    return " ".join(unicodedata.normalize("NFC", visible.translate(DASHES).casefold()).split())


def _is_invisible(character: str) -> bool:
    """The last two choose between a sign and its emoji."""
    return unicodedata.category(character) == "Cf" or character in "\ufe0e\ufe0f"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The form in which names are compared: without case, spacing, or the marks that only separate words."""
    text = plain(name.replace("\u2212", " -")).translate(_QUOTES)  # a true minus is never a hyphen
    if quoted := re.fullmatch(r"""(["'])(.*)\1""", text):
        text = quoted[2]
    return _SEPARATORS.sub(_meaningful_marks, text)


def _meaningful_marks(run: re.Match[str]) -> str:
    """What counts in a run of separators: the marks of "Karma -5", "Rule 1.5" and "Grade A-"."""
    before, after = run.string[: run.start()][-1:], run.string[run.end() :][:1]
    marks = run[0].replace(" ", "").replace("_", "")
    if before.isdigit() and after.isdigit():
        return marks or " "
    if len(marks) > 1 or not (before and after):
        return "" if marks == "." and not after else marks
    if before.isalpha() and run[0] == marks:
        return ""
    is_sign = marks == "-" and (after.isdigit() or run[0].endswith(" -"))
    is_decimal_point = run[0].endswith(".") and after.isdigit()
    return marks if is_sign or is_decimal_point else ""


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Only the letters and digits, without case or accents. Too loose for names, which have `name_key`."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def _unaccented(name: str) -> str:
    """Not every keyboard has them. In other alphabets a mark makes another letter, and stays."""
    return re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", name_key(name)))


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` most resembles, if any does."""
    folded = {name_key(choice): choice for choice in choices}
    typed = name_key(word[:MAX_NAME_LENGTH])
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
            if name_key(spelling) == name_key(word) and choice in choices:
                return choice
        alike = [choice for choice in choices if _unaccented(choice) == _unaccented(word)]
        if len(alike) == 1:
            return alike[0]
    guess = nearest(word, choices) if isinstance(word, str) else None
    problem = f"unknown {what} {show(word)}."
    if guess:
        problem += f' Did you mean "{guess}"?'
    if len(choices) > 12 and what in _DESCRIBED:
        problem += "" if guess else " `faceeater describe` lists the names."
    elif len(choices) <= 12 or not guess:
        problem += f" Choose from: {', '.join(choices)}."
    refuse(where, problem)
