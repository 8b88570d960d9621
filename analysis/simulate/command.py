"""Plays a batch of games, in memory or into a folder."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Unpack

from faceeater.analysis.experiment import (
    Options,
    Runner,
    adapt,
    answering,
    read_adapt,
    read_scenario,
    spelled_out,
)
from faceeater.analysis.results import scenario_words
from faceeater.analysis.simulate.batch import Batch, folder_names
from faceeater.analysis.simulate.memory import check_memory, warn_of_disk
from faceeater.analysis.simulate.plan import Plan
from faceeater.analysis.simulate.playing import RunFiller, most_games
from faceeater.analysis.simulate.resuming import (
    check_resumable,
    reopen,
    stored_batch,
    stored_manifest,
    stored_plan,
)
from faceeater.analysis.simulate.run import Run
from faceeater.analysis.stats import Budget
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading import match
from faceeater.simcore.running import progress, refuse_if_forked, resolve_seed, resolve_workers, step
from faceeater.simcore.scenario.scenario import (
    Scenario,
    ScenarioSource,
)
from faceeater.simcore.storage import (
    PLAYS,
    FolderStore,
    MemoryStore,
    as_folder,
    check_scannable,
    fresh_folder,
    holds_parts,
    locked,
    remove_derived,
    write_manifest,
)

DEFAULT_GAMES = 100_000


@spelled_out
def simulate(
    scenario: "ScenarioSource | Sequence[ScenarioSource]" = None,
    *,
    precision: float | str | None = None,
    resume: bool = False,
    summary_only: bool = False,
    record: str | Sequence[str] | None = None,
    checked: bool = False,
    **options: Unpack[Options],
) -> Any:
    """Play games and return a `Run`, or a `Batch` of runs if `scenario` is a list.

    Args:
        scenario: A scenario file's path, a dict or a `Scenario`. `players`, `call`, `policy`, `games`,
            `seed` and the dotted keys in `set` win over it.
        games: How many to play; 100,000 by default. With `precision`, the cap.
        precision: Play until every seat's win share is known this closely: 0.01 is ±1 point.
        adapt: Training games that `learned` seats get on a changed scenario before it is measured; 0 is none.
        seed: When absent, a fresh one is drawn and stored in the result.
        workers: Threads; all usable cores by default. It never changes a result.
        client: A Dask client, or its scheduler's address, to play on instead.
        out: A folder to stream the results to.
        resume: Finish, repair or extend the run in `out`.
        overwrite: Replace the results in `out`.
        summary_only: Keep no `games`, `rounds` and `seats` tables.
        record: "plays" adds the table `plays`, with a row for each Power Card played.
        checked: Count the cards after every turn, and fail if one is lost.
    """
    refuse_if_forked()
    out, overwrite = options.get("out"), options.get("overwrite", False)
    if resume and out is None:
        raise InputError("--resume needs --out, the folder of the run to go on with.")
    if resume and overwrite:
        raise InputError("--resume keeps the stored games and --overwrite drops them. Give one of the two.")
    runner = Runner(resolve_seed(None), resolve_workers(options.get("workers")), options.get("client"))
    folder = None if out is None else as_folder(out)
    sources: Sequence[Any] = scenario if isinstance(scenario, list | tuple) else [scenario]
    scenarios = [read_scenario(source, options) for source in sources]
    recorded = record if isinstance(record, list | tuple) else [record] if record else []
    plays = PLAYS in [match(word, [PLAYS], "table", "--record") for word in recorded]
    if folder and (plays or not summary_only):
        check_scannable(folder)
    sized = options.get("games") is not None or precision is not None
    request = _Request(
        precision, not summary_only, plays, sized, read_adapt(options), resume, overwrite, checked, runner
    )
    asked = [(each, scenario_words(each, source)) for source, each in zip(sources, scenarios, strict=True)]
    with request.held:
        if isinstance(scenario, list | tuple):
            titles = [
                Path(source).stem if isinstance(source, str | os.PathLike) else each.name
                for source, each in zip(sources, scenarios, strict=True)
            ]
            return request.play_batch(dict(zip(folder_names(titles), asked, strict=True)), folder)
        plan, stored = request.plan(*asked[0], folder, runner.seed)
        _check_room([plan], folder)
        return request.play(plan, stored, folder)


@dataclass(frozen=True)
class _Request:
    """The options that hold for every scenario of one command."""

    precision: float | str | None
    rows: bool
    plays: bool
    sized: bool  # whether the command itself says how much to play
    adapt: int | None
    resume: bool
    overwrite: bool
    checked: bool
    runner: Runner  # with the seed for a scenario that has none
    held: ExitStack = field(default_factory=ExitStack)  # the locks, until the command ends

    def plan(
        self, scenario: Scenario, words: list[str], folder: Path | None, fresh_seed: int
    ) -> tuple[Plan, Plan | None]:
        """The plan, and on resuming the stored one, which supplies what the command leaves open."""
        budget = Budget.of(scenario.games, self.precision, DEFAULT_GAMES)
        if not (folder and self.resume and (holds_parts(folder) or stored_manifest(folder, Run.kind))):
            seed = fresh_seed if scenario.seed is None else scenario.seed
            return Plan(
                scenario,
                seed,
                budget.games,
                budget.precision,
                self.rows,
                plays=self.plays,
                words=words,
                adapt=self.adapt,
            ), None
        self.held.enter_context(locked(folder))
        stored = stored_plan(folder, scenario)
        if not self.sized and (scenario.games or 0) <= stored.games:
            budget = stored.budget
            if scenario.games not in (None, stored.games):
                note(f"{folder} was planned for {stored.games:,} games; --games changes that.")
        seats = stored.scenario.policies if scenario.policies == stored.before_adapting else scenario.policies
        plan = replace(
            stored,
            scenario=scenario.changed({"name": stored.scenario.name, "policies": seats}),
            seed=stored.seed if scenario.seed is None else scenario.seed,
            games=budget.games,
            precision=budget.precision,
            rows=self.rows and stored.rows,
            plays=self.plays or stored.plays,
            played_by=None,
            adapt=stored.adapt if self.adapt is None else self.adapt,
        )
        check_resumable(plan, stored, folder)
        return plan, stored

    def play(self, plan: Plan, stored: Plan | None, folder: Path | None) -> Run:
        for text in plan.scenario.notes():
            note(text)
        with fresh_folder(folder, plan.files, self.overwrite) if folder and not stored else nullcontext():
            if not stored:
                scenario, adaptation = adapt(plan.scenario, plan.adapt, self.runner.with_seed(plan.seed))
                before = plan.scenario.policies if adaptation else ()
                plan = replace(plan, scenario=scenario, adaptation=adaptation, before_adapting=before)
            if folder:
                return self._play_into(plan, stored, folder)
        store = MemoryStore()
        return Run(plan, RunFiller(plan, store).play(self.runner, self.checked), store)

    def play_batch(self, scenarios: dict[str, tuple[Scenario, list[str]]], folder: Path | None) -> Batch:
        if not scenarios:
            raise InputError("The list of scenarios is empty. Give at least one.")
        manifest = stored_batch(folder, scenarios) if folder and self.resume else None
        # One fresh seed for all, so that the scenarios see the same deals.
        seed = resolve_seed(manifest.get("seed") if manifest else next(iter(scenarios.values()))[0].seed)
        if folder and manifest:
            self.held.enter_context(locked(folder))
        plans = {name: self.plan(*each, folder and folder / name, seed) for name, each in scenarios.items()}
        _check_room([plan for plan, _ in plans.values()], folder)
        if folder:
            if not manifest:
                self.held.enter_context(fresh_folder(folder, list(plans), self.overwrite))
            write_manifest(folder, Batch.kind, {"seed": seed, "members": list(plans)})
            if manifest and any(not was or was.budget != plan.budget for plan, was in plans.values()):
                remove_derived(folder)
        runs = {}
        with progress("Playing", sum(most_games(plan) for plan, _ in plans.values())):
            for name, (plan, stored) in plans.items():
                with step(f"Playing {name}", most_games(plan)):
                    runs[name] = self.play(plan, stored, folder and folder / name)
        return Batch(runs, seed)

    def _play_into(self, plan: Plan, stored: Plan | None, folder: Path) -> Run:
        store = FolderStore(folder)
        kept = reopen(plan, stored, store)
        if stored and stored.budget != plan.budget:
            remove_derived(folder)
        try:
            sums = RunFiller(plan, store, kept).play(self.runner, self.checked)
            store.refresh()
            run = Run(plan, sums, store)
            with answering(run):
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
