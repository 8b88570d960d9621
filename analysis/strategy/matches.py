"""One policy as a single seat against a table of another, rotated through the seats on shared deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.engine import OUTCOMES, Engine
from faceeater.simcore.running.batches import Cluster, chunk_size, run_chunks, split
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario

WIN = 60  # wins are counted in sixtieths, which any tie divides evenly
BLOCK_DEALS = 2**15  # how many deals are held in memory at once
_MAX_CHUNK_DEALS = 500  # so that even a single match keeps several threads busy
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


@dataclass(frozen=True)
class Arena:
    """Where matches are played: the scenario whose seats they fill, and the threads or cluster."""

    scenario: Scenario
    workers: int | None = None
    client: Cluster = None

    def deals_for(self, games: int) -> int:
        """The fewest deals that give this many games."""
        return -(-games // self.scenario.players)

    def play(self, matches: Sequence[Match], seed: int, deals: range) -> Iterator[Scores]:
        """Play every match on the same `deals`, and yield the scores a block of deals at a time."""
        for block in split(deals, BLOCK_DEALS):
            work = _Work(self.scenario, tuple(matches), seed, block)
            total = len(matches) * len(block)
            parts = run_chunks(work, work.chunks(), total, workers=self.workers, client=self.client)
            wins, voids = np.concatenate(list(parts), axis=1).reshape(2, len(matches), len(block))
            yield Scores(wins, voids)


@dataclass(frozen=True)
class _Work:
    """Numbers the deals of all the matches in one sequence, so that they share one queue of chunks."""

    scenario: Scenario
    matches: tuple[Match, ...]
    seed: int
    deals: range

    def chunks(self) -> Iterator[range]:
        for index, match in enumerate(self.matches):
            engines = _engines(self.scenario, match)
            size = min(chunk_size(engines[0].games_per_second_hint / len(engines)), _MAX_CHUNK_DEALS)
            yield from split(range(index * len(self.deals), (index + 1) * len(self.deals)), size)

    def __call__(self, numbers: range) -> NDArray[np.int16]:
        index, first = divmod(numbers.start, len(self.deals))
        deals = self.deals[first : first + len(numbers)]
        played = [engine.play(self.seed, deals) for engine in _engines(self.scenario, self.matches[index])]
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
    return tuple(Engine(scenario.changed({"policies": seating})) for seating in seatings)
