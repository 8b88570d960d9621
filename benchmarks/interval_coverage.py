"""How often the 95% intervals hold the truth, and how often blank cards are told apart.

    python benchmarks/interval_coverage.py [--replications 1000] [--games 500]

Each replication has a seed of its own. The truth is the value over all the replications together, whose
error is too small to matter: it narrows each miss by one part in twice the number of replications.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import add
from typing import Any, TypeVar

import numpy as np

from faceeater.analysis.compare.sums import CompareWork
from faceeater.analysis.goals.cards import judge_card
from faceeater.analysis.impact.dealt import EFFECTS
from faceeater.analysis.impact.knockouts import BanWork
from faceeater.analysis.impact.survey import DEALT, SurveyWork
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.running.batches import resolve_workers
from faceeater.simcore.scenario.goals import UNDECIDED, Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate, simultaneous_level, wilson
from faceeater.simcore.stats.text import format_estimate

T = TypeVar("T")
Estimates = Iterator[tuple[str, str, Estimate]]  # the family, the quantity, its estimate

PRINTED = Scenario()
VARIANT = PRINTED.changed({"rules.hand_size": 12, "cards.Annihilator.points": 300})
BANNED = ("Annihilator", "Cancel", "Not a Chance", "Soul-Snatcher", "Take 5 Cards")
LEAST, MOST = 0.93, 0.97
# With fewer events than this in a run, an interval is meant to err on the wide side.
RARE_EVENTS = 20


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
            families[family + ", rare events (on the safe side)" * (name in rare)][name] = share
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


def report_blanks(replications: int, games: int) -> bool:
    """With every Power Card blank, print how often a run finds a difference among them."""
    kinds = [kind for kind, card in enumerate(PRINTED.cards) if card.is_power]
    blank = PRINTED.changed({"cards": {PRINTED.cards[kind].name: {"blank": True} for kind in kinds}})
    level, runs, verdicts_differ, pooled = simultaneous_level(len(blank.cards)), [], 0, []
    for survey in replicate(SurveyWork.with_hands(blank, 0), replications, games):
        runs.append([survey.worth.of_kind(kind, level) for kind in kinds])
        pooled += [survey.worth.of_kind(kind).value for kind in kinds]
        verdicts = {judge_card(blank.cards[kind].name, [survey.measured], Goals()).verdict for kind in kinds}
        verdicts_differ += len(verdicts - {UNDECIDED}) > 1
    truth = np.mean(pooled)
    counts = {
        "two cards' intervals do not overlap": sum(
            max(e.low for e in r) > min(e.high for e in r) for r in runs
        ),
        "two cards get different verdicts": verdicts_differ,
        "any card's interval misses the truth": sum(
            any(not e.low <= truth <= e.high for e in r) for r in runs
        ),
    }
    print(f"Every Power Card blank, {replications:,} runs of {games:,} games: runs in which")
    for event, count in counts.items():
        print(f"  {event:40} {format_estimate(wilson(count, replications), percent=True)}")
    return all(wilson(count, replications).low <= 0.05 for count in counts.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--replications", type=int, default=1000)
    parser.add_argument("--games", type=int, default=500, help="in each replication")
    arguments = parser.parse_args()
    met = [report(arguments.replications, arguments.games) for report in (report_coverage, report_blanks)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
