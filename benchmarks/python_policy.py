"""Games a second with one seat that decides in Python, on one thread. It fails below the target.

python benchmarks/python_policy.py [--games 5000]
"""

import argparse
import time

import faceeater as fe
from faceeater.analysis.bench import ratio_of_totals
from faceeater.simcore.stats.text import format_estimate

TARGET = 1000
LAPS = 5


def patient(view: fe.View, options: tuple[fe.Option, ...]) -> fe.Option | None:
    choice = view.suggested
    if choice and choice.card == "Terminator" and view.totals[view.seat] - min(view.totals.values()) < 500:
        return None
    return choice


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=5000, help="in each lap")
    games = parser.parse_args().games
    table = fe.Scenario(policies=[patient, "balanced", "balanced", "balanced"])
    fe.simulate(table, games=10)
    seconds = []
    for seed in range(LAPS):
        started = time.process_time()
        fe.simulate(table, games=games, seed=seed, workers=1)
        seconds.append(time.process_time() - started)
    rate = ratio_of_totals([games] * LAPS, seconds)
    print(f"{format_estimate(rate)} games a second of CPU time, in {LAPS} laps; the target is {TARGET:,}.")
    raise SystemExit(rate.low < TARGET)


if __name__ == "__main__":
    main()
