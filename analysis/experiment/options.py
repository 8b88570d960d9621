"""The keywords that commands share. `commands.toml` documents them."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypedDict, TypeVar, get_args

from faceeater.analysis.results.migration import scenario_as_stored
from faceeater.simcore.reading.inputs import tracking_inputs
from faceeater.simcore.reading.values import MAX_GAMES, read_int
from faceeater.simcore.reading.words import fold
from faceeater.simcore.running.batches import Cluster
from faceeater.simcore.scenario.goals import read_sizes
from faceeater.simcore.scenario.overrides import read_assignments
from faceeater.simcore.scenario.scenario import (
    Calls,
    Policies,
    Scenario,
    ScenarioSource,
    Settings,
    load_scenario,
)
from faceeater.simcore.storage.files import PathLike

P = ParamSpec("P")
R = TypeVar("R")


class TableOptions(TypedDict, total=False):
    """Who plays what. They win over the scenario."""

    players: int | str | Sequence[int] | None
    call: Calls | None
    policy: "Policies | None"
    set: Settings | None


class RunOptions(TypedDict, total=False):
    """How much is played, where, and where it is stored."""

    games: int | float | str | None
    seed: int | str | None
    workers: int | None
    client: Cluster
    out: PathLike | None
    overwrite: bool


class Options(TableOptions, RunOptions, total=False):
    """What every command that plays FaceEater takes."""

    adapt: int | float | str | None


def read_scenario(source: ScenarioSource, options: Options, *, sizes: bool = False) -> Scenario:
    """The scenario, with the options that change it applied.

    With `sizes`, the command judges it at several: `players` may list them, and the first is then its own.
    """
    players: Any = options.get("players")
    listed = read_sizes(players, "--players") if sizes and players is not None else ()
    scenario = load_scenario(
        scenario_as_stored(source),
        players=listed[0] if listed else players,
        call=options.get("call"),
        policy=options.get("policy"),
        games=options.get("games"),
        seed=options.get("seed"),
        set=options.get("set"),
    )
    is_set = "goalsplayers" in map(fold, read_assignments(options.get("set") or ()))  # which wins, as ever
    if not is_set and (len(listed) > 1 or (listed and scenario.goals.players)):
        scenario = scenario.changed({"goals.players": listed})
    if sizes and not listed and scenario.players not in (scenario.goals.players or [scenario.players]):
        return scenario.at_size(scenario.goals.players[0])
    return scenario


def read_adapt(options: Options) -> int | None:
    """The training games that `learned` seats get on a changed scenario; None for the default."""
    return None if (games := options.get("adapt")) is None else read_int(games, "--adapt", 0, MAX_GAMES)


def spelled_out(command: Callable[P, R]) -> Callable[P, R]:
    """Put the keywords of a closing `**options: Unpack[...]` in the signature, and refuse any others.

    The files that the command reads are its inputs, which it cannot replace.
    """
    signature = inspect.signature(command)
    *own, rest = signature.parameters.values()
    shared = [
        inspect.Parameter(name, rest.KEYWORD_ONLY, default=False if kind is bool else None, annotation=kind)
        for name, kind in get_args(rest.annotation)[0].__annotations__.items()
    ]
    signature = signature.replace(parameters=own + shared)

    @wraps(command)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
        signature.bind(*arguments, **keywords)
        with tracking_inputs():
            return command(*arguments, **keywords)

    vars(checked)["__signature__"] = signature
    return checked
