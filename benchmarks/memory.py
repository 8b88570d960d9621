"""Peak memory, time and disk of `simulate --out` and `report`, at one size and at ten times that size.

    python benchmarks/memory.py [--games 1000000] [--workers 2] [--record plays]

The larger default run writes about a gigabyte to the temporary folder. Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

MOST_MEMORY_RATIO = 1.3
MOST_TIME_RATIO = 11
MOST_PEAK_MB = 1000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float


def measure(*words: object) -> Cost:
    """Run one command in a process of its own."""
    started = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", "faceeater", *map(str, words)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"faceeater {words[0]} failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak / 1e6)


def measure_size(games: int, workers: int, record: str | None) -> dict[str, Cost]:
    """Simulate and report `games`, and print what they took."""
    with tempfile.TemporaryDirectory() as scratch:
        out, recording = Path(scratch, "run"), ["--record", record] if record else []
        costs = {
            "simulate": measure(
                "simulate", "--games", games, "--seed", 1, "--workers", workers, "--out", out, *recording
            )
        }
        files = [path.stat().st_size for path in out.rglob("*") if path.is_file()]
        rounds = json.loads((out / "run.json").read_text())["result"]["rounds"]
        costs["report"] = measure("report", out, "--out", Path(scratch, "report.html"))
    print(f"{games:,} games, {rounds:,} rounds")
    print(
        f"  on disk   {sum(files) / 1e6:,.0f} MB in {len(files):,} files, {sum(files) / rounds:.1f} B a round"
    )
    for name, cost in costs.items():
        print(
            f"  {name:9} {cost.seconds:.1f} s ({cost.cpu_seconds:.1f} s of CPU), peak {cost.peak_mb:.0f} MB"
        )
    return costs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1_000_000, help="the smaller size")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--record", choices=["plays"])
    arguments = parser.parse_args()
    small, large = (
        measure_size(factor * arguments.games, arguments.workers, arguments.record) for factor in (1, 10)
    )
    all_met = True
    for name, cost in large.items():
        memory, duration = cost.peak_mb / small[name].peak_mb, cost.seconds / small[name].seconds
        met = memory <= MOST_MEMORY_RATIO and duration <= MOST_TIME_RATIO and cost.peak_mb < MOST_PEAK_MB
        all_met &= met
        print(
            f"{name}: {memory:.2f} times the memory (at most {MOST_MEMORY_RATIO}), "
            f"{duration:.1f} times the time (at most {MOST_TIME_RATIO}): {'met' if met else 'MISSED'}"
        )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
