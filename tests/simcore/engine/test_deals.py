"""Deals, against mathematics and against a second implementation of the generator."""

from collections import Counter
from itertools import islice, takewhile
from math import comb, sqrt

import numpy as np
import pytest
from scipy.stats import chisquare, hypergeom

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.reading.values import MAX_GAMES, MAX_SEED
from faceeater.simcore.scenario.scenario import Scenario

DECK, HAND, POWER_CARDS, JOKERS, FACEEATERS = 192, 13, 72, 8, 8
WORD, GOLDEN_GAMMA = 2**64, 0x9E3779B97F4A7C15


@pytest.fixture(scope="module")
def chunk():
    return Engine(Scenario(rules={"rounds_per_game": 1})).play(1, range(40_000), hands=True)


def test_a_hand_holds_what_the_hypergeometric_says(chunk):
    """Seat 1 goes first and holds two more. Hands of one deal are negatively correlated, which is safe."""
    power, faceeaters = (chunk.seats[key][:, 1:].ravel() for key in ("dealt_power", "dealt_faceeaters"))
    mean = HAND * POWER_CARDS / DECK
    chance = 1 - comb(DECK - FACEEATERS, HAND) / comb(DECK, HAND)
    assert (mean, round(chance, 5)) == (4.875, 0.43547)
    assert abs(power.mean() - mean) < 4 * hypergeom(DECK, POWER_CARDS, HAND).std() / sqrt(len(power))
    assert abs((faceeaters > 0).mean() - chance) < 4 * sqrt(chance * (1 - chance) / len(faceeaters))


@pytest.mark.parametrize(("seat", "size"), [(0, HAND + 2), (3, HAND)])
@pytest.mark.parametrize(
    ("column", "copies", "most"),
    [("dealt_power", POWER_CARDS, 10), ("dealt_jokers", JOKERS, 3), ("dealt_faceeaters", FACEEATERS, 3)],
)
def test_the_whole_distribution_fits(chunk, seat, size, column, copies, most):
    seen = np.bincount(np.minimum(chunk.seats[column][:, seat], most))
    law = hypergeom(DECK, copies, size)
    expected = np.append(law.pmf(range(most)), law.sf(most - 1)) * seen.sum()
    assert chisquare(seen, expected).pvalue > 0.001


def test_every_kind_is_dealt_in_proportion_to_its_copies(chunk):
    dealt, copies = chunk.dealt.sum(axis=(0, 1), dtype=int), np.array([card.copies for card in PRINTED_CARDS])
    assert np.array_equal(dealt, chunk.cards["dealt"])
    assert chisquare(dealt, copies / copies.sum() * dealt.sum()).pvalue > 0.001


def mix(word):
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


def splitmix64(state, index):
    """Output number `index`, from 0, of the generator started at `state`."""
    return mix((state + (index + 1) * GOLDEN_GAMMA) % WORD)


def test_the_second_implementation_gives_the_published_outputs():
    assert [splitmix64(1234567, index) for index in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def shuffled_deck(seed, game, round_number):
    """Each key is an output of the one above it; the deck's stream then drives a Fisher-Yates shuffle."""
    state = splitmix64(splitmix64(splitmix64(mix(seed), game), round_number), 0)
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    deck = [rank + colour for rank in ranks for colour in "rgby" for _ in range(2)]
    deck += [card.name for card in PRINTED_CARDS for _ in range(card.copies)]
    for draw in range(DECK):
        place = splitmix64(state, draw) * len(deck) // WORD
        deck[place], deck[-1] = deck[-1], deck[place]
        yield deck.pop()


@pytest.mark.parametrize(
    ("players", "policy", "seed", "game"),
    [(2, "balanced", 0, 0), (4, "never", 1, 7), (4, "random", 1, 7), (6, "hoarder", MAX_SEED, MAX_GAMES - 1)],
)
def test_deals_and_draws_follow_from_the_seed_the_game_and_the_round(players, policy, seed, game):
    scenario = Scenario(players=players, policies=policy, rulings={"extinction": "points_only"})
    events = Engine(scenario).events(seed, game)
    starts = [event for event in events if event["event"] == "round"]
    assert len(starts) == 3
    for start in starts:
        deck = shuffled_deck(seed, game, start["round"])
        hands = {seat: Counter(islice(deck, HAND)) for seat in range(1, players + 1)}
        hands[start["seat"]].update(islice(deck, 2))
        its_events = (event for event in events if event["round"] == start["round"])
        first_pass = list(takewhile(lambda event: event["event"] != "reshuffle", its_events))
        assert {
            each["seat"]: Counter(each["cards"]) for each in first_pass if each["event"] == "deal"
        } == hands
        draws = [each["cards"] for each in first_pass if each["event"] == "draw" and each["source"] == "deck"]
        assert list(map(Counter, draws)) == [Counter(islice(deck, len(cards))) for cards in draws]
