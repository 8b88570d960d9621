"""What a result needs of the layers above it. `faceeater/__init__.py` fills these in."""

from collections.abc import Callable
from typing import Any, Protocol


class Presenter(Protocol):
    """Shows a result in a terminal, in a notebook, or on a figure."""

    def text(self, result: Any) -> str: ...
    def html(self, result: Any) -> str: ...
    def plot(self, result: Any, name: str | None, ax: Any) -> Any: ...


presenter: Callable[[], Presenter]
import_command: Callable[[str], object]  # by its name; that defines the class of its result
