"""A card's price: the search on made-up curves, and the command on a small game."""

import json
import shlex

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.analysis.impact.price import pick_value
from faceeater.cli.main import main
from faceeater.simcore.scenario.goals import Goal
from faceeater.simcore.stats.estimates import Estimate

AIM = Goal("aim", 0.02, 0.03)
CARD = "Minus 50 Points"
SMALL = {
    "cards": {card.name: {"copies": 0} for card in fe.Scenario().cards if card.is_power}
    | {CARD: {"copies": 4}},
    "rules": {"rounds_per_game": 1},
}
OWN_TABLE = {"also_under": "none", "games": 3000, "seed": 1}


def curve(worths, reach=0.2):
    """From worths in pp, by value."""
    return {at: Estimate(pp / 100, (pp - reach) / 100, (pp + reach) / 100, 1000) for at, pp in worths.items()}


@pytest.mark.parametrize(
    ("worths", "picked"),
    [
        ({0: 0, 1000: 5}, 500),
        ({0: 0, 1000: 8}, 300),
        ({-100: 1, -900: 9}, -250),
        ({1: 1, 4: 4.6}, 2),
        ({0: 0, 10**8: 5}, 5 * 10**7),
        ({100: 5, 800: 5, 900: 0}, 850),
        ({"leader": 4, "target": 2.4}, "target"),
        ({100: 1, 200: 1.9}, 200),  # its interval reaches the aim
        ({100: 1, 200: 1.7}, None),
        ({1: 1, 2: 4}, None),
    ],
)
def test_the_value_tried_is_round_and_near_the_middle_of_the_aim(worths, picked):
    assert pick_value(AIM, curve(worths), curve(worths)) == picked


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-2000, 2000), st.integers(50, 5000), st.floats(-3, 1.5), st.floats(3.5, 12))
def test_on_a_straight_line_the_first_value_tried_meets_the_aim(start, span, first, last):
    line = curve({start: first, start + span: last})
    assert 2 - 1e-9 <= first + (last - first) * (pick_value(AIM, line, line) - start) / span <= 3 + 1e-9


@pytest.fixture(scope="module")
def priced():
    return fe.impact(SMALL, card=CARD, vary="points=-1,-40,-400", aim="5%..9%", **OWN_TABLE)


def test_a_larger_reward_is_worth_more_and_its_price_holds_on_another_seed(priced):
    low, middle, high = (point["worth"] for point in priced.data["curve"])
    assert low["high"] < middle["low"] < middle["high"] < high["low"]
    price = priced.data["price"]
    assert f"Set points to {price}, and {CARD} is worth 5 to 9 pp" in str(priced)
    again = fe.impact(
        SMALL, set={f"cards.{CARD}.points": price}, quick=True, also_under="none", games=20_000, seed=99
    )
    assert 0.05 < again.summary.cards[0].worth.value < 0.09


def test_its_command_and_its_folder_give_the_same_price(priced, tmp_path):
    again = CliRunner().invoke(main, [*shlex.split(priced.data["command"])[1:], "--json", "--out", tmp_path])
    assert json.loads(again.stdout) == priced.to_dict() == fe.load(tmp_path).to_dict()


def test_it_says_so_when_no_value_meets_the_aim():
    result = fe.impact(SMALL, card=CARD, vary={"points": [-20, -10]}, aim=(0.4, 0.5), **OWN_TABLE)
    assert result.data["price"] is None
    assert f"No value of points from -20 to -10 makes {CARD} worth 40 to 50 pp" in str(result)


def test_a_cliff_is_named_and_no_price_is_made_up_on_it():
    """The card pays in full until it may no longer be played at all."""
    prize = {
        "numbers": {"last": 1},
        "only_if": "round <= last",
        "effects": [{"do": "score", "who": "me", "points": -900}],
    }
    scenario = SMALL | {"cards": SMALL["cards"] | {"Prize": prize}}
    result = fe.impact(scenario, card="Prize", vary="last=0,1", aim="20%..25%", **OWN_TABLE | {"games": 1500})
    never, always = result.summary.curve
    assert (never.played.value, result.summary.price) == (0, None)
    assert never.worth.high < 0.2 < 0.25 < always.worth.low
    assert "There is a cliff" in str(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"card": None}, "one number of one card"),
        ({"card": ["Annihilator", "Cancel"]}, "one number of one card"),
        ({"vary": ["points=1,2", "copies=1,2"]}, "one number of one card"),
        ({"vary": "points=100,100"}, "2 to 20 different values"),
        ({"vary": "pionts=100,200"}, "points"),
        ({"vary": "points=100,lots"}, "lots"),
        ({"vary": "copies=0,1"}, "Leave that value out"),
        ({"vary": "players=2,3"}, "--players"),
        ({"vary": None}, "say which number to price"),
        ({"aim": "3%..2%"}, "2%..3%"),
        ({"aim": "2%"}, "2%..3%"),
        ({"aim": "<= 2%"}, "2%..3%"),
        ({"aim": "2..3"}, "2%..3%"),
        ({"banned_games": 100}, "worth alone"),
    ],
)
def test_bad_input_is_refused_with_the_fix(options, message):
    with pytest.raises(fe.InputError, match=message):
        fe.impact(**{"card": "Annihilator", "vary": "points=100,200", "aim": "2%..3%", "games": 10} | options)
