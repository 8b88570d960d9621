"""The files that a command has read, which it must never replace or remove."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_inputs: ContextVar[set[str]] = ContextVar("inputs")


@contextmanager
def tracking_inputs() -> Iterator[None]:
    """The span of one command. A command that another calls shares its inputs."""
    token = _inputs.set(_inputs.get(set()))
    try:
        yield
    finally:
        _inputs.reset(token)


def add_input(path: str | os.PathLike[str]) -> None:
    """Count a file among the inputs of the command that is running, if one is."""
    _inputs.get(set()).add(os.path.abspath(os.path.expanduser(path)))


def is_input(path: Path) -> bool:
    """Whether the running command has read this file, under any name."""
    for each in _inputs.get(set()):
        with suppress(OSError, ValueError):
            if path.samefile(each):
                return True
    return False
