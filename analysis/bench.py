"""How fast this machine plays, and the signatures that say which play it is."""

import platform
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from faceeater import __version__
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.analysis.simulate.command import simulate
from faceeater.analysis.stats.estimates import Estimate, interval
from faceeater.simcore.engine import Engine, signature
from faceeater.simcore.game.limits import MAX_SEED
from faceeater.simcore.mrface import engine as mrface
from faceeater.simcore.mrface.game import Game
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.running.batches import MAX_CHUNK_GAMES, resolve_seed, resolve_workers, run_batches
from faceeater.simcore.running.progress import notes_off, progress, step
from faceeater.simcore.scenario.scenario import (
    Calls,
    Policies,
    Scenario,
    ScenarioSource,
    Settings,
    load_scenario,
)
from faceeater.simcore.storage.folders import PathLike, check_folder

DEFAULT_LAPS = 5
MAX_LAPS = 1000
LAP_SECONDS = 0.4  # roughly, for each thread
MRFACE_GAME = Game(players=4, accuracy=0.5)
MRFACE_LAP_GAMES = 16 * MAX_CHUNK_GAMES  # for each thread

Counts = Mapping[str, int]  # what one lap played: games, rounds and turns


class Bench(Result):
    """Rates for each game and number of threads, in `speeds`, and each engine's signature."""

    kind = "bench"


@dataclass(frozen=True)
class Lap:
    """One timed batch."""

    counts: Counts
    seconds: float


def bench(
    scenario: ScenarioSource = None,
    *,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    games: int | float | str | None = None,
    seed: int | None = None,
    set: Settings | None = None,
    workers: int | None = None,
    laps: int | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Bench:
    """Time FaceEater and Mr. Face by the wall clock, on one thread and on `workers` threads.

    A lap of FaceEater is a `simulate` with its tables filled. A rate's interval comes from the spread
    between laps, and its `n` is their number.

    Args:
        scenario: The FaceEater table to time, with `players`, `call`, `policy` and `set` as for `simulate`.
        games: FaceEater games in each lap; by default, well under a second's worth. A scenario's own
            `games` is not used.
        laps: How many times to time each, 2 or more; 5 by default.
    """
    check_folder(out, overwrite)
    table = load_scenario(
        scenario, players=players, call=call, policy=policy, games=games, seed=seed, set=set
    )
    laps = DEFAULT_LAPS if laps is None else read_int(laps, "laps", 2, MAX_LAPS)
    seed, thread_counts = resolve_seed(table.seed), sorted({1, resolve_workers(workers)})
    games = None if games is None else table.games
    each = max(1, round(Engine(table).games_per_second_hint * LAP_SECONDS))
    runs: dict[tuple[str, int], Callable[[int], Counts]] = {
        **{("faceeater", n): partial(_play_faceeater, table, games or each * n, n) for n in thread_counts},
        **{("mrface", n): partial(_play_mrface, n) for n in thread_counts},
    }
    timed: dict[tuple[str, int], list[Lap]] = {key: [] for key in runs}
    with notes_off(), progress("Timing", laps * len(runs)):
        with step("Warming up", 0):
            _play_faceeater(table, 2, 1, seed)  # so that no lap pays for an import
        for lap in range(laps):  # in turn, so that a busy moment does not fall on one line alone
            for key, play in runs.items():
                with step("Timing", 1):
                    timed[key].append(_time(play, (seed + lap) & MAX_SEED))

    speeds = [_speed(game, threads, its_laps) for (game, threads), its_laps in timed.items()]
    data = {
        "seed": seed,
        "scenario": table,
        "command": shell_command("bench", table, games=games, seed=seed, laps=laps, workers=workers),
        "version": __version__,
        "machine": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "signature": signature(),
        "mrface_signature": mrface.signature(),
        **{key: value for key, value in speeds[0].items() if key.endswith("_per_second")},
        "speeds": speeds,
    }
    return Bench(data, {"speeds": _speeds_table(speeds)}).save(out, overwrite=overwrite)


def ratio_of_totals(amounts: Sequence[float], per: Sequence[float]) -> Estimate:
    """All the amounts over all that they are per, with a t interval from the spread between the pairs."""
    top, bottom = np.asarray(amounts, float), np.asarray(per, float)
    ratio = float(top.sum() / bottom.sum())
    variance = float(np.square(top - ratio * bottom).sum() / bottom.sum() ** 2)
    return interval(ratio, variance, 0, len(top), len(top)).clipped(0, np.inf)


def _time(play: Callable[[int], Counts], seed: int) -> Lap:
    started = time.perf_counter()
    counts = play(seed)
    return Lap(counts, time.perf_counter() - started)


def _play_faceeater(table: Scenario, games: int, threads: int, seed: int) -> Counts:
    data = simulate(table, games=games, seed=seed, workers=threads).data
    turns = round(data["rounds"] * data["turns_per_round"]["value"])
    return {"games": games, "rounds": data["rounds"], "turns": turns}


def _play_mrface(threads: int, seed: int) -> Counts:
    """Mr. Face has no rounds, and its turn is one face."""
    engine, games = mrface.Engine(MRFACE_GAME), MRFACE_LAP_GAMES * threads
    faces = run_batches(
        lambda some: int(engine.play(seed, some).faces.sum()), games, MAX_CHUNK_GAMES, workers=threads
    )
    return {"games": games, "turns": sum(faces)}


def _speed(game: str, threads: int, laps: Sequence[Lap]) -> dict[str, Any]:
    seconds = [lap.seconds for lap in laps]
    speed: dict[str, Any] = {"game": game, "threads": threads, "laps": len(laps), "seconds": sum(seconds)}
    for unit in laps[0].counts:
        counts = [lap.counts[unit] for lap in laps]
        speed |= {unit: sum(counts), f"{unit}_per_second": ratio_of_totals(counts, seconds)}
    return speed


def _speeds_table(speeds: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(
        {"game": speed["game"], "threads": speed["threads"], "measure": key, **rate.to_dict()}
        for speed in speeds
        for key, rate in speed.items()
        if isinstance(rate, Estimate)
    )
