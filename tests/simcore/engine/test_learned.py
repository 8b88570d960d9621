"""The learned player in the engine. test_playing.py puts it to the peeking check with the other presets."""

from dataclasses import replace

import numpy as np
import pytest

from faceeater.simcore.engine import _engine
from faceeater.simcore.engine.learning import CRITIC_ROWS, PLAYING_ROWS, card_rows, rows_for
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.language.verbs import FORMS
from faceeater.simcore.scenario import weights
from faceeater.simcore.scenario.policy import load_policy
from faceeater.simcore.scenario.scenario import Scenario

TABLE = Scenario(policies="learned")
ROWS = rows_for(load_policy("learned").weights, tuple(card.name for card in TABLE.cards))
METHOD = {"trace_decay": 0.8, "critic_trace_decay": 0.9, "placing": 0.1, "entropy_bonus": 0.001, "leaning": 8}
TAX = {"effects": [{"do": "score", "who": "target", "points": "30 * target.power_cards"}], "copies": 3}
THEFT = {"effects": [{"do": "take", "from": "target", "cards": 1, "kind": "power"}], "copies": 3}
UMBRELLA = {"timing": "answer", "effects": [{"do": "scale", "percent": 50}], "copies": 3}


def gradient(games, learners=0b1111):
    return Engine(TABLE).learn(3, games, ROWS, learners, METHOD)


def test_the_file_format_and_the_engine_agree_on_the_layout():
    sizes = {"width": weights.WIDTH, "shared_rows": weights.SHARED_ROWS, "card_rows": weights.CARD_ROWS}
    assert sizes.items() <= _engine.NETWORK.items()


@pytest.mark.parametrize("slot", [None, 68])
def test_a_verb_with_no_slot_or_one_past_the_weights_is_refused(slot):
    with pytest.raises(ValueError, match="give needs a slot below 68"):
        _engine.assign_slots({"give": replace(FORMS["give"], slot=slot)})


def test_narrow_and_wide_vectors_give_the_same_integers():
    wide = Engine(TABLE).play(3, range(100)).totals, gradient(range(20))
    _engine.use_wide_vectors(False)
    try:
        narrow = Engine(TABLE).play(3, range(100)).totals, gradient(range(20))
    finally:
        _engine.use_wide_vectors(True)
    assert all(map(np.array_equal, wide, narrow))


def test_gradients_add_up_however_the_games_are_split():
    assert gradient(range(30)).any()
    assert np.array_equal(gradient(range(30)), gradient(range(7)) + gradient(range(7, 30)))
    assert not gradient(range(30))[0].any()  # the row that stands for nothing


@pytest.mark.parametrize("players", [2, 3, 5, 6])
def test_it_plays_legally_and_blind_with_composed_cards_on_any_call(players):
    cards = {"Tax": TAX, "Theft": THEFT, "Umbrella": UMBRELLA}
    scenario = Scenario(players=players, policies="learned", calls=PRINTED_CALLS, cards=cards)
    chunk = Engine(scenario, checked=True, peeking=True).play(4, range(25))
    assert chunk.peek_checks > 1000
    assert chunk.cards["played"][-3:].all()


@pytest.mark.parametrize("card", ["Terminator", "Soul-Snatcher", "Not a Chance", "Rejuvenator", "Escape"])
def test_a_ban_or_a_blank_changes_no_game_before_the_card_is_held(card):
    row = [each.name for each in TABLE.cards].index(card)
    plain = Engine(TABLE).play(5, range(200), hands=True)
    held = plain.held[:, row]
    banned = Engine(TABLE, banned=(card, 2)).play(5, range(200)).totals
    blank = Engine(TABLE.changed({f"cards.{card}.blank": True})).play(5, range(200)).totals
    assert np.array_equal(banned[held & 2 == 0], plain.totals[held & 2 == 0])
    assert np.array_equal(blank[held == 0], plain.totals[held == 0])
    assert not np.array_equal(banned, plain.totals)


def test_it_obeys_a_card_timing_of_never():
    policy = load_policy("learned").changed({"cards.Terminator": "never"})
    played = Engine(Scenario(policies=[policy])).play(6, range(100)).cards["played"]
    assert not played[[card.name for card in TABLE.cards].index("Terminator")]


def test_at_first_sight_it_plays_a_boon_and_keeps_a_bane():
    def card(who, points):
        return {"effects": [{"do": "score", "who": who, "points": points}, {"do": "peek", "who": "left"}]}

    cards = {"Boon": card("me", -300), "Blow": card("target", 300), "Bane": card("me", 300)}
    counts = Engine(TABLE.changed({"cards": cards})).play(7, range(400)).cards
    boon, blow, bane = counts["played"][-3:] / (counts["played"] + counts["unused"])[-3:]
    assert min(boon, blow) > 0.6
    assert bane < 0.1


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_one_seat_wins_more_than_its_share_against_expert(players):
    scenario = Scenario(players=players, policies=[*["expert"] * (players - 1), "learned"])
    wins = Engine(scenario).play(8, range(2500)).win_sixtieths[:, -1] / 60
    assert wins.mean() - 2 * wins.std() / 50 > 1 / players


def test_the_critic_watches_without_changing_the_game():
    engine = Engine(TABLE)
    events, chances = engine.judged_events(9, 4, TABLE.policies[0].weights)
    assert events == engine.events(9, 4)
    assert len(chances) > sum(event["event"] == "turn" for event in events)


def practice_with(effect):
    table = TABLE.changed({"cards": {"New": {"effects": [effect]}}})
    rows = rows_for(TABLE.policies[0].weights, tuple(card.name for card in table.cards))
    return Engine(table), rows, (len(table.cards) - 1,)


def test_practice_adds_up_however_the_games_are_split_and_teaches_the_practised_card():
    engine, rows, kinds = practice_with({"do": "score", "who": "target", "points": 300})
    whole, *parts = (
        engine.learn(3, games, rows, 0b1111, METHOD, kinds) for games in (range(30), range(7), range(7, 30))
    )
    assert np.array_equal(whole, sum(parts))
    assert whole[card_rows(kinds[0], PLAYING_ROWS)].any(axis=1).tolist()[:2] == [
        True,
        False,
    ]  # it never answers
    assert whole[card_rows(kinds[0], CRITIC_ROWS)][0].any()


def test_a_practised_card_reaches_every_game_and_gains_more_the_more_it_does():
    def gains(points):
        engine, rows, kinds = practice_with({"do": "score", "who": "me", "points": points})
        return engine.try_cards(3, range(200), rows, METHOD, kinds)

    small, large = gains(-200), gains(-1500)
    assert np.count_nonzero(large) > 190  # by chance alone, one copy would miss every hand in many games
    assert 0 < 2 * small.mean() < large.mean()


def test_a_game_too_long_for_the_trajectory_still_teaches():
    long = TABLE.changed({"rules.rounds_per_game": 100})
    assert Engine(long).learn(3, range(1), ROWS, 0b1111, METHOD).any()
