"""The numerator and divisor of every balance measure in every game.

To add a measure, give it a row in `catalogue.MEASURES` and a line in the function for its group.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from faceeater.analysis.measures.catalogue import BEATEN_POINTS, BLOWOUT_POINTS, MEASURES, SEAT_KEYS
from faceeater.analysis.stats import Floats
from faceeater.simcore.engine import ENDINGS, OUTCOMES, SOURCES, Chunk

WIN = 60  # a whole win, in the sixtieths that any tie splits evenly
RUMMY_SOURCES = ("hand", "faceeaters", "bonuses")
POWER_SOURCES = ("attacks", "afflictions", "minus_cards", "swaps", "terminator")

Array = NDArray[Any]
Ratio = tuple[Array, Array | int]  # per game: the numerator, and the divisor
_Rows = Iterator[tuple[str, Array, Array | int]]


class Games:
    """A batch arranged for measuring. Seats are the first axis, where numpy reduces fastest."""

    def __init__(self, chunk: Chunk) -> None:
        self.chunk = chunk
        self.players = chunk.totals.shape[1]
        self.first = np.flatnonzero(chunk.rounds["round"] == 1)  # each game's first row of rounds
        self.rounds = np.diff(self.first, append=len(chunk.rounds["round"]))
        self.counted = chunk.games["outcome"] != OUTCOMES.index("void")

    @cached_property
    def wins(self) -> Array:
        return np.ascontiguousarray(self.chunk.win_sixtieths.T, dtype=np.int16)

    @cached_property
    def totals(self) -> Array:
        return np.ascontiguousarray(self.chunk.totals.T)

    @cached_property
    def standings(self) -> Array:
        """The totals after each round."""
        return np.ascontiguousarray(self.chunk.seats["total"].T)

    @cached_property
    def starts(self) -> Array:
        """The totals before round 1, as a column."""
        return np.array(self.chunk.scenario.rules.starting_scores or [0] * self.players)[:, None]

    @cached_property
    def before_last(self) -> Array:
        """The totals before each game's last round; after it, in a game of one round."""
        return self.standings.take(self.first + np.maximum(self.rounds - 2, 0), axis=1)

    @cached_property
    def margin(self) -> Array:
        """From the best total to the next."""
        best, second = np.minimum(*self.totals[:2]), np.maximum(*self.totals[:2])
        for total in self.totals[2:]:
            best, second = np.minimum(best, total), np.minimum(second, np.maximum(best, total))
        return np.asarray(second - best)

    def by_game(self, values: Array) -> Array:
        """Each game's sum of a column with one row per round, or per round and seat."""
        return np.add.reduceat(values.ravel(), self.first * (values.size // len(values)), dtype=np.int64)

    def wins_of(self, chosen: Array, among: Array) -> tuple[Array, Array]:
        """The wins of the chosen seat, in those of the games `among` in which just one is chosen."""
        among = among & (chosen.sum(axis=0, dtype=np.int8) == 1)
        return (self.wins * chosen).sum(axis=0, dtype=np.int16) * among, WIN * among


def _outcomes(games: Games) -> _Rows:
    outcome, players = games.chunk.games["outcome"], games.players
    for key, wins in zip(SEAT_KEYS, games.wins, strict=False):
        yield key, wins, WIN
    yield "first_seat_advantage", players * games.wins[0] - WIN * games.counted, WIN * players
    yield "void", ~games.counted, 1
    yield "tied", outcome == OUTCOMES.index("tied"), 1
    yield "turns_per_round", games.by_game(games.chunk.rounds["turns"]), games.rounds


def _rounds(games: Games) -> _Rows:
    rounds, seats, players = games.chunk.rounds, games.chunk.seats, games.players
    for code, ending in enumerate(ENDINGS):
        yield ending, games.by_game(rounds["ending"] == code), games.rounds
    yield "set_down", games.by_game(seats["set_down"]), games.rounds * players
    yield "lock_outs", games.by_game(seats["locked_out"]), games.rounds * players

    out = rounds["ended_by"] * (rounds["ending"] != ENDINGS.index("extinction"))
    earned_start = (rounds["round"] > 1) & (np.roll(out, 1) == rounds["first_seat"]) & (out > 0)
    chances, again = games.by_game(earned_start), games.by_game(earned_start & (out == rounds["first_seat"]))
    yield "goes_out_again", again, chances
    yield "snowball", players * again - chances, players * chances


def _scores(games: Games) -> _Rows:
    counted, table_total = games.counted, games.totals.sum(axis=0)
    yield "round_score", table_total - games.starts.sum(), games.rounds * games.players
    yield "final_score", table_total * counted, games.players * counted
    yield "score_spread", np.ptp(games.totals, axis=0) * counted, counted
    yield "winning_margin", games.margin * counted, counted
    yield "blowouts", (games.margin >= BLOWOUT_POINTS) & counted, counted


def _before_last_round(games: Games) -> _Rows:
    long_enough = games.counted & (games.rounds > 1)
    standings = games.before_last
    yield "comebacks", *games.wins_of(standings == standings.max(axis=0), long_enough)
    yield "late_leader_wins", *games.wins_of(standings == standings.min(axis=0), long_enough)


def _leads(games: Games) -> _Rows:
    leads = games.standings == games.standings.min(axis=0)
    led = np.roll(leads, 1, axis=1)
    led[:, games.first] = games.starts == games.starts.min()
    changed = ~(leads & led).any(axis=0)
    yield "lead_changes", games.by_game(changed) * games.counted, games.counted
    yield "early_leader_wins", *games.wins_of(leads.take(games.first, axis=1), games.counted)


def _sources(games: Games) -> _Rows:
    moved = {source: games.by_game(np.abs(games.chunk.seats[f"from_{source}"])) for source in SOURCES}
    everything = np.sum(list(moved.values()), axis=0)
    yield "power_card_points", np.sum([moved[source] for source in POWER_SOURCES], axis=0), everything
    for source, points in moved.items():
        yield f"points_from_{source}", points, everything


def _turns(games: Games) -> _Rows:
    rounds, seats, seconds = games.chunk.rounds, games.chunk.seats, games.chunk.scenario.seconds
    turns, attacks = (np.ascontiguousarray(seats[name].T) for name in ("turns", "attacks_taken"))
    yield "no_turn", games.by_game(turns.min(axis=0) == 0), games.rounds
    yield "lost_turns", games.by_game(seats["lost_turns"]), 1
    yield "pile_on", games.by_game(attacks.max(axis=0)), games.by_game(seats["attacks_taken"])
    each = {"turns": seconds.turn, "exchanges": seconds.exchange, "cards_played": seconds.card}
    taken = seconds.round * games.rounds + sum(games.by_game(rounds[name]) * each[name] for name in each)
    yield "minutes", taken * games.counted, 60 * games.counted


def _decision(games: Games) -> _Rows:
    columns, turns = games.chunk.games, games.chunk.rounds["turns"]
    won, all_turns = columns["outcome"] == OUTCOMES.index("won"), games.by_game(turns)
    yield "decided_at", columns["decided_turn"] * won, all_turns * won

    led = ((games.before_last == games.before_last.min(axis=0)) & (games.wins > 0)).any(axis=0)
    earlier_turns = all_turns - turns[games.first + games.rounds - 1]
    in_last_round = (games.rounds == 1) | ~led | (columns["decided_turn"] > earlier_turns)
    by_another = (columns["decided_by"] > 0) & (columns["decided_by"] != columns["winner"])
    yield "kingmaker", won & in_last_round & by_another & (columns["decider_behind"] >= BEATEN_POINTS), won


def per_game(chunk: Chunk, keys: Collection[str] = MEASURES) -> dict[str, tuple[Floats, Floats]]:
    """Each measure's numerator and divisor in every game. Seats that the table lacks are left out."""
    games = Games(chunk)
    wanted = [key for key in MEASURES if key in keys and key not in SEAT_KEYS[games.players :]]
    found: dict[str, Ratio] = {}
    for group in (_outcomes, _scores, _before_last_round, _rounds, _leads, _sources, _turns, _decision):
        if all(key in found for key in wanted):
            break
        found |= {key: (values, divisors) for key, values, divisors in group(games)}
    size = len(games.first)
    return {
        key: (found[key][0].astype(np.float64), np.full(size, found[key][1], dtype=np.float64))
        for key in wanted
    }
