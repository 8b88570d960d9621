"""How often `playtests` matches a simulated sheet to its own table, and how often it calls it unlike that.

    python benchmarks/playtest_matching.py              # 400 sheets from each table, for each kind of sheet
    python benchmarks/playtest_matching.py --files 25   # fewer, each through a CSV file and the whole command

No two sheets share a game, and none shares one with the games that its ranges come from.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

import faceeater as fe
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.playtests.command import DEFAULT_GAMES, measure_tables
from faceeater.analysis.playtests.ranges import OF_PLAY
from faceeater.analysis.playtests.records import PoolWork, Shape
from faceeater.analysis.playtests.statistics import ratios, sums_by_game
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.policy import PANEL, load_policy
from faceeater.simcore.stats.estimates import Sums
from faceeater.simcore.stats.text import format_estimate

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from score_sheets import simulated_sheet


def shape(players=4, rounds=3, extras=False):
    return Shape(players, rounds, rounds == 3, extras, extras, False)


KINDS = {
    "3 games": {shape(): 3},
    "10 games": {shape(): 10},
    "30 games": {shape(): 30},
    "100 games": {shape(): 100},
    "200 games": {shape(): 200},
    "30 games of 3 to 5 players, 8 unfinished, half with who set down and went out": {
        shape(3): 7,
        shape(4, extras=True): 10,
        shape(5, extras=True): 5,
        shape(4, 2): 5,
        shape(5, 1): 3,
    },
}
SEEDS = 4  # each with ranges of its own


def sheets_from(table, shapes, count, runner):
    """[count, K]: the statistics of so many sheets."""
    sums, first = 0, 0
    for each, games in shapes.items():
        work = PoolWork(fe.Scenario(players=each.players, policies=table))
        numbers = range(first, first := first + round(1.3 * count * games) + 100)  # some will be void
        rows = sums_by_game(runner.play(work, numbers, table).like(each))[: count * games]
        sums = sums + rows.reshape(count, games, *rows.shape[1:]).sum(axis=1)
    return ratios(sums)


def in_bulk(shapes, count):
    for seed in range(SEEDS):
        stick = measure_tables(
            fe.Scenario(), list(map(load_policy, PANEL)), shapes, DEFAULT_GAMES, Runner(seed)
        )
        for at, table in enumerate(PANEL):
            for sheet in sheets_from(table, shapes, count // SEEDS, Runner(100 + 10 * seed + at)):
                unlike = (stick.outside(sheet, table) & OF_PLAY).any()
                yield (
                    table,
                    stick.distances(sheet).argmin() == at,
                    unlike,
                    not stick.could_be_closest(sheet, table),
                )


def through_files(games, count):
    with tempfile.TemporaryDirectory() as folder, notes_off():
        for seed in range(count):
            for at, table in enumerate(PANEL):
                simulated_sheet(policy=table, games=games, seed=1000 + 10 * seed + at).write_csv(
                    f"{folder}/a.csv"
                )
                found = fe.playtests(f"{folder}/a.csv", games=1000, seed=seed).summary
                fit = next(fit for fit in found.tables if fit.table == table)
                yield table, found.closest_table == table, fit.unlike, not fit.could_be_closest


def report(kind, trials):
    tables, *outcomes = map(np.array, zip(*trials, strict=True))
    print(f"\n{kind}: matched; called unlike its own table; its own table ruled out")
    for name, rows in {**{table: tables == table for table in PANEL}, "all": tables != ""}.items():
        shares = (format_estimate(Sums.of(outcome[rows]).share(), percent=True) for outcome in outcomes)
        print(f"  {name:9} {rows.sum():5,} sheets  " + "".join(f"{share:28}" for share in shares), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sheets", type=int, default=400)
    parser.add_argument("--files", type=int)
    parser.add_argument("--games", type=int, default=30, help="In each file.")
    parser.add_argument("--only", type=int, nargs="+", help="Kinds of sheet, from 1.")
    asked = parser.parse_args()
    if asked.files:
        report(f"{asked.games} games, through files", through_files(asked.games, asked.files))
    else:
        for number, (kind, shapes) in enumerate(KINDS.items(), 1):
            if not asked.only or number in asked.only:
                report(kind, in_bulk(shapes, asked.sheets))
