"""Tells one game, move by move."""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from faceeater.analysis.experiment import Job, Options, read_scenario, spelled_out
from faceeater.analysis.replay.find import Search
from faceeater.analysis.replay.stored import difference
from faceeater.analysis.replay.story import as_text, tell
from faceeater.analysis.replay.table import events_table
from faceeater.analysis.results import Played, Result, open_result, shell_command
from faceeater.analysis.simulate import Run
from faceeater.simcore.engine import Engine
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading import MAX_GAMES, read_int
from faceeater.simcore.scenario.scenario import ScenarioSource
from faceeater.simcore.storage import MANIFEST

DEFAULT_GAMES_SEARCHED = 100_000
FIXED_BY_A_RUN = ("players", "call", "policy", "games", "seed", "set")


class ReplaySummary(Played, frozen=True, kw_only=True):
    """The summary of `replay`. `events` are those of docs/events.md."""

    game: int
    found: str | None  # why `find` picked it
    outcome: str
    winners: list[int]
    totals: list[int]
    story: str
    events: list[dict[str, Any]]


class Replay(Result[ReplaySummary]):
    """One game as a story, which `print` shows, and as events. Table: `events`."""

    kind = "replay"
    stores = ("events.parquet",)

    @property
    def story(self) -> str:
        """The game in words."""
        return self.summary.story

    @property
    def events(self) -> pl.LazyFrame:
        """One row per event."""
        return self.tables["events"]


@spelled_out
def replay(
    scenario: "ScenarioSource | Result[Any]" = None,
    *,
    game: int | str | None = None,
    find: str | None = None,
    hands: bool = False,
    force: bool = False,
    **options: Unpack[Options],
) -> Replay:
    """Play one game again and tell it.

    Args:
        scenario: A results folder or a `Run`; or a scenario, with the options of `simulate`.
        game: The game's number, from 0. Game 0 by default.
        find: Instead of `game`: blowout, longest, comeback, highest, lowest, stall, shafting, void, tie,
            or the name of a card, for the first game in which it was played.
        hands: Show each player's hand at the start of their turn.
        force: Tell a game of a stored run even if this engine plays it differently.
        games: How many games of a scenario `find` searches; 100,000 by default.
    """
    if game is not None and find is not None:
        raise InputError("--game names a game and --find looks for one. Give one of the two.")
    if run := _stored_run(scenario):
        if given := [f"--{name}" for name in FIXED_BY_A_RUN if options.get(name) not in (None, (), [], {})]:
            raise InputError(
                f"A stored run fixes its scenario, seed and games, so {' and '.join(given)} cannot apply. "
                "For other games, replay the scenario.toml in its folder."
            )
        source, table, games = None, run.scenario, run.summary.games
    else:
        assert not isinstance(scenario, Result)
        source, table = scenario, read_scenario(scenario, options)
        games = table.games or DEFAULT_GAMES_SEARCHED
    number = read_int(0 if game is None else game, "--game", 0, (games if run else MAX_GAMES) - 1)
    with Job(Replay, options, table.seed) as job:
        search = Search(table.changed({"seed": job.seed}), job.runner, games, run)
        told = _tell_game(search, source, number if find is None else str(find), hands)
        if run and (differs := difference(run, told.summary.game, told.summary.events)):
            if not force:
                raise InputError(f"{differs} Install the release that made the run, or add --force.")
            note(differs)
            if find is not None:  # what the run recorded no longer describes these games
                told = _tell_game(replace(search, run=None), source, find, hands)
        return job.finish(told)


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


def _tell_game(search: Search, source: ScenarioSource, wanted: int | str, hands: bool) -> Replay:
    game, why = (wanted, None) if isinstance(wanted, int) else search.find(wanted)
    scenario, seed = search.scenario, search.runner.seed
    events = Engine(scenario).events(seed, game)
    lines = tell(events, scenario.cards, hands=hands)
    policies = [policy.name for policy in scenario.policies]
    seating = f"all {policies[0]}" if len({*policies}) == 1 else ", ".join(policies)
    heading = f"{scenario.name}, seed {seed}, game {game}: {scenario.players} players ({seating})."
    summary = ReplaySummary(
        document=scenario.to_dict(),
        seed=seed,
        command=shell_command("replay", scenario, source=source, seed=seed, game=game, hands=hands),
        game=game,
        found=why,
        **{key: events[-1][key] for key in ("outcome", "winners", "totals")},
        story=as_text([heading, f"It is {why}." if why else "", *lines]),
        events=events,
    )
    return Replay(summary, {"events": events_table(events, lines)})
