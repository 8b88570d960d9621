"""An interrupted study carries on, experiment by experiment."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from release.pin import unpack
from stored_runs import bare_pages  # noqa: F401

import faceeater as fe
from faceeater.analysis.study import experiments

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
        patch.setattr(experiments, "mrface", interrupt)
        fe.study(out=folder / "study.html", **OPTIONS)
    return folder


@pytest.fixture
def here(stopped, tmp_path, monkeypatch, bare_pages):  # noqa: F811
    shutil.copytree(stopped, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_a_resumed_study_plays_only_what_is_left_and_equals_a_whole_one(here, monkeypatch):
    next(Path("study-results").glob(".*/checks.json")).write_text("[[{")
    with monkeypatch.context() as patch:
        for name in ("simulate", "impact", "compare", "tournament", "try_calls", "choose_calls"):
            patch.setattr(experiments, name, not_again)
        resumed = fe.study(resume=True)
    assert Path("study.html").exists()
    assert not list(Path("study-results").glob(".*progress"))
    assert fe.load("study-results").to_dict() == resumed.to_dict()
    whole = fe.study(seed=resumed.summary.seed, overwrite=True, **OPTIONS)
    assert whole.to_dict() == resumed.to_dict()
    assert {k: m.to_dict() for k, m in whole.members.items()} == {
        k: m.to_dict() for k, m in resumed.members.items()
    }


def test_with_other_goals_and_seconds_it_keeps_its_games_and_equals_a_whole_one(here, monkeypatch):
    changes = {"goals.no_turn": "<= 60%", "seconds.turn": 90}
    with monkeypatch.context() as patch:
        patch.setattr(experiments, "simulate", not_again)
        resumed = fe.study(resume=True, set=changes)
    whole = fe.study(seed=resumed.summary.seed, overwrite=True, **OPTIONS | {"set": ABSENT | changes})
    assert whole.to_dict() == resumed.to_dict()
    assert all(member.data == resumed[name].data for name, member in whole.members.items())


@pytest.mark.usefixtures("bare_pages")
def test_so_does_one_that_the_last_release_left(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(experiments, "impact", interrupt)
    folder, changes = unpack("b721e3c", "interrupted_study"), {"seconds.turn": 90}
    with pytest.raises(KeyboardInterrupt):
        fe.study(out=folder, resume=True, set=changes, workers=1)
    kept = fe.load(next(folder.glob(".*/games")))
    assert kept.summary.measures == fe.simulate(set=changes, games=8, seed=1).summary.measures


def test_the_same_command_carries_on(here, monkeypatch):
    monkeypatch.setattr(experiments, "impact", not_again)
    assert fe.study(out="study.html", **OPTIONS).summary.games == 3


@pytest.mark.parametrize("other", [{"games": 4}, {"players": 5}, {"seed": 1}, {"best_call": "least void"}])
def test_another_study_never_takes_its_experiments(here, other):
    with pytest.raises(fe.InputError, match="unfinished study, begun with other options"):
        fe.study(out="study.html", **OPTIONS | other)


def test_nor_does_an_engine_that_plays_them_otherwise(here):
    manifest = next(Path("study-results").glob(".*/games-casual/run.json"))
    stored = json.loads(manifest.read_text())
    stored["engine"]["identity"], stored["seed"] = "another", stored["seed"] + 1
    manifest.write_text(json.dumps(stored))
    with pytest.raises(fe.InputError, match=r"cannot be finished.*This engine plays them differently"):
        fe.study(resume=True)


def test_another_command_does_not_drop_it_unasked(here):
    with pytest.raises(fe.InputError, match="holds an unfinished study"):
        fe.mrface(games=10, out="study-results")


def test_a_python_policy_carries_on_only_if_it_chooses_as_it_did(tmp_path, monkeypatch):
    def policy(view, options, play):
        return view.suggested if play else None

    monkeypatch.setattr(experiments, "impact", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fe.study(policy=partial(policy, play=True), games=3, out=tmp_path)
    with pytest.raises(fe.InputError, match='The policy "policy" no longer chooses as it did'):
        fe.study(policy=partial(policy, play=False), out=tmp_path, resume=True)
    monkeypatch.setattr(experiments, "simulate", not_again)
    with pytest.raises(KeyboardInterrupt):
        fe.study(policy=partial(policy, play=True), out=tmp_path, resume=True)
