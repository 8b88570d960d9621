"""Sends chunks to a Dask cluster, and refuses workers that would play differently."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import faceeater
from faceeater.simcore import engine
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.mrface import engine as mrface
from faceeater.simcore.running.progress import note

try:
    import distributed
    from distributed.comm import CommClosedError
except ImportError as error:
    raise InputError("Playing on a cluster needs Dask: pip install 'faceeater[cluster]'") from error

if TYPE_CHECKING:
    from faceeater.simcore.running.batches import Pending, Submit

CONNECT_SECONDS = 10
CLOSE_SECONDS = 0.3  # Ctrl-C waits for this
WORKER_WAIT_SECONDS = 60
RECOUNT_SECONDS = 1.0  # workers may come and go


def engine_identity() -> str:
    """Equal on two machines exactly when they play and measure alike."""
    signatures = f"signature {engine.signature()}, Mr. Face {mrface.signature()}"
    return f"faceeater {faceeater.__version__}, engine {engine.ENGINE_VERSION}, {signatures}"


@contextmanager
def cluster_pool(cluster: "distributed.Client | str") -> Iterator[tuple["Submit", Callable[[], int]]]:
    """How to submit a chunk to the cluster, and how many threads it has now."""
    with _connected(cluster) as client:
        identity = engine_identity()
        threads, counted = 1, 0.0

        def submit(work: Callable[[Any], Any], games: Any) -> "Pending":
            # As bytes, which a worker opens only after it has checked its engine.
            pending: Pending = client.submit(_play, identity, pickle.dumps((work, games)), pure=False)
            return pending

        def slots() -> int:
            nonlocal threads, counted
            if time.monotonic() - counted > RECOUNT_SECONDS:
                threads, counted = max(1, sum(client.nthreads().values())), time.monotonic()
            return threads

        try:
            _check_workers(client, identity)
            yield submit, slots
        except distributed.KilledWorker as error:
            raise FaceEaterError("Dask workers keep dying on the same games. See their logs.") from error
        except (CancelledError, CommClosedError, distributed.client.ClosedClientError) as error:
            raise FaceEaterError("The connection to the Dask scheduler was lost.") from error


@contextmanager
def _connected(cluster: "distributed.Client | str") -> Iterator["distributed.Client"]:
    if isinstance(cluster, distributed.Client):
        if cluster.status != "running":
            raise InputError(f"The Dask client is {cluster.status}. Give one that is connected.")
        yield cluster
        return
    if not isinstance(cluster, str) or not cluster.strip():
        raise InputError(f"Give a Dask client or an address such as tcp://localhost:8786, not {cluster!r}.")
    try:
        client = distributed.Client(cluster, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {cluster}. Start one with `dask scheduler` and give the address "
            "that it prints, such as tcp://localhost:8786."
        ) from error
    # Dask logs a traceback when its scheduler goes, which `cluster_pool` says in one line.
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        yield client
    finally:
        with suppress(TimeoutError):
            client.close(timeout=CLOSE_SECONDS)
        log.disabled = was_disabled


def _check_workers(client: "distributed.Client", identity: str) -> None:
    if not client.nthreads():
        note("The cluster has no workers yet; waiting for one.")
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError as error:
            raise FaceEaterError(
                "No worker joined the cluster. Start one with `dask worker ADDRESS`."
            ) from error
    for worker, found in client.run(engine_identity, on_error="return").items():
        if isinstance(found, OSError):
            continue  # it has just died, and will be given nothing
        if found != identity:
            raise _different_engine(worker, found if isinstance(found, str) else f"none ({found})", identity)


def _play(identity: str, task: bytes) -> Any:
    """Runs on a worker, which may have joined since the others were checked."""
    if (found := engine_identity()) != identity:
        raise _different_engine(distributed.get_worker().address, found, identity)
    work, games = pickle.loads(task)
    return work(games)


def _different_engine(worker: str, found: str, identity: str) -> InputError:
    return InputError(
        f"The Dask worker at {worker} has a different engine.\n  there: {found}\n  here:  {identity}\n"
        "Install the same faceeater on every machine, and restart the workers."
    )
