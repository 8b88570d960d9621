"""A learned policy trains on a little, on other deals, before a game that it does not know is measured."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from faceeater.analysis.experiment.adapting.pilot import Assignment, Pilot
from faceeater.analysis.experiment.adapting.starts import start_for
from faceeater.analysis.experiment.adapting.syllabus import distance
from faceeater.analysis.experiment.adapting.trainer import game_mark, seed_for
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.experiment.trainings import TRAININGS, pooled
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.notes import note
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy
from faceeater.simcore.scenario.printed import printed_game
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import Weights

ADAPT_GAMES = 60_000  # at most
LABEL = "Adapting"
_ADAPTED = "Adapted in"  # starts a line of the weights' history
_PILOT_COST = 3  # in trainings; only the progress bar relies on it


class Adapted(NamedTuple):
    """The scenario to play. With no `adaptation`, its seats had nothing to learn."""

    scenario: Scenario
    adaptation: Adaptation | None = None


def needs_adapting(scenario: Scenario) -> bool:
    """Whether some seat learned other cards or rules than these."""
    return bool(_stale(scenario.policies, scenario))


def adapt(scenario: Scenario, games: int | None, runner: Runner) -> Adapted:
    """The scenario, with its learned seats trained on it for at most `games` games (None: the usual).

    The weights depend only on the game, `games` and the runner's seed.
    """
    (adapted,) = adapt_each([scenario], games, runner)
    return adapted


def adapt_each(
    scenarios: Sequence[Scenario],
    games: int | None,
    runner: Runner,
    *,
    near: Sequence[Scenario] = (),
    rough: bool = False,
) -> list[Adapted]:
    """As `adapt`, for several scenarios at once.

    `near` holds scenarios that have adapted already. A learner starts from the nearest of those at its own
    size of table, and trains only what differs. `rough` is for a search: it stops at the pilot training, for
    a fraction of the cost, and intervals then leave out the luck of training.
    """
    seats = _adapt_seats([(each.policies, each) for each in scenarios], games, runner, near, rough)
    return [
        Adapted(scenario.changed({"policies": policies}) if adaptation else scenario, adaptation)
        for scenario, (policies, adaptation) in zip(scenarios, seats, strict=True)
    ]


def adapt_policies(
    policies: Sequence[Policy], scenario: Scenario, games: int | None, runner: Runner
) -> tuple[list[Policy], Adaptation | None]:
    """As `adapt`, for policies that are yet to be seated at the scenario's table."""
    (seats,) = _adapt_seats([(policies, scenario)], games, runner)
    return seats


def side_by_side(scenarios: Sequence[Scenario], games: int | None) -> list[Scenario]:
    """Scenarios that are to be compared. If some will adapt, the others get the same head start."""
    if games == 0 or not any(map(needs_adapting, scenarios)):
        return list(scenarios)
    return list(map(as_adapting_starts, scenarios))


def as_adapting_starts(scenario: Scenario) -> Scenario:
    """The fair baseline for adapted seats: a known game, with the weights that adapting starts from."""
    if needs_adapting(scenario):
        return scenario
    started = tuple(_warmed(policy, scenario) for policy in scenario.policies)
    return scenario if started == scenario.policies else scenario.changed({"policies": started})


def overall(adaptations: Iterable[Adaptation | None]) -> Adaptation | None:
    """What is said of several: the longest, which has settled only if all have."""
    done = [each for each in adaptations if each]
    if not done:
        return None
    longest = max(done, key=lambda each: each.games)
    settled = all(each.settled is not False for each in done)
    return Adaptation(longest.games, longest.seed, settled, max(each.trainings for each in done))


@dataclass
class _Done:
    """What has come of an assignment so far."""

    pilot: Pilot | None = None
    by_seed: dict[int, Weights] = field(default_factory=dict)


@lru_cache(maxsize=256)
def _done(assignment: Assignment) -> _Done:
    """Kept, so that no game is adapted to twice."""
    return _Done()


def forget() -> None:
    """Drops the trainings that this process has kept."""
    _done.cache_clear()


def _adapt_seats(
    tables: Sequence[tuple[Sequence[Policy], Scenario]],
    games: int | None,
    runner: Runner,
    near: Sequence[Scenario] = (),
    rough: bool = False,
) -> list[tuple[list[Policy], Adaptation | None]]:
    games = ADAPT_GAMES if games is None else games
    assigned = [
        {seat: _assignment(seat, scenario, games, near, rough) for seat in _stale(seats, scenario) if games}
        for seats, scenario in tables
    ]
    if any(assigned) and not rough:
        note("learned first trains on your changes, which can take a minute or two. --adapt 0 skips that.")
    taught = _teach({each: _done(each) for table in assigned for each in table.values()}, runner, rough)
    ready = [
        (
            [replace(p, weights=taught[table[p]][0], source="") if p in table else p for p in seats],
            overall(taught[each][1] for each in table.values()),
        )
        for (seats, _), table in zip(tables, assigned, strict=True)
    ]
    if adaptation := overall(each for _, each in ready):
        note(adaptation.sentence)
    return ready


def _teach(
    work: dict[Assignment, _Done], runner: Runner, rough: bool
) -> dict[Assignment, tuple[Weights, Adaptation]]:
    """All the pilots that are still needed, and then all the trainings, each on a worker of its own."""
    if not work:
        return {}
    seed, trainings = seed_for("adapting", runner.seed), 0 if rough else TRAININGS
    with progress(LABEL, _PILOT_COST + trainings):
        with step(LABEL, _PILOT_COST):
            new = [each for each, done in work.items() if not done.pilot]
            for each, pilot in zip(new, runner.call_each([each.pilot for each in new], LABEL), strict=True):
                work[each].pilot = pilot
        pilots = {each: done.pilot for each, done in work.items() if done.pilot}
        if rough:
            return {each: _marked(each, pilot.weights, pilot, 0, seed) for each, pilot in pilots.items()}
        with step(LABEL, trainings):
            new = [each for each in work if pilots[each].schedule.games and seed not in work[each].by_seed]
            calls = [
                partial(each.train, pilots[each].schedule, training, seed_for(f"training {training}", seed))
                for each in new
                for training in range(TRAININGS)
            ]
            trained = runner.call_each(calls, LABEL)
            for each in new:
                work[each].by_seed[seed] = pooled(list(islice(trained, TRAININGS)))
            next(trained, None)  # lets the pool and the bar close
    return {
        each: _marked(each, work[each].by_seed.get(seed), pilot, TRAININGS, seed)
        for each, pilot in pilots.items()
    }


def _marked(
    assignment: Assignment, weights: Weights | None, pilot: Pilot, trainings: int, seed: int
) -> tuple[Weights, Adaptation]:
    """The weights, marked as knowing the game; without any, the learner's own. And what to say of them."""
    weights = weights or assignment.learner.weights
    assert weights
    games = pilot.games + trainings * pilot.schedule.games
    history = (*weights.history, f"{_ADAPTED} {games:,} games of seed {seed}.")
    known = replace(weights, game=game_mark(assignment.scenario), history=history)
    return known, Adaptation(games, seed, pilot.settled, 1 + len(weights.others))


def _stale(policies: Iterable[Policy], scenario: Scenario) -> list[Policy]:
    learners = [(policy, policy.weights) for policy in dict.fromkeys(policies) if policy.weights]
    return [policy for policy, weights in learners if weights.game != game_mark(scenario)]


def _assignment(
    learner: Policy, scenario: Scenario, games: int, near: Sequence[Scenario], rough: bool
) -> Assignment:
    """Free of names and goals, so that the same game is the same assignment."""
    assert learner.weights
    printed = _unseated(printed_game(scenario))
    known = printed if learner.weights.game == game_mark(printed) else None
    start = start_for(learner.weights, scenario)
    starts: list[tuple[Scenario | None, Weights | None]] = [
        (_unseated(table), seat.weights)
        for table in reversed(near)  # of equals, the latest
        if (table.players, table.calls) == (scenario.players, scenario.calls)
        for seat in dict.fromkeys(table.policies)
        if seat.weights and seat.weights.game == game_mark(table) and _may_lend(seat, learner, start, rough)
    ]
    starts.append((known, start))
    known, weights = min(starts, key=lambda each: distance(each[0], scenario))
    unnamed = replace(learner, name="learner", weights=weights)
    return Assignment(unnamed, _unseated(scenario), known, games, max(1, games / ADAPT_GAMES))


def _may_lend(seat: Policy, learner: Policy, start: Weights, rough: bool) -> bool:
    """Weights that adapted from the same start.

    Trainings that went on from a single one would share its luck, so only a rough adaptation may.
    """
    assert seat.weights and learner.weights
    is_adapted = seat.weights.game != learner.weights.game
    is_kin = seat.name == learner.name and _origin(seat.weights) == _origin(start)
    return is_adapted and is_kin and (rough or bool(seat.weights.others))


def _origin(weights: Weights) -> list[str]:
    return [line for line in weights.history if not line.startswith(_ADAPTED)]


def _unseated(scenario: Scenario) -> Scenario:
    return scenario.bare.changed({"policies": DEFAULT_POLICY})


def _warmed(policy: Policy, scenario: Scenario) -> Policy:
    if not policy.weights or (start := start_for(policy.weights, scenario)) == policy.weights:
        return policy
    return replace(policy, weights=start, source="")
