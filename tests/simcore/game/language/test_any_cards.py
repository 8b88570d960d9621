"""Whatever cards and rules a scenario accepts, the engine plays to the end, fairly and without loss."""

import pytest
import random_cards
from hypothesis import given, settings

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
