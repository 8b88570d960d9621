"""Plays a batch of games, in memory or into a folder."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack, cast

from faceeater.analysis.experiment.adapting.seats import adapt, side_by_side
from faceeater.analysis.experiment.job import handing_over
from faceeater.analysis.experiment.options import Options, read_adapt, read_scenario, spelled_out
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.destination import (
    NotInstalledError,
    claimed,
    install,
    remove_outdated,
    unfinished_replacement,
)
from faceeater.analysis.results.reproduce import scenario_words
from faceeater.analysis.results.result import open_result
from faceeater.analysis.simulate.batch import Batch, folder_names
from faceeater.analysis.simulate.checking import with_functions
from faceeater.analysis.simulate.memory import check_memory, warn_of_disk
from faceeater.analysis.simulate.plan import Plan
from faceeater.analysis.simulate.playing import RunFiller, most_games
from faceeater.analysis.simulate.resuming import (
    check_resumable,
    holds_run,
    outdates,
    policy_settings,
    reopen,
    stored_batch,
    stored_plan,
)
from faceeater.analysis.simulate.run import Run
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading.words import match
from faceeater.simcore.running.batches import refuse_if_forked, resolve_seed, resolve_workers
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.scenario import (
    Scenario,
    ScenarioSource,
)
from faceeater.simcore.stats.precision import Budget
from faceeater.simcore.storage.files import as_folder
from faceeater.simcore.storage.folders import NEW, PROGRESS, finish_exchange, locked
from faceeater.simcore.storage.manifest import MANIFEST, holds_parts, write_manifest
from faceeater.simcore.storage.parts import PLAYS, FolderStore, MemoryStore, check_scannable

DEFAULT_GAMES = 100_000
ALONE = ""  # the subfolder of a run that is in no batch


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

    A scenario is a file's path, a dict or a `Scenario`. `client` may be a Dask client too.
    """
    refuse_if_forked()
    out, overwrite = options.get("out"), options.get("overwrite", False)
    if resume and out is None:
        raise InputError("--resume needs --out, the folder of the run to go on with.")
    runner = Runner(resolve_seed(None), resolve_workers(options.get("workers")), options.get("client"))
    folder = None if out is None else as_folder(out)
    kind = Batch.kind if isinstance(scenario, list | tuple) else Run.kind
    sources: Sequence[Any] = scenario if isinstance(scenario, list | tuple) else [scenario]
    if not sources:
        raise InputError("The list of scenarios is empty. Give at least one.")
    scenarios = [read_scenario(source, options) for source in sources]
    recorded = record if isinstance(record, list | tuple) else [record] if record else []
    recorded = [match(word, [PLAYS, "worth"], "record", "--record") for word in recorded]
    plays = PLAYS in recorded
    if folder and (plays or not summary_only):
        check_scannable(folder)
    sized = options.get("games") is not None or precision is not None
    titles = [
        Path(source).stem if isinstance(source, str | os.PathLike) else each.name
        for source, each in zip(sources, scenarios, strict=True)
    ]
    names = folder_names(titles) if kind == Batch.kind else [ALONE]
    asked = {
        name: (each, scenario_words(each, source))
        for name, source, each in zip(names, sources, scenarios, strict=True)
    }
    request = _Request(
        kind,
        asked,
        precision,
        not summary_only,
        plays,
        "worth" in recorded,
        sized,
        read_adapt(options),
        checked,
        runner,
    )
    if folder:
        return request.play_into(folder, resume, overwrite)
    work = request.start()
    check_memory(work.plans)
    return request.play(work, None)


@dataclass(frozen=True)
class _Work:
    """The runs of one command, by subfolder: each one's plan, and on resuming the stored one."""

    seed: int  # for the scenarios that have none, so that they see the same deals
    runs: Mapping[str, tuple[Plan, Plan | None]]

    @property
    def plans(self) -> list[Plan]:
        return [plan for plan, _ in self.runs.values()]


@dataclass(frozen=True)
class _Request:
    """One command: its scenarios by subfolder, each with the words that give it, and the options for all."""

    kind: str
    asked: dict[str, tuple[Scenario, list[str]]]
    precision: float | str | None
    rows: bool
    plays: bool
    worth: bool
    sized: bool  # whether the command itself says how much to play
    adapt: int | None
    checked: bool
    runner: Runner  # with a fresh seed
    held: ExitStack = field(default_factory=ExitStack)  # the locks of a batch's runs

    def start(self) -> _Work:
        seed = self._seed()
        return _Work(seed, {name: (self._new_plan(name, seed), None) for name in self.asked})

    def play_into(self, folder: Path, resume: bool, overwrite: bool) -> Run | Batch:
        """A run that replaces another result streams into `NEW`, and takes its place once it is whole."""
        finish_exchange(folder)
        is_replacing = resume and unfinished_replacement(folder) == self.kind
        if resume and overwrite and not is_replacing:
            raise InputError(
                "--resume keeps the stored games and --overwrite drops them. Give one of the two."
            )
        with ExitStack() as whole, self.held:
            if is_replacing or (resume and self._is_begun(folder)):
                whole.enter_context(locked(folder))
                place, work = self._resume_either(folder) if is_replacing else (folder, self._resume(folder))
            else:
                work = self.start()
                names = list(work.runs) if self.kind == Batch.kind else work.plans[0].files
                whole.enter_context(claimed(folder, self.kind, names, overwrite))
                shutil.rmtree(folder / NEW, ignore_errors=True)
                is_taken = (folder / MANIFEST).exists() or (folder / PROGRESS).exists()
                place = folder / NEW if is_taken else folder
            warn_of_disk(work.plans, folder)
            try:
                result = self.play(work, place)
            except (KeyboardInterrupt, FaceEaterError) as stop:
                if any(holds_parts(place / name) for name in work.runs):
                    stop.add_note(f"The finished parts are safe in {folder}. Add --resume to go on.")
                raise
            if place == folder:
                return result
            self.held.close()
            try:
                install(folder)
            except NotInstalledError as error:
                with handing_over(open_result(error.folder)):
                    raise
            return cast(Run | Batch, open_result(folder))

    def play(self, work: _Work, folder: Path | None) -> Run | Batch:
        if self.kind == Run.kind:
            return self._play_run(*work.runs[ALONE], folder)
        if folder:
            write_manifest(folder, Batch.kind, {"seed": work.seed, "members": list(work.runs)})
            if any(not was or outdates(plan, was) for plan, was in work.runs.values()):
                remove_outdated(folder, [], derived=True)
        runs = {}
        with progress("Playing", sum(map(most_games, work.plans))):
            for name, (plan, stored) in work.runs.items():
                if folder and not stored:
                    self.held.enter_context(claimed(folder / name, Run.kind, plan.files, overwrite=False))
                with step(f"Playing {name}", most_games(plan)):
                    runs[name] = self._play_run(plan, stored, folder and folder / name)
        return Batch(runs, work.seed)

    def _seed(self) -> int:
        first, _ = next(iter(self.asked.values()))
        return self.runner.seed if first.seed is None else first.seed

    def _new_plan(self, name: str, seed: int) -> Plan:
        asked, words = self.asked[name]
        scenario = self._alike[name]
        if scenario is not asked:
            note(f"In {name}, learned has the head start that adapting gives it in the other runs.")
        budget = Budget.of(scenario.games, self.precision, DEFAULT_GAMES)
        return Plan(
            scenario,
            seed if scenario.seed is None else scenario.seed,
            budget.games,
            budget.precision,
            self.rows,
            plays=self.plays,
            worth=self.worth,
            words=words if scenario is asked else scenario_words(scenario),
            adapt=self.adapt,
            before_adapting=() if scenario is asked else asked.policies,
        )

    @cached_property
    def _alike(self) -> dict[str, Scenario]:
        """The scenarios, on terms that let their runs be compared."""
        scenarios = side_by_side([scenario for scenario, _ in self.asked.values()], self.adapt)
        return dict(zip(self.asked, scenarios, strict=True))

    def _is_begun(self, folder: Path) -> bool:
        return bool(stored_batch(folder, self.asked)) if self.kind == Batch.kind else holds_run(folder)

    def _resume_either(self, folder: Path) -> tuple[Path, _Work]:
        """The unfinished replacement, unless the command fits only the run that it was to replace."""
        try:
            work = self._resume(folder / NEW)
        except InputError:
            with suppress(InputError):
                if self._is_begun(folder):
                    work = self._resume(folder)
                    note(f"This goes on with the older run in {folder}. Its replacement is still unfinished.")
                    return folder, work
            raise
        note(f"Going on with the run that replaces the results in {folder} once it is whole.")
        return folder / NEW, work

    def _resume(self, folder: Path) -> _Work:
        manifest = stored_batch(folder, self.asked) if self.kind == Batch.kind else None
        seed = resolve_seed(manifest.get("seed")) if manifest else self._seed()
        runs = {
            name: self._resumed_plan(name, folder / name)
            if holds_run(folder / name)
            else (self._new_plan(name, seed), None)
            for name in self.asked
        }
        return _Work(seed, runs)

    def _resumed_plan(self, name: str, folder: Path) -> tuple[Plan, Plan]:
        """The stored plan supplies what the command leaves open."""
        if name != ALONE:
            self.held.enter_context(locked(folder))
        scenario, _ = self.asked[name]
        stored = stored_plan(folder, scenario, self.runner)
        budget = Budget.of(scenario.games, self.precision, DEFAULT_GAMES)
        if not self.sized and (scenario.games or 0) <= stored.games:
            budget = stored.budget
            if scenario.games not in (None, stored.games):
                note(f"{folder} was planned for {stored.games:,} games; --games changes that.")
        seats = scenario.policies
        if list(map(policy_settings, seats)) == list(map(policy_settings, stored.before_adapting)):
            seats = with_functions(stored.scenario, seats).policies  # with the weights that they adapted
        plan = replace(
            stored.judged_as(scenario),
            scenario=scenario.changed({"name": stored.scenario.name, "policies": seats}),
            seed=stored.seed if scenario.seed is None else scenario.seed,
            games=budget.games,
            precision=budget.precision,
            rows=self.rows and stored.rows,
            plays=self.plays or stored.plays,
            worth=self.worth or stored.worth,
            played_by=None,
            adapt=stored.adapt if self.adapt is None else self.adapt,
        )
        check_resumable(plan, stored, folder, self.runner)
        return plan, stored

    def _play_run(self, plan: Plan, stored: Plan | None, folder: Path | None) -> Run:
        for text in plan.scenario.notes():
            note(text)
        if not stored:
            scenario, adaptation = adapt(plan.scenario, plan.adapt, self.runner.with_seed(plan.seed))
            before = plan.scenario.policies if adaptation else plan.before_adapting
            plan = replace(plan, scenario=scenario, adaptation=adaptation, before_adapting=before)
        if folder is None:
            memory = MemoryStore()
            return Run(plan, RunFiller(plan, memory).play(self.runner, self.checked), memory)
        store = FolderStore(folder)
        sums = RunFiller(plan, store, reopen(plan, stored, store)).play(self.runner, self.checked)
        store.refresh()
        run = Run(plan, sums, store)
        with handing_over(run):
            run.mark_complete(folder)
        return run
