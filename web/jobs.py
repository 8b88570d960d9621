"""Long work. Each job is a command in a process of its own, with a folder that holds its result."""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import psutil

from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

MOST_AT_ONCE = 3
ORDER, SCENARIO, OUTCOME = "order.json", "scenario.toml", "outcome.json"
PROPOSED, EXCERPT = "proposed.toml", "excerpt.html"


class Order(msgspec.Struct, frozen=True):
    """A command and its keywords, but for the scenario and the place of its results."""

    command: str
    title: str
    keywords: dict[str, Any]
    card: str = ""  # that it is about


class Outcome(msgspec.Struct, frozen=True):
    error: str = ""
    command: str = ""  # the line that gives it again
    files: list[str] = []  # to offer, below the job's folder
    reasons: dict[str, str] = {}  # for the proposed edits, by dotted subject


@dataclass(eq=False)
class Job:
    number: int
    folder: Path
    order: Order
    outcome: Outcome | None = None  # None while it runs
    process: "subprocess.Popen[bytes] | None" = None
    label: str = "Starting"
    fraction: float = 0
    is_seen: bool = False  # its outcome
    started: float = field(default_factory=time.monotonic)

    @property
    def minutes(self) -> int:
        """For which it has been running."""
        return 0 if self.outcome else int((time.monotonic() - self.started) / 60)

    @cached_property
    def scenario(self) -> Scenario:
        """As it was when the job began."""
        return load_scenario(self.folder / SCENARIO)

    @cached_property
    def proposed(self) -> Scenario | None:
        return load_scenario(self.folder / PROPOSED) if (self.folder / PROPOSED).exists() else None

    def follow(self) -> None:
        """Until its process ends. Each line that it prints is its progress."""
        assert self.process and self.process.stdout
        with self.process:
            for line in self.process.stdout:
                with suppress(msgspec.MsgspecError):
                    self.label, self.fraction = msgspec.json.decode(line, type=tuple[str, float])
        self.outcome = _outcome_in(self.folder)


class Jobs(dict[int, Job]):
    """By number, those of earlier sittings too."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._last = folder, 0
        for order in folder.glob(f"*-*/{ORDER}"):
            with suppress(ValueError, OSError):
                number = int(order.parent.name.partition("-")[0])
                self._last = max(self._last, number)
                asked = msgspec.json.decode(order.read_bytes(), type=Order)
                self[number] = Job(number, order.parent, asked, _outcome_in(order.parent))

    @property
    def running(self) -> list[Job]:
        return [job for job in self.values() if job.outcome is None]

    @property
    def awaited(self) -> list[Job]:
        """Those of this sitting whose outcome the user has yet to see."""
        return [job for job in self.values() if job.process and not job.is_seen]

    def start(self, order: Order, scenario: Scenario) -> Job:
        if len(self.running) >= MOST_AT_ONCE:
            raise InputError(f"{MOST_AT_ONCE} jobs are running already. Wait for one, or cancel it.")
        self._last += 1
        while (folder := self.folder / f"{self._last}-{order.command}").exists():
            self._last += 1
        folder.mkdir(parents=True)
        (folder / SCENARIO).write_bytes(scenario.to_toml().encode())
        (folder / ORDER).write_bytes(msgspec.json.encode(order))
        job = self[self._last] = Job(self._last, folder, order)
        worker = [sys.executable, "-P", "-m", "faceeater.web.worker", str(folder), str(os.getpid())]
        job.process = subprocess.Popen(worker, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        threading.Thread(target=job.follow, daemon=True).start()
        return job

    def drop(self, job: Job) -> None:
        """Cancel it, or delete its result."""
        if job.process:
            _end(job.process)
        del self[job.number]
        shutil.rmtree(job.folder, ignore_errors=True)

    def close(self) -> None:
        for job in [job for job in self.values() if job.process and not (job.folder / OUTCOME).exists()]:
            self.drop(job)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """In a virtual environment on Windows, the process is a launcher, and its child has the files open."""
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children() if process.poll() is None else ():
            child.kill()
            psutil.wait_procs([child], timeout=1)
    process.kill()
    process.wait()


def _outcome_in(folder: Path) -> Outcome:
    try:
        return msgspec.json.decode((folder / OUTCOME).read_bytes(), type=Outcome)
    except (OSError, msgspec.MsgspecError):
        return Outcome("It was stopped before it had finished. Start it again.")
