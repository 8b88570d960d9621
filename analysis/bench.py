"""How fast this machine plays, and the signatures that say which play it is."""

import math
import platform
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Unpack

from msgspec import Struct

from faceeater.analysis.experiment.job import Job
from faceeater.analysis.experiment.options import Options, read_scenario, spelled_out
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, table_of
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Played, Result
from faceeater.analysis.simulate.command import simulate
from faceeater.analysis.simulate.memory import check_memory
from faceeater.analysis.simulate.plan import Plan
from faceeater.reports.document import Document
from faceeater.reports.tables import Table, count_cell, estimate_cell
from faceeater.simcore import VERSION
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.engine.signing import identity, signature
from faceeater.simcore.errors import InputError
from faceeater.simcore.mrface import engine as mrface
from faceeater.simcore.mrface.game import Game
from faceeater.simcore.notes import notes_off
from faceeater.simcore.reading.values import MAX_SEED, read_int
from faceeater.simcore.running.batches import MAX_CHUNK_GAMES, resolve_workers
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource
from faceeater.simcore.stats.estimates import Estimate, Sums, interval

DEFAULT_LAPS = 5
MAX_LAPS = 1000
LAP_SECONDS = 0.4  # roughly, for each thread
MRFACE_GAME = Game(players=4, accuracy=0.5)
MRFACE_LAP_GAMES = 16 * MAX_CHUNK_GAMES  # for each thread

Counts = Mapping[str, int]  # what one lap played: games, rounds and turns
GAMES = {"faceeater": "FaceEater", "mrface": "Mr. Face"}


class Speed(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All the laps of one game on so many threads. Mr. Face has no rounds."""

    game: str
    threads: int
    laps: int
    seconds: float
    games: int
    games_per_second: Estimate
    rounds: int | None = None
    rounds_per_second: Estimate | None = None
    turns: int
    turns_per_second: Estimate

    def rates(self) -> list[tuple[str, int, Estimate]]:
        """Each unit that was counted, its count and its rate."""
        rounds = [("rounds", self.rounds or 0, self.rounds_per_second)] if self.rounds_per_second else []
        return [
            ("games", self.games, self.games_per_second),
            *rounds,
            ("turns", self.turns, self.turns_per_second),
        ]


class BenchSummary(Played, frozen=True, kw_only=True):
    """The summary of `bench`. Its own rates are FaceEater's on one thread."""

    version: str
    machine: str
    signature: str
    mrface_signature: str
    identity: str | None = None  # of the engines' sources
    games_per_second: Estimate
    rounds_per_second: Estimate | None
    turns_per_second: Estimate
    speeds: list[Speed]


class Bench(Result[BenchSummary]):
    """Rates for each game and number of threads, in `speeds`, and each engine's signature."""

    kind = "bench"
    stores = ("speeds.parquet",)

    def document(self) -> Document:
        timed = self.summary
        rows = [
            [
                GAMES[speed.game],
                count_cell(speed.threads),
                f"{unit}/s",
                estimate_cell(rate),
                count_cell(count),
            ]
            for speed in timed.speeds
            for unit, count, rate in speed.rates()
        ]
        headings = ["Game", "Threads", "Unit", "Speed (95% interval)", "Timed"]
        hashes = {
            "Signature": timed.signature,
            "Signature of Mr. Face": timed.mrface_signature,
            "Identity": timed.identity,
        }
        document = Document.of(
            Table("speeds", "Wall-clock rates", headings, rows, folded=False, counting="laps"),
            *(f"{name}: {value}" for name, value in hashes.items() if value),
            title=f"faceeater {timed.version} on {timed.machine}",
        )
        return replace(document, command=timed.command)


@dataclass(frozen=True)
class Lap:
    """One timed batch."""

    counts: Counts
    seconds: float


@spelled_out
def bench(
    scenario: ScenarioSource = None, *, laps: int | str | None = None, **options: Unpack[Options]
) -> Bench:
    """Time both engines by the wall clock.

    A rate's interval comes from the spread between laps, and its `n` is their number. Without `games`, a
    lap takes well under a second; a scenario's own `games` is not used.
    """
    if options.get("client") is not None:
        raise InputError("bench times this machine, so it takes no cluster.")
    table = read_scenario(scenario, options)
    laps = DEFAULT_LAPS if laps is None else read_int(laps, "laps", 2, MAX_LAPS)
    games = None if options.get("games") is None else table.games
    try:
        check_memory([Plan(table, 0, games or 1)])
    except InputError:
        raise InputError(
            f"A lap of {games:,} games would not fit in memory. Give fewer --games, and more --laps."
        ) from None
    with Job(Bench, options, table.seed) as job:
        speeds = _speeds(table, games, sorted({1, resolve_workers(job.runner.workers)}), laps, job.seed)
        own = {"games": games, "seed": job.seed, "laps": laps, "workers": options.get("workers")}
        summary = BenchSummary(
            document=table.to_dict(),
            seed=job.seed,
            command=shell_command("bench", table, source=scenario, **own),
            version=VERSION,
            machine=f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
            signature=signature(),
            mrface_signature=mrface.signature(),
            identity=identity(),
            games_per_second=speeds[0].games_per_second,
            rounds_per_second=speeds[0].rounds_per_second,
            turns_per_second=speeds[0].turns_per_second,
            speeds=speeds,
        )
        rows = [
            {"game": speed.game, "threads": speed.threads, "measure": f"{unit}_per_second", **vars(rate)}
            for speed in speeds
            for unit, _, rate in speed.rates()
        ]
        columns = {"game": str, "threads": int, "measure": str, **ESTIMATE_COLUMNS}
        return job.finish(Bench(summary, {"speeds": table_of(rows, columns)}))


def _speeds(table: Scenario, games: int | None, threads: Sequence[int], laps: int, seed: int) -> list[Speed]:
    each = max(1, round(Engine(table).games_per_second_hint * LAP_SECONDS))
    runs: dict[tuple[str, int], Callable[[int], Counts]] = {
        **{("faceeater", n): partial(_play_faceeater, table, games or each * n, n) for n in threads},
        **{("mrface", n): partial(_play_mrface, n) for n in threads},
    }
    timed: dict[tuple[str, int], list[Lap]] = {key: [] for key in runs}
    with notes_off(), progress("Timing", laps * len(runs)):
        with step("Warming up", 0):
            _play_faceeater(table, 2, 1, seed)  # so that no lap pays for an import
        for lap in range(laps):  # in turn, so that a busy moment does not fall on one line alone
            for key, play in runs.items():
                with step("Timing", 1):
                    timed[key].append(_time(play, (seed + lap) & MAX_SEED))
    return [_speed(*key, its_laps) for key, its_laps in timed.items()]


def ratio_of_totals(amounts: Sequence[float], per: Sequence[float]) -> Estimate:
    """All the amounts over all that they are per, with a t interval from the spread between the pairs."""
    sums = Sums.of(amounts, per)
    return interval(sums.value, sums.variance, 0, sums.n, sums.n).clipped(0, math.inf)


def _time(play: Callable[[int], Counts], seed: int) -> Lap:
    started = time.perf_counter()
    counts = play(seed)
    return Lap(counts, time.perf_counter() - started)


def _play_faceeater(table: Scenario, games: int, threads: int, seed: int) -> Counts:
    run = simulate(table, games=games, seed=seed, workers=threads).summary
    return {"games": games, "rounds": run.rounds, "turns": round(run.rounds * run.turns_per_round.value)}


def _play_mrface(threads: int, seed: int) -> Counts:
    """Mr. Face has no rounds, and its turn is one face."""
    engine, games = mrface.Engine(MRFACE_GAME), MRFACE_LAP_GAMES * threads
    faces = Runner(seed, threads).stream(
        lambda seed, some: int(engine.play(seed, some).faces.sum()), range(games), MAX_CHUNK_GAMES, "Timing"
    )
    return {"games": games, "turns": sum(faces)}


def _speed(game: str, threads: int, laps: Sequence[Lap]) -> Speed:
    seconds = [lap.seconds for lap in laps]
    counted: dict[str, Any] = {}
    for unit in laps[0].counts:
        counts = [lap.counts[unit] for lap in laps]
        counted |= {unit: sum(counts), f"{unit}_per_second": ratio_of_totals(counts, seconds)}
    return Speed(game=game, threads=threads, laps=len(laps), seconds=sum(seconds), **counted)
