"""`bench` counts what it plays. No test here depends on how fast that is."""

import json
import re

import pytest
from click.testing import CliRunner
from scipy import stats

import faceeater as fe
from faceeater.analysis import bench
from faceeater.cli.main import main
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.engine.signing import identity, signature


@pytest.fixture(autouse=True)
def short_laps(monkeypatch):
    monkeypatch.setattr(bench, "MRFACE_LAP_GAMES", 100)


def test_rates_are_what_was_played_over_the_time_taken(tmp_path):
    result = fe.bench(players=3, games=50, laps=2, seed=4, workers=2, out=tmp_path / "bench")
    data = result.to_dict()
    lines = [(speed["game"], speed["threads"]) for speed in data["speeds"]]
    assert lines == [("faceeater", 1), ("faceeater", 2), ("mrface", 1), ("mrface", 2)]
    turns = [Engine(fe.Scenario(players=3)).play(seed, range(50)).rounds["turns"] for seed in (4, 5)]
    speed = data["speeds"][0]
    assert (speed["games"], speed["rounds"], speed["turns"]) == (
        100,
        sum(map(len, turns)),
        sum(map(sum, turns)),
    )
    for unit in ("games", "rounds", "turns"):
        rate = data[f"{unit}_per_second"]
        assert rate["value"] == pytest.approx(speed[unit] / speed["seconds"])
        assert 0 <= rate["low"] <= rate["value"] <= rate["high"] and rate["n"] == 2
    assert data["speeds"][2]["turns"] >= 4 * data["speeds"][2]["games"] == 800  # everyone makes a face
    assert data["signature"] == signature()
    assert fe.load(tmp_path / "bench").to_dict() == data
    assert "turns/s" in result._repr_html_()


def test_with_equal_divisors_the_interval_is_students():
    amounts = [10, 12, 9, 14]
    estimate = bench.ratio_of_totals(amounts, [1] * 4)
    assert (estimate.low, estimate.high) == pytest.approx(stats.ttest_1samp(amounts, 0).confidence_interval())


def test_the_command_prints_rates_and_signatures():
    words = ["bench", "--games=20", "--laps=2", "--workers=1"]
    text = CliRunner().invoke(main, words).stdout
    assert all(
        part in text for part in ("rounds/s", "turns/s", "games/s", "Mr. Face", signature(), identity())
    )
    assert len(json.loads(CliRunner().invoke(main, [*words, "--json"]).stdout)["speeds"]) == 2


def test_a_lap_too_large_for_memory_is_refused_with_options_that_exist():
    refused = CliRunner().invoke(main, ["bench", "--games=1e11"])
    assert refused.exit_code == 2
    assert re.findall(r"--[\w-]+", refused.stderr) == ["--games", "--laps"]


@pytest.mark.parametrize("option", ["--laps=1", "--games=0", "--workers=0", "--players=9"])
def test_bad_input_is_refused(option):
    assert CliRunner().invoke(main, ["bench", option]).exit_code == 2
