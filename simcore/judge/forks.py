"""Where cards can lie in several ways, looks for the way that lets the later steps through."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

MAX_TRIES = 300


class Forks:
    """The ways taken in one pass through a situation: those in `wanted`, and after them the likeliest."""

    def __init__(self, wanted: Sequence[int] = ()) -> None:
        self._wanted = iter(wanted)
        self._met: list[tuple[int, int]] = []  # the way taken, and how many there were

    def choose(self, ways: Sequence[T]) -> T:
        taken = min(next(self._wanted, 0), len(ways) - 1)
        self._met.append((taken, len(ways)))
        return ways[taken]

    def neighbours(self) -> Iterator[tuple[int, ...]]:
        """The passes that differ from this one at a single fork, the latest fork first."""
        path = [taken for taken, _ in self._met]
        for at, (taken, ways) in reversed(list(enumerate(self._met))):
            yield from ((*path[:at], way, *path[at + 1 :]) for way in range(ways) if way != taken)


def furthest(attempt: Callable[[Forks], T], stops_at: Callable[[T], int | None]) -> tuple[T, bool]:
    """The first attempt that does not stop, or else the one that gets furthest; and whether that is sure."""
    waiting: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())]
    seen: set[tuple[int, ...]] = set()
    failed: list[tuple[int, T]] = []
    while waiting and len(failed) < MAX_TRIES:
        forks = Forks(heapq.heappop(waiting)[-1])
        outcome = attempt(forks)
        if (reached := stops_at(outcome)) is None:
            return outcome, True
        failed.append((reached, outcome))
        for path in forks.neighbours():
            if path not in seen:
                seen.add(path)
                heapq.heappush(waiting, (-reached, len(seen), path))
    return max(failed, key=lambda failure: failure[0])[1], not waiting
