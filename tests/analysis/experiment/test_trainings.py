"""An adapted player's trainings take turns at the games, and every interval allows for how they differ."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import faceeater as fe
from faceeater.analysis.experiment.runner import Runner, engine_for
from faceeater.analysis.experiment.trainings import TRAININGS, one_training, pooled, training_of, turns
from faceeater.analysis.impact.survey import DEALT, PLAYED, SurveyWork
from faceeater.simcore.engine.learning import PLAYING_ROWS, card_rows
from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.weights import CEILING, Weights, read_weights

TABLE = fe.Scenario(players=2, policies="learned", rules={"rounds_per_game": 1})
NAMES = [card.name for card in TABLE.cards]
SNATCHER = NAMES.index("Soul-Snatcher")
GAMES = 1_024


def shipped_weights(*, plays_cards: bool) -> Weights:
    shipped = read_weights("shipped-1")
    rows = shipped.rows(NAMES)
    for kind in () if plays_cards else range(len(NAMES)):
        rows[card_rows(kind, PLAYING_ROWS)] = -CEILING
    return Weights.of(rows, NAMES, shipped.game, ())


# Trainings as unlike as can be: every other one plays no Power Card.
KEEN, IDLE = shipped_weights(plays_cards=True), shipped_weights(plays_cards=False)
UNEVEN = replace(TABLE.policies[0], name="uneven", weights=pooled([KEEN, IDLE] * (TRAININGS // 2)))
MIXED = TABLE.changed({"policies": UNEVEN})


def alone(weights):
    return TABLE.changed({"policies": replace(UNEVEN, weights=weights)})


def half_width_of_halves(one, other):
    """Of Student's interval on four of each value."""
    return 2.3646 * abs(one - other) / 2 / np.sqrt(7)


@given(st.integers(0, 10**7), st.integers(0, 10_000))
def test_turns_cover_the_games_in_order_and_agree_with_each_games_own_training(start, count):
    games = range(start, start + count)
    found = [(training, game) for training, turn in turns(MIXED, games) for game in turn]
    assert found == [(training_of(game), game) for game in games]
    assert list(turns(TABLE, games)) == [(None, games)]


@given(st.integers(256, 10**6))
def test_no_training_gets_over_twice_the_games_of_another(games):
    counts = Counter()
    for training, turn in turns(MIXED, range(games)):
        counts[training] += len(turn)
    assert len(counts) == TRAININGS
    assert max(counts.values()) <= 2 * min(counts.values())


def test_the_trainings_survive_their_text_and_damage_is_refused():
    weights = read_weights(UNEVEN.weights.text)
    assert [one_training(weights, training) for training in (0, 1, 6, 7)] == [KEEN, IDLE, KEEN, IDLE]
    with pytest.raises(InputError, match="Copy the file again"):
        one_training(replace(weights, others=(weights.others[0][:-99],)), 1)


@pytest.mark.parametrize(("game", "weights"), [(31, KEEN), (32, IDLE), (4_095, IDLE), (4_096, KEEN)])
def test_a_game_played_alone_has_its_own_training(game, weights):
    assert engine_for(MIXED).events(1, game) == engine_for(alone(weights)).events(1, game)


def test_a_run_is_as_unsure_as_its_trainings_differ_when_resumed_and_when_stored(tmp_path):
    run = fe.simulate(MIXED, games=GAMES, seed=1, adapt=0, record="worth", summary_only=True)
    keen, idle = (fe.simulate(alone(each), games=GAMES, seed=1, adapt=0).summary for each in (KEEN, IDLE))
    expected = half_width_of_halves(*(each.measures["lost_turns"].value for each in (keen, idle)))
    assert run.summary.measures["lost_turns"].half_width == pytest.approx(expected, rel=0.2)
    kind = NAMES.index("Take 100 Points")
    plays = [each.cards[kind].per_game["played"] for each in (run.summary, keen, idle)]
    assert plays[0].half_width == pytest.approx(half_width_of_halves(plays[1].value, plays[2].value), rel=0.2)

    run.save(tmp_path / "saved")
    fe.simulate(MIXED, games=300, seed=1, adapt=0, record="worth", out=tmp_path / "run")
    resumed = fe.simulate(MIXED, games=GAMES, out=tmp_path / "run", resume=True)
    for other in (resumed, fe.load(tmp_path / "run"), fe.load(tmp_path / "saved")):
        assert repr(other.summary.measures) == repr(run.summary.measures)  # NaN is not equal to itself
        assert other.summary.quantiles == run.summary.quantiles
        assert vars(other.summary.worth["Soul-Snatcher"].worth) == pytest.approx(
            vars(run.summary.worth["Soul-Snatcher"].worth)
        )


def test_every_effect_of_a_card_knows_its_trainings():
    survey = Runner(1, 1).play(SurveyWork.with_hands(MIXED, 1, (SNATCHER,)), range(8 * GAMES), "")
    parts = survey.worth.by_training, survey.dealt.by_training, survey.bans[SNATCHER].by_training
    estimates = (
        lambda sums: sums.of_kind(SNATCHER),
        lambda sums: sums.effect(MIXED, SNATCHER, "win_share"),
        lambda sums: sums.when_held(MIXED.cards[SNATCHER], "win_share"),
    )
    shown = survey.worth.of_kind(SNATCHER), survey.effect(SNATCHER, DEALT), survey.effect(SNATCHER, PLAYED)
    for by_training, estimate, whole in zip(parts, estimates, shown, strict=True):
        values = [estimate(part).value for part in by_training.values()]
        assert whole.half_width == pytest.approx(2.3646 * np.std(values, ddof=1) / np.sqrt(8), rel=0.15)


def test_a_tournament_and_a_comparison_are_as_unsure():
    played = fe.tournament(alone(KEEN), policy=UNEVEN, against="never", games=GAMES, seed=1, adapt=0).summary
    assert played.against["uneven"]["never"].half_width > half_width_of_halves(0.85, 0.5)
    compared = fe.compare(alone(KEEN), MIXED, games=GAMES, seed=1, card_games=0, adapt=0).summary
    lost = compared.variants[0].differences["lost_turns"]
    assert lost.half_width == pytest.approx(half_width_of_halves(0, 2 * lost.value), rel=0.2)
