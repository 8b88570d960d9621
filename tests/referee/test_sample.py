"""A seeded sample of the long sweep."""

from collections import Counter

import pytest
from tabletop import MOMENTS

from referee.coverage import PARTS
from referee.sweep import GAMES_PER_CASE, check_case

CASES_PER_TEST = 20


@pytest.mark.parametrize("first", range(0, 100, CASES_PER_TEST))
def test_the_referee_agrees_with_the_engine(first):
    for case in range(first, first + CASES_PER_TEST):
        objections, tally = check_case(case)
        assert objections == []
        assert tally["games agreed"] == GAMES_PER_CASE


@pytest.mark.parametrize("first", range(0, 40, CASES_PER_TEST))
def test_it_agrees_on_designs_in_the_card_language(first):
    judged = Counter()
    for case in range(first, first + CASES_PER_TEST):
        objections, tally = check_case(case, "designed")
        assert objections == []
        judged += tally
    assert judged["games agreed"] == CASES_PER_TEST * GAMES_PER_CASE
    assert all(
        judged[what]
        for what in ("composed plays", "composed answers", "extra effects", "house rules at turn_start")
    )


RARE = {
    6020: "Not a Chance on an invader's own share",
    7143: "Time Warp on two shares of one group attack",
    10630: "You Must Be Joking on a stolen part beside another's penalty",
    15922: "two Take Cards flipped together",
}


@pytest.mark.parametrize("case", RARE, ids=RARE.values())
def test_it_agrees_on_rare_exchanges(case):
    assert check_case(case)[0] == []


def test_it_agrees_where_composed_cards_meet_many_answers():
    judged = Counter()
    for case in range(30):
        objections, tally = check_case(case, "crossed")
        assert objections == []
        judged += tally
    assert judged["combinations with a composed card"] and judged["Time Warps with a composed card"]


def test_it_agrees_on_the_other_parts_of_the_language():
    judged = Counter()
    for case in range(25):
        objections, tally = check_case(case, "tabletop")
        assert objections == []
        judged += tally
    assert all(judged[part, "answered"] for part in PARTS)
    assert all(judged["roll", met] for met in ("reversed", "for two"))
    for when in {*MOMENTS, "drawn", "dealt"} - {"always"}:
        assert judged[f"rules in play at {when}"] or judged[f"house rules at {when}"], when
    assert judged["attacks parried"] and judged["moves that met an `always` rule"]
    assert judged["cards that came in the order given"] and judged["cards that stayed for another round"]
    assert judged["points in hand worked out"] and judged["turns ended too early to go out"]
