"""One progress bar, however deeply the work is nested, on a terminal, in a notebook or for a caller."""

import html
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass

from faceeater.simcore.notes import printable

Draw = Callable[[str, float], None]  # (label, fraction done)
NOTEBOOK_REDRAW_SECONDS = 0.25


@dataclass
class Bar:
    """A stretch of work of `total` units, each worth `scale` units of its parent."""

    label: str
    total: float
    draw: Draw
    parent: "Bar | None" = None
    scale: float = 1.0
    is_step: bool = False
    done: float = 0.0

    def advance(self, units: float) -> None:
        """Count `units` as done."""
        units = min(units, self.total - self.done)
        self.done += units
        if self.parent:
            self.parent.advance(units * self.scale)
        else:
            self.draw(self.label, self.done / self.total if self.total else 1.0)


_current: ContextVar[Bar | None] = ContextVar("progress", default=None)
_watcher: ContextVar[Draw | None] = ContextVar("watcher", default=None)
_cancel: ContextVar[threading.Event | None] = ContextVar("cancel", default=None)


@contextmanager
def watched(draw: Draw, cancel: threading.Event | None = None) -> Iterator[None]:
    """The work inside shows its progress through `draw`, and raises `CancelledError` once `cancel` is set."""
    watching, cancelling = _watcher.set(draw), _cancel.set(cancel)
    try:
        yield
    finally:
        _watcher.reset(watching)
        _cancel.reset(cancelling)


def stop_if_cancelled() -> None:
    if (cancel := _cancel.get()) and cancel.is_set():
        raise CancelledError


@contextmanager
def open_bar(label: str, total: float) -> Iterator[Bar]:
    """A bar that nothing else nests in: safe to hold across the `yield` of a generator."""
    parent = _current.get()
    if parent is None:
        with _display() as draw:
            draw(label, 0.0)
            yield Bar(label, total, draw)
    else:
        scale = (parent.total - parent.done) / total if parent.is_step and total else 1.0
        yield Bar(label, total, parent.draw, parent, scale)


@contextmanager
def progress(label: str, total: float) -> Iterator[Bar]:
    """Show one bar for `total` games; every batch played inside advances it.

    Inside another `progress` its games count toward that bar. Inside a `step` it fills the step.
    """
    with open_bar(label, total) as bar, _entered(bar):
        yield bar


@contextmanager
def step(label: str, weight: float) -> Iterator[None]:
    """Give the work inside `weight` units of the enclosing `progress`, whatever its own size."""
    parent = _current.get()
    if parent is None:
        yield
        return
    if parent.parent is None:
        parent.label = label
        parent.advance(0)
    with _entered(Bar(label, weight, parent.draw, parent, is_step=True)) as bar:
        yield
        bar.advance(weight)


def share_of_the_rest(label: str, share: float) -> AbstractContextManager[None]:
    """A `step` of work whose length is not known: it gets this share of what is left of the enclosing bar."""
    bar = _current.get()
    return step(label, share * (bar.total - bar.done) if bar else 0)


@contextmanager
def _entered(bar: Bar) -> Iterator[Bar]:
    token = _current.set(bar)
    try:
        yield bar
    finally:
        _current.reset(token)


def _display() -> AbstractContextManager[Draw]:
    if draw := _watcher.get():
        return nullcontext(draw)
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return _notebook_display()
    if sys.stderr and sys.stderr.isatty():
        return _terminal_display()
    return nullcontext(lambda label, fraction: None)


@contextmanager
def _terminal_display() -> Iterator[Draw]:
    from rich import progress as rich
    from rich.console import Console

    with rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeRemainingColumn(),
        rich.TextColumn("left"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as bars:
        task = bars.add_task("", total=1.0)
        yield lambda label, fraction: bars.update(task, description=printable(label), completed=fraction)


@contextmanager
def _notebook_display() -> Iterator[Draw]:
    # Plain HTML, because rich's notebook bar needs ipywidgets.
    from IPython.display import HTML, display

    handle = display(HTML(""), display_id=True)
    started, drawn = time.monotonic(), 0.0

    def draw(label: str, fraction: float) -> None:
        nonlocal drawn
        now = time.monotonic()
        if now - drawn >= NOTEBOOK_REDRAW_SECONDS:
            drawn = now
            left = f", {(now - started) * (1 - fraction) / fraction:,.0f} s left" if fraction else ""
            bar = f'<progress value="{fraction:.3f}"></progress>'
            handle.update(HTML(f"{html.escape(label)} {bar} {fraction:.0%}{left}"))

    try:
        yield draw
    finally:
        handle.update(HTML(""))
