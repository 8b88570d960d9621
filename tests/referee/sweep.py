"""Run the referee over varied games: `python tests/referee/sweep.py --games 100000`.

Case N of a mix is one scenario, drawn with N as the seed, and a few of its games. Half of the games vary the
printed game, and half have designs in the card language. `--mix M --case N --game G` shows one. After a
change to how cards are answered, run `--mix crossed` too: its games are thick with long exchanges.
After one to any other part of the card language, run `--mix tabletop`.
"""

import argparse
import gc
import os
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

import varied
from crossings import crossed_scenario
from tabletop import tabletop_scenario

from faceeater.simcore.engine.playing import Engine
from referee.coverage import crossing_table, crossings
from referee.game import follow_game
from referee.log import Objection
from referee.settings import Settings
from referee.tables import compare_tables

GAMES_PER_CASE = 5
MIXES = varied.MIXES | {"crossed": crossed_scenario, "tabletop": tabletop_scenario}


def check_game(scenario, engine, seed, game, settings=None, tables=True):
    """Referee one game's log, then the tables of the same game. Raises `Objection`."""
    settings = settings or Settings(scenario.to_dict())
    events = engine.events(seed, game)
    result = follow_game(settings, events)
    if tables:
        chunk = engine.play(seed, range(game, game + 1), hands=True)
        compare_tables(result, chunk, settings.calls, [card.name for card in scenario.cards])
    return result, events


def check_case(case, mix="printed", games=GAMES_PER_CASE):
    """Returns the objections to this case's games, and a tally of what they covered, `crossings` too."""
    scenario = MIXES[mix](random.Random(case))
    engine, settings = Engine(scenario), Settings(scenario.to_dict())
    objections, tally = [], Counter()
    for game in range(games):
        # The tables cost a second playing of the game, and the bots think long over the tabletop designs.
        tables = mix != "tabletop" or game == 0
        try:
            result, events = check_game(scenario, engine, case, game, settings, tables)
        except Objection as objection:
            objections.append(f"--mix {mix} --case {case} --game {game}: {objection}")
            continue
        tally["games agreed"] += 1
        if mix == "tabletop":
            tally.update(crossings(settings, events, [kind_of(policy) for policy in scenario.policies]))
        for played in result.rounds:
            tally.update({"turns": played.turns, "exchanges": played.table.exchanges, **played.table.judged})
            tally[f"rounds ended as {played.table.ending}"] += 1
    return objections, tally


def kind_of(policy):
    if policy.settings["search.rollouts"]:
        return "search"
    return "learned" if policy.learns else policy.settings["style"]


def show(mix, case, game, lines):
    scenario = MIXES[mix](random.Random(case))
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


def sweep(mixes, cases, games, workers):
    failures, tally = 0, Counter()
    # A game's log is thousands of short-lived objects, which the collector would look over again and again.
    with ProcessPoolExecutor(workers, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        for objections, covered in pool.map(
            check_case, *zip(*product(cases, mixes, [games]), strict=True), chunksize=10
        ):
            failures += len(objections)
            tally += covered
            for objection in objections:
                print(objection, flush=True)
    crossed = Counter({what: tally.pop(what) for what in list(tally) if isinstance(what, tuple)})
    for what, count in sorted(tally.items()):
        print(f"{count:12,} {what}")
    if crossed:
        print(*crossing_table(crossed), sep="\n")
    print(f"{failures:12,} disagreements")
    return int(failures > 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="how many games to check")
    parser.add_argument("--mix", choices=MIXES, help="only this mix")
    parser.add_argument("--case", type=int, default=0, help="the first case")
    parser.add_argument("--per-case", type=int, default=GAMES_PER_CASE, help="how many games of each case")
    parser.add_argument("--game", type=int, help="show this game of the case, up to the objection")
    parser.add_argument("--lines", type=int, default=20, help="how many events to show")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.game is not None:
        return show(options.mix or "printed", options.case, options.game, options.lines)
    mixes = [options.mix] if options.mix else list(varied.MIXES)
    cases = -(-options.games // (options.per_case * len(mixes)))
    return sweep(mixes, range(options.case, options.case + cases), options.per_case, options.workers)


if __name__ == "__main__":
    sys.exit(main())
