"""The cookbook's classics and their parts. The outcomes are worked out by hand from the manual."""

import tomllib
from pathlib import Path

import pytest

import faceeater as fe
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.cookbook import BOOKS
from faceeater.simcore.scenario.scenario import load_scenario

BOOK = tomllib.loads(next(book for book in BOOKS if book.stem == "classics").read_text("utf-8"))["cards"]
TAKE = "Take 200 Points"
END = {"end_turn": True}
SET = "8r 8g 8b"
PLACE = {"do": "place", "who": "me"}
FILLER = "2r 2g 2b 2y 3r 3g 3b 3y"


def score(who, points, **keys):
    return {"do": "score", "who": who, "points": points, **keys}


def keeper(when, *effects, **keys):
    return {"copies": 4, "effects": [PLACE], "in_play": [{"when": when, "effects": list(effects), **keys}]}


OTHERS = {
    "Slow": keeper("always", {"do": "forbid", "who": "me", "move": "lay_off", "allow": 1}),
    "Picky": keeper("always", {"do": "forbid", "who": "opponents", "move": "take_discard"}),
    "Stuck": {"effects": [{"do": "forbid", "who": "target", "move": "set_down", "until": "round_end"}]},
    "Flu": {"answered_like": "Plague", "effects": [{"do": "forbid", "who": "target", "move": "meld"}]},
    "Armour": keeper("targeted", {"do": "scale", "percent": 50}),
    "Mirror": keeper("targeted", {"do": "redirect", "to": "attacker"}, {"do": "remove"}),
    "Padding": keeper("targeted", {"do": "scale", "percent": 50}, {"do": "remove"}, once=True),
    "Spite": {"timing": "answer", "effects": [{"do": "add", "what": "points", "amount": 50}]},
    "Tax": keeper("played", score("me", "10 + 90 * card.is(Minus 50 Points)"), anyone=True),
    "Tip": keeper("laid_off", score("me", "-card.rank")),
    "Scavenger": keeper("picked_up", score("me", "card.points")),
    "Sink": {"effects": [{"do": "dig", "from": "deck", "look": 3, "rest": "bottom"}]},
    "Sift": {"effects": [{"do": "dig", "from": "deck", "look": 3, "rest": "pile"}]},
    "Lots": {"effects": [score("opponents", "9 * turned.rank"), score("opponents", "turned.rank")]},
    "Court": {"copies": 1, "effects": [score("opponents", "each.holds(face)")]},
    "Cramp": keeper("always", {"do": "forbid", "who": "me", "move": "new_meld"}) | {"copies": 1},
    "Low": {"copies": 1, "effects": [score("me", 10, only_if="turned.is(2, 3 or 4)")]},
    "Podium": {"effects": [score("everyone", -100, only_if="above.cards == 1")]},
    "Pick Up": {"effects": [{"do": "take_meld", "from": "target", "into": "back"}]},
    "Wreck": {"effects": [{"do": "take_meld", "from": "target", "into": "pile", "pick": "owner"}]},
    "Recall": {"effects": [{"do": "remove", "who": "target", "cards": 1, "pick": "owner", "into": "hand"}]},
    "Whip Round": {
        "effects": [
            {"do": "take", "from": "opponents", "kind": "joker", "optional": True},
            score("me", "10 * agreed"),
        ]
    },
}
CARDS = {name: {"copies": 3} | card for name, card in (BOOK | OTHERS).items()}


def step(seat, verb, what, **keys):
    return {"seat": seat, verb: what, **keys}


def play(card, seat=1, **keys):
    return step(seat, "play", card, **keys)


def case(hands, steps, expect, **position):
    return {"hands": [[hand] for hand in hands], "steps": steps, "expect": expect, **position}


def before(*seats):
    return {"placed": [[cards] if cards else [] for cards in seats]}


def illegal(number):
    return {"illegal_step": number}


def holds(*hands):
    return {"holds": [[hand] if hand else [] for hand in hands]}


PLAIN = ["4r 4g", "5r 5g", "6r 6g"]
MELDER = [f"{SET} Kr 4g 5b", "5r", "6r"]
LAY = step(1, "meld", [SET])
CASES = {
    "a ban in play bars melding": case(MELDER, [LAY], illegal(1), **before("Roadblock", "", "")),
    "but not another's": case(MELDER, [LAY], {"down": [1]}, **before("", "Roadblock", "")),
    "a face card lifts it": case(
        MELDER, [step(1, "discard", "Kr")], before("", "", ""), **before("Roadblock", "", "")
    ),
    "another discard does not": case(
        MELDER, [step(1, "discard", "4g")], before("Roadblock", "", ""), **before("Roadblock", "", "")
    ),
    "a limit on the draw": case(PLAIN, [END], {"hand_sizes": [2, 3, 2]}, **before("", "Speed Limit", "")),
    "a limit on laying off counts the turn": case(
        ["8y 8y 4r 5r", "5g", "6r"],
        [step(1, "lay_off", "8y"), step(1, "lay_off", "8y")],
        illegal(2),
        melds=[[SET], [], []],
        **before("Slow", "", ""),
    ),
    "a ban on opponents": case(
        ["5b 4g", "5r 5g", "6r"],
        [step(1, "discard", "5b"), step(2, "draw", "discards")],
        illegal(2),
        **before("Picky", "", ""),
    ),
    "a gag bars answers": case(
        [f"Gag {TAKE} 4r", "Cancel 5r", "6r"],
        [play("Gag", on=2), play(TAKE, on=2), step(2, "answer", "Cancel")],
        illegal(3),
    ),
    "and plays, in its second turn": case(
        ["Gag 4r", f"{TAKE} 5r", "6r"],
        [play("Gag", on=2), *[END] * 4, play(TAKE, 2, on=1)],
        illegal(6),
        deck=FILLER,
    ),
    "but not after it": case(
        ["Gag 4r", f"{TAKE} 5r", "6r"],
        [play("Gag", on=2), *[END] * 5, play(TAKE, 2, on=1)],
        {"scores": [200, 0, 0]},
        deck=f"{FILLER} 9r 9g",
    ),
    "a ban for the round stops an announced laying": case(
        [MELDER[0], "Stuck 5r", "6r"], [LAY, step(2, "answer", "Stuck", on=1)], {"down": []}
    ),
    "Immunity cures a ban that is an Affliction": case(
        [f"{MELDER[0]} Immunity", "Flu 5r", "6r"],
        [play("Flu", 2, on=1), play("Immunity"), LAY],
        {"down": [1]},
    ),
    "one who may not go out plays on": case(
        ["4r", "Not So Fast 5r", "6r"],
        [play("Not So Fast", 2, on=1), step(1, "discard", "4r")],
        {"ending": "none", "hand_sizes": [0, 3, 1]},
        melds=[[SET], [], []],
        deck=FILLER,
    ),
    "nor ends the round with a card": case(
        ["Terminator 4r", "5r", "6r"], [play("Terminator")], illegal(1), **before("Creeper", "", "")
    ),
    "a limit on plays": case(
        [f"{TAKE} Take 100 Points 4r", "5r", "6r"],
        [play(TAKE, on=2), play("Take 100 Points", on=2)],
        illegal(2),
        **before("", "", "Play One"),
    ),
    "a safety stops its hazard": case(
        [f"Roadblock {TAKE} 4r", "5r", "6r"],
        [play("Roadblock", on=2), play(TAKE, on=2)],
        before("", "Right of Way", "") | {"scores": [0, 200, 0]},
        **before("", "Right of Way", ""),
    ),
    "a barrel turns up a card for each attack": case(
        [f"{TAKE} Take 100 Points 4r", "5r", "6r"],
        [play(TAKE, on=2), play("Take 100 Points", on=2)],
        {"scores": [0, 100, 0]},
        deck="9r 9b",
        **before("", "Barrel", ""),
    ),
    "two scales multiply": case(
        [f"{TAKE} 4r", "5r", "6r"],
        [play(TAKE, on=2)],
        {"scores": [0, 50, 0]},
        **before("", "Armour Armour", ""),
    ),
    "a mirror sends it back, and breaks": case(
        [f"{TAKE} 4r", "5r", "6r"],
        [play(TAKE, on=2)],
        before("", "", "") | {"scores": [200, 0, 0]},
        **before("", "Mirror", ""),
    ),
    "once, though the oldest copy is gone by then": case(
        [f"{TAKE} 4r", "5r", "6r"],
        [play(TAKE, on=2)],
        before("", "Padding", "") | {"scores": [0, 100, 0]},
        **before("", "Padding Padding", ""),
    ),
    "a rule runs once for all copies": case(
        PLAIN, [END], {"hand_sizes": [2, 5, 2]}, deck=FILLER, **before("Draw Three", "", "Draw Three")
    ),
    "a look leaves the order": case(
        ["See the Future 4r", "5r", "6r"],
        [play("See the Future"), END],
        holds("", "9r Kb", ""),
        deck="9r Kb Qy",
    ),
    "a new order": case(
        ["Alter the Future 4r", "5r", "6r"],
        [play("Alter the Future", pick="Qy 9r Kb"), END, END],
        holds("", "Qy 9r", "Kb 7g"),
        deck="9r Kb Qy 7g",
    ),
    "the rest go under": case(
        ["Sink 4r", "5r", "6r"],
        [play("Sink", pick="Kb"), END],
        holds("Kb", "7g 9r", ""),
        deck="9r Kb Qy 7g",
        deck_size=4,
    ),
    "the rest are discarded, the lowest last": case(
        ["Sift 4r", "Qr Qg", "6r"],
        [play("Sift", pick="Kb"), END, step(2, "draw", "discards")],
        holds("Kb", "Qy 7g", ""),
        deck="9r Kb Qy 7g",
    ),
    "each takes one, the player first": case(
        ["General Store 4r", "5r", "6r"],
        [play("General Store", pick="Qy 9r Kb")],
        holds("Qy", "9r", "Kb"),
        deck="9r Kb Qy",
    ),
    "a hand goes into the deck": case(
        ["Mulligan 4r 9b", "5r", "6r"], [play("Mulligan")], holds("4r 9b", "", ""), deck_size=0
    ),
    "dynamite goes off": case(
        PLAIN,
        [END],
        before("", "", "") | {"scores": [0, 400, 0]},
        deck=f"9b {FILLER}",
        **before("", "Dynamite", ""),
    ),
    "or moves on": case(
        PLAIN,
        [END],
        before("", "", "Dynamite") | holds("", "2r 2g", ""),
        deck=f"9r {FILLER}",
        **before("", "Dynamite", ""),
    ),
    "jail costs the turn": case(
        PLAIN, [END], before("", "", "") | {"turn": 3}, deck=f"Joker {FILLER}", **before("", "Jail", "")
    ),
    "a card for each seat": case(
        ["Lots 4r", "5r", "6r"], [play("Lots")], {"scores": [0, 140, 20]}, deck="Ar 2g"
    ),
    "a bomb goes off": case(PLAIN, [END], {"scores": [0, 500, 0], "hand_sizes": [2, 3, 2]}, deck="Bomb 2r"),
    "or is defused, and comes again": case(
        ["4r", "Defuse 5r", "6r"],
        [END, END],
        {"scores": [0, 0, 500], "hand_sizes": [1, 2, 2]},
        deck="Bomb 2r 2g",
        deck_size=3,
    ),
    "a card's draw sets it off too": case(
        ["Draw Two 4r", "5r", "6r"], [play("Draw Two")], {"scores": [0, 500, 0]}, deck="2r Bomb"
    ),
    "a dealt one is replaced": case(
        ["Bomb 4r", "5r", "6r"], [], holds("9b", "", "") | {"scores": [0, 0, 0]}, deck="9b", at_deal=True
    ),
    "a creeper stays until it is paid for": case(
        PLAIN,
        [END, END | {"agree": []}],
        before("", "Creeper", "") | {"hand_sizes": [2, 4, 4]},
        deck=f"Creeper {FILLER}",
    ),
    "and then goes": case(
        PLAIN,
        [END | {"agree": [1]}],
        before("", "", "") | {"scores": [100, 0, 0]},
        **before("Creeper", "", ""),
    ),
    "a debt is paid in cards": case(
        ["Debt Collector 4r", "Plague Cancel 5r", "6r"],
        [play("Debt Collector", on=2, agree=[2])],
        holds("Plague Cancel", "", "") | {"scores": [0, 0, 0]},
    ),
    "or in points": case(
        ["Debt Collector 4r", "Plague Cancel 5r", "6r"],
        [play("Debt Collector", on=2, agree=[])],
        {"scores": [0, 250, 0], "hand_sizes": [1, 3, 1]},
    ),
    "one who cannot pay in full has refused": case(
        ["Debt Collector 4r", "Plague 5r", "6r"],
        [play("Debt Collector", on=2, agree=[2])],
        {"scores": [0, 250, 0]},
    ),
    "each victim chooses alone": case(
        ["Ambush 4r", "Kr 5r", "Qr 6r"],
        [play("Ambush", agree=[3])],
        {"scores": [0, 150, 0], "hand_sizes": [1, 2, 1]},
    ),
    "those who agreed are counted": case(
        ["Whip Round 4r", "Joker", "Joker"], [play("Whip Round", agree=[2, 3])], {"scores": [20, 0, 0]}
    ),
    "three in a row make six": case(
        ["Draw Two 4r", "Draw Two 5r", "Draw Two 6r", "7r"],
        [play("Draw Two"), step(2, "answer", "Draw Two"), step(3, "answer", "Draw Two")],
        {"hand_sizes": [1, 1, 1, 7]},
        deck=FILLER,
    ),
    "it answers no other card": case(
        ["Take 5 Cards 4r", "Draw Two 5r", "6r"],
        [play("Take 5 Cards", on=2), step(2, "answer", "Draw Two")],
        illegal(2),
    ),
    "points are added before Salt": case(
        [f"{TAKE} Salt 4r", "Spite 5r", "6r"],
        [play(TAKE, on=2, **{"with": "Salt"}), step(2, "answer", "Spite")],
        {"scores": [0, 750, 0]},
    ),
    "a nope stops a nope": case(
        [f"{TAKE} Nope", "Nope 5r", "6r"],
        [play(TAKE, on=2), step(2, "answer", "Nope"), step(1, "answer", "Nope")],
        {"scores": [0, 200, 0]},
    ),
    "but not the final word": case(
        [f"{TAKE} Nope", "Final Word 5r", "6r"],
        [play(TAKE, on=2), step(2, "answer", "Final Word"), step(1, "answer", "Nope")],
        illegal(3),
    ),
    "the dearer hand pays": case(["Baron Ar", "5r", "6r"], [play("Baron", on=2)], {"scores": [200, 0, 0]}),
    "hands go round": case(
        ["Musical Chairs 4r 4g", "5r", "Plague 6r"],
        [play("Musical Chairs")],
        holds("Plague 6r", "4r 4g", "5r"),
    ),
    "a colour is counted": case(
        ["Seeing Red 4r", "5r 5r Kr 5g", "6b Joker Ar"], [play("Seeing Red")], {"scores": [0, 90, 30]}
    ),
    "and face cards": case(
        ["Court 4r", "10r Jr Qg Qg", "Kb Ar Joker"], [play("Court")], {"scores": [0, 3, 1]}
    ),
    "a ban on new melds leaves laying off": case(
        ["8y 9r 9g 9b 4r 5r", "5g", "6r"],
        [step(1, "lay_off", "8y"), step(1, "meld", ["9r 9g 9b"])],
        illegal(2),
        melds=[[SET], [], []],
        **before("Cramp", "", ""),
    ),
    "the points that a card deals are not what it counts": case(
        ["High 4r", "5r"],
        [play("High")],
        {"scores": [1, 0]},
        deck="Annihilator",
        cards={
            "Annihilator": {"points": "15 * most.cards"},
            "High": {"effects": [score("me", "turned.points + 1")]},
        },
    ),
    "any of a list": case(["Low 4r", "5r", "6r"], [play("Low")], {"scores": [10, 0, 0]}, deck="3g"),
    "one cat is no pair": case(["Stray Cat 4r", "5r", "6r"], [play("Stray Cat", on=2)], illegal(1)),
    "two are": case(
        ["Stray Cat Stray Cat", "5r", "6r"], [play("Stray Cat", on=2)], {"hand_sizes": [1, 0, 1]}
    ),
    "the second largest hand": case(
        ["Podium 4r", "5r 5g", "6r 6g 6b"], [play("Podium")], {"scores": [0, -100, 0]}
    ),
    "a stolen meld takes being down with it": case(
        ["Deal Breaker 8y 4r 5b", "5r", "6r"],
        [play("Deal Breaker", on=2), step(1, "lay_off", "8y")],
        {"down": [1], "scores": [0, 0, 0]},
        melds=[[], [SET], []],
    ),
    "a meld that is picked up takes no cards": case(
        ["Pick Up 8y 4r 5b", "5r", "6r"],
        [play("Pick Up", on=2), step(1, "lay_off", "8y")],
        illegal(2),
        melds=[["9r 9g 9b"], [SET], []],
    ),
    "and frees its rank": case(
        ["Pick Up 4r", "5r", "6r"],
        [play("Pick Up", on=2), END, step(2, "meld", [SET])],
        {"down": [2], "scores": [0, 0, 0], "hand_sizes": [1, 3, 1]},
        melds=[[], [SET], []],
        deck=FILLER,
    ),
    "of two melds, the one chosen": case(
        ["Wreck 9y 4r 5b", "5r", "6r"],
        [play("Wreck", on=2, pick="8g"), step(1, "lay_off", "9y")],
        {"down": [1, 2]},
        melds=[["7r 7g 7b"], [SET, "9r 9g 9b"], []],
    ),
    "a set of four spares a card": case(
        ["Sly Deal 4r", "5r", "6r"],
        [play("Sly Deal", on=2, pick="Joker")],
        holds("Joker", "", ""),
        melds=[[], [f"{SET} Joker"], []],
    ),
    "one of three does not": case(
        ["Sly Deal 4r", "5r", "6r"],
        [play("Sly Deal", on=2)],
        {"hand_sizes": [1, 1, 1]},
        melds=[[], [SET], []],
    ),
    "a card in play is chosen": case(
        ["Repossess 4r", "5r", "6r"],
        [play("Repossess", on=2, pick="Barrel")],
        before("Barrel", "Wasabi", ""),
        deck="9b",
        **before("", "Barrel Wasabi", ""),
    ),
    "or goes back to the hand": case(
        ["Recall 4r", "5r", "6r"],
        [play("Recall", on=2, pick="Tip")],
        before("", "Wasabi", "") | holds("", "Tip", ""),
        **before("", "Tip Wasabi", ""),
    ),
    "the next meld counts": case(
        ["Kr Kg Kb 4g 5b", "5r", "6r"],
        [step(1, "meld", ["Kr Kg Kb"])],
        before("", "", "") | {"scores": [-90, 0, 0]},
        rules={"first_down_bonus": 0},
        **before("Wasabi", "", ""),
    ),
    "each card laid off": case(
        ["8y 8y 4r 5r", "5g", "6r"],
        [step(1, "lay_off", "8y 8y")],
        {"scores": [-16, 0, 0]},
        melds=[[SET], [], []],
        **before("Tip", "", ""),
    ),
    "the discard taken": case(
        ["Ab 4g", "Ar Ag", "6r"],
        [step(1, "discard", "Ab"), step(2, "draw", "discards")],
        {"scores": [0, 20, 0]},
        deck=FILLER,
        **before("", "Scavenger", ""),
    ),
    "each play but the card's own": case(
        ["Tax Riffle 4r", "Minus 50 Points", "6r"],
        [play("Tax"), play("Riffle"), play("Minus 50 Points", 2)],
        {"scores": [10, 50, 0]},
    ),
    "ties split, and copies do not repeat": case(
        ["4r", "5r", "6r"],
        [step(1, "discard", "4r")],
        {"scores": [-300, -295, 605]},
        melds=[[SET], [], []],
        round=3,
        rules={"going_out_bonus": 0, "rounds_per_game": 3},
        **before("Pudding Pudding", "Pudding Pudding", "Barrel"),
    ),
    "an extra turn follows this one": case(
        ["Go Again 4r 4g", "5r", "6r"],
        [play("Go Again"), step(1, "discard", "4r")],
        {"turn": 1, "hand_sizes": [3, 1, 1]},
        deck=FILLER,
    ),
    "the next player takes two": case(
        ["4r", "Double Shift 5r", "6r"],
        [END, play("Double Shift", 2), END],
        {"turn": 3, "hand_sizes": [1, 1, 5]},
        deck=FILLER,
    ),
    "too late to dodge": case(["Dodge 4r", "5r", "6r"], [play("Dodge")], illegal(1)),
    "with two players a u-turn is a skip": case(
        ["U-Turn 4r", "5r"], [play("U-Turn"), END], {"turn": 1}, deck=FILLER
    ),
}


@pytest.mark.parametrize("title", CASES)
def test_the_judge_agrees(title):
    judgement = fe.judge({"cards": CARDS} | CASES[title])
    assert not judgement.misses, judgement.cases[0].story


def test_a_forbidden_step_is_told_with_its_card():
    judgement = fe.judge({"cards": CARDS} | CASES["a ban in play bars melding"])
    assert judgement.cases[0].reason.endswith("Under Roadblock, they may not meld or lay off.")


def test_the_manuals_rows_are_read_as_a_card_list(tmp_path):
    page = (Path(__file__).parents[4] / "docs/guides/card-lists.md").read_text("utf-8")
    table = page[page.index("| name | timing |") :].partition("\n\n")[0].splitlines()
    rows = ["\t".join(cell.strip() for cell in line.split("|")[1:-1]) for line in table if "---" not in line]
    (tmp_path / "cards.tsv").write_text("\n".join(rows), "utf-8")
    texts = {card.name: card.text for card in load_scenario(tmp_path / "cards.tsv").cards}
    assert "cannot lay a new meld" in texts["Flat Tire"]
    assert "If the turned card is neither a 2, a 3 nor a 4, the holder loses a turn" in texts["Jail"]


def test_salt_on_a_late_score_bars_the_reversal_of_its_whole_card():
    """Reverse Polarity flips the discard and takes the Salt off the `place`, but never reaches the score."""
    effects = [
        PLACE | {"who": "target"},
        {"do": "discard", "who": "target"},
        score("target", 100, after=True),
    ]
    steps = [play("It", on=2, **{"with": "Salt"}), step(2, "answer", "Reverse Polarity")]
    steps.append(step(2, "answer", "Reverse Penalty", to=1))
    cards = {"It": {"answered_like": TAKE, "effects": effects}}
    hands = ["It Salt 4r", "Reverse Polarity Reverse Penalty 5r", "6r"]
    assert not fe.judge(case(hands, steps, illegal(3), cards=cards)).misses


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Roadblock", "While it is in play, its holder cannot meld or lay off."),
        ("Dynamite", "the holder scores +400, and Dynamite is discarded. Otherwise, Dynamite moves"),
        ("Alter the Future", "You look at the top 3 cards of the deck and put them back in any order."),
        (
            "Ambush",
            "may discard a face card of their choice. Every opponent who does not scores +150.",
        ),
        ("Bomb", "you may discard a Defuse card. If you do so, this card goes into the deck"),
        ("Pudding", "has the most Pudding cards in play (ties count)"),
        (
            "Draw Two",
            "only if the card that you answer is a Draw Two card. The attack on you grows by 2 cards",
        ),
    ],
)
def test_the_text_says_it(name, words):
    assert words in next(card for card in load_scenario({"cards": BOOK}).cards if card.name == name).text


def test_a_die_reads_as_on_a_card_and_a_gift_says_whose_choice():
    effects = [score("me", 50, only_if="die == 1"), score("left", 50, only_if="die > 1")]
    gift = {"do": "take", "from": "trailer", "to": "leader", "cards": 2, "pick": "owner"}
    cards = {"Die": {"numbers": {"die": "roll(6)"}, "effects": effects}, "Gift": {"effects": [gift]}}
    die, gift = load_scenario({"cards": cards}).cards[-2:]
    assert "On a roll of 1, you score +50. Otherwise, the player on your left scores +50." in die.text
    assert "gives the leader 2 cards of the giver's choice" in gift.text


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ({"effects": [score("me", "card.rank")]}, "only in an answer"),
        ({"effects": [score("me", 1, only_if="agreed")]}, "optional = true"),
        ({"effects": [score("me", "me.holds(Pudin)")]}, "unknown card"),
        ({"effects": [score("me", "turned.colour")]}, "turned.is(red)"),
        ({"effects": [score("me", 1, only_if="card == 'Cancel'")]}, "card.is(Joker)"),
        ({"effects": [score("opponent", 1)]}, '"target" for one opponent'),
        ({"effects": [{"do": "choose"}]}, "optional = true"),
        ({"timing": "Draw Two", "effects": [{"do": "stop"}]}, "card.is("),
        (
            {"effects": [{"do": "forbid", "who": "me", "move": "go_out", "allow": 1}]},
            "Only these are counted",
        ),
        ({"effects": [{"do": "dig", "from": "discards", "rest": "top"}]}, "in the deck"),
        ({"effects": [{"do": "peek", "who": "me"}]}, 'by = "target"'),
        (keeper("always", {"do": "shield", "who": "me"}), '"targeted"'),
        (
            keeper("always", {"do": "forbid", "who": "left", "move": "draw"}, only_if="me.jokers"),
            "cannot see",
        ),
        (keeper("targeted", {"do": "skip", "who": "attacker"}), '"attacked"'),
        (keeper("drawn", score("me", 1)), "nothing but in_play"),
    ],
)
def test_a_mistake_is_told_with_its_fix(card, words):
    with pytest.raises(InputError) as refusal:
        load_scenario({"cards": {"It": card}})
    assert words in str(refusal.value)
