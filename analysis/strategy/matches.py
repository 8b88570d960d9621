"""One policy as a single seat against a table of another, rotated through the seats on shared deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.experiment.trainings import new_engine, turns
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.measures.games import OUTCOMES, WIN
from faceeater.simcore.running.batches import split
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.additive import of_training
from faceeater.simcore.stats.estimates import PairedSums, Sums

ROTATION = (
    "Each deal is played once with the lone policy in each seat, and every pairing gets the same deals."
)
SLIGHT_GAIN = 0.005  # of win share
BLOCK_DEALS = 2**15  # how many deals are held in memory at once
_MOST_DEALS_A_SECOND = 2_500  # for sizing chunks, so that even a single match keeps several threads busy
_VOID = OUTCOMES.index("void")


@dataclass(frozen=True)
class Match:
    """`policy` in one seat, and `field` in all the others."""

    policy: Policy
    field: Policy


@dataclass(frozen=True)
class Scores:
    """By [match, deal], summed over the deal's games: one with the lone policy in each seat."""

    wins: NDArray[np.int16]  # in sixtieths
    voids: NDArray[np.int16]
    training: int | None = None  # that played them, if a policy has several

    def sums(self, values: ArrayLike, divisors: ArrayLike) -> Sums:
        """Of a ratio over these deals."""
        return of_training(Sums.of(values, divisors), self.training)

    def paired(self, before: ArrayLike, after: ArrayLike, divisor: int) -> PairedSums:
        """Of two ratios over these deals."""
        return of_training(PairedSums.of(before, after, divisor, divisor), self.training)


def deals_for(scenario: Scenario, games: int) -> int:
    """The fewest deals that give this many games."""
    return -(-games // scenario.players)


def play_matches(
    runner: Runner, scenario: Scenario, matches: Sequence[Match], deals: range
) -> Iterator[Scores]:
    """Play every match on the same `deals`, and yield the scores a block of deals at a time."""
    works = [_Rotation(scenario, match) for match in matches]
    for training, turn in turns(works, deals):
        for block in split(turn, BLOCK_DEALS):
            each = runner.play_each(works, block, "Playing", merge=lambda a, b: np.hstack([a, b]))
            wins, voids = np.stack(list(each), axis=1)
            yield Scores(wins, voids, training)


def paired_wins(
    runner: Runner, scenario: Scenario, before: Policy, after: Policy, fields: Sequence[Policy], deals: int
) -> PairedSums:
    """The win shares of two policies on the same deals, over all the fields."""
    matches = [Match(policy, field) for policy in (before, after) for field in fields]
    sums, most = PairedSums(), WIN * scenario.players * len(fields)
    for scores in play_matches(runner, scenario, matches, range(deals)):
        old, new = scores.wins.reshape(2, len(fields), -1).sum(axis=1)
        sums += scores.paired(old, new, most)
    return sums


@dataclass(frozen=True)
class _Rotation:
    """Plays deals of one match, and gives each deal's wins and voids."""

    scenario: Scenario
    match: Match

    def games_per_second(self) -> float:
        engines = _engines(self.scenario, self.match)
        return min(engines[0].games_per_second_hint / len(engines), _MOST_DEALS_A_SECOND)

    def __call__(self, seed: int, games: range) -> NDArray[np.int16]:
        played = [engine.play(seed, games) for engine in _engines(self.scenario, self.match)]
        if len(played) == 1:
            played *= self.scenario.players
        wins = [chunk.win_sixtieths[:, seat] for seat, chunk in enumerate(played)]
        voids = [chunk.games["outcome"] == _VOID for chunk in played]
        return np.array([wins, voids], dtype=np.int16).sum(axis=1, dtype=np.int16)


@lru_cache(maxsize=64)
def _engines(scenario: Scenario, match: Match) -> tuple[Engine, ...]:
    """One per seat of the lone policy; just one against itself, when every rotation is the same game."""
    players = scenario.players
    seatings = [
        [match.policy if seat == lone else match.field for seat in range(players)]
        for lone in range(1 if match.policy == match.field else players)
    ]
    return tuple(new_engine(scenario.changed({"policies": seating})) for seating in seatings)
