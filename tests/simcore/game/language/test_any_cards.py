"""Whatever cards and rules a scenario accepts, the engine plays to the end, fairly and without loss."""

import random

import pytest
import random_cards
from hypothesis import given, settings
from random_parts import random_scenario_with_parts

from faceeater.analysis.replay.story import tell
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.measures.games import SOURCES
from faceeater.simcore.scenario.scenario import load_scenario

GAMES = 6


@pytest.mark.parametrize("policy", ["balanced", "aggressive", "random"])
@settings(derandomize=True, deadline=None, database=None, max_examples=12)
@given(random_cards.scenarios())
def test_every_game_ends_with_no_card_or_point_lost_and_no_peeking(policy, document):
    chunk = Engine(load_scenario(document, policy=policy), checked=True, peeking=True).play(1, range(GAMES))
    assert chunk.peek_checks
    assert chunk.games["game"].tolist() == list(range(GAMES))
    assert (chunk.seats["score"] == sum(chunk.seats[f"from_{source}"] for source in SOURCES)).all()


@pytest.mark.parametrize("case", range(24))
def test_so_it_is_with_every_part_of_the_language(case):
    policy = ["balanced", "learned", "random"][case % 3]
    design = random_scenario_with_parts(random.Random(case), newest=case >= 12)
    scenario = load_scenario(design | {"policies": [policy]})
    engine = Engine(scenario, checked=True, peeking=True)
    chunk = engine.play(1, range(3))
    assert chunk.peek_checks
    assert (chunk.seats["score"] == sum(chunk.seats[f"from_{source}"] for source in SOURCES)).all()
    assert all(scenario.text_of(entry).endswith(".") for entry in (*scenario.cards, *scenario.house_rules))
    assert load_scenario(scenario.to_dict()) == scenario
    assert tell(engine.events(1, 0), scenario.cards)
