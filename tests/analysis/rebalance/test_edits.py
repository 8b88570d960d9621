"""The edits on offer, for printed cards and for a designer's own."""

from contextlib import suppress

import pytest

import faceeater as fe
from faceeater.analysis.rebalance.edits.allowed import allowed_edits, changed_keys, read_kept

TAX = {
    "numbers": {"rate": 40},
    "effects": [
        {"do": "score", "who": "opponents", "points": "rate * each.cards"},
        {"do": "afflict", "who": "leader", "points": 100},
        {"do": "draw", "who": "me", "cards": 3},
    ],
}
TOLL = {"when": "round_start", "effects": [{"do": "score", "who": "leader", "points": 200}]}
POTATO = {
    "effects": [{"do": "place", "who": "target"}, {"do": "dig", "from": "deck", "look": 4}],
    "in_play": [{"when": "round_end", "effects": [{"do": "score", "who": "me", "points": 900}]}],
}
GAMBLE = {"effects": [{"do": "score", "who": "me", "points": "-300 * roll(6)"}]}
DUMPLING = {"points_in_hand": "-200 * held"}
GNAT = {"effects": [{"do": "score", "who": "target", "points": 5}]}
OWN = fe.Scenario(
    cards={"Tax": TAX, "Potato": POTATO, "Gamble": GAMBLE, "Dumpling": DUMPLING, "Gnat": GNAT},
    house_rules={"Toll": TOLL},
)


def settings(change, keep=None):
    edits = allowed_edits(OWN, change, read_kept(OWN, keep))
    return [item for each in edits.values() for edit in each for item in edit.settings.items()]


@pytest.mark.parametrize(
    ("subject", "key", "value"),
    [
        ("cards.Terminator", "penalty", "min(pool, 500)"),
        ("cards.Terminator", "penalty", "pool / 2"),
        ("cards.Gamble", "effects.1.points", "-50 * roll(6)"),
        ("cards.Dumpling", "points_in_hand", "-100 * held"),
        ("cards.Soul-Snatcher", "effects.1.limit", 500),
        ("cards.Soul-Snatcher", "effects.1.what", "round_scores"),
        ("cards.Feeding Frenzy", "only_if", "me.down"),
        ("cards.Mutation", "extra_effects", [{"do": "score", "who": "me", "points": -100}]),
        ("cards.Gnat", "effects.1.points", 500),
        ("cards.Tax", "rate", 25),
        ("cards.Tax", "effects.1.points", "min(rate * each.cards, 300)"),
        ("cards.Tax", "effects.1.who", "target"),
        ("cards.Tax", "effects.2.turns", 2),
        ("cards.Tax", "effects.3.cards", 2),
        ("cards.Tax", "timing", "own_turn"),
        ("cards.Potato", "in_play.1.effects.1.points", 300),
        ("cards.Potato", "effects.2.look", 2),
        ("cards.Gamble", "effects.1.points", "max(-300 * roll(6), -500)"),
        ("cards.Dumpling", "points_in_hand", "(-200 * held) / 2"),
        ("house_rules.Toll", "effects.1.points", 75),
        ("house_rules.Toll", "enabled", False),
    ],
)
def test_what_a_designer_would_try_is_on_offer_and_can_be_made(subject, key, value):
    assert (f"{subject}.{key}", value) in settings(subject)
    assert OWN.changed({f"{subject}.{key}": value}) != OWN


@pytest.mark.parametrize("subject", ["Terminator", "Soul-Snatcher", "Escape", "Tax", "Potato", "house_rules"])
def test_the_keys_that_are_reported_make_the_same_edit(subject):
    made = []
    for edits in allowed_edits(OWN, subject).values():
        for edit in edits:
            with suppress(fe.InputError):
                made.append(OWN.changed(edit.settings))
    assert len(made) > 15
    for edited in made:
        assert OWN.changed({key: new for key, (_, new) in changed_keys(OWN, edited).items()}) == edited


def test_a_kept_card_is_not_blanked_taken_out_or_stripped_of_a_mode():
    def harms(keep):
        offered = settings(["Escape", "cards.Escape.copies=0,2"], keep)
        gone = (("cards.Escape.blank", True), ("cards.Escape.copies", "0"))
        return [item for item in offered if item in gone or (item[0].endswith("modes") and len(item[1]) < 2)]

    assert (len(harms("Cancel")), harms("escape"), harms("all")) == (4, [], [])


def test_only_what_is_named_may_change():
    edits = allowed_edits(fe.Scenario(), ["ymbj", "cards.annihilator.points", "rulings.ace", "players=3,4"])
    assert set(edits) == {"cards.You Must Be Joking", "cards.Annihilator", "rulings.ace", "players"}
    assert {key for edit in edits["cards.Annihilator"] for key in edit.settings} == {
        "cards.Annihilator.points"
    }
    assert [edit.settings for edit in edits["players"]] == [{"players": "3"}]


@pytest.mark.parametrize("name", ["=1+1 <b>$x^$", "Dr. No", "a.points"])
def test_a_card_with_an_odd_name_has_edits_that_can_be_made(name):
    scenario = fe.Scenario(cards={name: {"like": "Take 200 Points"}})
    (edits,) = allowed_edits(scenario, f"cards.{name}").values()
    assert scenario.changed(edits[0].settings).cards[-1].numbers == {"points": 250}


def test_a_game_is_cut_to_one_round_only_if_that_is_asked_for():
    def rounds(change):
        (edits,) = allowed_edits(fe.Scenario(), change).values()
        return {edit.settings["rules.rounds_per_game"] for edit in edits}

    assert rounds("rules.rounds_per_game") == {2, 4, 5}
    assert rounds({"rules.rounds_per_game": [1]}) == {1}


def test_a_die_or_a_name_in_an_expression_is_never_renumbered():
    points = "50 * roll(20) + me.holds(Take 100 Points)"
    start = fe.Scenario(cards={"Dice": {"effects": [{"do": "score", "who": "target", "points": points}]}})
    tried = [
        edit.settings.get("cards.Dice.effects.1.points")
        for edit in allowed_edits(start, "Dice")["cards.Dice"]
    ]
    assert "25 * roll(20) + me.holds(take 100 points)" in tried
    assert all("roll(20) + me.holds(take 100 points)" in each for each in tried if each)
