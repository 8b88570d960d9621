import json
import re
import shlex
from math import comb

import polars as pl
import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.analysis.mrface.exact import exact_outcomes
from faceeater.analysis.mrface.findings import needed
from faceeater.analysis.mrface.house_rules import rule_for_the_box
from faceeater.analysis.results.codec import typed
from faceeater.cli.main import main
from faceeater.simcore.stats.estimates import Estimate


def near(estimate, expected):
    """Within twice the interval, so that hundreds of checks together seldom fail by chance."""
    return abs(estimate["value"] - expected) <= 2 * typed(estimate, Estimate).half_width


@pytest.fixture(scope="module")
def grid():
    return fe.mrface(accuracy=[0.1, 0.5, 0.9], games=8_000, seed=1)


def test_simulation_agrees_with_the_exact_answer(grid):
    assert len(grid.data["cells"]) == 12
    for cell in grid.data["cells"]:
        exact = exact_outcomes(cell["players"], cell["accuracy"])
        assert cell["exact"] == exact
        assert all(near(cell["simulated"][outcome], share) for outcome, share in exact.items())
        assert near(cell["ties_resolved"], exact["tie_break"] / (1 - exact["outright"]))
        assert near(cell["right_guesses"], cell["accuracy"])
        assert near(cell["mean_score"], 2 * (cell["players"] - 1) * cell["accuracy"])
        assert cell["most_skilful_wins"] is None
    assert (grid.data["players"], grid.data["accuracy"]) == (4, 0.5)


def test_intervals_cover_the_exact_answer_as_often_as_they_claim():
    runs = [
        fe.mrface(players=3, accuracy=0.5, house_rules=False, games=400, seed=seed) for seed in range(200)
    ]
    draws = [run.data["simulated"]["draw"] for run in runs]
    assert 180 <= sum(draw["low"] <= 13 / 64 <= draw["high"] for draw in draws) <= 198


def test_no_seat_is_favoured_and_scores_are_binomial(grid):
    for row in grid.table("seats").iter_rows(named=True):
        assert near(row, 1 / row["players"])
    for row in grid.table("scores").iter_rows(named=True):
        chances, points, right = 2 * (row["players"] - 1), row["points"], row["accuracy"]
        assert near(row, comb(chances, points) * right**points * (1 - right) ** (chances - points))


def test_when_guesses_are_certain_every_game_is_a_draw():
    for cell in fe.mrface(accuracy=[0, 1], games=200, seed=1).data["cells"]:
        assert cell["simulated"]["draw"]["value"] == cell["exact"]["draw"] == 1


def test_house_rules_against_the_exact_answer(grid):
    for table in grid.data["house_rules"]:
        rules = {rule["name"]: rule for rule in table["rules"]}
        settled = [exact_outcomes(table["players"], accuracy)["tie_break"] for accuracy in (0.1, 0.5, 0.9)]
        assert near(rules["no tie-break"]["draw_change"], sum(settled) / 3)
        assert near(rules["right guesses"]["draw_change"], 0)
        assert rules["baseline"]["draw_change"] == {"value": 0, "low": 0, "high": 0, "n": 8_000}
        assert rules["three laps"]["added_faces"]["low"] == 2 * table["players"]
        best = rules[table["recommended"]]
        assert best["draw_change"]["high"] < 0
        assert best["added_faces"]["value"] <= table["players"] / 10
        assert rules[table["best_without_added_play"]]["added_faces"]["value"] == 0


def test_a_house_rule_equals_playing_by_it():
    common = {"players": 4, "accuracy": 0.4, "people": "tabletop", "games": 3_000, "seed": 2}
    change = {"tie_breaks": ["decoys_picked", "sudden_death"]}
    compared = fe.mrface(house_rules={"mine": change}, **common).table("house_rules")
    played = fe.mrface({"rules": change}, house_rules=False, **common).data
    assert played["exact"] is None
    draws = compared.filter(pl.col("rule") == "mine", pl.col("measure") == "draw")["value"].item()
    assert draws == played["simulated"]["draw"]["value"]


def test_a_rule_that_only_adds_draws_is_not_recommended():
    result = fe.mrface(players=4, accuracy=0.5, house_rules={"none": {"tie_breaks": []}}, games=2_000, seed=1)
    assert result.data["house_rules"][0]["recommended"] == "baseline"


def test_the_most_skilful_player():
    people = {"maker_skills": [0, 2], "guesser_skills": [0, 2]}
    [cell] = fe.mrface(players=4, accuracy=0.5, people=people, games=2_000, seed=1).data["cells"]
    assert cell["most_skilful_wins"] == pytest.approx(cell["win_share"][1])
    assert cell["most_skilful_wins"]["low"] > 0.5


def test_workers_change_nothing():
    one, three = (fe.mrface(players=3, people="camera", games=4_000, seed=3, workers=n) for n in (1, 3))
    assert one.to_dict() == three.to_dict()


@pytest.mark.parametrize(
    "options",
    [
        {"players": [3, 5], "accuracy": 0.3, "people": "camera", "house_rules": False},
        {"players": 4, "set": {"people.maker_skills": [-1, 0.5], "rules.tie_breaks": []}},
        {"players": 4, "accuracy": 0.3, "house_rules": {"[bold]it's long": {"laps": 4}}},
    ],
)
def test_a_stored_result_reopens_and_its_command_reproduces_it(options, tmp_path, monkeypatch):
    result = fe.mrface(games=300, out=tmp_path / "out", **options)
    assert fe.load(tmp_path / "out").to_dict() == result.to_dict()
    assert fe.load(tmp_path / "out").table("outcomes").equals(result.table("outcomes"))
    monkeypatch.chdir(tmp_path / "out")
    again = CliRunner().invoke(main, [*shlex.split(result.data["command"])[1:], "--json"])
    assert json.loads(again.stdout) == result.to_dict()


@pytest.mark.parametrize("games", ["1", "300"])
def test_the_command_prints_every_table_size_beside_the_exact_answer(games):
    printed = CliRunner().invoke(main, ["mrface", "--games", games, "--seed", "1", "--detail"])
    assert printed.exit_code == 0
    for expected in ("51.56%", "6 players", "are a model", "Then a play-off: ties go", "Counters run short"):
        assert expected in printed.stdout


def test_the_command_refuses_bad_input():
    refused = CliRunner().invoke(main, ["mrface", "--players", "2"])
    assert refused.exit_code == 2
    assert "from 3 to 6" in refused.stderr


def test_the_tie_break_is_needed_whenever_nobody_wins_outright(grid):
    assert near(grid.summary.usual.tied.to_dict(), 1 - exact_outcomes(4, 0.5)["outright"])
    assert re.match(r"Mr. Face needs its tie-break in 4[234]% of games", needed(grid.summary).headline)


@pytest.mark.parametrize(
    ("rules", "box"),
    [
        ({"decoys": {"tie_breaks": ["maker", "decoys_picked"]}, "long": {"laps": 3}}, "decoys"),
        ({"none": {"tie_breaks": []}, "long": {"laps": 3}}, "baseline"),
    ],
)
def test_one_rule_for_the_box_cuts_draws_at_every_size_for_little_added_play(rules, box):
    result = fe.mrface(accuracy=0.5, house_rules=rules, games=2_000, seed=1)
    assert rule_for_the_box(result.summary) == box
    assert ("Change the rules to this" in str(result)) == (box != "baseline")


def test_one_rule_is_advised_and_a_shortage_of_counters_is_a_finding(grid):
    document = grid.document()
    assert document.opening[0].title.startswith("Change the rules to this: ties go to")
    assert [row.group for row in document.figures()["house-rules"].chart.rows].count("Advised") == 1
    crowded = fe.mrface(players=6, accuracy=0.9, people="tabletop", games=300, seed=1)
    assert any("the counters run out" in each.headline for each in crowded.document().findings)
    assert "maker_spread" not in str(crowded) and "--people independent" not in str(crowded)
