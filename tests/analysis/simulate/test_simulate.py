import json
import os
import shlex

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from stored_runs import PART, assert_same_run, faceeater, small_parts  # noqa: F401

import faceeater as fe
from faceeater.analysis.simulate import memory as run_memory
from faceeater.analysis.simulate import playing as run_playing
from faceeater.analysis.simulate.batch import folder_names
from faceeater.analysis.simulate.run import Run

COLUMNS = {
    "games": "game outcome winner rounds_played",
    "rounds": "game round call first_seat turns ending",
    "seats": "game round seat policy score total hand_points set_down dealt_power dealt_jokers "
    "dealt_faceeaters from_hand from_attacks",
    "cards": "card dealt drawn played stopped unused",
}


def test_the_tables_agree_with_each_other_and_with_the_summary():
    policies, calls = ["balanced", "random", "hoarder"], ["one set of three", "one straight of four"]
    run = fe.simulate(players=3, policy=policies, call=calls, games=600, seed=1)
    for name, columns in COLUMNS.items():
        assert set(columns.split()) <= set(getattr(run, name).collect_schema().names())
    games, rounds, seats = (run.to_pandas(name) for name in ("games", "rounds", "seats"))
    assert list(games["game"]) == list(range(600))
    assert list(games["winner"].isna()) == list(games["outcome"] != "won")
    assert list(rounds.groupby("game").size()) == list(games["rounds_played"])
    assert set(rounds["call"]) <= {call.text for call in run.scenario.calls}
    assert list(seats["policy"]) == policies * len(rounds)
    assert list(seats["seat"]) == [1, 2, 3] * len(rounds)
    assert list(seats.filter(like="from_").sum(axis=1)) == list(seats["score"])

    summary = run.to_dict()
    assert (summary["games"], summary["rounds"], summary["seed"]) == (600, len(rounds), 1)
    assert summary["turns_per_round"]["value"] == pytest.approx(rounds["turns"].mean())
    assert summary["void"]["value"] == pytest.approx((games["outcome"] == "void").mean())
    for ending, share in summary["endings"].items():
        assert share["value"] == pytest.approx((rounds["ending"] == ending).mean())
    finals = seats.groupby(["game", "seat"])["total"].last().unstack()[games["outcome"] != "void"]
    lowest = finals.eq(finals.min(axis=1), axis=0)
    shares = lowest.div(lowest.sum(axis=1), axis=0).sum() / 600
    assert [share["value"] for share in summary["win_share"]] == pytest.approx(list(shares))


def test_workers_and_chunking_change_nothing(monkeypatch):
    first = fe.simulate(games=333, seed=7, workers=1)
    for workers in (2, 7):
        assert_same_run(fe.simulate(games=333, seed=7, workers=workers), first)
    monkeypatch.setattr(run_playing, "chunk_size", lambda speed: 7)
    monkeypatch.setattr(run_playing, "FEWEST_PARTS", 1)
    assert_same_run(fe.simulate(games=333, seed=7, checked=True), first)
    assert not fe.simulate(games=333, seed=8).table("seats").equals(first.table("seats"))


def test_a_stored_run_reads_back_here_and_without_faceeater(tmp_path):
    out = tmp_path / ("players=4 [é]" if os.name == "nt" else "players=4 [é]*")
    run = fe.simulate(games=2 * PART + 1, out=out)
    in_memory = fe.simulate(games=2 * PART + 1, seed=run.to_dict()["seed"])
    assert_same_run(fe.load(out), in_memory)
    assert_frame_equal(pl.concat(part["seats"] for part in run.parts()), in_memory.table("seats"))

    copy = tmp_path / "copy"
    in_memory.save(copy)
    assert_same_run(fe.load(copy), run)
    assert_frame_equal(pl.read_parquet(copy / "seats/*.parquet"), run.table("seats"))
    assert list(pd.read_parquet(copy / "rounds")["turns"]) == list(run.table("rounds")["turns"])
    assert_frame_equal(pl.read_parquet(copy / "cards.parquet"), run.table("cards"))
    manifest = json.loads((copy / "run.json").read_text())
    assert (manifest["format_version"], manifest["package_version"]) == (2, fe.__version__)
    assert fe.Scenario(**manifest["scenario"]) == run.scenario
    assert manifest["seed"] == run.to_dict()["seed"]


def test_a_run_is_not_saved_over_the_files_that_it_reads(tmp_path):
    run = fe.simulate(games=10, out=tmp_path)
    with pytest.raises(fe.InputError, match="already stored"):
        run.save(tmp_path, overwrite=True)
    assert fe.load(tmp_path).table("games").height == 10


def test_summary_only_keeps_the_summary_and_no_rows(tmp_path):
    run = fe.simulate(games=120, seed=1, summary_only=True)
    assert run.to_dict() == fe.simulate(games=120, seed=1).to_dict()
    with pytest.raises(fe.InputError, match="--summary-only"):
        run.table("seats")
    assert_same_run(fe.load(run.save(tmp_path) and tmp_path), run)


@pytest.mark.parametrize(
    "scenario",
    [
        {},
        {"players": 2, "calls": ["one run of four", "one set of three"], "policies": ["random", "never"]},
        {"name": 'it\'s $(here) "x"', "rules": {"hand_size": 9}, "rulings": {"ace": "low"}},
        {"name": '"quoted"'},
        {"cards": {"Mr. X": {"like": "Take 200 Points", "points": 300, "copies": 2}}},
        {"cards": {"Soul-Snatcher": {"blank": True}}},
        {"policies": [{"name": "mine", "cards": {"Cancel": "never"}}]},
    ],
)
def test_the_printed_command_reproduces_the_run(scenario, tmp_path, monkeypatch):
    summary = fe.simulate(scenario, games=20, out=tmp_path).to_dict()
    monkeypatch.chdir(tmp_path)
    again = json.loads(faceeater(*shlex.split(summary["command"])[1:], "--json").stdout)
    assert again["scenario"] | {"name": ""} == summary["scenario"] | {"name": ""}  # a file lends its name
    assert again["measures"] == summary["measures"]


def test_precision_stops_on_the_width_or_at_the_cap(capsys, monkeypatch):
    monkeypatch.setattr(run_playing, "MAX_PART_SEAT_ROWS", 10**5)
    summary = fe.simulate(precision="2%", seed=1).to_dict()
    assert max(share["high"] - share["low"] for share in summary["win_share"]) <= 0.04
    # A share of a half needs the most games: (1.96 * 0.5 / 0.02) ** 2 = 2,401.
    assert summary["precision"]["reached"] and summary["games"] <= 3000
    capped = fe.simulate(precision=0.001, games=100, seed=1).to_dict()
    assert capped["games"] == 100 and not capped["precision"]["reached"]
    assert "cap of 100 games" in capsys.readouterr().err


def test_a_run_too_large_for_memory_is_refused_before_it_starts():
    with pytest.raises(fe.InputError, match=r"would not fit in memory.*--out"):
        fe.simulate(games="1e12")


def test_a_container_limit_counts_as_the_memory(tmp_path, monkeypatch):
    (tmp_path / "memory.max").write_text("1000000\n")
    monkeypatch.setattr(run_memory, "CONTAINER_LIMITS", [tmp_path / "memory.max"])
    with pytest.raises(fe.InputError, match="would not fit in memory"):
        fe.simulate(games=100_000)


def test_totals_hold_at_a_trillion_games():
    run = fe.simulate(games=200, seed=1, summary_only=True, set={"cards.Annihilator.points": 100_000})
    sums = run.sums
    for _ in range(32):
        sums = type(sums).from_state(json.loads(json.dumps((sums + sums).to_state())))
    small, large = run.to_dict(), Run(run.plan, sums, run.store)
    assert (large.data["games"], large.data["rounds"]) == (200 * 2**32, small["rounds"] * 2**32)
    assert list(large.table("cards")["points"]) == [card["points"] * 2**32 for card in small["cards"]]
    for key, estimate in small["measures"].items():
        assert large.data["measures"][key]["value"] == pytest.approx(estimate["value"])


def test_several_scenarios_go_into_one_folder(tmp_path):
    files = [tmp_path / "three.toml", tmp_path / "five.toml"]
    files[0].write_text("players = 3")
    files[1].write_text("players = 5\ngames = 30")
    out = tmp_path / "out"
    assert faceeater("simulate", *files, "--games", 40, "--out", out).exit_code == 0
    assert faceeater("simulate", *files, "--games", 70, "--out", out, "--resume").exit_code == 0
    batch = fe.load(out)
    for file in files:
        assert_same_run(batch[file.stem], fe.simulate(file, games=70, seed=batch.to_dict()["seed"]))
    assert list(batch.table("games")["scenario"]) == ["three"] * 70 + ["five"] * 70
    assert_same_run(fe.load(batch.save(tmp_path / "copy") and tmp_path / "copy"), batch)

    with pytest.raises(fe.InputError, match="also holds five"):
        fe.simulate(files[:1], out=out, resume=True)
    with pytest.raises(fe.InputError, match="holds the runs of several scenarios"):
        fe.simulate(files[0], out=out, resume=True)
    fe.simulate(files[:1], games=5, out=out, overwrite=True)
    assert not (out / "five").exists()


def test_every_scenario_is_checked_before_any_is_played(tmp_path):
    with pytest.raises(fe.InputError, match="players"):
        fe.simulate([{"players": 3}, {"players": 9}], games=10, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_folder_names_are_distinct_and_stay_inside():
    assert folder_names(["Ace", "ace", "../é b", "..", "run.json"]) == [
        "Ace",
        "ace-2",
        "é-b",
        "scenario",
        "run-json",
    ]
