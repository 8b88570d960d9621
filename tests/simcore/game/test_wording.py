"""Card text follows the definition, the rulings and the table."""

import re

import pytest
import random_cards
from hypothesis import given, settings

import faceeater as fe
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.scenario import Scenario, load_scenario


def text_of(name, *settings, **keys):
    scenario = Scenario(**keys).changed(settings)
    return scenario.text_of(find_card(name, scenario.cards))


def answers_to(name, scenario):
    return scenario.answers_to(find_card(name, scenario.cards))


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ("25 * each.cards", "scores +25 for each card in their hand"),
        ("-10 * players", "scores -10 for each player at the table"),
        ("50 * (me.cards / 3)", "scores +50 for every 3 cards in your hand"),
        ("100 + 20 * target.melds", "scores +100, and +20 for each meld that they have started"),
        ("pool * 15 / 100", "scores 15% of what all hands count together, rounded down"),
        ("-each.total / 10", "lowers their score by a tenth of their total, rounded toward zero"),
        ("min(2 * me.round_score, 400)", "scores twice your score this round, but no more than 400"),
        ("300 if round == rounds else 100", "scores +300 if it is the last round, or else +100"),
        (
            "9 if not (each.down or me.jokers) else 1",
            "scores +9 if they are not down and you hold no Joker, or else +1",
        ),
        ("9 if leader.total < me.total else 1", "scores +9 if you are behind the leader, or else +1"),
        ("(me.total + 5) * round", "scores (your total plus 5) times the round's number"),
        ("target.total / 2", "scores half of their total, rounded toward zero"),
        ("1/10 * pool", "scores a tenth of what all hands count together, rounded down"),
        ("pool / 100 * 15", "scores 15% of what all hands count together, rounded down"),
        ("25 * me.cards / 2", "scores 25/2 of the number of cards in your hand, rounded down"),
        ("5 * (pool // 4)", "scores 5 times (a quarter of what all hands count together, rounded down)"),
        ("100 / 3 if me.down else 9", "scores +33 if you are down, or else +9"),
        (
            "600 / me.melds",
            "scores 600 divided by the number of melds that you have started (0 if that is 0), rounded down",
        ),
        (
            "pool * pool / 5",
            "scores a fifth of (what all hands count together times what all hands count "
            "together), rounded down, but no more than 1,000,000",
        ),
        (
            "min(100 + 20 * me.cards, 300)",
            "scores +100, and +20 for each card in your hand, but no more than 300 in all",
        ),
    ],
)
def test_amounts_are_said_in_words(points, words):
    effects = [{"do": "score", "who": "target", "points": points}]
    assert text_of("New", cards={"New": {"effects": effects}}) == f"One opponent {words}."


@pytest.mark.parametrize(
    ("name", "setting", "usually", "then"),
    [
        ("Extinction", "rulings.extinction=points_only", "no winner", "^You score -250.$"),
        ("Soul-Snatcher", "rulings.soul_snatcher=own_turn", "^You exchange", "only on your turn"),
        (
            "Soul-Snatcher",
            "rulings.soul_snatcher=after_scoring",
            "^You exchange totals with one opponent.$",
            "after the hands are scored",
        ),
        ("Terminator", "rulings.terminator_timing=own_turn", "^You go out", "only on your turn"),
        ("YMBJ", "rulings.terminator_ymbj=shields_self", "group attack, only", "or Terminator, only"),
        ("YMBJ", "rulings.ymbj_scope=special_attacks", "any Power Card", "but a lone regular penalty"),
        ("Multi-Escape", "rulings.ymbj_stops_ymbj=false", r"share. \(2\)", "cannot stop another"),
        ("Cancel", "rulings.cancel_on_salt=salt_only", "with its penalty", "but not its penalty"),
        ("Nerve Gas", "rulings.nerve_gas_turns=table", "their own turns", "whoever plays"),
        ("Negotiator", "rulings.negotiator_refused=attack_stops", "lands", "misses"),
        ("Lobotomizer", "rulings.lobotomized_bonuses=false", "minus.$", "no bonus"),
        ("Rejuvenator", "rulings.rejuvenator=play_now", r"round\.", "play it at once"),
        ("Plague", "rulings.lost_turns_tick=false", "their turns", "their played turns"),
        ("Nerve Gas", "players=6", "next 4", "next 6"),
        ("Feeding Frenzy", "players=2", "victim", "^Stop almost any"),
        ("Negotiator", "players=2", "insists", "^Stop almost any"),
        ("Future Shaft", "rules.rounds_per_game=1", "set aside", "^Play only in the last round"),
        ("Alien Probe", "rules.invasion_points=70", r"\+500", r"\+70"),
        ("Take 50", "cards.Take 50.points=me.total", r"\+50", "your total, but no less than 0"),
    ],
)
def test_text_follows_the_scenario(name, setting, usually, then):
    before, after = text_of(name), text_of(name, setting)
    assert [bool(re.search(words, text)) for text in (before, after) for words in (usually, then)] == [
        1,
        0,
        0,
        1,
    ]


AIMED = ["Take 200", "Take 5", "Annihilator", "Alien Probe", "Alien Abduction", "Collect", "Pug", "Plague"]
AIMED += ["Reaper", "Nerve Gas", "Body Snatcher", "Soul-Snatcher", "Frenzy"]
UNAIMED = ["Conformity", "Terminator", "Minus 50", "Chicken", "Mutation", "Zombification"]
COMPOSED = [
    ("", {"do": "score", "who": "left", "points": 100}),
    ("", {"do": "afflict", "who": "left", "points": 100}),
    ("Take 200", {"do": "score", "who": "left", "points": 100}),
    ("Take 200", {"do": "skip", "who": "left"}),
    ("Take 200", {"do": "draw", "who": "me"}),
    ("Conformity", {"do": "draw", "who": "opponents"}),
    ("Minus 50", {"do": "score", "who": "me", "points": "-50 * round"}),
    ("Minus 50", {"do": "shield", "who": "me"}),
    ("Pug", {"do": "take", "from": "me", "to": "left"}),
]
DECK = {
    f"New {n}": {"answered_like": model, "effects": [effect]} for n, (model, effect) in enumerate(COMPOSED)
}
DECK["Wall"] = {"timing": "answer", "effects": [{"do": "stop"}]}
ANSWERS = [
    "Cancel",
    "Multi-Shaft",
    "Reverse",
    "R&D",
    "HoF",
    "RP",
    "Salt",
    "Steal the Minus Score",
    "Immunity",
]
ANSWERS += ["Negotiator", "YMBJ", "NaC", "Wall"]


@pytest.mark.parametrize(("scope", "answers"), [("any", ANSWERS), ("special_attacks", ["YMBJ"])])
def test_the_answers_named_are_those_that_the_judge_allows(scope, answers):
    game = {"rulings": {"ymbj_scope": scope}, "cards": DECK}
    scenario = Scenario(**game)

    def allowed(opener, answer):
        seat = 3 if answer == "Salt" else 2  # nobody salts their own wounds
        on = {"R&D": {"on": 3}, "HoF": {"on": 3}, "Salt": {"on": 2}}.get(answer, {})
        steps = [{"seat": 1, "play": opener} | ({"on": 2} if opener in AIMED else {})]
        hands = [[opener, "2r"], ["3r"], ["4r"]]
        hands[seat - 1].append(answer)
        deck = {name: DECK[name] for name in (opener, answer) if name in DECK}
        verdict = fe.judge(
            {"hands": hands, "steps": [*steps, {"seat": seat, "answer": answer, **on}], **game, "cards": deck}
        )
        assert verdict.to_dict().get("step") != 1
        return verdict.to_dict()["legal"]

    wrong = []
    for opener in [*AIMED, *UNAIMED, *list(DECK)[:-1]]:
        named = re.split(r", | or |^Answered by |\.$", answers_to(opener, scenario))
        wrong += [
            (opener, a) for a in answers if (find_card(a, scenario.cards).name in named) != allowed(opener, a)
        ]
    assert wrong == []


def test_only_cards_in_the_deck_are_named_as_answers():
    cards = {"NaC": {"copies": 0}, "Multi-Escape": {"blank": True}, "Wall": {"timing": "answer"}}
    cards["Wall"]["effects"] = [{"do": "stop"}]
    assert (
        answers_to("Body Snatcher", Scenario(cards=cards))
        == "Answered by Negotiator, Wall or You Must Be Joking."
    )


def test_changes_are_listed_with_the_old_words_and_the_new():
    after = Scenario(
        rules={"hand_size": 9}, rulings={"ace": "low"}, cards={"Take 50": {"points": 75, "copies": 2}}
    )
    hand, ace, take = changes_between(Scenario(), after)
    assert ("13 cards" in hand.old, "9 cards" in hand.new, ace.settings) == (
        True,
        True,
        {"rulings.ace": "low"},
    )
    assert (take.old, take.new) == (
        "One opponent scores +50. The deck has 1.",
        "One opponent scores +75. The deck has 2.",
    )


@settings(derandomize=True, deadline=None, database=None, max_examples=20)
@given(random_cards.scenarios())
def test_any_card_or_rule_has_whole_sentences_without_code(document):
    scenario = load_scenario(document)
    for text in map(scenario.text_of, (*scenario.cards, *scenario.house_rules)):
        assert re.fullmatch(r"[A-Z][^_*<>={}]*\.", text), text
        assert not re.search(r"\w\.\w|  | [,.]", text), text


def test_a_limit_on_every_mode_is_said_once():
    modes = {name: {"effects": [{"do": "draw", "who": "me", "cards": n}]} for name, n in (("a", 2), ("b", 3))}
    text = text_of("New", cards={"New": {"only_if": "me.down", "modes": modes}})
    assert text == "Play only if you are down. Choose one. (1) You draw 2 cards. (2) You draw 3 cards."


@pytest.mark.parametrize(
    ("only_if", "is_said"),
    [("me.down", False), ("round > 1 and me.down", False), ("round > 1 or me.down", True), ("", True)],
)
def test_terminators_bonus_is_not_promised_to_one_who_must_be_down(only_if, is_said):
    text = text_of("Terminator", cards={"Terminator": {"only_if": only_if}})
    assert ("If nobody is down" in text) == is_said


def test_an_extra_effect_of_every_mode_is_said_once():
    price = [{"do": "score", "who": "me", "points": 100}]
    scenario = Scenario(cards={"Escape": {"extra_effects": price}})
    (text,) = (card.text for card in scenario.cards if card.name == "Escape")
    assert text.count("+100") == 1
    assert text.endswith("Whichever you choose: unless this card is stopped, you score +100.")
