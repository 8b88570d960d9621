"""The one finding about a measure, on made-up intervals that lie on each side of each goal."""

import pytest
from made_up_claims import OTHER, OWN, POLICIES, claim, claims_from

from faceeater.simcore.scenario.scenario import Scenario

TOO_LITTLE = "An early lead gains too little"


@pytest.mark.parametrize(
    ("key", "values", "title", "missed_at"),
    [
        ("early_leader_wins", [0.1], f"{TOO_LITTLE}: the leader after round 1 wins 10% of games", [OWN]),
        ("early_leader_wins", [0.25, 0.29], f"{TOO_LITTLE}: the leader after round 1 wins 25 to", POLICIES),
        ("early_leader_wins", [0.31, 0.6], "An early lead counts: ", []),
        ("early_leader_wins", [0.25, 0.38], "Whether an early lead counts depends on who is playing", [OWN]),
        ("early_leader_wins", [0.28, 0.30], "The leader after round 1 wins 28 to 30% of games", [OWN]),
        ("early_leader_wins", [0.296, 0.304], "The leader after round 1 wins 30% of games", [OWN]),
        ("no_turn", [0.2, 0.4], "In 20 to 40% of rounds, someone never gets a turn", POLICIES),
        ("no_turn", [0.09], "In 9% of rounds", []),
        ("void", [0.00002, 0.11], "Extinction voids almost 0 to 11% of games, which depends", [OTHER]),
        ("void", [0, 0.06], "Extinction voids 0 to 6% of games, which depends on who is playing", [OTHER]),
        ("first_seat_advantage", [-0.02, -0.03], "The first seat is not fair", POLICIES),
        ("first_seat_advantage", [0.005, -0.005], "The first seat is fair", []),
        ("first_seat_advantage", [0.01], "Whether the first seat is fair is undecided: seat 1's edge", []),
        ("snowball", [0.035], "Going out snowballs", [OWN]),
        ("snowball", [0.02, -0.05], "Going out hardly snowballs", []),
        ("stalled", [0.06, 0.06], "6% of rounds stall", POLICIES),
        ("lock_outs", [0.06], "6% of players are locked out", [OWN]),
        ("went_out", [0.997], "99.7% of rounds end with a player going out", []),
        ("minutes", [61, 70], "A game lasts about 61 to 70 minutes", POLICIES),
        ("minutes", [14, 15.5], "A game lasts about 14 to 16 minutes", [OWN]),
        ("lost_turns", [10, 12], "Cards take away about 10 to 12 turns a game", []),
        ("lost_turns", [10, 13], "Cards take away about 10 to 13 turns a game, which depends", []),
        ("power_card_points", [0.8, 0.8], "Power Cards move 80% of the points", []),
    ],
)
def test_a_headline_claims_only_what_every_table_shows(key, values, title, missed_at):
    found = claim(key, *values)
    assert found.finding().headline.startswith(title)
    assert found.depends == ("depends" in title) == ("depends" in found.finding().headline)
    assert found.missed_at == list(missed_at)


@pytest.mark.parametrize(("games", "settled"), [(99, False), (100, True)])
def test_under_a_hundred_games_show_nothing(games, settled):
    found = claim("no_turn", 0.4, games=games)
    assert found.finding().settled == bool(found.missed_at) == settled


@pytest.mark.parametrize(
    ("changes", "moot"),
    [
        ({"players": 2}, {"pile_on", "kingmaker"}),
        ({"rules.rounds_per_game": 1}, {"early_leader_wins", "snowball"}),
        ({"players": 3, "policies": ["balanced", "never", "never"]}, {"first_seat_advantage", "seat_gap"}),
        ({"rules.starting_scores": [-900, 0, 0, 0]}, {"first_seat_advantage", "seat_gap"}),
        ({"cards.Terminator.copies": 0}, {"terminator"}),
        ({"cards.Extinction.blank": True}, {"void"}),
    ],
)
def test_a_question_that_the_scenario_does_not_raise_is_not_asked(changes, moot):
    every, asked = (claims_from({"no_turn": [0.3]}, Scenario().changed(each)) for each in ({}, changes))
    assert every.keys() - asked.keys() == moot


def test_unlike_seats_are_named_as_a_cause():
    mixed = Scenario(players=2, policies=["balanced", "never"])
    assert "seats differ" in claim("snowball", 0.2, scenario=mixed).finding().detail
    assert "seats differ" not in claim("snowball", 0.2).finding().detail


def test_house_rules_points_are_not_counted_as_the_rummys():
    rule = {"when": "round_start", "effects": [{"do": "score", "who": "leader", "points": 70}]}
    shares = {"power_card_points": [0.3], "points_from_house_rules": [0.6]}
    detail = claims_from(shares, Scenario(house_rules={"Tax": rule}))["power_card_points"].finding().detail
    assert "and the house rules move the rest. The largest source is house rules, at 60" in detail
