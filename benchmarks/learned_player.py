"""Checks the shipped `learned` policy against its targets, on seeds that it never trained on.

python benchmarks/learned_player.py [CHECK ...]

All of them take about twenty minutes of one core. The exit status is 1 if a target is missed.

Why adapting is a pilot and eight short trainings, as measured against 60,000 games of plain training:

- For one edited card it was 4 to 23 times as fast, and its seat led by 0.5 pp (0.1 to 1.0) to 1.0 pp (0.5 to
  1.4), over 24,000 deals.
- For tests/edition.toml it took about as long. Its lead ran from -0.5 pp (-1.3 to 0.3) at three players to
  2.3 pp (1.6 to 3.0) at four, over 8,192 deals of one seed. The lessons' lengths were chosen on that edition,
  and another plain training can move a lead by 1 pp.
- Of the planted cards' plays, 12 to 19% waited for their moment at first sight, and 55 to 89% once adapted
  (ten seeds of 800 games, each ±3 pp). None can reach 100%, since a round may end before the moment comes.
"""

import argparse
import sys
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import faceeater as fe
from faceeater.analysis.experiment.adapting.curriculum import self_play
from faceeater.analysis.experiment.adapting.lessons import Duel
from faceeater.analysis.experiment.adapting.seats import ADAPT_GAMES, adapt, forget
from faceeater.analysis.experiment.adapting.trainer import Method, Trainer
from faceeater.analysis.experiment.runner import Runner, engine_for
from faceeater.analysis.strategy.training import chances
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.policy import preset_names
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.scenario.weights import Weights
from faceeater.simcore.stats.estimates import Estimate, Sums
from faceeater.simcore.stats.text import format_estimate

Lines = Iterator[tuple[bool, str]]

UNSEEN_CALLS = ["two straights of four", "one set of four and one run of three", "two sets of four"]
WAITING_GAMES = 800
EDITION = Path(__file__).parents[1] / "tests" / "edition.toml"


def scoring(who: str, points: str) -> dict[str, Any]:
    return {"copies": 2, "effects": [{"do": "score", "who": who, "points": points}]}


# Each card, and its moment: an event, the key of the play that names whose it is, and how many of them.
PLANTED = {
    "Ambush": (scoring("target", "600 if target.down else 50"), ("set_down", "on", 1)),
    "Nest Egg": (scoring("me", "-500 if me.down else -50"), ("set_down", "seat", 1)),
    "Grudge": (scoring("target", "600 if me.turns >= 2 else 50"), ("turn_end", "seat", 2)),
}
# Each edit, and the card that it is about.
EDITS: dict[str, tuple[dict[str, Any], str]] = {
    "Ambush": ({"cards": {"Ambush": PLANTED["Ambush"][0]}}, "Ambush"),
    "Soul-Snatcher on one's own turn": ({"rulings.soul_snatcher": "own_turn"}, "Soul-Snatcher"),
    "Terminator capped at 400": ({"cards.Terminator.penalty": "min(pool, 400)"}, "Terminator"),
}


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
    scenario = edited("Soul-Snatcher on one's own turn")
    weighed = fe.impact(scenario, card="Soul-Snatcher", removed_games=0, also_under=(), seed=205, workers=1)
    [card] = weighed.summary.cards
    yield card.verdict == "too strong", f"Soul-Snatcher is {card.verdict}. {card.reason}"


def edited(edit: str) -> fe.Scenario:
    return fe.Scenario(policies="learned").changed(EDITS[edit][0])


def plainly_trained(scenario: fe.Scenario, games: int, runner: Runner) -> Weights:
    learned = scenario.policies[0]
    assert learned.weights
    method = Method.of(games, learned.weights)
    trainer = Trainer(learned.weights, scenario, self_play(scenario, learned), method)
    deque(trainer.run(games, runner, "Training"), maxlen=0)
    return trainer.weights("plain")


def against_plain(scenario: fe.Scenario, seeds: range, deals: int) -> tuple[float, float, Estimate]:
    """The seconds of adapting and of plain training on 60,000 games, and the adapted seat's lead."""
    seconds, leads = np.zeros(2), []
    for seed in seeds:
        forget()
        runner, learned, started = Runner(seed, workers=1), scenario.policies[0], time.process_time()
        adapted = adapt(scenario, None, runner).scenario.policies[0]
        between = time.process_time()
        plain = plainly_trained(scenario, ADAPT_GAMES, runner)
        seconds += between - started, time.process_time() - between
        duel = Duel.of(scenario, adapted, replace(learned, weights=plain))
        leads += runner.with_seed(208 + seed).stream(duel, range(deals), 1_000, "Duel")
    return seconds[0] / len(seeds), seconds[1] / len(seeds), Sums.of(np.concatenate(leads).ravel()).mean()


def adapting() -> Lines:
    """Adapting to one edited card, against plain training: in time, and head to head."""
    for edit in EDITS:
        seconds, plain, lead = against_plain(edited(edit), range(1, 4), 8_000)
        yield plain >= 4 * seconds, f"{edit}: {seconds:.1f} s, {plain / seconds:.1f} times as fast; target 4"
        yield lead.high > 0, f"{edit}: a seat wins {percent(lead)} more, in 24,000 deals played both ways"


def edition() -> Lines:
    """The same for a whole edition, at several sizes of table."""
    for players in (2, 3, 4, 6):
        table = load_scenario(EDITION).changed({"players": players, "policies": "learned"})
        seconds, plain, lead = against_plain(table, range(1, 2), 8_192)
        yield seconds <= 1.5 * plain, f"{players} players: {seconds:.0f} s, against {plain:.0f}"
        yield lead.high > 0, f"{players} players: a seat wins {percent(lead)} more, in 8,192 deals"


def waiting(scenario: fe.Scenario, name: str, games: int) -> Estimate:
    """The share of a planted card's plays that come at its moment."""
    engine, timely, plays = engine_for(scenario), np.zeros(games), np.zeros(games)
    for game in range(games):
        seen: Counter[tuple[str, int]] = Counter()
        for event in engine.events(206, game):
            if event["event"] == "round":
                seen.clear()
            elif event["event"] in ("set_down", "turn_end"):
                seen[event["event"], event["seat"]] += 1
            elif event["event"] == "play" and event["card"] == name:
                awaited, whose, times = PLANTED[name][1]
                plays[game] += 1
                timely[game] += seen[awaited, event[whose]] >= times
    return Sums.of(timely, plays).share()


def moment() -> Lines:
    """Three cards that score little until their moment. One is learned if most of its plays wait for it."""
    for name, (card, _) in PLANTED.items():
        planted = fe.Scenario(policies="learned", cards={name: card})
        before = waiting(planted, name, WAITING_GAMES)
        shares = [
            waiting(adapt(planted, None, Runner(seed)).scenario, name, WAITING_GAMES) for seed in range(1, 11)
        ]
        each = ", ".join(f"{share.value:.0%}" for share in shares)
        yield (
            sum(share.low > 1 / 2 for share in shares) >= 9,
            f"{name}: {percent(before)} at first sight; adapted, by seed, {each}; {WAITING_GAMES} games each",
        )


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
        plainly_trained(fe.Scenario(policies="learned"), 10_000, Runner(seed, workers))
        return time.perf_counter() - started

    ratios = [seconds(1, seed) / seconds(2, seed) for seed in range(5)]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f} in {len(ratios)} laps"
    yield (
        median(ratios) >= 1.8,
        f"two threads train {median(ratios):.2f} times as fast ({spread}); target 1.8",
    )


CHECKS: dict[str, Callable[[], Lines]] = {
    check.__name__: check
    for check in (ladder, tables, search, reply, false_cure, adapting, edition, moment, calibration, threads)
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
