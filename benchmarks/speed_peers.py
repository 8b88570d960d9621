"""OpenSpiel's nearest games, each deal played out in C++. They are other games, with other rules."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import pyspiel
from speed_timing import Counts, Job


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
    def play(seed: int) -> Callable[[], Counts]:
        seeds = range(seed * deals, (seed + 1) * deals)
        for each in seeds:
            pyspiel.evaluate_bots(game.new_initial_state(), bots, each)
        return lambda: {"rounds": deals, "turns": deals * turns_per_deal}

    def turns_of(seed: int) -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return turns_in(state)

    # Counted beforehand on as many deals, because keeping the timed ones would slow the peer down.
    turns_per_deal = sum(map(turns_of, range(deals))) / deals
    return play
