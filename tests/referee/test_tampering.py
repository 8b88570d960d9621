"""The referee objects to a log that has been changed."""

from copy import deepcopy
from functools import cache

import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import Scenario
from referee.game import follow_game
from referee.log import Objection, fits
from referee.settings import Settings
from referee.tables import compare_tables

SCENARIO = Scenario(players=4, calls=["one set of three, limit two sets", "one run of four, no limit"])
PLAIN = SCENARIO.to_dict()
SETTINGS = Settings(PLAIN)
SEED = 1


@cache
def honest_log(game):
    events = Engine(SCENARIO).events(SEED, game)
    follow_game(SETTINGS, events)
    return events


def log_with(kind, /, **keys):
    """A copy of the first honest log to hold such an event, and where it is."""
    for game in range(200):
        for index, event in enumerate(honest_log(game)):
            if fits(event, [kind], keys):
                return deepcopy(honest_log(game)), index
    raise LookupError(f"no game has a {kind} with {keys}")


def next_seat(seat):
    return seat % SCENARIO.players + 1


@pytest.mark.parametrize(
    ("kind", "keys", "key", "change"),
    [
        ("round", {"round": 2}, "seat", next_seat),
        ("deal", {}, "cards", lambda cards: cards[1:]),
        ("deal", {}, "cards", lambda cards: ["Terminator", "Terminator", *cards[2:]]),
        ("turn", {}, "seat", next_seat),
        ("turn_lost", {"cause": "skip"}, "cause", lambda _: "gas"),
        ("draw", {"source": "deck", "cause": "turn"}, "cards", lambda cards: [*cards, "7r"]),
        ("draw", {"source": "discards"}, "cards", lambda _: ["Single FaceEater"]),
        ("meld", {"kind": "set"}, "kind", lambda _: "straight"),
        ("meld", {"kind": "run"}, "faces", lambda faces: faces[::-1]),
        ("lay_off", {}, "card", lambda _: "Single FaceEater"),
        ("discard", {}, "card", lambda _: "Cancel"),
        ("play", {"card": "Take 200 Points", "with": []}, "as", lambda _: "Take 100 Points"),
        ("answer", {}, "to", lambda step: step + 1),
        ("resolve", {"stopped": [1]}, "stopped", lambda _: []),
        ("score", {"source": "attacks"}, "source", lambda _: "hand"),
        ("score", {}, "total", lambda total: total + 5),
        ("round_over", {"ending": "went_out"}, "seat", next_seat),
        ("game_end", {"outcome": "won"}, "winners", lambda seats: [next_seat(seats[0])]),
    ],
)
def test_a_changed_event(kind, keys, key, change):
    events, index = log_with(kind, **keys)
    events[index][key] = change(events[index][key])
    with pytest.raises(Objection):
        follow_game(SETTINGS, events)


@pytest.mark.parametrize(
    "kind",
    ["turn", "turn_lost", "draw", "set_down", "meld", "discard", "play", "answer", "score", "status", "move"],
)
def test_a_missing_event(kind):
    events, index = log_with(kind)
    del events[index]
    with pytest.raises(Objection):
        follow_game(SETTINGS, events)


@pytest.mark.parametrize("source", ["hand", "faceeaters", "bonuses", "attacks", "afflictions", "minus_cards"])
def test_a_wrong_score_is_caught_though_every_later_total_agrees_with_it(source):
    events, index = log_with("score", source=source)
    seat = events[index]["seat"]
    events[index]["points"] += 5
    for event in events[index:]:
        if event["event"] == "score" and event["seat"] == seat:
            event["total"] += 5
        if "totals" in event:
            event["totals"][seat - 1] += 5
    with pytest.raises(Objection, match="the rules give"):
        follow_game(SETTINGS, events)


@pytest.mark.parametrize(
    "other",
    [
        {"rules": {"going_out_bonus": -100}},
        {"rulings": {"ace": "low"}},
        {"rulings": {"lost_turns_tick": False}},
        {"rulings": {"discard_pickup": "melds_at_once"}},
        {"rulings": {"ymbj_scope": "special_attacks"}},
        {"cards": {"Annihilator": {"points_if_down": 500}}},
        {"cards": {"Cancel": {"blank": True}}},
    ],
    ids=str,
)
def test_games_played_under_other_rules(other):
    with pytest.raises(Objection):
        for game in range(200):
            follow_game(Settings(PLAIN | other), honest_log(game))


def test_the_tables_of_another_game():
    chunk = Engine(SCENARIO).play(SEED, range(1, 2), hands=True)
    names = [card.name for card in SCENARIO.cards]
    with pytest.raises(Objection):
        compare_tables(follow_game(SETTINGS, honest_log(0)), chunk, PLAIN["calls"], names)
