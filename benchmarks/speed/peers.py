"""OpenSpiel's nearest games, each deal played out in C++. They are other games, with other rules."""

import time
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import pyspiel
from timing import Counts, Job


def gin_rummy(deals: int) -> Job:
    """Two of its simple bots."""
    game = pyspiel.load_game("gin_rummy")
    return _job(game, [pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), n) for n in range(2)], deals)


def crazy_eights(deals: int) -> Job:
    """Five random players."""
    game = pyspiel.load_game("crazy_eights", {"players": 5})
    return _job(game, [pyspiel.make_uniform_random_bot(n, n) for n in range(5)], deals)


def turns_in(state: Any) -> int:
    """A turn is an unbroken run of one player's decisions. A chance event is nobody's decision."""
    return sum(1 for _ in groupby(step.player for step in state.full_history() if step.player >= 0))


def _job(game: Any, bots: Sequence[Any], deals: int) -> Job:
    def play(seed: int) -> Counts:
        """Only the play is on the clock: gin_rummy takes longer to make a state than to play it."""
        nanoseconds = turns = 0
        for each in range(seed * deals, (seed + 1) * deals):
            state = game.new_initial_state()
            started = time.thread_time_ns()
            pyspiel.evaluate_bots(state, bots, each)
            stopped = time.thread_time_ns()
            nanoseconds += stopped - started - (time.thread_time_ns() - stopped)  # less the clock's own cost
            turns += turns_in(state)
        return {"rounds": deals, "turns": turns, "cpu": nanoseconds / 1e9}

    return play
