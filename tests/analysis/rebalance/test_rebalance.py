"""`rebalance`: it fixes what was planted, leaves alone what is fine, and admits failure."""

import json
import shlex

import pytest
from click.testing import CliRunner
from msgspec import structs

import faceeater as fe
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.rebalance.document import rebalance_document
from faceeater.analysis.rebalance.panel import Panel
from faceeater.analysis.results.placing import as_stored
from faceeater.analysis.results.reproduce import Line
from faceeater.cli.main import main
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import load_scenario

# Few kinds and one round, because every kind is banned in turn.
# benchmarks/planted_monster.py has the full deck.
KEPT = ("Minus 50 Points", "Take 50 Points", "Cancel")
PLAIN = fe.Scenario(
    rules={"rounds_per_game": 1},
    cards={card.name: {"copies": 0} for card in fe.Scenario().cards[1:] if card.name not in KEPT},
)
ALONE = {"also_under": "none"}
MONSTER = PLAIN.changed({"cards.Minus 50 Points.points": -5000})


def test_it_finds_and_fixes_a_planted_monster(tmp_path):
    data = fe.rebalance(MONSTER, max_card=0.3, games=2000, seed=1, out=tmp_path / "fix", **ALONE).data
    (edit,) = data["edits"]
    assert (edit["key"], edit["before"]) == ("cards.Minus 50 Points.points", -5000)
    points = next(target for target in data["targets"] if target["target"] == "card_points")
    assert (points["before_card"], points["before_verdict"]) == ("Minus 50 Points", "missed")
    assert data["met"]
    assert data["confirming_seed"] != data["seed"]

    file = tmp_path / "fix" / "rebalanced.toml"
    assert "Before:" in file.read_text(encoding="utf-8")
    assert load_scenario(file) == fe.load(tmp_path / "fix").rebalanced
    again = fe.impact(file, games=2000, margin=0.3, removed_games=0, also_under=(), seed=99)
    assert "too strong" not in [card["verdict"] for card in again.data["cards"]]


def test_what_a_full_search_leaves_open_is_searched_on_from_its_edits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    voiding = PLAIN.changed({"cards.Extinction.copies": 6, "policies": "random"})
    found = fe.rebalance(voiding, max_void=0.02, change="rulings", games=800, seed=2, out="fix.toml", **ALONE)
    targets = [structs.replace(row, verdict="undecided") for row in found.summary.targets]
    document = rebalance_document(structs.replace(found.summary, games=20_000, targets=targets))
    assert Line.read(document.unsettled.command).arguments == ["rebalanced.toml"]
    line = Line.read(as_stored(document, "fix.toml").unsettled.command)
    assert (line.arguments, line.options["games"]) == (["fix.toml"], ["40000"])
    assert not line.options.keys() & {"set", "seed"}
    ran = CliRunner().invoke(main, shlex.split(line.written(games=800, seed=3))[1:])
    assert ran.exit_code == 0 and load_scenario("fix-2.toml").rulings == found.rebalanced.rulings


def test_it_finds_the_cause_of_void_games_among_all_the_rulings():
    scenario = PLAIN.changed({"cards.Extinction.copies": 6, "policies": "random"})
    data = fe.rebalance(scenario, max_void=0.02, change="rulings", games=800, seed=2, **ALONE).data
    assert data["edits"] == [{"key": "rulings.extinction", "before": "voids", "after": "points_only"}]
    assert data["met"]


def test_it_picks_the_smallest_of_the_values_that_work():
    change = {"cards.Minus 50 Points.points": [-25, -4900, -100, -50]}
    data = fe.rebalance(MONSTER, max_card=0.9, change=change, games=1000, seed=3, **ALONE).data
    assert [edit["after"] for edit in data["edits"]] == [-100]


def test_it_leaves_alone_a_game_that_meets_the_targets():
    data = fe.rebalance(PLAIN, max_card=0.6, max_seat_gap=0.5, min_turns=2, games=600, seed=4, **ALONE).data
    assert (data["met"], data["edits"], data["search"]["scenarios"]) == (True, [], 0)


def test_it_says_when_what_may_change_cannot_meet_the_targets():
    data = fe.rebalance(MONSTER, max_card=0.3, change="rules.shafting_bonus", games=600, seed=5, **ALONE).data
    assert (data["met"], data["edits"], data["targets"][1]["verdict"]) == (False, [], "missed")
    assert "could not be met" in data["summary"]


def test_twenty_games_confirm_nothing_and_make_no_edit():
    data = fe.rebalance(games=20, seed=1, **ALONE).data
    assert (data["met"], data["edits"], data["targets"][0]["verdict"]) == (False, [], "undecided")


def test_an_edit_that_does_nothing_is_not_taken_for_a_cure_close_to_a_limit():
    limit = fe.simulate(PLAIN, games=5000, seed=0).summary.measures["turns_per_round"].high
    change = "rules.shafting_bonus"  # no hand of this deck can be a shafting
    for seed in range(4):
        assert not fe.rebalance(
            PLAIN, max_turns=limit, change=change, games=300, seed=seed, **ALONE
        ).summary.edits


def test_blanking_is_the_last_resort_and_never_for_a_kept_card():
    def edits(values, keep=None):
        change = {"cards.Minus 50 Points.points": values, "cards.Minus 50 Points.blank": [True]}
        found = fe.rebalance(MONSTER, max_card=0.9, change=change, keep=keep, games=400, seed=8, **ALONE)
        return [edit.after for edit in found.summary.edits]

    assert (edits([-50]), edits([-4900]), edits([-4900], "all")) == ([-50], [True], [])


def test_a_designers_own_card_is_tamed_from_its_definition():
    tax = {"copies": 2, "effects": [{"do": "score", "who": "opponents", "points": "60 * players * players"}]}
    scenario = PLAIN.changed({"cards.Tax": tax})
    found = fe.rebalance(scenario, target="card_points<=400", keep="all", games=600, seed=9, **ALONE).summary
    assert (found.targets[0].before_card, found.met) == ("Tax", True)
    assert [change.name for change in found.changes()] == ["Tax"]


def test_a_dead_card_is_given_a_use():
    dead = {"cards.Steal the Discard.copies": 4}  # with no discard card to steal
    scenario = PLAIN.changed(dead | {"goals.weakest_card": ">= 5 pp", "goals.strongest_card": "<= 12 pp"})
    found = fe.rebalance(scenario, change="Steal the Discard", games=2000, seed=10, **ALONE)
    floor = next(row for row in found.summary.targets if row.target == "weakest_card")
    assert floor.before.value < 0.05 < floor.after.low
    assert floor.after.value < 0.12
    assert "second use" in next(edit.after for edit in found.summary.edits if edit.key.endswith("modes"))


def test_a_house_rule_can_meet_a_bound_on_any_measure():
    scenario = PLAIN.changed({"rules.rounds_per_game": 3})
    found = fe.rebalance(
        scenario, target="early_leader_wins>=68%", change="house_rules", games=400, seed=11, **ALONE
    )
    assert (found.summary.targets[0].before_verdict, found.summary.met) == ("missed", True)
    assert found.rebalanced.house_rules


def test_an_edit_that_only_breaks_one_bots_habit_is_no_cure():
    """Bots that save the card for setting down seldom get to play it under the smaller edit. Others do."""
    waits = {"name": "waits", "cards": {"Minus 50 Points": "down"}}
    hurries = {"name": "hurries", "cards": {"Minus 50 Points": "at_once"}}
    change = {"cards.Minus 50 Points.only_if": ["me.turns < 2"], "cards.Minus 50 Points.points": [-50]}
    arguments = {"policy": waits, "target": "card_points<=900", "change": change, "games": 1500, "seed": 12}
    assert [edit.after for edit in fe.rebalance(MONSTER, **arguments, **ALONE).summary.edits] == [
        "me.turns < 2"
    ]
    found = fe.rebalance(MONSTER, **arguments, also_under=hurries).summary
    assert [edit.after for edit in found.edits] == [-50]
    assert [each.verdict for each in found.targets[0].by_table.values()] == ["met", "met"]


def test_a_goal_that_is_loosened_is_no_longer_worked_on():
    only_void = dict.fromkeys(("strongest_card", "weakest_card", "seat_gap", "no_turn"), "any")
    scenario = PLAIN.changed({"cards.Extinction.copies": 6, "policies": "random", "goals": only_void})
    arguments = {"change": "rulings.extinction", "games": 800, "seed": 14, **ALONE}
    assert fe.rebalance(scenario, **arguments).summary.edits
    loosened = fe.rebalance(scenario, set="goals.void=<= 90%", **arguments).summary
    assert (loosened.met, loosened.edits, loosened.search.scenarios) == (True, [], 0)


def test_the_file_names_the_games_that_its_figures_come_from():
    found = fe.rebalance(PLAIN, max_turns=500, games=500, seed=15, **ALONE).summary
    assert f"On {found.targets[0].after.n:,} fresh games" in found.rebalanced


def test_an_edit_that_changes_no_game_is_not_credited_with_the_learners_head_start():
    printed = fe.Scenario(policies="learned")
    idle = printed.changed({"cards.Idle": {"copies": 0, "like": "Cancel"}})
    panel = Panel.of(Runner(16), printed, [], {}, 100, 100)
    before, after = (Engine(panel.adapted(each)[panel.own]).play(1, range(50)) for each in (printed, idle))
    assert (before.totals == after.totals).all()


def test_the_panel_is_the_default():
    found = fe.rebalance(PLAIN, max_turns=500, games=20, seed=13).summary
    assert set(found.targets[0].by_table) == {"learned", "balanced", "scatter", "casual"}
    assert found.training_games > 0


def test_the_command_writes_a_scenario_file_but_not_over_another(tmp_path):
    file = tmp_path / "fixed.toml"
    words = [
        "rebalance",
        "--also-under=none",
        "--max-turns",
        "500",
        "--games",
        "50",
        "--set",
        "name=<b>",
        "--change",
        "Cancel",
        "--out",
        str(file),
    ]
    assert "Nothing needs to change" in CliRunner().invoke(main, words).stdout
    assert load_scenario(file).name == "<b>"
    file.write_text("mine")
    assert CliRunner().invoke(main, words).exit_code == 2
    assert file.read_text() == "mine"


def test_the_printed_command_gives_the_same_result():
    result = fe.rebalance(
        MONSTER, max_card="30%", change={"cards.Minus 50.points": [-50]}, games=600, seed=7, **ALONE
    )
    again = CliRunner().invoke(main, [*shlex.split(result.data["command"])[1:], "--json", "--workers", "3"])
    assert json.loads(again.stdout) == result.to_dict()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"max_card": 8}, "--max-card"),
        ({"min_turns": 20, "max_turns": 10}, "not below"),
        ({"change": "cards.Anihilator"}, "Annihilator"),
        ({"change": "players"}, "values to try"),
        ({"change": "players=4"}, "none of these"),
        ({"max_edits": 0, "change": "Cancel"}, "--max-edits"),
        ({"out": f"{__file__}/fixed.toml", "change": "Cancel"}, "Cannot write"),
    ],
)
def test_bad_options_are_refused(arguments, message):
    with pytest.raises(fe.InputError, match=message):
        fe.rebalance(games=10, **arguments)
