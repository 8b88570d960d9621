"""The study's answer and its faults, from made-up intervals."""

from types import SimpleNamespace

import pytest
from made_up_claims import POLICIES, claim
from msgspec.structs import replace

from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.study.conclusions import edition_file
from faceeater.analysis.study.headlines import Topic, measure_topic
from faceeater.analysis.study.page.edition import _is_blameless
from faceeater.analysis.study.summary import AtSize
from faceeater.analysis.study.table_sizes import figure_by_size, goal_by_size, where_it_holds
from faceeater.analysis.study.verdict import answer_for_changes, overall_answer
from faceeater.analysis.tally.worth import Worth
from faceeater.simcore.scenario.goals import Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate


def near(value, reach=0.001):
    return Estimate(value, value - reach, value + reach, 5000)


def measured(key, *values, **sample):
    return measure_topic(claim(key, *values, **sample))


@pytest.mark.parametrize(
    ("found", "title"),
    [
        (
            [measured("no_turn", 0.2, 0.4), measured("void", 0.01, 0.1)],
            "Not yet: it has two faults",
        ),
        ([measured("no_turn", 0.05, 0.05), measured("void", 0.01, 0.1)], "That depends on the table"),
        ([measured("void", 0.05, 0.1)], "Not for everyone"),
        ([measured("no_turn", 0.05, 0.05), measured("void", 0.05, 0.01)], "No fault is shown, but 1 of 2"),
        ([measured("no_turn", 0.05, 0.05), measured("power_card_points", 0.9, 0.9)], "Yes"),
        ([measured("no_turn", 0.05, 0.05, games=10)], "Too few games"),
    ],
)
def test_the_overall_answer(found, title):
    assert overall_answer(found, POLICIES).title.startswith(title)


@pytest.mark.parametrize(
    ("origins", "undecided", "title"),
    [
        ([("new", False), ("inherited", False)], [], "Not yet: your changes bring in one fault"),
        (
            [("new", False), ("inherited", True)],
            [],
            "Not yet: your changes bring in one fault and make one fault worse",
        ),
        ([("inherited", False)] * 2, [], "Your changes do no harm. The game inherits two faults"),
        (
            [("inherited", False)],
            ["Ogre"],
            "Too few games to say whether your card is sound",
        ),
        ([], [], "Yes, by all 2 goals, whoever is playing"),
    ],
)
def test_a_changed_game_is_not_failed_for_the_printed_games_faults(origins, undecided, title):
    missed = measured("no_turn", 0.2, 0.4)
    found = [measured("void", 0.01, 0.01), measured("stalled", 0.01, 0.01)]
    found += [
        Topic(
            missed.finding, missed.headline, missed.status, replace(missed.fault, origin=origin, worse=worse)
        )
        for origin, worse in origins
    ]
    cards = SimpleNamespace(with_verdict=lambda verdict: ["Plague", *undecided], designed=["Ogre"])
    parts = SimpleNamespace(cards=cards, runs=POLICIES, faults=[], scenario=Scenario())
    assert answer_for_changes(found, parts).title == title


def test_a_card_is_held_to_each_sizes_own_line():
    """The line is a fifth of a fair chance: 10 pp at two players, 6.7 at three, 5 at four and 4 at five."""

    def table(players):
        worths = {"Plague": near(0.066, 0.003), "Terminator": near(0.3)}
        cards = {
            name: Worth(worth=each, worth_points=near(0), worth_by_round=[]) for name, each in worths.items()
        }
        return Measured(Scenario(players=players), {}, cards)

    tables = {players: [table(players)] for players in (2, 3, 4, 5)}
    found = goal_by_size(tables, Goals(), "strongest_card", "missed", "Plague")
    assert {players: at.holds for players, at in found.items()} == {2: False, 3: None, 4: True, 5: True}
    assert (
        where_it_holds(found) == "The finding holds at 4 and 5 players, and not at 2; at 3 it is undecided."
    )


def test_a_figure_with_no_goal_holds_where_it_is_much_the_same():
    found = figure_by_size({2: near(0.1), 3: near(0.3), 4: near(0.4), 5: near(0.45)}, 4)
    assert [at.holds for at in found.values()] == [False, None, True, True]
    assert where_it_holds(dict.fromkeys(range(2, 7), AtSize(near(0), True))).endswith("at 2 to 6 players.")


@pytest.mark.parametrize(
    ("source", "file"),
    [
        (None, "edition.toml"),
        ("mine.toml", "edition.toml"),
        ("a/edition.toml", "edition-2.toml"),
        ("Edition-9.toml", "edition-10.toml"),
    ],
)
def test_an_edition_never_takes_the_name_of_the_file_that_was_studied(source, file):
    assert edition_file(source) == file


def test_a_few_undecided_cards_are_named():
    cards = SimpleNamespace(with_verdict=lambda verdict: ["Plague"], designed=["Plague", "Cancel"])
    parts = SimpleNamespace(cards=cards, runs=POLICIES, faults=[], scenario=Scenario())
    title = answer_for_changes([measured("void", 0.01, 0.01)], parts).title
    assert title == "No harm is shown, but Plague is undecided"


@pytest.mark.parametrize(
    ("verdict", "is_pushed"), [("sound", True), ("undecided", True), ("too strong", False)]
)
def test_an_edit_does_not_blame_a_card_that_the_study_does_not(verdict, is_pushed):
    parts = SimpleNamespace(
        search=SimpleNamespace(reasons=[SimpleNamespace(card="Plague")]),
        cards=SimpleNamespace(verdicts={"Plague": SimpleNamespace(verdict=verdict)}),
    )
    assert _is_blameless(SimpleNamespace(name="Plague"), parts) == is_pushed
