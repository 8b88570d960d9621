"""The variants that `compare` sets against its baseline: scenario files, a grid, and the rulings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from faceeater.analysis.experiment.axes import grid_words, read_grid
from faceeater.analysis.findings.words import word
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading.words import located, refuse, show
from faceeater.simcore.scenario.overrides import names_card_list
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

MAX_VARIANTS = 1000


@dataclass(frozen=True)
class Variant:
    """A scenario to set against the baseline. `changes` made it from the baseline, unless it is a file."""

    name: str
    scenario: Scenario
    changes: Mapping[str, Any] = field(default_factory=dict, compare=False)
    ruling: str | None = None  # the switch that it tries, under `--rulings`


def spells(baseline: Scenario, axes: Mapping[str, Sequence[Any]]) -> bool:
    """Whether `grid_words` gives the same variants. It cannot spell a policy that was made in Python."""
    if names_card_list(axes):
        return False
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
