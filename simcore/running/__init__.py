"""Playing many games: threads, clusters and progress."""

from faceeater.simcore.running.batches import (
    MAX_CHUNK_GAMES,
    Cluster,
    chunk_size,
    kept_open,
    refuse_if_forked,
    resolve_seed,
    resolve_workers,
    run_chunks,
    split,
    stop_if_abandoned,
)
from faceeater.simcore.running.progress import progress, step

__all__ = [
    "MAX_CHUNK_GAMES", "Cluster", "chunk_size", "kept_open", "progress", "refuse_if_forked", "resolve_seed",
    "resolve_workers", "run_chunks", "split", "step", "stop_if_abandoned",
]  # fmt: skip
