"""Every speed target, as a ratio within one run: `make bench`, or `make bench ARGS="peers threads"`.

The two sides of a ratio are timed in turn, lap after lap, and the interval is a 95% one from the spread
between laps. FaceEater is timed through its public functions, with the tables filled. A target is met or
missed by the value. Run it on an idle machine.
"""

import argparse
import sys
import tempfile
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any

from builds import Build
from commands import time_commands
from timing import Counts, Job, Sheet, interleave

from faceeater.analysis.bench import ratio_of_totals

LAP_GAMES = 20_000
WANTED_REACH = 0.005
IDLE_RULE = {
    "when": "round_start",
    "only_if": "me.cards > 99",
    "effects": [{"do": "score", "who": "me", "points": 5}],
}
COOKBOOK = Path(__file__).parents[2] / "simcore" / "game" / "cookbook" / "cookbook.toml"
TOLL = {
    "numbers": {"rate": 50},
    "answered_like": "Annihilator",
    "effects": [{"do": "score", "who": "target", "points": "rate * each.cards"}],
}
COMPOSED = (
    "Toll", "Cutpurse", "Hot Potato", "Crown Tax", "Audit",
    "Hiccups", "Bunker", "Helmet", "Underdog", "Fair Trade",
)  # fmt: skip
EDITS = (
    "Annihilator.points=300", "Soul-Snatcher.timing=own_turn", "Cosmic Chicken.points=-300",
    "Terminator.only_if=me.down", "Plague.points=200", "Minus 200 Points.points=-400",
    "Politician.points=100", "Alien Probe.points=150",
)  # fmt: skip


@dataclass(frozen=True)
class Bench:
    sheet: Sheet
    laps: int
    ours: Build
    release: Build


def simulating(build: Build, games: int = LAP_GAMES, workers: int = 1, **options: Any) -> Job:
    def job(seed: int) -> Counts:
        reply = build.run("simulate", games=games, seed=seed, workers=workers, **options)
        data = reply.pop("data")
        return {"rounds": data["rounds"], "turns": data["rounds"] * data["turns_per_round"]["value"], **reply}

    return job


def peers(bench: Bench) -> None:
    from peers import crazy_eights, gin_rummy  # late, so that the other parts run without OpenSpiel

    bench.sheet.heading(f"One thread against OpenSpiel {version('open_spiel')}, play alone, in CPU time")
    jobs = {"gin": gin_rummy(200), "ours": simulating(bench.ours), "eights": crazy_eights(5000)}
    gin, ours, eights = interleave(jobs, bench.laps).values()
    bench.sheet.figure("FaceEater, rounds/s", ours.rate("rounds"))
    bench.sheet.figure("FaceEater, turns/s", ours.rate("turns"))
    bench.sheet.figure("gin_rummy with its simple bot, deals/s", gin.rate("rounds"))
    bench.sheet.figure("crazy_eights with five random bots, turns/s", eights.rate("turns"))
    bench.sheet.figure("rounds/s over gin_rummy's deals/s", ours.times_as_fast(gin, "rounds"))
    bench.sheet.figure("turns/s over crazy_eights' turns/s", ours.times_as_fast(eights, "turns"))


def release(bench: Bench) -> None:
    bench.sheet.heading("One thread against the release, in CPU time")
    for policy, games, target in (("balanced", LAP_GAMES, 1.1), ("learned", LAP_GAMES // 4, 1.25)):
        builds = {"before": bench.release, "now": bench.ours}
        jobs = {when: simulating(build, games, policy=policy) for when, build in builds.items()}
        before, now = interleave(jobs, bench.laps).values()
        if before["turns"] != now["turns"]:
            sys.exit("The two builds played different games.")
        bench.sheet.at_least(f"{policy}, on the same games", now.times_as_fast(before, "rounds"), target)


def weighing(bench: Bench) -> None:
    """An interval shrinks as the root of the games, which gives the time to any width from one run."""
    bench.sheet.heading("Weighing the whole deck until the median card is within ±0.5 pp, in CPU time")

    def job_of(build: Build, figure: Callable[[Any], Any], **options: Any) -> Job:
        def job(seed: int) -> Counts:
            reply = build.run("impact", seed=seed, workers=1, also_under="none", **options)
            found = [each for each in map(figure, reply.pop("data")["cards"]) if each]
            reach = median((each["high"] - each["low"]) / 2 for each in found)
            return {"decks": (WANTED_REACH / reach) ** 2, **reply}

        return job

    sizes = {"games": LAP_GAMES, "banned_games": LAP_GAMES, "removed_games": 0}
    jobs = {
        "bans": job_of(bench.release, lambda card: card["banned"] and card["banned"]["when_held"], **sizes),
        "worth": job_of(bench.ours, lambda card: card["worth"], quick=True, games=2 * LAP_GAMES),
    }
    bans, worth = interleave(jobs, max(2, bench.laps // 2)).values()
    bench.sheet.figure("by the release's bans, seconds", bans.seconds_per("decks"))
    bench.sheet.figure("by worth, seconds", worth.seconds_per("decks"))
    bench.sheet.figure("worth, times as fast", worth.times_as_fast(bans, "decks"))
    jobs = {"plain": simulating(bench.ours), "summed": simulating(bench.ours, record="worth")}
    plain, summed = interleave(jobs, bench.laps).values()
    bench.sheet.at_most(
        "the cost of a run that keeps worth's sums", plain.times_as_fast(summed, "turns"), 1.5
    )


def adapting(bench: Bench) -> None:
    bench.sheet.heading("Adapting to one edited card, in CPU time")

    def job_of(build: Build) -> Job:
        def job(seed: int) -> Counts:
            edit = f"cards.{EDITS[seed % len(EDITS)]}"
            reply = build.run("simulate", policy="learned", set=edit, games=4, seed=seed, workers=1)
            return {"edits": 1, "cpu": reply["cpu"]}

        return job

    jobs = {"before": job_of(bench.release), "now": job_of(bench.ours)}
    before, now = interleave(jobs, bench.laps).values()
    bench.sheet.figure("seconds", now.seconds_per("edits"))
    # Of total times: a mean of rates would be mostly that of the edits which need little training.
    bench.sheet.at_least("times as fast as the release", ratio_of_totals(before["cpu"], now["cpu"]), 4)


def designs(bench: Bench) -> None:
    bench.sheet.heading("The cost of a turn over the printed game's, in CPU time")
    cookbook = tomllib.loads(COOKBOOK.read_text(encoding="utf-8"))["cards"] | {"Toll": TOLL}
    deck = {"cards": {name: cookbook[name] | {"copies": 1} for name in COMPOSED}}
    for policy, games in (("balanced", LAP_GAMES), ("learned", LAP_GAMES // 4)):
        scenarios = {"printed": {}, "idle": {"house_rules": {"Idle": IDLE_RULE}}, "composed": deck}
        jobs = {
            name: simulating(bench.ours, games, scenario=scenario, policy=policy, adapt=0)
            for name, scenario in scenarios.items()
        }
        printed, idle, composed = interleave(jobs, bench.laps).values()
        bench.sheet.at_most(
            f"{policy}, a house rule that never fires", printed.times_as_fast(idle, "turns"), 1.03
        )
        bench.sheet.at_most(f"{policy}, ten composed cards", printed.times_as_fast(composed, "turns"), 1.15)


def threads(bench: Bench) -> None:
    bench.sheet.heading("Two threads over one, by the wall clock")

    def training(workers: int) -> Job:
        def job(seed: int) -> Counts:
            reply = bench.ours.run("train", games=LAP_GAMES, confirm=4, seed=seed, workers=workers)
            return {"games": LAP_GAMES, "wall": reply["wall"]}

        return job

    playing = {str(workers): simulating(bench.ours, 4 * LAP_GAMES, workers) for workers in (1, 2)}
    one, two = interleave(playing, bench.laps).values()
    bench.sheet.at_least("in play", two.times_as_fast(one, "turns", "wall"), 1.8)
    one, two = interleave({"one": training(1), "two": training(2)}, max(2, bench.laps // 2)).values()
    bench.sheet.at_least("in training", two.times_as_fast(one, "games", "wall"), 1.8)


def storage(bench: Bench) -> None:
    bench.sheet.heading("Storing Parquet, in CPU time")
    with tempfile.TemporaryDirectory() as folder:
        stored = {"out": f"{folder}/run", "overwrite": True}
        jobs = {
            "no rows": simulating(bench.ours, summary_only=True),
            "rows": simulating(bench.ours, **stored),
            "plays": simulating(bench.ours, record="plays", **stored),
        }
        bare, rows, plays = interleave(jobs, bench.laps).values()
    bench.sheet.figure("a stored run over one that keeps no rows", bare.times_as_fast(rows, "turns"))
    bench.sheet.at_most("--record plays over a stored run", rows.times_as_fast(plays, "turns"), 1.5)


def commands(bench: Bench) -> None:
    bench.sheet.heading("Each command on all cores, by the wall clock, from one run each")
    time_commands(bench.ours)


PARTS = {
    part.__name__: part for part in (peers, release, weighing, adapting, designs, threads, storage, commands)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}; default all")
    parser.add_argument("--release", type=Path, required=True, help="the folder with the release's package")
    parser.add_argument("--laps", type=int, default=8, help="default 8; half as many for the slow parts")
    parser.add_argument("--strict", action="store_true", help="exit with 1 if a target is missed")
    options = parser.parse_args()
    if options.laps < 2 or not set(options.parts) <= set(PARTS):
        parser.error(f"give two laps or more, and parts among: {', '.join(PARTS)}")
    bench = Bench(Sheet(), options.laps, Build(), Build(options.release))
    for build in (bench.ours, bench.release):  # loads what is imported late
        build.run("simulate", games=100)
        build.run("impact", games=100, also_under="none")
    for name in options.parts or PARTS:
        PARTS[name](bench)
    missed = bench.sheet.missed
    print("\nMissed: " + "; ".join(missed) if missed else "\nEvery target measured is met.")
    return int(options.strict and bool(missed))


if __name__ == "__main__":
    sys.exit(main())
