"""The judge takes every move that the bots make, and comes to the same scores and hands."""

from pathlib import Path

import pytest
from situations.replayed import situations

import faceeater as fe
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.reading.toml_files import read_toml

LANGUAGE = Path(__file__).parent / "language"


@pytest.mark.parametrize(
    ("players", "policy", "call"),
    [
        (4, "balanced", "one set of three"),
        (3, "balanced", "one run of four"),
        (4, "random", "one straight of four, unlimited sets"),
        (2, "aggressive", "one set of three and one run of four"),
    ],
)
def test_rounds_copied_from_a_story_are_legal(players, policy, call):
    check(fe.Scenario(players=players, policies=policy, calls=call))


def test_so_are_rounds_under_other_rulings():
    rulings = {"soul_snatcher": "after_scoring", "rejuvenator": "play_now", "ace": "low"}
    cards = {"Rejuvenator": {"copies": 8}, "Soul-Snatcher": {"copies": 4}}
    check(fe.Scenario(policies=["balanced", "random"] * 2, rulings=rulings, cards=cards))


@pytest.mark.parametrize("policy", ["balanced", "random"])
def test_so_are_rounds_with_composed_cards_and_house_rules(policy):
    cards = read_toml(LANGUAGE / "verbs.toml")["cards"] | read_toml(LANGUAGE / "answers.toml")["cards"]
    toll = {"when": "set_down", "effects": [{"do": "afflict", "who": "me", "points": 5}]}
    rules = {"starting_scores": [0, 100, 200, -300], "truce_turns": 1}
    check(fe.Scenario(policies=policy, cards=cards, house_rules={"Toll": toll}, rules=rules))


def check(scenario):
    engine, whole = Engine(scenario), 0
    for game in range(6):
        for situation, outcome in situations(scenario, engine.events(1, game), spelled=game % 2):
            verdict = fe.judge(situation).to_dict()
            assert verdict["legal"], verdict["story"]
            assert outcome in (None, (verdict["scores"], verdict["hands"]))
            whole += outcome is not None
    assert whole >= 8
