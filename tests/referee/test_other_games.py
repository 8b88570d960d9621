"""Forbids, choices, parries, the deck's order and taken melds: the referee objects to planted faults."""

import tomllib
from functools import cache

import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import Scenario
from referee.game import follow_game
from referee.log import Objection, falsified
from referee.settings import Settings

SEED = 1
GAMES = 20
DESIGN = """
policies = "random"
calls = "one set of three"
rules = { rounds_per_game = 2, turns_before_out = 2 }

[cards]
"Take 100 Points".copies = 8
Cancel.copies = 6
Gag = { copies = 3, effects = [{ do = "forbid", who = "target", move = "play" }] }
Diet = { copies = 3, effects = [{ do = "forbid", who = "target", move = "draw", allow = 1, turns = 2 }] }
Glimpse = { copies = 3, effects = [{ do = "dig", from = "deck", look = 3, cards = 0, rest = "deck_top" }] }
Store = { copies = 2, effects = [{ do = "dig", from = "deck", look = 5, share = true, rest = "pile" }] }
Riffle = { copies = 2, effects = [{ do = "shuffle" }] }
Plant = { copies = 3, effects = [{ do = "discard", who = "me", kind = "red", into = "deck_top" }] }
Flip = { copies = 3, effects = [{ do = "score", who = "me", points = "turned.rank + me.holds(face)" }] }
Seize = { copies = 3, effects = [{ do = "take_meld", from = "target", into = "table" }] }
Pinch = { copies = 3, effects = [{ do = "take_meld", from = "target", what = "card", into = "hand" }] }
Expose = { copies = 2, effects = [{ do = "peek", who = "target", by = "everyone" }] }
Again = { copies = 2, effects = [{ do = "extra_turn", starts = "after_turn" }] }
Pudding = { copies = 3, effects = [{ do = "place", who = "me", stays = true }] }
Jab = { copies = 3, answered_like = "Take 200 Points", effects = [{ do = "draw", who = "target" }] }
Raise = { copies = 3, timing = "answer", effects = [{ do = "add", what = "points", amount = 7 }] }
Debt = { copies = 3, effects = [
    { do = "take", from = "target", kind = "face", optional = true },
    { do = "score", who = "target", points = 250, only_if = "not agreed" },
] }
Armour = { copies = 4, effects = [{ do = "place", who = "me" }], in_play = [
    { when = "targeted", once = true, effects = [{ do = "scale", percent = 50 }] },
] }
Roadblock = { copies = 2, effects = [{ do = "place", who = "target" }], in_play = [
    { when = "always", effects = [{ do = "forbid", who = "me", move = "take_discard" }] },
] }
Bomb = { copies = 2, in_play = [{ when = "drawn", effects = [{ do = "score", who = "me", points = 60 }] }] }

[house_rules]
Pickup = { when = "picked_up", effects = [{ do = "score", who = "me", points = "card.rank" }] }
Meld = { when = "melded", effects = [{ do = "score", who = "me", points = "-laid_points" }] }
"Lay off" = { when = "laid_off", effects = [{ do = "score", who = "me", points = "-card.points" }] }
Discard = { when = "discarded", effects = [{ do = "score", who = "me", points = "above.cards" }] }
Play = { when = "played", effects = [{ do = "score", who = "me", points = "card.is(Gag)" }] }
"""
WRITTEN = tomllib.loads(DESIGN)
SCENARIO = Scenario(**WRITTEN, only_cards=list(WRITTEN["cards"]))
SETTINGS = Settings(SCENARIO.to_dict())


@cache
def honest_logs():
    engine = Engine(SCENARIO)
    logs = [engine.events(SEED, game) for game in range(GAMES)]
    for events in logs:
        follow_game(SETTINGS, events)
    return logs


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[
            ("cards.Roadblock.in_play.1.effects.1.move", move)
            for move in ("draw", "set_down", "meld", "new_meld", "lay_off", "go_out", "play", "answer")
        ],
        ("cards.Roadblock.in_play.1.effects.1.who", "opponents"),
        ("cards.Gag.timing", "before_draw"),
        ("cards.Glimpse.effects.1.rest", "deck_bottom"),
        ("cards.Store.effects.1.rest", "deck"),
        ("cards.Plant.effects.1.kind", "blue"),
        ("cards.Flip.effects.1.points", "turned.points + me.holds(face)"),
        ("cards.Flip.effects.1.points", "turned.rank + me.holds(K)"),
        ("cards.Expose.effects.1.by", "me"),
        ("cards.Again.effects.1.starts", "now"),
        ("cards.Pudding.effects.1.stays", False),
        ("cards.Jab.answered_like", "nothing"),
        ("cards.Raise.effects.1.what", "cards"),
        ("cards.Debt.effects.1.cards", 3),
        ("cards.Armour.in_play.1.once", False),
        ("house_rules.Pickup.effects.1.points", "card.points"),
        ("house_rules.Meld.effects.1.points", "-5 * laid"),
        ("house_rules.Lay off.when", "melded"),
        ("house_rules.Discard.effects.1.points", "below.cards"),
        ("house_rules.Play.effects.1.points", "card.is(Diet)"),
    ],
    ids=str,
)
def test_games_played_under_another_design(key, value):
    settings, logs = Settings(SCENARIO.changed({key: value}).to_dict()), honest_logs()
    with pytest.raises(Objection):
        for events in logs:
            follow_game(settings, events)


@pytest.mark.parametrize(
    ("kind", "keys", "change"),
    [
        ("forbid", {}, None),
        ("forbid", {"move": "play"}, {"turns": None}),
        ("forbid", {"move": "draw"}, {"allow": 0}),
        ("choice", {}, None),
        ("choice", {"agreed": True}, {"agreed": False}),
        ("choice", {"agreed": False}, {"agreed": True}),
        ("choice", {"seat": 1}, {"seat": 2}),
        ("turn_up", {}, None),
        ("turn_up", {}, {"turned": "Plague"}),
        ("parry", {}, None),
        ("parry", {}, {"stops": True}),
        ("parry", {}, {"add": 7}),
        ("parry", {}, {"percent": 100}),
        ("parry", {"seat": 1}, {"on": 2}),
        ("put_back", {}, None),
        ("put_back", {}, {"to": "deck_bottom"}),
        ("put_back", {}, {"cards": ["2r"]}),
        ("shuffle", {}, None),
        ("dig", {"card": "Store"}, {"shared": False}),
        ("move", {"cause": "Store", "to": "discards"}, None),
        ("move", {"to": "deck_top"}, {"to": "discards"}),
        ("take_meld", {}, None),
        ("take_meld", {"whole": True}, {"meld": 99}),
        ("take_meld", {"whole": True}, {"into": "hand"}),
        ("take_meld", {"whole": False}, {"cards": ["Single FaceEater"]}),
        ("peek", {}, None),
        ("place", {"drawn": True}, None),
        ("place", {"stays": True}, None),
        ("place", {"card": "Armour"}, {"stays": True}),
        ("remove", {"into": "deck"}, {"into": "deck_top"}),
        ("remove", {"card": "Bomb"}, None),
        ("in_play", {"when": "dealt"}, {"when": "drawn"}),
    ],
    ids=str,
)
def test_a_changed_or_missing_event(kind, keys, change):
    events = falsified(honest_logs(), kind, keys, change)
    with pytest.raises(Objection):
        follow_game(SETTINGS, events)


def test_a_draw_that_overlooks_the_order_of_the_deck():
    """The dig and its `put_back` agree with each other, so that only the next draw shows the fault."""
    for honest in honest_logs():
        course = [
            event for event in honest if event["event"] in ("dig", "put_back", "draw", "shuffle", "move")
        ]
        for dig, back, draw in zip(course, course[1:], course[2:], strict=False):
            if back["event"] == "put_back" and draw.get("cards") == back["cards"][:2] != back["cards"][:0:-1]:
                turned_over = {"cards": back["cards"][::-1]}
                events = [event | turned_over if event is dig or event is back else event for event in honest]
                with pytest.raises(Objection, match="the deck's top card"):
                    follow_game(SETTINGS, events)
                return
    pytest.fail("no game draws two cards that were seen")
