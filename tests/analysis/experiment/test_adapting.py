"""Learned seats train on a changed game before it is measured."""

import pytest

import faceeater as fe
from faceeater.analysis.experiment.adapting.seats import adapt, adapt_policies, needs_adapting
from faceeater.analysis.experiment.runner import Runner
from faceeater.simcore.scenario.policy import PANEL, load_policy

PRINTED = fe.Scenario(policies="learned")
CHANGED = PRINTED.changed({"rulings.soul_snatcher": "own_turn"})
RUNNER = Runner(1, workers=1)
GAMES = 300


def values(adapted):
    return adapted.scenario.policies[0].weights.values


@pytest.mark.parametrize(
    "scenario",
    [
        PRINTED,
        PRINTED.changed({"players": 6, "calls": "two runs of four", "name": "Mine", "seed": 5}),
        CHANGED.changed({"policies": "balanced"}),
    ],
)
def test_nothing_is_done_for_a_known_game_or_a_table_that_does_not_learn(scenario):
    assert not needs_adapting(scenario)
    assert adapt(scenario, GAMES, RUNNER) == (scenario, None)


def test_it_adapts_once_says_so_and_keeps_its_name(capsys):
    done = adapt(CHANGED, GAMES, RUNNER)
    assert "300" in capsys.readouterr().err
    assert (done.adaptation.games, done.scenario.policies[0].name) == (GAMES, "learned")
    assert done.adaptation.seed != RUNNER.seed
    assert values(done) != PRINTED.policies[0].weights.values
    assert adapt(done.scenario, GAMES, RUNNER).adaptation is None
    assert adapt(CHANGED, 0, RUNNER) == (CHANGED, None)


def test_the_weights_follow_the_seed_and_the_repeat_but_not_the_workers():
    first = values(adapt(CHANGED, GAMES, RUNNER))
    assert first == values(adapt(CHANGED, GAMES, Runner(1, workers=3)))
    assert first != values(adapt(CHANGED, GAMES, Runner(2, workers=1)))
    assert first != values(adapt(CHANGED, GAMES, RUNNER, repeat=1))


def test_a_baseline_can_be_forced():
    forced = adapt(PRINTED, GAMES, RUNNER, force=True).scenario.policies[0].weights
    assert forced.history[:-1] == PRINTED.policies[0].weights.history


def test_of_the_panel_only_learned_adapts():
    panel = [load_policy(name) for name in PANEL]
    adapted, _ = adapt_policies(panel, CHANGED, GAMES, RUNNER)
    assert [new == old for new, old in zip(adapted, panel, strict=True)] == [False, True, True, True]


def test_a_stored_run_keeps_the_weights_that_played_it(tmp_path):
    fe.simulate(CHANGED, games=20, seed=1, adapt=GAMES, out=tmp_path / "run")
    stored = fe.load(tmp_path / "run").summary
    assert stored.scenario.policies == adapt(CHANGED, GAMES, RUNNER).scenario.policies
    assert "--adapt 300" in stored.command
    assert "--policy learned" in stored.command
    assert stored.adaptation.sentence in stored.notices()
