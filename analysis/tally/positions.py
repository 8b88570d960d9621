"""How a round goes for each position from its caller, as sums over games that merge."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec import Struct

from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.game.calls import Call
from faceeater.simcore.measures.games import ENDINGS, Array
from faceeater.simcore.stats.additive import Additive
from faceeater.simcore.stats.estimates import Estimate, Floats, Sums

FIRST, LATER = ROUNDS = ("first", "later")
OUTCOMES = ("score", "first_down", "went_out", "no_turn")
_UNSEEN_POINTS = 500  # how far off the score in an unseen kind of round might be


class Position(Struct, frozen=True):
    """One place at the table, in the rounds of one call. Position 0 is the caller, and 1 plays next."""

    call: str
    position: int
    rounds: str  # one of `ROUNDS`
    score: Estimate
    first_down: Estimate
    went_out: Estimate
    no_turn: Estimate


class Standings(Struct, frozen=True):
    """A player's score in a later round, by whether they call it and whether they lead as it begins."""

    leading_caller: Estimate
    trailing_caller: Estimate
    leading_other: Estimate
    trailing_other: Estimate
    caller_leads: Estimate  # the share of these rounds


class CallerGap(Struct, frozen=True):
    """The caller less the mean of the others, in the rounds of one call."""

    call: str
    rounds: str
    score: Estimate
    first_down: Estimate
    went_out: Estimate
    no_turn: Estimate
    standings: Standings | None = None  # in later rounds


@dataclass(frozen=True, eq=False)
class PositionSums(Additive):
    """The last axis of each array holds the fields of `Sums` after `n`. Add two to merge them."""

    games: int
    by_position: Floats  # [call, rounds, outcome, each position and then the caller's gap]
    by_standing: Floats  # [call, field of `Standings`]

    @classmethod
    def of(cls, chunk: Chunk) -> "PositionSums":
        """From one batch. A call that stands twice on the menu is counted at its first place."""
        rounds, players, calls = chunk.rounds, chunk.game.players, chunk.game.calls
        seats = (rounds["first_seat"] - 1 + np.arange(players, dtype=np.int32)[:, None]) % players
        places = seats + players * np.arange(seats.shape[1])  # in a column of the seats
        scores = chunk.seats["score"].take(places)
        outcomes = np.empty((len(OUTCOMES), players + 1, seats.shape[1]))
        outcomes[0, :-1] = scores
        outcomes[1, :-1] = seats == rounds["first_down"] - 1
        outcomes[2, :-1] = seats == np.where(
            rounds["ending"] == ENDINGS.index("went_out"), rounds["ended_by"] - 1, -1
        )
        outcomes[3, :-1] = chunk.seats["turns"].take(places) == 0
        outcomes[:, -1] = players * outcomes[:, 0] - outcomes[:, :-1].sum(axis=1)
        divisors = np.array([*[1] * players, players - 1])[:, None]
        totals_before = chunk.seats["total"].take(places - players, mode="clip")
        standings = _standings(scores, totals_before == totals_before.min(axis=0))

        by_position = np.zeros((len(calls), len(ROUNDS), *outcomes.shape[:2], 5))
        by_standing = np.zeros((len(calls), standings.shape[1], 5))
        called = np.array(list(map(calls.index, calls)))[rounds["call"]]
        for call, is_later in np.ndindex(by_position.shape[:2]):
            rows = np.flatnonzero((called == call) & ((rounds["round"] > 1) == is_later))
            if len(rows):
                starts = np.flatnonzero(np.diff(rounds["game"][rows], prepend=rounds["game"][rows[0]] - 1))
                counts = np.diff(starts, append=len(rows))
                by_position[call, is_later] = _moments(_by_game(outcomes, rows, starts), divisors * counts)
                if is_later:
                    by_standing[call] = _moments(*_by_game(standings, rows, starts))
        return cls(len(chunk.totals), by_position, by_standing)

    def positions(self, calls: Sequence[Call]) -> list[Position]:
        """For each call that was played."""
        return [
            Position(calls[call].text, position, rounds, _mean(score), *(each.share() for each in shares))
            for call, rounds, by_position in self._played()
            for position, (score, *shares) in enumerate(by_position[:-1])
        ]

    def gaps(self, calls: Sequence[Call]) -> list[CallerGap]:
        """For each call that was played."""
        gaps = []
        for call, rounds, (*_, (score, *shares)) in self._played():
            *groups, leads = self._sums("by_standing", (call,))
            means = dict(zip(Standings.__struct_fields__, map(_mean, groups), strict=False))
            standings = Standings(**means, caller_leads=leads.share()) if rounds == LATER else None
            first_down, went_out, no_turn = (each.mean().clipped(-1, 1) for each in shares)
            gaps.append(
                CallerGap(calls[call].text, rounds, _mean(score), first_down, went_out, no_turn, standings)
            )
        return gaps

    def _played(self) -> Iterator[tuple[int, str, list[list[Sums]]]]:
        for call, is_later in np.ndindex(self.by_position.shape[:2]):
            if (moments := self.by_position[call, is_later]).any():
                by_position = [
                    self._sums("by_position", (call, is_later, slice(None), position))
                    for position in range(moments.shape[1])
                ]
                yield call, ROUNDS[is_later], by_position

    def _sums(self, array: str, place: tuple[int | slice, ...]) -> list[Sums]:
        """Those of each row at one place in an array."""

        def of_row(row: int) -> Sums:
            return self.derived(lambda each: Sums(each.games, *getattr(each, array)[place][row].tolist()))

        return list(map(of_row, range(len(getattr(self, array)[place]))))

    def to_state(self) -> dict[str, Any]:
        """The sums as plain JSON."""
        arrays = {"by_position": self.by_position.tolist(), "by_standing": self.by_standing.tolist()}
        return {"games": self.games, **arrays}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "PositionSums":
        """The inverse of `to_state`."""
        return cls(state["games"], np.array(state["by_position"]), np.array(state["by_standing"]))


def _standings(scores: Array, leads: Array) -> Floats:
    """Each round's numerators and divisors for the fields of `Standings`. The caller's row comes first."""
    leading = (scores[1:] * leads[1:]).sum(axis=0), leads[1:].sum(axis=0)
    ratios = [
        (scores[0] * leads[0], leads[0]),
        (scores[0] * ~leads[0], ~leads[0]),
        leading,
        (scores[1:].sum(axis=0) - leading[0], len(scores) - 1 - leading[1]),
        (leads[0], np.ones(scores.shape[1])),
    ]
    return np.array(ratios, dtype=np.float64).swapaxes(0, 1)


def _by_game(values: Floats, rows: Array, starts: Array) -> Floats:
    """Each game's sum over some of its rounds. `starts` are the places in `rows` where a game begins."""
    chosen = values.take(rows, axis=-1)
    return chosen if len(starts) == len(rows) else np.add.reduceat(chosen, starts, axis=-1)


def _moments(y: Floats, x: Array) -> Floats:
    x = x.astype(np.float64)
    products = (np.einsum("...g,...g", a, b) for a, b in ((y, y), (x, x), (x, y)))
    return np.stack(np.broadcast_arrays(y.sum(axis=-1), x.sum(axis=-1), *products), axis=-1)


def _mean(score: Sums) -> Estimate:
    return score.mean(unit=_UNSEEN_POINTS)
