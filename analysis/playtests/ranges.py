"""What a sheet like the real one would show, were it from each table.

Simulated sheets have the real one's sizes, rounds and columns. An adapted player's are drawn from all its
trainings, and are spread further by the trainings' luck. docs/guides/playtests.md has the method.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from faceeater.analysis.experiment.trainings import TRAININGS
from faceeater.analysis.playtests.records import Pool, Records, Shape
from faceeater.analysis.playtests.statistics import CLOCK, STATISTICS, ratios, sums_by_game
from faceeater.simcore.measures.games import Array
from faceeater.simcore.stats.additive import jackknife_error
from faceeater.simcore.stats.estimates import LEVEL, Estimate, TrainingLuck, critical_value, wilson

SHEETS = 5_000  # drawn from each table
LEAST_ALIKE = 20  # simulated games, to stand for a real one
OF_PLAY = np.array([key != CLOCK for key in STATISTICS])


def draw_sheets(pools: Mapping[int, Pool], shapes: Mapping[Shape, int], random: np.random.Generator) -> Array:
    """[SHEETS, K]: the statistics of sheets that have so many games of each shape. Pools go by table size."""
    sums = np.zeros((SHEETS, 2, len(STATISTICS)))
    for alike, count in _stand_ins(pools, shapes):
        games = sums_by_game(alike)
        for _ in range(count):
            sums += games[random.integers(len(games), size=SHEETS)]
    return ratios(sums)


def overlap(pools: Mapping[int, Pool], shapes: Mapping[Shape, int]) -> float:
    """The sheet's games for each simulated one: the pools' own luck, as a share of a sheet's variance."""
    return sum(count**2 / len(alike) for alike, count in _stand_ins(pools, shapes)) / sum(shapes.values())


def luck_of_training(pools: Mapping[int, Pool], shapes: Mapping[Shape, int], sheets: Array) -> float:
    """As `overlap`, for an adapted player: by the spread between its trainings, where that counts most."""

    def centre_without(training: int) -> Array:
        rest = {size: pool.without(training) for size, pool in pools.items()}
        sums = np.zeros((2, len(STATISTICS)))
        for alike, count in _stand_ins(rest, shapes):
            sums += count * sums_by_game(alike).sum(axis=0) / max(len(alike), 1)
        return ratios(sums)

    centres = np.array([centre_without(training) for training in range(TRAININGS)])
    reaches = np.array([TrainingLuck(jackknife_error(each), TRAININGS).reach(LEVEL) for each in centres.T])
    of_a_sheet = critical_value() * np.ma.masked_invalid(sheets).std(axis=0).filled(0)
    varies = of_a_sheet > 1e-9
    return float(np.max(reaches[varies] / of_a_sheet[varies], initial=0) ** 2)


def _stand_ins(pools: Mapping[int, Pool], shapes: Mapping[Shape, int]) -> Iterator[tuple[Records, int]]:
    """The simulated games that stand for the sheet's, and for how many.

    A game is voided by a player who is far behind, so void games are not like others cut short. As many of
    the unfinished games are taken to be void as this table would void beside the finished ones.
    """
    for shape, count in shapes.items():
        pool, voids = pools[shape.players], 0
        if not shape.finished and len(voided := pool.like(shape, voided=True)) >= LEAST_ALIKE:
            finished = sum(
                n for other, n in shapes.items() if other.finished and other.players == shape.players
            )
            stopped = sum(n for other, n in shapes.items() if other[:3] == shape[:3])
            voids = round(count * min(1, finished * len(voided) / max(pool.finished.sum(), 1) / stopped))
            yield voided, voids
        yield pool.like(shape), count - voids


def envelope(sheets: Array) -> tuple[Array, Array]:
    """The narrowest ranges, equally deep in every tail, that hold all of a sheet's statistics at `LEVEL`."""
    ordered = np.sort(sheets, axis=0)  # NaN goes last
    known = (~np.isnan(sheets)).sum(axis=0)
    depth = np.full(len(sheets), len(sheets))
    for values, column, count in zip(sheets.T, ordered.T, known, strict=True):
        at_most, under = column[:count].searchsorted(values, "right"), column[:count].searchsorted(values)
        depth = np.where(np.isnan(values), depth, np.minimum(depth, np.minimum(at_most, count - under)))
    # A new sheet is outside the k-th values just when its depth, counting itself, is k or less.
    deepest = max(1, int(np.sort(depth)[int((1 - LEVEL) * len(sheets))]) - 1)
    steps, columns = np.minimum(deepest, (known + 1) // 2), np.arange(sheets.shape[1])
    return ordered[steps - 1, columns], ordered[known - steps, columns]


@dataclass(frozen=True)
class Yardstick:
    """Simulated sheets of one make-up, by table. `luck` is the `overlap` of the pools behind them."""

    drawn: Mapping[str, Array]
    luck: float
    games: int
    trained: Mapping[str, float] = field(default_factory=dict)  # each adapted table's `luck_of_training`

    @cached_property
    def centres(self) -> dict[str, Array]:
        """Each table's mean of each statistic."""
        return {
            name: np.ma.masked_invalid(drawn).mean(axis=0).filled(np.nan)
            for name, drawn in self.drawn.items()
        }

    @cached_property
    def sheets(self) -> dict[str, Array]:
        """The drawn sheets, spread a little for the pools' own luck, but never past what was drawn."""
        spread = {}
        for name, drawn in self.drawn.items():
            wider = self.centres[name] + (drawn - self.centres[name]) * math.sqrt(1 + self._luck(name))
            spread[name] = wider.clip(np.fmin.reduce(drawn), np.fmax.reduce(drawn))
        return spread

    @cached_property
    def ranges(self) -> dict[str, tuple[Array, Array]]:
        return {name: envelope(sheets) for name, sheets in self.sheets.items()}

    def outside(self, observed: Array, table: str) -> Array:
        """[K]: which statistics lie outside the table's ranges."""
        low, high = self.ranges[table]
        return np.asarray(
            (observed < low) & ~np.isclose(observed, low) | (observed > high) & ~np.isclose(observed, high)
        )

    def distances(self, observed: Array) -> Array:
        """[..., tables]: squared Mahalanobis distances. A statistic that is missing favours no table."""
        centres, weights, used = self._metric
        values = np.where(np.isnan(observed[..., used]), centres.mean(axis=0), observed[..., used])
        gaps = values[..., None, :] - centres
        return np.asarray(np.einsum("...k,...k", gaps @ weights, gaps))

    def matched(self, table: str) -> Estimate:
        """The share of the table's own sheets that are closest to it."""
        # The pools hold only so many that share no game.
        sheets = max(1, min(SHEETS, round(1 / self._luck(table))))
        return wilson(float((self._lags(self.sheets[table], table) <= 0).mean()) * sheets, sheets)

    def could_be_closest(self, observed: Array, table: str) -> bool:
        """False if the table lags behind the closest by more than it does on 19 in 20 of its own sheets."""
        usual = np.quantile(self._lags(self.sheets[table], table), LEVEL)
        return bool(self._lags(observed, table) <= max(usual, 0))

    def games_to_tell(self, table: str, other: str) -> int | None:
        """About how many games would match 19 in 20 sheets to the right one of the two, if known."""
        names, used = list(self.drawn), self._metric[2]
        noise = (self._luck(table) + self._luck(other)) * used.sum()  # the distance that luck alone makes
        apart = self.distances(self.centres[table])[names.index(other)] - noise
        if apart <= noise:
            return None
        return math.ceil(self.games * (2 * critical_value(2 * LEVEL - 1)) ** 2 / apart)

    def _luck(self, table: str) -> float:
        return max(self.luck, self.trained.get(table, 0))

    def _lags(self, observed: Array, table: str) -> Array:
        distances, at = self.distances(observed), list(self.drawn).index(table)
        return np.asarray(distances[..., at] - np.delete(distances, at, axis=-1).min(axis=-1))

    @cached_property
    def _metric(self) -> tuple[Array, Array, Array]:
        """The centres, and the inverse of the covariance that the tables share, for the statistics `used`."""
        centres = np.array(list(self.centres.values()))
        gaps = np.nan_to_num(np.concatenate([self.sheets[name] - self.centres[name] for name in self.drawn]))
        used = OF_PLAY & ~np.isnan(centres).any(axis=0) & (gaps.std(axis=0) > 1e-9)
        scale = gaps[:, used].std(axis=0)
        scaled = gaps[:, used] / scale
        # At two players, or in one round, some statistics repeat others.
        inverse = np.linalg.pinv(scaled.T @ scaled / len(scaled), rtol=1e-6, hermitian=True)
        return centres[:, used], inverse / np.outer(scale, scale), used
