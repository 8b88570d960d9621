"""`faceeater judge` and `fe.judge`."""

import json
import tomllib

import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.cli.main import main

SET_UP = """
players = 3
scores = [10, 20, 30]
hands = [["Annihilator", "7r", "Joker"], ["Cancel", "Reverse Penalty", "Kb"], ["2y", "Double FaceEater"]]
melds = [[], ["8r 8g 8b"], []]
"""
LANDS = 'steps = [{ seat = 1, play = "Annihilator", on = 2 }]\n'
REFUSED = 'steps = [{ seat = 1, play = "Annihilator", on = 2 }, { seat = 2, answer = "Reverse Penalty" }]\n'


@pytest.fixture
def judge(tmp_path):
    def run(text, *arguments):
        (tmp_path / "table.toml").write_text(text)
        return CliRunner().invoke(main, ["judge", str(tmp_path / "table.toml"), *arguments])

    return run


def test_json_of_a_legal_situation(judge):
    result = judge(SET_UP + LANDS, "--json")
    verdict = json.loads(result.stdout)
    expected = {"legal": True, "scores": [10, 270, 30], "hand_sizes": [2, 3, 2], "turn": 1, "ending": None}
    assert result.exit_code == 0
    assert verdict.items() >= expected.items()
    assert verdict == fe.judge(tomllib.loads(SET_UP + LANDS)).to_dict()


def test_words_give_the_move_its_cost_and_the_scores(judge):
    words = judge(SET_UP + LANDS).stdout
    assert "Seat 1 plays Annihilator on seat 2." in words
    assert "Seat 2 scores +250 for Annihilator; total 270." in words
    assert "seat 1: 10, seat 2: 270, seat 3: 30" in words


def test_an_illegal_step_exits_1_with_the_rule(judge):
    result = judge(SET_UP + REFUSED, "--json")
    verdict = json.loads(result.stdout)
    assert (result.exit_code, verdict["legal"], verdict["step"]) == (1, False, 2)
    assert "Reverse Penalty" in verdict["reason"]
    assert f"Step 2 is illegal. {verdict['reason']}" in judge(SET_UP + REFUSED).stdout


def test_bad_input_exits_2(judge):
    result = judge(SET_UP.replace("Annihilator", "Anihilator"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert 'Did you mean "Annihilator"?' in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SET_UP + 'steps = [{ seat = 1, play = "Annihilator" }]', "could be played on seat 2 or 3"),
        (SET_UP.replace("8r 8g 8b", "8r 9g Qb"), "cannot be on the table"),
    ],
)
def test_an_unclear_step_or_impossible_meld_is_bad_input(judge, text, message):
    result = judge(text)
    assert result.exit_code == 2
    assert message in result.stderr


def test_set_changes_the_rules(judge):
    result = judge(SET_UP + LANDS, "--json", "--set", "cards.Annihilator.points_if_down=5")
    assert json.loads(result.stdout)["scores"] == [10, 25, 30]


def test_a_missed_expectation_exits_1(judge):
    assert judge(SET_UP + LANDS + "expect = { scores = [10, 270, 30] }").exit_code == 0
    result = judge(SET_UP + LANDS + "expect = { scores = [10, 520, 30] }")
    assert result.exit_code == 1
    assert "Expected scores = [10, 520, 30], but got [10, 270, 30]." in result.stdout


def test_cases_are_judged_together_or_alone(judge):
    text = f"{SET_UP}[[case]]\n{LANDS}[[case]]\n{REFUSED}"
    both = json.loads(judge(text, "--json").stdout)
    assert (both["legal"], [case["legal"] for case in both["cases"]]) == (False, [True, False])
    assert [judge(text, "--case", number).exit_code for number in "123"] == [0, 1, 2]


def test_a_title_stays_text(judge):
    assert "[bold]Who is right?[/]" in judge('title = "[bold]Who is right?[/]"' + SET_UP + LANDS).stdout


def test_the_events_are_a_table():
    events = fe.judge(tomllib.loads(SET_UP + LANDS)).table("events")
    assert events.filter(event="score").select("seat", "points", "card").rows() == [(2, 250, "Annihilator")]


@pytest.mark.parametrize(
    ("hands", "steps", "told"),
    [
        (
            [["Mutation", "Kr", "Kg", "Ar", "2b"], ["Kb"]],
            [{"seat": 1, "meld": ["Ar Kr Kg"], "with": ["Mutation"]}],
            "a set of Ks: Ar Kr Kg, with Ar as K.",
        ),
        (
            [["Alien Abduction", "Alien Probe", "Kr"], ["Kb"]],
            [{"seat": 1, "play": "Alien Abduction", "with": ["Alien Probe"]}],
            "Seat 2 scores +500 for Alien Invasion",
        ),
        (
            [["Take 200 Points", "Take 100 Points", "Kr"], ["YMBJ", "Kb"]],
            [
                {"seat": 1, "play": "Take 200 Points", "on": 2, "with": ["Take 100 Points"]},
                {"seat": 2, "answer": "YMBJ"},
            ],
            "answers seat 1's combination with You Must Be Joking.\n      Stopped: seat 1's combination.",
        ),
    ],
)
def test_the_story_names_what_really_acted(hands, steps, told):
    assert told in fe.judge({"hands": hands, "steps": steps}).to_dict()["story"]


DOWN = {"melds": [["8r 8g 8b"], [], []]}
GOES_OUT = {"seat": 1, "discard": "2r"}


@pytest.mark.parametrize(
    ("situation", "told"),
    [
        (
            {
                "hands": [["Politician", "Kr"], ["YMBJ"], ["Kb"]],
                "steps": [{"seat": 1, "play": "Politician"}, {"seat": 2, "answer": "YMBJ"}],
            },
            "Stopped in part: seat 1's Politician, by seat 2's You Must Be Joking.\n      Seat 3 scores",
        ),
        (
            {"hands": [["Soul-Snatcher"], ["Kb"]], "steps": [{"seat": 1, "play": "Soul-Snatcher"}]},
            "The totals are equal, so the swap changes nothing.",
        ),
        (
            DOWN
            | {
                "hands": [["2r"], ["Take 5 Cards"], ["Kb"]],
                "deck": ["3r 4g 5b 6y Kg"],
                "steps": [GOES_OUT, {"seat": 2, "play": "Take 5 Cards", "on": 1}],
            },
            "3r 4g 5b 6y Kg.\n      Seat 1's going out is foiled.",
        ),
        (
            DOWN
            | {
                "hands": [["2r"], ["Last Chance"], ["Kb"]],
                "steps": [GOES_OUT, {"seat": 2, "play": "Last Chance"}],
            },
            "Seat 1's going out is foiled.\n  Seat 2's turn.",
        ),
    ],
)
def test_the_story_says_how_an_exchange_came_out(situation, told):
    assert told in fe.judge(situation).to_dict()["story"]


def test_the_story_stops_at_an_illegal_step():
    steps = [GOES_OUT, {"seat": 2, "play": "Cancel"}]
    story = str(fe.judge(DOWN | {"hands": [["2r"], ["Cancel"], ["Kb"]], "steps": steps}))
    assert story.strip().startswith("Seat 1 declares out.\nStep 2 is illegal.")


@pytest.mark.parametrize(
    ("meld", "down", "reason"),
    [
        ("2b 3b 4b 5r", [], "2b 3b 4b 5r is a straight of 4, not a run: a run is all of one colour."),
        ("2b 3b 4b 5r as run from 2b", [], "2b 3b 4b 5r is a straight, not a run"),
        ("2b 3b 4b", [], '2b 3b 4b is a run of 3; the call is "one run of four'),
        ("2b", [], "One card is no meld"),
        ("2b", ["8r 9r 10r Jr"], "needs at least three cards. As a lay-off, 2b does not fit"),
        ("Joker as 7, 2b 3b 4b", [], "stand for what the step says"),
    ],
)
def test_a_refused_meld_gets_its_own_reason(meld, down, reason):
    situation = {"call": "one run of four", "hands": [["2b 3b 4b 5r Joker Kg"], ["Kb"]], "melds": [down, []]}
    assert reason in fe.judge(situation | {"steps": [{"seat": 1, "meld": meld}]}).to_dict()["reason"]


def test_the_story_tells_composed_cards_and_house_rules():
    situation = {
        "cards": {
            "Spy": {"modes": {"look": {"effects": [{"do": "peek", "who": "target"}]}}},
            "Storm": {"effects": [{"do": "score", "who": "opponents", "points": 50}]},
            "Cloak": {
                "timing": "answer",
                "effects": [{"do": "stop"}, {"do": "shield", "who": "me", "turns": 1}],
            },
        },
        "house_rules": {
            "Toll": {
                "when": "turn_start",
                "effects": [
                    {"do": "take", "from": "right", "cards": 1},
                    {"do": "afflict", "who": "me", "points": 5},
                ],
            }
        },
        "hands": [["Spy", "Storm", "2r"], ["Cloak"], ["Kb"]],
        "deck": ["3r 4r"],
        "steps": [
            {"seat": 1, "play": "Spy", "on": 3},
            {"seat": 1, "play": "Storm"},
            {"seat": 2, "answer": "Cloak"},
            {"end_turn": True},
        ],
    }
    assert [line.strip() for line in str(fe.judge(situation)).splitlines()[:-3]] == [
        "Seat 1 plays Spy as look on seat 3.",
        "Seat 1 sees seat 3's hand: Kb.",
        "Seat 1 plays Storm.",
        "Seat 2 answers seat 1's Storm with Cloak.",
        "Stopped in part: seat 1's Storm, by seat 2's Cloak.",
        "Seat 3 scores +50 for Storm; total 50.",
        "Seat 2 is shielded from attack.",
        "Seat 2's turn.",
        "House rule: Toll.",
        "The house rule moves 2r from seat 1 to seat 2.",
        "Seat 2 is afflicted by the house rule.",
        "Seat 2 draws 3r 4r.",
    ]
