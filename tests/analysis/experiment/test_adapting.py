"""Learned seats train on a changed game before it is measured."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

import faceeater as fe
from faceeater.analysis.experiment.adapting import lessons, seats
from faceeater.analysis.experiment.adapting.pilot import beyond_luck, until_settled
from faceeater.analysis.experiment.adapting.seats import adapt, adapt_each, adapt_policies, needs_adapting
from faceeater.analysis.experiment.adapting.starts import start_for
from faceeater.analysis.experiment.adapting.syllabus import Syllabus
from faceeater.analysis.experiment.adapting.trainer import Trainer
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.experiment.trainings import TRAININGS, one_training
from faceeater.analysis.impact.survey import SurveyWork
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.scenario.policy import PANEL, load_policy
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.scenario.weights import CARD_ROWS, SHARED_ROWS, read_weights

PRINTED = fe.Scenario(policies="learned")
CHANGED = PRINTED.changed({"rulings.soul_snatcher": "own_turn"})
RUNNER = Runner(1, workers=1)
GAMES = 288
AMBUSH = {"copies": 2, "effects": [{"do": "score", "who": "target", "points": "600 if target.down else 50"}]}
FEE = {"when": "turn_start", "effects": [{"do": "score", "who": "me", "points": 10}]}
TAMED = {
    "cards.Soul-Snatcher.effects": [{"do": "swap", "who": "target", "what": "totals", "limit": 300}],
    "cards.Terminator.penalty": "min(pool, 500)",
}


def values(adapted):
    return adapted.scenario.policies[0].weights.values


def trainings(adapted):
    return [one_training(adapted.scenario.policies[0].weights, each).values for each in range(TRAININGS)]


def cards_moved(before, after):
    """The cards whose rows differ, with None for the shared rows."""
    names = [card.name for card in PRINTED.cards]
    rows = np.flatnonzero((before.rows(names) != after.rows(names)).any(axis=1)) - SHARED_ROWS
    return {names[row // CARD_ROWS] if row >= 0 else None for row in rows}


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
    assert "288" in capsys.readouterr().err
    assert (done.adaptation.games, done.scenario.policies[0].name) == (GAMES, "learned")
    assert done.adaptation.seed != RUNNER.seed
    assert values(done) != PRINTED.policies[0].weights.values
    assert adapt(done.scenario, GAMES, RUNNER).adaptation is None
    assert adapt(CHANGED, 0, RUNNER) == (CHANGED, None)


@pytest.mark.parametrize("scenario", [CHANGED, CHANGED.changed({"rules.hand_size": 9})])
def test_the_trainings_all_differ_and_follow_the_seed_but_not_the_workers(scenario):
    first = trainings(adapt(scenario, GAMES, RUNNER))
    assert len(set(first)) == TRAININGS
    seats.forget()
    assert first == trainings(adapt(scenario, GAMES, Runner(1, workers=3)))
    assert not set(first) & set(trainings(adapt(scenario, GAMES, Runner(2, workers=1))))


def test_several_tables_adapt_at_once_as_each_would_alone():
    tables = [CHANGED.at_size(2), PRINTED, CHANGED]
    together = adapt_each(tables, GAMES, Runner(1, workers=2))
    seats.forget()
    assert together == [adapt(table, GAMES, RUNNER) for table in tables]


def test_a_search_starts_from_the_nearest_weights_and_trains_only_what_differs():
    near = CHANGED.changed({"rules.hand_size": 9})
    far = PRINTED.changed({"rules.hand_size": 10})
    known = [each.scenario for each in adapt_each([far, near.at_size(3), near], GAMES, RUNNER)]
    (done,) = adapt_each([near.changed({"cards.Plague.copies": 3})], GAMES, RUNNER, near=known)
    for training in range(TRAININGS):
        before, after = (one_training(each.policies[0].weights, training) for each in (known[2], done[0]))
        assert cards_moved(before, after) == {"Plague"}


def test_a_rough_adaptation_is_one_training_from_which_no_full_one_starts():
    (rough,) = adapt_each([CHANGED], GAMES, RUNNER, rough=True)
    assert (rough.adaptation.games, rough.adaptation.trainings) == (GAMES // (1 + TRAININGS), 1)
    edited = CHANGED.changed({"cards.Plague.copies": 3})
    (further,) = adapt_each([edited], GAMES, RUNNER, near=[rough.scenario], rough=True)
    assert cards_moved(*(each.scenario.policies[0].weights for each in (rough, further))) == {"Plague"}
    assert adapt_each([edited], GAMES, RUNNER, near=[rough.scenario]) == [adapt(edited, GAMES, RUNNER)]


@pytest.mark.parametrize(
    ("edits", "start"),
    [
        ({"cards.Plague.copies": 3}, "warm-1"),
        ({"cards.Plague.copies": 3, "players": 5}, "shipped-1"),
        ({"cards.Soul-Snatcher.copies": 2}, "warm-1"),
        (TAMED, "tamed-1"),
        (TAMED | {"players": 2}, "tamed-small-1"),
    ],
)
def test_the_shipped_player_starts_from_the_weights_that_suit_the_game(edits, start):
    assert start_for(read_weights("shipped-1"), PRINTED.changed(edits)) == read_weights(start)


def test_a_users_weights_are_their_own_start():
    own = replace(read_weights("shipped-1"), history=("mine",))
    assert start_for(own, PRINTED.changed(TAMED)) == own


def test_a_search_that_tames_the_game_starts_afresh():
    half_way = PRINTED.changed({"cards.Terminator.penalty": TAMED["cards.Terminator.penalty"]})
    (near,), tamed = adapt_each([half_way], GAMES, RUNNER, rough=True), [PRINTED.changed(TAMED)]
    afresh = adapt_each(tamed, GAMES, RUNNER, rough=True)
    assert adapt_each(tamed, GAMES, RUNNER, near=[near.scenario], rough=True) == afresh


def test_a_whole_edition_is_played_much_better_than_at_first_sight():
    edition = load_scenario(Path(__file__).parents[2] / "edition.toml")
    edition = edition.changed({"players": 2, "policies": "learned"})
    (done,) = adapt_each([edition], None, RUNNER, rough=True)
    lead = lessons.Duel.of(edition, done.scenario.policies[0], edition.policies[0])(1, range(1_500))
    assert beyond_luck(lead - 0.12)


def test_of_the_panel_only_learned_adapts():
    panel = [load_policy(name) for name in PANEL]
    adapted, _ = adapt_policies(panel, CHANGED, GAMES, RUNNER)
    assert [new == old for new, old in zip(adapted, panel, strict=True)] == [False, True, True, True]


def test_a_stored_run_keeps_the_weights_that_played_it(tmp_path):
    fe.simulate(CHANGED, games=20, seed=1, adapt=GAMES, out=tmp_path / "run")
    stored = fe.load(tmp_path / "run").summary
    assert stored.scenario.policies == adapt(CHANGED, GAMES, RUNNER).scenario.policies
    assert "--adapt 288" in stored.command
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
    syllabus = Syllabus.of(scenario.policies[0], scenario, PRINTED)
    assert ([scenario.cards[kind].name for kind in syllabus.cards], syllabus.whole_game) == (
        cards,
        whole_game,
    )


def test_weights_that_learned_another_game_have_all_of_this_one_to_learn():
    learner = adapt(CHANGED, GAMES, RUNNER).scenario.policies[0]
    assert Syllabus.of(learner, PRINTED, None).whole_game


def test_a_new_cards_moment_is_learned_early_and_no_other_card_is_touched():
    planted = PRINTED.changed({"cards": {"Ambush": AMBUSH}})
    done = adapt(planted, None, RUNNER)
    assert done.adaptation.settled
    assert done.adaptation.games <= 19_000
    assert "settled" not in done.adaptation.sentence
    cards = RUNNER.play(SurveyWork(done.scenario), range(500), "").tally.cards.sums
    assert cards["points"][-1] / cards["played"][-1] > (600 + 50) / 2
    assert not cards_moved(read_weights("warm-1"), done.scenario.policies[0].weights)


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
    ("gains", "is_slow", "most", "games", "settled", "helped"),
    [
        ([1, 1], False, 99, 8, True, True),
        ([1, 2, 4, 4], False, 99, 32, True, True),
        ([9, 10], False, 99, 8, True, True),  # a sure gain, but a small one
        ([1, 2, 4], False, 31, 16, False, True),
        ([0, 0], False, 99, 8, True, False),
        ([0, 0, 0], True, 31, 16, True, False),
        ([0, 0, 2, 2], True, 99, 32, True, True),
        ([], False, 7, 7, False, True),
    ],
)
def test_lessons_go_on_while_they_gain(gains, is_slow, most, games, settled, helped):
    left, taught = iter(gains), []
    course = SimpleNamespace(
        LESSON=4,
        TRIAL=100,
        IS_SLOW=is_slow,
        teach=taught.append,
        trial=lambda *_: np.array([[-1.0], [1.0]] * 50) + next(left),
    )
    done = until_settled(course, most)
    assert (sum(taught), done.games, done.settled, done.helped(0)) == (games, games, settled, helped)


def test_a_card_that_gains_nothing_from_practice_is_played_as_before():
    def with_jackpot(points):  # so large a reward is always taken, whatever the weights
        jackpot = {"copies": 2, "effects": [{"do": "score", "who": "me", "points": -points}]}
        return PRINTED.changed({"players": 2, "cards": {"Jackpot": jackpot}})

    known = adapt(with_jackpot(2_000), GAMES, RUNNER)
    (done,) = adapt_each([with_jackpot(2_100)], None, RUNNER, near=[known.scenario])
    assert 0 < done.adaptation.games <= seats.ADAPT_GAMES / (1 + TRAININGS)  # the pilot's
    assert trainings(done) == trainings(known)


def test_an_edit_that_changes_no_game_seems_to_change_nothing_beside_the_printed_game(tmp_path):
    idle = PRINTED.changed({"name": "idle", "cards": {"Ambush": AMBUSH | {"copies": 0}}})
    assert needs_adapting(idle)
    assert fe.compare(PRINTED, idle, games=60, seed=1).summary.variants[0].differences["no_turn"].value == 0
    for resume in (False, True):
        batch = fe.simulate([PRINTED, idle], games=60 + resume, seed=1, out=tmp_path / "runs", resume=resume)
        printed, edited = batch.runs.values()
        assert printed.summary.measures == edited.summary.measures
    assert "warm-1" in printed.summary.command


@pytest.mark.parametrize("players", [2, 3])
def test_a_duel_gives_the_first_policys_lead(players):
    table, strong, weak = fe.Scenario(players=players), load_policy("balanced"), load_policy("never")
    lead = lessons.Duel.of(table, strong, weak)(1, range(50))
    assert beyond_luck(lead)
    assert np.array_equal(lessons.Duel.of(table, weak, strong)(1, range(50)), -lead)


def test_a_game_is_adapted_to_once_whatever_the_names(monkeypatch):
    first = values(adapt(CHANGED, GAMES, RUNNER))
    monkeypatch.setattr(Trainer, "step_here", lambda *_: pytest.fail("It trained again."))
    renamed = CHANGED.changed({"name": "Mine", "policies": CHANGED.policies[0].changed({}, "mine")})
    assert values(adapt(renamed, GAMES, RUNNER)) == first
