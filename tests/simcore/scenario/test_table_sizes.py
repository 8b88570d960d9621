"""Rules and copies that depend on the size of the table."""

import tomllib

import pytest

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.wording.rules import rule_sentences
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.scenario.templates import scenario_template

SIZED = Scenario(
    rules={"rounds_per_game": "3 if players < 5 else 2"},
    cards={"Joker": {"copies": "4 if players == 2 else 8"}},
)


@pytest.mark.parametrize(("players", "rounds", "jokers"), [(2, 3, 4), (4, 3, 8), (5, 2, 8)])
def test_each_size_plays_the_game_of_its_plain_numbers(players, rounds, jokers):
    plain = Scenario(players=players, rules={"rounds": rounds}, cards={"Joker": {"copies": jokers}})
    for sized in (
        SIZED,
        SIZED.at_size(6).changed({"rules.hand_size": 13, "cards.Joker.points": 50}),
        load_scenario(SIZED.to_dict()),
        load_scenario(tomllib.loads(SIZED.to_toml())),
        load_scenario(tomllib.loads(scenario_template(SIZED))),
        Scenario(rules=SIZED.rules, cards=SIZED.cards),
    ):
        assert sized.at_size(players).game == plain.game
        assert sized.at_size(players).bare == plain


def test_the_expression_is_kept_where_it_gives_the_printed_number():
    assert Scenario() != SIZED
    changes = changes_between(Scenario(), SIZED)
    assert Scenario().changed(changes[0].settings | changes[1].settings) == SIZED
    assert changes[0].new == "A game has 3 rounds with 2 to 4 players, 2 with 5 or 6."
    assert changes[1].new.endswith("The deck has 4 with 2 players, 8 with 3 to 6.")


def test_a_plain_number_replaces_an_expression():
    assert SIZED.changed({"rules.rounds": 3, "cards.Joker.copies": 8}) == Scenario()


def test_an_optional_rule_may_be_off_at_some_sizes():
    scenario = Scenario(rules={"power_cards_per_turn": "1 if players > 4 else 0"})
    assert [scenario.at_size(size).rules.power_cards_per_turn for size in (4, 5)] == [None, 1]
    assert rule_sentences(scenario.rules)["power_cards_per_turn"].startswith(
        "With 2 to 4 players, a player may play any number of Power Cards. With 5 or 6 players, a player"
    )


@pytest.mark.parametrize(
    ("document", "error"),
    [
        ({"rules": {"rounds": "6 - players"}}, "rules.rounds_per_game: with 6 players: expected"),
        ({"cards": {"Cancel": {"copies": "players - 3"}}}, "cards.Cancel.copies: with 2 players: expected"),
        ({"rules": {"going_out_bonus": "100 * players - 500"}}, "with 6 players: points are signed"),
        ({"rules": {"hand_size": "players * 6"}}, "dealing 36 cards each to 6 players"),
    ],
)
def test_it_is_checked_at_every_size_that_is_played(document, error):
    scenario = load_scenario(document)
    with pytest.raises(InputError, match=error):
        scenario.changed({"goals.players": [2, 4, 6]})


@pytest.mark.parametrize("text", ["players + round", "player - 1", "players * me.cards"])
def test_only_players_may_be_asked_about(text):
    with pytest.raises(InputError, match=r"rules\.hand_size: .* may use only players"):
        Scenario(rules={"hand_size": text})
