"""All that one running workbench holds."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.scenario.sources import is_card_list
from faceeater.web.jobs import Jobs
from faceeater.web.weigher import Weigher
from faceeater.web.workspace import Workspace


@dataclass(frozen=True)
class Bench:
    workspace: Workspace
    weigher: Weigher
    jobs: Jobs
    lock: threading.Lock = field(default_factory=threading.Lock)


def folder_of(path: Path) -> Path:
    """Where a file's unsaved work and results are kept."""
    return path.with_name(f"{path.stem}-workbench")


@contextmanager
def opened(given: Path) -> Iterator[Bench]:
    """The bench for a scenario's file."""
    path = given.with_suffix(".toml") if is_card_list(str(given)) else given
    if path.is_dir() or not (path.exists() or path.suffix.lower() == ".toml"):
        raise InputError(f"{path} is no scenario file. Name one that ends in .toml; it may be new.")
    if path != given and path.exists():
        raise InputError(
            f"The workbench would save the cards of {given} as {path}, which is there already. "
            "Name that file, and load the list into it on the page."
        )
    with ExitStack() as held:
        folder = held.enter_context(_claimed(folder_of(path), path))
        workspace = held.enter_context(closing(Workspace(path, folder)))
        if path != given:
            workspace.change(
                load_scenario(given).changed({"name": workspace.scenario.name}), "loading a list"
            )
        weigher, jobs = held.enter_context(closing(Weigher())), held.enter_context(closing(Jobs(folder)))
        weigher.weighing(workspace.scenario)
        yield Bench(workspace, weigher, jobs)


@contextmanager
def _claimed(folder: Path, path: Path) -> Iterator[Path]:
    """Two workbenches on one file would each overwrite the other's unsaved work."""
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        folder.mkdir(exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"{path} is open in another workbench. Use that one, or stop it first.") from None
    except OSError as error:
        raise InputError(f"Cannot make {folder}, for unsaved work and results: {error.strerror}.") from error
    try:
        yield folder
    finally:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink(missing_ok=True)
            folder.rmdir()  # if nothing is kept there
