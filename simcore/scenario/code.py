"""A policy's Python function. Files and stored results only name one; an argument alone can run it."""

import inspect
import os
import re
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias, TypeVar

from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.files import read_bytes
from faceeater.simcore.reading.words import match, refuse, show
from faceeater.simcore.scenario.policy_module import PolicyModule

Function: TypeAlias = Callable[[Any, Any], Any]
F = TypeVar("F", bound=Function)

# What a function may be asked besides which Power Card to play or answer with.
QUESTIONS = (
    "call", "pickup", "recall", "meld", "discard", "negotiate", "possess", "shed", "hand_back", "send",
    "give", "take", "name", "reorder", "agree",
)  # fmt: skip
MAX_FILE_BYTES = 10**7
NO_FILE = "FILE.py"  # stands in a command for the file that a notebook's function lacks

_REFERENCE = re.compile(r"(.+\.py)(?::(.*))?", re.IGNORECASE | re.DOTALL)


def decides(*questions: str) -> Callable[[F], F]:
    """Let a policy function decide more than its Power Cards: `@fe.decides("pickup", "discard")`.

    The questions are call, pickup, recall, meld, discard, negotiate, possess, shed, hand_back, send,
    give, take, name, reorder and agree.
    """
    asked = tuple(match(question, QUESTIONS, "question", "decides") for question in questions)

    def mark(function: F) -> F:
        vars(function)["decides"] = asked
        return function

    return mark


@dataclass(frozen=True)
class Code:
    """`function` is None where the policy was read from a file or a stored result, and cannot play."""

    reference: str  # FILE.py:NAME
    digest: str = ""  # of its source, for the record
    function: Function | None = field(default=None, compare=False)
    module: PolicyModule | None = field(default=None, compare=False, repr=False)  # if it was run from a file
    _identity: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_identity", id(self.function))

    def __reduce__(self) -> tuple[Any, ...]:
        if self.module:  # a cluster's worker has no copy of the files
            return _run, (self.reference, self.module.path, self.module.sources.copy())
        return Code, (self.reference, self.digest, self.function)

    @property
    def name(self) -> str:
        return self.reference.rpartition(":")[2]

    @property
    def questions(self) -> tuple[str, ...]:
        return tuple(getattr(self.function, "decides", ()))

    def to_dict(self) -> dict[str, str]:
        return {"python": self.reference, "python_digest": self.digest}


def read_code(value: object, digest: object = "") -> Code:
    """A function, or the mere name of one. Nothing is run."""
    if isinstance(value, Code):
        return value
    if callable(value):
        return _of_function(value)
    reference = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(reference, str) or not (found := _REFERENCE.fullmatch(reference)) or not found[2]:
        refuse("", f"{show(reference)} names no function. Write FILE.py:NAME.")
    return Code(reference, str(digest))


def names_code(value: object) -> bool:
    """Whether a policy is given as Python, rather than as a preset, a file of settings or a table."""
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    return (
        callable(value)
        or isinstance(value, Code)
        or bool(isinstance(text, str) and _REFERENCE.fullmatch(text))
    )


def given(policies: Any) -> Any:
    """A command's own argument of one or more policies, with each `FILE.py:NAME` in it run."""
    if isinstance(policies, list | tuple):
        return [given(policy) for policy in policies]
    if isinstance(policies, Mapping) and isinstance(policies.get("python"), str):
        return {**policies, "python": given(policies["python"])}
    if not isinstance(policies, str) or ".py" not in policies.lower():
        return policies
    file, _, name = policies.rpartition(":")
    if "," in name or ("," in file and not os.path.isfile(file)):
        return [given(part.strip()) for part in policies.split(",")]
    if not names_code(policies):
        return policies
    reference, path = read_code(policies).reference, Path(os.path.abspath(os.path.expanduser(file)))
    return _run(reference, path, {path: read_bytes(file, MAX_FILE_BYTES, "a Python file")})


def user_traceback(error: BaseException) -> str:
    """The traceback, less the frames of this package, which only call the user's code."""
    told = traceback.TracebackException.from_exception(error)
    ours = str(Path(__file__).parents[1])
    told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith((ours, "<frozen"))]
    return "".join(told.format()).rstrip()


def _run(reference: str, path: Path, sources: Mapping[Path, bytes]) -> Code:
    file, _, name = reference.rpartition(":")
    try:
        loaded = PolicyModule.load(path, sources)
    except (Exception, SystemExit) as error:
        raise InputError(f"{path} could not be run.\n{user_traceback(error)}") from error
    found = vars(loaded.module)
    if not callable(found.get(name)):
        own = [key for key, value in found.items() if getattr(value, "__module__", "") == found["__name__"]]
        refuse(file, f"it has no function {show(name)}. It defines: {', '.join(own) or 'none'}.")
    return Code(reference, _digest(sources[path]), _checked(found[name], name), loaded)


def _of_function(function: Function) -> Code:
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__).strip("<>")
    home = vars(inspect.getmodule(function) or ModuleType("__main__"))
    # A script or a notebook cannot be run again just for one function, nor can a file of a package.
    stands_alone = home["__name__"] != "__main__" and not home["__package__"] and home.get(name) is function
    if stands_alone and os.path.isfile(file := home.get("__file__", "")):
        with suppress(ValueError):  # on Windows, no relative path leads to another drive
            file = os.path.relpath(file)
        return Code(f"{file}:{name}", _digest(Path(file).read_bytes()), _checked(function, name))
    try:
        source = inspect.getsource(function)
    except (OSError, TypeError):
        source = ""
    return Code(f"{NO_FILE}:{name}", _digest(source.encode()), _checked(function, name))


def _checked(function: Function, name: str) -> Function:
    try:
        inspect.signature(function).bind("view", "options")
    except (TypeError, ValueError):
        refuse("", f"a policy function takes two arguments. Write: def {name}(view, options).")
    return function


def _digest(source: bytes) -> str:
    return sha256(source).hexdigest()[:16]
