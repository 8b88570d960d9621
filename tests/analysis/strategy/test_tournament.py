import json
import shlex

import numpy as np
import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.analysis.strategy import matches
from faceeater.cli.main import main
from faceeater.simcore.engine.playing import Engine

THREE = ["never", "balanced", "random"]


@pytest.fixture(scope="module")
def result():
    return fe.tournament(policy=THREE, players=3, games=1_500, seed=1).to_dict()


def test_a_cell_is_the_lone_policy_in_each_seat_of_the_same_deals(result):
    shares = []
    for seat in range(3):
        seating = ["random"] * 3
        seating[seat] = "balanced"
        played = Engine(fe.Scenario(players=3, policies=seating)).play(1, range(500))
        shares.append(played.win_sixtieths[:, seat] / 60)
    by_deal = np.mean(shares, axis=0)
    cell = result["against"]["balanced"]["random"]
    assert (cell["value"], cell["n"]) == (pytest.approx(by_deal.mean()), 500)
    assert (cell["high"] - cell["low"]) / 2 == pytest.approx(1.96 * by_deal.std() / 500**0.5, rel=0.1)


def test_against_itself_a_policy_gets_its_share_of_the_games_that_count(result):
    for name in THREE:
        void = result["void"][name][name]["value"]
        assert result["against"][name][name]["value"] == pytest.approx((1 - void) / 3)


def test_the_ranking_and_the_skill_index_follow_from_the_matrix(result):
    means = {
        name: np.mean([cell["value"] for cell in row.values()]) for name, row in result["against"].items()
    }
    first, *others = result["ranking"]
    assert [row["policy"] for row in result["ranking"]] == sorted(means, key=means.get, reverse=True)
    assert (first["policy"], first["behind_leader"]) == ("balanced", None)
    for row in others:
        assert row["win_share"]["value"] == pytest.approx(means[row["policy"]])
        assert row["behind_leader"]["value"] == pytest.approx(means["balanced"] - means[row["policy"]])
    counted = 1 - result["void"]["balanced"]["random"]["value"]
    share = result["against"]["balanced"]["random"]["value"] / counted
    assert result["skill"]["even_share"]["value"] == pytest.approx(counted / 3)
    assert result["skill"]["index"]["value"] == pytest.approx((share - 1 / 3) / (2 / 3))


def test_workers_and_blocks_change_nothing(result, monkeypatch):
    monkeypatch.setattr(matches, "BLOCK_DEALS", 170)
    assert fe.tournament(policy=THREE, players=3, games=1_500, seed=1, workers=3).to_dict() == result


def test_who_plays_by_default():
    presets = fe.tournament(games=4, seed=1).data
    assert presets["policies"] == presets["fields"]
    assert "hoarder" in presets["policies"]
    assert "search" not in presets["policies"]
    lone = fe.tournament(policy="hoarder", games=4, seed=1).data
    assert (lone["policies"], sorted(lone["fields"])) == (["hoarder"], sorted(presets["fields"]))
    seated = fe.tournament({"players": 3, "policies": THREE}, against="never", games=4, seed=1).data
    assert (seated["policies"], seated["fields"], seated["games"]) == (THREE, ["never"], 6)


def test_two_policies_may_not_share_a_name():
    with pytest.raises(fe.InputError, match="Two different policies"):
        fe.tournament(policy="balanced", against={"name": "balanced", "error_rate": 0.5})


def test_a_stored_result_reopens_and_its_command_reproduces_it(tmp_path):
    mine = {"name": "[red]mine", "attack": {"target": "next"}}
    result = fe.tournament(policy=[mine, "never"], against="random", games=80, out=tmp_path / "out")
    assert fe.load(tmp_path / "out").to_dict() == result.to_dict()
    command = shlex.split(result.data["command"])[1:]
    assert json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout) == result.to_dict()
    assert CliRunner().invoke(main, command).stdout == f"{result}\n"
    assert "[red]mine" in str(result)


@pytest.mark.parametrize("command", ["tournament", "tune --generations 1 --population 4 --confirm 8"])
def test_the_line_of_a_policy_file_that_was_changed_runs_where_it_was_printed(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text("error_rate = 0.1")
    (tmp_path / "scenario.toml").write_text("players = 3")
    words = (
        "scenario.toml --policy mine.toml --against never --set policy.attack.target=next --games 30 --json"
    )
    first = json.loads(CliRunner().invoke(main, f"{command} {words}").stdout)
    again = CliRunner().invoke(main, [*shlex.split(first["command"])[1:], "--json"])
    assert json.loads(again.stdout) == first
    assert first["definitions"][0]["attack"]["target"] == "next"


def test_the_same_play_under_another_name_has_no_skill_however_many_games_are_void():
    twin = {"extends": "random", "name": "twin"}
    played = fe.tournament(policy=twin, against="random", games=400, seed=1).summary
    assert played.void["twin"]["random"].value > 0.2
    assert played.skill.index.value == pytest.approx(0)
    assert played.skill.even_share.value == pytest.approx(played.skill.win_share.value)


@pytest.mark.parametrize(
    "command", ["tournament", "tune --vary melds.go_out --generations 1 --population 4 --confirm 8"]
)
def test_a_learned_entrant_adapts_first_and_the_line_gives_the_same_figures(command):
    words = "--policy learned --against balanced --set rules.hand_size=9 --games 8 --seed 1 --json --adapt"
    done = [CliRunner().invoke(main, f"{command} {words} {games}") for games in (90, 0)]
    adapted, unadapted = (json.loads(each.stdout) for each in done)
    assert (adapted["adaptation"]["games"], unadapted["adaptation"]) == (90, None)
    assert "90 more games" in done[0].stderr
    assert adapted["definitions"][0]["weights"] != unadapted["definitions"][0]["weights"]
    assert "--policy learned" in adapted["command"] and len(adapted["command"]) < 300
    again = CliRunner().invoke(main, [*shlex.split(adapted["command"])[1:], "--json"])
    assert json.loads(again.stdout) == adapted
