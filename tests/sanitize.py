"""Puts both engines through varied games, for `make sanitize`. A sanitizer's first finding ends the run.

FaceEater's case N is a scenario of each mix, drawn with N as the seed, as in the referee's sweep.
"""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from varied import MIXES

from faceeater.simcore.engine import _engine
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import load_cases
from faceeater.simcore.mrface import _mrface
from faceeater.simcore.mrface import engine as mrface
from faceeater.simcore.mrface.game import MAX_PLAYERS, MIN_PLAYERS, PEOPLE_PRESETS, TIE_BREAKS, Game, Rules
from faceeater.simcore.running.batches import resolve_workers
from faceeater.simcore.scenario.scenario import Scenario

GAMES_PER_CASE = 40
SITUATIONS = Path(__file__).parent / "situations"


def require_sanitizers():
    """A plain build would pass, and prove nothing."""
    for module in (_engine, _mrface):
        binary = Path(module.__file__).read_bytes()
        if b"__asan_report" not in binary or b"__ubsan_handle" not in binary:
            sys.exit(f"{module.__file__} was built without the sanitizers. Run: make sanitize")


def play_faceeater(case):
    return sum((play_mix(case, draw) for draw in MIXES.values()), Counter())


def play_mix(case, draw):
    rng = random.Random(case)
    scenario = draw(rng)
    baseline = rng.choice([None, None, Scenario(players=scenario.players)])
    engine = Engine(scenario, paired_with=baseline)
    games = GAMES_PER_CASE // len(MIXES)
    chunk = engine.play(case, range(games), hands=case % 2 == 0, record_plays=case % 3 == 0)
    Engine(scenario).play(case, range(2), worth=True)
    engine.events(case, 0)
    if case % 5 == 0:
        card = rng.choice([card.name for card in scenario.cards if card.is_power])
        banned = Engine(scenario, banned=(card, 1), paired_with=baseline, checked=True, peeking=True)
        banned.play(case, range(1))
        if case % 2 == 0:
            banned.play_again(
                case, chunk, np.arange(1), [each.name for each in scenario.cards].index(card), 1
            )
    return Counter({"FaceEater games": games, "event logs": 1, "audited games": case % 5 == 0})


def play_mrface(case):
    rng = random.Random(case)
    rules = Rules(
        laps=rng.randint(1, 8),
        decoy_points=rng.randint(0, 2),
        tie_breaks=tuple(rng.sample(TIE_BREAKS, rng.randint(0, len(TIE_BREAKS)))),
        sudden_death_faces=rng.choice([0, 1, 20]),
    )
    people = rng.choice(list(PEOPLE_PRESETS.values()))
    accuracy = rng.choice([0, 1, rng.random()])
    engine = mrface.Engine(Game(rng.randint(MIN_PLAYERS, MAX_PLAYERS), accuracy, people, rules))
    engine.play(case, range(10 * GAMES_PER_CASE))
    engine.final_table(case, 0)
    return Counter({"Mr. Face games": 10 * GAMES_PER_CASE})


def judge(path):
    return Counter({"situations": len([run_situation(case.situation) for case in load_cases(path)])})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="how many games of each engine")
    parser.add_argument("--case", type=int, default=0, help="the first case")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    require_sanitizers()
    cases = range(options.case, options.case - (-options.games // GAMES_PER_CASE))
    jobs = {judge: sorted(SITUATIONS.rglob("*.toml")), play_mrface: cases[::10], play_faceeater: cases}
    with ThreadPoolExecutor(resolve_workers(options.workers)) as pool:
        for job, inputs in jobs.items():
            for what, count in sum(pool.map(job, inputs), Counter()).items():
                print(f"{count:12,} {what}", flush=True)
    print("The sanitizers found nothing.")


if __name__ == "__main__":
    main()
