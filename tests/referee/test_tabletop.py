"""Cards in play, dice, names and digs: the referee agrees with their games, and objects to planted faults."""

import tomllib
from functools import cache

import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import Scenario
from referee.game import follow_game
from referee.log import Objection, falsified, fits
from referee.settings import Settings

SEED = 1
GAMES = 20
DESIGN = """
policies = "random"
calls = "one set of three"
only_cards = [
    "Cancel", "Take 100 Points", "Minus 200 Points", "Terminator", "Robin Hood", "Dumpling", "Crystal Ball",
    "Encore", "About Face", "Bodyguard", "Go Fish", "Gamble", "Hot Potato", "Big Appetite", "Trap",
]

[rules]
rounds_per_game = "3 if players < 5 else 2"
turns_before_out = 2

[cards]
Joker.copies = "4 if players == 2 else 8"
"Take 100 Points".copies = 8
"Minus 200 Points" = { points = -150, title = "Minus 150 Points" }
"Robin Hood" = { copies = 3, effects = [{ do = "extra_turn", only_if = "me == trailer" }] }
Dumpling = { copies = 6, points_in_hand = "-50 * held" }
"Crystal Ball" = { copies = 3, effects = [{ do = "dig", from = "deck", look = 3, cards = 1 }] }
Encore = { copies = 3, effects = [{ do = "dig", from = "power_pile", look = 2 }] }
"About Face" = { copies = 3, effects = [{ do = "change_direction" }] }
Bodyguard = { copies = 3, effects = [{ do = "shield", who = "me", until = "next_turn" }] }
Gamble = { copies = 3, effects = [{ do = "score", who = "me", points = "-300 if roll(6) > 2 else 300" }] }
"Go Fish" = { copies = 4, effects = [
    { do = "take", from = "target", cards = "all", kind = "named_rank" },
    { do = "draw", who = "me", cards = 1, after = true, only_if = "moved == 0" },
] }
"Hot Potato" = { copies = 2, effects = [{ do = "place", who = "target" }], in_play = [
    { when = "turn_end", effects = [{ do = "place", who = "left" }] },
    { when = "round_end", effects = [{ do = "score", who = "me", points = 300 }] },
] }
"Big Appetite" = { effects = [{ do = "place", who = "me" }], in_play = [
    { when = "turn_start", anyone = true, effects = [{ do = "draw", who = "me", cards = 2 }] },
] }
Trap = { copies = 4, effects = [{ do = "place", who = "me" }], in_play = [
    { when = "attacked", effects = [
        { do = "score", who = "attacker", points = "pending" }, { do = "remove" },
    ] },
] }
"""
WRITTEN = tomllib.loads(DESIGN)
SCENARIO = Scenario(**WRITTEN)


def settings_of(scenario, only_cards=WRITTEN["only_cards"]):
    """The referee works out for itself which cards `only_cards` takes away."""
    plain = scenario.to_dict()
    written = {name: plain["cards"][name] for name in WRITTEN["cards"]}
    return Settings(plain | {"cards": written, "only_cards": only_cards})


@cache
def honest_logs(players=4):
    scenario = SCENARIO.changed({"players": players})
    engine, settings = Engine(scenario), settings_of(scenario)
    logs = [engine.events(SEED, game) for game in range(GAMES if players == 4 else 2)]
    for events in logs:
        follow_game(settings, events)
    return logs


def object_to(settings):
    logs = honest_logs()
    with pytest.raises(Objection):
        for events in logs:
            follow_game(settings, events)


@pytest.mark.parametrize(("players", "rounds", "jokers"), [(2, 3, 4), (4, 3, 8), (5, 2, 8)])
def test_numbers_follow_the_size_of_the_table(players, rounds, jokers):
    assert {events[-1]["round"] for events in honest_logs(players)} == {rounds}
    assert settings_of(SCENARIO.changed({"players": players})).deck.copies["Joker"] == jokers


def test_a_card_that_only_cards_leaves_out():
    object_to(settings_of(SCENARIO, [name for name in WRITTEN["only_cards"] if name != "Cancel"]))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("rules.turns_before_out", 1),
        ("rules.turns_before_out", 3),
        ("rules.rounds_per_game", "3 if players < 4 else 2"),
        ("cards.Joker.copies", "4 if players == 4 else 8"),
        ("cards.Robin Hood.effects.1.only_if", "me == leader"),
        ("cards.Dumpling.points_in_hand", -50),
        ("cards.Crystal Ball.effects.1.look", 4),
        ("cards.Crystal Ball.effects.1.cards", 2),
        ("cards.Crystal Ball.effects.1.kind", "regular"),
        ("cards.Encore.effects.1.from", "discards"),
        ("cards.Bodyguard.effects.1.until", "round_end"),
        ("cards.Gamble.effects.1.points", "-300 if roll(6) > 3 else 300"),
        ("cards.Gamble.effects.1.points", "-300 if roll(8) > 2 else 300"),
        ("cards.Go Fish.effects.1.cards", 1),
        ("cards.Go Fish.effects.1.kind", "regular"),
        ("cards.Go Fish.effects.2.only_if", "moved <= 1"),
        ("cards.Hot Potato.in_play.1.when", "turn_start"),
        ("cards.Hot Potato.in_play.1.effects.1.who", "right"),
        ("cards.Hot Potato.in_play.2.effects.1.who", "owner"),
        ("cards.Big Appetite.in_play.1.anyone", False),
        ("cards.Trap.in_play.1.anyone", True),
        ("cards.Trap.in_play.1.effects.1.points", 100),
    ],
    ids=str,
)
def test_games_played_under_another_design(key, value):
    object_to(settings_of(SCENARIO.changed({key: value})))


def test_a_turn_that_overlooks_the_change_of_direction():
    for honest in honest_logs():
        course = [event for event in honest if event["event"] in ("round", "turn", "direction")]
        for before, change, turn in zip(course, course[1:], course[2:], strict=False):
            if (
                fits(change, ["direction"], {"clockwise": False})
                and before.get("extra") is turn.get("extra") is False
            ):
                events = [
                    event | {"seat": before["seat"] % 4 + 1} if event is turn else event for event in honest
                ]
                with pytest.raises(Objection, match="expected turn"):
                    follow_game(settings_of(SCENARIO), events)
                return
    pytest.fail("no game changes direction between two ordinary turns")


@pytest.mark.parametrize(
    ("kind", "keys", "change"),
    [
        ("roll", {}, None),
        ("roll", {"value": 6}, {"value": 7}),
        ("roll", {"value": 3}, {"value": 2}),
        ("roll", {"seat": 1}, {"seat": 2}),
        ("dig", {}, None),
        ("dig", {"source": "deck"}, {"cards": ["Plague", "2r", "3r"]}),
        ("dig", {"source": "power_pile"}, {"cards": ["Cancel", "Terminator"]}),
        ("move", {"cause": "Crystal Ball"}, None),
        ("move", {"cause": "Go Fish"}, None),
        ("play", {"card": "Go Fish"}, {"rank": "1"}),
        ("play", {"card": "Gamble"}, {"rank": "7"}),
        ("direction", {}, None),
        ("direction", {"clockwise": False}, {"clockwise": True}),
        ("place", {"from_seat": None}, None),
        ("place", {"from_seat": 1}, {"seat": 3}),
        ("remove", {}, None),
        ("in_play", {"when": "attacked"}, None),
        ("in_play", {"card": "Big Appetite", "holder": 1}, {"holder": 2}),
        ("score", {"card": "Hot Potato"}, {"source": "house_rules"}),
    ],
    ids=str,
)
def test_a_changed_or_missing_event(kind, keys, change):
    events = falsified(honest_logs(), kind, keys, change)
    with pytest.raises(Objection):
        follow_game(settings_of(SCENARIO), events)


def test_digs_count_toward_a_crowded_round():
    """Each turn brings 48 digs, so the 46th passes 2,200."""
    rule = {"when": "turn_start", "effects": [{"do": "dig", "from": "power_pile", "who": "everyone"}] * 6}
    scenario = Scenario(
        policies="never",
        calls="one run of 13",
        rules={"rounds_per_game": 1},
        house_rules={"One": rule, "Two": rule},
    )
    (played,) = follow_game(Settings(scenario.to_dict()), Engine(scenario).events(SEED, 0)).rounds
    assert (played.turns, played.table.ending) == (46, "stalled")


def test_a_table_that_is_full_of_cards_in_play():
    """Once 32 lie there no more are played, and their digs soon crowd the round, which stops their rules."""
    digs = [{"do": "dig", "from": "power_pile", "who": "everyone"}] * 2
    card = {
        "copies": 64,
        "effects": [{"do": "place", "who": "me"}],
        "in_play": [{"when": "turn_end", "effects": digs}],
    }
    scenario = Scenario(
        policies="random",
        calls="two runs of 13",
        rules={"rounds_per_game": 1, "hand_size": 30},
        only_cards=["Mole"],
        cards={"Mole": card},
    )
    (played,) = follow_game(Settings(scenario.to_dict()), Engine(scenario).events(SEED, 0)).rounds
    assert len(played.table.in_play) == 32
    assert played.table.judged["rules in play at turn_end"] == 2200 // 8 + 1
