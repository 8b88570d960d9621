"""The loop against the rules, and against mathematics."""

import math
from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.analysis.mrface.exact import exact_counters_short
from faceeater.simcore.errors import InputError
from faceeater.simcore.mrface.engine import Engine
from faceeater.simcore.mrface.game import PEOPLE_PRESETS, TIE_BREAKS, Game, People, Rules

GAMES = 40_000
OUTRIGHT, TIE_BREAK, DRAW = range(3)

any_game = st.builds(
    Game,
    players=st.integers(3, 6),
    accuracy=st.floats(0, 1),
    people=st.sampled_from(
        [*PEOPLE_PRESETS.values(), People((10,) * 6, (-10, 10), 5, 5, 5, 0.5, 10, 5, 1)],
    ),
    rules=st.builds(
        Rules,
        laps=st.sampled_from([1, 2, 20]),
        decoy_points=st.integers(0, 5),
        tie_breaks=st.lists(st.sampled_from(TIE_BREAKS), unique=True).map(tuple),
        sudden_death_faces=st.sampled_from([1, 100]),
    ),
)
seeds = st.integers(0, 2**64 - 1)
examples = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def play(players, accuracy, people=None, **rules):
    return Engine(Game(players, accuracy, people or People(), Rules(**rules))).play(1, range(GAMES))


def assert_mean(values, expected):
    assert abs(values.mean() - expected) <= 4 * values.std() / math.sqrt(len(values)) + 1e-12


def logistic(log_odds):
    return 1 / (1 + np.exp(-log_odds))


@examples
@given(any_game, seeds)
def test_every_card_is_in_one_place_and_points_are_cards_and_counters(game, seed):
    engine = Engine(game)
    table, played = engine.final_table(seed, 0), engine.play(seed, range(1))
    piles = [table["deck"], table["discards"], *table["hands"], *table["point_cards"]]
    assert sorted(card for pile in piles for card in pile) == list(range(80))
    # Hands are refilled before a face, so only the last maker still holds five.
    assert sorted(map(len, table["hands"])) == [4] * (game.players - 1) + [5]
    if not played.deck_short[0]:
        assert sum(table["points"]) == sum(map(len, table["point_cards"])) + 5 * (6 - table["counters_left"])
        assert played.counters_short[0] == (sum(points // 5 for points in table["points"]) > 6)


@examples
@given(any_game, seeds)
def test_the_winner_follows_from_the_tallies(game, seed):
    engine = Engine(game)
    table, played = engine.final_table(seed, 0), engine.play(seed, range(1))
    made, guessed, picked = (np.array(table[key]) for key in ("as_maker", "as_guesser", "decoys_picked"))
    points = made + guessed + game.rules.decoy_points * picked
    assert played.points[0].tolist() == points.tolist()
    assert made.sum() == guessed.sum() == played.right_guesses[0]

    tied = np.flatnonzero(points == points.max())
    assert (played.outcome[0] == OUTRIGHT) == (len(tied) == 1)
    winners = {seat for seat in range(game.players) if played.winners[0] >> seat & 1}
    assert (played.outcome[0] == DRAW) == (len(winners) > 1)
    for rule in game.rules.tie_breaks:
        if rule == "sudden_death":
            assert set() < winners <= set(tied)
            assert (played.faces[0] > game.players * game.rules.laps) == (len(tied) > 1)
            return
        counts = {"maker": made, "right_guesses": guessed, "decoys_picked": picked}[rule][tied]
        tied = tied[counts == counts.max()]
    assert winners == set(tied)


def test_a_game_depends_only_on_its_seed_and_number():
    engine = Engine(Game(5, 0.5, PEOPLE_PRESETS["tabletop"]))
    whole, some = engine.play(7, range(100)), np.array([99, 3, 41])
    assert np.array_equal(engine.play(7, some).points, whole.points[some])
    assert not np.array_equal(engine.play(8, range(100)).points, whole.points)


def test_house_rules_see_the_same_guesses():
    printed = play(4, 0.5)
    assert np.array_equal(play(4, 0.5, decoy_points=2).right_guesses, printed.right_guesses)
    assert (play(4, 0.5, laps=2).points >= printed.points).all()


def three_player_draws(accuracy, key):
    """Each of the six guesses is right, or on the other guesser's decoy, or on one of three padding cards."""
    chance = {"right": accuracy, "decoy": (1 - accuracy) / 4, "padding": 3 * (1 - accuracy) / 4}
    by_tied = Counter()
    for picks in product(chance, repeat=6):
        made, guessed, picked = np.zeros((3, 3), dtype=int)
        for (maker, guesser, other), pick in zip(permutations(range(3)), picks, strict=True):
            made[maker] += pick == "right"
            guessed[guesser] += pick == "right"
            picked[other] += pick == "decoy"
        keys = list(map(key, made, guessed, picked))
        by_tied[keys.count(max(keys))] += math.prod(chance[pick] for pick in picks)
    return by_tied[2], by_tied[3]


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        ({"decoy_points": 1}, lambda made, guessed, picked: (made + guessed + picked, made)),
        (
            {"tie_breaks": ("maker", "decoys_picked")},
            lambda made, guessed, picked: (made + guessed, made, picked),
        ),
    ],
)
def test_decoy_rules_against_enumeration(rules, key):
    assert_mean(play(3, 0.3, **rules).outcome == DRAW, sum(three_player_draws(0.3, key)))


def test_sudden_death_against_enumeration():
    right, wrong = 0.3, 0.7
    two, three = three_player_draws(right, lambda made, guessed, picked: (made + guessed, made))
    # Two guessers stay level if they do alike. With the maker in the tie, only two right guesses end it.
    played = play(3, right, tie_breaks=("maker", "sudden_death"))
    assert_mean(played.outcome == DRAW, two * (right**2 + wrong**2) + three * (1 - right**2))
    assert_mean(played.faces, 3 + two + three)


def test_sudden_death_favours_no_seat_and_stops_at_its_limit():
    lottery = play(5, 1, tie_breaks=("sudden_death",))
    for seat in range(5):
        assert_mean(lottery.winners == 1 << seat, 1 / 5)
    assert (play(5, 0, tie_breaks=("sudden_death",), sudden_death_faces=3).faces == 8).all()


def test_what_runs_short():
    played = play(6, 0.85)
    assert_mean(played.counters_short, exact_counters_short(6, 0.85))
    # One lap leaves at most 30 cards in scores, beside 30 in hands and 6 around the face.
    assert not play(6, 1).deck_short.any()
    assert play(6, 1, laps=2).deck_short.all()
    # Three players draw 15 cards, 4 a face, 2 refills of 2, and at most 12 points: under 80.
    assert not play(3, 1).reshuffles.any()


def test_skills_shift_the_log_odds():
    played = play(3, 0.5, People(maker_skills=(1,), guesser_skills=(0, -2)))
    assert_mean(played.points[:, 0], logistic(1 - 2) + logistic(1) + 2 * 0.5)
    assert_mean(played.points[:, 1], 2 * 0.5 + logistic(1 - 2) + logistic(-2))
    assert (played.most_skilful == 0b001).all()


def test_a_face_cut_short_is_harder_for_all_its_guessers():
    played = play(4, 0.5, People(cut_short=0.25, cut_short_cost=2))
    assert_mean(played.right_guesses, 12 * (0.75 * 0.5 + 0.25 * logistic(-2)))


@pytest.mark.parametrize("spread", ["clarity_spread", "maker_spread", "guesser_spread"])
def test_a_spread_correlates_the_guesses_that_share_it(spread):
    nodes, weights = np.polynomial.hermite_e.hermegauss(40)
    covariance = np.average(logistic(1.5 * nodes) ** 2, weights=weights) - 0.25
    right = play(4, 0.5, People(**{spread: 1.5})).right_guesses
    assert_mean(right, 6)
    assert right.var() == pytest.approx(4 * (3 * 0.25 + 3 * 2 * covariance), rel=0.04)


def test_followers_copy_an_arrow_unless_it_is_on_their_own_decoy():
    # The second guesser copies a right arrow, and guesses alone when the first picked their decoy.
    assert_mean(play(3, 0.4, People(follow=1)).right_guesses, 3 * (0.4 + 0.4 + 0.6 / 4 * 0.4))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_nobody_picks_their_own_decoy(players):
    # Of the four other wrong cards, players - 2 are decoys.
    points = play(players, 0, decoy_points=1).points.sum(axis=1)
    assert_mean(points, players * (players - 1) * (players - 2) / 4)


def test_decoys_from_a_hand_mislead_more_than_padding():
    people = People(decoy_pull=2)
    assert play(3, 0, people, decoy_points=1).points.sum(axis=1).mean() > 1.5 * (6 / 4)
    three, six = (play(n, 0.5, people).right_guesses.mean() / (n * (n - 1)) for n in (3, 6))
    assert six + 0.1 < three < 0.47


def test_a_table_that_the_loop_cannot_hold_is_refused():
    with pytest.raises(InputError, match="3 to 6"):
        Engine(Game(7, 0.5))
