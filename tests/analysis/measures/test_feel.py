"""The feel measures and the tables behind them, against the games' event logs."""

from collections import Counter, defaultdict

import numpy as np
import polars as pl
import pytest

import faceeater as fe
from faceeater.simcore.engine import Engine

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
    """The Power Cards that an event plays. Reviving one spends a Rejuvenator too."""
    if event["event"] not in ("play", "answer"):
        return []
    played = [event, *event.get("with", [])]
    return [each["card"] for each in played] + ["Rejuvenator" for e in played if e["source"] == "revived"]


def test_every_play_is_a_row(run, logs):
    told = Counter(
        (game, event["round"], event["seat"], card, event["event"] == "answer")
        for game, log in enumerate(logs)
        for event in log
        for card in cards_in(event)
    )
    plays = run.table("plays")
    assert plays.columns == "game round turn seat card on is_answer stopped points".split()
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
    """When the winner last took the lead alone: the turns gone, the round, who had played, and how far behind."""
    totals, turns, player, found = defaultdict(int, dict.fromkeys(range(1, 5), 0)), 0, None, None
    (winner,), before, leading = log[-1]["winners"], dict(totals), False
    for event in log:
        if event["event"] == "score":
            totals[event["seat"]] = event["total"]
            continue
        leads = all(totals[winner] < total for seat, total in totals.items() if seat != winner)
        if leads and not leading:
            found = turns, event["round"], player, player and before[player] - min(before.values())
        before, leading = dict(totals), leads
        turns += event["event"] == "turn"
        if event["event"] in ("play", "turn", "round_over", "set_down"):
            player = event["seat"] if event["event"] == "play" else None
    return found, turns


def test_when_and_by_whom_a_game_is_decided(run, logs):
    won = [log for log in logs if log[-1]["outcome"] == "won"]
    found, turns = zip(*map(decision, won), strict=True)
    assert value(run, "decided_at") == pytest.approx(sum(gone for gone, *_ in found) / sum(turns))
    picked = [
        number == 3 and player not in (None, log[-1]["winners"][0]) and behind >= 500
        for log, (_, number, player, behind) in zip(won, found, strict=True)
    ]
    assert value(run, "kingmaker") == pytest.approx(np.mean(picked))
