"""Sends chunks to a Dask cluster, and refuses workers that would play differently."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from faceeater.simcore import VERSION
from faceeater.simcore.engine import signing
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note

try:
    import cloudpickle
    import distributed
    from distributed.comm import CommClosedError
except ImportError as error:
    raise InputError("Playing on a cluster needs Dask: pip install 'faceeater[cluster]'") from error

if TYPE_CHECKING:
    from faceeater.simcore.running.batches import Pending, Submit

CONNECT_SECONDS = 10
CLOSE_SECONDS = 0.3  # Ctrl-C waits for this
WORKER_WAIT_SECONDS = 600  # an adaptive cluster may have to queue for its machines
RECOUNT_SECONDS = 1.0  # workers may come and go
SAME_DASK = f"Dask {distributed.__version__}, as here"
POLICY_ADVICE = "Put its function in a file, and give it as FILE.py:NAME."


def engine_identity() -> str:
    """Equal on two machines only when they play and measure alike."""
    return f"faceeater {VERSION}, engine {signing.identity()}"


@dataclass
class _Call:
    """Opening its pickle makes the call. Dask sees only bytes, so a missing package fails just one task."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


class _Pool:
    """A cluster's workers, each checked when it is first seen."""

    def __init__(self, client: "distributed.Client") -> None:
        self.client = client
        self.threads: dict[str, int] = {}
        self.counted = 0.0
        self.empty_since: float | None = None

    def submit(self, work: Callable[[Any], Any], games: Any) -> "Pending":
        try:
            task = cloudpickle.dumps((work, games))  # as Dask does, to send what a notebook defines
        except (pickle.PicklingError, TypeError) as error:
            raise InputError(f"A policy cannot be sent to the cluster: {error}. {POLICY_ADVICE}") from error
        call = _Call(_play, (engine_identity(), task))
        pending: Pending = self.client.submit(pickle.loads, pickle.dumps(call), pure=False)
        return pending

    def slots(self) -> int:
        """At least one, because an adaptive cluster starts no worker until it has been given work."""
        if time.monotonic() - self.counted > RECOUNT_SECONDS:
            self.recount()
        return max(1, sum(self.threads.values()))

    def recount(self) -> None:
        known, self.threads, self.counted = self.threads, self.client.nthreads(), time.monotonic()
        if self.threads.keys() - known.keys():
            _check_workers(self.client)
        if self.threads:
            self.empty_since = None
        elif self.empty_since is None:
            self.empty_since = self.counted
            note(f"The cluster has no workers; waiting for one with {SAME_DASK}.")
        elif self.counted - self.empty_since > WORKER_WAIT_SECONDS:
            raise FaceEaterError("No worker joined the cluster. Start one with `dask worker ADDRESS`.")


@contextmanager
def cluster_pool(cluster: "distributed.Client | str") -> Iterator[tuple["Submit", Callable[[], int]]]:
    """How to submit a chunk to the cluster, and how many threads it has now."""
    with _connected(cluster) as client:
        pool = _Pool(client)
        try:
            yield pool.submit, pool.slots
        except (ImportError, AttributeError):
            _check_workers(client)  # one may have joined, and failed, since they were counted
            raise
        except distributed.KilledWorker as error:
            raise FaceEaterError(
                f"Dask workers keep dying on the same games. See their logs, and that they have {SAME_DASK}."
            ) from error
        except Exception as error:
            if isinstance(error, CancelledError | CommClosedError) or client.status != "running":
                raise FaceEaterError("The connection to the Dask scheduler was lost.") from error
            raise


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
    except TypeError as error:
        raise InputError(
            f"The Dask scheduler at {cluster} has another version. It needs {SAME_DASK}."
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


def _check_workers(client: "distributed.Client") -> None:
    versions: Any = client.get_versions()
    for place, found in {"scheduler": versions["scheduler"], **versions["workers"]}.items():
        if (version := found["packages"]["distributed"]) != distributed.__version__:
            who = place if place == "scheduler" else f"worker at {place}"
            raise InputError(f"The Dask {who} has Dask {version}. Every machine needs {SAME_DASK}.")
    answers = client.run(pickle.loads, pickle.dumps(_Call(engine_identity)), on_error="return")
    for worker, found in answers.items():
        # One that has just died answers with an OSError, and will be given nothing.
        if found != engine_identity() and not isinstance(found, OSError):
            there = found if isinstance(found, str) else f"not installed, or too old ({found})"
            raise _different_engine(worker, there, engine_identity())


def _play(identity: str, task: bytes) -> Any:
    """Runs on a worker, which may have joined since the others were checked."""
    if (found := engine_identity()) != identity:
        raise _different_engine(distributed.get_worker().address, found, identity)
    try:
        work, games = pickle.loads(task)
    except (ImportError, AttributeError) as error:
        worker = distributed.get_worker().address
        raise InputError(
            f"The Dask worker at {worker} cannot load a policy: {error}. {POLICY_ADVICE}"
        ) from error
    return work(games)


def _different_engine(worker: str, found: str, identity: str) -> InputError:
    return InputError(
        f"The Dask worker at {worker} has a different engine.\n  there: {found}\n  here:  {identity}\n"
        "Install the same faceeater on every machine, and restart the workers."
    )
