"""Games as a score sheet records them, whether people played them or the engine did."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from faceeater.analysis.experiment.runner import engine_for
from faceeater.analysis.experiment.trainings import training_of
from faceeater.analysis.playtests.sheets.games import Game
from faceeater.analysis.tally.tally import ratios_of
from faceeater.simcore.game.rules import Rules
from faceeater.simcore.measures.games import ENDINGS, OUTCOMES, Array
from faceeater.simcore.scenario.scenario import Scenario

_GOING_OUT = [ENDINGS.index("went_out"), ENDINGS.index("shafting")]


class Shape(NamedTuple):
    """How much of a game a sheet shows. A real game is only ever set against simulated ones of its shape."""

    players: int
    rounds: int
    finished: bool
    set_down: bool
    went_out: bool
    minutes: bool

    @classmethod
    def of(cls, game: Game, rules: Rules) -> "Shape":
        rounds, players = game.scores.shape
        ends = _reaches_target(game.scores.sum(axis=0), rules) or rounds == rules.rounds_per_game
        recorded = (value is not None for value in (game.set_down, game.went_out, game.minutes))
        return cls(players, rounds, bool(ends), *recorded)


@dataclass(frozen=True)
class Records:
    """G games of one shape. Columns that the shape lacks hold anything."""

    shape: Shape
    scores: Array  # [G, R, P]
    set_down: Array  # [G, R]: how many did
    went_out: Array  # [G, R]: the player, from 1; 0 for nobody
    minutes: Array  # [G]

    def __len__(self) -> int:
        return len(self.scores)


def by_shape(games: Sequence[Game], rules: Rules) -> list[Records]:
    """A sheet's games. The order does not depend on that of its rows."""
    groups = defaultdict(list)
    for game in games:
        groups[Shape.of(game, rules)].append(game)
    return [
        Records(
            shape,
            np.array([game.scores for game in alike]),
            np.array([game.set_down or [0] * shape.rounds for game in alike]),
            np.array([game.went_out or [0] * shape.rounds for game in alike]),
            np.array([game.minutes or 0 for game in alike]),
        )
        for shape, alike in sorted(groups.items())
    ]


@dataclass(frozen=True)
class Pool:
    """Simulated games at one table, padded to the same number of rounds. Add two to join them."""

    scored: Array  # [G]: rounds. One that voids the game is never written down
    finished: Array  # [G]
    scores: Array
    set_down: Array
    went_out: Array
    minutes: Array

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def without(self, training: int) -> "Pool":
        """Less the games that one of an adapted player's trainings played. They lie in order from 0."""
        kept = np.array([training_of(game) != training for game in range(len(self.scored))])
        return Pool(*(column[kept] for column in vars(self).values()))

    def like(self, shape: Shape, *, voided: bool = False) -> Records:
        """The games that a sheet could show in this shape. Unfinished ones are cut off where it is."""
        ends_there = self.finished & (self.scored == shape.rounds)
        fit = ends_there if shape.finished else (self.scored >= shape.rounds) & ~ends_there
        if voided:
            fit &= ~self.finished & (self.scored == shape.rounds)
        cut = (fit, slice(shape.rounds))
        return Records(shape, self.scores[cut], self.set_down[cut], self.went_out[cut], self.minutes[fit])


@dataclass(frozen=True)
class PoolWork:
    """Plays a scenario, and keeps what a score sheet would."""

    scenario: Scenario

    def games_per_second(self) -> float:
        return engine_for(self.scenario).games_per_second_hint

    def __call__(self, seed: int, games: range) -> Pool:
        chunk = engine_for(self.scenario).play(seed, games)
        rounds, played = chunk.rounds, chunk.games["rounds_played"]
        place = (rounds["game"] - games.start, rounds["round"] - 1)

        def padded(column: Array, kind: type) -> Array:
            table: Array = np.zeros(
                (len(games), self.scenario.rules.rounds_per_game, *column.shape[1:]), kind
            )
            table[place] = column
            return table

        void = chunk.games["outcome"] == OUTCOMES.index("void")
        taken, unit = ratios_of(chunk, ["minutes"], self.scenario.seconds)["minutes"]
        return Pool(
            played - void,
            ~void,
            padded(chunk.seats["score"], np.int64),
            padded(chunk.seats["set_down"].sum(axis=1), np.int8),
            padded(rounds["ended_by"] * np.isin(rounds["ending"], _GOING_OUT), np.int8),
            taken / np.maximum(unit, 1),
        )


def _reaches_target(totals: Array, rules: Rules) -> bool:
    target = rules.target_score
    return target is not None and bool((np.sign(target) * totals >= abs(target)).any())
