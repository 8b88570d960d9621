"""Plays the games that a run still lacks, a part at a time."""

import operator
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import polars as pl

from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.experiment.trainings import new_engine, turns
from faceeater.analysis.results.migration import Shape
from faceeater.analysis.simulate.plan import Plan
from faceeater.analysis.tally.tally import Tally
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.running.batches import chunk_size, split, stop_if_abandoned
from faceeater.simcore.running.progress import progress
from faceeater.simcore.stats.additive import of_training
from faceeater.simcore.stats.estimates import critical_value
from faceeater.simcore.storage.parts import PLAYS, AnyPart, FolderStore, MemoryStore, UnencodedPart
from faceeater.simcore.storage.tables import play_table, row_tables

MAX_PART_SEAT_ROWS = 200_000  # bounds each thread's memory
UNENCODED_ROWS = 4_000_000  # seat rows that a run without a folder keeps as they are: about 150 MB
MAX_PART_CHUNKS = 25  # about five seconds: the most that a thread loses to a crash
PLAYS_PER_SEAT_ROW = 3  # about as much as a seat's plays in a round weigh, in rows of `seats`
RECORDING_DIVISOR = 8
FEWEST_PARTS = 64  # short runs are cut finer, to keep every thread busy


@dataclass(frozen=True)
class PlayPart:
    """The work of one thread or cluster task: play some games, measure them and encode them."""

    plan: Plan
    checked: bool = False
    shape: Shape | None = None  # of the parts that this one joins
    in_memory: bool = False

    def __call__(self, seed: int, games: range) -> tuple[AnyPart, Tally]:
        engine = new_engine(self.plan.scenario, checked=self.checked)
        tallies, tables = [], []
        # Plays are recorded a few at a time, so that they stay in the processor's cache.
        speed = engine.games_per_second_hint / (RECORDING_DIVISOR if self.plan.plays else 1)
        for some in split(games, chunk_size(speed)):
            stop_if_abandoned()
            chunk = engine.play(seed, some, record_plays=self.plan.plays, worth=self.plan.worth)
            tallies.append(Tally.of(chunk, self.plan.scenario.seconds))
            rows = row_tables(chunk) if self.plan.rows else {}
            tables.append(rows | ({PLAYS: play_table(chunk)} if self.plan.plays else {}))
        sums = reduce(operator.add, tallies)
        joined = {name: pl.concat(each[name] for each in tables) for name in tables[0]}
        if self.shape:
            joined, sums = self.shape.tables(joined), Tally.from_state(self.shape.sums(sums.to_state()))
        [(training, _)] = turns(self.plan, games)
        part = UnencodedPart(games, joined, of_training(sums, training).to_state)
        is_small = not joined or games.stop <= _games_in(UNENCODED_ROWS, self.plan)
        return part if self.in_memory and is_small else part.encoded(), sums


class RunFiller:
    """Brings a store up to its plan, keeping the sums of the games so far."""

    def __init__(self, plan: Plan, store: MemoryStore | FolderStore, stored: Sequence[range] = ()) -> None:
        self.plan, self.store = plan, store
        self._stored = deque(stored)
        self._shape = Shape.of(store) if stored and isinstance(store, FolderStore) else None
        self._sums: Tally | None = None

    @property
    def games(self) -> int:
        """How many games are finished, counting from game 0."""
        return self._sums.games if self._sums else 0

    def play(self, runner: Runner, checked: bool) -> Tally:
        """Play all that is missing. Stored parts are counted in their turn, as an unbroken run would."""
        plan, size = self.plan, part_size(self.plan)
        work = PlayPart(plan, checked, self._shape, in_memory=not self.store.folder)
        missing = most_games(plan) - sum(map(len, self._stored))
        with progress(f"Playing {plan.scenario.name}", max(missing, 0)):
            for goal in self._goals():
                while self.games < goal:
                    if self._stored and self._stored[0].start == self.games:
                        self._count_stored(self._stored.popleft())
                        continue
                    gap = range(self.games, min(goal, self._stored[0].start) if self._stored else goal)
                    for part, sums in runner.with_seed(plan.seed).stream(work, gap, size, "Playing"):
                        if plan.tables or self.store.folder:
                            self.store.add(part)
                        self._count(sums)
        assert self._sums
        return self._sums

    def _goals(self) -> Iterator[int]:
        for stretch in self.plan.budget.stretches(self._widest):
            yield stretch.stop
        if self._stored:
            yield self._stored[-1].stop  # games already stored are never dropped

    def _widest(self) -> float:
        assert self._sums
        return self._sums.widest()

    def _count_stored(self, games: range) -> None:
        assert isinstance(self.store, FolderStore) and self._shape
        sums = self.store.read(games.start, with_rows=False).sums()
        self._count(Tally.from_state(self._shape.sums(sums)))

    def _count(self, sums: Tally) -> None:
        self._sums = self._sums + sums if self._sums else sums


def most_games(plan: Plan) -> int:
    """About how many games the plan takes: a precision is met once a fair seat's share is that certain."""
    if plan.precision is None:
        return plan.games
    share = 1 / plan.scenario.players
    return min(
        plan.games, int(1.1 * share * (1 - share) * (critical_value() / max(plan.precision, 1e-9)) ** 2) + 1
    )


def part_size(plan: Plan) -> int:
    """Games per part. Slow tables put several chunks in one, so as not to make a file for every game."""
    chunk = chunk_size(Engine(plan.scenario).games_per_second_hint)
    chunks = min(MAX_PART_CHUNKS, most_games(plan) // (FEWEST_PARTS * chunk))
    fitting = _games_in(MAX_PART_SEAT_ROWS, plan)
    return min(fitting, chunk * max(1, min(chunks, fitting // chunk)))


def _games_in(seat_rows: int, plan: Plan) -> int:
    games = seat_rows // (plan.scenario.players * plan.scenario.rules.rounds_per_game)
    return max(1, games // (PLAYS_PER_SEAT_ROW if plan.plays else 1))
