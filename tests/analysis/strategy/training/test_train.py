"""`train`: self-play and best replies."""

import shlex

import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.analysis.experiment.adapting.trainer import Trainer
from faceeater.cli.main import main
from faceeater.simcore.scenario.policy import load_policy

SMALL = {"games": 600, "confirm": 40, "seed": 1}


@pytest.fixture(scope="module")
def trained():
    return fe.train(**SMALL, workers=1)


def test_from_nothing_it_learns_to_beat_a_policy_that_plays_no_card():
    result = fe.train(policy="never", against="never", games=2000, confirm=400, seed=2).summary
    [confirmed] = result.confirmations
    assert confirmed.start.value == pytest.approx(0.25)
    assert confirmed.gain.low > 0.5
    assert result.curve[0].win_share.high < result.curve[-1].win_share.low
    assert (result.way, result.curve[-1].games) == ("best reply", 2000)


def test_workers_never_change_the_weights(trained):
    assert fe.train(**SMALL, workers=3).policy == trained.policy
    assert trained.policy.weights.values != load_policy("learned").weights.values


def test_a_cluster_gives_the_same_weights(trained):
    distributed = pytest.importorskip("distributed")
    with distributed.Client(
        processes=False, n_workers=1, threads_per_worker=2, dashboard_address=None
    ) as client:
        assert fe.train(**SMALL, client=client).policy == trained.policy


def test_its_line_writes_the_same_policy_and_the_file_plays(trained, tmp_path):
    file = tmp_path / "mine.toml"
    outcome = CliRunner().invoke(main, [*shlex.split(trained.summary.command)[1:], "--out", str(file)])
    assert outcome.exit_code == 0, outcome.output
    assert load_policy(file) == trained.policy
    assert f"# {trained.summary.command}\n" in file.read_text()
    assert fe.simulate(policy=file, players=5, games=10).summary.adaptation is None


def test_a_folder_opens_again_and_draws_its_curve(trained, tmp_path):
    trained.save(tmp_path / "run")
    assert (
        fe.load(tmp_path / "run").policy == load_policy(tmp_path / "run" / "trained.toml") == trained.policy
    )
    fe.report(tmp_path / "run", out=tmp_path / "page.html")
    assert "Games learned from" in (tmp_path / "page.html").read_text("utf-8")


def test_ctrl_c_keeps_what_was_learned(tmp_path, monkeypatch):
    whole = Trainer.run

    def interrupted(self, *arguments):
        yield next(whole(self, *arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "run", interrupted)
    outcome = CliRunner().invoke(
        main, ["train", "--games", "9k", "--confirm", "8", "--out", str(tmp_path / "run")]
    )
    kept = fe.load(tmp_path / "run")
    assert (outcome.exit_code, kept.summary.interrupted) == (130, True)
    assert 0 < kept.summary.games < kept.summary.planned
    assert f"stopped after {kept.summary.games} games" in kept.policy.weights.history[-1]
    assert kept.policy.weights.values != load_policy("learned").weights.values
    fe.report(kept, out=tmp_path / "page.html")


def test_varied_tables_add_no_card_to_the_weights():
    weights = fe.train(**SMALL, varied=True).policy.weights
    assert weights.cards == tuple(card.name for card in fe.Scenario().cards)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"varied": True, "against": "expert"}, "--varied"),
        ({"policy": ["learned", "expert"]}, "one policy"),
        ({"adapt": 5}, "games="),
    ],
)
def test_what_cannot_be_meant_is_refused(options, words):
    with pytest.raises(fe.InputError, match=words):
        fe.train(**options)
