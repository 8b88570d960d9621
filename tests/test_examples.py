"""The files in examples/ load, and do what their comments say."""

from pathlib import Path

import pytest

import faceeater as fe

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_second_edition_keeps_every_card_in_play_and_gives_people_a_turn():
    run = fe.simulate(EXAMPLES / "second_edition.toml", games=1000, seed=1)
    printed = fe.Scenario().cards
    assert [(card.name, card.copies) for card in run.scenario.cards] == [(c.name, c.copies) for c in printed]
    played = dict(run.table("cards").select("card", "played").rows())
    assert all(played[card.name] for card in printed if card.is_power)
    assert run.summary.measures["no_turn"].high < 0.1


@pytest.mark.parametrize("players", range(2, 7))
def test_the_family_edition_is_short_at_every_size(players):
    run = fe.simulate(EXAMPLES / "family_edition.toml", players=players, games=300, seed=1)
    minutes = run.summary.measures["minutes"]
    assert 15 < minutes.low < minutes.high < 30


def test_second_wind_joins_the_deck_and_is_played():
    run = fe.simulate(EXAMPLES / "second_wind.toml", games=100, seed=1)
    assert run.table("cards").filter(card="Second Wind")["played"].item() > 0
    assert run.scenario.cards[-1].numbers == {"points": 0, "cards": 4}


def test_the_sandbagger_holds_its_minus_cards():
    run = fe.simulate(policy=EXAMPLES / "sandbagger.toml", games=10, seed=1)
    assert run.scenario.policies[0].settings["minus.when"] == "last_moment"


def test_every_card_of_the_expansion_is_composed_and_played():
    run = fe.simulate(EXAMPLES / "expansion.toml", games=100, seed=1)
    new = [card for card in run.scenario.cards if card.name in run.scenario.to_dict()["cards"]]
    played = dict(run.table("cards").select("card", "played").rows())
    assert [bool(played[card.name]) and not card.actions for card in new] == [True] * 8
