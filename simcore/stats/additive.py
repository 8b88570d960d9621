"""Sums that merge, and that remember which training of an adapted player gave each part of them.

docs/statistics.md says how the spread between trainings enters an interval.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import fields, is_dataclass
from functools import cached_property
from itertools import accumulate
from operator import add
from statistics import fmean
from typing import Any, ClassVar, Self, TypeVar

T = TypeVar("T")
A = TypeVar("A", bound="Additive")


class Additive:
    """A base for frozen dataclasses of sums. Adding two merges them, by default field by field."""

    __match_args__: ClassVar[tuple[str, ...]]  # a dataclass's fields
    by_training: Mapping[int, Self] = {}  # empty unless several trainings shared the games

    def __add__(self, other: Self) -> Self:
        total = self.merged(other)
        if not (self.by_training or other.by_training):
            return total
        parts = dict(self.by_training)
        for training, part in other.by_training.items():
            parts[training] = parts[training] + part if training in parts else part
        return total._made_of(parts)

    def merged(self, other: Self) -> Self:
        """The sums of both. A subclass whose fields do not simply add says here how they merge."""
        return type(self)(*map(add, self.as_tuple(), other.as_tuple()))

    def as_tuple(self) -> tuple[Any, ...]:
        """Its fields, in order."""
        return tuple(map(vars(self).get, self.__match_args__))

    def derived(self, derive: Callable[[Self], A]) -> A:
        """Other sums that are worked out from these, still told apart by training."""
        sums = derive(self)
        if not self.by_training:
            return sums
        return copy(sums)._made_of({training: derive(part) for training, part in self.by_training.items()})

    def error_over_trainings(self, value_of: Callable[[Self], float]) -> float:
        """The standard error of a value, by the jackknife that leaves out one training at a time."""
        return jackknife_error(map(value_of, self._all_but_one))

    @cached_property
    def _all_but_one(self) -> list[Self]:
        parts = [self.by_training[training] for training in sorted(self.by_training)]
        if len(parts) < 2:
            return []
        firsts, lasts = list(accumulate(parts[:-1])), list(accumulate(parts[:0:-1]))[::-1]
        return [lasts[0], *map(add, firsts, lasts[1:]), firsts[-1]]

    def _made_of(self, parts: Mapping[int, Self]) -> Self:
        vars(self)["by_training"] = parts
        return self


def jackknife_error(each_left_out: Iterable[float]) -> float:
    """A value's standard error, from what it comes to with each independent unit left out in turn."""
    values = list(filter(math.isfinite, each_left_out))
    if len(set(values)) < 2:
        return 0.0
    mean = fmean(values)
    return math.sqrt((len(values) - 1) * fmean([(value - mean) ** 2 for value in values]))


def of_training(sums: T, training: int | None) -> T:
    """Fresh sums, with every `Additive` among them marked as that training's. None marks nothing."""
    return sums if training is None else _marked(sums, training)


def _marked(sums: Any, training: int) -> Any:
    if isinstance(sums, int | float):
        return sums
    if isinstance(sums, dict):
        table = copy(sums)
        table.update((key, _marked(each, training)) for key, each in sums.items())
        return table
    if isinstance(sums, tuple | list):
        return getattr(sums, "_make", type(sums))(_marked(each, training) for each in sums)
    if not (is_dataclass(type(sums)) and hasattr(sums, "__add__")):
        return sums
    marked = type(sums)(**{each.name: _marked(getattr(sums, each.name), training) for each in fields(sums)})
    return marked._made_of({training: sums}) if isinstance(sums, Additive) else marked
