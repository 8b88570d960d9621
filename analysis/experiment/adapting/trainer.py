"""The training loop: play a batch of games, add up their gradients, and take a step by Adam's rule.

The gradients are integers and each step is plain arithmetic on each weight, so the same games give the same
weights on any machine, with any number of workers.

The method is policy gradient with a small entropy bonus, against a critic that sees every hand. A small
reward for placing well keeps a beaten seat trying.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from faceeater.analysis.experiment.runner import Runner, engine_for
from faceeater.simcore.engine.learning import (
    CRITIC_ROWS,
    PLAYING_ROWS,
    RANDOM_ROWS,
    SURE,
    Gradient,
    card_rows,
    rounded_rows,
)
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.running.batches import kept_open, split
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import CARD_ROWS, CEILING, SHARED_ROWS, WIDTH, Rows, Weights

CHUNK_GAMES = 32  # played with one lineup, by one worker
ONE = 256  # a weight of one
NEW_CARD_BOOST = 6  # of the learning rate: a card that trained weights have never met has everything to learn
PRACTICE_CRITIC_BOOST = 0.3


@dataclass(frozen=True)
class Lineup:
    """Who plays a chunk of games. Its deck starts with the cards that are being learned."""

    scenario: Scenario
    learners: int  # a bit for each seat that learns


@dataclass(frozen=True)
class Method:
    """How to learn. The commands in the shipped weights' history make them only with these numbers."""

    learning_rate: float  # the first steps' size
    chunks: int  # in a batch
    trace_decay: float = 0.8  # lambda: how much of what follows a prediction is laid to an earlier choice
    critic_trace_decay: float = 0.9  # the same for an earlier prediction
    placing: float = 0.1  # the reward for beating every opponent's total, beside winning
    entropy_bonus: float = 0.001  # the reward for keeping its choices open; it falls to a fifth
    leaning: float = 0.0  # in practice, the most that is added to a card's scores, or taken off, for a round
    beta1: float = 0.8
    beta2: float = 0.99
    epsilon: float = 0.001  # shortens the steps of rows that are seldom used, whose gradients are mostly luck

    @classmethod
    def of(cls, games: int, start: Weights) -> "Method":
        """Long runs take larger batches, and weights that have been trained take shorter steps."""
        return cls(learning_rate=0.005 if start.history else 0.018, chunks=min(max(games // 100_000, 8), 64))

    def for_engine(self, left: float) -> dict[str, float]:
        """The numbers that the engine needs, with this share of the training left."""
        names = ("trace_decay", "critic_trace_decay", "placing", "leaning")
        entropy_bonus = self.entropy_bonus * (0.2 + 0.8 * left)
        return {name: getattr(self, name) for name in names} | {"entropy_bonus": entropy_bonus}


@dataclass(frozen=True)
class _Batch:
    """Plays one chunk of a batch."""

    lineups: dict[int, Lineup]  # by the chunk's first game
    rows: Rows
    method: dict[str, float]
    practised: tuple[int, ...]

    def __call__(self, seed: int, games: range) -> Gradient:
        return self.play(engine_for(self.lineups[games.start].scenario), seed, games)

    def play(self, engine: Engine, seed: int, games: range) -> Gradient:
        lineup = self.lineups[games.start]
        rows = self.rows[: SHARED_ROWS + CARD_ROWS * len(lineup.scenario.cards)]
        return engine.learn(seed, games, rows, lineup.learners, self.method, self.practised)


class Trainer:
    """Weights in training. Cards that only some lineups hold are played by what they do, and get no rows.

    With kinds of card to be `practised`, only the rows for playing those, and the critic's for them, move.
    """

    def __init__(
        self,
        start: Weights,
        scenario: Scenario,
        lineups: Sequence[Lineup],
        method: Method,
        practised: tuple[int, ...] = (),
    ) -> None:
        self.start, self.scenario, self.lineups, self.method = start, scenario, lineups, method
        self.practised = practised
        self.cards = [card.name for card in scenario.cards]
        self.values = start.rows(self.cards).astype(np.float32)
        self.games = 0
        boosts = self._boosts_by_row()
        self.moving = np.flatnonzero(boosts) if practised else slice(len(boosts))  # the rows that train
        self._boosts = boosts[self.moving, None]
        self._mean, self._square = np.zeros((2, *self.values[self.moving].shape), np.float32)
        self._mean_weight = self._square_weight = 0.0
        self._row_count = SHARED_ROWS + CARD_ROWS * max(len(lineup.scenario.cards) for lineup in lineups)

    def run(self, games: int, runner: Runner, label: str) -> Iterator[int]:
        """Trains on `games` games in steps that fall evenly to nothing, and yields the count after each."""
        with kept_open(runner.workers, runner.client) as pool:
            pooled = replace(runner, client=pool)
            for batch in split(games, self.method.chunks * CHUNK_GAMES):
                self.step(batch, 1 - batch.start / games, pooled, label)
                yield self.games

    def step(self, batch: range, left: float, runner: Runner, label: str) -> None:
        """Learns from one batch of games, with a step of `left` times the first one's size."""
        self._learn(runner.stream(self._work(batch, left), batch, CHUNK_GAMES, label), len(batch), left)

    def step_here(self, seed: int, batch: range, left: float) -> None:
        """As `step`, for a batch of one chunk, which is played on this thread."""
        engine = self._engines[self._place(batch.start)]
        self._learn([self._work(batch, left).play(engine, seed, batch)], len(batch), left)

    def weights(self, command: str) -> Weights:
        """The weights as they stand, with the line that made them added to their history."""
        rows = rounded_rows(self.values, len(self.values))
        return Weights.of(rows, self.cards, game_mark(self.scenario), (*self.start.history, command))

    @cached_property
    def _engines(self) -> list[Engine]:
        return [engine_for(lineup.scenario) for lineup in self.lineups]

    def _place(self, game: int) -> int:
        """Of the lineup that plays a game."""
        return game // CHUNK_GAMES % len(self.lineups)

    def _work(self, batch: range, left: float) -> _Batch:
        lineups = {first: self.lineups[self._place(first)] for first in batch[::CHUNK_GAMES]}
        rows = rounded_rows(self.values, self._row_count)
        return _Batch(lineups, rows, self.method.for_engine(left), self.practised)

    def _learn(self, parts: Iterable[Gradient], games: int, left: float) -> None:
        gradient = np.zeros(self._mean.shape, np.int64)
        for part in parts:
            gradient += part[self.moving]
        size = self.method.chunks * CHUNK_GAMES
        self._move(gradient.astype(np.float32) / (SURE * size), self.method.learning_rate * left)
        self.games += games

    def _boosts_by_row(self) -> NDArray[np.float32]:
        """Of the learning rate."""
        boosts = np.full(len(self.values), 0 if self.practised else 1, np.float32)
        for kind, card in enumerate(self.cards):
            if kind in self.practised:
                boosts[card_rows(kind, PLAYING_ROWS)] = 1
                boosts[card_rows(kind, CRITIC_ROWS)] = PRACTICE_CRITIC_BOOST
            elif not self.practised and self.start.cards and card not in self.start.cards:
                boosts[card_rows(kind, range(CARD_ROWS))] = NEW_CARD_BOOST
        return boosts

    def _move(self, gradient: NDArray[np.floating], learning_rate: float) -> None:
        beta1, beta2 = self.method.beta1, self.method.beta2
        self._mean += (1 - beta1) * (gradient - self._mean)
        self._square += (1 - beta2) * (gradient * gradient - self._square)
        self._mean_weight += (1 - beta1) * (1 - self._mean_weight)
        self._square_weight += (1 - beta2) * (1 - self._square_weight)
        spread = np.sqrt(self._square / self._square_weight) + self.method.epsilon
        change = self._mean / spread * (learning_rate * ONE / self._mean_weight) * self._boosts
        self.values[self.moving] = np.clip(self.values[self.moving] + change, -CEILING, CEILING)


def untrained(seed: int) -> Weights:
    """Weights that know nothing: every option scores zero, and the hidden units differ by chance."""
    rows = np.zeros((SHARED_ROWS, WIDTH), np.int16)
    noise = np.frombuffer(hashlib.shake_128(str(seed).encode()).digest((RANDOM_ROWS - 1) * WIDTH), np.int8)
    rows[1:RANDOM_ROWS] = noise.reshape(-1, WIDTH) // 4 + 4
    return Weights.of(rows, (), "untrained", ())


def apart(runner: Runner, purpose: str) -> Runner:
    """The same place, with deals for this purpose alone."""
    return runner.with_seed(seed_for(purpose, runner.seed))


def seed_for(purpose: str, seed: int) -> int:
    """Another seed, for this purpose alone."""
    return int.from_bytes(hashlib.shake_128(f"{purpose} {seed}".encode()).digest(6))


def game_mark(scenario: Scenario) -> str:
    """The same for scenarios with the same cards and rules, whatever their players and calls."""
    apart = ("players", "calls", "policies")
    game = {key: value for key, value in scenario.bare.differences().items() if key not in apart}
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()[:16]
