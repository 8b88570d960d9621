"""An interrupted study carries on, experiment by experiment."""

import shutil
from pathlib import Path

import pytest

import faceeater as fe
from faceeater.analysis.study import command

# Few kinds of card, since each costs an engine for every seat and table.
ABSENT = {f"cards.{card.name}.copies": 0 for card in fe.Scenario().cards[5:] if card.is_power}
OPTIONS = {"games": 3, "players": 3, "set": ABSENT, "adapt": 0, "workers": 1}


def interrupt(*arguments, **options):
    raise KeyboardInterrupt


def not_again(*arguments, **options):
    raise AssertionError("This experiment had ended.")


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """A study with a seed of its own choosing, stopped at its last experiment."""
    folder = tmp_path_factory.mktemp("stopped")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(command, "mrface", interrupt)
        fe.study(out=folder / "study.html", **OPTIONS)
    return folder


@pytest.fixture
def here(stopped, tmp_path, monkeypatch):
    shutil.copytree(stopped, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("faceeater.reports.page.Page.html", lambda page: page.title)  # drawing is slow


def test_a_resumed_study_plays_only_what_is_left_and_equals_a_whole_one(here, monkeypatch):
    next(Path("study-results").glob(".*/checks.json")).write_text("[[{")
    with monkeypatch.context() as patch:
        for name in ("simulate", "impact", "compare", "tournament", "try_calls"):
            patch.setattr(command, name, not_again)
        resumed = fe.study(resume=True)
    assert Path("study.html").exists()
    assert not list(Path("study-results").glob(".*progress"))
    assert fe.load("study-results").to_dict() == resumed.to_dict()
    whole = fe.study(seed=resumed.summary.seed, overwrite=True, **OPTIONS)
    assert whole.to_dict() == resumed.to_dict()
    assert {k: m.to_dict() for k, m in whole.members.items()} == {
        k: m.to_dict() for k, m in resumed.members.items()
    }


def test_the_same_command_carries_on(here, monkeypatch):
    monkeypatch.setattr(command, "impact", not_again)
    assert fe.study(out="study.html", **OPTIONS).summary.games == 3


@pytest.mark.parametrize("other", [{"games": 4}, {"players": 5}, {"seed": 1}, {"best_call": "least void"}])
def test_another_study_never_takes_its_experiments(here, other):
    with pytest.raises(fe.InputError, match="unfinished study, begun with other options"):
        fe.study(out="study.html", **OPTIONS | other)


def test_nor_does_another_engine(here, monkeypatch):
    monkeypatch.setattr("faceeater.analysis.experiment.job.identity", lambda: "another")
    with pytest.raises(fe.InputError, match="another version of the engine"):
        fe.study(resume=True)
