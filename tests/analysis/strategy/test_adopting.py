"""What `tune` and `train` say of the policy that they found."""

import pytest
from msgspec.structs import replace

import faceeater as fe
from faceeater.analysis.strategy.training.habits import changed_habits
from faceeater.analysis.strategy.tuning.document import tune_document
from faceeater.analysis.strategy.tuning.summary import Change
from faceeater.analysis.strategy.tuning.words import change_in_words
from faceeater.reports.document import Offer, Step
from faceeater.simcore.scenario.policy import load_policy
from faceeater.simcore.scenario.policy_settings import SETTINGS
from faceeater.simcore.stats.estimates import Estimate

TINY = {"generations": 1, "population": 4, "games": 8, "seed": 1, "workers": 1}


@pytest.fixture(scope="module")
def tuned():
    return fe.tune(vary="attack.target", confirm=2000, **TINY).summary


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.key)
def test_every_setting_and_choice_is_told_without_its_key(setting):
    for value in setting.choices or [setting.default]:
        said = change_in_words(setting.key, setting.default, value)
        assert said.startswith("It ") and "_" not in said


def test_edited_cards_come_first_and_then_only_those_that_are_played_otherwise():
    scenario, before = fe.Scenario(cards={"Plague": {"points": 75}}), load_policy("balanced")
    told = changed_habits(scenario, before, before.changed({"cards.Politician": "never"}, "meek"), 150)
    assert [habit.card for habit in told] == ["Plague", "Politician"]
    assert "No large difference from balanced" in told[0].text and "Plays 0%" in told[1].text


@pytest.mark.parametrize(
    ("gain", "advice", "is_open"),
    [
        ((0.02, 0.01, 0.03), Offer, False),
        ((0.01, -0.01, 0.03), Step, True),
        ((-0.02, -0.03, -0.01), Step, False),
    ],
)
def test_only_a_sure_gain_is_offered_and_otherwise_the_old_player_is_kept(tuned, gain, advice, is_open):
    confirmation = replace(tuned.confirmation, gain=Estimate(*gain, 500))
    document = tune_document(
        replace(
            tuned, games=4000, confirmation=confirmation, changes=[Change("attack.target", "leader", "next")]
        )
    )
    first, *_ = document.sections[0].blocks
    assert isinstance(first, advice) and first.label.startswith("Keep balanced") == (advice is Step)
    assert bool(document.unsettled and "Raise --confirm from 2,000" in document.unsettled.label) == is_open


def test_a_short_run_that_gains_nothing_asks_for_a_longer_one(tuned):
    trained = fe.train(games=64, confirm=400, seed=1, workers=1).document()
    assert trained.opening[0].title == "64 games of training made no visible difference"
    assert "no sure gain" in trained.figures()["curve"].finding.headline
    assert trained.unsettled.command.endswith("--seed 1 --games 200000")
    longer = tune_document(replace(tuned, changes=[])).unsettled.command
    assert "--games 4000" in longer and "--generations" not in longer


def test_an_even_share_leaves_out_the_void_games(tuned):
    void = fe.simulate(games=500, seed=tuned.confirmation.seed).summary.void.value
    assert void > 0.02 and tuned.confirmation.even.value == pytest.approx((1 - void) / 4)


@pytest.mark.usefixtures("no_drawing")
def test_a_stored_file_has_a_page(tmp_path):
    fe.tune(policy="scatter", vary="minus", confirm=8, out=tmp_path / "bot.toml", **TINY)
    page = fe.report(tmp_path / "bot.toml").path
    assert page == tmp_path / "bot.html"
    assert all(
        words in page.read_text("utf-8") for words in ("Found by", "attacks at random", "faceeater simulate")
    )
    (tmp_path / "mine.toml").write_text("[cards.Plague]\npoints = 75")
    assert "+75" in fe.report(tmp_path / "mine.toml").path.read_text("utf-8")
