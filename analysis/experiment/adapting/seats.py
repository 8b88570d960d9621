"""A learned policy trains on a little, on other deals, before a game that it does not know is measured."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from faceeater.analysis.experiment.adapting.lessons import (
    PRACTICE_LESSON,
    Practice,
    Taught,
    WholeGame,
    practice_length,
)
from faceeater.analysis.experiment.adapting.syllabus import Syllabus
from faceeater.analysis.experiment.adapting.trainer import apart, game_mark
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.notes import note
from faceeater.simcore.running.progress import progress
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import Weights, read_weights

ADAPT_GAMES = 60_000  # at most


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
    """The scenario, with its learned seats trained on it for at most `games` games (None: the usual).

    The weights depend only on the scenario, `games`, the runner's seed and `repeat`, which numbers
    independent tries. `force` trains all the weights, whatever has changed, so that a baseline and its
    variants are trained alike.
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
    with progress("Adapting", games * len(learners)) as bar:
        taught = {p: _taught(replace(p, name="learner"), bare, games, training, force) for p in learners}
        bar.advance(bar.total)
    adaptation = Adaptation(
        max(each.games for each in taught.values()),
        training.seed,
        all(each.settled for each in taught.values()),
    )
    note(adaptation.sentence)
    ready = [replace(p, weights=taught[p].weights, source="") if p in taught else p for p in policies]
    return ready, adaptation


def as_adapting_starts(scenario: Scenario) -> Scenario:
    """The fair baseline for adapted seats: its learned ones have the weights that adapting starts from."""
    started = [
        replace(policy, weights=_start_for(policy.weights, scenario), source="") if policy.weights else policy
        for policy in scenario.policies
    ]
    return scenario.changed({"policies": started}) if scenario.learns else scenario


def _is_stale(policy: Policy, scenario: Scenario) -> bool:
    return policy.weights is not None and policy.weights.game != game_mark(scenario)


@lru_cache(maxsize=256)
def _taught(learner: Policy, scenario: Scenario, games: int, runner: Runner, force: bool) -> Taught:
    """Practice comes last, since it leans on the critic."""
    assert learner.weights
    start = _start_for(learner.weights, scenario)
    syllabus = Syllabus.of(replace(learner, weights=start), scenario, runner)
    taught = Taught(start, 0, True)
    if syllabus.whole_game or force:
        for_practice = min(games // 2, 3 * PRACTICE_LESSON * practice_length(syllabus.cards, scenario))
        taught = WholeGame(replace(learner, weights=start), scenario).teach(games - for_practice, runner)
    if syllabus.cards:
        practice = Practice(replace(learner, weights=taught.weights), scenario, syllabus.cards)
        last = practice.teach(games - taught.games, apart(runner, "practice"))
        taught = Taught(last.weights, taught.games + last.games, taught.settled and last.settled)
    history = (*start.history, f"Adapted in {taught.games:,} games of seed {runner.seed}.")
    return taught._replace(weights=replace(taught.weights, game=game_mark(scenario), history=history))


def _start_for(weights: Weights, scenario: Scenario) -> Weights:
    """The shipped weights gain from self-play at one table whatever the edit. For the usual, that is done."""
    usual = Scenario()
    if weights == read_weights("shipped-1") and (scenario.players, scenario.calls) == (
        usual.players,
        usual.calls,
    ):
        return _warm_start()
    return weights


@cache
def _warm_start() -> Weights:
    file = resources.files("faceeater.analysis.experiment.adapting").joinpath("warm_start.toml")
    return read_weights(tomllib.loads(file.read_text("utf-8"))["weights"])
