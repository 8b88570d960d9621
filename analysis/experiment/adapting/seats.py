"""A learned policy trains on a little, on other deals, before a game that it does not know is measured."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from faceeater.analysis.experiment.adapting.curriculum import self_play
from faceeater.analysis.experiment.adapting.trainer import Method, Trainer, apart, game_mark
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.notes import note
from faceeater.simcore.running.progress import progress
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import Weights

ADAPT_GAMES = 60_000


class Adapted(NamedTuple):
    """The scenario to play. With no `adaptation`, it is the one that was given."""

    scenario: Scenario
    adaptation: Adaptation | None = None


def needs_adapting(scenario: Scenario) -> bool:
    """Whether some seat learned other cards or rules than these."""
    return any(_is_stale(policy, scenario) for policy in dict.fromkeys(scenario.policies))


def adapt(
    scenario: Scenario, games: int | None, runner: Runner, *, force: bool = False, repeat: int = 0
) -> Adapted:
    """The scenario, with its learned seats trained on it by self-play for `games` games (None: the usual).

    The weights depend only on the scenario, `games`, the runner's seed and `repeat`, which numbers
    independent tries. `force` trains on a game that is already known, as a baseline needs beside a variant
    that adapts.
    """
    policies, adaptation = adapt_policies(
        scenario.policies, scenario, games, runner, force=force, repeat=repeat
    )
    same = tuple(policies) == scenario.policies
    return Adapted(scenario if same else scenario.changed({"policies": policies}), adaptation)


def adapt_policies(
    policies: Sequence[Policy],
    scenario: Scenario,
    games: int | None,
    runner: Runner,
    *,
    force: bool = False,
    repeat: int = 0,
) -> tuple[list[Policy], Adaptation | None]:
    """As `adapt`, for policies that are yet to be seated at the scenario's table."""
    games = ADAPT_GAMES if games is None else games
    learners = [p for p in dict.fromkeys(policies) if _is_stale(p, scenario) or (force and p.learns)]
    if not games or not learners:
        return list(policies), None
    training = apart(runner, f"adapting {repeat}")
    bare = Scenario(**vars(scenario.game)).changed({"policies": DEFAULT_POLICY})
    with progress("Adapting", games * len(learners)):
        trained = {p: replace(p, weights=_trained(p, bare, games, training), source="") for p in learners}
    adaptation = Adaptation(games, training.seed)
    note(adaptation.sentence)
    return [trained.get(policy, policy) for policy in policies], adaptation


def _is_stale(policy: Policy, scenario: Scenario) -> bool:
    return policy.weights is not None and policy.weights.game != game_mark(scenario)


@lru_cache(maxsize=256)
def _trained(learner: Policy, scenario: Scenario, games: int, runner: Runner) -> Weights:
    start = learner.weights
    assert start
    trainer = Trainer(start, scenario, self_play(scenario, learner), Method.of(games, start))
    deque(trainer.run(games, runner, "Adapting"), maxlen=0)
    return trainer.weights(f"Adapted in {games:,} games of seed {runner.seed}.")
