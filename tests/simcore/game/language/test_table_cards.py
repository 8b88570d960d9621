"""The cookbook's cards that stay, dice and guesses do what they say. Outcomes are worked out by hand."""

import tomllib

import pytest

import faceeater as fe
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.cookbook import BOOKS
from faceeater.simcore.scenario.scenario import load_scenario

BOOK = tomllib.loads(next(book for book in BOOKS if book.stem == "table_cards").read_text("utf-8"))

TAKE = "Take 200 Points"
END = {"end_turn": True}
DOWN = [["8r 8g 8b"], [], []]
OUT = {"seat": 1, "discard": "2r"}
DECK = ["5r", "5g", "5b", "5y", "6r", "6g", "6b", "6y", "7r", "7g"]


def play(card, seat=1, **keys):
    return {"seat": seat, "play": card, **keys}


def case(steps, expect, mine=(), second=(), third=(), **position):
    """Seat 1 is in its turn. Each hand has one card worth 5 as well."""
    hands = [[*mine, "2r"], [*second, "3r"], [*third, "4r"]]
    return {"hands": hands, "deck": DECK, "steps": steps, "expect": expect, **position}


def played(card, expect, *, then=(), mine=(), keys=None, **position):
    return case([play(card, **keys or {}), *then], expect, mine=[card, *mine], **position)


def run_away(roll):
    return [play(TAKE, 2, on=1), {"seat": 1, "answer": "Run Away", "rolls": [roll]}]


CASES = {
    "Time Bomb": [
        played("Time Bomb", {"placed": [[], [], ["Time Bomb"]]}, keys={"on": 2}, then=[END, END]),
        played("Time Bomb", {"scores": [-200, 5, 305]}, keys={"on": 3}, then=[OUT], melds=DOWN),
    ],
    "Mousetrap": [
        played(
            "Mousetrap",
            {"scores": [200, 400, 0], "placed": [[], [], []]},
            then=[play(TAKE, 2, on=1)],
            second=[TAKE],
        ),
        case(
            [play(TAKE, 2, on=1), {"seat": 1, "answer": "Cancel"}],
            {"scores": [0, 0, 0], "placed": [["Mousetrap"], [], []]},
            mine=["Cancel"],
            second=[TAKE],
            placed=[["Mousetrap"], [], []],
        ),
    ],
    "Flat Tyre": [
        played(
            "Flat Tyre",
            {"hand_sizes": [1, 1, 1], "placed": [[], ["Flat Tyre"], []]},
            keys={"on": 2},
            then=[END | {"rolls": [4]}],
        ),
        played("Flat Tyre", {"turn": 3, "placed": [[], [], []]}, keys={"on": 2}, then=[END | {"rolls": [5]}]),
    ],
    "Spare Tyre": [
        played("Spare Tyre", {"placed": [["Trophy"], [], []]}, placed=[["Flat Tyre", "Trophy"], [], []])
    ],
    "Trophy": [
        played(
            "Trophy", {"scores": [-600, -95, 5]}, then=[OUT], melds=DOWN, placed=[["Trophy"], ["Trophy"], []]
        )
    ],
    "Slow Fuse": [
        played("Slow Fuse", {"scores": [0, points, 0]}, keys={"on": 2}, then=[END] * turns)
        for turns, points in ((4, 0), (5, 400))
    ],
    "Tall Poppy": [
        played("Tall Poppy", {"turn": 3}, then=[END], placed=[["Trophy"], ["Trophy", "Trophy"], ["Trophy"]]),
        played("Tall Poppy", {"turn": 2}, then=[END], placed=[["Trophy", "Trophy"], ["Trophy"], []]),
    ],
    "Cat Burglar": [
        played(
            "Cat Burglar",
            {"placed": [["Trophy"], ["Mousetrap"], []], "scores": [0, 0, 0]},
            keys={"on": 2},
            placed=[[], ["Mousetrap", "Trophy"], []],
            cards={"Mousetrap": {"effects": [{"do": "place", "who": "me"}]}},
        )
    ],
    "Big Appetite": [played("Big Appetite", {"hand_sizes": [1, 5, 5]}, then=[END, END])],
    "Toll Booth": [played("Toll Booth", {"scores": [-50, 25, 25]}, then=[END, END, END])],
    "Sabotage": [
        played(
            "Sabotage",
            {"placed": [[], ["Flat Tyre"], []]},
            keys={"on": 2} | name,
            placed=[[], ["Trophy", "Flat Tyre"], []],
        )
        for name in ({"named": "Trophy"}, {})  # as a bot would
    ],
    "Clean Sweep": [
        played("Clean Sweep", {"placed": [[], [], []]}, placed=[["Trophy"], [], ["Trophy", "Time Bomb"]])
    ],
    "Gamble": [
        played("Gamble", {"scores": [300, 0, 0]}, keys={"rolls": [2]}),
        played("Gamble", {"scores": [-300, 0, 0]}, keys={"rolls": [3]}),
    ],
    "Run Away": [
        case(run_away(roll), {"scores": [points, 0, 0]}, mine=["Run Away"], second=[TAKE])
        for roll, points in ((1, 300), (2, 200), (3, 0))
    ],
    "Go Fish": [
        played(
            "Go Fish",
            {"holds": [["9r", "9g"], [], []], "hand_sizes": [3, 2, 1]},
            keys={"on": 2, "rank": 9},
            second=["9r", "9g", "Joker"],
        ),
        played(
            "Go Fish",
            {"holds": [["5r"], [], []], "hand_sizes": [2, 2, 1]},
            keys={"on": 2, "rank": "K"},
            second=["9r"],
        ),
    ],
    "Accuse": [
        played("Accuse", {"scores": [0, points, 0]}, keys={"on": 2, "named": named}, second=["Plague"])
        for named, points in (("Plague", 400), ("Cancel", 0))
    ],
    "Fresh Start": [
        played(
            "Fresh Start",
            {"holds": [["5r", "5g", "Joker"], [], []], "hand_sizes": [3, 1, 1]},
            mine=["9g", "Joker"],
        )
    ],
    "Crystal Ball": [
        played("Crystal Ball", {"holds": [["5b"], [], []], "hand_sizes": [2, 1, 1]}, keys={"pick": ["5b"]}),
        played("Crystal Ball", {"illegal_step": 1}, keys={"pick": ["5y"]}),
    ],
    "Encore": [played("Encore", {"holds": [["Plague"], [], []]}, power_pile=["Rejuvenator", "Plague"])],
    "About Face": [
        played("About Face", {"turn": 3}, then=[END]),
        case([END, play("About Face", when="between_turns")], {"turn": 3}, mine=["About Face"]),
    ],
    "Bodyguard": [
        played("Bodyguard", {"illegal_step": 4}, then=[END, END, play(TAKE, 2, on=1)], second=[TAKE]),
        played(
            "Bodyguard", {"scores": [200, 0, 0]}, then=[END, END, END, play(TAKE, 2, on=1)], second=[TAKE]
        ),
    ],
    "Robin Hood": [
        played("Robin Hood", {"turn": 1}, turn=2, scores=[100, 0, 0]),
        played("Robin Hood", {"turn": 2}, turn=2, scores=[100, 0, 100]),
    ],
    "Dumpling": [
        case(
            [OUT],
            {"scores": [-200, -445, -45]},
            mine=["Dumpling"],
            second=["Dumpling"] * 3,
            third=["Dumpling"],
            melds=DOWN,
        )
    ],
    "Albatross": [
        case([OUT], {"scores": [-200, 305, 5]}, second=["Albatross"], melds=DOWN),
        played("Albatross", {"illegal_step": 1}),
    ],
}
TEXTS = {
    "Time Bomb": "This card goes face up in front of one opponent. While it is in play, at the end of its "
    "holder's turn, this card moves to the player on its holder's left. After the round is scored, its "
    "holder scores +300.",
    "Go Fish": "Name a rank. You take all the cards of that rank from one opponent. If this has so far "
    "moved no card, "
    "you draw a card.",
    "Gamble": "Roll a die. You score -300 if the roll is more than 2, or else +300. Roll only when all have "
    "passed.",
    "Big Appetite": "This card goes face up in front of you. While it is in play, at the start of each "
    "player's turn, that player draws 2 extra cards.",
    "About Face": 'Play changes direction for the rest of the round. "Left", "right" and "clockwise" turn '
    "with it.",
    "Run Away": "Play when you are attacked. Roll a die. On a roll of 3 or more, the attack on you is "
    "stopped. On a roll of 1, you score +100.",
    "Tall Poppy": "For every opponent: if they have the most cards in play (ties count) and they have a card "
    "in play, they lose a turn (one under way counts).",
    "Crystal Ball": "You look at the top 3 cards of the deck, take one of them, and shuffle the deck.",
    "Spare Tyre": "You discard every Flat Tyre card in front of you.",
}
PLACE = {"do": "place", "who": "me"}
DRAW = {"do": "draw", "who": "me"}
RULE = {"when": "turn_end", "effects": [DRAW]}


def scores(points, **keys):
    return {"effects": [{"do": "score", "who": "me", "points": points, **keys}]}


MISTAKES = {
    "nothing puts it there": {"effects": [DRAW], "in_play": [RULE]},
    "in_play: 5 rules are more than the limit of 4": {"effects": [PLACE], "in_play": [RULE] * 5},
    "in_play.1: an effect here needs its moment": {"effects": [PLACE], "in_play": [DRAW]},
    "no card is in play at round_start": {"effects": [PLACE], "in_play": [RULE | {"when": "round_start"}]},
    'in_play.1.effects.1: a rule in play has no "target"': {
        "effects": [PLACE],
        "in_play": [RULE | {"effects": [DRAW | {"who": "target"}]}],
    },
    'Only one with when = "attacked" has': {"effects": [PLACE], "in_play": [RULE | scores("pending")]},
    '"opponents" cannot stand here': {"effects": [PLACE | {"who": "opponents"}]},
    '"remove" needs "who"': {"effects": [{"do": "remove"}]},
    "or most.placed": scores("max(everyone.placed)"),
    "the player cannot see": {"only_if": "most.hand_points > 100", "effects": [DRAW]},
    '"holder" means something only in in_play': scores("holder.cards"),
    "needs an effect with after = true": scores("moved"),
    '"held" means something only in points_in_hand': scores("held"),
    '"leader" is a seat, not a number': scores(1, only_if="leader > me"),
    "from 2 to 100": scores("roll(1)"),
    "a fixed number of sides": scores("roll(n)") | {"numbers": {"n": "me.cards"}},
    "roll takes the sides of one die": scores("roll(2, 6)"),
    "A die is written roll": scores("2d6"),
    "9 dice are more than the limit of 8": scores(" + ".join(["roll(6)"] * 9)),
    "nothing is rolled or named until": scores(1) | {"only_if": "roll(6) > 3"},
    "cannot be rolled or named": {"like": "Take 5 Cards", "cards": "roll(6)"},
    "Keep turns or until": {"effects": [{"do": "shield", "who": "me", "turns": 2, "until": "next_turn"}]},
    'Did you mean "Plague"': {"effects": [{"do": "remove", "who": "me", "card": "Plaque"}]},
    "Keep one": {"effects": [{"do": "discard", "who": "me", "card": "Plague", "kind": "power"}]},
    'what a card counts in hand .* not "roll"': {"points_in_hand": "roll(6)"},
    'not "left.cards"': {"points_in_hand": "left.cards"},
    "it has no effects": {"points_in_hand": 50, "timing": "own_turn"},
}


@pytest.mark.parametrize("name", BOOK["cards"])
def test_a_card_does_what_it_says(name):
    for situation in CASES[name]:
        verdict = fe.judge(situation | {"cards": BOOK["cards"] | situation.get("cards", {})})
        assert not verdict.misses, str(verdict)


def test_the_hand_limit_leaves_eighteen():
    hand = [rank + colour for rank in "23456" for colour in "rgby"]
    situation = {"hands": [hand, ["Kr"]], "steps": [END], "house_rules": BOOK["house_rules"]}
    assert fe.judge(situation).to_dict()["hand_sizes"][0] == 18


def test_a_seat_that_looks_ahead_sees_no_roll_and_no_dug_card():
    scenario = fe.Scenario(**BOOK, players=2, policies=[{"extends": "search", "search": {"rollouts": 2}}])
    assert Engine(scenario, checked=True, peeking=True).play(1, range(3)).peek_checks


def test_the_texts_read_as_cards_do():
    scenario = fe.Scenario(**BOOK)
    assert {card.name: card.text for card in scenario.cards if card.name in TEXTS} == TEXTS


def test_the_cards_are_written_back_as_they_were_read():
    scenario = fe.Scenario(**BOOK).changed({"cards.Dumpling.points_in_hand": 0})
    assert load_scenario(scenario.to_dict()) == scenario


def test_set_reaches_inside_a_rule_in_play():
    scenario = fe.Scenario(**BOOK).changed({"cards.Time Bomb.in_play.2.effects.1.points": 500})
    assert "scores +500" in next(card.text for card in scenario.cards if card.name == "Time Bomb")


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_caught_with_its_place(message):
    with pytest.raises(InputError, match=f"cards.New.*{message}|{message}.*cards.New"):
        fe.Scenario(cards={"New": MISTAKES[message]})


@pytest.mark.parametrize("word", ["moved", "held", "turns_in_play", "holder", "owner"])
def test_a_number_keeps_its_name_where_the_language_has_the_same_word(word):
    card = scores(f"-{word}") | {"numbers": {word: 70}}
    verdict = fe.judge(played("New", {"scores": [-70, 0, 0]}, cards={"New": card}))
    assert not verdict.misses
    assert fe.Scenario(cards={"New": card}).notes() == []


def test_a_roll_that_the_die_cannot_show_is_refused():
    with pytest.raises(InputError, match="step 1 do not fit a die that has 6 sides"):
        fe.judge(played("Gamble", {}, keys={"rolls": [7]}, cards=BOOK["cards"]))


def test_the_thirty_third_card_cannot_be_placed():
    cards = {"New": {"copies": 33, "effects": [PLACE]}}
    verdict = fe.judge(played("New", {"illegal_step": 1}, cards=cards, placed=[[], ["New"] * 32, []]))
    assert not verdict.misses
    assert "32 cards lie in play" in str(verdict)


def test_cards_that_are_dug_up_again_and_again_stall_the_round():
    """Each attack sends the card to its victim, who has nothing better to do than to play it back."""
    again = {"when": "attacked", "effects": [{"do": "dig", "from": "power_pile", "card": TAKE}]}
    scenario = fe.Scenario(
        players=2,
        only_cards=[TAKE],
        house_rules={"Again": again},
        rules={"rounds_per_game": 1},
        policies=[{"attack": {"points": "at_once"}}],
    )
    events = Engine(scenario, checked=True).events(1, 0)
    assert [event["ending"] for event in events if event["event"] == "round_over"] == ["stalled"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_card_list_holds_them_all(suffix, tmp_path):
    scenario, path = fe.Scenario(cards=BOOK["cards"]), tmp_path / f"cards{suffix}"
    fe.describe(scenario, topic="cards", out=path)
    assert load_scenario(path).cards == scenario.cards


def test_the_judge_goes_on_to_the_next_turn_when_a_rule_ends_one_as_it_starts():
    steps = [END | {"rolls": [1]}, {"seat": 3, "discard": "4r"}]
    situation = case(steps, {"turn": 1}, placed=[[], ["Flat Tyre"], []], cards=BOOK["cards"])
    assert not fe.judge(situation).misses


def test_a_situation_takes_a_card_list_beside_it(tmp_path):
    (tmp_path / "cards.csv").write_text('name,effects\nGift,"score who: me, points: -70"\n')
    path = tmp_path / "case.toml"
    path.write_text('card_list = "cards.csv"\nhands = [["Gift"], []]\nsteps = [{ seat = 1, play = "Gift" }]')
    assert fe.judge(path).to_dict()["scores"] == [-70, 0]


def test_a_dig_for_no_card_gets_a_note():
    look = {"effects": [{"do": "dig", "from": "deck", "look": 3, "cards": 0}]}
    assert "does nothing" in fe.Scenario(cards={"New": look}).notes()[0]
