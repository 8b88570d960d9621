"""The judge takes every move that the bots make, and comes to the same scores and hands."""

import pytest
from situations.replayed import situations

import faceeater as fe
from faceeater.simcore.engine import Engine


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
    scenario = fe.Scenario(players=players, policies=policy, calls=call)
    engine, whole = Engine(scenario), 0
    for game in range(6):
        for situation, outcome in situations(scenario, engine.events(1, game), spelled=game % 2):
            verdict = fe.judge(situation).to_dict()
            assert verdict["legal"], verdict["story"]
            assert outcome in (None, (verdict["scores"], verdict["hands"]))
            whole += outcome is not None
    assert whole >= 8
