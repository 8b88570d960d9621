"""The engine's share of `impact`'s and `compare`'s time, how their memory grows, and what weighing costs.

    python benchmarks/experiment_costs.py [--games 50000]

Time is CPU time on one thread, after the imports. Memory is each command's peak, in a process of its own.
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from memory import MOST_MEMORY_RATIO, measure

import faceeater as fe
from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.engine.playing import Engine

LEAST_ENGINE_SHARE = 0.8
MOST_FOR_WORTH = 1.5  # times a plain run


def engine_share(command: Callable[..., object], games: int, **arguments: Any) -> float:
    """The CPU time inside `Engine.play`, over all the CPU time of the command."""
    play, inside = Engine.play, 0.0

    def timed(*positional: Any, **named: Any) -> Chunk:
        nonlocal inside
        started = time.thread_time()
        chunk = play(*positional, **named)
        inside += time.thread_time() - started
        return chunk

    command(games=10, seed=1, **arguments)  # loads what is imported late
    with patch.object(Engine, "play", timed):
        started = time.process_time()
        command(games=games, seed=1, workers=1, **arguments)
        return inside / (time.process_time() - started)


def cost_of_worth(games: int) -> float:
    """The CPU time of a run that weighs the cards, over that of a plain one. Each is the best of three."""

    def seconds(**arguments: Any) -> float:
        started = time.process_time()
        fe.simulate(games=games, seed=1, workers=1, **arguments)
        return time.process_time() - started

    plain, weighing = zip(*((seconds(), seconds(record="worth")) for _ in range(3)), strict=True)
    return min(weighing) / min(plain)


def points_grid(variants: int) -> str:
    return "--vary=cards.Annihilator.points=" + ",".join(str(600 + step) for step in range(variants))


def memory_growth(games: int) -> float:
    """Print the peaks, and return the largest growth with the games."""
    impact = ("impact", "--also-under=none", "--banned-games=2000", "--removed-games=500", "--games")
    quick = ("impact", "--quick", "--also-under=none", "--games")
    growths = {
        "impact, ten times the games": [(*impact, factor * games) for factor in (1, 10)],
        "impact --quick, ten times the games": [(*quick, factor * games) for factor in (1, 10)],
        "compare, ten times the games": [("compare", points_grid(1), "--games", f * games) for f in (1, 10)],
    }
    ratios = []
    for name, commands in growths.items():
        small, large = (measure(*words, "--seed=1", "--workers=2").peak_mb for words in commands)
        ratios.append(large / small)
        print(f"{name:36} {small:.0f} MB, then {large:.0f} MB")
    few, many = (
        measure("compare", points_grid(n), "--games", games // 20, "--workers=2").peak_mb for n in (20, 200)
    )
    print(f"{'compare, 20 and 200 variants':36} {few:.0f} MB, then {many:.0f} MB, with their results")
    return max(ratios)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=50_000)
    games = parser.parse_args().games
    growth = memory_growth(games)  # first, because a child's peak starts from its parent's size
    shares = {
        "impact": engine_share(fe.impact, games),
        "compare, one variant": engine_share(fe.compare, games, vary=["cards.Annihilator.points=300"]),
        "compare --rulings": engine_share(fe.compare, games // 2, rulings=True),
    }
    for name, share in shares.items():
        print(f"{name:36} {share:.0%} in the engine")
    worth = cost_of_worth(games)
    print(f"{'simulate --record worth':36} {worth:.2f} times a plain run")
    return int(
        min(shares.values()) < LEAST_ENGINE_SHARE or growth > MOST_MEMORY_RATIO or worth > MOST_FOR_WORTH
    )


if __name__ == "__main__":
    sys.exit(main())
