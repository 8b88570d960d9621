"""Next steps: the commands that they are made from, and the games that should settle a doubt."""

import json
import math
import shlex

import pytest
from msgspec.structs import replace
from stored_runs import faceeater

import faceeater as fe
from faceeater.analysis.experiment.options import read_scenario
from faceeater.analysis.findings.steps import Doubt, command_for, goal_doubts, unsettled
from faceeater.analysis.goals.readings import GoalReading
from faceeater.analysis.results.reproduce import Line, shell_command
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.game.calls import DEFAULT_CALL
from faceeater.simcore.stats.estimates import Estimate

LINE = "faceeater impact 'my file.toml' --players 3 --set 'cards.Mr. X.points=-5' --quick --games 9 --seed 1"


def test_options_are_replaced_added_and_taken_out():
    assert Line.read(LINE).written(games=50, quick=None, card=["A", "B C"]) == (
        "faceeater impact 'my file.toml' --players 3 --set 'cards.Mr. X.points=-5' --seed 1 --games 50 "
        "--card A --card 'B C'"
    )


def test_another_command_gets_the_table_alone():
    assert Line.read(LINE).for_command("kit").written() == (
        "faceeater kit 'my file.toml' --players 3 --set 'cards.Mr. X.points=-5'"
    )
    assert (
        Line.read("faceeater playtests a.csv b.toml --games 5").for_command("study").written()
        == "faceeater study b.toml"
    )


def test_an_adapted_player_is_named_and_not_spelled_out():
    run = fe.simulate(set={"rules.hand_size": 9}, policy="learned", adapt=64, games=1, seed=1)
    assert command_for(run.summary, "impact") == "faceeater impact --policy learned --set rules.hand_size=9"


@pytest.mark.parametrize(
    ("lines", "times"), [((12,), 2 * 4), ((9,), 2 * 4), ((12, 8.5), 2 * 4), ((10,), 2 * 16), ((20,), 2)]
)
def test_a_range_narrows_as_the_root_of_the_games(lines, times):
    assert Doubt.about("it", Estimate(10, 8, 14, 1000), *lines).times == pytest.approx(times)


def test_an_unknown_value_asks_for_the_most():
    assert Doubt.about("it", Estimate(math.nan, -math.inf, math.inf, 1), 0).times == 32


def test_the_games_that_are_asked_for_mostly_settle_a_goal():
    """About 6% of games are void, which 300 games seldom tell from 4%."""
    outcomes = []
    for seed in range(8):
        run = fe.simulate(set={"goals.void": "<= 4%"}, games=300, seed=seed, workers=1).summary
        if step := unsettled(run, goal_doubts([row for row in run.goals if row.goal == "void"]), 300):
            assert step.label.startswith("Not settled: void games. Raise --games from 300 to ")
            goals = json.loads(faceeater(*shlex.split(step.command)[1:], "--json").stdout)["goals"]
            outcomes += [row["status"] for row in goals if row["goal"] == "void"]
    assert outcomes.count("missed") >= 0.7 * len(outcomes) > 3


@pytest.mark.parametrize(("low", "high", "is_open"), [(0.046, 0.054, False), (0.044, 0.056, True)])
def test_a_goal_that_can_be_missed_only_by_a_hair_is_let_pass(low, high, is_open):
    row = GoalReading("void", 4, "balanced", Estimate(0.05, low, high, 9000), "undecided", None, 0.05)
    assert [doubt.times for doubt in goal_doubts([row])] == ([pytest.approx(2 * 1.2**2)] if is_open else [])


def test_several_sizes_go_only_to_a_command_that_takes_them():
    line = "faceeater impact --players 3,5 --policy casual --quick"
    assert Line.read(line).for_command("study").written() == "faceeater study --players 3,5 --policy casual"
    assert Line.read(line).for_command("kit").written() == "faceeater kit --players 3"


@pytest.mark.parametrize(
    ("own", "options"),
    [
        ("goals.players = [2, 3]", {"players": "2,3"}),
        ("goals.players = [2, 3]", {"players": "3,5"}),
        ("goals.players = [2, 3]", {"players": 3}),
        ("goals.players = [2, 3]", {"policy": "casual"}),
        ("players = 5", {"players": 4}),
        ('policies = "casual"', {"policy": "balanced"}),
        ('calls = "one run of four"', {"call": DEFAULT_CALL}),
    ],
)
def test_a_line_names_the_users_file_whatever_options_overrule_it(own, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(f"{own}\ncards.Plague.copies = 0")
    asked = read_scenario("mine.toml", options, sizes=True)
    weighed = fe.impact("mine.toml", quick=True, also_under="none", games=2, seed=1, workers=1, **options)
    for line in map(Line.read, (weighed.summary.command, shell_command("study", asked, source="mine.toml"))):
        assert line.arguments == ["mine.toml"]
        typed = {key: line.options[key] for key in ("call", "policy", "set") if key in line.options}
        typed["players"] = line.options.get("players", [None])[0]
        assert read_scenario("mine.toml", typed, sizes=True) == asked


def test_a_value_that_looks_like_an_option_stays_a_value():
    line = Line.read(shell_command("impact", card=["--quick", "-5"], quick=True))
    assert line.options == {"card": ["--quick", "-5"], "quick": [True]}


@pytest.mark.parametrize(("games", "ending"), [(100_000, "--seed 1 --games 500000"), (500_000, "--games 1")])
def test_games_are_not_asked_for_to_remove_the_luck_of_training(games, ending):
    trained = replace(fe.simulate(games=1, seed=1).summary, adaptation=Adaptation(9000, 1, True, 8))
    step = unsettled(trained, [Doubt("it", 32)], games)
    assert step.command.endswith(ending) and ("Raise" in step.label) == (games < 500_000)
