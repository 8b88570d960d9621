"""Matches the words that people type to the names that they mean, and quotes them in errors."""

import difflib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NoReturn

from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import printable

MAX_NAME_LENGTH = 200

DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")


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
    text = printable(text[:120], spare="") + "..." * (len(text) > 120)
    return f'"{text}"' if isinstance(value, str) else text


def plain(text: str) -> str:
    """Text in lower case, with a word processor's dashes, spaces and invisible marks made ordinary."""
    text = unicodedata.normalize("NFKC", text).translate(DASHES).casefold()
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
