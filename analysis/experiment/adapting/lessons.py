"""One short training, on one worker: of every weight, or of a few cards' use.

What is kept is an average of the weights over the steps, which holds less luck than the last.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from faceeater.analysis.experiment.adapting import curriculum
from faceeater.analysis.experiment.adapting.trainer import CHUNK_GAMES, Method, Trainer, seed_for
from faceeater.analysis.experiment.runner import engine_for
from faceeater.simcore.engine.learning import PLAYING_ROWS, Gains, card_rows, rows_for
from faceeater.simcore.measures.games import WIN
from faceeater.simcore.running.batches import split, stop_if_abandoned
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import Weights

WARM_UP_STEPS = 6  # a full step on the first few games can leave a card never held, and so never learned
FULL_STEPS = 16  # later ones shrink with the root of their number
TRIAL_CHUNK_GAMES = 256

WHOLE_GAME = Method(0.008, chunks=1, trace_decay=0.6, critic_trace_decay=0.8, epsilon=0.003)
PRACTICE = Method(0.12, chunks=1, placing=0.3, entropy_bonus=0, leaning=8, epsilon=0.001)


class Course(ABC):
    """Training of one kind, from a learner's weights."""

    LESSON: int  # games, in the first
    TRIAL: int  # deals
    IS_SLOW: bool  # whether two lessons may show nothing, and more still pay

    def __init__(self, trainer: Trainer, seed: int) -> None:
        self.trainer, self._seed = trainer, seed
        self._average, self._steps = trainer.values[trainer.moving].copy(), 0

    def teach(self, games: int) -> Weights:
        """The weights after so many more games."""
        trainer = self.trainer
        for batch in split(range(trainer.games, trainer.games + games), CHUNK_GAMES):
            stop_if_abandoned()
            self._steps += 1
            size = min(self._steps / WARM_UP_STEPS, 1, math.sqrt(FULL_STEPS / self._steps))
            trainer.step_here(self._seed, batch, size)
            share = 2 / (self._steps + 1)  # later steps count for more
            self._average += (trainer.values[trainer.moving] - self._average) * share
        rows = trainer.start.rows(trainer.cards)
        rows[trainer.moving] = np.rint(self._average)
        return Weights.of(rows, trainer.cards, trainer.start.game, trainer.start.history)

    def trial(self, weights: Weights, deals: int) -> Gains:
        """By deal, how much better these weights do than those that the course started from."""
        seed, gains = seed_for("trials", self._seed), []
        for some in split(deals, TRIAL_CHUNK_GAMES):
            stop_if_abandoned()
            gains.append(self._gains(weights, seed, some))
        return np.concatenate(gains)

    @abstractmethod
    def _gains(self, weights: Weights, seed: int, deals: range) -> Gains: ...


class WholeGame(Course):
    """Self-play that trains every weight, for a change that bears on all of the play."""

    LESSON, TRIAL, IS_SLOW = 1_024, 1_536, True

    def __init__(self, learner: Policy, scenario: Scenario, seed: int) -> None:
        assert learner.weights
        lineups = curriculum.self_play(scenario, learner)
        super().__init__(Trainer(learner.weights, scenario, lineups, WHOLE_GAME), seed_for("play", seed))
        self._learner = learner

    def _gains(self, weights: Weights, seed: int, deals: range) -> Gains:
        trained = replace(self._learner, weights=weights)
        return Duel.of(self.trainer.scenario, trained, self._learner)(seed, deals)


class Practice(Course):
    """Trains when, and on whom, to play some kinds of card. Every other weight is held still."""

    LESSON, TRIAL, IS_SLOW = 896, 512, False

    def __init__(
        self, learner: Policy, scenario: Scenario, kinds: tuple[int, ...], seed: int, step: float
    ) -> None:
        assert learner.weights
        method = replace(PRACTICE, learning_rate=PRACTICE.learning_rate * step)
        trainer = Trainer(learner.weights, scenario, curriculum.practice(scenario, learner), method, kinds)
        super().__init__(trainer, seed_for("practice", seed))
        self._at_start: dict[range, Gains] = {}

    @property
    def usual_gains(self) -> Gains:
        """What each card gained in a game of the trials, before any practice; nothing if there were none."""
        tried = [*self._at_start.values()] or [np.zeros((1, len(self.trainer.practised)))]
        return np.asarray(np.concatenate(tried).mean(axis=0))

    def with_play_of(self, weights: Weights, kinds: tuple[int, ...]) -> Weights:
        """The weights that it started from, but playing these kinds as the others do."""
        start, cards = self.trainer.start, self.trainer.cards
        rows, learned = start.rows(cards), weights.rows(cards)
        for kind in kinds:
            rows[card_rows(kind, PLAYING_ROWS)] = learned[card_rows(kind, PLAYING_ROWS)]
        return Weights.of(rows, cards, start.game, start.history)

    def _gains(self, weights: Weights, seed: int, deals: range) -> Gains:
        """One critic judges both, or a change in its opinion would pass for a gain."""
        table, kinds = self.trainer.lineups[0].scenario, self.trainer.practised
        if deals not in self._at_start:
            self._at_start[deals] = card_gains(table, self.trainer.start, kinds, seed, deals)
        played = self.with_play_of(weights, kinds)
        return card_gains(table, played, kinds, seed, deals) - self._at_start[deals]


def card_gains(table: Scenario, weights: Weights, kinds: tuple[int, ...], seed: int, games: range) -> Gains:
    """What some kinds of card gain for their holders, at a table of learned seats with these weights."""
    rows = rows_for(weights, tuple(card.name for card in table.cards))
    return engine_for(table).try_cards(seed, games, rows, PRACTICE.for_engine(0), kinds)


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
