"""Runs that record their plays, and runs of `learned` that adapted."""

import pandas as pd
import pytest
from polars.testing import assert_frame_equal
from stored_runs import assert_same_run, faceeater, small_parts  # noqa: F401

import faceeater as fe
from faceeater.reports.document import Listing


@pytest.mark.parametrize("rows", [[], ["--summary-only"]])
def test_plays_are_stored_resumed_and_exported(tmp_path, rows):
    words = ["simulate", "--seed", 3, "--out", tmp_path]
    assert faceeater(*words, "--games", 40, "--record", "plays", *rows).exit_code == 0
    next((tmp_path / "plays").iterdir()).unlink()
    assert faceeater(*words, "--games", 70, "--resume").exit_code == 0
    whole = fe.simulate(games=70, seed=3, record="plays", summary_only=bool(rows))
    assert_same_run(fe.load(tmp_path), whole)
    assert len(pd.read_csv(fe.export(tmp_path, table="plays")[0])) == whole.table("plays").height > 70
    fe.simulate(games=1, out=tmp_path, overwrite=True)
    assert not (tmp_path / "plays").exists()


def test_recording_changes_nothing_else_and_must_be_asked_for_at_the_start(tmp_path):
    plain, recorded = (
        fe.simulate(games=30, seed=3, out=tmp_path),
        fe.simulate(games=30, seed=3, record="plays"),
    )
    assert plain.to_dict() == recorded.to_dict()
    assert_frame_equal(plain.table("seats"), recorded.table("seats"))
    with pytest.raises(fe.InputError, match="--record plays"):
        plain.table("plays")
    with pytest.raises(fe.InputError, match="--record plays: stored false"):
        fe.simulate(out=tmp_path, resume=True, record="plays")
    with pytest.raises(fe.InputError, match="plays"):
        fe.simulate(games=1, record="plys")


def test_a_stored_run_keeps_the_weights_that_it_adapted(tmp_path, monkeypatch):
    asked = {"policy": "learned", "set": {"cards.Annihilator.points": 900}, "seed": 3}
    whole = fe.simulate(**asked, adapt=200, games=30)
    assert not whole.scenario.policies[0].is_preset
    assert "--adapt 200" in whole.summary.command and len(whole.summary.command) < 200
    fe.simulate(**asked, adapt=200, games=10, out=tmp_path)
    with pytest.raises(fe.InputError, match="--adapt: stored 200, now 0"):
        fe.simulate(**asked, adapt=0, out=tmp_path, resume=True)

    monkeypatch.setattr(
        "faceeater.analysis.simulate.command.adapt", lambda *_: pytest.fail("It trained again.")
    )
    fe.simulate(**asked, games=20, out=tmp_path, resume=True)
    assert_same_run(fe.simulate(tmp_path / "scenario.toml", games=30, out=tmp_path, resume=True), whole)
    page = fe.load(tmp_path).document()
    assert any("trained on 198" in notice for notice in page.notices)
    assert max(len(block.text) for block in page.blocks() if isinstance(block, Listing)) < 200
