"""A quick ladder: one seat, rotated, against a table of another policy. Four players, the default call."""

import numpy as np
import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.measures.games import OUTCOMES
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Sums

PLAYERS = 4
LEVEL = 0.999


def sixtieths(policy, field, deals):
    """The lone seat's wins in each deal, played once from each seat."""
    wins = np.zeros(deals, int)
    for seat in range(PLAYERS):
        policies = [policy if other == seat else field for other in range(PLAYERS)]
        wins += Engine(Scenario(policies=policies)).play(17, range(deals)).win_sixtieths[:, seat]
    return wins


def win_share(policy, field, deals):
    return Sums.of(sixtieths(policy, field, deals), 60 * PLAYERS).share(LEVEL)


def test_a_policy_against_itself_shares_out_the_games_that_count():
    void = Engine(Scenario()).play(17, range(500)).games["outcome"] == OUTCOMES.index("void")
    assert np.array_equal(sixtieths("balanced", "balanced", 500), np.where(void, 0, 60))


@pytest.mark.parametrize(("field", "least"), [("random", 0.35), ("never", 0.5)])
def test_balanced_beats_the_baselines(field, least):
    assert win_share("balanced", field, 1500).low > least


@pytest.mark.parametrize("policy", ["random", "never", {"error_rate": 0.5}], ids=str)
def test_weak_play_loses_to_balanced(policy):
    assert win_share(policy, "balanced", 1000).high < 0.9 / PLAYERS
