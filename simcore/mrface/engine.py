"""Turns a game into the integers that the loop reads, and the loop's rows into named columns.

Each guesser hands in the card of their five that is most like the correct one, so decoys fit better than
padding. A guess loses `decoy_pull` times the mean likeness of the four wrong cards that it could land on, and
a wrong guess picks among those with weights exp(`decoy_pull` * likeness).
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.errors import InputError
from faceeater.simcore.mrface._mrface import SIZES, Loop
from faceeater.simcore.mrface.game import MAX_PLAYERS, MIN_PLAYERS, PEOPLE_PRESETS, TIE_BREAKS, Game, Rules

Column = NDArray[np.int32]

_CERTAIN = 2**32
_PLAIN_LURE = 4096  # the weight of a card that is neither like nor unlike the correct one


@dataclass(frozen=True)
class Games:
    """One entry per game. A set of seats is a mask with bit 0 for seat 1."""

    outcome: Column  # index in OUTCOMES
    winners: Column  # a set of seats; several in a draw
    faces: Column  # sudden-death faces included
    right_guesses: Column  # by everyone, before any sudden death
    most_skilful: Column  # a set of seats, by maker and guesser skill together
    reshuffles: Column
    counters_short: Column  # 1 if someone had five point cards and no counter was left
    deck_short: Column  # 1 if a card was needed with the deck and the discards both empty
    points: Column  # [game, seat]


class Engine:
    """Plays one game of Mr. Face many times. Threads may share it."""

    def __init__(self, game: Game) -> None:
        if not MIN_PLAYERS <= game.players <= MAX_PLAYERS:  # the loop's arrays hold no more
            raise InputError(f"Mr. Face takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {game.players}.")
        self.game = game
        self._loop = Loop(_setup(game))

    def play(self, seed: int, games: range | NDArray[np.int64]) -> Games:
        """Play the numbered games. Each depends on the seed and its own number alone."""
        if isinstance(games, range):
            games = np.arange(games.start, games.stop, games.step)
        rows = np.empty((len(games), SIZES["columns"]), dtype=np.int32)
        points = np.empty((len(games), self.game.players), dtype=np.int32)
        self._loop.play(seed, np.ascontiguousarray(games, dtype=np.int64), rows, points)
        columns = [*rows.T, points]
        return Games(*columns)

    def final_table(self, seed: int, game: int) -> dict[str, Any]:
        """The piles, the counters and each seat's tallies at the end of one game."""
        return self._loop.final_table(seed, game)


@cache
def signature() -> str:
    """A hash of fixed games that use every part of the loop. Equal signatures mean the same play."""
    digest = hashlib.sha256()
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        for people in (PEOPLE_PRESETS["independent"], PEOPLE_PRESETS["tabletop"]):
            for rules in (
                Rules(),
                Rules(laps=3, decoy_points=1, tie_breaks=TIE_BREAKS[1:], sudden_death_faces=3),
            ):
                for column in vars(Engine(Game(players, 0.7, people, rules)).play(1, range(200))).values():
                    digest.update(column.astype("<i4").tobytes())
    return digest.hexdigest()[:16]


def _setup(game: Game) -> dict[str, Any]:
    people, rules = game.people, game.rules
    likeness = _likeness()
    lure = np.rint(_PLAIN_LURE * np.exp(people.decoy_pull * likeness)).astype(int)
    confusion = [_shift(people.decoy_pull * alike / SIZES["rivals"]) for alike in likeness]
    lure[0] = confusion[0] = 0  # the correct card is no rival to itself
    return {
        "players": game.players,
        "laps": rules.laps,
        "decoy_points": rules.decoy_points,
        "tie_break_count": len(rules.tie_breaks),
        "tie_breaks": _padded([TIE_BREAKS.index(rule) for rule in rules.tie_breaks], SIZES["tie_breaks"]),
        "sudden_death_faces": rules.sudden_death_faces,
        "maker_skills": _padded([_shift(skill) for skill in people.maker_skills], SIZES["seats"]),
        "guesser_skills": _padded([_shift(skill) for skill in people.guesser_skills], SIZES["seats"]),
        "maker_spread": _shift(people.maker_spread),
        "guesser_spread": _shift(people.guesser_spread),
        "clarity_spread": _shift(people.clarity_spread),
        "cut_short_cost": _shift(people.cut_short_cost),
        "cut_short_chance": round(people.cut_short * _CERTAIN),
        "follow_chance": round(people.follow * _CERTAIN),
        "right_chance": _right_chances(game.accuracy),
        "likeness": [_shift(alike + 1) for alike in likeness],
        "confusion": confusion,
        "lure": lure.tolist(),
    }


def _likeness() -> NDArray[np.float64]:
    """By the gap between two cards' numbers. Themes lie on a ring: neighbours 1, opposites -1."""
    gaps = np.arange(SIZES["cards"])
    distance = np.minimum(gaps, SIZES["cards"] - gaps)
    return np.interp(distance, [1, SIZES["cards"] // 2], [1.0, -1.0])


def _right_chances(accuracy: float) -> list[int]:
    steps = np.arange(-SIZES["shift_steps"], SIZES["shift_steps"] + 1)
    right = accuracy * np.exp(steps * SIZES["shift_step"] / SIZES["shift_unit"])
    return list(np.rint(_CERTAIN * right / (right + (1 - accuracy))).astype(np.int64).tolist())


def _shift(log_odds: float) -> int:
    return round(log_odds * SIZES["shift_unit"])


def _padded(values: Sequence[int], size: int) -> list[int]:
    return [*values, *[0] * (size - len(values))]
