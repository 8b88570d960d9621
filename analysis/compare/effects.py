"""In a grid, each key's own effect: its first value against each later one, the other keys held fixed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, field

from faceeater.analysis.compare.sums import Pair
from faceeater.analysis.compare.variants import Variant
from faceeater.analysis.tally.differences import Difference


class Effect(Struct, frozen=True):
    """What it does to take `key` from one value to another, with the other keys as in `held`."""

    key: str
    start: Any = field(name="from")
    to: Any
    held: dict[str, Any]
    differences: dict[str, Difference]


def steps(grid: Mapping[int, Variant]) -> Iterator[tuple[str, Pair]]:
    """Each key, with the places of two variants that differ in it alone."""
    for key in next(iter(grid.values())).changes if grid else ():
        firsts: dict[tuple[Any, ...], int] = {}
        for place, variant in grid.items():
            first = firsts.setdefault(tuple(v for other, v in variant.changes.items() if other != key), place)
            if variant.changes[key] != grid[first].changes[key]:
                yield key, (first, place)


def effect_rows(grid: Mapping[int, Variant], differences: Sequence[dict[str, Difference]]) -> list[Effect]:
    """The `steps`, each with its differences."""
    rows = []
    for (key, pair), found in zip(steps(grid), differences, strict=True):
        old, new = ({name: _meant(value) for name, value in grid[place].changes.items()} for place in pair)
        rows.append(Effect(key, old.pop(key), new[key], old, found))
    return rows


def _meant(value: object) -> object:
    """A number or a truth that was typed as text."""
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[-+]?\d+", value):
        return int(value)
    if re.fullmatch(r"[-+]?\d*\.\d+", value):
        return float(value)
    return {"true": True, "false": False}.get(value.lower(), value)
