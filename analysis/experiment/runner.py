"""Plays the arms of an experiment. Each chunk of games is reduced to sums at once, and no rows are kept."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import islice
from operator import add
from typing import Any, Protocol, TypeVar

from faceeater.simcore.engine import Engine
from faceeater.simcore.running.batches import Cluster, chunk_size, run_chunks, split
from faceeater.simcore.scenario.scenario import Scenario

K = TypeVar("K")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@lru_cache(maxsize=128)
def engine_for(scenario: Scenario) -> Engine:
    """An engine, kept for the next chunk. Engines do not pickle, so work carries scenarios instead."""
    return Engine(scenario)


class SumsByKey(dict[K, Any]):
    """Mergeable sums under keys. Add two to merge them key by key."""

    def __add__(self, other: Mapping[K, Any]) -> "SumsByKey[K]":
        merged = {key: self[key] + sums if key in self else sums for key, sums in other.items()}
        return SumsByKey({**self, **merged})


class Work(Protocol[T_co]):
    """Plays some games, perhaps several times over, and returns sums that merge with `+`. It must pickle."""

    def __call__(self, seed: int, games: range) -> T_co: ...

    def games_per_second(self) -> float:
        """Roughly how fast it gets through a range of games."""


@dataclass(frozen=True)
class _Task:
    work: Work[Any]
    seed: int
    games: range

    def __len__(self) -> int:
        return len(self.games)


def _perform(task: _Task) -> Any:
    return task.work(task.seed, task.games)


@dataclass(frozen=True)
class Runner:
    """Where games are played, and from which seed."""

    seed: int
    workers: int | None = None
    client: Cluster = None

    def play(self, work: Work[T], games: range, label: str) -> T:
        """The merged sums of one piece of work."""
        (sums,) = self.play_each([work], games, label)
        return sums

    def play_each(self, works: Sequence[Work[T]], games: range, label: str) -> Iterator[T]:
        """The merged sums of each piece of work in turn, all on the same games."""
        sizes = [chunk_size(work.games_per_second()) for work in works]
        tasks = (
            _Task(work, self.seed, part)
            for work, size in zip(works, sizes, strict=True)
            for part in split(games, size)
        )
        total = len(works) * len(games)
        results = run_chunks(_perform, tasks, total, workers=self.workers, client=self.client, label=label)
        for size in sizes:
            yield reduce(add, islice(results, math.ceil(len(games) / size)))
        next(results, None)  # lets the pool and the bar close


def in_groups(items: Sequence[T], most: int) -> list[tuple[T, ...]]:
    """The items in order, in as few groups of at most `most` as can be, evenly filled."""
    groups = math.ceil(len(items) / most)
    return [tuple(items[i * len(items) // groups : (i + 1) * len(items) // groups]) for i in range(groups)]
