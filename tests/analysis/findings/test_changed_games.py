"""What documents make of a game that differs from the printed one."""

import re

import pytest

import faceeater as fe
from faceeater.analysis.findings.edits import in_brief, own_changes
from faceeater.simcore.game.calls import DEFAULT_CALL
from faceeater.simcore.scenario.printed import printed_game

TITLES = {"cards.Terminator.title": "Terminator II", "cards.Extinction.title": "Meteor"}
MANY_JOKERS = {
    "cards": {"Joker": {"copies": 30}},
    "rules": {"hand_size": 26},
    "calls": "two sets of thirteen",
}


@pytest.mark.parametrize(
    ("command", "options"),
    [(fe.simulate, {}), (fe.compare, {"vary": {"cards.Terminator.copies": [0, 3]}})],
    ids=["simulate", "compare"],
)
def test_a_measure_gives_a_cards_title(command, options):
    text = command(set=TITLES, games=150, seed=1, workers=1, **options).text(detail=True)
    assert "Rounds ended by Terminator II " in text and "Rounds ended by Meteor" in text
    assert not re.findall(r"(?:by|from) (?:Extinction|Terminator(?! II))|II II", text)


def test_a_call_that_only_the_changed_deck_allows_is_one_of_the_changes(capsys):
    scenario = fe.Scenario(**MANY_JOKERS)
    with pytest.raises(fe.InputError, match="can never be met"):
        fe.Scenario(calls=scenario.calls)
    assert [call.text for call in printed_game(scenario).calls] == [DEFAULT_CALL]
    assert "Calls" in [change.name for change in own_changes(scenario)]
    assert (
        "Joker"
        in fe.impact(scenario, quick=True, also_under="learned", adapt=16, games=2, seed=1, workers=1).text()
    )
    assert capsys.readouterr().err.count("learned first trains on your changes") == 1


def test_a_ruling_is_named_in_words_and_not_by_the_initials_in_its_key():
    scenario = fe.Scenario(rulings={"ymbj_stops_ymbj": False}, rules={"hand_size": 11})
    said = in_brief(own_changes(scenario), scenario)
    assert "a ruling on You Must Be Joking" in said and "the rule on hand size" in said
    assert "ymbj" not in said
