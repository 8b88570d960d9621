"""Goals and seconds change what is said of a run, and never its games."""

import json
import shlex

import pytest
from release.pin import unpack
from stored_runs import assert_same_run, bare_pages, faceeater, small_parts  # noqa: F401

import faceeater as fe

LENIENT = {"goals.no_turn": "<= 60%"}


def test_a_goal_takes_a_fault_out_of_the_findings():
    strict, lenient = (fe.simulate(games=1000, seed=1, set=changes) for changes in ({}, LENIENT))
    assert "someone never gets a turn" in strict.document().findings[0].headline
    assert "never gets a turn" not in lenient.text()
    statuses = [{row.goal: row.status for row in run.summary.goals}["no_turn"] for run in (strict, lenient)]
    assert statuses == ["missed", "met"]
    assert strict.table("seats").equals(lenient.table("seats"))


@pytest.mark.usefixtures("bare_pages")
@pytest.mark.parametrize("changes", [LENIENT, {"seconds.turn": 90}])
@pytest.mark.parametrize("games", [60, 130])
def test_a_run_resumes_with_other_goals_or_seconds(tmp_path, changes, games):
    fe.simulate(games=60, seed=1, out=tmp_path)
    page = fe.report(tmp_path).path
    resumed = fe.simulate(games=games, set=changes, out=tmp_path, resume=True)
    assert_same_run(resumed, fe.simulate(games=games, seed=1, set=changes))
    assert_same_run(fe.load(tmp_path), resumed)
    assert json.loads(faceeater(*shlex.split(resumed.summary.command)[1:], "--json").stdout) == resumed.data
    assert not page.exists()


def test_minutes_follow_the_new_seconds_in_the_stored_games_too(tmp_path):
    fe.simulate(games=60, seed=1, out=tmp_path)
    pace = {"seconds": {"round": 0, "turn": 60, "card": 0, "exchange": 0}}
    run = fe.simulate(pace, games=130, out=tmp_path, resume=True)
    finished = run.table("games").filter(run.table("games")["outcome"] != "void")
    turns = run.table("rounds").join(finished, on="game")["turns"].sum()
    assert run.summary.measures["minutes"].value == pytest.approx(turns / finished.height)


@pytest.mark.parametrize("changes", [LENIENT, {"seconds.turn": 90}])
def test_so_does_a_run_that_the_last_release_left_unfinished(changes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = unpack("b721e3c", "interrupted_run")
    resumed = fe.simulate(folder / "scenario.toml", set=changes, out=folder, resume=True)
    fresh = fe.simulate(resumed.scenario)
    assert resumed.scenario == resumed.scenario.changed(changes) and resumed.summary.games == 30
    assert resumed.summary.measures["minutes"].value == pytest.approx(fresh.summary.measures["minutes"].value)
    assert [row.status for row in resumed.summary.goals] == [row.status for row in fresh.summary.goals]


@pytest.mark.parametrize("card", ["Terminator", "Extinction"])
@pytest.mark.parametrize("goals", [{}, {"void": "<= 1%", "terminator": "<= 50%"}])
def test_no_finding_is_about_a_card_that_is_out_of_the_deck(card, goals):
    run = fe.simulate({"cards": {card: {"copies": 0}}, "goals": goals}, games=150, seed=1)
    findings = [figure.finding for figure in run.document().figures().values()]
    assert [each for each in findings if card in each.headline + each.detail] == []
