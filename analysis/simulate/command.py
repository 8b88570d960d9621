"""Plays a batch of games, in memory or into a folder."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from faceeater.analysis.experiment import Options, Runner, read_scenario, spelled_out
from faceeater.analysis.simulate.batch import Batch, folder_names
from faceeater.analysis.simulate.memory import check_memory, warn_of_disk
from faceeater.analysis.simulate.playing import RunFiller, most_games
from faceeater.analysis.simulate.resuming import check_resumable, reopen, stored_manifest
from faceeater.analysis.simulate.run import RUN_FILES, Plan, Run
from faceeater.analysis.stats.precision import Budget
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.running.batches import resolve_seed, resolve_workers
from faceeater.simcore.running.progress import note, progress, step
from faceeater.simcore.scenario.scenario import (
    Scenario,
    ScenarioSource,
)
from faceeater.simcore.storage.folders import as_folder, fresh_folder, locked, write_manifest
from faceeater.simcore.storage.parts import FolderStore, MemoryStore

DEFAULT_GAMES = 100_000


@spelled_out
def simulate(
    scenario: "ScenarioSource | Sequence[ScenarioSource]" = None,
    *,
    precision: float | str | None = None,
    resume: bool = False,
    summary_only: bool = False,
    checked: bool = False,
    **options: Unpack[Options],
) -> Any:
    """Play games and return a `Run`, or a `Batch` of runs if `scenario` is a list.

    Args:
        scenario: A scenario file's path, a dict or a `Scenario`. `players`, `call`, `policy`, `games`,
            `seed` and the dotted keys in `set` win over it.
        games: How many to play; 100,000 by default. With `precision`, the cap.
        precision: Play until every seat's win share is known this closely: 0.01 is ±1 point.
        seed: When absent, a fresh one is drawn and stored in the result.
        workers: Threads; all usable cores by default. It never changes a result.
        client: A Dask client, or its scheduler's address, to play on instead.
        out: A folder to stream the results to.
        resume: Finish, repair or extend the run in `out`.
        overwrite: Replace the results in `out`.
        summary_only: Keep no `games`, `rounds` and `seats` tables.
        checked: Count the cards after every turn, and fail if one is lost.
    """
    out, overwrite = options.get("out"), options.get("overwrite", False)
    if resume and out is None:
        raise InputError("--resume needs --out, the folder of the run to go on with.")
    if resume and overwrite:
        raise InputError("--resume keeps the stored games and --overwrite drops them. Give one of the two.")
    runner = Runner(resolve_seed(None), resolve_workers(options.get("workers")), options.get("client"))
    request = _Request(precision, not summary_only, resume, overwrite, checked, runner)
    sources: Sequence[Any] = scenario if isinstance(scenario, list | tuple) else [scenario]
    scenarios = [read_scenario(source, options) for source in sources]
    folder = None if out is None else as_folder(out)
    if isinstance(scenario, list | tuple):
        titles = [
            Path(source).stem if isinstance(source, str | os.PathLike) else each.name
            for source, each in zip(sources, scenarios, strict=True)
        ]
        return request.play_batch(dict(zip(folder_names(titles), scenarios, strict=True)), folder)
    plan = request.plan(scenarios[0], folder, runner.seed)
    _check_room([plan], folder)
    return request.play(plan, folder)


@dataclass(frozen=True)
class _Request:
    """The options that hold for every scenario of one command."""

    precision: float | str | None
    rows: bool
    resume: bool
    overwrite: bool
    checked: bool
    runner: Runner  # with the seed for a scenario that has none

    def plan(self, scenario: Scenario, folder: Path | None, fresh_seed: int) -> Plan:
        """On resuming, the stored run supplies the seed and the size that the command leaves open."""
        seed, budget = fresh_seed, Budget.of(scenario.games, self.precision, DEFAULT_GAMES)
        manifest = stored_manifest(folder, Run.kind) if folder and self.resume else None
        if folder and manifest:
            stored = Plan.from_manifest(folder, manifest)
            scenario, seed = scenario.changed({"name": stored.scenario.name}), stored.seed
            if scenario.games is None and self.precision is None:
                budget = stored.budget
        seed = seed if scenario.seed is None else scenario.seed
        plan = Plan(scenario, seed, budget.games, budget.precision, self.rows)
        if folder and manifest:
            check_resumable(plan, folder, manifest)
        return plan

    def play(self, plan: Plan, folder: Path | None) -> Run:
        for text in plan.scenario.notes():
            note(text)
        return self._play_into(plan, folder) if folder else self._play_in_memory(plan)

    def play_batch(self, scenarios: dict[str, Scenario], folder: Path | None) -> Batch:
        if not scenarios:
            raise InputError("The list of scenarios is empty. Give at least one.")
        manifest = stored_manifest(folder, Batch.kind) if folder and self.resume else None
        if manifest and (left_out := [name for name in manifest["members"] if name not in scenarios]):
            raise InputError(
                f"Cannot resume: {folder} also holds {', '.join(left_out)}. Name every scenario."
            )
        # One fresh seed for all, so that the scenarios see the same deals.
        seed = resolve_seed(manifest.get("seed") if manifest else next(iter(scenarios.values())).seed)
        plans = {name: self.plan(each, folder and folder / name, seed) for name, each in scenarios.items()}
        _check_room(list(plans.values()), folder)
        runs = {}
        with ExitStack() as stack:
            if folder:
                stack.enter_context(
                    locked(folder) if manifest else fresh_folder(folder, list(plans), self.overwrite)
                )
                write_manifest(folder, Batch.kind, {"seed": seed, "members": list(plans)})
            with progress("Playing", sum(map(most_games, plans.values()))):
                for name, plan in plans.items():
                    with step(f"Playing {name}", most_games(plan)):
                        runs[name] = self.play(plan, folder and folder / name)
        return Batch(runs, seed)

    def _play_in_memory(self, plan: Plan) -> Run:
        store = MemoryStore()
        return Run(plan, RunFiller(plan, store).play(self.runner, self.checked), store)

    def _play_into(self, plan: Plan, folder: Path) -> Run:
        manifest = stored_manifest(folder, Run.kind) if self.resume else None
        with locked(folder) if manifest else fresh_folder(folder, RUN_FILES, self.overwrite):
            store = FolderStore(folder)
            if manifest:
                # Again, now that nobody else can write here.
                check_resumable(plan, folder, stored_manifest(folder, Run.kind) or manifest)
            filler = RunFiller(plan, store, reopen(plan, store))
            try:
                sums = filler.play(self.runner, self.checked)
                store.refresh()
                run = Run(plan, sums, store)
                run.mark_complete(folder)
            except (KeyboardInterrupt, FaceEaterError) as stop:
                stop.add_note(f"The finished parts are safe in {folder}. Add --resume to go on.")
                raise
        return run


def _check_room(plans: list[Plan], folder: Path | None) -> None:
    if folder is None:
        check_memory(plans)
    else:
        warn_of_disk(plans, folder)
