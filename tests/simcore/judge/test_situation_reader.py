"""Situation files: forgiving about spelling, strict about meaning."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.judge.reader import load_cases
from faceeater.simcore.judge.situation import Meld, Step, Verdict

HANDS = [["Annihilator", "7r"], ["Cancel"]]


def read(**keys):
    return load_cases({"hands": HANDS} | keys)[0].situation


def step(entry, **keys):
    return read(steps=[entry], **keys).steps[0]


def test_defaults():
    situation = read()
    assert situation.scenario.players == 2
    assert situation.scenario.calls[0].melds == ((MeldKind.SET, 3),)
    assert (situation.round, situation.turn, situation.scores) == (1, 1, (0, 0))
    assert (situation.melds, situation.steps, situation.deck_size) == (((), ()), (), None)


def test_any_spelling_of_a_card_gives_its_exact_name():
    hands = [["ymbj", "soul snatcher", "10Y", "kb", "D5"], "7r, 8g Take 5 Cards joker double faceeater"]
    assert read(hands=hands).hands == (
        ("You Must Be Joking", "Soul-Snatcher", "10y", "Kb", "Discard 5 Cards"),
        ("7r", "8g", "Take 5 Cards", "Joker", "Double FaceEater"),
    )


@pytest.mark.parametrize(
    ("typed", "mode"),
    [
        ("Cancel a Discard 5 Cards", "Cancel"),
        ("cancel minus score", "Cancel"),
        ("t5", "Take 5 Cards"),
        ("Points", "points"),
        ("alien invasion", "Alien Invasion"),
    ],
)
def test_modes(typed, mode):
    assert step({"seat": 1, "play": "Multi-Shaft", "as": typed}).mode == mode


def test_alien_invasion_may_be_played_by_name():
    assert step({"seat": 1, "play": "Alien Invasion"}) == Step(
        "play", 1, "Alien Abduction", mode="Alien Invasion", together=("Alien Probe",)
    )


@pytest.mark.parametrize(
    ("typed", "meld"),
    [
        (["7r 7g Joker"], Meld(("7r", "7g", "Joker"))),
        ("7r 7g 7b", Meld(("7r", "7g", "7b"))),
        (["7r", "7g", "7b"], Meld(("7r", "7g", "7b"))),
        ([["7r", "7g", "7b"]], Meld(("7r", "7g", "7b"))),
        (["2r 5g 9b as a set of 4s"], Meld(("2r", "5g", "9b"), MeldKind.SET, "4")),
        (["2r 5g 9b as straight from j"], Meld(("2r", "5g", "9b"), MeldKind.STRAIGHT, "J")),
        (["2r 5g 9b as run from 10y"], Meld(("2r", "5g", "9b"), MeldKind.RUN, "10", "y")),
    ],
)
def test_melds(typed, meld):
    assert step({"seat": 1, "meld": typed}) == Step("meld", 1, melds=(meld,))


@pytest.mark.parametrize("written", ["5r Joker as 6r 7r", "5r, Joker=6R, 7r", ["5r", "Joker (6r)", "7r"]])
def test_a_step_may_say_what_a_joker_stands_for(written):
    assert step({"seat": 1, "meld": written}).melds == (Meld(("5r", "Joker", "7r"), said=("", "6r", "")),)


def test_cases_share_the_top_level_keys():
    cases = load_cases({"hands": HANDS, "turn": 2, "case": [{"title": "One"}, {"turn": 1}]})
    assert [(c.number, c.title, c.situation.turn) for c in cases] == [(1, "One", 2), (2, None, 1)]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hands": [["Anihilator"], []]}, 'hands, seat 1: .*Did you mean "Annihilator"'),
        ({"hands": [["Take 200 Pionts"], []]}, 'Did you mean "Take 200 Points"'),
        ({"hands": [["11r"], []]}, "a rank .* and a colour"),
        ({"hands": [["7r 7x"], []]}, '"7x" is no card'),
        ({"hands": [[7], []]}, "a card in quotes"),
        ({"hands": [["7r"]]}, "2 to 6 hands"),
        ({"hands": [["7r", "7r"], ["7r"]]}, '"7r" is named 3 times, but the deck has 2'),
        ({"deck": ["Annihilator"]}, '"Annihilator" is named 2 times'),
        ({"players": 3}, "each of the 3 players, got 2"),
        ({"scores": [0]}, "scores: expected one entry"),
        ({"turn": 3}, "turn: .* from 1 to 2"),
        ({"round": 4}, "round: .* from 1 to 3"),
        ({"stpes": []}, 'Did you mean "steps"'),
        ({"call": ["one set of three", "one run of four"]}, "one call"),
        ({"discards": ["Plague"]}, "under power_pile"),
        ({"power_pile": ["2r"]}, "under discards"),
        ({"melds": [["2r 2g Plague"], []]}, "no meld holds one"),
        ({"deck": ["2r", "3r"], "deck_size": 1}, "deck_size: .* from 2 to 189"),
        ({"future": [["Plague"], []]}, "this is round 1"),
        ({"at_deal": True, "melds": [["2r 2g 2b"], []]}, "before the first turn"),
        ({"rulings": {"ace": "middle"}}, "high_or_low"),
        ({"steps": [{"seat": 1}]}, "step 1: .*exactly one of"),
        ({"steps": [{"seat": 1, "play": "Cancel", "discard": "7r"}]}, "it has play and discard"),
        ({"steps": [{"play": "Cancel"}]}, "who acts"),
        ({"steps": [{"seat": 3, "play": "Cancel"}]}, "step 1: seat"),
        ({"steps": [{"seat": 1, "discard": "7r", "on": 2}]}, '"on" does not go with "discard"'),
        ({"steps": [{"seat": 1, "answer": "Cancel", "to": 1}]}, "no earlier step"),
        ({"steps": [{"end_turn": True}, {"seat": 1, "answer": "Cancel", "to": 2}]}, "step 2: to"),
        ({"steps": [{"end_turn": False}]}, "expected true"),
        ({"steps": [{"seat": 1, "meld": []}]}, "name the cards"),
        ({"steps": [{"seat": 1, "meld": ["2r 3g 9b as run from 5"]}]}, "run from 5r"),
        ({"steps": [{"seat": 1, "negotiate": "switch"}]}, "new victim"),
        ({"steps": [{"seat": 1, "play": "Extinction", "as": "viod"}]}, 'Did you mean "void"'),
        ({"steps": [{"end_turn": True}] * 1001}, "at most 1,000"),
        ({"expect": {"score": [0, 0]}}, 'Did you mean "scores"'),
        ({"case": [{}, {"turn": 9}]}, "case 2: turn"),
        ({"case": []}, "the list is empty"),
    ],
)
def test_bad_input_is_refused_with_its_place(keys, message):
    with pytest.raises(InputError, match=message):
        read(**keys)


def test_errors_name_the_file(tmp_path):
    path = tmp_path / "argument.toml"
    path.write_text("players = 2\n")
    with pytest.raises(InputError, match=r"argument\.toml: .*one hand for each player"):
        load_cases(path)


VERDICT = Verdict(True, None, None, [0, 500], [1, 1], 1, None, [["7r"], ["Cancel"]], [False, True], [])


@pytest.mark.parametrize(
    ("key", "met", "missed"),
    [
        ("scores", [0, 500], [500, 0]),
        ("hand_sizes", [1, 1], [1, 2]),
        ("turn", 1, 2),
        ("ending", "none", "went_out"),
        ("down", [2], []),
        ("holds", [["7r"], []], [["7r", "7r"], []]),
    ],
)
def test_each_expectation_can_be_met_or_missed(key, met, missed):
    cases = load_cases({"hands": HANDS, "case": [{"expect": {key: met}}, {"expect": {key: missed}}]})
    assert [len(case.expectation.misses(VERDICT)) for case in cases] == [0, 1]


def test_an_expected_refusal_is_missed_by_a_legal_verdict():
    (case,) = load_cases({"hands": HANDS, "steps": [{"end_turn": True}], "expect": {"illegal_step": 1}})
    assert case.expectation.misses(VERDICT) == ["Expected step 1 to be illegal, but every step is legal."]


WORDS = st.sampled_from(
    ["7r", "Joker", "Cancel", "7r 7g 7b", "2r as set of 4", "switch", "points", "", " as "]
)
STEP_KEYS = st.sampled_from(
    ["seat", "play", "answer", "meld", "lay_off", "negotiate", "on", "as", "with", "to"]
)
VALUES = st.recursive(
    WORDS | st.integers(-1, 3) | st.booleans() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(STEP_KEYS, inner, max_size=3),
    max_leaves=8,
)
TOP_KEYS = ["hands", "melds", "steps", "deck", "scores", "future", "expect", "case", "title", "deck_size"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.dictionaries(st.sampled_from(TOP_KEYS), VALUES, max_size=2))
def test_any_document_is_read_or_refused(keys):
    try:
        cases = load_cases({"hands": HANDS} | keys)
    except InputError as error:
        assert str(error)
    else:
        assert all(len(case.situation.hands) == case.situation.scenario.players for case in cases)


def test_a_situation_takes_its_game_from_a_scenario_beside_it(tmp_path):
    (tmp_path / "cards.csv").write_text('name,effects\nFine,"score who: target, points: 300"\n')
    (tmp_path / "mine.toml").write_text(
        'players = 5\ncard_list = "cards.csv"\ncalls = ["one run of four"]\nrules.going_out_bonus = -50'
    )
    (path := tmp_path / "check.toml").write_text('scenario = "mine.toml"\nhands = [["Fine"], ["7r"]]')
    scenario = load_cases(path)[0].situation.scenario
    assert (scenario.players, scenario.rules.going_out_bonus, scenario.cards[-1].name) == (2, -50, "Fine")
    assert scenario.calls[0].text.startswith("one run of four")
    with pytest.raises(InputError, match="already given by `scenario`"):
        read(scenario=str(tmp_path / "mine.toml"), rules={"hand_size": 5})
