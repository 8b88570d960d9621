"""Rules that no single situation can show: the deal, the next round's caller, and priority."""

from collections import Counter
from itertools import pairwise

import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import Scenario


@pytest.mark.parametrize("players", [2, 4, 6])
def test_the_first_player_is_dealt_fifteen_and_the_others_thirteen(players):
    events = Engine(Scenario(players=players)).events(1, 0)
    deals = {e["seat"]: len(e["cards"]) for e in events if e["event"] == "deal" and e["round"] == 1}
    assert deals == {seat: 15 if seat == 1 else 13 for seat in range(1, players + 1)}


def test_the_first_two_cards_stand_for_the_first_draw():
    events = Engine(Scenario(policies="never")).events(1, 0)
    first_draw = next(event for event in events if event["event"] == "draw")
    assert first_draw["seat"] == 2


def test_whoever_ends_a_round_calls_the_next_and_gets_the_extra_cards():
    engine, checked = Engine(Scenario(players=3)), Counter()
    for game in range(60):
        events = engine.events(2, game)
        marks = [event for event in events if event["event"] in ("round", "round_over")]
        for over, start in pairwise(marks):
            if over["event"] == "round_over" and over["seat"]:
                assert start["seat"] == over["seat"]
                deals = [e for e in events if e["event"] == "deal" and e["round"] == start["round"]]
                assert [e["seat"] for e in deals if len(e["cards"]) == 15] == [over["seat"]]
                checked[over["ending"]] += 1
    assert checked["went_out"] and checked["terminator"]


def first_to_cash_in(priority):
    """Who plays the first card, in games in which every seat is dealt minus cards and hurries to use them."""
    settings = {
        "rulings.priority": priority,
        "rules.rounds_per_game": 1,
        "cards.Minus 50 Points.copies": 64,
        "policy.cards.Minus 50 Points": "at_once",
    }
    engine, first = Engine(Scenario().changed(settings)), Counter()
    for game in range(200):
        events = engine.events(3, game)
        if all("Minus 50 Points" in e["cards"] for e in events if e["event"] == "deal"):
            first[next(e["seat"] for e in events if e["event"] == "play")] += 1
    return first


def test_clockwise_priority_starts_with_the_first_player():
    assert set(first_to_cash_in("clockwise")) == {1}


def test_random_priority_favours_no_seat():
    first = first_to_cash_in("random")
    # A quarter each; 0.12 is over three standard errors at 150 games.
    assert first.total() >= 150
    assert [first[seat] / first.total() for seat in (1, 2, 3, 4)] == pytest.approx([0.25] * 4, abs=0.12)
