"""Dotted keys with the values to try, as `--vary KEY=A,B,C` gives them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from faceeater.analysis.findings.words import word
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.reading.words import name_key, refuse, show
from faceeater.simcore.scenario.overrides import read_assignments, split_values, top_key

Axes: TypeAlias = Mapping[str, Any] | Iterable[str]

# In a list of calls, what follows a comma goes on with the same call if it starts like this.
_SAME_CALL = re.compile(r"\s*(limit|unlimited|no\s+limit|and|with|max)", re.IGNORECASE)


def as_list(given: object) -> list[Any]:
    """An option that may be absent, given once or given several times, as a list."""
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping):
        return list(given)
    return [] if given is None else [given]


def read_values(key: str, text: str) -> list[str]:
    """The values of `KEY=A,B,C`. Semicolons, if there are any, separate them instead of commas."""
    if ";" in text:
        return [value.strip() for value in text.split(";") if value.strip()]
    if top_key(key.partition(".")[0]) != "calls" or text.lstrip().startswith('"'):
        return split_values(text, key)
    calls: list[str] = []
    for piece in filter(str.strip, text.split(",")):
        if calls and _SAME_CALL.match(piece):
            calls[-1] += "," + piece.rstrip()
        else:
            calls.append(piece.strip())
    return calls


def read_grid(grid: Axes | None, option: str = "--vary") -> dict[str, list[Any]]:
    """Each dotted key with its values, from a mapping or from "KEY=A,B,C" texts."""
    axes: dict[str, list[Any]] = {}
    for key, given in _axes(grid, option):
        top = top_key(key.partition(".")[0])
        if top in ("games", "seed", "name", "goals"):
            refuse(option, f"{show(key)} does not change the game. Vary a rule, a card, a call or the table.")
        if name_key(key) in map(name_key, axes):
            refuse(option, f"{show(key)} is given twice. List all its values at once, as in {key}=A,B,C.")
        axes[key] = read_values(key, given) if isinstance(given, str) else as_list(given)
        if not axes[key]:
            refuse(option, f"{show(key)} has no values. Write {key}=A,B,C.")
        if top == "calls":
            axes[key] = [call for value in axes[key] for call in _spelled_out(value)]
    return axes


def _spelled_out(call: object) -> Sequence[object]:
    return PRINTED_CALLS if isinstance(call, str) and name_key(call) == "printed" else [call]


def _axes(grid: Axes | None, option: str) -> Iterator[tuple[str, Any]]:
    if isinstance(grid, Mapping):
        yield from ((str(key), values) for key, values in grid.items())
        return
    for text in as_list(grid):
        if not isinstance(text, str) or "=" not in text or not text.partition("=")[0].strip():
            refuse(option, f"expected KEY=A,B,C, such as cards.Annihilator.points=300,400; got {show(text)}.")
        yield from read_assignments(text).items()


def grid_words(axes: Mapping[str, Sequence[Any]]) -> list[str]:
    """The options that `read_grid` would read as these axes."""
    texts = {key: [word(value) for value in values] for key, values in axes.items()}
    return [
        f"{key}={';'.join(words)};" if _needs_semicolons(words) else f"{key}={','.join(words)}"
        for key, words in texts.items()
    ]


def _needs_semicolons(words: Sequence[str]) -> bool:
    try:
        return any("," in each for each in words) or len(split_values(",".join(words), "")) != len(words)
    except InputError:  # as 1 and 900 are, which could be one number
        return True
