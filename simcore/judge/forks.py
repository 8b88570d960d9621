"""Where cards can lie in several ways, looks for the way that lets the later steps through."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from faceeater.simcore.judge.situation import Verdict

T = TypeVar("T")
Path = tuple[int, ...]  # the way taken at each fork

# Effort is counted, not timed, so that a verdict is the same on every machine. A unit is about a microsecond.
MAX_SEARCH = 300_000  # for the cards of one step
MAX_EFFORT = 1_500_000  # after which no further pass begins


class NoSuchWayError(Exception):
    """The ways wanted are not legal together."""


class Forks:
    """The ways taken in one pass through a situation: those in `wanted`, and after them the likeliest."""

    def __init__(self, wanted: Path = ()) -> None:
        self._wanted = iter(wanted)
        self._ways: list[int] = []  # how many each fork had
        self.path: Path = ()
        self.has_more = False  # some fork was offered only its likeliest ways
        self.effort = 0

    def choose(self, ways: Sequence[T]) -> T:
        taken = min(next(self._wanted, 0), len(ways) - 1)
        self.path += (taken,)
        self._ways.append(len(ways))
        return ways[taken]

    def neighbours(self) -> Iterator[Path]:
        """The passes that differ from this one at a single fork, the latest fork first."""
        for at, taken in reversed(list(enumerate(self.path))):
            others = (way for way in range(self._ways[at]) if way != taken)
            yield from ((*self.path[:at], way, *self.path[at + 1 :]) for way in others)


class Pass(NamedTuple):
    """How far one pass through a situation got."""

    verdict: Verdict
    shortfall: int  # as in `IllegalStepError`
    forks: Forks

    @property
    def rank(self) -> tuple[int, int]:
        """Lower is further."""
        return -(self.verdict.step or 0), self.shortfall


def furthest(attempt: Callable[[Forks], Pass], start: Path = ()) -> tuple[Pass, bool]:
    """The first pass that does not stop, or else the one that gets furthest; and whether that is sure."""
    best = attempt(Forks(start))
    waiting = [(best.rank, 0, best.forks.neighbours())]
    seen, effort, has_more = {best.forks.path}, best.forks.effort, best.forks.has_more
    while best.shortfall and waiting and effort < MAX_EFFORT:
        effort += 1
        if (path := next(waiting[0][-1], None)) is None:
            heapq.heappop(waiting)
        elif path not in seen:
            seen.add(path)
            forks = Forks(path)
            try:
                tried = attempt(forks)
                best = tried if tried.verdict.legal or tried.rank < best.rank else best
                rank = tried.rank
            except NoSuchWayError:
                rank = (0, 0)  # a second change may yet mend it
            seen.add(forks.path)
            heapq.heappush(waiting, (rank, effort, forks.neighbours()))
            effort, has_more = effort + forks.effort, has_more or forks.has_more
    return best, not best.shortfall or not (waiting or has_more)
