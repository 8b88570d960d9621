"""Every speed target, as a ratio within one run: `make bench`, or `make bench ARGS="peers threads"`.

The two sides of a ratio are timed in turn, lap after lap, and the interval is a 95% one from the spread
between laps. FaceEater is timed through its public functions, with the tables filled. A target is met or
missed by the value. Run it on an idle machine.
"""

import argparse
import re
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from builds import Build
from timing import Counts, Job, Sheet, interleave

LAP_GAMES = 20_000
COOKBOOK = Path(__file__).parents[2] / "docs" / "cards.md"
COMPOSED = (
    "Toll", "Cutpurse", "Hot Potato", "Crown Tax", "Audit",
    "Hiccups", "Bunker", "Helmet", "Underdog", "Fair Trade",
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
    bench.sheet.at_least("turns/s over crazy_eights' turns/s", ours.times_as_fast(eights, "turns"), 1)


def release(bench: Bench) -> None:
    bench.sheet.heading("One thread against the release, in CPU time")
    jobs = {
        "before": simulating(bench.release),
        "now": simulating(bench.ours),
        "learned": simulating(bench.ours, LAP_GAMES // 4, policy="learned"),
    }
    before, now, learned = interleave(jobs, bench.laps).values()
    if before["turns"] != now["turns"]:
        sys.exit("The two builds played different games.")
    bench.sheet.at_least("rounds/s on the same games", now.times_as_fast(before, "rounds"), 1.5)
    bench.sheet.at_least("a table of learned, over balanced", learned.times_as_fast(before, "rounds"), 1 / 3)


def impact(bench: Bench) -> None:
    bench.sheet.heading("impact against the release, in CPU time")

    def weighing(build: Build) -> Job:
        def job(seed: int) -> Counts:
            sizes = {"games": 20_000, "banned_games": 10_000, "removed_games": 1000}
            reply = build.run("impact", seed=seed, workers=1, also_under="none", **sizes)
            worths = [card["banned"]["when_held"] for card in reply.pop("data")["cards"] if card["banned"]]
            return {"runs": 1, "figures": sum(worth["value"] for worth in worths), **reply}

        return job

    jobs = {"before": weighing(bench.release), "now": weighing(bench.ours)}
    before, now = interleave(jobs, max(2, bench.laps // 2)).values()
    if before["figures"] != now["figures"]:
        sys.exit("The two builds gave different figures.")
    bench.sheet.at_least("impact, for the same figures", now.times_as_fast(before, "runs"), 2.2)


def composed(bench: Bench) -> None:
    bench.sheet.heading("Ten of the cookbook's cards in the deck, in CPU time")
    blocks = re.findall(r"```toml\n(.*?)```", COOKBOOK.read_text(encoding="utf-8"), re.DOTALL)
    cookbook = {name: card for text in blocks for name, card in tomllib.loads(text).get("cards", {}).items()}
    deck = {"cards": {name: cookbook[name] | {"copies": 1} for name in COMPOSED}}
    jobs = {"printed": simulating(bench.ours), "composed": simulating(bench.ours, scenario=deck)}
    printed, designed = interleave(jobs, bench.laps).values()
    bench.sheet.at_most("the cost of a turn", printed.times_as_fast(designed, "turns"), 1.2)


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


PARTS = {part.__name__: part for part in (peers, release, impact, composed, threads, storage)}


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
