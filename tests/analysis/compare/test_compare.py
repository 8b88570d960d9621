"""`compare`: exact zeros, effects known from the rules, grids and rulings."""

import json
import shlex

import numpy as np
import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.analysis.experiment.axes import grid_words, read_grid
from faceeater.analysis.tally.tally import ratios_of
from faceeater.cli.main import main
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.policy import load_policy
from faceeater.simcore.stats.estimates import PairedSums


def run(*words):
    return CliRunner().invoke(main, ["compare", *map(str, words)])


def test_a_scenario_against_itself_differs_by_exactly_zero():
    (variant,) = fe.compare({"players": 5}, {"name": "Twin", "players": 5}, games=500, seed=1).data[
        "variants"
    ]
    assert variant["games_changed"]["value"] == 0
    for key, difference in variant["differences"].items():
        assert [difference[part] for part in ("value", "low", "high", "verdict")] == [
            0,
            0,
            0,
            "equivalent",
        ], key


def test_a_change_that_never_came_up_is_not_exactly_zero():
    (variant,) = fe.compare(vary={"rules.shafting_bonus": [-900]}, games=200, seed=2).data["variants"]
    assert variant["games_changed"]["value"] == 0
    assert all(each["low"] < each["value"] == 0 < each["high"] for each in variant["differences"].values())


def test_a_bonus_moves_the_scores_by_its_size():
    # Without Power Cards scores steer no decision, so only the bonus differs: 400 points among 4 players.
    data = fe.compare(policy="never", vary="rules.going_out_bonus=-600", games=1000, seed=3).data
    differences, went_out = (
        data["variants"][0]["differences"],
        data["baseline"]["measures"]["went_out"]["value"],
    )
    assert differences["round_score"]["value"] == pytest.approx(-100 * went_out)
    assert differences["round_score"]["verdict"] == "lower"
    assert differences["turns_per_round"]["value"] == 0
    assert differences["turns_per_round"]["verdict"] == "equivalent"
    assert differences["score_spread"]["pairing_saving"] > 5


def test_paired_intervals_cover_the_truth():
    """The quick form of benchmarks/interval_coverage.py. The truth is that of all the runs together."""
    keys, size = ("turns_per_round", "score_spread", "first_seat_advantage", "blowouts"), 100
    tables = (fe.Scenario(rules={"rounds_per_game": 1, "hand_size": cards}) for cards in (13, 12))
    before, after = (ratios_of(Engine(table).play(4, range(400 * size)), keys) for table in tables)
    hits = []
    for key in keys:
        runs = zip(
            *(
                column.reshape(400, size)
                for column in (before[key][0], after[key][0], before[key][1], after[key][1])
            ),
            strict=True,
        )
        sums = [PairedSums.of(*columns) for columns in runs]
        truth = sum(sums, PairedSums()).difference().value
        hits += [each.low <= truth <= each.high for each in map(MEASURES[key].difference, sums)]
    assert 0.93 <= np.mean(hits) <= 0.97


def test_a_grid_has_every_combination_and_each_variants_own_measures():
    calls = "calls=one set of three, limit two sets,three sets of three, limit three sets"
    result = fe.compare(vary=["players=2,5", calls], games=300, seed=5)
    variants = result.data["variants"]
    assert [row["players"] for row in variants] == [2, 2, 5, 5]
    alone = fe.simulate(players=5, call="three sets of three, limit three sets", games=300, seed=5)
    assert variants[3]["measures"] == alone.data["measures"]
    assert "win_share_seat_3" not in variants[0]["differences"]
    assert "win_share_seat_5" not in variants[3]["differences"]
    assert variants[3]["differences"]["turns_per_round"]["verdict"] == "higher"
    assert result.table("differences")["variant"].n_unique() == 4


@pytest.mark.parametrize("separator", [",", ", ", ";"])
def test_the_printed_calls_can_be_listed_as_they_are(separator):
    axes = read_grid("calls=" + separator.join(PRINTED_CALLS))
    assert axes == {"calls": list(PRINTED_CALLS)}
    assert read_grid(grid_words(axes)) == axes


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("750, 1,000, 1,500", [750, 1000, 1500]),
        ("750; 1,000; 1,500", [750, 1000, 1500]),
        ("750,1000,1500", [750, 1000, 1500]),
        ("250,600,750", [250, 600, 750]),
    ],
)
def test_thousands_are_not_taken_for_values(typed, values):
    result = fe.compare(vary=f"rules.invasion_points={typed}", games=2, seed=1)
    assert [row.scenario["rules"]["invasion_points"] for row in result.summary.variants] == values


def test_values_that_look_like_thousands_are_spelled_so_that_they_read_back():
    axes = {"rules.invasion_points": ["1", "900"]}
    assert read_grid(grid_words(axes)) == axes


def test_thousands_that_cannot_be_told_from_values_are_refused():
    with pytest.raises(fe.InputError, match="one number or two"):
        read_grid("rules.invasion_points=750,1,000,1,500")


def test_every_ruling_is_tried_and_one_that_cannot_matter_does_not_lead():
    rulings = fe.compare(rulings=True, games=400, seed=6).data["rulings"]
    assert {(row["ruling"], row["value"]) for row in rulings} == {
        (r.key, v) for r in RULINGS for v in r.values[1:]
    }
    small_tables = next(row for row in rulings if row["ruling"] == "small_table_limits")
    assert small_tables["games_changed"]["value"] == small_tables["shift"]["low"] == 0
    assert rulings[0]["shift"]["low"] > 0
    assert [row["shift"]["low"] for row in rulings] == sorted(
        (row["shift"]["low"] for row in rulings), reverse=True
    )


@pytest.mark.parametrize("games", [1, 10])
def test_a_tiny_run_claims_nothing(games):
    data = fe.compare(rulings=True, games=games, seed=7).data
    assert {each["verdict"] for row in data["variants"] for each in row["differences"].values()} == {
        "undecided"
    }


def test_margins_decide_what_is_equivalent():
    def verdicts(margin):
        (variant,) = fe.compare(vary="rules.hand_size=12", games=400, seed=8, margin=margin).data["variants"]
        return [variant["differences"][key]["verdict"] for key in ("first_seat_advantage", "score_spread")]

    assert "equivalent" not in verdicts(None)
    assert verdicts(["30%", "Score Spread=2000"]) == ["equivalent"] * 2


def test_a_precision_is_reached_whatever_the_workers():
    one, three = (fe.compare(vary="rules.hand_size=12", precision=0.03, seed=9, workers=n) for n in (1, 3))
    assert one.to_dict() == three.to_dict()
    difference = one.data["variants"][0]["differences"]["win_share_seat_1"]
    assert 0.04 < difference["high"] - difference["low"] <= 0.06


def test_one_file_is_compared_with_the_printed_game_and_two_with_the_first(tmp_path):
    for name, players in (("three", 3), ("five", 5)):
        (tmp_path / f"{name}.toml").write_text(f"players = {players}")
    for files, baseline in ((["five"], 4), (["three", "five"], 3)):
        data = json.loads(run(*(tmp_path / f"{name}.toml" for name in files), "--games", 20, "--json").stdout)
        assert (data["scenario"]["players"], data["variants"][0]["name"]) == (baseline, "five")
        assert (
            json.loads(run(*shlex.split(data["command"])[2:], "--json").stdout)["variants"]
            == data["variants"]
        )


def test_the_printed_command_and_the_stored_folder_give_the_same_result(tmp_path, monkeypatch):
    variants = [{"name": "Same name", "players": 3}, fe.Scenario("Same name", rulings={"ace": "low"})]
    vary = {"calls": [PRINTED_CALLS[0]], "cards.Cancel.blank": [True]}
    result = fe.compare({"players": 5}, variants, vary=vary, games=50, seed=10, out=tmp_path / "what-if")
    assert [row["name"] for row in result.data["variants"]][:2] == ["Same name", "Same name (2)"]
    assert fe.load(tmp_path / "what-if").to_dict() == result.to_dict()
    monkeypatch.chdir(tmp_path / "what-if")
    again = json.loads(run(*shlex.split(result.data["command"])[2:], "--json").stdout)
    assert [row["differences"] for row in again["variants"]] == [
        row["differences"] for row in result.data["variants"]
    ]


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["--vary", "players=3"], "undecided"),
        (["--vary", "players=2,3,4,5,6"], "largest move"),
        (["--rulings"], "ace: low"),
    ],
)
def test_summaries(words, shown):
    assert shown in run(*words, "--games", 30, "--seed", 11).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "nothing to compare"),
        (["--vary", "players"], "KEY=A,B,C"),
        (["--vary", "players="], "no values"),
        (["--vary", "players=3,9"], "players=9"),
        (["--vary", "seed=1,2"], "does not change the game"),
        (["--vary", "players=3", "--vary", "Players=5"], "twice"),
        (["--vary", "cards.Anihilator.points=1"], "Annihilator"),
        (["--vary", "players=3", "--margin", "trns_per_round=1"], "turns_per_round"),
        (
            [f"--vary=cards.{name}.copies=0,1,2,3,4,5" for name in ("Cancel", "Joker", "d5", "t5")],
            "1,296 variants",
        ),
    ],
)
def test_bad_input_is_refused(words, message):
    refused = run(*words, "--games", 10)
    assert refused.exit_code == 2
    assert message in refused.stderr


def test_printed_stands_for_the_seven_calls():
    assert read_grid(["calls=Printed, one run of five"]) == {"calls": [*PRINTED_CALLS, "one run of five"]}


def test_show_prints_each_variants_own_value():
    words = ["--vary", "rulings.extinction=points_only", "--vary", "players=2", "--games", 50, "--seed", 1]
    shown = run(*words, "--show", "void", "--show", "win_share_seat_4").stdout
    *_, variant = (line for line in shown.splitlines() if line.startswith("rulings.extinction"))
    assert "none seen" in variant  # nothing can void these games
    assert "set_down" in run(*words, "--show", "set_dwn").stderr


def test_too_few_games_forecast_no_number_of_games():
    def forecasts(games):
        (variant,) = fe.compare(vary="players=3", games=games, seed=1).summary.variants
        return [each.more_games for each in variant.differences.values()]

    assert not any(forecasts(1) + forecasts(99))
    assert any(forecasts(100))


@pytest.mark.parametrize(
    "arguments",
    [
        {"vary": "players=3", "show": "set down"},
        {"scenario": "mine.toml", "vary": "players=3", "set": ["policy.attack.target=next"]},
        {"scenario": "mine.toml", "set": ["policy.attack.target=next"]},
        {"variants": [{"players": 3}, "mine.toml"], "policy": {"name": "Mine", "attack": {"target": "next"}}},
        {"vary": {"policies": [load_policy("balanced").changed({"attack.target": "next"}, "Mine")]}},
    ],
)
def test_the_printed_command_runs_where_it_was_printed(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text("rules.hand_size = 11")
    result = fe.compare(**arguments, games=40, seed=1)
    again = json.loads(run(*shlex.split(result.summary.command)[2:], "--json").stdout)
    assert again["show"] == result.data["show"]
    assert [row["differences"] for row in again["variants"]] == [
        row["differences"] for row in result.data["variants"]
    ]


def test_printing_a_result_gives_the_commands_summary():
    printed = run("--vary", "players=3", "--show", "void", "--games", 40, "--seed", 1).stdout
    assert str(fe.compare(vary="players=3", show="void", games=40, seed=1)).split() == printed.split()


def test_an_edition_is_set_against_the_printed_game_at_its_own_table(tmp_path):
    table = 'players = 3\npolicies = "casual"\nseconds.turn = 99\n'
    (path := tmp_path / "mine.toml").write_text(f"{table}rules.hand_size = 11")
    found = fe.compare(path, games=200, seed=1).summary
    assert (found.scenario.players, found.scenario.policy_names) == (3, "casual")
    assert found.scenario.seconds == fe.Scenario(seconds={"turn": 99}).seconds
    assert json.loads(run(*shlex.split(found.command)[2:], "--json").stdout)["scenario"]["players"] == 3


def test_a_file_that_changes_only_the_table_is_set_against_the_usual_one():
    assert fe.compare({"players": 3}, games=20, seed=1).summary.scenario.players == 4
