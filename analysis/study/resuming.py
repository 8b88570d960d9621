"""Keeps each experiment of a study as it ends, so that an interrupted study can carry on."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

from msgspec import Struct, field

from faceeater.analysis.experiment import this_engine
from faceeater.analysis.results import Result, open_result, plain, typed
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note
from faceeater.simcore.storage import PROGRESS, write_atomically

R = TypeVar("R", bound=Result[Any])
T = TypeVar("T")

_PLAN = "plan"


class Plan(Struct, frozen=True):
    """All that decides a study's figures. The scenario has its seed and games."""

    scenario: dict[str, Any]
    best_call: str | None
    adapt: int | None
    engine: dict[str, Any] = field(default_factory=this_engine)


@dataclass(frozen=True)
class Progress:
    """The finished experiments of the study that will be stored in `results`; with None, nothing is kept.

    What cannot be kept or read back is played again, so a full disk or a cut file costs only time.
    """

    results: Path | None = None

    def plan(self) -> Plan | None:
        """What an unfinished study here was playing."""
        return self._read(_PLAN, Plan)

    def begin(self, plan: Plan, overwrite: bool) -> None:
        """Carry on from the same study by the same engine, or else start afresh."""
        earlier = self.plan()
        if earlier == typed(plan, Plan):
            note(f"Carrying on with the unfinished study in {self.results}.")
            return
        if earlier and not overwrite:
            cause = "other options. Give just --out and --resume to finish it"
            if earlier.engine != plan.engine:
                cause = "another version of the engine, so it cannot be finished"
            raise InputError(
                f"{self.results} holds an unfinished study, begun with {cause}. "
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

    def _read(self, name: str, kind: type[T]) -> T | None:
        if self.results:
            with suppress(OSError, ValueError):
                return typed(json.loads((self.results / PROGRESS / f"{name}.json").read_bytes()), kind)
        return None

    def _write(self, name: str, value: object) -> None:
        if self.results:
            with suppress(FaceEaterError):
                write_atomically(self.results / PROGRESS / f"{name}.json", json.dumps(plain(value)).encode())
