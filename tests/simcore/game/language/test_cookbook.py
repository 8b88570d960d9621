"""Each entry of the cookbook does what it says. The outcomes are worked out by hand."""

import tomllib
from itertools import pairwise

import pytest

import faceeater as fe
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.cookbook import BOOKS

BOOK = tomllib.loads(next(book for book in BOOKS if book.stem == "cookbook").read_text("utf-8"))

TAKE = "Take 200 Points"
END = {"end_turn": True}
HIT = {"seat": 2, "play": TAKE, "on": 1}
DOWN = "8r 8g 8b"


def play(**keys):
    return {"seat": 1, "play": "it", **keys}


def answer(**keys):
    return {"seat": 1, "answer": "it", **keys}


def case(steps, expect, mine=("2r",), second=("3r",), third=("4r",), **position):
    """Seat 1 holds the card, and is in its turn."""
    return {"hands": [["it", *mine], list(second), list(third)], "steps": steps, "expect": expect, **position}


CASES = {
    "Cutpurse": [case([play(on=2)], {"holds": [["Plague"], ["3r"], []]}, second=["3r", "Plague"])],
    "Joker Hunt": [
        case([play()], {"hand_sizes": [3, 1, 1]}, second=["Joker", "Joker"], third=["Joker", "4r"]),
        case([play()], {"hand_sizes": [1, 1, 1]}),
    ],
    "Burglar": [
        case(
            [play(on=2)], {"holds": [["Not a Chance"], [], []]}, second=["Triple FaceEater", "Not a Chance"]
        ),
        case([play(on=2)], {"illegal_step": 1}, turn=3),
    ],
    "Leech": [
        case([play(on=3)], {"scores": [-100, 0, 100]}),
        case([play(on=2), {"seat": 2, "answer": "YMBJ"}], {"scores": [0, 0, 0]}, second=["YMBJ", "3r"]),
        case([play(on=2), {"seat": 2, "answer": "Cancel"}], {"illegal_step": 2}, second=["Cancel", "3r"]),
    ],
    "Hot Potato": [
        case(
            [play()],
            {"holds": [["Double FaceEater"], ["Single FaceEater"], []], "hand_sizes": [2, 2, 1]},
            mine=["Single FaceEater", "2r"],
            third=["Double FaceEater", "4r"],
        )
    ],
    "Regift": [case([play(on=3)], {"hand_sizes": [1, 1, 3]}, mine=["2r", "9g", "Triple FaceEater"])],
    "Spring Cleaning": [
        case([play()], {"hand_sizes": [1, 4, 2]}, second=["Take 5"] * 4 + ["Pug", "3r"], third=["Salt", "4r"])
    ],
    "Crown Tax": [
        case([play()], {"scores": [500, 300, 300]}, scores=[500, 300, 100]),
        case([play()], {"scores": [2000, 400, 100]}, scores=[2000, 0, 100]),
        case(
            [play(), {"seat": 2, "answer": "Reverse"}],
            {"scores": [300, 0, 100]},
            second=["Reverse", "3r"],
            scores=[200, 0, 100],
        ),
    ],
    "Audit": [
        case([play()], {"scores": [0, 80, 40]}, second=["Pug", "Salt", "3r"], third=["Cancel", "4r"]),
        case(
            [play(), {"seat": 3, "answer": "Cancel"}],
            {"scores": [0, 80, 0]},
            second=["Pug", "Salt", "3r"],
            third=["Cancel", "4r"],
        ),
    ],
    "Ground Rent": [case([play()], {"scores": [0, 0, 150]}, melds=[[], [], [DOWN]])],
    "Hiccups": [
        case([play(on=2), END], {"scores": [0, 120, 0]}),
        case([play(on=2), *[END] * 7], {"scores": [0, 240, 0], "turn": 2}),
    ],
    "Quicksand": [
        case([play(on=2), END], {"turn": 3, "hand_sizes": [1, 3, 3]}),
        case([play(on=2)], {"illegal_step": 1}, melds=[[], [DOWN], []]),
    ],
    "Bunker": [
        case([play(), *[END] * 3, HIT], {"illegal_step": 5}, second=[TAKE, "3r"]),
        case([play(), *[END] * 4, HIT], {"scores": [200, 0, 0]}, second=[TAKE, "3r"]),
    ],
    "Helmet": [
        case([HIT, answer()], {"scores": [50, 0, 0]}, second=[TAKE, "3r"]),
        case([HIT | {"on": 3}, answer()], {"illegal_step": 2}, second=[TAKE, "3r"]),
    ],
    "Thorns": [
        case([HIT | {"with": ["Salt"]}, answer()], {"scores": [600, 600, 0]}, second=[TAKE, "Salt", "3r"]),
        case([HIT | {"play": "Take 5"}, answer()], {"illegal_step": 2}, second=["Take 5", "3r"]),
    ],
    "Scapegoat": [
        case([HIT, answer(on=3)], {"scores": [0, 0, 200]}, second=[TAKE, "3r"]),
        case(
            [HIT, answer(on=3), {"seat": 3, "answer": "Cancel"}],
            {"scores": [200, 0, 0]},
            second=[TAKE, "3r"],
            third=["Cancel", "4r"],
        ),
    ],
    "Underdog": [
        case([play()], {"scores": [700, 100, 300], "turn": 1}, scores=[900, 100, 300], turn=2),
        case([play()], {"illegal_step": 1}, scores=[200, 100, 300]),
    ],
    "Fair Trade": [
        case([play()], {"scores": [750, 400, 250]}, scores=[1000, 400, 0]),
        case([play()], {"scores": [0, 400, 100]}, scores=[100, 400, 0]),
    ],
    "Closing Time": [
        case([play()], {"scores": [-200, 5, 20], "ending": "went_out"}, third=["Ar"], melds=[[DOWN], [], []]),
        case([play()], {"illegal_step": 1}),
    ],
    "Double Agent": [
        case([play(on=2, **{"as": "spy"})], {"hand_sizes": [2, 1, 1]}),
        case([HIT, answer()], {"scores": [0, 0, 0]}, second=[TAKE, "3r"]),
        case([HIT | {"play": "Annihilator"}, answer()], {"illegal_step": 2}, second=["Annihilator", "3r"]),
    ],
    "Terminator": [
        case([play()], {"illegal_step": 1}),
        # Seat 2 draws two fives; all hands then count 5 + 15 + 400, and a third of that is 140.
        case([END, play()], {"scores": [-400, 140, 140]}, third=["Quadruple FaceEater"], deck=["5g", "5b"]),
    ],
    "Minus 50 Points": [case([play()], {"scores": [-150, 0, 0], "hand_sizes": [2, 1, 1]}, round=3)],
}


def named(value, name):
    if isinstance(value, dict):
        return {key: named(entry, name) for key, entry in value.items()}
    return (
        [named(entry, name) for entry in value]
        if isinstance(value, list)
        else name
        if value == "it"
        else value
    )


@pytest.mark.parametrize("name", BOOK["cards"])
def test_a_card_does_what_it_says(name):
    for situation in CASES[name]:
        verdict = fe.judge(named(situation, name) | {"cards": {name: BOOK["cards"][name]}})
        assert not verdict.misses, str(verdict)


def games_with(name):
    """The events of some games under this rule alone."""
    engine = Engine(fe.Scenario(house_rules={name: BOOK["house_rules"][name]}))
    return [engine.events(1, game) for game in range(25)]


def test_consolation_gives_the_trailer_two_cards_from_the_second_round():
    for events in games_with("Consolation"):
        totals = {event["round"] + 1: event["totals"] for event in events if event["event"] == "round_end"}
        draws = [event for event in events if event["event"] == "draw" and event["cause"] == "house_rule"]
        assert [draw["round"] for draw in draws] == list(range(2, events[-1]["round"] + 1))
        for draw in draws:
            assert (totals[draw["round"]][draw["seat"] - 1], len(draw["cards"])) == (
                max(totals[draw["round"]]),
                2,
            )


def test_the_hoarding_fee_is_ten_for_each_power_card_past_four():
    hands = [["2r"], ["3r", *["Take 5"] * 4, "Pug", "Salt"], ["4r", *["Reverse"] * 4]]
    rules = {"Hoarding fee": BOOK["house_rules"]["Hoarding fee"]}
    verdict = fe.judge(
        {"hands": hands, "deck": ["5r", "5g", "5b", "5y"], "steps": [END, END], "house_rules": rules}
    )
    assert verdict.to_dict()["scores"] == [0, 20, 0]


def test_safe_landing_spares_a_seat_until_its_next_turn_is_over():
    attacks_later = 0
    for events in games_with("Safe landing"):
        turns_left = {}
        for event in events:
            kind, seat = event["event"], event["seat"]
            if kind == "round":
                turns_left = {}
            elif kind == "house_rule":
                turns_left[seat] = 2
            elif kind == "turn_end" and seat in turns_left:
                turns_left[seat] -= 1
            elif (
                kind == "play"
                and event["card"].endswith("0 Points")
                and event["on"] in turns_left.keys() - {seat}
            ):
                assert turns_left[event["on"]] <= 0
                attacks_later += 1
    assert attacks_later


def test_mercy_holds_a_rounds_score_to_a_thousand():
    scores = [
        [now - then for then, now in zip(before, after, strict=True)]
        for events in games_with("Mercy")
        for before, after in pairwise([[0] * 4, *(e["totals"] for e in events if e["event"] == "round_end")])
        if events[-1]["outcome"] != "void"
    ]
    assert max(map(max, scores)) == 1000


def test_the_cookbook_has_no_other_house_rule():
    assert list(BOOK["house_rules"]) == ["Consolation", "Hoarding fee", "Safe landing", "Mercy"]
