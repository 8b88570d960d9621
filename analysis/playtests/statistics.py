"""What a score sheet can show. Each statistic is a ratio of sums over games, as every measure is."""

from collections.abc import Iterator

import numpy as np

from faceeater.analysis.playtests.records import Records
from faceeater.simcore.measures.catalogue import BLOWOUT_POINTS, MEASURES
from faceeater.simcore.measures.games import Array
from faceeater.simcore.measures.measure import Measure

CLOCK = "minutes"  # it tests the seconds allowed for each action, and says nothing of who is playing
HEAVY_POINTS = 1000

_FROM_MEASURES = "score_spread winning_margin blowouts lead_changes early_leader_wins comebacks set_down"
# fmt: off
STATISTICS = {measure.key: measure for measure in (
    MEASURES["round_score"],
    Measure("best_round_score", "Best score of a round", "The lowest score in a round, on average.",
            unit="score"),
    Measure("round_spread", "Gap within a round", "The highest score in a round less the lowest.",
            unit="points"),
    Measure("minus_rounds", "Scores below zero", "A player's rounds that score less than nothing."),
    Measure("heavy_rounds", f"Scores of {HEAVY_POINTS:,} or more", "A player's rounds that cost that much."),
    Measure("leader_next_round", "Leader's next score, less the others'",
            "What the player alone in the lead scores in the next round, less the others' mean.",
            unit="score"),
    Measure("leader_hit_hardest", "Rounds in which the leader scores worst",
            "Rounds in which the player who was alone in the lead scores more than anyone else."),
    Measure("last_next_round", "Last player's next score, less the others'",
            "What the player alone in last place scores in the next round, less the others' mean.",
            unit="score"),
    *(MEASURES[key] for key in _FROM_MEASURES.split()),
    Measure("went_out", "Rounds ended by going out", "Rounds in which a player goes out or shafts."),
    Measure("out_twice_running", "Same player goes out again",
            "Of two rounds running in which someone goes out, those in which it is the same player."),
    MEASURES[CLOCK],
)}
# fmt: on

_Rows = Iterator[tuple[str, Array, Array | int]]


def sums_by_game(records: Records) -> Array:
    """[G, 2, K]: each game's numerator and divisor of each statistic; both 0 where its shape hides one."""
    found = np.zeros((len(records), 2, len(STATISTICS)))
    keys = list(STATISTICS)
    for group in (_rounds, _next_rounds, _finishes, _extras):
        for key, values, divisors in group(records):
            found[:, 0, keys.index(key)], found[:, 1, keys.index(key)] = values, divisors
    return found


def ratios(sums: Array) -> Array:
    """From [..., 2, K] sums to [..., K] statistics; NaN where there was nothing to count."""
    values, divisors = sums[..., 0, :], sums[..., 1, :]
    return np.asarray(np.divide(values, divisors, out=np.full(values.shape, np.nan), where=divisors > 0))


def _alone(chosen: Array) -> Array:
    """The chosen seat, where just one is."""
    return np.asarray(chosen & (chosen.sum(axis=-1, keepdims=True) == 1))


def _rounds(records: Records) -> _Rows:
    scores, rounds = records.scores, records.shape.rounds
    seats = rounds * records.shape.players
    yield "round_score", scores.sum(axis=(1, 2)), seats
    yield "best_round_score", scores.min(axis=2).sum(axis=1), rounds
    yield "round_spread", np.ptp(scores, axis=2).sum(axis=1), rounds
    yield "minus_rounds", (scores < 0).sum(axis=(1, 2)), seats
    yield "heavy_rounds", (scores >= HEAVY_POINTS).sum(axis=(1, 2)), seats


def _next_rounds(records: Records) -> _Rows:
    """Whom the table attacks shows in what becomes of the leader, and of the last."""
    before, scores = records.scores.cumsum(axis=1)[:, :-1], records.scores[:, 1:]
    extra = scores - (scores.sum(axis=2, keepdims=True) - scores) / (records.shape.players - 1)
    leader = _alone(before == before.min(axis=2, keepdims=True))
    last = _alone(before == before.max(axis=2, keepdims=True))
    worst = _alone(scores == scores.max(axis=2, keepdims=True))
    yield "leader_next_round", (extra * leader).sum(axis=(1, 2)), leader.sum(axis=(1, 2))
    yield "leader_hit_hardest", (worst & leader).sum(axis=(1, 2)), leader.sum(axis=(1, 2))
    yield "last_next_round", (extra * last).sum(axis=(1, 2)), last.sum(axis=(1, 2))


def _finishes(records: Records) -> _Rows:
    if not records.shape.finished:
        return
    totals = records.scores.cumsum(axis=1)
    places = np.sort(totals[:, -1], axis=1)
    yield "score_spread", places[:, -1] - places[:, 0], 1
    yield "winning_margin", places[:, 1] - places[:, 0], 1
    yield "blowouts", places[:, 1] - places[:, 0] >= BLOWOUT_POINTS, 1
    leads = totals == totals.min(axis=2, keepdims=True)
    wins, early = leads[:, -1] / leads[:, -1].sum(axis=1, keepdims=True), _alone(leads[:, 0])
    yield "lead_changes", (~(leads[:, 1:] & leads[:, :-1]).any(axis=2)).sum(axis=1), 1
    yield "early_leader_wins", (wins * early).sum(axis=1), early.sum(axis=1)
    if records.shape.rounds > 1:
        last = _alone(totals[:, -2] == totals[:, -2].max(axis=1, keepdims=True))
        yield "comebacks", (wins * last).sum(axis=1), last.sum(axis=1)


def _extras(records: Records) -> _Rows:
    shape, out = records.shape, records.went_out
    if shape.set_down:
        yield "set_down", records.set_down.sum(axis=1), shape.rounds * shape.players
    if shape.went_out:
        both = (out[:, 1:] > 0) & (out[:, :-1] > 0)
        yield "went_out", (out > 0).sum(axis=1), shape.rounds
        yield "out_twice_running", (both & (out[:, 1:] == out[:, :-1])).sum(axis=1), both.sum(axis=1)
    if shape.minutes and shape.finished:
        yield CLOCK, records.minutes, 1
