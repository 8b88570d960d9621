"""Run the referee over varied games: `python tests/referee/sweep.py --games 100000`.

Case N is one scenario, drawn with N as the seed, and a few of its games. `--case N --game G` shows one.
"""

import argparse
import os
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from varied import varied_scenario

from faceeater.simcore.engine import Engine
from referee.brute_force import TooManyWaysError
from referee.game import follow_game
from referee.log import Objection
from referee.tables import compare_tables

GAMES_PER_CASE = 5


def scenario_of(case):
    return varied_scenario(random.Random(case))


def check_game(scenario, engine, seed, game):
    """Referee one game's log, then the tables of the same game. Raises `Objection`."""
    plain = scenario.to_dict()
    result = follow_game(plain, engine.events(seed, game))
    chunk = engine.play(seed, range(game, game + 1), hands=True)
    compare_tables(result, chunk, plain["calls"], [card.name for card in scenario.cards])
    return result


def check_case(case):
    """Returns the objections to this case's games, and a tally of what they covered."""
    scenario = scenario_of(case)
    engine = Engine(scenario)
    objections, tally = [], Counter()
    for game in range(GAMES_PER_CASE):
        try:
            result = check_game(scenario, engine, case, game)
        except Objection as objection:
            objections.append(f"--case {case} --game {game}: {objection}")
            continue
        except TooManyWaysError:
            tally["games not judged: too many ways to meld for brute force"] += 1
            continue
        tally["games agreed"] += 1
        for played in result.rounds:
            tally.update({"turns": played.turns, "exchanges": played.table.exchanges})
            tally[f"rounds ended as {played.table.ending}"] += 1
    return objections, tally


def show(case, game, lines):
    scenario = scenario_of(case)
    engine = Engine(scenario)
    print(scenario.changed({"seed": case}).to_toml())
    try:
        check_game(scenario, engine, case, game)
    except Objection as objection:
        end = objection.position
        for event in engine.events(case, game)[max(0, end - lines) : end + 3]:
            print({key: value for key, value in event.items() if value not in (None, [])})
        print(objection)
        return 1
    print("The referee agrees.")
    return 0


def sweep(cases, workers):
    failures, tally = 0, Counter()
    with ProcessPoolExecutor(workers) as pool:
        for objections, covered in pool.map(check_case, cases, chunksize=10):
            failures += len(objections)
            tally += covered
            for objection in objections:
                print(objection, flush=True)
    for what, count in sorted(tally.items()):
        print(f"{count:12,} {what}")
    print(f"{failures:12,} disagreements")
    return int(failures > 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="how many games to check")
    parser.add_argument("--case", type=int, default=0, help="the first case")
    parser.add_argument("--game", type=int, help="show this game of the case, up to the objection")
    parser.add_argument("--lines", type=int, default=20, help="how many events to show")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.game is not None:
        return show(options.case, options.game, options.lines)
    return sweep(range(options.case, options.case - (-options.games // GAMES_PER_CASE)), options.workers)


if __name__ == "__main__":
    sys.exit(main())
