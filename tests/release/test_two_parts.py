"""Holds every release to reading what the first one stored.

`413609f/two_parts` was written by faceeater 0.1.0 and must never be made again:

    faceeater simulate --players 3 --policy balanced --policy random --policy hoarder \\
        --set cards.Annihilator.points=300 --games 8 --seed 1 --out two_parts

and then the same with `--games 12 --resume`, for a second part.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

import faceeater as fe

FOLDER = Path(__file__).parent / "413609f" / "two_parts"


def test_a_run_stored_in_format_1_still_loads():
    run = fe.load(FOLDER)
    assert run.complete and run.scenario.seed == 1
    assert [policy.name for policy in run.scenario.policies] == ["balanced", "random", "hoarder"]
    assert list(run.table("games")["game"]) == list(range(12))
    for name in ("games", "rounds", "seats"):
        pd.testing.assert_frame_equal(run.to_pandas(name), pd.read_parquet(FOLDER / name))
    pd.testing.assert_frame_equal(run.to_pandas("cards"), pd.read_parquet(FOLDER / "cards.parquet"))

    then, now = json.loads((FOLDER / "run.json").read_text())["result"], run.to_dict()
    assert (now["games"], now["rounds"]) == (12, then["rounds"])
    for key, estimate in then["measures"].items():
        assert now["measures"][key]["value"] == pytest.approx(estimate["value"])


def test_new_runs_keep_the_columns_of_format_1():
    stored, fresh = fe.load(FOLDER), fe.simulate(games=1)
    for name, table in stored.tables.items():
        assert table.collect_schema().items() <= fresh.tables[name].collect_schema().items()


def test_a_report_can_still_be_drawn_from_it(tmp_path):
    fe.report(FOLDER, out=tmp_path / "page.html")
    assert "hoarder" in (tmp_path / "page.html").read_text(encoding="utf-8")
