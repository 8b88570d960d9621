"""What users are told along the way, and how their own text is made safe to show."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

HARMLESS = "\n\u00a0\u200c\u200d"  # the joiners belong to emoji, and to scripts such as Persian

_listener: ContextVar[Callable[[str], object] | None] = ContextVar("notes", default=None)


def note(text: str) -> None:
    """Tell the user something on stderr, so that stdout holds only the result."""
    if listener := _listener.get():
        listener(text)
    else:
        print(f"Note: {printable(text)}", file=sys.stderr)


@contextmanager
def notes_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Hand each `note` to the caller, in place of stderr."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def notes_off() -> AbstractContextManager[None]:
    """Silence `note`, for work that would repeat what its caller has already said."""
    return notes_to(lambda text: None)


def printable(text: str, spare: str = HARMLESS) -> str:
    """`text` with what cannot be printed spelled out, so that a name cannot drive the terminal."""
    return "".join(c if c.isprintable() or c in spare else ascii(c)[1:-1] for c in text)
