"""Adapting goes lesson by lesson, and stops when a trial shows that the last one gained nothing.

What is tried, and kept, is an average of the weights over the steps, which holds less luck than the last.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from faceeater.analysis.experiment.adapting import curriculum
from faceeater.analysis.experiment.adapting.trainer import CHUNK_GAMES, Method, Trainer, apart
from faceeater.analysis.experiment.runner import Runner, engine_for
from faceeater.simcore.engine.learning import PLAYING_ROWS, Gains, card_rows, rows_for
from faceeater.simcore.measures.games import WIN
from faceeater.simcore.running.batches import kept_open, split
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import Weights

LABEL = "Adapting"
FULL_STEPS = 16  # later ones shrink with the root of their number
TRIAL_CHUNK_GAMES = 128
BEYOND_LUCK = 2  # standard errors

WHOLE_GAME = Method(0.008, chunks=4, trace_decay=0.6, critic_trace_decay=0.8, epsilon=0.003)
WHOLE_GAME_LESSON = 12_288  # games
DUEL_DEALS = 2_048

PRACTICE = Method(0.07, chunks=4, placing=0.3, entropy_bonus=0, leaning=8, epsilon=1e-5)
PRACTICE_LESSON = 3_072  # games, for as many cards as there are seats
PRACTICE_TRIAL = 1_024
LONGEST_PRACTICE = 4  # times those, for many cards


class Taught(NamedTuple):
    """Weights after `games` games of training."""

    weights: Weights
    games: int
    settled: bool


class Course(ABC):
    """Lessons of one kind. It takes two to show that the weights have settled."""

    def __init__(self, trainer: Trainer, lesson_games: int) -> None:
        self.trainer, self.lesson_games = trainer, lesson_games
        self._average, self._steps = trainer.values.copy(), 0

    def teach(self, most: int, runner: Runner) -> Taught:
        """Trains on `most` games, or fewer if the weights settle."""
        weights, settled = self.trainer.start, False
        with kept_open(runner.workers, runner.client) as pool:
            pooled = replace(runner, client=pool)
            trials = apart(pooled, "trials")
            for lesson in split(most, self.lesson_games):
                earlier, weights = weights, self._lesson(lesson, pooled)
                if lesson.start and len(lesson) == self.lesson_games:
                    settled = not beyond_luck(self.gains(weights, earlier, trials).sum(axis=1))
                if settled:
                    break
            if most >= 2 * self.lesson_games:
                weights = self.kept(weights, trials)
        return Taught(weights, self.trainer.games, settled)

    @abstractmethod
    def gains(self, weights: Weights, earlier: Weights, runner: Runner) -> Gains:
        """How much better the weights do than the earlier ones, by deal."""

    def kept(self, weights: Weights, runner: Runner) -> Weights:
        """What is kept of a full course."""
        return weights

    def _lesson(self, games: range, runner: Runner) -> Weights:
        trainer = self.trainer
        for batch in split(games, trainer.method.chunks * CHUNK_GAMES):
            self._steps += 1
            trainer.step(batch, math.sqrt(min(1, FULL_STEPS / self._steps)), runner, LABEL)
            self._average += (trainer.values - self._average) * (
                2 / (self._steps + 1)
            )  # later ones count more
        return _with_rows(trainer.start, self._average, trainer.cards)


class WholeGame(Course):
    """Self-play that trains every weight, for a change that bears on all of the play."""

    def __init__(self, learner: Policy, scenario: Scenario) -> None:
        assert learner.weights
        lineups = curriculum.self_play(scenario, learner)
        super().__init__(Trainer(learner.weights, scenario, lineups, WHOLE_GAME), WHOLE_GAME_LESSON)
        self._learner = learner

    def gains(self, weights: Weights, earlier: Weights, runner: Runner) -> Gains:
        later, before = (replace(self._learner, weights=each) for each in (weights, earlier))
        duel = Duel.of(self.trainer.scenario, later, before)
        return np.concatenate([*runner.stream(duel, range(DUEL_DEALS), TRIAL_CHUNK_GAMES, LABEL)])


class Practice(Course):
    """Trains when, and on whom, to play some kinds of card. Every other weight is held still."""

    def __init__(self, learner: Policy, scenario: Scenario, kinds: tuple[int, ...]) -> None:
        assert learner.weights
        self._length = practice_length(kinds, scenario)
        trainer = Trainer(learner.weights, scenario, curriculum.practice(scenario, learner), PRACTICE, kinds)
        super().__init__(trainer, PRACTICE_LESSON * self._length)
        self._tried: dict[Weights, Gains] = {}

    def gains(self, weights: Weights, earlier: Weights, runner: Runner) -> Gains:
        table, kinds = self.trainer.lineups[0].scenario, self.trainer.practised
        for each in (weights, earlier):
            if each not in self._tried:
                self._tried[each] = Trial(table, each, kinds).play(PRACTICE_TRIAL * self._length, runner)
        return self._tried[weights] - self._tried[earlier]

    def kept(self, weights: Weights, runner: Runner) -> Weights:
        """A card that gains nothing is played as before, since all that it has learned is luck."""
        trainer = self.trainer
        rows, before = weights.rows(trainer.cards), trainer.start.rows(trainer.cards)
        for kind, gains in zip(trainer.practised, self.gains(weights, trainer.start, runner).T, strict=True):
            if not beyond_luck(gains):
                rows[card_rows(kind, PLAYING_ROWS)] = before[card_rows(kind, PLAYING_ROWS)]
        return _with_rows(weights, rows, trainer.cards)


@dataclass(frozen=True)
class Trial:
    """What some kinds of card gain for their holders, at a table of learned seats with these weights."""

    table: Scenario
    weights: Weights
    kinds: tuple[int, ...]

    def play(self, games: int, runner: Runner) -> Gains:
        return np.concatenate([*runner.stream(self, range(games), TRIAL_CHUNK_GAMES, LABEL)])

    def __call__(self, seed: int, games: range) -> Gains:
        rows = rows_for(self.weights, tuple(card.name for card in self.table.cards))
        return engine_for(self.table).try_cards(seed, games, rows, PRACTICE.for_engine(0), self.kinds)


@dataclass(frozen=True)
class Duel:
    """Two policies in alternate seats. Each deal is played both ways round."""

    tables: tuple[Scenario, ...]  # the first policy has the first seat at the first

    @classmethod
    def of(cls, scenario: Scenario, first: Policy, second: Policy) -> "Duel":
        pairs, seats = ((first, second), (second, first)), range(scenario.players)
        return cls(
            tuple(scenario.changed({"policies": [pair[seat % 2] for seat in seats]}) for pair in pairs)
        )

    def __call__(self, seed: int, games: range) -> Gains:
        """By deal, how much more a seat wins with the first policy than with the second."""
        one, other = (engine_for(table).play(seed, games).win_sixtieths / WIN for table in self.tables)
        lead = one - other
        lead[:, 1::2] *= -1
        return np.asarray(lead.mean(axis=1, keepdims=True))


def practice_length(kinds: tuple[int, ...], scenario: Scenario) -> int:
    """The multiple of the usual lesson and trial, since a seat practises one card at a time."""
    return min(math.ceil(len(kinds) / scenario.players), LONGEST_PRACTICE)


def beyond_luck(gains: NDArray[np.float64]) -> bool:
    """Whether the mean of these gains, one for each deal, is clearly above zero."""
    return bool(gains.mean() > BEYOND_LUCK * gains.std() / math.sqrt(len(gains)))


def _with_rows(weights: Weights, rows: NDArray[np.number], cards: list[str]) -> Weights:
    return Weights.of(np.rint(rows).astype(np.int16), cards, weights.game, weights.history)
