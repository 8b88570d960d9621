"""The variants that `compare` sets against its baseline: scenario files, a grid, and the rulings."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, TypeAlias

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading import fold, located, refuse, show
from faceeater.simcore.scenario import Scenario, load_scenario, read_assignments, split_values, top_key

MAX_VARIANTS = 1000

Grid: TypeAlias = Mapping[str, Any] | Iterable[str]

# In a list of calls, what follows a comma goes on with the same call if it starts like this.
_SAME_CALL = re.compile(r"\s*(limit|unlimited|no\s+limit|and|with|max)", re.IGNORECASE)


@dataclass(frozen=True)
class Variant:
    """A scenario to set against the baseline. `changes` made it from the baseline, unless it is a file."""

    name: str
    scenario: Scenario
    changes: Mapping[str, Any] = field(default_factory=dict, compare=False)
    ruling: str | None = None  # the switch that it tries, under `--rulings`


def as_list(given: object) -> list[Any]:
    """An option that may be absent, given once or given several times, as a list."""
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping):
        return list(given)
    return [] if given is None else [given]


def word(value: object) -> str:
    """A value as it is typed in an option."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_in_toml, value)) + "]"
    if isinstance(value, Mapping):
        keys = (key if key.isascii() and key.isidentifier() else _in_toml(key) for key in map(str, value))
        return "{ " + ", ".join(map("{} = {}".format, keys, map(_in_toml, value.values()))) + " }"
    return str(getattr(value, "text", None) or getattr(value, "name", getattr(value, "__name__", value)))


def _in_toml(value: object) -> str:
    bare = isinstance(value, int | float | list | tuple | Mapping)
    return word(value) if bare else json.dumps(word(value), ensure_ascii=False)


def read_values(key: str, text: str) -> list[str]:
    """The values of `KEY=A,B,C`. Semicolons, if there are any, separate them instead of commas."""
    if ";" in text:
        return [value.strip() for value in text.split(";") if value.strip()]
    if top_key(key.partition(".")[0]) != "calls" or text.lstrip().startswith('"'):
        return split_values(text)
    calls: list[str] = []
    for piece in filter(str.strip, text.split(",")):
        if calls and _SAME_CALL.match(piece):
            calls[-1] += "," + piece.rstrip()
        else:
            calls.append(piece.strip())
    return calls


def read_grid(grid: Grid | None, option: str = "--vary") -> dict[str, list[Any]]:
    """Each dotted key with its values, from a mapping or from "KEY=A,B,C" texts."""
    axes: dict[str, list[Any]] = {}
    for key, given in _axes(grid, option):
        top = top_key(key.partition(".")[0])
        if top in ("games", "seed", "name"):
            refuse(option, f"{show(key)} does not change the game. Vary a rule, a card, a call or the table.")
        if fold(key) in map(fold, axes):
            refuse(option, f"{show(key)} is given twice. List all its values at once, as in {key}=A,B,C.")
        axes[key] = read_values(key, given) if isinstance(given, str) else as_list(given)
        if not axes[key]:
            refuse(option, f"{show(key)} has no values. Write {key}=A,B,C.")
        if top == "calls":
            axes[key] = [call for value in axes[key] for call in _spelled_out(value)]
    return axes


def _spelled_out(call: object) -> Sequence[object]:
    return PRINTED_CALLS if isinstance(call, str) and fold(call) == "printed" else [call]


def _axes(grid: Grid | None, option: str) -> Iterator[tuple[str, Any]]:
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
        f"{key}={';'.join(words)};" if any("," in each for each in words) else f"{key}={','.join(words)}"
        for key, words in texts.items()
    ]


def spells(baseline: Scenario, axes: Mapping[str, Sequence[Any]]) -> bool:
    """Whether `grid_words` gives the same variants. It cannot spell a policy that was made in Python."""
    try:
        return grid_variants(baseline, read_grid(grid_words(axes))) == grid_variants(baseline, axes)
    except InputError:
        return False


def grid_variants(baseline: Scenario, axes: Mapping[str, Sequence[Any]]) -> list[Variant]:
    """Every combination of the values."""
    if not axes:
        return []
    check_count(math.prod(map(len, axes.values())))
    return [_changed(baseline, dict(zip(axes, values, strict=True))) for values in product(*axes.values())]


def ruling_variants(baseline: Scenario) -> list[Variant]:
    """Each switch at each of its other values, one at a time."""
    return [
        _changed(baseline, {f"rulings.{ruling.key}": value}, ruling.key)
        for ruling in RULINGS
        for value in ruling.values
        if value != baseline.rulings[ruling.key]
    ]


def check_count(variants: int) -> None:
    """Refuse a comparison that is too large."""
    if variants > MAX_VARIANTS:
        refuse("", f"{variants:,} variants are more than the limit of {MAX_VARIANTS:,}. Vary fewer values.")


def named_apart(variants: Sequence[Variant], taken: str) -> list[Variant]:
    """The variants, with a number after any name that has been used before."""
    names, renamed = {taken}, []
    for variant in variants:
        name, number = variant.name, 1
        while name in names:
            number += 1
            name = f"{variant.name} ({number})"
        names.add(name)
        renamed.append(Variant(name, variant.scenario, variant.changes, variant.ruling))
    return renamed


def _changed(baseline: Scenario, changes: Mapping[str, Any], ruling: str | None = None) -> Variant:
    name = ", ".join(f"{key}={word(value)}" for key, value in changes.items())
    with located(f"The variant {show(name)}"):
        scenario = load_scenario(baseline, set=changes)
    plain = {
        key: value if isinstance(value, str | int | float) else word(value) for key, value in changes.items()
    }
    return Variant(name, scenario, plain, ruling)
