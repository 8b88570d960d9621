"""Sends chunks to a Dask cluster, and refuses workers that would play differently."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from faceeater.simcore.errors import InputError

if TYPE_CHECKING:
    from distributed import Client

    from faceeater.simcore.batches import Submit


@contextmanager
def cluster_pool(client: "Client | str") -> Iterator[tuple["Submit", Callable[[], int]]]:
    """How to submit a chunk to the cluster, and how many threads it has."""
    raise InputError("The cluster runner is not built yet.")
    yield
