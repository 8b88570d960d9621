"""How often the 95% intervals hold the truth, and whether a card's worth behaves as it should.

    python benchmarks/interval_coverage.py [--replications 1000] [--games 500] [CHECK ...]

Each replication has a seed of its own. The truth is the value over all the replications together, whose
error is too small to matter: it narrows each miss by one part in twice the number of replications.

docs/statistics.md has the coverage. The other checks found, in 100,000 games each:

- Worth is per copy. Minus 200 Points is worth 1.0, 1.0 and 1.1 pp with 1, 4 and 12 copies (±0.25 or less).
- The median card's interval is ±0.36, ±0.24 and ±0.17 pp at two, four and six players.
- The forecast removes 12% of the variance of worth at two players, but 2% or less at four and six, whose
  games are decided in the last round.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import reduce
from operator import add
from typing import Any, TypeVar

import numpy as np

from faceeater.analysis.compare.sums import CompareWork
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.goals.cards import DEAD, judge_card
from faceeater.analysis.impact.dealt import EFFECTS
from faceeater.analysis.impact.knockouts import BanWork
from faceeater.analysis.impact.survey import DEALT, Survey, SurveyWork
from faceeater.simcore.engine._engine import WorthMoment
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.running.batches import resolve_workers
from faceeater.simcore.scenario.goals import Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate, wilson
from faceeater.simcore.stats.text import format_estimate

T = TypeVar("T")
Estimates = Iterator[tuple[str, str, Estimate]]  # the family, the quantity, its estimate

PRINTED = Scenario()
VARIANT = PRINTED.changed({"rules.hand_size": 12, "cards.Annihilator.points": 300})
BANNED = ("Annihilator", "Cancel", "Not a Chance", "Soul-Snatcher", "Take 5 Cards")
LEAST, MOST = 0.93, 0.97
# With fewer events than this in a run, an interval is meant to err on the wide side.
RARE_EVENTS = 20
BLANKS = {f"Blank {number}": {"like": "Plague", "blank": True} for number in range(1, 9)}
WIDEST_MEDIAN, AT_GAMES = 0.0028, 100_000


def replicate(work: Callable[[int, range], T], replications: int, games: int) -> Iterator[T]:
    """The work's sums for each seed."""
    with ThreadPoolExecutor(resolve_workers(None)) as pool:
        for start in range(0, replications, 20):
            yield from pool.map(
                lambda seed: work(seed, range(games)), range(start, min(start + 20, replications))
            )


def hits(runs: Iterator[T], estimates: Callable[[T], Estimates]) -> dict[tuple[str, str], float]:
    """For each quantity, the share of runs whose interval holds the value of all the runs together."""
    bounds, pooled = defaultdict(list), []
    for run in runs:
        pooled = [reduce(add, [*pooled, run])]
        for family, name, estimate in estimates(run):
            bounds[family, name].append((estimate.low, estimate.high))
    return {
        (family, name): float(np.mean([low <= truth.value <= high for low, high in bounds[family, name]]))
        for family, name, truth in estimates(pooled[0])
    }


def survey_estimates(survey: Any) -> Estimates:
    for key in survey.tally.sums:
        yield "Measures of a run", key, survey.tally.estimate(key)
    for name, spread in survey.tally.distributions.items():
        for share in (0.05, 0.5, 0.95):
            yield "Quantiles (on the safe side)", f"{name} {share}", spread.quantile(share)
    for kind in survey.kinds:
        for effect in EFFECTS:
            yield f"Dealt: {effect}", PRINTED.cards[kind].name, survey.effect(kind, DEALT, effect)
    for name, card in survey.worth.of_cards(PRINTED).items():
        yield "Worth: win share", name, card.worth
        yield "Worth: points", name, card.worth_points
        for number, worth in enumerate(card.worth_by_round, 1):
            yield "Worth: by round", f"{name} {number}", worth


def difference_estimates(arms: Any) -> Estimates:
    for key, sums in arms[0, 1].paired.items():
        yield "Paired differences", key, MEASURES[key].difference(sums)


def ban_estimates(bans: Any) -> Estimates:
    for kind, sums in bans.items():
        card = PRINTED.cards[kind]
        for effect in EFFECTS:
            yield "Banned", f"{card.name} {effect}", sums.when_held(card, effect)


def rare_measures(games: int) -> set[str]:
    """The shares that a run of this size sees only a few times, or misses only a few times."""
    tally = SurveyWork.with_hands(PRINTED, 0)(2**32, range(20_000)).tally
    return {
        key
        for key, sums in tally.sums.items()
        if MEASURES[key].unit == "share"
        and MEASURES[key].swing == 1
        and min(sums.value, 1 - sums.value) * games < RARE_EVENTS
    }


def report_coverage(replications: int, games: int) -> bool:
    """Print the coverage of each family of intervals, and say whether all are as promised."""
    kinds = tuple(kind for kind, card in enumerate(PRINTED.cards) if card.name in BANNED)
    studies: Sequence[tuple[Any, Callable[[Any], Estimates]]] = (
        (SurveyWork.with_hands(PRINTED, 0), survey_estimates),
        (CompareWork(PRINTED, {0: PRINTED, 1: VARIANT}, [(0, 1)]), difference_estimates),
        (BanWork(PRINTED, kinds), ban_estimates),
    )
    families, rare = defaultdict(dict), rare_measures(games)
    for work, estimates in studies:
        for (family, name), share in hits(replicate(work, replications, games), estimates).items():
            families[f"{family}, rare events (on the safe side)" if name in rare else family][name] = share
    print(f"Coverage over {replications:,} runs of {games:,} games")
    all_met = True
    for family, shares in sorted(families.items()):
        mean, lowest, highest = (
            np.mean(list(shares.values())),
            min(shares, key=shares.get),
            max(shares, key=shares.get),
        )
        all_met &= mean >= LEAST and (mean <= MOST or "safe side" in family)
        print(
            f"  {family:56} {len(shares):3} quantities  mean {mean:.1%}  "
            f"from {shares[lowest]:.1%} ({lowest}) to {shares[highest]:.1%} ({highest})"
        )
    return bool(all_met)


def share_holding(truth: float, estimates: Sequence[Estimate]) -> Estimate:
    return wilson(sum(each.low <= truth <= each.high for each in estimates), len(estimates))


def report_blanks(replications: int, games: int) -> bool:
    """Eight blank cards join the printed deck, in a tenth of the replications at ten times the size."""
    runs, all_met = max(replications // 10, 1), True
    print(f"Eight blank cards, {runs:,} runs of {10 * games:,} games")
    for players in (2, 4, 6):
        scenario = Scenario(players=players, cards=BLANKS)
        kinds = [kind for kind, card in enumerate(scenario.cards) if card.blank]
        surveys = list(replicate(SurveyWork(scenario), runs, 10 * games))
        wins, points = (
            [each.worth.of_kind(kind, points=in_points) for each in surveys for kind in kinds]
            for in_points in (False, True)
        )
        # A blank cannot be melded, so it is a little worse than a regular card. Their mean is their truth.
        mean, mean_points = (np.mean([each.value for each in found]) for found in (wins, points))
        held = [share_holding(0, wins), share_holding(mean, wins), share_holding(mean_points, points)]
        verdicts = [[judge_card(name, [each.measured], Goals()) for name in BLANKS] for each in surveys]
        wrong = sum(any(DEAD not in (found.verdict, *found.open) for found in run) for run in verdicts)
        extras = (each.worth.extras(scenario, kinds).values() for each in surveys)
        paired = sum(any(extra.size().low for extra in run) for run in extras)
        zero, truth, in_points = (format_estimate(share, percent=True) for share in held)
        print(
            f"  {players} players: mean {100 * mean:+.2f} pp and {mean_points:+.0f} points. They hold zero "
            f"{zero}, the mean {truth}, in points {in_points}.\n"
            f"    Runs that clear a blank of being dead: {wrong}; that give one a clear pair: {paired}"
        )
        all_met &= all(share.high >= LEAST and share.low <= MOST for share in held)
        all_met &= all(wilson(count, runs).low <= 0.05 for count in (wrong, paired))
    return all_met


def weigh(scenario: Scenario) -> Survey:
    return Runner(seed=1).play(SurveyWork(scenario), range(AT_GAMES), "Weighing")


def report_copies(_replications: int, _games: int) -> bool:
    """Worth is that of one copy, so it must not grow with their number. Jokers change the game, so may."""
    print(f"Worth by the number of copies, {AT_GAMES:,} games each")
    all_met = True
    with_blank = Scenario(cards={"Blank": BLANKS["Blank 1"]})
    for name, base in (("Minus 200 Points", PRINTED), ("Blank", with_blank), ("Joker", PRINTED)):
        decks = {copies: base.changed({f"cards.{name}.copies": copies}) for copies in (1, 4, 12)}
        worth = {copies: weigh(deck).measured.cards[name].worth for copies, deck in decks.items()}
        cells = (
            f"{copies}: {format_estimate(each, percent=True, signed=True)}" for copies, each in worth.items()
        )
        print(f"  {name:18}", "; ".join(cells))
        all_met &= worth[12].low <= worth[1].high or name == "Joker"
    return all_met


def report_width(_replications: int, _games: int) -> bool:
    """The median card's interval, and how much variance the totals before the deal take out of it."""
    print(f"The median card's interval at {AT_GAMES:,} games")
    medians = {}
    for players, policy in ((4, "balanced"), (4, "learned"), (2, "balanced"), (6, "balanced")):
        survey = weigh(Scenario(players=players, policies=[policy]))
        moments = survey.worth.moments.copy()
        moments[:, [each for each in WorthMoment if "CONTROL" in each.name]] = 0
        wins, points, bare_wins, bare_points = (
            np.median([sums.of_kind(kind, points=in_points).half_width for kind in survey.kinds])
            for sums in (survey.worth, replace(survey.worth, moments=moments))
            for in_points in (False, True)
        )
        medians[players, policy] = wins
        print(
            f"  {players} players, {policy:9} ±{100 * wins:.3f} pp, ±{points:.1f} points. The forecast saves "
            f"{1 - (wins / bare_wins) ** 2:.1%} and {1 - (points / bare_points) ** 2:.1%} of the variance"
        )
    return bool(max(medians[4, "balanced"], medians[4, "learned"]) <= WIDEST_MEDIAN)


CHECKS = {
    "coverage": report_coverage,
    "blanks": report_blanks,
    "copies": report_copies,
    "width": report_width,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"{', '.join(CHECKS)}; by default all")
    parser.add_argument("--replications", type=int, default=1000)
    parser.add_argument("--games", type=int, default=500, help="in each replication")
    arguments = parser.parse_args()
    if unknown := set(arguments.checks) - set(CHECKS):
        parser.error(f"unknown check: {', '.join(unknown)}")
    met = [CHECKS[name](arguments.replications, arguments.games) for name in arguments.checks or CHECKS]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
