"""An adapted player is several independent trainings, which take turns at the games.

A game's number says which training plays it. So any game can still be played alone, and the sums over games
can be told apart by training, which is all that an interval needs to allow for the training's luck.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from faceeater.simcore.engine.chunk import Chunk, Column
from faceeater.simcore.engine.learning import Chances
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.reading.words import refuse
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import CEILING, Weights

# Stored runs depend on these three.
TRAININGS = 8
SHORTEST_TURN = 32  # games in a row. Turns double in length, so that a run of any size has all the trainings
LONGEST_TURN = 4_096


def pooled(trainings: Sequence[Weights]) -> Weights:
    """The first, carrying the rest as their differences from it, which pack small."""
    first, *rest = trainings
    changes = (_numbers(each.values) - _numbers(first.values) for each in rest)
    return replace(first, others=tuple(zlib.compress(each.tobytes()) for each in changes))


@lru_cache(maxsize=256)
def one_training(weights: Weights, training: int) -> Weights:
    """The weights that play in that training's turn."""
    place = training % (1 + len(weights.others))
    if not place:
        return replace(weights, others=())
    try:
        changes = zlib.decompressobj().decompress(weights.others[place - 1], len(weights.values))
        values = _numbers(weights.values) + _numbers(changes).reshape(len(weights.values) // 2)
    except (zlib.error, ValueError):
        refuse("weights", "these are not the whole text that was stored. Copy the file again.")
    return replace(weights, values=values.clip(-CEILING, CEILING).astype("<i2").tobytes(), others=())


def _numbers(values: bytes) -> Column:
    return np.frombuffer(values, "<i2")


def holds_trainings(work: object) -> bool:
    """Whether a policy, a scenario, or a piece of work made of any, has several trainings."""
    if isinstance(work, Policy):
        return bool(work.weights and work.weights.others)
    if isinstance(work, Game):
        return holds_trainings(work.policies)
    if isinstance(work, partial):
        return holds_trainings((work.args, work.keywords))
    if isinstance(work, Mapping):
        return holds_trainings(tuple(work.values()))
    if isinstance(work, tuple | list):
        return any(map(holds_trainings, work))
    return is_dataclass(work) and holds_trainings(getattr(work, "__dict__", None))


def training_of(game: int) -> int:
    """Which training plays a game."""
    return game // _turn_length(game) % TRAININGS


def turns(work: object, games: range) -> Iterator[tuple[int | None, range]]:
    """The games by the training that plays them; or all under None, if the work has no such player."""
    if not holds_trainings(work):
        yield None, games
        return
    start = games.start
    while start < games.stop:
        length = _turn_length(start)
        turn = range(start, min(start - start % length + length, games.stop))
        yield training_of(start), turn
        start = turn.stop


def _turn_length(game: int) -> int:
    doubled = (1 << game.bit_length()) // (2 * TRAININGS)
    return min(max(doubled, SHORTEST_TURN), LONGEST_TURN)


def new_engine(scenario: Game, **options: Any) -> Engine:
    """An `Engine` with these options, in which an adapted player's trainings take their turns."""
    return _TakingTurns(scenario, **options) if holds_trainings(scenario) else Engine(scenario, **options)


class _TakingTurns(Engine):
    """Hands each call to an engine of one training. Its games must lie in one turn, as the runner's do."""

    def __init__(self, scenario: Game, **options: Any) -> None:
        super().__init__(scenario, **options)
        self._options = options
        self._engines: dict[int, Engine] = {}

    def play(self, seed: int, games: range | Column, **recorded: bool) -> Chunk:
        return self._playing(*games).play(seed, games, **recorded)

    def play_again(
        self, seed: int, baseline: Chunk, rows: Column, kind: int, seat: int | None = None
    ) -> Chunk:
        return self._playing(baseline.games["game"][0]).play_again(seed, baseline, rows, kind, seat)

    def events(self, seed: int, game: int) -> list[dict[str, Any]]:
        return self._playing(game).events(seed, game)

    def judged_events(self, seed: int, game: int, critic: Weights) -> tuple[list[dict[str, Any]], Chances]:
        return self._playing(game).judged_events(seed, game, one_training(critic, training_of(game)))

    def _playing(self, *games: int) -> Engine:
        training, *others = {training_of(int(game)) for game in games} or {0}
        assert not others, "Split the games with `turns`."
        if training not in self._engines:
            seats = tuple(
                replace(seat, weights=one_training(seat.weights, training)) if seat.weights else seat
                for seat in self.scenario.policies
            )
            game = self.scenario.game if isinstance(self.scenario, Scenario) else self.scenario
            self._engines[training] = Engine(replace(game, policies=seats), **self._options)
        return self._engines[training]
