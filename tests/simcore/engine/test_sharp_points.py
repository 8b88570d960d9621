"""The cards whose worth depends on the moment."""

from itertools import pairwise

import numpy as np
import pytest
from watching import SEED, counts, moments, table

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.measures.games import OUTCOMES


def is_surely_positive(differences):
    return differences.mean() > 3 * differences.std() / np.sqrt(len(differences))


def test_soul_snatcher_is_kept_to_the_end_and_takes_the_leaders_total():
    plays = moments(table({"Soul-Snatcher": 1}), games=60)
    assert all(play.closing and play.behind > 0 for play in plays)
    assert all(play.totals[play["on"]] == play.totals[play.seat] - play.behind for play in plays)


def test_soul_snatcher_wins_more_late_than_at_once():
    def wins(timing):
        scenario = table({"Soul-Snatcher": 1, "Take 200 Points": 12, "Minus 200 Points": 12})
        snatcher = scenario.policies[0].changed({"soul_snatcher.when": timing})
        return (
            Engine(scenario.changed({"policy.2": snatcher})).play(SEED, range(4000)).win_sixtieths[:, 1] / 60
        )

    assert is_surely_positive(wins("last_moment") - wins("at_once"))


def test_soul_snatcher_waits_for_a_gap_worth_it():
    def least_gap(gain):
        plays = moments(table({"Soul-Snatcher": 3}, {"soul_snatcher.min_gain": gain}))
        return min(play.behind for play in plays)

    assert least_gap(1) < 500 <= least_gap(500)


def test_not_a_chance_stops_a_great_attack_and_is_otherwise_cashed():
    cards = {"Not a Chance": 2, "Take 50 Points": 6, "Annihilator": {"copies": 2, "points": 2000}}
    events = moments(table(cards), ("play", "answer"), 60)
    pairs = pairwise(events)
    stopped = {play["card"] for play, answer in pairs if answer["event"] == "answer" and not answer.closing}
    assert stopped - {"Not a Chance"} == {"Annihilator"}
    cashed = [play for play in events if play["as"] == "points"]
    assert cashed and all(play.closing for play in cashed)
    assert (
        counts(table(cards), 200, "unused")["Not a Chance"] < counts(table(cards), 200)["Not a Chance"] / 20
    )


def test_terminator_comes_sooner_when_the_hands_are_worth_more():
    def early_share(joker_points, least_pool):
        cards = {"Terminator": 2, "Joker": {"points": joker_points}}
        policy = {"terminator.when": "last_moment", "terminator.min_pool": least_pool}
        return np.mean([not play.closing for play in moments(table(cards, policy))])

    assert early_share(50, 10_000) == 0
    assert early_share(10_000, 10_000) > 0.5
    assert early_share(10_000, 1_000_000) == 0


@pytest.mark.parametrize("timing", ["own_turn", "down", "last_round"])
def test_terminator_keeps_to_its_timing(timing):
    policy = {"terminator.when": timing, "terminator.min_pool": 1_000_000}
    early = [play for play in moments(table({"Terminator": 2}, policy)) if not play.closing]
    assert all(play.turn == play.seat for play in early)
    assert all(play.seat in play.down for play in early) == (timing == "down")
    assert all(play.round == 3 for play in early) == (timing == "last_round")


def faceeaters(hand):
    return sum("FaceEater" in card for card in hand)


def test_body_snatcher_trades_a_bad_hand_for_a_better():
    plays = [play for play in moments(table({"Body Snatcher": 2}), games=100) if not play.closing]
    gains = np.array(
        [faceeaters(play.hands[play.seat]) - faceeaters(play.hands[play["on"]]) for play in plays]
    )
    assert is_surely_positive(gains)


def test_body_snatcher_waits_for_a_gain_worth_it():
    plays = moments(table({"Body Snatcher": 2}, {"body_snatcher.min_gain": 1_000_000}))
    assert all(play.closing for play in plays)


def test_take_five_on_oneself_wins_the_race_to_set_down():
    def first_down(size):
        scenario = table({"Take 5 Cards": 8}, {"melds.take_cards": 0})
        racer = scenario.policies[0].changed({"melds.take_cards": size})
        chunk = Engine(scenario.changed({"policy.2": racer})).play(SEED, range(1000))
        return (chunk.rounds["first_down"][chunk.rounds["round"] == 1] == 2).astype(int)

    assert is_surely_positive(first_down(5) - first_down(0))


def test_extinction_voids_only_a_game_that_is_lost():
    def void_share(behind):
        chunk = Engine(table({"Extinction": 1}, {"extinction.void_behind": behind})).play(SEED, range(500))
        return np.mean(chunk.games["outcome"] == OUTCOMES.index("void"))

    assert void_share(1) > void_share(800) > void_share(1_000_000) == 0
    plays = moments(table({"Extinction": 1}, {"extinction.void_behind": 1}), games=60)
    assert {(play.round, play.closing) for play in plays if play["as"] == "void"} == {(3, True)}
