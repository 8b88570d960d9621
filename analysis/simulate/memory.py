"""Says before a run starts whether its tables will fit."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from faceeater.analysis.experiment.runner import engine_for
from faceeater.analysis.simulate.plan import Plan
from faceeater.analysis.simulate.playing import most_games
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.scenario.policy import DEFAULT_POLICY
from faceeater.simcore.storage.files import nearest_existing

BYTES_PER_SEAT_ROW = 12  # all tables together, as Parquet; benchmarks/memory.py measures it
PLAY_BYTES_PER_SEAT_ROW = 15
MEMORY_SHARE = 0.8
# A container's limit, under either version of Linux's control groups. psutil reports the host's memory.
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def table_bytes(plans: Sequence[Plan]) -> int:
    """About how much room the plans' tables take, in memory or on disk."""
    return round(
        sum(
            most_games(plan)
            * _mean_rounds(plan)
            * plan.scenario.players
            * (BYTES_PER_SEAT_ROW * plan.rows + PLAY_BYTES_PER_SEAT_ROW * plan.plays)
            for plan in plans
            if plan.tables
        )
    )


def _mean_rounds(plan: Plan) -> float:
    """With a target score `rounds_per_game` is only a cap, so a few quick games are played to see."""
    if plan.scenario.rules.target_score is None:
        return plan.scenario.rules.rounds_per_game
    quick = engine_for(plan.scenario.changed({"policies": DEFAULT_POLICY}))
    return float(quick.play(plan.seed, range(20)).games["rounds_played"].mean())


def check_memory(plans: Sequence[Plan]) -> None:
    """Refuse runs without a folder whose tables would exhaust the memory."""
    needed, free = table_bytes(plans), free_memory()
    if needed > MEMORY_SHARE * free:
        raise InputError(
            f"The tables of {sum(map(most_games, plans)):,} games would not fit in memory: they need about "
            f"{_size(needed)}, and {_size(free)} is free. Add --out DIR (out= in Python) to stream them to "
            "disk, or --summary-only to keep no rows."
        )


def warn_of_disk(plans: Sequence[Plan], folder: Path) -> None:
    """Only a warning, because room can be made while the run goes on, or before it is resumed."""
    needed, free = table_bytes(plans), shutil.disk_usage(nearest_existing(folder)).free
    if needed > free:
        note(f"The tables will need about {_size(needed)} in all, and the disk has {_size(free)} free.")


def free_memory() -> int:
    """Bytes that this process could still take."""
    free = psutil.virtual_memory().available
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            free = min(free, int(Path(path).read_text()) - psutil.Process().memory_info().rss)
    return free


def _size(size: int) -> str:
    unit, name = (1e12, "TB") if size >= 1e12 else (1e9, "GB") if size >= 1e9 else (1e6, "MB")
    return f"{max(size, 0) / unit:,.1f} {name}"
