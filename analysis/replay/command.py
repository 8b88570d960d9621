"""Tells one game, move by move."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack, cast

import polars as pl

from faceeater.analysis.experiment.job import Experiment, Opening
from faceeater.analysis.experiment.options import Options, spelled_out
from faceeater.analysis.experiment.runner import engine_for
from faceeater.analysis.replay.document import event_blocks, story_blocks
from faceeater.analysis.replay.find import Search
from faceeater.analysis.replay.stored import difference
from faceeater.analysis.replay.story import as_text, tell
from faceeater.analysis.replay.summary import ReplaySummary
from faceeater.analysis.replay.swings import swings, with_chances
from faceeater.analysis.replay.table import chances_table, events_table
from faceeater.analysis.results.migration import load_manifest
from faceeater.analysis.results.result import Result, open_result
from faceeater.analysis.simulate.checking import with_functions
from faceeater.analysis.simulate.run import Run
from faceeater.analysis.strategy.entrants import read_policies
from faceeater.analysis.strategy.training.chances import chances as win_chances
from faceeater.reports.document import Document
from faceeater.simcore.engine.playing import GAMES_PLAYED_TWICE
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading.inputs import add_input
from faceeater.simcore.reading.values import MAX_GAMES, read_int
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource
from faceeater.simcore.shell import quoted
from faceeater.simcore.storage.manifest import MANIFEST

DEFAULT_GAMES_SEARCHED = 100_000
FIXED_BY_A_RUN = ("players", "call", "policy", "games", "seed", "set", "adapt")


class Replay(Result[ReplaySummary]):
    """One game as a story, which `print` shows, and as events. Tables: `events` and `chances`."""

    kind = "replay"
    stores = ("events.parquet", "chances.parquet")

    @property
    def story(self) -> str:
        """The game in words."""
        return self.summary.story

    @property
    def events(self) -> pl.LazyFrame:
        """One row per event."""
        return self.tables["events"]

    def document(self) -> Document:
        return Document.of(*story_blocks(self.summary))

    def events_document(self) -> Document:
        """What `--table` prints."""
        return Document.of(*event_blocks(self.summary, self.table("events")))


@spelled_out
def replay(
    scenario: "ScenarioSource | Result[Any]" = None,
    *,
    game: int | str | None = None,
    find: str | None = None,
    hands: bool = False,
    chances: bool = False,
    force: bool = False,
    **options: Unpack[Options],
) -> Replay:
    """Play one game of a scenario, a results folder or a `Run` again, and tell it."""
    if game is not None and find is not None:
        raise InputError("--game names a game and --find looks for one. Give one of the two.")
    run = _stored_run(scenario)
    if run and run.store.folder:
        add_input(run.store.folder / MANIFEST)
    source = None if run or isinstance(scenario, Result) else scenario
    table = _table_of(run, options) if run else None
    experiment = Experiment(
        Replay, source, options, games=DEFAULT_GAMES_SEARCHED, table=table, adapts=not run
    )
    games = run.summary.games if run else experiment.budget.games
    number = read_int(0 if game is None else game, "--game", 0, (games if run else MAX_GAMES) - 1)
    with experiment:
        if any(policy.code for policy in experiment.scenario.policies):
            # Playing refuses a function that remembers, which one game alone would not show.
            engine_for(experiment.scenario).play(experiment.seed, range(GAMES_PLAYED_TWICE))
        search = Search(experiment.scenario.changed({"seed": experiment.seed}), experiment.runner, games, run)

        def tell_game(search: Search) -> Replay:
            found, why = (number, None) if find is None else search.find(find)
            own: dict[str, Any] = {"seed": experiment.seed, "game": found, "hands": hands, "chances": chances}
            opening: Opening = {
                "document": search.scenario.to_dict(),
                "seed": experiment.seed,
                "command": run.plan.command("replay", **own)
                if run
                else experiment.command(games=None, **own),
                "adaptation": run.plan.adaptation if run else experiment.adaptation,
            }
            return _tell_game(search.scenario, opening, why, found, hands, chances)

        told = tell_game(search)
        game_told = told.summary.game, told.summary.events
        if run and (differs := difference(run, experiment.scenario, *game_told, experiment.runner)):
            if not force:
                raise InputError(f"{differs} Or add --force.")
            note(differs)
            if find is not None:  # what the run recorded no longer describes these games
                told = tell_game(replace(search, run=None))
        return experiment.finish(told)


def _table_of(run: Run, options: Options) -> Scenario:
    """The run's scenario. Only a Python policy, which is stored by name alone, may be given again."""
    seats = run.scenario.policies
    fixed = [name for name in FIXED_BY_A_RUN if name != "policy" or not any(seat.code for seat in seats)]
    if given := [f"--{name}" for name in fixed if options.get(name) not in (None, (), [], {})]:
        raise InputError(
            f"A stored run fixes its scenario, seed and games, so {' and '.join(given)} cannot apply. "
            "For other games, replay the scenario.toml in its folder."
        )
    return with_functions(run.scenario, read_policies(options.get("policy")))


def _stored_run(source: object) -> Run | None:
    """The run that `source` is or holds; None for a scenario."""
    runs: dict[str, Any] = {}
    if isinstance(source, str | os.PathLike) and os.fspath(source):
        folder = Path(os.path.expanduser(source))
        if not os.path.isdir(folder := folder.parent if folder.name == MANIFEST else folder):
            return None
        manifest = load_manifest(folder)
        kind, places = manifest["kind"], [folder, *(folder / name for name in manifest.get("members", ()))]
        stored = [place for place in places if (place / MANIFEST).exists()]
        runs = {quoted(str(place)): place for place in stored if load_manifest(place)["kind"] == Run.kind}
    elif isinstance(source, Result):
        kind, members = source.kind, {f".members[{name!r}]": each for name, each in source.members.items()}
        runs = {name: each for name, each in {"": source, **members}.items() if isinstance(each, Run)}
    else:
        return None
    if len(runs) > 1:
        raise InputError(f"These results hold several runs. Name one: {', '.join(runs)}.")
    if not runs:
        raise InputError(
            f"These are results of `{kind}`, which keeps no numbered games. Replay a run of `simulate`, "
            "or give a scenario and --seed."
        )
    (run,) = runs.values()
    return run if isinstance(run, Run) else cast(Run, open_result(run))


def _tell_game(
    scenario: Scenario, opening: Opening, why: str | None, game: int, hands: bool, chances: bool
) -> Replay:
    seed = opening["seed"]
    events, judged = win_chances(scenario, seed, game)
    lines = tell(events, scenario.cards, hands=hands)
    policies = [policy.name for policy in scenario.policies]
    seating = f"all {policies[0]}" if len({*policies}) == 1 else ", ".join(policies)
    heading = f"{scenario.name}, seed {seed}, game {game}: {scenario.players} players ({seating})."
    summary = ReplaySummary(
        **opening,
        game=game,
        found=why,
        **{key: events[-1][key] for key in ("outcome", "winners", "totals")},
        story=as_text(
            [heading, f"It is {why}." if why else "", *(with_chances(lines, judged) if chances else lines)]
        ),
        events=events,
        chances=tuple(judged),
        turning_points=tuple(swings(judged, events, lines)),
    )
    return Replay(summary, {"events": events_table(events, lines), "chances": chances_table(judged)})
