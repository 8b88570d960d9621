"""Every speed target, as a ratio within one run: `make bench`, or `make bench ARGS="peers threads"`.

The two sides of a ratio are timed in turn, lap after lap, and the interval is a 95% one from the spread
between laps. FaceEater is timed through `fe.simulate`, with its tables filled. A target is met or missed by
the value. Run it on an idle machine.
"""

import argparse
import json
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from experiment_costs import LEAST_ENGINE_SHARE, engine_share
from speed_timing import Counts, Job, Sheet, interleave

import faceeater as fe
from faceeater.analysis.bench import ratio_of_totals
from faceeater.simcore.engine import Engine, signature
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.running.batches import resolve_workers
from faceeater.simcore.running.progress import notes_off
from faceeater.simcore.scenario.policy import load_policy, preset_names

LAP_GAMES = 32_000
LAP_TURNS = 400_000  # where tables of very different lengths are compared
FACEEATER = (sys.executable, "-m", "faceeater")


def simulated(seed: int, games: int = LAP_GAMES, workers: int = 1, **options: Any) -> Counts:
    with notes_off():
        data = fe.simulate(games=games, seed=seed, workers=workers, **options).data
    return {"rounds": data["rounds"], "turns": data["rounds"] * data["turns_per_round"]["value"]}


def job(work: Callable[..., Counts] = simulated, **options: Any) -> Job:
    """For work that counts as it goes."""
    return lambda seed: partial(dict, work(seed, **options))


def peers(sheet: Sheet, laps: int) -> None:
    import speed_peers  # late, so that the other parts run without OpenSpiel

    sheet.heading("One thread against OpenSpiel, in CPU time")
    jobs = {"gin": speed_peers.gin_rummy(200), "ours": job(), "eights": speed_peers.crazy_eights(10_000)}
    gin, ours, eights = interleave(jobs, laps).values()
    sheet.figure("FaceEater, rounds/s", ours.rate("rounds"))
    sheet.figure("FaceEater, turns/s", ours.rate("turns"))
    sheet.figure("gin_rummy with its simple bot, deals/s", gin.rate("rounds"))
    sheet.figure("crazy_eights with five random bots, turns/s", eights.rate("turns"))
    rounds, turns = ours.times_as_fast(gin, "rounds"), ours.times_as_fast(eights, "turns")
    sheet.target("rounds/s over gin_rummy's deals/s, the floor", rounds, "at least 100", rounds.value >= 100)
    sheet.target("rounds/s over gin_rummy's deals/s", rounds, "at least 400", rounds.value >= 400)
    sheet.target("turns/s over crazy_eights' turns/s", turns, "at least 3", turns.value >= 3)


def tables(sheet: Sheet, laps: int) -> None:
    sheet.heading("CPU time per turn, over the default table's")
    presets = [name for name in preset_names() if not load_policy(name).settings["search.rollouts"]]
    scenarios = {
        **{call: fe.Scenario(calls=[call]) for call in PRINTED_CALLS},
        **{f"{n} players": fe.Scenario(players=n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)},
        **{f"a table of {name}": fe.Scenario(policies=[name]) for name in presets},
    }
    scenarios = {name: each for name, each in scenarios.items() if each != fe.Scenario()}
    jobs = {}
    for name, scenario in {"default": fe.Scenario(), **scenarios}.items():
        turns_per_game = Engine(scenario).play(0, range(200)).rounds["turns"].sum() / 200
        jobs[name] = job(scenario=scenario, games=int(LAP_TURNS / turns_per_game))
    timed = interleave(jobs, max(2, laps // 2))
    for name in scenarios:
        cost = timed["default"].times_as_fast(timed[name], "turns")
        sheet.target(name, cost, "at most 3", cost.value <= 3)


def threads(sheet: Sheet, laps: int) -> None:
    sheet.heading("Two threads, by the wall clock")
    if resolve_workers(None) < 2:
        sheet.target("two threads", "not run", "needs two cores", False)
        return
    each = partial(simulated, games=2 * LAP_GAMES)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:

        def in_two_processes(seed: int) -> Counts:
            return sum(map(Counter, pool.map(each, (2 * seed, 2 * seed + 1))), Counter())

        in_two_processes(0)  # they start and import off the clock
        jobs = {"one": job(each), "two": job(games=4 * LAP_GAMES, workers=2), "apart": job(in_two_processes)}
        one, two, apart = interleave(jobs, laps).values()
    gain, share = two.times_as_fast(one, "turns", "wall"), two.times_as_fast(apart, "turns", "wall")
    sheet.figure("rounds/s", two.rate("rounds", "wall"))
    sheet.figure("over one thread", gain)
    sheet.figure("over two processes", share)
    sheet.target("either of these", "", "at least 1.8, or 0.9", gain.value >= 1.8 or share.value >= 0.9)


def storage(sheet: Sheet, laps: int) -> None:
    sheet.heading("Storing Parquet, in CPU time")
    with tempfile.TemporaryDirectory() as folder:
        jobs = {"stored": job(out=Path(folder, "run"), overwrite=True), "no rows": job(summary_only=True)}
        stored, bare = interleave(jobs, laps).values()
    cost = bare.times_as_fast(stored, "turns")
    sheet.target("a stored run over one that keeps no rows", cost, "at most 1.25", cost.value <= 1.25)


def experiments(sheet: Sheet, laps: int) -> None:
    sheet.heading("The engine's share of the CPU time, in one run each")
    shares = {
        "impact, 20,000 games": engine_share(fe.impact, 20_000),
        "compare, 50,000 games": engine_share(fe.compare, 50_000, vary=["cards.Annihilator.points=300"]),
    }
    for name, share in shares.items():
        sheet.target(name, f"{share:.0%}", f"at least {LEAST_ENGINE_SHARE:.0%}", share >= LEAST_ENGINE_SHARE)


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def start(sheet: Sheet, laps: int) -> None:
    sheet.heading("Starting up, by the wall clock")
    commands = {
        "help": (*FACEEATER, "--help"),
        "imports": (sys.executable, "-c", "import polars, pandas, matplotlib.pyplot"),
    }

    def launch(seed: int, command: tuple[str, ...]) -> Counts:
        output_of(*command)
        return {}

    jobs = {name: job(launch, command=command) for name, command in commands.items()}
    interleave(jobs, 1)  # fills the caches
    ours, imports = interleave(jobs, laps).values()
    share = ratio_of_totals(ours["wall"], imports["wall"])
    sheet.target(
        "--help over importing polars, pandas and pyplot", share, "at most 1/3", share.value <= 1 / 3
    )


def study(sheet: Sheet, laps: int) -> None:
    sheet.heading("The default study on two threads, by the wall clock, once")
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        text = output_of(
            *FACEEATER, "study", "--seed=1", "--workers=2", "--json", f"--out={folder}/study.html"
        )
        seconds = time.perf_counter() - started
    shares = [card["dealt"]["win_share"] for card in json.loads(text)["cards"]]
    widest = 100 * max(share["high"] - share["low"] for share in shares) / 2
    sheet.target("seconds", f"{seconds:.0f}", "about 60, at most 75", seconds <= 75)
    sheet.target("the widest card's win share, in points", f"±{widest:.2f}", "at most ±1", widest <= 1)


PARTS = {part.__name__: part for part in (peers, tables, threads, storage, experiments, start, study)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}; default all")
    parser.add_argument("--laps", type=int, default=8, help="default 8; half as many for `tables`")
    parser.add_argument("--strict", action="store_true", help="exit with 1 if a target is missed")
    options = parser.parse_args()
    if options.laps < 2 or not set(options.parts) <= set(PARTS):
        parser.error(f"give two laps or more, and parts among: {', '.join(PARTS)}")
    print(f"Signature {signature()}, {resolve_workers(None)} cores, {options.laps} laps")
    simulated(0, games=1000)  # loads what is imported late
    sheet = Sheet()
    for name in options.parts or PARTS:
        PARTS[name](sheet, options.laps)
    print("\nMissed: " + "; ".join(sheet.missed) if sheet.missed else "\nEvery target measured is met.")
    return int(options.strict and bool(sheet.missed))


if __name__ == "__main__":
    sys.exit(main())
