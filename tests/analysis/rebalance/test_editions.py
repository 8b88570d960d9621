"""`rebalance` toward the goals: the whole deck at once, by table size, with reasons, and resumed."""

import json

import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.goals.cards import TOO_STRONG
from faceeater.analysis.rebalance.edits.ideas import WEAKER, card_ideas
from faceeater.analysis.rebalance.edits.plan import Edit, edited
from faceeater.analysis.rebalance.panel import Panel
from faceeater.analysis.rebalance.search.pruning import pruned
from faceeater.analysis.rebalance.search.state import Made, State
from faceeater.analysis.rebalance.search.trying import Trying
from faceeater.analysis.rebalance.standing import Fault
from faceeater.analysis.rebalance.targets import read_targets
from faceeater.cli.main import main
from faceeater.simcore.game.cards import PRINTED_BY_NAME
from faceeater.simcore.running.progress import watched

# A small deck and one round, for speed. The lines are wide, so that few games can tell.
SMALL = fe.Scenario(
    rules={"rounds_per_game": 1},
    only_cards=[
        "Minus 200 Points",
        "Take 50 Points",
        "Conformity",
        "Cancel",
        "Nerve Gas",
        "Skip the Turn",
    ],
    goals={"strongest_card": "<= 80%"}
    | dict.fromkeys(["weakest_card", "seat_gap", "no_turn", "first_seat_advantage"], "any"),
)
QUICK = {"also_under": "none", "games": 2000, "workers": 1}
MONSTERS = SMALL.changed({"cards.Minus 200 Points.points": -2000, "cards.Conformity.points": 2000})


@pytest.fixture(scope="module")
def edition():
    return fe.rebalance(MONSTERS.changed({"goals.no_turn": "<= 1%"}), keep="all", seed=1, **QUICK)


def too_strong(scenario, seed):
    """By another command, on other deals."""
    cards = fe.impact(scenario, quick=True, also_under="none", games=8000, seed=seed, workers=1).data["cards"]
    return {card["card"] for card in cards if card["verdict"] == "too strong"}


def test_every_fault_is_mended_in_one_search_and_by_the_cards_own_numbers(edition):
    assert edition.summary.met
    assert {edit.key for edit in edition.summary.edits} == {
        "rules.turns_before_out",
        "cards.Minus 200 Points.points",
        "cards.Conformity.points",
    }
    assert too_strong(MONSTERS, 2) == {"Minus 200 Points", "Conformity"}
    assert too_strong(edition.rebalanced, 2) == set()


def test_each_edit_says_which_goal_it_serves_and_that_goal_fails_without_it(edition):
    reasons = {reason.subject: reason for reason in edition.summary.reasons}
    lines = {"rules.turns_before_out": 0.01, "cards.Minus 200 Points": 0.8 / 4, "cards.Conformity": 0.8 / 4}
    assert reasons.keys() == lines.keys()
    for subject, line in lines.items():
        assert reasons[subject].after.high < line < reasons[subject].before.low
        assert reasons[subject].figures in edition.summary.rebalanced
    whys = {card.name: card.label.why for card in edition.rebalanced.cards if card.label.why}
    assert whys == dict.fromkeys(["Minus 200 Points", "Conformity"], "It was too strong.")
    assert edition.table("reasons").height == 3


def test_the_goals_are_given_before_and_after(edition):
    before, after = (
        {row.goal: row.status for row in rows if row.goal in ("no_turn", "strongest_card")}
        for rows in (edition.summary.goals_before, edition.summary.goals)
    )
    assert (set(before.values()), set(after.values())) == ({"missed"}, {"met"})


def test_a_dead_card_gets_a_larger_number_and_a_title_to_match():
    start = SMALL.changed({"goals.weakest_card": ">= 20%", "goals.strongest_card": "any"})
    found = fe.rebalance(start, seed=3, **QUICK)
    (edit,) = found.summary.edits
    assert (edit.key, found.summary.met) == ("cards.Take 50 Points.points", True)
    assert found.rebalanced.title_of("Take 50 Points").startswith(f"Take {edit.after} Points")


def left_after_pruning(edits):
    """`edits` gives for each the card that it was meant to tame."""
    state = State()
    for name, edit in edits:
        fault = Fault(name, TOO_STRONG)
        state.made.append(Made(edit, [fault], "strongest_card", "balanced"))
        state.history(fault).tables.append("balanced")
    panel = Panel.of(Runner(8, 1), MONSTERS, read_targets({}, [], MONSTERS), {}, 2000, None)
    return pruned(Trying(panel, MONSTERS, edited(MONSTERS, state.plan)), state)


def test_an_edit_that_is_not_needed_is_undone():
    left = left_after_pruning(
        (name, Edit(f"cards.{name}", {f"cards.{name}.points": points}, 0.3))
        for name, points in (("Conformity", 100), ("Minus 200 Points", -100), ("Take 50 Points", 25))
    )
    assert [each.faults[0].name for each in left] == ["Conformity", "Minus 200 Points"]


def test_an_edit_that_has_come_to_cure_anothers_fault_stays_and_says_so():
    fewer_points = Edit("cards.Conformity", {"cards.Conformity.points": 100}, 0.5)
    blank = Edit("cards.Conformity", {"cards.Conformity.blank": True}, 0.3)
    (left,) = left_after_pruning([("Conformity", fewer_points), ("Take 50 Points", blank)])
    assert (left.edit, left.faults[0].name) == (blank, "Conformity")


def test_what_only_the_large_table_needs_is_said_in_the_rules():
    goals = {"goals.players": [2, 6], "goals.strongest_card": "any", "rules.rounds_per_game": 3}
    start = SMALL.changed(goals)
    at_two, at_six = (
        fe.simulate(start, players=n, games=500, seed=4).summary.measures["minutes"] for n in (2, 6)
    )
    limit = round(at_six.value * 0.9)
    assert at_two.high < limit
    found = fe.rebalance(
        start, set={"goals.minutes": f"<= {limit}"}, change="rules.rounds_per_game", seed=4, **QUICK
    )
    assert found.summary.met
    assert [found.rebalanced.at_size(n).rules.rounds_per_game for n in (2, 6)] == [3, 2]


def test_the_file_keeps_its_own_size_if_that_is_among_those_listed():
    for players, own in (("2,4", 4), ("3,2", 3)):
        found = fe.rebalance(SMALL, players=players, also_under="none", games=20, seed=5, workers=1)
        assert (found.rebalanced.players, len(found.rebalanced.sizes)) == (own, 2)


def test_no_edit_breaks_a_goal_that_held():
    """The only edit allowed widens the gap from first to last, but makes a game last over an hour."""
    start = SMALL.changed({"rules.rounds": 3, "goals.strongest_card": "any", "goals.score_spread": ">= 1250"})
    arguments = {"change": "rules.rounds_per_game=12", "seed": 6, **QUICK, "games": 500}
    assert fe.rebalance(start, set="goals.minutes=any", **arguments).summary.edits
    found = fe.rebalance(start, **arguments).summary
    assert (found.edits, found.met) == ([], False)
    assert "The nearest that it came: gap from first to last" in found.outcome


def test_ones_own_card_is_asked_only_to_do_no_harm():
    tax = {"copies": 2, "effects": [{"do": "score", "who": "opponents", "points": 2000}]}
    start = SMALL.changed({"cards.Tax": tax, "goals.no_turn": "<= 1%"})  # which the printed cards miss
    result = fe.rebalance(start, change="Tax", seed=7, **QUICK)
    found = result.summary
    assert ([edit.key for edit in found.edits], found.met) == (["cards.Tax.effects"], True)
    answer = result.document().opening[0]
    assert answer.title.startswith("Change ") and "rounds with no turn for someone" in answer.blocks[-1]
    assert answer.blocks[-1].startswith("Beyond those targets, the game still misses ")
    (no_turn,) = (row for row in found.goals if row.goal == "no_turn")
    assert (no_turn.status, no_turn.origin) == ("missed", "inherited")


@pytest.mark.parametrize("out", ["edition.toml", "edition"])
@pytest.mark.parametrize("step", ["Weighing, pass 2", "Confirming"])
def test_an_interrupted_search_ends_as_it_would_have(edition, tmp_path, monkeypatch, out, step):
    look, labels = Panel.look, []

    def interrupted(panel, sittings, games, label):
        labels.append(label)
        if label == step and is_first:
            raise KeyboardInterrupt
        look(panel, sittings, games, label)

    monkeypatch.setattr(Panel, "look", interrupted)
    is_first, out = True, tmp_path / out
    with pytest.raises(KeyboardInterrupt):
        fe.rebalance(MONSTERS.changed({"goals.no_turn": "<= 1%"}), keep="all", seed=1, out=out, **QUICK)
    with pytest.raises(fe.InputError, match="unfinished search"):
        fe.rebalance(MONSTERS, out=out, **QUICK)
    is_first, labels[:] = False, []
    ran = CliRunner().invoke(main, ["rebalance", "--out", str(out), "--resume", "--json"])
    assert json.loads(ran.stdout) == edition.to_dict()
    assert labels[0] == step
    assert not list(tmp_path.rglob("*.progress"))


def test_resuming_needs_to_know_where():
    with pytest.raises(fe.InputError, match="--out"):
        fe.rebalance(resume=True)


def test_patience_caps_the_games_of_a_close_call():
    """The line is drawn through the measure itself, so that few games cannot tell."""
    start = SMALL.changed({"goals.strongest_card": "any", "goals.void": "any"})
    turns = fe.simulate(start, games=8000, seed=9, workers=1).summary.measures["turns_per_round"].value
    arguments = {"max_turns": turns, "change": "Take 50 Points", "seed": 9, **QUICK, "games": 100}
    (row,) = fe.rebalance(start, patience=2, **arguments).summary.targets
    assert (row.verdict, row.after.n) == ("undecided", 200)
    with pytest.raises(fe.InputError, match=r"--patience.*20"):
        fe.rebalance(start, patience=21, **arguments)


def test_a_changed_rule_has_its_reason_among_the_edits(edition):
    (rule,) = (change for change in edition.summary.changes() if change.kind == "rule")
    assert rule.why == "For the goal on rounds with no turn for someone."


def test_a_card_that_no_rule_cures_changes_no_rule():
    """A second round would make the monster matter less, but it would still decide most games."""
    start = SMALL.changed({"cards.Conformity.points": 5000, "goals.strongest_card": "<= 40%"})
    found = fe.rebalance(start, change="rules.rounds_per_game=2", seed=10, **QUICK).summary
    assert (found.edits, found.met) == ([], False)


def test_a_joker_may_be_weakened_by_a_larger_number_but_a_penalty_card_may_not():
    def weakened_by(name):
        ideas = card_ideas(PRINTED_BY_NAME[name])
        return {
            idea.settings["points"] for idea in ideas if idea.pull == WEAKER and "points" in idea.settings
        }

    assert max(weakened_by("Joker")) > 50
    assert max(weakened_by("Conformity")) < 300


def test_one_bar_runs_through_the_whole_search():
    drawn = []
    with watched(lambda label, share: drawn.append((label, share))):
        fe.rebalance(MONSTERS, seed=11, **QUICK | {"games": 300})
    labels, shares = zip(*drawn, strict=True)
    assert list(shares) == sorted(shares)
    assert (shares[0], shares[-1]) == (0, pytest.approx(1))
    assert {"Weighing and mending, pass 1", "Confirming on fresh deals"} <= set(labels)
