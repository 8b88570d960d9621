"""Plays the arms of an experiment. Each chunk of games is reduced to sums at once, and no rows are kept."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import islice
from operator import add
from typing import Any, Protocol, TypeVar

from faceeater.analysis.experiment.trainings import new_engine, turns
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.running.batches import Cluster, chunk_size, run_chunks, split
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.additive import of_training

K = TypeVar("K")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


def engine_for(scenario: Scenario) -> Engine:
    """An engine, kept for the next chunk. Engines do not pickle, so work carries scenarios instead."""
    return _engine_of(scenario.game)


_engine_of = lru_cache(maxsize=128)(new_engine)


class SumsByKey(dict[K, Any]):
    """Mergeable sums under keys. Add two to merge them key by key."""

    def __add__(self, other: Mapping[K, Any]) -> "SumsByKey[K]":
        merged = {key: self[key] + sums if key in self else sums for key, sums in other.items()}
        return SumsByKey({**self, **merged})


class Work(Protocol[T_co]):
    """Plays some games, perhaps several times over, and returns sums that merge with `+`.

    It is a dataclass, and must pickle. If it holds an adapted player, it is given one training's games at a
    time, and every `Additive` among its sums is marked as that training's.
    """

    def __call__(self, seed: int, games: range) -> T_co: ...

    def games_per_second(self) -> float:
        """Roughly how fast it gets through a range of games."""


@dataclass(frozen=True)
class _Task:
    work: Callable[[int, range], Any]
    seed: int
    games: range
    training: int | None = None

    def __len__(self) -> int:
        return len(self.games)


def _perform(task: _Task) -> Any:
    return of_training(task.work(task.seed, task.games), task.training)


@dataclass(frozen=True)
class _Call:
    call: Callable[[], Any]

    def __len__(self) -> int:
        return 1

    def make(self) -> Any:
        return self.call()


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
        tasks = (task for work, size in sized for task in self._tasks(work, games, size))
        results = self._run(_perform, tasks, len(works) * len(games), label)
        for work, size in sized:
            yield reduce(merge, islice(results, sum(1 for _ in self._tasks(work, games, size))))
        next(results, None)  # lets the pool and the bar close

    def stream(self, play: Callable[[int, range], T], games: range, size: int, label: str) -> Iterator[T]:
        """`play(seed, chunk)` for up to `size` games at a time, in order. Leaving early cancels the rest."""
        return self._run(_perform, self._tasks(play, games, size), len(games), label)

    def call_each(self, calls: Sequence[Callable[[], T]], label: str) -> Iterator[T]:
        """The result of each call, in order. Each is made on one worker, and is one unit of progress."""
        return self._run(_Call.make, map(_Call, calls), len(calls), label)

    def _tasks(self, work: Callable[[int, range], Any], games: range, size: int) -> Iterator[_Task]:
        for training, turn in turns(work, games):
            yield from (_Task(work, self.seed, part, training) for part in split(turn, size))

    def _run(self, do: Callable[[Any], Any], tasks: Iterable[Any], total: int, label: str) -> Iterator[Any]:
        return run_chunks(do, tasks, total, workers=self.workers, client=self.client, label=label)


def in_groups(items: Sequence[T], most: int) -> list[tuple[T, ...]]:
    """The items in order, in as few groups of at most `most` as can be, evenly filled."""
    groups = math.ceil(len(items) / most)
    return [tuple(items[i * len(items) // groups : (i + 1) * len(items) // groups]) for i in range(groups)]
