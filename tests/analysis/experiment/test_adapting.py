"""Learned seats train on a changed game before it is measured."""

import msgspec
import numpy as np
import pytest

import faceeater as fe
from faceeater.analysis.experiment.adapting import lessons
from faceeater.analysis.experiment.adapting.seats import adapt, adapt_policies, needs_adapting
from faceeater.analysis.experiment.adapting.syllabus import Syllabus
from faceeater.analysis.experiment.adapting.trainer import Trainer
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.policy import PANEL, load_policy
from faceeater.simcore.scenario.weights import CARD_ROWS, SHARED_ROWS

PRINTED = fe.Scenario(policies="learned")
CHANGED = PRINTED.changed({"rulings.soul_snatcher": "own_turn"})
RUNNER = Runner(1, workers=1)
GAMES = 300
AMBUSH = {"copies": 2, "effects": [{"do": "score", "who": "target", "points": "600 if target.down else 50"}]}
FEE = {"when": "turn_start", "effects": [{"do": "score", "who": "me", "points": 10}]}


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


@pytest.mark.parametrize("scenario", [CHANGED, CHANGED.changed({"rules.hand_size": 9})])
def test_the_weights_follow_the_seed_and_the_repeat_but_not_the_workers(scenario):
    first = values(adapt(scenario, GAMES, RUNNER))
    assert first == values(adapt(scenario, GAMES, Runner(1, workers=3)))
    assert first != values(adapt(scenario, GAMES, Runner(2, workers=1)))
    assert first != values(adapt(scenario, GAMES, RUNNER, repeat=1))


def test_a_baseline_can_be_forced():
    forced = adapt(PRINTED, GAMES, RUNNER, force=True).scenario.policies[0].weights
    assert forced.history[0] == PRINTED.policies[0].weights.history[0]
    assert forced.values != values(adapt(PRINTED, GAMES, RUNNER, force=True, repeat=1))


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


@pytest.mark.parametrize(
    ("edits", "cards", "whole_game"),
    [
        ({"cards": {"Ambush": AMBUSH}}, ["Ambush"], False),
        ({"rulings.soul_snatcher": "own_turn"}, ["Soul-Snatcher"], False),
        ({"cards.Plague.copies": 0}, [], False),
        ({"cards.Soul-Snatcher.blank": True}, [], True),
        ({"cards.Joker.points": 10}, [], True),
        ({"rulings.ace": "low"}, [], True),
        ({"house_rules": {"Fee": FEE}}, [], True),
        ({"rules.hand_size": 9, "cards.Plague.copies": 3}, ["Plague"], True),
    ],
)
def test_the_syllabus_is_what_the_edit_bears_on(edits, cards, whole_game):
    scenario = PRINTED.changed(edits)
    syllabus = Syllabus.of(scenario.policies[0], scenario, RUNNER)
    assert ([scenario.cards[kind].name for kind in syllabus.cards], syllabus.whole_game) == (
        cards,
        whole_game,
    )


def test_weights_that_learned_another_game_have_all_of_this_one_to_learn():
    learner = adapt(CHANGED, GAMES, RUNNER).scenario.policies[0]
    assert Syllabus.of(learner, PRINTED, RUNNER).whole_game


def test_a_new_cards_moment_is_learned_early_and_no_other_card_is_touched():
    planted = PRINTED.changed({"cards": {"Ambush": AMBUSH}})
    done = adapt(planted, None, RUNNER)
    assert done.adaptation.settled
    assert done.adaptation.games <= 15_000
    assert "settled" not in done.adaptation.sentence
    cards = Engine(done.scenario).play(2, range(500)).cards
    assert cards["points"][-1] / cards["played"][-1] > (600 + 50) / 2
    names = [card.name for card in PRINTED.cards]
    other = adapt(CHANGED, GAMES, RUNNER).scenario.policies[0].weights
    moved = (done.scenario.policies[0].weights.rows(names) != other.rows(names)).any(axis=1)
    assert set((np.flatnonzero(moved) - SHARED_ROWS) // CARD_ROWS) == {names.index("Soul-Snatcher")}


def test_too_few_games_have_not_settled_and_the_sentence_says_so():
    adaptation = adapt(CHANGED, GAMES, RUNNER).adaptation
    assert adaptation.settled is False
    assert "not settled" in adaptation.sentence
    assert "settled" not in msgspec.convert({"games": 60_000, "seed": 1}, Adaptation).sentence


def test_a_removed_minor_card_needs_no_training():
    done = adapt(PRINTED.changed({"players": 3, "cards.Plague.copies": 0}), None, RUNNER)
    assert (done.adaptation.games, done.adaptation.settled) == (0, True)
    assert values(done) == PRINTED.policies[0].weights.values
    assert not needs_adapting(done.scenario)


@pytest.mark.parametrize(
    ("gains", "most", "games", "settled"),
    [([0], 40, 8, True), ([1, 1, 0], 40, 16, True), ([1, 1], 14, 14, False), ([], 7, 7, False)],
)
def test_lessons_go_on_while_they_gain(gains, most, games, settled):
    left = iter(gains)

    class Scripted(lessons.Course):
        def gains(self, *_):
            return np.array([[-1.0], [1.0]] * 50) + next(left)

    learner = PRINTED.policies[0]
    lineups = lessons.curriculum.practice(PRINTED, learner)
    course = Scripted(Trainer(learner.weights, PRINTED, lineups, lessons.WHOLE_GAME), lesson_games=4)
    assert course.teach(most, RUNNER)[1:] == (games, settled)


def test_a_card_that_gains_nothing_from_practice_is_played_as_before():
    learner, kind = PRINTED.policies[0], [card.name for card in PRINTED.cards].index("Terminator")
    practice = lessons.Practice(learner, PRINTED, (kind,))
    names = practice.trainer.cards
    rows = learner.weights.rows(names)
    rows[SHARED_ROWS + kind * CARD_ROWS + 1] = -1000  # never opens with it
    spoilt = type(learner.weights).of(rows, names, "", ())
    assert practice.kept(spoilt, RUNNER).values == learner.weights.values


@pytest.mark.parametrize("players", [2, 3])
def test_a_duel_gives_the_first_policys_lead(players):
    table, strong, weak = fe.Scenario(players=players), load_policy("balanced"), load_policy("never")
    lead = lessons.Duel.of(table, strong, weak)(1, range(50))
    assert lessons.beyond_luck(lead)
    assert np.array_equal(lessons.Duel.of(table, weak, strong)(1, range(50)), -lead)


def test_a_game_is_adapted_to_once_whatever_the_names(monkeypatch):
    first = values(adapt(CHANGED, GAMES, RUNNER))
    monkeypatch.setattr(Trainer, "step", lambda *_: pytest.fail("It trained again."))
    renamed = CHANGED.changed({"name": "Mine", "policies": CHANGED.policies[0].changed({}, "mine")})
    assert values(adapt(renamed, GAMES, RUNNER)) == first
