"""The verdict that opens a comparison, on editions whose faults were planted."""

import shlex

import pytest

import faceeater as fe
from faceeater.reports.document import Points, Step, Table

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
    assert [(row[0], row[-1]) for row in edits.rows] == [("Extinction", ""), ("Doomsday", "For drama.")]


def test_a_fault_that_grows_is_worse():
    title, lists, _ = opening({"cards": {"Extinction": {"copies": 6}}}, card_games=0)
    assert title.startswith("“Mine” is worse") and lists["Worse"].startswith("Void games: from")


def test_the_same_game_is_neither():
    title, lists, _ = opening({}, card_games=0)
    assert "not shown to be better or worse" in title
    assert "Better" not in lists and lists["Worse"] == "Nothing is shown to be."


@pytest.mark.parametrize(("values", "best"), [([6, 0], "cards.Extinction.copies=0"), ([5, 6], None)])
def test_a_grid_goes_on_with_the_variant_that_meets_more_goals(values, best):
    lenient = {"goals.void": "<= 2%", "goals.early_leader_wins": "any"}
    grid = fe.compare(vary={"cards.Extinction.copies": values}, games=1000, seed=1, set=lenient).document()
    studies = [
        shlex.split(b.command) for b in grid.blocks() if isinstance(b, Step) and " study " in b.command
    ]
    assert isinstance(grid.opening[0].blocks[0], Table)
    assert [best in words and "goals.void=<= 2%" in words for words in studies] == ([True] if best else [])
