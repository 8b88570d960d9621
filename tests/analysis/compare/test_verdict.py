"""The verdict that opens a comparison, on editions whose faults were planted."""

import dataclasses
import shlex

import pytest
from msgspec.structs import replace

import faceeater as fe
from faceeater.analysis.compare.document import compare_document
from faceeater.reports.document import Points, Step, Table
from faceeater.simcore.stats.estimates import Estimate

NO_VOID = {"Extinction": {"copies": 0}}
MONSTER = {
    "title": "Doomsday",
    "why": "For drama.",
    "effects": [{"do": "score", "who": "opponents", "points": 9000}],
}
STRICT = {"goals.void": "<= 2%"}


def opening(edition, **options):
    document = fe.compare(
        variants={"name": "Mine", **edition}, games=1500, seed=1, set=STRICT, **options
    ).document()
    verdict, edits, *_ = document.opening
    lists = {block.label: " ".join(block.points) for block in verdict.blocks if isinstance(block, Points)}
    return verdict.title, lists, edits.blocks[0]


def test_an_edition_that_cures_a_fault_is_better_by_that_goal():
    title, lists, _ = opening({"cards": NO_VOID}, card_games=0)
    assert title == "“Mine” is better, by 1 goal, and no new fault shows"
    assert lists["Better"].startswith("Void games") and "no turn" in lists["Not mended"]


def test_a_new_card_that_is_too_strong_is_named_by_its_title_and_inherited_faults_are_not_laid_to_it():
    title, lists, edits = opening({"cards": NO_VOID | {"m1": MONSTER}})
    assert title == "“Mine” is better in some ways, and worse in others"
    assert "Doomsday" in lists["Worse"].partition(".")[0] and "no turn" in lists["Not mended"]
    assert lists["New cards"].startswith("Doomsday is worth +")
    assert [(row[0], row[-1]) for row in edits.rows] == [("Extinction", ""), ("Doomsday", "For drama.")]


def test_a_fault_that_grows_is_worse():
    title, lists, _ = opening({"cards": {"Extinction": {"copies": 6}}}, card_games=0)
    assert title.startswith("“Mine” is worse") and lists["Worse"].startswith("Void games: from")


def test_the_same_game_is_neither():
    title, lists, _ = opening({}, card_games=0)
    assert "not shown to be better or worse" in title
    assert "Better" not in lists and lists["Worse"] == "Nothing, as far as these games show."


@pytest.mark.parametrize(("values", "best"), [([6, 0], "cards.Extinction.copies=0"), ([5, 6], None)])
def test_a_grid_goes_on_with_the_variant_that_meets_more_goals(values, best):
    lenient = {"goals.void": "<= 2%", "goals.early_leader_wins": "any"}
    grid = fe.compare(vary={"cards.Extinction.copies": values}, games=1000, seed=1, set=lenient).document()
    studies = [
        shlex.split(b.command) for b in grid.blocks() if isinstance(b, Step) and " study " in b.command
    ]
    assert isinstance(grid.opening[0].blocks[-1], Table)
    assert [best in words and "goals.void=<= 2%" in words for words in studies] == ([True] if best else [])


@pytest.fixture(scope="module")
def more_void():
    mine = {"name": "Mine", "cards": {"Extinction": {"copies": 2}}}
    return fe.compare(variants=mine, games=1500, seed=1, card_games=100, adapt=0).summary


def test_a_goal_reads_as_its_measure_does(more_void):
    (void,) = (row for row in more_void.goals if row.goal == "void")
    assert void.reading.value == more_void.variants[0].measures["void"].value


def test_a_sure_move_the_wrong_way_is_worse_even_if_no_fault_is_laid_to_it(more_void):
    excused = [replace(fault, origin="inherited", worse=False) for fault in more_void.faults]
    verdict = compare_document(replace(more_void, faults=excused)).opening[0]
    assert verdict.title.startswith("“Mine” is worse")


def test_a_goal_that_is_newly_missed_is_told_with_its_earlier_figure(more_void):
    unmoved = replace(
        more_void.variants[0],
        differences={
            key: dataclasses.replace(change, verdict="undecided")
            for key, change in more_void.variants[0].differences.items()
        },
    )
    data = replace(
        more_void,
        variants=[unmoved],
        faults=[replace(f, origin="inherited", worse=False) for f in more_void.faults if f.goal == "void"],
        goals_before=[replace(row, status="undecided") for row in more_void.goals_before],
    )
    verdict = compare_document(data).opening[0]
    assert verdict.title == "“Mine” may be worse, by 1 goal"
    assert verdict.blocks[0].points[0].startswith("Void games: from ")


def test_the_player_that_is_to_adapt_is_allowed_to(more_void):
    (step,) = (b for b in compare_document(more_void).blocks() if "adapts" in getattr(b, "label", ""))
    assert "--policy learned" in step.command and "--adapt" not in step.command


def test_a_variant_does_not_win_by_leaving_a_fault_undecided():
    data = fe.compare(
        vary={"cards.Extinction.copies": [0]}, games=400, seed=1, set=STRICT, call="one set of three"
    ).summary
    vague = data.variants[0].measures | {"void": Estimate(0.02, 0.01, 0.03, 400)}
    variants = [replace(data.variants[0], name=name, measures=vague) for name in "ab"]
    document = compare_document(replace(data, variants=variants, effects=()))
    assert document.opening[0].title == "No variant is shown to beat the baseline"
    assert "void games" in document.unsettled.label
    assert document.facts["Baseline"] == "the printed game with your call"


def test_a_goal_that_is_read_at_another_table_size_says_so_and_is_set_beside_that_size():
    """Seven rounds take over an hour, and longest at the largest table."""
    mine = {"name": "Mine", "goals": {"players": [4, 2, 6]}, "rules": {"rounds_per_game": 7}}
    result = fe.compare(variants=mine, games=200, card_games=200, seed=1, adapt=0)
    document = result.document()
    assert document.facts["Players"] == "4 (goals at 2, 4 or 6)"
    assert "Minutes per game at 6 players: from " in result.text()
    goals = next(b for b in document.blocks() if isinstance(b, Table) and b.name == "goals")
    (row,) = (row for row in goals.rows if row[0] == "Minutes per game")
    assert (row[3], row[5]) == ("met at every size; shown at 6", "missed at 6 players")


def test_a_comparison_of_calls_opens_with_their_fairness():
    calls = ["one set of three", "one run of four"]
    document = fe.compare(vary={"calls": calls}, games=400, seed=1).document()
    assert "calling" in document.opening[0].title.lower()
    assert document.unsettled.label.startswith("Not settled: whether the call is fair")
