"""The feel measures and the tables behind them, against the games' event logs."""

from collections import Counter

import numpy as np
import polars as pl
import pytest

import faceeater as fe
from faceeater.simcore.engine.playing import Engine

GAMES, SEED = 150, 4


@pytest.fixture(scope="module")
def run():
    return fe.simulate(games=GAMES, seed=SEED, record="plays", set={"seconds.turn": 30, "seconds.card": 7})


@pytest.fixture(scope="module")
def logs(run):
    engine = Engine(run.scenario)
    return [engine.events(SEED, game) for game in range(GAMES)]


def counts(logs, event):
    return Counter(
        (game, e["round"], e["seat"]) for game, log in enumerate(logs) for e in log if e["event"] == event
    )


def value(run, key):
    return run.summary.measures[key].value


def test_turns_and_lost_turns(run, logs):
    turns, lost, seats = counts(logs, "turn"), counts(logs, "turn_lost"), run.table("seats")
    places = seats.select("game", "round", "seat").rows()
    assert seats.select("turns", "lost_turns").rows() == [(turns[at], lost[at]) for at in places]
    without = {(game, number) for game, number, seat in places if not turns[game, number, seat]}
    assert value(run, "no_turn") == pytest.approx(len(without) / run.summary.rounds)
    assert value(run, "lost_turns") == pytest.approx(lost.total() / GAMES)


def test_attacks_pile_on(run):
    taken = pl.col("attacks_taken")
    rounds = run.table("seats").group_by("game", "round").agg(most=taken.max(), all=taken.sum())
    assert value(run, "pile_on") == pytest.approx(rounds["most"].sum() / rounds["all"].sum())


def cards_in(event):
    return (
        [each["card"] for each in [event, *event.get("with", [])]]
        if event["event"] in ("play", "answer")
        else []
    )


def test_every_play_is_a_row(run, logs):
    told = Counter(
        (game, event["round"], event["seat"], card, event["event"] == "answer")
        for game, log in enumerate(logs)
        for event in log
        for card in cards_in(event)
    )
    plays = run.table("plays")
    assert plays.columns == ["game", "round", "turn", "seat", "card", "on", "is_answer", "stopped", "points"]
    assert Counter(plays.select("game", "round", "seat", "card", "is_answer").rows()) == told
    stopped = dict(plays.group_by("card").agg(pl.col("stopped").sum()).rows())
    assert stopped == {card.card: card.stopped for card in run.summary.cards if card.card in stopped}


def test_minutes(run, logs):
    each = {"round": 150, "turn": 30, "play": 10}
    seconds = [
        sum(each.get(event["event"], 0) + 7 * len(cards_in(event)) for event in log)
        for log in logs
        if log[-1]["outcome"] != "void"
    ]
    assert value(run, "minutes") == pytest.approx(np.mean(seconds) / 60)


def decision(log):
    """The last change of leader (turns gone, round, whose doing, how far behind), and all the turns."""
    totals, leader, turns, found = dict.fromkeys(range(1, 5), 0), 1, 0, (0, 1, None, None)
    cause = ender = None
    for event in log:
        kind = event["event"]
        hands_begin = ender and kind == "score" and event["source"] in ("hand", "faceeaters", "terminator")
        if hands_begin or kind in ("play", "turn", "turn_lost", "round_over", "round_end", "set_down"):
            if totals[best := min(totals, key=totals.get)] < totals[leader]:
                leader, found = best, (turns, event["round"], cause, cause and totals[cause] - totals[best])
            cause = ender if hands_begin else event["seat"] if kind in ("play", "round_over") else None
            ender = cause if kind == "round_over" else ender if kind == "play" else None
        if kind == "score":
            totals[event["seat"]] = event["total"]
        turns += kind == "turn"
    return found, turns


def test_when_and_by_whom_a_game_is_decided(run, logs):
    won = [log for log in logs if log[-1]["outcome"] == "won"]
    found, turns = zip(*map(decision, won), strict=True)
    gone = sum(gone for gone, *_ in found)
    assert value(run, "decided_at") == pytest.approx(gone / sum(turns))
    picked = [
        number == 3 and cause not in (None, log[-1]["winners"][0]) and behind >= 500
        for log, (_, number, cause, behind) in zip(won, found, strict=True)
    ]
    assert any(picked) and value(run, "kingmaker") == pytest.approx(np.mean(picked))
