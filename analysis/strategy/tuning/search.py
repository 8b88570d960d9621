"""The search behind `tune`: CMA-ES on noisy win shares, then the undoing of changes that earn nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.strategy.matches import Match, play_matches
from faceeater.analysis.strategy.tuning.space import Space
from faceeater.simcore.measures.games import WIN
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario

FIRST_STEP = 0.25  # of each setting's range
LEAST_STEP = 0.05  # below this, a timing or a small whole number could never change again
LATE_SHARE = 0.25  # of the generations, whose best candidates decide the result
ELITE_SHARE = 0.25  # of a generation, counted as its best
PRUNING_FACTOR = 3  # undoing a change is judged on this many times a generation's deals


class Generation(Struct, frozen=True):
    """A line of the search's log. These are no estimates: the best is flattered by being picked."""

    generation: int
    win_share: float
    best: float


@dataclass
class Search:
    """Scores policies against the fields. No deal is used twice, so none can be fitted to."""

    runner: Runner
    scenario: Scenario
    fields: Sequence[Policy]
    space: Space
    deals: int  # for each candidate and field
    used: int = 0

    def work(self, generations: int, population: int) -> int:
        """At most how many deals `evolve` and `prune` play."""
        candidates = generations * population + PRUNING_FACTOR * (len(self.space.settings) + 1)
        return candidates * len(self.fields) * self.deals

    def evolve(self, start: Policy, generations: int, population: int) -> tuple[Policy, list[Generation]]:
        """What the best candidates of the late generations agree on, and each generation's win shares.

        The best single candidate is mostly the luckiest. The optimiser's own centre can rest on the end
        of a range, about which cma mirrors its samples, while the good candidates lie well inside.
        """
        import cma

        point = self.space.point(start.settings)
        size = len(point)
        random = np.random.default_rng(self.runner.seed)
        options = {
            "bounds": [0, 1],
            "popsize": population,
            "minstd": LEAST_STEP,
            # With its own generator and no seed, cma leaves numpy's global state alone.
            "randn": lambda *shape: random.standard_normal(shape),
            "seed": np.nan,
            "CMA_mirrors": 0,
            "verbose": -9,
        }
        # cma needs two dimensions, so a lone setting gets an idle second one.
        strategy = cma.CMAEvolutionStrategy(np.resize(point, max(size, 2)), FIRST_STEP, options)
        history = []
        elite: list[Policy] = []
        for generation in range(1, generations + 1):
            points = strategy.ask()
            candidates = [start.changed(self.space.values(point[:size])) for point in points]
            shares = self._win_shares(candidates, self._next_deals(self.deals))
            strategy.tell(points, (-shares).tolist())
            history.append(Generation(generation, shares.mean(), shares.max()))
            if generation > generations * (1 - LATE_SHARE):
                best_first = np.argsort(-shares, kind="stable")
                elite += [candidates[index] for index in best_first[: round(population * ELITE_SHARE)]]
        return start.changed(self.space.consensus([policy.settings for policy in elite])), history

    def prune(self, found: Policy, start: Policy) -> Policy:
        """Undo, one at a time, each change without which the policy does at least as well.

        Settings that hardly matter drift during the search, and would otherwise read as findings.
        """
        deals = self._next_deals(PRUNING_FACTOR * self.deals)
        [share] = self._win_shares([found], deals)
        for key, value in start.settings.items():
            if found.settings[key] != value:
                undone = found.changed({key: value})
                [undone_share] = self._win_shares([undone], deals)
                if undone_share >= share:
                    found, share = undone, undone_share
        return found

    def _next_deals(self, count: int) -> range:
        self.used += count
        return range(self.used - count, self.used)

    def _win_shares(self, policies: Sequence[Policy], deals: range) -> NDArray[np.float64]:
        matches = [Match(policy, field) for policy in policies for field in self.fields]
        won = np.zeros(len(policies))
        for scores in play_matches(self.runner, self.scenario, matches, deals):
            won += scores.wins.reshape(len(policies), -1).sum(axis=1)
        return won / (WIN * self.scenario.players * len(self.fields) * len(deals))
