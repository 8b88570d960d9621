"""Plays the arms of an experiment. Each chunk of games is reduced to sums at once, and no rows are kept."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import islice
from operator import add
from typing import Any, Protocol, TypeVar

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.running.batches import Cluster, chunk_size, run_chunks, split
from faceeater.simcore.scenario.scenario import Scenario

K = TypeVar("K")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


def engine_for(scenario: Scenario) -> Engine:
    """An engine, kept for the next chunk. Engines do not pickle, so work carries scenarios instead."""
    return _engine_of(scenario.game)


_engine_of = lru_cache(maxsize=128)(Engine)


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
    work: Callable[[int, range], Any]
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

    def with_seed(self, seed: int) -> "Runner":
        """The same place, and other deals."""
        return replace(self, seed=seed)

    def play(self, work: Work[T], games: range, label: str) -> T:
        """The merged sums of one piece of work."""
        (sums,) = self.play_each([work], games, label)
        return sums

    def play_each(
        self, works: Sequence[Work[T]], games: range, label: str, merge: Callable[[T, T], T] = add
    ) -> Iterator[T]:
        """The merged sums of each piece of work in turn, all on the same games."""
        sized = [(work, chunk_size(work.games_per_second())) for work in works]
        results = self._results(sized, games, label)
        for _, size in sized:
            yield reduce(merge, islice(results, math.ceil(len(games) / size)))
        next(results, None)  # lets the pool and the bar close

    def stream(self, play: Callable[[int, range], T], games: range, size: int, label: str) -> Iterator[T]:
        """`play(seed, chunk)` for each `size` games, in order. Leaving the loop early cancels the rest."""
        return self._results([(play, size)], games, label)

    def _results(
        self, sized: Sequence[tuple[Callable[[int, range], T], int]], games: range, label: str
    ) -> Iterator[T]:
        tasks = (_Task(work, self.seed, part) for work, size in sized for part in split(games, size))
        total = len(sized) * len(games)
        return run_chunks(_perform, tasks, total, workers=self.workers, client=self.client, label=label)


def in_groups(items: Sequence[T], most: int) -> list[tuple[T, ...]]:
    """The items in order, in as few groups of at most `most` as can be, evenly filled."""
    groups = math.ceil(len(items) / most)
    return [tuple(items[i * len(items) // groups : (i + 1) * len(items) // groups]) for i in range(groups)]
