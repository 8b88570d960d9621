"""What users are told along the way, and how their own text is made safe to show."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

HARMLESS = "\n\u00a0\u200c\u200d"  # the joiners belong to emoji, and to scripts such as Persian

_notes_on = ContextVar("notes", default=True)


def note(text: str) -> None:
    """Tell the user something on stderr, so that stdout holds only the result."""
    if _notes_on.get():
        print(f"Note: {printable(text)}", file=sys.stderr)


@contextmanager
def notes_off() -> Iterator[None]:
    """Silence `note`, for work that would repeat what its caller has already said."""
    token = _notes_on.set(False)
    try:
        yield
    finally:
        _notes_on.reset(token)


def printable(text: str, spare: str = HARMLESS) -> str:
    """`text` with what cannot be printed spelled out, so that a name cannot drive the terminal."""
    return "".join(c if c.isprintable() or c in spare else ascii(c)[1:-1] for c in text)
