"""Keeps each experiment of a study as it ends, so that an interrupted study can carry on."""

import json
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

from msgspec import Struct

from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.codec import plain, typed
from faceeater.analysis.results.migration import outdated_experiments, scenario_as_begun
from faceeater.analysis.results.result import Result, open_result
from faceeater.analysis.simulate.checking import change_in_play
from faceeater.analysis.simulate.plan import judged_by
from faceeater.analysis.simulate.resuming import what_is_played
from faceeater.analysis.simulate.run import Run
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.storage.files import write_atomically
from faceeater.simcore.storage.folders import PROGRESS

R = TypeVar("R", bound=Result[Any])
T = TypeVar("T")

_PLAN = "plan"


class Plan(Struct, frozen=True):
    """All that decides a study's figures. The scenario has its seed and games."""

    scenario: dict[str, Any]
    best_call: str | None
    adapt: int | None

    def options(self) -> tuple[object, ...]:
        """Equal for two plans that ask for the same study."""
        scenario = load_scenario(self.scenario)
        return what_is_played(scenario), scenario.name, scenario.games, self.best_call, self.adapt


@dataclass(frozen=True)
class Progress:
    """The finished experiments of the study that will be stored in `results`; with None, nothing is kept.

    What cannot be kept or read back is played again, so a full disk or a cut file costs only time.
    """

    results: Path | None = None

    def plan(self) -> Plan | None:
        """What an unfinished study here was playing."""
        if self.results is None or (plan := self._read(_PLAN, Plan)) is None:
            return None
        return Plan(scenario_as_begun(plan.scenario, self.results / PROGRESS), plan.best_call, plan.adapt)

    def begin(
        self, scenario: Scenario, best_call: str | None, adapt: int | None, runner: Runner, overwrite: bool
    ) -> None:
        """Carry on from the same study if it is still played alike, or else start afresh."""
        plan, earlier = Plan(scenario.to_dict(), best_call, adapt), self.plan()
        obstacle = None
        if earlier and earlier.options() != plan.options():
            obstacle = "begun with other options. Give just --out and --resume to finish it."
        elif self.results and earlier and (runs := self._kept_runs()):
            # The plain games at each table are played first, and are the evidence for all the experiments.
            changes = (
                change_in_play(run.plan, run.store, scenario.policies, runner) for run in runs.values()
            )
            if not (change := next(filter(None, changes), None)):
                note(f"Carrying on with the unfinished study in {self.results}.")
                outdated = outdated_experiments(self.results / PROGRESS)
                if judged_by(load_scenario(earlier.scenario)) != judged_by(scenario):
                    note("The goals, seconds or wording are new, so what rests on them is played again.")
                    outdated += _judged(self.results / PROGRESS, runs, scenario)
                for path in dict.fromkeys(outdated):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
                self._write(_PLAN, plan)
                return
            obstacle = f"which cannot be finished: {change}"
        if obstacle and not overwrite:
            raise InputError(
                f"{self.results} holds an unfinished study, {obstacle} "
                "Add --overwrite to drop it, or choose another --out."
            )
        if self.results:
            shutil.rmtree(self.results / PROGRESS, ignore_errors=True)
        self._write(_PLAN, plan)

    def result(self, name: str, play: Callable[[], R]) -> R:
        """The experiment that was kept under `name`, or else what `play` gives, now kept."""
        if self.results is None:
            return play()
        with suppress(FaceEaterError):
            return cast(R, open_result(self.results / PROGRESS / name))
        result = play()
        with suppress(FaceEaterError, OSError):
            shutil.rmtree(self.results / PROGRESS / name, ignore_errors=True)
            result.save(self.results / PROGRESS / name)
        return result

    def value(self, name: str, kind: type[T], play: Callable[[], T]) -> T:
        """The same, for an experiment that gives only a part of the study's summary."""
        if (value := self._read(name, kind)) is None:
            self._write(name, value := play())
        return value

    def _kept_runs(self) -> dict[Path, Run]:
        kept = {}
        for folder in sorted((self.results / PROGRESS).iterdir()) if self.results else ():
            with suppress(FaceEaterError):
                kept[folder] = open_result(folder)
        return {folder: result for folder, result in kept.items() if isinstance(result, Run)}

    def _read(self, name: str, kind: type[T]) -> T | None:
        if self.results:
            with suppress(OSError, ValueError):
                return typed(json.loads((self.results / PROGRESS / f"{name}.json").read_bytes()), kind)
        return None

    def _write(self, name: str, value: object) -> None:
        if self.results:
            with suppress(FaceEaterError):
                write_atomically(self.results / PROGRESS / f"{name}.json", json.dumps(plain(value)).encode())


def _judged(kept: Path, runs: Mapping[Path, Run], scenario: Scenario) -> list[Path]:
    """What rests on the goals or the seconds: all but Mr. Face, and the runs that can be judged again."""
    sound = [
        folder
        for folder, run in runs.items()
        if run.sums.actions is not None or run.scenario.seconds == scenario.seconds
    ]
    sound += [*kept.glob("mrface*"), kept / f"{_PLAN}.json"]
    return [path for path in kept.iterdir() if path not in sound]
