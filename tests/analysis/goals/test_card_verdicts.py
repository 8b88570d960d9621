"""Verdicts on cards, from made-up worths. At four players the lines are 0.5 and 5 pp, the margin 0.5."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.analysis.goals.cards import DEAD, ON_THE_LINE, SOUND, TOO_STRONG, judge_card
from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.tally.worth import Worth
from faceeater.simcore.scenario.goals import UNDECIDED, Goals, edit_goals
from faceeater.simcore.stats.estimates import Estimate

GAMES = 10_000
TABLES = [fe.Scenario(policies=[name]) for name in ("balanced", "casual", "scatter")]
TWO_PLAYERS = fe.Scenario(players=2)


def judge(*worths, card="Plague", goals=None, points=(0, 5), tables=TABLES, games=GAMES):
    """Each worth is a value and its reach, in pp, judged just as it is given."""

    def estimate(value, reach, scale):
        return Estimate(value * scale, (value - reach) * scale, (value + reach) * scale, games)

    measured = [
        Measured(
            table,
            {},
            {card: Worth(worth=estimate(*at, 0.01), worth_points=estimate(*points, 1), worth_by_round=[])},
        )
        for table, at in zip(tables, worths, strict=False)
    ]
    return judge_card(card, measured, edit_goals(Goals(), goals or {}), cards=1, among=1)


@pytest.mark.parametrize(
    ("worths", "verdict", "between"),
    [
        ([(7, 1)], TOO_STRONG, []),
        ([(0, 0.1), (7, 1)], TOO_STRONG, []),
        ([(2, 1)], SOUND, []),
        ([(0, 0.1), (2, 1)], SOUND, []),
        ([(0, 0.4), (-3, 1)], DEAD, []),
        ([(5, 0.4)], ON_THE_LINE, [SOUND, TOO_STRONG]),
        ([(0.5, 0.4)], ON_THE_LINE, [DEAD, SOUND]),
        ([(0.5, 0.4), (0.2, 0.6)], ON_THE_LINE, [DEAD, SOUND]),  # whichever is best, it is near the line
        ([(0.5, 0.4), (0.5, 0.6)], UNDECIDED, [DEAD, SOUND]),
        ([(5, 1), (2, 1)], UNDECIDED, [SOUND, TOO_STRONG]),
        ([(3, 3)], UNDECIDED, [DEAD, SOUND, TOO_STRONG]),
    ],
)
def test_verdicts(worths, verdict, between):
    found = judge(*worths)
    assert (found.verdict, found.open) == (verdict, between)


def test_the_goals_and_the_size_of_table_move_the_lines():
    assert judge((7, 1), tables=[TWO_PLAYERS]).verdict == SOUND
    assert judge((7, 1), (7, 1), tables=[TWO_PLAYERS, TABLES[0]]).too_strong_at == ["balanced at 4"]
    assert judge((7, 1), goals={"strongest_card": "any"}).verdict == SOUND
    assert judge((0, 0.1), goals={"weakest_card": "any"}).verdict == SOUND
    assert judge((2, 1), points=(400, 50), goals={"strongest_card_points": "<= 300"}).verdict == TOO_STRONG


def test_only_a_power_card_can_be_dead():
    assert judge((-1, 0.1), card="Double FaceEater").verdict == judge((0, 0.1), card="Joker").verdict == SOUND


def test_points_lift_the_rank_only_of_a_card_that_may_be_too_strong():
    assert judge((8, 1), points=(900, 50)).strength > judge((12, 1), points=(400, 50)).strength
    assert judge((2, 1), points=(900, 50)).strength < judge((3, 1)).strength


def test_a_handful_of_games_decides_nothing_and_forecasts_nothing():
    found = judge((30, 1), games=99)
    assert (found.verdict, found.more_games) == (UNDECIDED, None)


values = st.one_of(st.floats(-0.5, 1.5), st.floats(4, 6), st.floats(-3, 9))
panels = st.lists(st.tuples(values, st.floats(0.05, 2)), min_size=1, max_size=3)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


@seeded
@given(panels, st.data())
def test_a_verdict_is_true_of_any_worths_within_the_intervals(worths, data):
    best = max(value + reach * data.draw(st.floats(-0.999, 0.999)) for value, reach in worths)
    found, truth = judge(*worths), TOO_STRONG if best > 5 else DEAD if best < 0.5 else SOUND
    assert truth in (found.open or [found.verdict])
    assert found.verdict != ON_THE_LINE or min(abs(best - 0.5), abs(best - 5)) <= 0.5
    assert judge(*reversed(worths)).verdict == found.verdict


@seeded
@given(panels)
def test_the_games_that_it_asks_for_decide_it_and_far_fewer_do_not(worths):
    def after(more):
        return judge(*((value, reach * (GAMES / (GAMES + more)) ** 0.5) for value, reach in worths)).verdict

    found = judge(*worths)
    assert (found.more_games is not None) == (found.verdict == UNDECIDED)
    if found.more_games:
        assert after(found.more_games + 1) != UNDECIDED
        assert after(0.8 * (found.more_games - 1)) == UNDECIDED
