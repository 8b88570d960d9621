"""Each policy setting does what it says. Most decks here hold only the cards concerned."""

from itertools import pairwise

import numpy as np
import pytest
from watching import SEED, counts, moments, table

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS

POWER_CARDS = [card.name for card in PRINTED_CARDS if card.is_power]
EASY, MIDDLING, HARD = "one set of three", "two sets of three", "two runs of five"

# A setting that only matters beside another.
NEEDS = {"melds.patience": {"melds.go_out": "when_ahead"}}


def values_of(setting):
    return setting.choices or setting.tune or (setting.default, 1)


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.key)
def test_each_value_of_each_setting_plays_differently(setting):
    games = 3 if setting.key == "search.rollouts" else 400
    results = set()
    for value in values_of(setting):
        policy = NEEDS.get(setting.key, {}) | {setting.key: value}
        scenario = table(policy=policy, calls=[MIDDLING, EASY, HARD] if "calls" in setting.key else MIDDLING)
        results.add(Engine(scenario).play(SEED, range(games)).totals.tobytes())
    assert len(results) == len(values_of(setting))


def is_threatened(play, cards=4):
    return any(seat in play.down and len(play.hands[seat]) <= cards for seat in play.opponents)


DUE = {
    "own_turn": lambda play: play.turn == play.seat,
    "down": lambda play: play.turn == play.seat and play.seat in play.down,
    "threat": lambda play: play.turn == play.seat and is_threatened(play),
    "last_round": lambda play: play.turn == play.seat and play.round == 3,
    "last_moment": lambda play: False,
}
TIMED = {
    "attack.points": "Take 100 Points",
    "attack.afflictions": "Plague",
    "attack.delays": "Skip the Turn",
    "minus.when": "Minus 100 Points",
    "minus.trump": "Not a Chance",
    "cards.Conformity": "Conformity",
    "cards.Minus 50 Points": "Minus 50 Points",
}


@pytest.mark.parametrize("timing", TIMINGS)
@pytest.mark.parametrize("key", TIMED)
def test_a_card_is_played_when_its_timing_says(key, timing):
    card = TIMED[key]
    scenario = table({card: 8}, {key: timing, "attack.threat_cards": 4})
    if timing == "never":
        assert counts(scenario, 100)[card] == 0
    elif timing == "at_once":
        assert any(not play.turns for play in moments(scenario, games=5))  # before the first turn
    elif timing == "last_moment":
        assert all(
            each.closing for each in moments(scenario, ("play", "round_over"), 5) if "card" in each.event
        )
    else:
        early = [play for play in moments(scenario, games=15) if not play.closing]
        assert early and all(map(DUE[timing], early))


def test_a_card_held_to_the_last_moment_is_still_cashed():
    scenario = table({"Minus 100 Points": 8}, {"minus.when": "last_moment"})
    assert (
        counts(scenario, 200)["Minus 100 Points"] > 50 * counts(scenario, 200, "unused")["Minus 100 Points"]
    )


def test_the_threat_is_as_near_as_the_policy_says():
    scenario = table({"Take 100 Points": 8}, {"attack.points": "threat", "attack.threat_cards": 8})
    early = [play for play in moments(scenario) if not play.closing]
    assert all(is_threatened(play, 8) for play in early)
    assert not all(is_threatened(play, 7) for play in early)


@pytest.mark.parametrize("card", POWER_CARDS)
def test_never_holds_for_any_card(card):
    assert counts(table(policy={f"cards.{card}": "never"}), 200)[card] == 0


def test_a_cards_own_timing_beats_its_groups():
    cards = {"Take 50 Points": 4, "Take 100 Points": 4}
    played = counts(table(cards, {"attack.points": "never", "cards.Take 50 Points": "at_once"}), 50)
    assert played["Take 50 Points"] > played["Take 100 Points"] == 0


def test_the_never_style_plays_no_power_card_and_the_random_style_plays_all():
    never, random = (counts(table(policy={"style": style}), 300) for style in ("never", "random"))
    assert not any(never[card] for card in POWER_CARDS)
    assert all(random[card] for card in POWER_CARDS)


def distance_from_out(play, seat):
    return seat not in play.down, len(play.hands[seat])


AIMS = {
    "leader": lambda play: play.totals[play["on"]] == min(play.totals[seat] for seat in play.opponents),
    "next": lambda play: play["on"] == play.seat % 4 + 1,
    "nearest_out": lambda play: (
        distance_from_out(play, play["on"]) == min(distance_from_out(play, seat) for seat in play.opponents)
    ),
    "revenge": lambda play: play["on"] == play.hit_by.get(play.seat, play["on"]),
}


def attacks(target):
    return moments(table({"Take 100 Points": 8}, {"attack.target": target, "attack.points": "own_turn"}))


@pytest.mark.parametrize("target", [*AIMS, "random"])
def test_attacks_go_where_the_policy_aims(target):
    plays = attacks(target)
    assert [aim for aim, follows in AIMS.items() if all(map(follows, plays))] == [target] * (target in AIMS)


def test_random_attacks_fall_evenly_on_the_opponents():
    seats_on = np.bincount([(play["on"] - play.seat) % 4 for play in attacks("random")])
    expected = seats_on.sum() / 3
    assert seats_on[0] == 0
    assert np.abs(seats_on[1:] - expected).max() < 4 * np.sqrt(expected * 2 / 3)


@pytest.mark.parametrize(
    ("key", "defence"),
    [
        ("defence.min_cost", "Cancel"),
        ("defence.joking_cost", "You Must Be Joking"),
        ("defence.trump_cost", "Not a Chance"),
    ],
)
@pytest.mark.parametrize(
    ("cost", "stopped"), [(40, {"Take 50 Points", "Take 200 Points"}), (150, {"Take 200 Points"})]
)
def test_a_defence_is_spent_only_on_an_attack_that_costs_enough(key, defence, cost, stopped):
    cards = {"Take 50 Points": 6, "Take 200 Points": 6, defence: 6}
    events = moments(
        table(cards, {key: cost, "defence.spite": 0, "attack.points": "own_turn"}), ("play", "answer")
    )
    answered = {
        play["card"]
        for play, answer in pairwise(events)
        if answer["event"] == "answer" and answer["to"] == 1 == play["step"] and not answer.closing
    }
    assert answered == stopped


def test_only_spite_cancels_an_opponents_minus():
    cards = {"Minus 200 Points": 6, "Cancel": 6}
    meek, spiteful = (counts(table(cards, {"defence.spite": spite}), 50)["Cancel"] for spite in (0, 150))
    assert spiteful > meek == 0


def test_stop_out_lets_a_cheap_going_out_pass():
    def stops(stake):
        policy = {"attack.stop_out": stake, "attack.delays": "last_moment"}
        plays = moments(table({"Skip the Turn": 4}, policy))
        return {play.round for play in plays if play.closing and play["on"] == play.turn}

    assert stops(0) == {1, 2, 3}
    assert stops(1_000_000) == {3}  # where the game itself is at stake


def test_half_an_invasion_waits_for_the_other():
    def turns_of_lone_plays(wait):
        """While the other half may still come: it has not been played in this round."""
        policy = {"combinations.wait_turns": wait, "attack.points": "own_turn"}
        plays = moments(table({"Alien Probe": 6, "Alien Abduction": 1}, policy), games=20)
        firsts = [play for play in plays if play["exchange"] == 1 and play["as"] == "Alien Probe"]
        return [play.turns[play.seat] for play in firsts if not play.closing]

    assert min(turns_of_lone_plays(0)) == 1
    assert min(turns_of_lone_plays(2)) == 3


@pytest.mark.parametrize(("least", "salted_early"), [(100, True), (5000, False)])
def test_salt_waits_for_a_penalty_worth_it(least, salted_early):
    cards = {"Take 200 Points": 4, "Salt in Your Wounds": 4}
    scenario = table(cards, {"combinations.salt_points": least, "attack.points": "own_turn"})
    early = [each for each in moments(scenario, ("play", "answer")) if not each.closing]
    assert any("Salt" in str(each.event) for each in early) == salted_early


@pytest.mark.parametrize("turn", [1, 4])
def test_nobody_is_first_down_before_the_set_down_turn(turn):
    downs = moments(table({}, {"melds.set_down_turn": turn}), ("set_down",), 10)
    assert min(down.turns[down.seat] for down in downs if not down.down) == turn


def test_patience_puts_off_going_out_in_the_last_round_only():
    def turns(policy):
        rounds = Engine(table({}, policy)).play(SEED, range(300)).rounds
        return rounds["turns"].reshape(-1, 3).sum(axis=0).tolist()

    at_once = turns({"melds.go_out": "at_once"})
    waits = [turns({"melds.go_out": "when_ahead", "melds.patience": patience}) for patience in (0, 1, 10)]
    assert all(each[:2] == at_once[:2] for each in waits)
    assert at_once[2] == waits[0][2] < waits[1][2] < waits[2][2]


def takes(size, when):
    scenario = table(
        {"Take 5 Cards": 5, "Take 10 Cards": 5}, {"melds.take_cards": size, "melds.take_when": when}
    )
    return [play for play in moments(scenario) if play["on"] == play.seat]


@pytest.mark.parametrize(("size", "cards"), [(4, []), (5, [5]), (10, [5, 10])])
def test_take_cards_on_oneself_keeps_to_its_size(size, cards):
    assert {play["card"] for play in takes(size, "until_down")} == {f"Take {n} Cards" for n in cards}


@pytest.mark.parametrize(
    ("when", "after_another_is_down", "once_down"),
    [("race", False, False), ("stuck", True, False), ("until_down", True, False), ("always", True, True)],
)
def test_take_cards_on_oneself_keeps_to_its_time(when, after_another_is_down, once_down):
    plays = takes(10, when)
    assert any(play.down for play in plays) == after_another_is_down
    assert any(play.seat in play.down for play in plays) == once_down


def calls_chosen(how):
    scenario = table({}, {"calls.choose": how}, calls=[MIDDLING, HARD, EASY])
    texts = [call.text for call in scenario.calls]
    return [(start, texts.index(start["call"])) for start in moments(scenario, ("round",), 10)]


@pytest.mark.parametrize(
    ("how", "places"), [("first", {0}), ("hardest", {1}), ("easiest", {2}), ("random", {0, 1, 2})]
)
def test_the_caller_chooses_from_the_menu(how, places):
    assert {place for _, place in calls_chosen(how)} == places


def test_a_leader_calls_the_easiest_and_anyone_else_the_hardest():
    assert {(start.behind < 0, place) for start, place in calls_chosen("by_standing")} == {
        (True, 2),
        (False, 1),
    }


def test_slips_throw_away_cards_that_care_would_keep():
    def faceeaters_kept(rate):
        discards = moments(table({}, {"error_rate": rate}), ("discard",), 15)
        could = [d for d in discards if d.seat in d.down and any("FaceEater" in c for c in d.hands[d.seat])]
        return np.mean(["FaceEater" not in discard["card"] for discard in could])

    assert faceeaters_kept(0) == 0 < faceeaters_kept(0.3) < faceeaters_kept(1)
