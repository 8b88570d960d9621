"""Weighs the scenario in the background, and starts over whenever its game changes."""

import logging
import threading
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from functools import lru_cache

from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.impact.looks import Look, looks_at
from faceeater.simcore.errors import FaceEaterError
from faceeater.simcore.notes import notes_off
from faceeater.simcore.running.batches import resolve_seed
from faceeater.simcore.running.progress import watched
from faceeater.simcore.scenario.goals import Goals
from faceeater.simcore.scenario.scenario import DEFAULT_NAME, Scenario

_REMEMBERED = 8  # games, so that undo has its figures at once


@dataclass(eq=False)
class Weighing:
    """One game's figures. They are found only by that game, so none can be shown for another."""

    scenario: Scenario
    seed: int
    look: Look | None = None
    error: str = ""
    label: str = ""
    fraction: float = 0
    cancel: threading.Event = field(default_factory=threading.Event)

    @property
    def is_over(self) -> bool:
        return bool(self.error or (self.look and self.look.is_last))

    def start(self) -> None:
        self.cancel = threading.Event()
        threading.Thread(target=self._run, args=[self.cancel], daemon=True).start()

    def _run(self, cancel: threading.Event) -> None:
        try:
            with watched(self._draw, cancel), notes_off():
                for look in looks_at(self.scenario, Runner(self.seed)):
                    if not self.look or look.number > self.look.number:
                        self.look = look
        except CancelledError:
            pass
        except Exception as error:
            self.error = str(error) or type(error).__name__
            if not isinstance(error, FaceEaterError):
                logging.getLogger(__name__).exception("Weighing failed.")

    def _draw(self, label: str, fraction: float) -> None:
        self.label, self.fraction = label, fraction


class Weigher:
    def __init__(self) -> None:
        self._seed = resolve_seed(None)
        self._of_game = lru_cache(_REMEMBERED)(self._new)
        self._asked: Scenario | None = None
        self._current: Weighing | None = None

    def weighing(self, scenario: Scenario) -> Weighing:
        """That of this scenario, which from now on is the one under way."""
        if scenario is not self._asked or not self._current:
            wanted = self._of_game(_as_weighed(scenario))
            if wanted is not self._current:
                self.close()
                if not wanted.is_over:
                    wanted.start()
            self._asked, self._current = scenario, wanted
        return self._current

    def close(self) -> None:
        if self._current:
            self._current.cancel.set()

    def _new(self, scenario: Scenario) -> Weighing:
        return Weighing(scenario, self._seed if scenario.seed is None else scenario.seed)


def _as_weighed(scenario: Scenario) -> Scenario:
    """Less its name, its labels and the goals' bounds, which change no figure."""
    bare = vars(scenario.labelled_as(Scenario()))
    return Scenario.from_draft(bare | {"name": DEFAULT_NAME, "goals": Goals(scenario.goals.players)})
