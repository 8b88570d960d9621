"""Where a fault comes from, on made-up figures. At four players the lines for cards are 0.5 and 5 pp."""

import pytest

import faceeater as fe
from faceeater.analysis.goals.faults import CURED, INHERITED, NEW, find_faults, with_origins
from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.tally.worth import Worth
from faceeater.simcore.scenario.goals import Goals
from faceeater.simcore.stats.estimates import Estimate

PRINTED = fe.Scenario()
EXPANDED = PRINTED.changed({"cards.Ogre.like": "Plague"})


def near(pp, reach=0.05):
    return Estimate(pp / 100, (pp - reach) / 100, (pp + reach) / 100, 10_000)


def table(game=PRINTED, cards=None, **measures):
    worths = {
        name: Worth(worth=near(pp), worth_points=near(0), worth_by_round=[])
        for name, pp in (cards or {}).items()
    }
    return Measured(game, measures, worths)


def origins(tables, before):
    return {(f.goal, f.card): (f.origin, f.is_harm) for f in find_faults(Goals(), tables, before)}


@pytest.mark.parametrize(
    ("before", "after", "found"),
    [
        (near(5), near(20), (NEW, True)),
        (near(9.8), near(10.2), (NEW, True)),
        (near(10, 1), near(20), (NEW, True)),
        (near(10, 1), near(10.5), (INHERITED, False)),
        (near(20), near(20.5), (INHERITED, False)),
        (near(20), near(15), (INHERITED, False)),
        (near(20), near(30), (INHERITED, True)),
        (near(20), near(5), (CURED, False)),
        (near(20), near(10, 1), None),
        (near(10, 1), near(5), None),
    ],
)
def test_a_measure_whose_goal_is_at_most_a_tenth(before, after, found):
    assert origins([table(no_turn=after)], [table(no_turn=before)]).get(("no_turn", None)) == found


def test_each_card_has_an_origin_of_its_own():
    before = {"Terminator": 12, "Rejuvenator": 7, "Plague": 3, "Cancel": 0, "Soul-Snatcher": 9}
    after = {"Terminator": 12, "Rejuvenator": 3, "Plague": 0, "Cancel": 0, "Ogre": 7}
    assert origins([table(EXPANDED, after)], [table(cards=before)]) == {
        ("strongest_card", "Terminator"): (INHERITED, False),
        ("strongest_card", "Ogre"): (NEW, True),
        ("strongest_card", "Rejuvenator"): (CURED, False),
        ("strongest_card", "Soul-Snatcher"): (CURED, False),
        ("weakest_card", "Plague"): (NEW, True),
        ("weakest_card", "Cancel"): (INHERITED, False),
    }


def test_a_fault_that_spreads_to_another_table_is_made_worse():
    def tables(*shares):
        games = (PRINTED, PRINTED.changed({"policies": "casual"}))
        return [table(game, void=near(pp)) for game, pp in zip(games, shares, strict=True)]

    assert origins(tables(8, 8), tables(8, 1)) == {("void", None): (INHERITED, True)}
    assert origins(tables(8, 1), tables(8, 1)) == {("void", None): (INHERITED, False)}


def test_with_nothing_to_set_it_against_a_fault_has_no_origin():
    tables = [table(cards={"Terminator": 12}, no_turn=near(20))]
    assert set(origins(tables, []).values()) == {(None, False)}
    assert origins(tables, [table(no_turn=near(20))])["strongest_card", "Terminator"] == (None, False)


@pytest.mark.parametrize(("ogre", "origin"), [(7, INHERITED), (20, NEW)])
def test_a_goal_about_cards_has_the_origin_of_the_card_that_it_names(ogre, origin):
    tables = [table(EXPANDED, {"Terminator": 12, "Ogre": ogre}, void=near(1))]
    rows = with_origins(Goals(), tables, [table(cards={"Terminator": 12}, void=near(1))])
    assert {row.goal: row.origin for row in rows} == {
        "strongest_card": origin,
        "weakest_card": None,
        "void": None,
    }
