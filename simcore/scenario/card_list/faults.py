"""The faults of a card list, gathered so that they are all told at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.tables import Cell
from faceeater.simcore.reading.words import refuse


class Faults:
    def __init__(self) -> None:
        self._found: list[tuple[Cell, str]] = []

    def __len__(self) -> int:
        return len(self._found)

    def add(self, cell: Cell, problem: str, subject: str = "") -> None:
        """`subject` says what the cell is, such as its card and its key."""
        self._found.append(
            (cell, f"{cell.place} ({subject}): {problem}" if subject else f"{cell.place}: {problem}")
        )

    @contextmanager
    def at(self, cell: Cell, subject: str) -> Iterator[None]:
        """Keep an `InputError` that is raised inside, and go on after the block."""
        try:
            yield
        except InputError as error:
            self.add(cell, error.problem, subject)

    def refuse_any(self, file: str) -> None:
        tabs = list(dict.fromkeys(cell.tab for cell, _ in self._found))
        in_order = sorted(self._found, key=lambda fault: (tabs.index(fault[0].tab), fault[0][1:3]))
        lines = list(dict.fromkeys(line for _, line in in_order))
        if len(lines) > 1:
            refuse(file, "\n  ".join([f"{len(lines)} things need mending.", *lines]))
        if lines:
            refuse(file, lines[0])
