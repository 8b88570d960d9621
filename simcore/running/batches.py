"""Maps work over chunks of games, on threads or a Dask cluster, and yields the results in order."""

import os
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, TypeVar

from faceeater.simcore.errors import FaceEaterError
from faceeater.simcore.reading.values import read_int, read_seed
from faceeater.simcore.running.progress import open_bar, stop_if_cancelled

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")
C = TypeVar("C", bound=Sized)
Cluster: TypeAlias = "Client | OpenPool | str | None"

MAX_WORKERS = 1024
# Long enough that the Python around a chunk is lost in the noise, short enough to answer Ctrl-C.
CHUNK_SECONDS = 0.2
MAX_CHUNK_GAMES = 2**14

_this_thread = threading.local()
_first_user: dict[str, int] = {}


class Pending(Protocol):
    """A chunk in flight: what thread futures and Dask futures share."""

    def result(self) -> Any: ...
    def add_done_callback(self, fn: Callable[[Any], object]) -> None: ...
    def done(self) -> bool: ...


Submit: TypeAlias = Callable[[Callable[[Any], Any], Any], Pending]


class OpenPool(NamedTuple):
    """Threads or a cluster, ready for work."""

    submit: Submit
    slots: Callable[[], int]


def resolve_seed(seed: int | str | None) -> int:
    """`seed` once read, or a fresh one that is short enough to type."""
    return secrets.randbelow(10**9) if seed is None else read_seed(seed)


def resolve_workers(workers: int | str | None) -> int:
    """`workers` once read, or the number of cores that this process may use."""
    if workers is not None:
        return read_int(workers, "workers", 1, MAX_WORKERS)
    from loky import cpu_count  # which heeds a container's quota

    return int(cpu_count())


def refuse_if_forked() -> None:
    """Call before using polars. A fork copies its locks without its threads, and then waits for ever."""
    if _first_user.setdefault("process", os.getpid()) != os.getpid():
        raise FaceEaterError(
            "This process was forked from one that had already used faceeater, and would hang. Use "
            'multiprocessing.get_context("spawn"), or no pool at all: one call already plays on every core.'
        )


def chunk_size(games_per_second: float) -> int:
    """Games per chunk. It never depends on the workers, so sums merge in the same order anywhere."""
    return max(1, min(MAX_CHUNK_GAMES, int(games_per_second * CHUNK_SECONDS)))


def split(games: int | range, size: int) -> Iterator[range]:
    """Consecutive chunks of at most `size` games."""
    games = range(games) if isinstance(games, int) else games
    return (games[start : start + size] for start in range(0, len(games), size))


def run_chunks(
    work: Callable[[C], T],
    chunks: Iterable[C],
    total: int,
    *,
    workers: int | None = None,
    client: Cluster = None,
    label: str = "Playing",
) -> Iterator[T]:
    """Yield `work(chunk)` for each chunk, in order. Their lengths add up to `total` games.

    `work` must pickle to run on `client`, a Dask client or a scheduler's address. Only a few chunks are
    in flight at once, and leaving the loop early cancels them.
    """
    refuse_if_forked()
    waiting = iter(chunks)
    in_flight: deque[tuple[C, Pending]] = deque()
    with kept_open(workers, client) as (submit, slots), open_bar(label, total) as bar:
        try:
            while True:
                stop_if_cancelled()
                # Two chunks a slot keep every slot busy while the oldest is awaited.
                room = max(0, 2 * slots() - len(in_flight))
                in_flight.extend((games, submit(work, games)) for games in islice(waiting, room))
                if not in_flight:
                    return
                games, pending = in_flight[0]
                result = _wait(pending, slots)
                in_flight.popleft()
                bar.advance(len(games))
                yield result
        finally:
            in_flight.clear()  # Dask cancels a future that nobody holds, without a round trip for each


@contextmanager
def kept_open(workers: int | None, client: Cluster) -> Iterator[OpenPool]:
    """A pool to give as the `client` of many short runs, so that each need not start threads or connect."""
    threads = resolve_workers(workers)
    if isinstance(client, OpenPool):
        yield client
        return
    if client is None:
        pool = _thread_pool(threads)
    else:
        from faceeater.simcore.running.cluster import cluster_pool

        pool = cluster_pool(client)
    with pool as opened:
        yield OpenPool(*opened)


def stop_if_abandoned() -> None:
    """Ends work whose result nobody awaits any more. Work longer than a chunk calls it as it goes."""
    if (abandoned := getattr(_this_thread, "abandoned", None)) and abandoned.is_set():
        raise CancelledError


@contextmanager
def _thread_pool(threads: int) -> Iterator[tuple[Submit, Callable[[], int]]]:
    abandoned = threading.Event()
    pool = ThreadPoolExecutor(threads, "faceeater", setattr, (_this_thread, "abandoned", abandoned))
    try:
        yield pool.submit, lambda: threads
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _wait(pending: Pending, watch: Callable[[], object]) -> Any:
    # Short waits, because an endless one does not see Ctrl-C on every platform. Not `result(timeout)`:
    # Dask mishandles a timeout that falls while it is fetching.
    if not pending.done():
        finished = threading.Event()
        pending.add_done_callback(lambda _: finished.set())
        while not finished.wait(0.1) and not pending.done():
            stop_if_cancelled()
            watch()  # a cluster's workers come and go meanwhile
    return pending.result()
