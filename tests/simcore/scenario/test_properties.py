"""What must hold in every game, whatever the scenario."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from referee.sweep import check_game
from varied import PRINTED, varied_scenario

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game import limits
from faceeater.simcore.measures.games import ENDINGS, OUTCOMES, SOURCES
from faceeater.simcore.reading.values import MAX_GAMES, MAX_SEED
from faceeater.simcore.scenario.scenario import Scenario

MOST_TURNS_EACH = 100
LARGEST_EFFECT = 10**9

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, MAX_SEED)


def scenarios(extreme):
    return st.randoms(use_true_random=True).map(lambda rng: varied_scenario(rng, extreme=extreme))


def check_tables(scenario, seed, games):
    """`checked=True` counts the cards after every turn, and raises if one is lost or gained."""
    chunk = Engine(scenario, checked=True).play(seed, games)
    seats, rounds, played = chunk.seats, chunk.rounds, chunk.games["rounds_played"]

    assert np.array_equal(sum(seats[f"from_{source}"] for source in SOURCES), seats["score"])
    assert not seats["from_swaps"].sum(axis=1).any()
    for game, scores in enumerate(np.split(seats["score"], np.cumsum(played)[:-1])):
        assert np.array_equal(scores.cumsum(axis=0), seats["total"][rounds["game"] == games[game]])
        assert np.array_equal(scores.sum(axis=0), chunk.totals[game])

    void = chunk.games["outcome"] == OUTCOMES.index("void")
    assert (played[~void] == scenario.rules.rounds_per_game).all()
    assert (rounds["ending"] == ENDINGS.index("extinction")).sum() == void.sum()
    assert (rounds["turns"] <= MOST_TURNS_EACH * scenario.players).all()
    assert np.array_equal(chunk.win_sixtieths.sum(axis=1), np.where(void, 0, 60))
    lowest = chunk.totals == chunk.totals.min(axis=1, keepdims=True)
    assert np.array_equal(chunk.win_sixtieths[~void] > 0, lowest[~void])

    assert not (seats["set_down"] & seats["locked_out"]).any()
    assert (seats["hand_points"] >= 0).all()
    copies = np.array([card.copies for card in scenario.cards])
    assert (chunk.cards["dealt"] <= copies * played.sum()).all()
    return chunk


@seeded
@given(scenarios(extreme=False), seeds)
def test_cards_are_conserved_and_scores_add_up(scenario, seed):
    check_tables(scenario, seed, range(20))


@seeded
@given(scenarios(extreme=True), seeds)
def test_the_same_holds_at_the_limits(scenario, seed):
    check_tables(scenario, seed, range(MAX_GAMES - 5, MAX_GAMES))


@seeded
@given(scenarios(extreme=False), seeds)
def test_no_seat_lays_more_melds_than_the_call_allows(scenario, seed):
    calls = {call.text: call for call in scenario.calls}
    for event in Engine(scenario).events(seed, 0):
        if event["event"] == "round":
            most = calls[event["call"]].limits(scenario.players, scenario.rulings)
            limit, laid = dict(zip(("set", "straight", "run"), most, strict=True)), Counter()
        elif event["event"] == "meld":
            kind = event["kind"]
            laid[event["seat"], kind] += 1
            assert event["zombie"] or limit[kind] is None or laid[event["seat"], kind] <= limit[kind]


@seeded
@given(scenarios(extreme=False), seeds)
def test_a_game_is_the_same_alone_or_in_a_batch(scenario, seed):
    engine = Engine(scenario)
    assert np.array_equal(engine.play(seed, range(4)).totals[3], engine.play(seed, range(3, 4)).totals[0])


def only(**copies):
    """A deck's edits, with no Power Cards but these."""
    cards = {card.name: {"copies": 0} for card in PRINTED if card.is_power}
    return cards | {name.replace("_", " "): edit for name, edit in copies.items()}


def largest(card):
    most = {"cards": limits.MAX_CARDS_MOVED, "factor": limits.MAX_FACTOR}
    return {key: most.get(key, limits.MAX_POINTS * (-1 if n < 0 else 1)) for key, n in card.numbers.items()}


MULTIPLIERS = only(
    Take_200_Points={"copies": 40, "points": limits.MAX_POINTS},
    Take_10_Cards={"copies": 10, "cards": limits.MAX_CARDS_MOVED},
    Reverse_and_Double_Penalty={"copies": limits.MAX_COPIES, "factor": limits.MAX_FACTOR},
)
MOST_CARDS = (
    {card.name: largest(card) for card in PRINTED}
    | {"Joker": {"copies": limits.MAX_JOKERS, "points": limits.MAX_POINTS}}
    | {
        card.name: {"copies": limits.MAX_COPIES} | largest(card)
        for card in PRINTED
        if "e FaceEater" in card.name
    }
    | {
        f"New {number}": {"like": card.name, "copies": 4 if number < 27 else 3} | largest(card)
        for number, card in zip(range(limits.MAX_KINDS - len(PRINTED)), PRINTED[5:] * 2, strict=False)
    }
)
EXTREMES = {
    "compounding multipliers": {"players": 2, "rules": {"hand_size": 100}, "cards": MULTIPLIERS},
    "the whole deck dealt": {"players": 2, "rules": {"hand_size": 95}},
    "one card each": {"players": 6, "rules": {"hand_size": 1}},
    "the most cards": {"players": 6, "rules": {"hand_size": 100}, "cards": MOST_CARDS},
    "the most rounds": {"players": 2, "rules": {"rounds_per_game": limits.MAX_ROUNDS}, "cards": only()},
    "the most sets": {"players": 2, "rules": {"hand_size": 90}, "calls": "thirteen sets of two"},
    "the longest sequences": {"players": 2, "rules": {"hand_size": 95}, "calls": "three runs of thirteen"},
    "the most sequences": {
        "players": 2,
        "rules": {"hand_size": 50},
        "calls": "three runs and three straights",
    },
    "the most melds": {
        "players": 2,
        "rules": {"hand_size": 75},
        "rulings": {"distinct_sets": "off"},
        "calls": "one set of two, no limit",
        "cards": only(Joker={"copies": limits.MAX_JOKERS}, Zombification={"copies": 20}),
    },
    "the longest menu": {"calls": [f"one set of three, limit {n + 1} sets" for n in range(limits.MAX_CALLS)]},
    "every Affliction": {
        "players": 2,
        "rules": {"hand_size": 100},
        "cards": only(
            **{
                name: {"copies": 60, "points": limits.MAX_POINTS}
                for name in ("Addiction", "Plague", "Parasite", "Grim Reaper", "Pug of Doom")
            }
        ),
    },
    "the longest exchanges": {
        "players": 2,
        "rules": {"hand_size": 100},
        "cards": only(
            Annihilator={"copies": 20},
            You_Must_Be_Joking={"copies": 64},
            Not_a_Chance={"copies": 64},
            Salt_in_Your_Wounds={"copies": 64, "factor": limits.MAX_FACTOR},
            Reverse_Polarity={"copies": 64},
        ),
    },
}


@pytest.mark.parametrize("policy", ["aggressive", "random"])
@pytest.mark.parametrize("name", EXTREMES)
def test_nothing_overflows(name, policy):
    """The referee counts in Python's unbounded integers, so it would see a wrap-around."""
    scenario = Scenario(policies=policy, **EXTREMES[name])
    check_tables(scenario, 1, range(3))
    check_game(scenario, Engine(scenario), 1, 0)


def test_compounding_multipliers_stop_at_the_cap():
    engine = Engine(Scenario(policies="aggressive", **EXTREMES["compounding multipliers"]))
    scores = [event["points"] for event in engine.events(1, 0) if event["event"] == "score"]
    assert max(scores) == LARGEST_EFFECT
