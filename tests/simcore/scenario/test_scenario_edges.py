"""Whatever a scenario lets through, the engine can play."""

import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game import limits
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.measures.games import SOURCES
from faceeater.simcore.reading.values import MAX_SEED
from faceeater.simcore.scenario.policy_settings import SETTINGS
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

POWER = [card for card in PRINTED_CARDS if card.is_power]
FACEEATERS = [card.name for card in PRINTED_CARDS if card.name.endswith("FaceEater")]
LARGEST = {"cards": limits.MAX_CARDS_MOVED, "factor": limits.MAX_FACTOR}


def largest_numbers(card):
    return {
        k: LARGEST.get(k, limits.MAX_POINTS if v > 0 else -limits.MAX_POINTS) for k, v in card.numbers.items()
    }


def largest_deck():
    cards = {name: {"copies": limits.MAX_COPIES} for name in FACEEATERS} | {
        "Joker": {"copies": limits.MAX_JOKERS}
    }
    cards |= {card.name: {"copies": 2, **largest_numbers(card)} for card in POWER}
    new = limits.MAX_KINDS - len(PRINTED_CARDS)
    cards |= {f"New {n}": {"like": POWER[n % len(POWER)].name, "copies": 2} for n in range(new)}
    cards["Reverse and Double Penalty"]["copies"] += limits.MAX_POWER_CARDS - 2 * (len(POWER) + new)
    return cards


def policy_at(end):
    numbers = [s for s in SETTINGS if not s.choices and s.key != "search.rollouts"]
    return {setting.key: setting.bounds[end] for setting in numbers}


EDGES = {
    "largest deck": {"players": 6, "cards": largest_deck(), "rules": {"hand_size": limits.MAX_HAND_SIZE}},
    "largest deck at random": {"players": 2, "cards": largest_deck(), "policies": "random"},
    "regular cards only": {"players": 6, "cards": {card.name: {"copies": 0} for card in PRINTED_CARDS}},
    "all blank": {"cards": {card.name: {"blank": True} for card in PRINTED_CARDS}},
    "no points": {"cards": {c.name: {k: 0 for k in c.numbers if "points" in k} for c in PRINTED_CARDS}},
    "whole deck dealt": {"players": 2, "rules": {"hand_size": 95}},
    "one card each": {"rules": {"hand_size": 1, "rounds_per_game": limits.MAX_ROUNDS}},
    "most melds": {
        "players": 2,
        "rules": {"hand_size": 60},
        "calls": ["13 sets of 2", "7 sets, 3 runs and 3 straights of 2", "6 runs of 13", "1 set of 13"],
    },
    "pairs without end": {"players": 6, "calls": "a set of 2, no limit", "rulings": {"distinct_sets": "off"}},
    "longest menu": {"calls": [f"a set, limit {99 - n} sets" for n in range(limits.MAX_CALLS)]},
    "extreme policies": {"players": 2, "policies": [policy_at(0), policy_at(1)]},
}


@pytest.mark.parametrize("edge", EDGES)
def test_the_engine_loses_no_card_and_no_point_at_the_limits(edge):
    chunk = Engine(Scenario(**EDGES[edge]), checked=True).play(MAX_SEED, range(10))
    assert chunk.games["game"].tolist() == list(range(10))
    assert (chunk.seats["score"] == sum(chunk.seats[f"from_{source}"] for source in SOURCES)).all()


def test_a_number_that_outlives_its_effects_is_still_written_back():
    edited = Scenario(cards={"Terminator": {"penalty": 100}})
    rewritten = edited.changed({"cards.Terminator.effects": [{"do": "extra_turn"}]})
    assert load_scenario(rewritten.to_dict()) == rewritten
