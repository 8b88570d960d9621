"""The critic's chances through a game, and a policy's habits in words."""

import numpy as np
import pytest

from faceeater.analysis.strategy.training.chances import chances
from faceeater.analysis.strategy.training.habits import habits
from faceeater.simcore.scenario.policy import load_policy
from faceeater.simcore.scenario.scenario import Scenario


@pytest.mark.parametrize("policy", ["learned", "balanced"])
def test_chances_run_from_the_deal_to_the_result(policy):
    scenario = Scenario(players=3, policies=policy)
    events, found = chances(scenario, 1, 2)
    places = [chance.event for chance in found]
    assert places == sorted(set(places))
    assert events[places[0]]["event"] in ("deal", "turn")
    assert all(events[chance.event]["round"] == chance.round for chance in found)
    assert all(sum(chance.shares) == pytest.approx(1) for chance in found)
    assert [found[-1].shares.index(1) + 1] == events[places[-1]]["winners"]


def test_the_critic_foretells_better_than_an_even_guess():
    games = [chances(Scenario(policies="learned"), 2, game)[1] for game in range(100)]
    late = np.array([game[len(game) * 9 // 10].shares for game in games])
    results = np.array([game[-1].shares for game in games])
    assert ((late - results) ** 2).sum(axis=1).mean() < 0.55  # an even guess gives 0.75


def test_habits_tell_what_a_policy_file_says():
    policy = load_policy({"attack.points": "at_once", "attack.target": "random", "cards.Plague": "never"})
    told = {habit.card: habit.text for habit in habits(Scenario(), policy, games=200)}
    assert told["Plague"].startswith("Plays 0% ")
    assert "more often at the deal" in told["Take 200 Points"]
    assert "more often on an opponent who is not leading" in told["Take 200 Points"]
    assert "nearly always as an answer. No large difference" in told["Cancel"]
    assert "Joker" not in told
