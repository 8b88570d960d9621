"""Checks the shipped `learned` policy against its targets, on seeds that it never trained on.

python benchmarks/learned_player.py [CHECK ...]

All of them take about ten minutes of one core. The exit status is 1 if a target is missed.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np

import faceeater as fe
from faceeater.analysis.experiment.adapting.seats import adapt
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.strategy.training import chances
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.policy import preset_names
from faceeater.simcore.stats.estimates import Estimate, Sums
from faceeater.simcore.stats.text import format_estimate

Lines = Iterator[tuple[bool, str]]

UNSEEN_CALLS = ["two straights of four", "one set of four and one run of three", "two sets of four"]
AMBUSH = {"copies": 2, "effects": [{"do": "score", "who": "target", "points": "600 if target.down else 50"}]}


def percent(share: Estimate) -> str:
    return format_estimate(share, percent=True)


def ladder() -> Lines:
    """One seat against three `expert`, and three `balanced`."""
    shares = fe.tournament(
        policy="learned", against="expert,balanced", games=200_000, seed=201
    ).summary.against
    for field, target in (("expert", 0.33), ("balanced", 0.32)):
        share = shares["learned"][field]
        yield share.value >= target, f"against {field}: {percent(share)} of 200,000; target {target:.0%}"


def tables() -> Lines:
    """Against every preset that does not search, at every size, on the default call and on unseen ones."""
    fields = [name for name in preset_names() if name not in ("learned", "search")]
    for players in range(2, 7):
        for label, calls in (("default call", None), ("unseen calls", UNSEEN_CALLS)):
            played = fe.tournament(
                policy="learned", against=fields, players=players, call=calls, games=3_000, seed=202
            )
            field, share = min(played.summary.against["learned"].items(), key=lambda each: each[1].low)
            yield (
                share.low > 1 / players,
                f"{players} players, {label}: at least {percent(share)}, against {field}",
            )


def search() -> Lines:
    """One `search` seat against a table of it."""
    played = fe.tournament(policy="search", against="learned", games=1_500, seed=203)
    share = played.summary.against["search"]["learned"]
    yield share.value < 0.27, f"search wins {percent(share)} of 1,500; target under 27%"


def reply() -> Lines:
    """A best reply, trained for a million games."""
    [found] = fe.train(against="learned", games=1_000_000, confirm=60_000, seed=204).summary.confirmations
    yield found.trained.value < 0.28, f"the reply wins {percent(found.trained)} of 60,000; target under 28%"


def false_cure() -> Lines:
    """Soul-Snatcher on one's own turn only, after the default adaptation."""
    scenario = fe.Scenario(policies="learned", rulings={"soul_snatcher": "own_turn"})
    started = time.process_time()
    adapt(scenario, None, Runner(205, workers=1))
    seconds = time.process_time() - started
    yield seconds <= 40, f"adapting takes {seconds:.0f} s of one core; target 20 s of two"
    weighed = fe.impact(scenario, card="Soul-Snatcher", removed_games=0, also_under=(), seed=205, workers=1)
    [card] = weighed.summary.cards
    yield card.verdict == "too strong", f"Soul-Snatcher is {card.verdict}. {card.reason}"


def moment() -> Lines:
    """A card that scores 600 on an opponent who is down, and 50 on any other."""
    planted = fe.Scenario(policies="learned", cards={"Ambush": AMBUSH})
    for label, scenario, finds in (
        ("balanced", planted.changed({"policies": "balanced"}), False),
        ("learned at first sight", planted, None),
        ("learned, adapted", adapt(planted, None, Runner(206)).scenario, True),
    ):
        engine, timely, plays = Engine(scenario), np.zeros(2_000), np.zeros(2_000)
        for game in range(len(plays)):
            down: set[int] = set()
            for event in engine.events(206, game):
                down = set() if event["event"] == "round" else down
                down |= {event["seat"]} if event["event"] == "set_down" else set()
                if event["event"] == "play" and event["card"] == "Ambush":
                    plays[game] += 1
                    timely[game] += event["on"] in down
        share = Sums.of(timely, plays).share()
        met = finds is None or (share.low > 2 / 3 if finds else share.high < 1 / 2)
        yield met, f"{label} waits for the moment in {percent(share)} of {plays.sum():,.0f} plays"


def calibration() -> Lines:
    """The critic's chances at a table of `learned`, against how often those seats won."""
    stated, won, counts = np.zeros((3, 6_000, 10))
    table = fe.Scenario(policies="learned")
    for game in range(len(stated)):
        *during, result = (chance.shares for chance in chances(table, 207, game)[1])
        shares = np.array(during)
        tenths = np.minimum(shares * 10, 9).astype(int).ravel()
        stated[game] = np.bincount(tenths, shares.ravel(), 10)
        won[game] = np.bincount(tenths, np.tile(result, len(shares)), 10)
        counts[game] = np.bincount(tenths, minlength=10)
    for tenth in range(10):
        said, came = stated[:, tenth].sum() / counts[:, tenth].sum(), Sums.of(won[:, tenth], counts[:, tenth])
        yield abs(came.value - said) <= 0.03, f"said {said:.1%}, won {percent(came.share())}, in 6,000 games"


def threads() -> Lines:
    """Training on two threads against one. It needs two idle cores; speed.py times play."""

    def seconds(workers: int, seed: int) -> float:
        started = time.perf_counter()
        adapt(fe.Scenario(policies="learned"), 10_000, Runner(seed, workers), force=True)
        return time.perf_counter() - started

    ratios = [seconds(1, seed) / seconds(2, seed) for seed in range(5)]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f} in {len(ratios)} laps"
    yield (
        median(ratios) >= 1.8,
        f"two threads train {median(ratios):.2f} times as fast ({spread}); target 1.8",
    )


CHECKS: dict[str, Callable[[], Lines]] = {
    check.__name__: check
    for check in (ladder, tables, search, reply, false_cure, moment, calibration, threads)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=", ".join(CHECKS))
    names = parser.parse_args().checks or list(CHECKS)
    if unknown := set(names) - set(CHECKS):
        parser.error(f"no such check: {', '.join(sorted(unknown))}")
    all_met = True
    for name in names:
        print(CHECKS[name].__doc__)
        with notes_off():
            for met, line in CHECKS[name]():
                print(f"  {'met   ' if met else 'MISSED'} {line}", flush=True)
                all_met &= met
    return int(not all_met)


if __name__ == "__main__":
    sys.exit(main())
