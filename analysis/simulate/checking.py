"""Whether a stored run is played alike today. The evidence is its games, played again."""

import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import polars as pl

from faceeater.analysis.experiment.job import this_engine
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.simulate.plan import Plan
from faceeater.analysis.simulate.playing import PlayPart, part_size
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.engine.signing import signature
from faceeater.simcore.reading.words import show
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.storage.parts import DamagedPartError, FolderStore, MemoryStore, Part

CHECKING_SECONDS = 2  # roughly, on one core


def with_functions(scenario: Scenario, policies: Iterable[Policy]) -> Scenario:
    """A stored scenario, which only names its Python functions, with those of `policies` in their places."""
    given = {policy.name: policy.code for policy in policies if policy.code}
    given = {code.name: code for code in given.values()} | given
    seats = [
        replace(seat, code=given.get(seat.name) or given.get(seat.code.name, seat.code))
        if seat.code
        else seat
        for seat in scenario.policies
    ]
    return scenario.changed({"policies": seats})


def change_in_play(
    plan: Plan, store: FolderStore | MemoryStore, policies: Iterable[Policy], runner: Runner
) -> str | None:
    """Why a run would not be played as it was, with the functions of `policies`; None if it would."""
    plan = replace(plan, scenario=with_functions(plan.scenario, policies))
    then = plan.played_by or this_engine()
    if then.get("signature") != signature():
        return (
            f"it was played by a different engine, with signature {then.get('signature')}, and this one's is "
            f"{signature()}. Install the release that made it."
        )
    has_function = any(seat.code for seat in plan.scenario.policies)
    if isinstance(store, MemoryStore) or (then == this_engine() and not has_function):
        return None
    if plays_alike(plan, store, runner):
        return None
    return f"its games come out otherwise when they are played again. {likely_cause(plan.scenario)}"


def likely_cause(scenario: Scenario) -> str:
    """What to mend when stored games come out otherwise."""
    if names := dict.fromkeys(show(seat.name) for seat in scenario.policies if seat.code):
        return (
            f"The policy {' or '.join(names)} no longer chooses as it did: its code, its arguments or a file "
            "that it reads has changed. Put that back as it was."
        )
    return "This engine plays them differently. Install the release that made them."


def plays_alike(plan: Plan, store: FolderStore, runner: Runner) -> bool:
    """Whether some stored parts, played again, give their rows and their counts of scores and cards."""
    most = CHECKING_SECONDS * Engine(plan.scenario).games_per_second_hint
    return all(_comes_again(plan, part, runner.with_seed(plan.seed)) for part in _sample(store, most))


def _sample(store: FolderStore, games: int) -> Iterator[Part]:
    """The first and the last part, and then others up to so many `games`; none that is damaged."""
    taken: list[range] = []
    for start in dict.fromkeys([*store.starts[:1], *store.starts[-1:], *store.starts]):
        if len(taken) >= 2 and sum(map(len, taken)) >= games:
            return
        with suppress(DamagedPartError):
            part = store.read(start)
            taken.append(part.games)
            yield part


def _comes_again(plan: Plan, stored: Part, runner: Runner) -> bool:
    pieces = list(runner.stream(PlayPart(plan), stored.games, part_size(plan), "Checking"))
    rows = [part.tables() for part, _ in pieces]
    then, now = stored.sums(), reduce(operator.add, (sums for _, sums in pieces)).to_state()
    return (
        all(
            table.equals(pl.concat(each[name] for each in rows)[table.columns])
            for name, table in stored.tables().items()
        )
        and all(spread == now["distributions"][key] for key, spread in then["distributions"].items())
        and then["cards"]["sums"]["played"] == now["cards"]["sums"]["played"]
    )
