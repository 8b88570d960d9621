"""The training loop: play a batch of games, add up their slopes, and move the weights a step by Adam's rule.

The slopes are integers and each step is plain arithmetic on each weight, so the same games give the same
weights on any machine, with any number of workers.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from faceeater.analysis.experiment.runner import Runner, engine_for
from faceeater.simcore.engine.learning import RANDOM_ROWS, SURE, Slopes, aligned_rows
from faceeater.simcore.running import kept_open, split
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import CARD_ROWS, CEILING, SHARED_ROWS, WIDTH, Rows, Weights

LESSON_GAMES = 32  # played at one table, by one worker
ONE = 256  # a weight of one
NEW_CARD_HASTE = 6  # a card that trained weights have never met has everything to learn


@dataclass(frozen=True)
class Table:
    """Where lessons are played. Its deck starts with the cards that are being learned."""

    scenario: Scenario
    pupils: int  # a bit for each seat that learns


@dataclass(frozen=True)
class Method:
    """How to learn. The commands in the shipped weights' history make them only with these numbers."""

    rate: float  # the first steps' size; it falls evenly to nothing
    lessons: int  # in a batch
    credit: float = 0.8  # how much of what follows one of the critic's verdicts is laid to an earlier choice
    critic_credit: float = 0.9  # the same for an earlier verdict
    placing: float = 0.1  # what beating every opponent's total is worth, beside winning
    curiosity: float = 0.001  # the reward for keeping its choices open; it falls to a fifth
    momentum: float = 0.8
    memory: float = 0.99
    damping: float = 0.001  # shortens the steps of rows that are seldom used, whose slopes are mostly luck

    @classmethod
    def of(cls, games: int, start: Weights) -> "Method":
        """Long runs take larger batches, and weights that have been trained take shorter steps."""
        return cls(rate=0.005 if start.history else 0.018, lessons=min(max(games // 100_000, 8), 64))


@dataclass(frozen=True)
class _Batch:
    """Plays one lesson of a batch."""

    tables: dict[int, Table]  # by the lesson's first game
    rows: Rows
    method: dict[str, float]

    def __call__(self, seed: int, games: range) -> Slopes:
        table = self.tables[games.start]
        rows = self.rows[: SHARED_ROWS + CARD_ROWS * len(table.scenario.cards)]
        return engine_for(table.scenario).learn(seed, games, rows, table.pupils, self.method)


class Trainer:
    """Weights in training. Cards that only some tables hold are played by what they do, and get no rows."""

    def __init__(self, start: Weights, scenario: Scenario, tables: Sequence[Table], method: Method) -> None:
        self.start, self.scenario, self.tables, self.method = start, scenario, tables, method
        self.cards = [card.name for card in scenario.cards]
        self.values = start.rows(self.cards).astype(np.float32)
        self.games = 0
        haste = [NEW_CARD_HASTE if start.cards and card not in start.cards else 1 for card in self.cards]
        self._haste = np.r_[np.ones(SHARED_ROWS), np.repeat(haste, CARD_ROWS)].astype(np.float32)[:, None]
        self._mean, self._square = np.zeros_like(self.values), np.zeros_like(self.values)
        self._mean_weight = self._square_weight = 0.0
        self._room = SHARED_ROWS + CARD_ROWS * max(len(table.scenario.cards) for table in tables)

    def run(self, games: int, runner: Runner, label: str) -> Iterator[int]:
        """Trains on `games` games, and yields how many have been learned from after each step."""
        size = self.method.lessons * LESSON_GAMES
        with kept_open(runner.workers, runner.client) as pool:
            for batch in split(games, size):
                left = 1 - batch.start / games
                slopes = np.zeros(self.values.shape, np.int64)
                for part in replace(runner, client=pool).stream(
                    self._work(batch, left), batch, LESSON_GAMES, label
                ):
                    slopes += part[: len(slopes)]
                self._step(slopes.astype(np.float32) / (SURE * size), self.method.rate * left)
                self.games = batch.stop
                yield self.games

    def weights(self, command: str) -> Weights:
        """The weights as they stand, with the line that made them added to their history."""
        rows = self._rows(len(self.values))
        return Weights.of(rows, self.cards, game_mark(self.scenario), (*self.start.history, command))

    def _work(self, batch: range, left: float) -> _Batch:
        method, firsts = self.method, batch[::LESSON_GAMES]
        tables = {first: self.tables[first // LESSON_GAMES % len(self.tables)] for first in firsts}
        shares = {"credit": method.credit, "critic_credit": method.critic_credit, "placing": method.placing}
        shares["curiosity"] = method.curiosity * (0.2 + 0.8 * left)
        return _Batch(tables, self._rows(self._room), shares)

    def _rows(self, count: int) -> Rows:
        rows = aligned_rows(count)
        rows[: len(self.values)] = np.rint(self.values)
        return rows

    def _step(self, slopes: NDArray[np.floating], rate: float) -> None:
        momentum, memory = self.method.momentum, self.method.memory
        self._mean += (1 - momentum) * (slopes - self._mean)
        self._square += (1 - memory) * (slopes * slopes - self._square)
        self._mean_weight += (1 - momentum) * (1 - self._mean_weight)
        self._square_weight += (1 - memory) * (1 - self._square_weight)
        spread = np.sqrt(self._square / self._square_weight) + self.method.damping
        moved = self.values + self._mean / spread * (rate * ONE / self._mean_weight) * self._haste
        self.values = np.clip(moved, -CEILING, CEILING)


def untrained(seed: int) -> Weights:
    """Weights that know nothing: every option scores zero, and the hidden units differ by chance."""
    rows = np.zeros((SHARED_ROWS, WIDTH), np.int16)
    noise = np.frombuffer(hashlib.shake_128(str(seed).encode()).digest((RANDOM_ROWS - 1) * WIDTH), np.int8)
    rows[1:RANDOM_ROWS] = noise.reshape(-1, WIDTH) // 4 + 4
    return Weights.of(rows, (), "untrained", ())


def apart(runner: Runner, purpose: str) -> Runner:
    """The same place, with deals for this purpose alone."""
    return runner.with_seed(int.from_bytes(hashlib.shake_128(f"{purpose} {runner.seed}".encode()).digest(6)))


def game_mark(scenario: Scenario) -> str:
    """The same for scenarios with the same cards and rules, whatever their tables and calls."""
    apart = ("name", "players", "calls", "policies", "games", "seed")
    game = {key: value for key, value in scenario.differences().items() if key not in apart}
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()[:16]
