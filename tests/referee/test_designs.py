"""Designs in the card language: the referee agrees with their games, and objects under any other design."""

import tomllib
from functools import cache

import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import Scenario
from referee.game import follow_game
from referee.log import Objection, falsified
from referee.settings import Settings

SEED = 1
GAMES = 40
DESIGN = """
policies = "random"
calls = ["one set of three", "one run of four, no limit"]

[rules]
rounds_per_game = 4
call_order = "in_order"
target_score = 2500
power_cards_per_turn = 2
truce_turns = 1
starting_scores = [0, 100, 0, -50]

[cards]
Toll = { copies = 4, numbers = { rate = 7 }, answered_like = "Take 200 Points", effects = [
    { do = "score", who = "target", points = "rate * each.cards" },
] }
Thief = { copies = 3, effects = [{ do = "take", from = "target", cards = 2, kind = "regular" }] }
Potato = { copies = 2, effects = [{ do = "pass", to = "left", cards = 1 }] }
Curse = { copies = 3, effects = [{ do = "afflict", who = "left", points = 30, turns = 1 }] }
Bunker = { copies = 3, effects = [{ do = "shield", who = "me", turns = 1 }] }
Spy = { copies = 2, effects = [{ do = "peek", who = "right" }, { do = "skip", who = "right", turns = 2 }] }
Trade = { copies = 2, effects = [{ do = "swap", who = "leader", what = "totals", limit = 90 }] }
Helmet = { copies = 4, timing = "answer", effects = [{ do = "scale", percent = 30 }] }
Mirror = { copies = 4, timing = "answer", effects = [{ do = "redirect", to = "left" }] }
Terminator = { penalty = "pool / 3", copies = 2 }
Joker = { points = "10 * me.cards" }
"Minus 100 Points" = { points = "-45 * round", extra_effects = [{ do = "draw", who = "me", cards = 1 }] }

[house_rules]
Fee = { when = "turn_start", only_if = "me.power_cards > 4", effects = [
    { do = "score", who = "me", points = 5 },
] }
Tidy = { when = "set_down", effects = [{ do = "discard", who = "left", cards = 1, kind = "power" }] }
"""
SCENARIO = Scenario(**tomllib.loads(DESIGN))


@cache
def honest_logs():
    engine, settings = Engine(SCENARIO), Settings(SCENARIO.to_dict())
    logs = [engine.events(SEED, game) for game in range(GAMES)]
    for events in logs:
        follow_game(settings, events)
    return logs


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("rules.target_score", 2000),
        ("rules.power_cards_per_turn", 1),
        ("rules.truce_turns", 2),
        ("rules.starting_scores", [0, 0, 0, -50]),
        ("calls", ["one run of four, no limit", "one set of three"]),
        ("cards.Toll.rate", 8),
        ("cards.Toll.answered_like", "Alien Probe"),
        ("cards.Toll.only_if", "not target.down"),
        ("cards.Toll.timing", "own_turn"),
        ("cards.Toll.effects.1.points", "rate * me.cards"),
        ("cards.Thief.effects.1.cards", 3),
        ("cards.Thief.effects.1.kind", "power"),
        ("cards.Thief.effects.1.to", "left"),
        ("cards.Potato.effects.1.to", "right"),
        ("cards.Curse.effects.1.turns", 2),
        ("cards.Curse.effects.1.who", "right"),
        ("cards.Bunker.effects.1.turns", 2),
        ("cards.Spy.effects.2.turns", 1),
        ("cards.Trade.effects.1.limit", 100),
        ("cards.Trade.effects.1.what", "round_scores"),
        ("cards.Trade.effects.1.who", "trailer"),
        ("cards.Helmet.effects.1.percent", 35),
        ("cards.Helmet.only_if", "pending > 0"),
        ("cards.Helmet.timing", "Cancel"),
        ("cards.Helmet.answered_like", "Not a Chance"),
        ("cards.Mirror.effects.1.to", "attacker"),
        ("cards.Terminator.penalty", "pool / 2"),
        ("cards.Joker.points", "10 * round"),
        ("cards.Minus 100 Points.points", "-45 * rounds"),
        ("cards.Minus 100 Points.extra_effects.1.cards", 2),
        ("house_rules.Fee.only_if", "me.power_cards > 3"),
        ("house_rules.Fee.enabled", False),
        ("house_rules.Tidy.when", "going_out"),
    ],
    ids=str,
)
def test_games_played_under_another_design(key, value):
    logs, other = honest_logs(), Settings(SCENARIO.changed({key: value}).to_dict())
    with pytest.raises(Objection):
        for events in logs:
            follow_game(other, events)


@pytest.mark.parametrize(
    ("kind", "keys", "change"),
    [
        ("house_rule", {}, None),
        ("house_rule", {"rule": "Fee"}, {"rule": "Tidy"}),
        ("peek", {}, None),
        ("peek", {"on": 1}, {"on": 3}),
        ("status", {"status": "shielded"}, None),
        ("move", {"cause": "Potato"}, None),
        ("move", {"cause": None, "to": "power_pile"}, {"to": "discards"}),
        ("score", {"source": "house_rules"}, {"source": "attacks"}),
        ("play", {"card": "Toll", "on": 2, "seat": 1}, {"on": 1}),
    ],
    ids=str,
)
def test_a_changed_or_missing_event(kind, keys, change):
    events = falsified(honest_logs(), kind, keys, change)
    with pytest.raises(Objection):
        follow_game(Settings(SCENARIO.to_dict()), events)


def answer(*effects, timing="answer"):
    return {"copies": 16, "timing": timing, "effects": list(effects)}


def card(*effects):
    return {"copies": 8, "effects": list(effects)}


CORNERS = {
    "only the afflicted answer with Immunity": {
        "New": card({"do": "afflict", "who": "left", "points": 50}, {"do": "end_round"}),
        "Immunity": {"copies": 8},
    },
    "a moved Annihilator is sized as it lands": {
        "New": answer({"do": "redirect", "to": "target"}),
        "Annihilator": {"copies": 12},
    },
    "each scale is rounded": {
        "New": answer({"do": "scale", "percent": 15}, {"do": "scale", "percent": 50}),
        "Soul-Snatcher": {"copies": 6},
    },
    "two passes are two": {"New": answer({"do": "pass", "to": "left", "kind": "joker"})},
    "minus ticks count nothing for the lobotomized": {
        "New": card({"do": "afflict", "who": "everyone", "points": -50}),
        "Lobotomizer": {"copies": 4},
    },
    "Salt asks about the salted seat": {"Salt in Your Wounds": {"copies": 8, "factor": "each.cards"}},
    "a player flipping their own card is its attacker": {
        "Reverse Polarity": {"copies": 8, "only_if": "attacker.cards < 9"}
    },
    "no answer or extra effect ends the round in a truce": {
        "New": answer({"do": "end_round"}),
        "Minus 50 Points": {"copies": 8, "extra_effects": [{"do": "end_round"}]},
    },
    "a Joker's worth is counted once the card has left the hand": {
        "New": card({"do": "score", "who": "left", "points": "me.hand_points"}),
        "Joker": {"points": "me.cards"},
    },
    "Cancel takes Salt off a penalty, not off a pass": {
        "New": card({"do": "score", "who": "target", "points": 60}, {"do": "pass", "to": "left"})
        | {"answered_like": "Take 200 Points", "copies": 16},
        "Salt in Your Wounds": {"copies": 16},
        "Cancel": {"copies": 12},
    },
    "the harmless shares of a combination fall with it": {
        "New": card(*({"do": "score", "who": "target", "points": points} for points in (35, -60)))
        | {"answered_like": "Take 200 Points", "copies": 24},
        "You Must Be Joking": {"copies": 12},
    },
    "a stolen card is stolen whole": {
        "New": card({"do": "score", "who": "target", "points": 70}, {"do": "draw", "who": "target"})
        | {"answered_like": "Discard 5 Cards"},
        "Steal the Discard": {"copies": 8},
    },
    "each extra turn is taken": {
        "New": card({"do": "extra_turn"}, {"do": "extra_turn"}, {"do": "score", "who": "left", "points": 5}),
        "Other": answer({"do": "extra_turn"}),
        "Steal the Turn": {"copies": 6},
    },
    "Immunity cures the skips of any card like an Affliction, and Rejuvenator none": {
        "New": card({"do": "skip", "who": "target", "turns": 2}) | {"answered_like": "Zombification"},
        "Other": card({"do": "skip", "who": "target", "turns": 2}) | {"answered_like": "Grim Reaper"},
        "Grim Reaper": {"copies": 8},
        "Immunity": {"copies": 6},
        "Rejuvenator": {"copies": 12},
    },
    "Hand of Fate's timing needs the whole combination": {
        "New": answer({"do": "stop"}, timing="Hand of Fate"),
        "Annihilator": {"copies": 12},
        "Take 100 Points": {"copies": 12},
    },
}


@pytest.mark.parametrize("cards", CORNERS.values(), ids=CORNERS)
def test_the_engine_keeps_the_rules_in_a_corner(cards):
    scenario = Scenario(policies="random", cards=cards, rules={"truce_turns": 1})
    engine, settings = Engine(scenario), Settings(scenario.to_dict())
    for game in range(8):
        follow_game(settings, engine.events(SEED, game))


def test_a_round_stalls_once_it_holds_too_many_effects():
    """Each turn brings 48 Afflictions, so the 46th passes 2,200."""
    rule = {
        "when": "turn_start",
        "effects": [{"do": "afflict", "who": "everyone", "points": 1, "turns": 1}] * 6,
    }
    scenario = Scenario(policies="never", calls="one run of 13", house_rules={"One": rule, "Two": rule})
    game = follow_game(Settings(scenario.to_dict()), Engine(scenario).events(SEED, 0))
    assert [(played.turns, played.table.ending) for played in game.rounds] == [(46, "stalled")] * 3
