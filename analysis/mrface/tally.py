"""Plays one table size at every accuracy under every house rule, and reduces the games to sums that merge."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.mrface.engine import Engine, Games
from faceeater.simcore.mrface.game import MAX_PLAYERS, OUTCOMES, Game, People, Rules
from faceeater.simcore.stats.additive import Additive
from faceeater.simcore.stats.estimates import PairedSums, Sums

SEAT_SETS = 1 << MAX_PLAYERS
_DRAW = OUTCOMES.index("draw")
_FACES_PER_SECOND = 3_000_000  # roughly; it only sizes the chunks

_engine = lru_cache(maxsize=512)(Engine)


@dataclass(frozen=True)
class CellTally(Additive):
    """The games at one table size and accuracy, under the scenario's own rules."""

    outcomes: NDArray[np.int64]  # games by index in OUTCOMES
    winners: NDArray[np.int64]  # games by [set of most skilful seats, set of winners]
    scores: Counter[int]  # of one seat a game, in rotation, so that the entries are independent
    mean_score: Sums
    right_guesses: Sums
    reshuffled: int
    counters_short: int
    deck_short: int

    @classmethod
    def of(cls, game: Game, numbers: NDArray[np.int64], played: Games) -> "CellTally":
        """Count the games that were `played` under these `numbers`."""
        pairs = np.bincount(played.most_skilful * SEAT_SETS + played.winners, minlength=SEAT_SETS**2)
        scores = np.bincount(played.points[np.arange(len(numbers)), numbers % game.players])
        guesses = game.rules.laps * game.players * (game.players - 1)
        return cls(
            np.bincount(played.outcome, minlength=len(OUTCOMES)),
            pairs.reshape(SEAT_SETS, SEAT_SETS),
            Counter(dict(enumerate(scores.tolist()))),
            Sums.of(np.einsum("gs->g", played.points), game.players),
            Sums.of(played.right_guesses, guesses),
            int(np.count_nonzero(played.reshuffles)),
            int(np.count_nonzero(played.counters_short)),
            int(np.count_nonzero(played.deck_short)),
        )


@dataclass(frozen=True)
class RuleTally(Additive):
    """One house rule against the scenario's own rules, on the same games."""

    draws: PairedSums
    faces: PairedSums


@dataclass(frozen=True)
class TableTally:
    """Everything counted at one table size. The scenario's own rules come first in each row of rules."""

    cells: list[CellTally]  # by accuracy
    rules: list[list[RuleTally]]  # by accuracy, then by rule; a last row averages over the accuracies

    def __add__(self, other: "TableTally") -> "TableTally":
        return TableTally(
            [a + b for a, b in zip(self.cells, other.cells, strict=True)],
            [
                [a + b for a, b in zip(*rows, strict=True)]
                for rows in zip(self.rules, other.rules, strict=True)
            ],
        )


@dataclass(frozen=True)
class TableWork:
    """Plays a chunk of game numbers once for each accuracy and rule."""

    players: int
    accuracies: tuple[float, ...]
    people: People
    rules: Rules
    house_rules: tuple[Rules, ...]

    def games_per_second(self) -> float:
        laps = sum(rules.laps for rules in (self.rules, *self.house_rules))
        return _FACES_PER_SECOND / (laps * self.players * len(self.accuracies))

    def __call__(self, seed: int, games: range) -> TableTally:
        numbers = np.arange(games.start, games.stop)
        cells, rows = [], []
        for accuracy in self.accuracies:
            game = Game(self.players, accuracy, self.people, self.rules)
            played = _engine(game).play(seed, numbers)
            cells.append(CellTally.of(game, numbers, played))
            if self.house_rules:
                others = [_under(rules, game, seed, numbers, played) for rules in self.house_rules]
                rows.append(np.stack([_draws_and_faces(played), *others]))
        if not rows:
            return TableTally(cells, [])
        # A game number has the same luck at every accuracy, so it stays the unit of the average.
        tallies = [_rule_tallies(row, 1) for row in rows]
        return TableTally(cells, [*tallies, _rule_tallies(np.sum(rows, axis=0), len(rows))])


def _under(
    rules: Rules, game: Game, seed: int, numbers: NDArray[np.int64], played: Games
) -> NDArray[np.int32]:
    engine = _engine(replace(game, rules=rules))
    if (rules.laps, rules.decoy_points) != (game.rules.laps, game.rules.decoy_points):
        return _draws_and_faces(engine.play(seed, numbers))
    # Only the tie-break differs, so a game that was won outright needs no replay.
    tied = np.flatnonzero(played.outcome != OUTCOMES.index("outright"))
    columns = _draws_and_faces(played)
    columns[:, tied] = _draws_and_faces(engine.play(seed, numbers[tied]))
    return columns


def _draws_and_faces(played: Games) -> NDArray[np.int32]:
    return np.stack([played.outcome == _DRAW, played.faces])


def _rule_tallies(by_rule: NDArray[np.integer], plays: int) -> list[RuleTally]:
    own_draws, own_faces = by_rule[0]
    return [
        RuleTally(
            PairedSums.of(own_draws, draws, plays, plays), PairedSums.of(own_faces, faces, plays, plays)
        )
        for draws, faces in by_rule
    ]
