"""Do an adapted player's intervals hold the mean over trainings, and how wide does that make them?

python benchmarks/training_luck.py [SCENARIO ...]

Each seed is a whole `simulate`, with its own trainings and deals. Its interval is set against the mean of the
other seeds. All four take about half an hour of one core. The exit status is 1 if a target is missed.

docs/statistics.md has the coverage. The intervals were 1.2 to 1.3 times as wide as the deals' own, but 1.9
times for `no_turn` in the edition at two players, where every weight is trained.
"""

import argparse
import sys
from dataclasses import replace

import numpy as np
from learned_player import EDITION, PLANTED
from scipy.stats import binom

import faceeater as fe
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.scenario import ScenarioSource, load_scenario
from faceeater.simcore.stats.estimates import LEVEL, Estimate, wilson

SEEDS = range(1, 41)
GAMES = 40_000
WIDEST = 1.5  # times the width that the deals alone give

# Each scenario, and the card whose worth is watched.
SCENARIOS: dict[str, tuple[ScenarioSource, str]] = {
    "card": ({"cards": {"Ambush": PLANTED["Ambush"][0]}}, "Ambush"),
    "rule": ({"rules": {"hand_size": 9}, "cards": {"Grudge": PLANTED["Grudge"][0]}}, "Grudge"),
    "edition": (EDITION, "Terminator"),
    "edition-at-two": (load_scenario(EDITION).at_size(2), "Terminator"),  # where every weight is trained
}


def measured(scenario: ScenarioSource, card: str, seed: int) -> dict[str, tuple[Estimate, Estimate]]:
    """Each estimate as it is shown, and as the deals alone would have it."""
    run = fe.simulate(scenario, policy="learned", games=GAMES, seed=seed, record="worth", summary_only=True)
    # A copy of some sums no longer knows which training gave them.
    no_turn, worth = replace(run.sums.sums["no_turn"]), replace(run.sums.worth)
    return {
        "no_turn": (run.summary.measures["no_turn"], no_turn.share()),
        f"{card}'s worth": (run.summary.worth[card].worth, worth.of_cards(run.scenario)[card].worth),
    }


def held(estimates: list[Estimate]) -> int:
    """How many of the intervals hold the mean of the other values."""
    total = sum(each.value for each in estimates)
    return sum(each.low <= (total - each.value) / (len(estimates) - 1) <= each.high for each in estimates)


def check(name: str) -> bool:
    runs, all_met = [measured(*SCENARIOS[name], seed) for seed in SEEDS], True
    for measure in runs[0]:
        shown, by_deals = map(list, zip(*(run[measure] for run in runs), strict=True))
        width, by_deals_width = (np.mean([each.half_width for each in row]) for row in (shown, by_deals))
        share = wilson(held(shown), len(runs))
        met = held(shown) >= binom.ppf(0.025, len(runs), LEVEL) and width <= WIDEST * by_deals_width
        all_met &= met
        print(
            f"{'met   ' if met else 'MISSED'} {name}, {measure}: {held(shown)} of {len(runs)} hold "
            f"({share.low:.0%} to {share.high:.0%}), and {held(by_deals)} by the deals alone; "
            f"±{100 * width:.2f} pp, {width / by_deals_width:.2f} times as wide; "
            f"the seeds' deviation is {100 * np.std([each.value for each in shown], ddof=1):.2f} pp",
            flush=True,
        )
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=", ".join(SCENARIOS))
    names = parser.parse_args().scenarios or list(SCENARIOS)
    if unknown := set(names) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    with notes_off():
        met = list(map(check, names))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
