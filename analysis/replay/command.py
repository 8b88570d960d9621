"""Tells one game, move by move."""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from faceeater.analysis.replay.find import Search, replay_command
from faceeater.analysis.replay.story import as_text, tell
from faceeater.analysis.replay.table import events_table
from faceeater.analysis.results.result import Result, open_result
from faceeater.analysis.simulate.run import Run, this_engine
from faceeater.simcore.engine import Engine
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.limits import MAX_GAMES
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.running.batches import Cluster, resolve_seed, resolve_workers
from faceeater.simcore.running.progress import note
from faceeater.simcore.scenario.scenario import Calls, Policies, ScenarioSource, Settings, load_scenario
from faceeater.simcore.storage.folders import MANIFEST, PathLike, check_folder

DEFAULT_GAMES_SEARCHED = 100_000


class Replay(Result):
    """One game as a story, which `print` shows, and as events. Table: `events`."""

    kind = "replay"

    def __str__(self) -> str:
        return self.story

    @property
    def story(self) -> str:
        """The game in words."""
        return str(self.data["story"])

    @property
    def events(self) -> pl.LazyFrame:
        """One row per event."""
        return self.tables["events"]


def replay(
    scenario: "ScenarioSource | Result" = None,
    *,
    game: int | str | None = None,
    find: str | None = None,
    hands: bool = False,
    force: bool = False,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    games: int | float | str | None = None,
    seed: int | None = None,
    set: Settings | None = None,
    workers: int | None = None,
    client: Cluster = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Replay:
    """Play one game again and tell it.

    Args:
        scenario: A results folder or a `Run`; or a scenario, with the options of `simulate`.
        game: The game's number, from 0. Game 0 by default.
        find: Instead of `game`: blowout, longest, comeback, highest, lowest, stall, shafting, void, tie,
            or the name of a card, for the first game in which it was played.
        hands: Show each player's hand at the start of their turn.
        force: Replay a stored run although this engine plays differently from the one that made it.
        games: How many games of a scenario `find` searches; 100,000 by default.
    """
    if game is not None and find is not None:
        raise InputError("--game names a game and --find looks for one. Give one of the two.")
    check_folder(out, overwrite)
    options: dict[str, Any] = dict(players=players, call=call, policy=policy, games=games, seed=seed, set=set)
    if run := _stored_run(scenario):
        search = _search_of_run(run, options, force)
    else:
        assert not isinstance(scenario, Result)
        loaded = load_scenario(scenario, **options)
        search = Search(loaded, resolve_seed(loaded.seed), loaded.games or DEFAULT_GAMES_SEARCHED)
    search = replace(search, workers=resolve_workers(workers), client=client)
    if find is None:
        last = (search.games if run else MAX_GAMES) - 1
        number, why = read_int(0 if game is None else game, "--game", 0, last), None
    else:
        number, why = search.find(find)
    return _tell_game(search, number, why, hands).save(out, overwrite=overwrite)


def _stored_run(source: object) -> Run | None:
    """The run that `source` is or holds; None for a scenario."""
    folder = None
    if isinstance(source, str | os.PathLike) and os.fspath(source):
        folder = Path(os.path.expanduser(source))
        folder = folder.parent if folder.name == MANIFEST else folder
        source = open_result(folder) if os.path.isdir(folder) else None
    if isinstance(source, Run):
        return source
    if not isinstance(source, Result):
        return None
    runs = {name: member for name, member in source.members.items() if isinstance(member, Run)}
    if len(runs) == 1:
        return next(iter(runs.values()))
    if runs:
        names = [shlex.quote(str(folder / name)) if folder else f".members[{name!r}]" for name in runs]
        raise InputError(f"These results hold several runs. Name one: {', '.join(names)}.")
    raise InputError(
        f"These are results of `{source.kind}`, which keeps no numbered games. Replay a run of `simulate`, "
        "or give a scenario and --seed."
    )


def _search_of_run(run: Run, options: dict[str, Any], force: bool) -> Search:
    if given := [f"--{name}" for name, value in options.items() if value not in (None, (), [], {})]:
        raise InputError(
            f"A stored run fixes its scenario, seed and games, so {' and '.join(given)} cannot apply. "
            "For other games, replay the scenario.toml in its folder."
        )
    search = Search(run.scenario, run.plan.seed, run.sums.games, run)
    then, now = (run.plan.played_by or this_engine()).get("signature"), this_engine()["signature"]
    if then == now:
        return search
    difference = (
        f"This run was played by an engine with signature {then}, and this one's is {now}, "
        "so a replay may not be the stored game."
    )
    if not force:
        raise InputError(f"{difference} Install the release that made the run, or add --force.")
    note(difference)
    return replace(search, run=None)  # what the run recorded no longer describes these games


def _tell_game(search: Search, game: int, why: str | None, hands: bool) -> Replay:
    scenario = search.scenario.changed({"seed": search.seed})
    events = Engine(scenario).events(search.seed, game)
    lines = tell(events, scenario.cards, hands=hands)
    policies = [policy.name for policy in scenario.policies]
    seating = f"all {policies[0]}" if len({*policies}) == 1 else ", ".join(policies)
    heading = f"{scenario.name}, seed {search.seed}, game {game}: {scenario.players} players ({seating})."
    end = events[-1]
    data = {
        "game": game,
        "seed": search.seed,
        "found": why,
        **{key: end[key] for key in ("outcome", "winners", "totals")},
        "story": as_text([heading, f"It is {why}." if why else "", *lines]),
        "events": events,
        "scenario": scenario,
        "command": replay_command(scenario, search.seed, game),
    }
    return Replay(data, {"events": events_table(events, lines)})
