"""`only_cards` names the Power Cards that are in the deck."""

import tomllib

import pytest

from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

NEW = {"Leech": {"like": "Take 200 Points", "copies": 2}, "Spare": {"like": "Plague"}}
FEW = {"only_cards": ["cancel", "Leech"], "cards": NEW}


def power_cards(scenario):
    return {card.name: card.copies for card in scenario.cards if card.is_power and card.copies}


def test_the_other_power_cards_are_out_and_the_rest_stay():
    scenario = load_scenario(FEW)
    assert power_cards(scenario) == {"Cancel": 3, "Leech": 2}
    assert scenario.deck_size == 104 + 8 + 8 + 5
    assert scenario == Scenario(**FEW)
    assert power_cards(Scenario(only_cards=[])) == {}


def test_it_is_written_back_as_a_list():
    document = tomllib.loads(load_scenario(FEW).to_toml())
    assert (document["only_cards"], list(document["cards"])) == (["Cancel", "Leech"], ["Leech", "Spare"])
    assert load_scenario(document) == load_scenario(FEW)


def test_options_win_over_the_file():
    assert power_cards(load_scenario(FEW, set=["cards.Plague.copies=2"]))["Plague"] == 2
    assert power_cards(load_scenario(FEW, set=["only_cards=d5,Spare"])) == {"Discard 5 Cards": 3, "Spare": 1}


def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match=r'only_cards: unknown card "Cancle"\. Did you mean "Cancel"'):
        Scenario(only_cards=["Cancle"])
