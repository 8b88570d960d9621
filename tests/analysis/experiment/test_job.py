"""An experiment's folder is checked before it plays, and its answer outlives a failed save."""

import inspect
import json
import os

import pytest
from stored_runs import contents, faceeater

import faceeater as fe
from faceeater.analysis.experiment.job import NotSavedError
from faceeater.analysis.experiment.runner import Runner
from faceeater.simcore.errors import FaceEaterError
from faceeater.simcore.storage.folders import locked

SMALL = {"vary": ["players=3"], "games": 20, "seed": 1}


@pytest.fixture
def no_play(monkeypatch):
    monkeypatch.setattr(Runner, "play_each", lambda *arguments: pytest.fail("It played."))


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_collision_is_found_before_playing(tmp_path, no_play, overwrite):
    (tmp_path / "differences.parquet").write_text("mine")
    with pytest.raises(fe.InputError, match="would be lost"):
        fe.compare(**SMALL, out=tmp_path, overwrite=overwrite)
    assert os.listdir(tmp_path) == ["differences.parquet"]


def test_the_folder_is_locked_before_playing(tmp_path, no_play):
    with locked(tmp_path), pytest.raises(fe.InputError, match="Another run"):
        fe.compare(**SMALL, out=tmp_path)


def test_a_failed_save_keeps_the_old_result_and_gives_the_new(tmp_path, monkeypatch):
    fe.simulate(games=5, out=tmp_path / "old")
    before, expected = contents(tmp_path), fe.compare(**SMALL).to_dict()

    def full_disk(path, content):
        raise FaceEaterError(f"Could not write {path}: No space left on device.")

    monkeypatch.setattr("faceeater.simcore.storage.checksums.write_atomically", full_disk)
    with pytest.raises(NotSavedError) as failure:
        fe.compare(**SMALL, out=tmp_path / "new")
    assert failure.value.result.to_dict() == expected and not (tmp_path / "new").exists()
    words = ["compare", "--vary", "players=3", "--games", 20, "--seed", 1, "--json", "--overwrite"]
    failed = faceeater(*words, "--out", tmp_path / "old")
    assert (failed.exit_code, json.loads(failed.stdout)) == (1, expected) and "No space" in failed.stderr
    assert contents(tmp_path) == before


def test_the_shared_keywords_are_in_a_commands_signature_and_no_others_pass():
    assert {"players", "games", "client", "overwrite"} <= set(inspect.signature(fe.simulate).parameters)
    with pytest.raises(TypeError, match="gmaes"):
        fe.simulate(gmaes=5)
