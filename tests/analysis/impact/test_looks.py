"""Weighing in looks ends where `impact` does, and allows for the looks on the way."""

from statistics import NormalDist

import pytest

import faceeater as fe
from faceeater.analysis.experiment.adapting import seats
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.impact.looks import looks_at

SCENARIO = fe.Scenario(players=2, games=1280, cards={"Plague": {"points": 400}})


@pytest.fixture(scope="module")
def looks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seats, "ADAPT_GAMES", 450)
        return list(looks_at(SCENARIO, Runner(5)))


def plague(games, adapt):
    cards = fe.impact(SCENARIO, quick=True, card="Plague", games=games, seed=5, adapt=adapt).summary.cards
    return {"balanced": cards[0].worth, **{name: at.worth for name, at in cards[0].under.items()}}


def test_the_last_look_is_what_impact_gives(looks):
    found = {table.game.policy_names: table.cards["Plague"].worth for table in looks[-1].tables}
    for name, worth in plague(1280, 450).items():
        assert found[name].to_dict() == pytest.approx(worth.to_dict())


def test_an_early_look_is_one_of_six_that_hold_together_and_says_who_has_not_adapted(looks):
    assert [look.games for look in looks] == [20, 20, 80, 160, 320, 640, 1280]
    assert [look.number for look in looks if look.unadapted] == [1, 2, 3]
    assert [len(look.tables) for look in looks if not look.can_judge] == [1]
    sidak = NormalDist().inv_cdf((1 + 0.95 ** (1 / 6)) / 2) / NormalDist().inv_cdf(0.975)
    found = {table.game.policy_names: table.cards["Plague"].worth for table in looks[2].tables}
    for name, alone in plague(80, 0).items():
        assert (found[name].value, found[name].half_width) == pytest.approx(
            (alone.value, sidak * alone.half_width)
        )
