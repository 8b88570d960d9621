"""Reading cards and house rules, and what they become for the engine."""

import json
import pickle
import tomllib

import pytest
import random_cards
from hypothesis import given, settings

from faceeater.simcore.engine.declarations import VERB_CODES
from faceeater.simcore.engine.programs import Term, program_of, rule_programs
from faceeater.simcore.errors import InputError
from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action as A
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.language.words import Op, SeatFact, TableFact, Who
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.excerpts import definition_of, toml_for
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=15)
HIT = '{ do = "score", who = "target", points = 100 }'
DRAW = '{ do = "draw", who = "me" }'


def read(text, *settings):
    return load_scenario(tomllib.loads(text), set=settings)


def program(scenario, name="New"):
    card = find_card(name, scenario.cards)
    table = {"players": scenario.players, "rounds": scenario.rules.rounds_per_game}
    return program_of(card, **table, rulings=scenario.rulings)


def meaning(compiled):
    """All but the names of the modes."""
    return [vars(mode) | {"name": ""} for mode in compiled.modes], compiled.numbers, compiled.formulas


def pasted(card, scenario):
    (table,) = tomllib.loads(definition_of(card))["cards"].values()
    return Scenario(players=scenario.players, cards={"Pasted": table})


def test_every_printed_mode_is_native_and_together_they_are_all_the_actions():
    modes = [mode for card in PRINTED_CARDS for mode in program(Scenario(), card.name).modes]
    assert {mode.native for mode in modes} == set(A) - {A.INVADE}


@pytest.mark.parametrize("players", [2, 4])
def test_a_pasted_definition_is_the_same_card(players):
    printed = Scenario(players=players)
    for card in printed.cards:
        assert load_scenario(tomllib.loads(definition_of(card)), players=players) == printed
        if card.is_power:
            assert meaning(program(pasted(card, printed), "Pasted")) == meaning(program(printed, card.name))


@pytest.mark.parametrize(
    ("points", "model", "native"),
    [
        ("300", "Take 50", A.TAKE_POINTS),
        ('"100 * 3"', "Take 200", A.TAKE_POINTS),
        ('"75 * players"', "Alien Probe", A.PROBE),
        ("-300", "Take 200", None),
        ("100_001", "Take 200", None),
        ('"300 + 0 * round"', "Take 200", None),
        ("300", "Annihilator", None),
    ],
)
def test_only_the_shape_of_a_printed_mode_is_that_mode(points, model, native):
    effects = f'[{{ do = "score", who = "target", points = {points} }}]'
    (mode,) = program(read(f'[cards.New]\nanswered_like = "{model}"\neffects = {effects}')).modes
    assert mode.native == native
    assert bool(mode.effects) == (native is None)


def test_modes_that_need_different_numbers_are_not_both_native():
    compiled = program(
        read(f"""[cards.New]
        modes.hit = {{ answered_like = "Take 200", effects = [{HIT}] }}
        modes.again = {{ answered_like = "Take 200", effects = [{HIT}] }}
        modes.gain.answered_like = "Minus 50"
        modes.gain.effects = [{{ do = "score", who = "me", points = -7 }}]""")
    )
    assert [mode.native for mode in compiled.modes] == [A.TAKE_POINTS, None, None]
    assert compiled.numbers == {"points": 100}


def test_new_effects_keep_a_printed_cards_timing_and_answers():
    names = ["Terminator", "Cancel", "Mutation", "Multi-Shaft", "Last Chance"]
    scenario = Scenario().changed({f"cards.{name}.effects": f"[{DRAW}]" for name in names})
    modes = [mode for name in names for mode in program(scenario, name).modes]
    assert [(mode.answered_like, mode.replaces, mode.own_turn, mode.is_answer) for mode in modes] == [
        (A.TERMINATE, A.TERMINATE, False, False),
        (A.CANCEL, A.CANCEL, False, True),
        (A.MUTATE, None, True, False),
        (A.TAKE_POINTS, None, False, False),
        (A.LAST_CHANCE, A.LAST_CHANCE, False, False),
    ]
    assert not find_card("Terminator", scenario.cards).numbers


def test_a_new_mode_is_played_at_any_time_whatever_the_card():
    cash = {"modes": {"cash": {"effects": [{"do": "draw", "who": "me"}]}}}
    cards = {card.name: cash for card in PRINTED_CARDS if card.is_power}
    scenario = Scenario(cards=cards | {"New": {"like": "Steal the Joker", **cash}})
    for name in (*cards, "New"):
        (mode,) = program(scenario, name).modes
        assert (mode.replaces, mode.own_turn, mode.is_answer) == (None, False, False), name


def test_a_mode_keeps_a_timing_that_is_written_or_that_goes_with_its_effects():
    swap = '{ do = "swap", who = "target", what = "totals" }'
    scenario = read(f"""
        [cards.Soul-Snatcher]
        modes = {{ usual.effects = [{swap}], cash.effects = [{DRAW}] }}
        [cards.Cancel]
        timing = "Cancel"
        modes = {{ usual.effects = [{{ do = "cancel" }}], cash.effects = [{DRAW}] }}""")
    modes = [*program(scenario, "Soul-Snatcher").modes, *program(scenario, "Cancel").modes]
    assert [(mode.native, mode.replaces) for mode in modes] == [
        (A.SWAP_SCORES, None),
        (None, None),
        (A.CANCEL, None),
        (None, A.CANCEL),
    ]
    assert load_scenario(scenario.to_dict()) == scenario
    again = scenario.changed([f"cards.Soul-Snatcher.modes={{ only.effects = [{swap}] }}"])
    assert program(again, "Soul-Snatcher").modes[0].native is A.SWAP_SCORES


def test_a_native_verb_at_the_wrong_moment_is_not_mended_by_dropping_the_timing():
    with pytest.raises(InputError, match=r"printed Reverse Penalty .*order of play.* score, draw") as refusal:
        read('[cards."About Face"]\ntiming = "own_turn"\neffects = [{ do = "reverse" }]')
    assert "Leave timing out" not in str(refusal.value)


def test_every_timing_that_an_error_offers_is_a_moment():
    with pytest.raises(
        InputError, match="any_time, own_turn, before_draw, answer; or a printed card"
    ) as refusal:
        read(f'[cards.New]\ntiming = "soon"\neffects = [{DRAW}]')
    offered = str(refusal.value).rpartition(": ")[2].removesuffix(".").split(", ")
    assert {"Cancel", "Escape", "Last Chance", "Steal the Joker", "Soul-Snatcher"} <= {*offered}
    for timing in offered:
        assert program(read(f'[cards.New]\ntiming = "{timing}"\neffects = [{DRAW}]')).modes[0].replaces


def test_expressions_become_postfix_with_the_table_filled_in():
    edits = {"numbers": {"cap": 100}, "penalty": "min(pool, cap * players)", "points": "-10 * rounds"}
    compiled = program(Scenario(players=5, cards={"Terminator": edits}), "Terminator")
    assert compiled.numbers == {"points": -30}
    pool = Term(Op.TABLE_FACT, TableFact.POOL)
    assert compiled.formulas == {"penalty": (pool, Term(Op.CONSTANT, 500), Term(Op.MIN))}


def test_set_reaches_every_key():
    scenario = read(
        f"""[cards."Dr. No"]
        modes = [{{ name = "a", numbers.rate = 1, effects = [{HIT}] }}, {{ name = "b", effects = {DRAW} }}]
        [house_rules."Rule 1.5"]
        when = "Turn start"
        numbers = {{ fee = 5 }}
        effects = [{{ do = "score", who = "me", points = "fee" }}]""",
        "cards.dr. no.Rate=2",
        "cards.Dr. No.modes.a.effects.1.points=rate * target.cards",
        'cards.Dr. No.modes.B.effects=[{ do = "stop", only_if = "me.down == 1" }]',
        "cards.Dr. No.modes.b.timing=answer",
        "cards.Dr. No.only_if=me.turns >= 1",
        "house_rules.rule 1.5.fee=1k",
        "rules.starting_scores=0,0,50,-50",
        "rules.target_score=2k",
    )
    hit, stop = program(scenario, "Dr. No").modes
    assert hit.effects[0].points[:2] == (Term(Op.CONSTANT, 2), Term(Op.SEAT_FACT, SeatFact.CARDS, Who.TARGET))
    assert (stop.effects[0].verb, stop.is_answer, stop.only_if) == (VERB_CODES["stop"], True, hit.only_if)
    assert rule_programs(scenario.house_rules, players=4, rounds=3)[0].effects[0].points[0].value == 1000
    assert (scenario.rules.starting_scores, scenario.rules.target_score) == ((0, 0, 50, -50), 2000)
    assert scenario.changed(["rules.target_score=none"]).rules.target_score is None


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (
            '[cards.Extinction]\nmodes.Void.only_if = "round == 3"',
            "cards.Extinction.modes.void.only_if=round == 3",
        ),
        (
            '[cards.Plague]\npoints = "ace * 2"\nnumbers.ace = 7',
            'cards.Plague={ numbers.ace = 1, ace = 7, points = "ace * 2" }',
        ),
        (
            '[cards.New]\nn = 2\neffects = { do = "Take", from = "Left", cards = "all", only_if = "N" }',
            'cards.New={ n = 2, effects = [{ do = "take", from = "left", cards = 100, only_if = "n" }] }',
        ),
    ],
)
def test_two_ways_to_write_one_card(text, same):
    assert read(text) == read("", same) != Scenario()


def test_calls_in_order_may_repeat():
    calls = ["one set", "one set", "two sets"]
    assert len(Scenario(calls=calls, rules={"call_order": "in order"}).calls) == 3


NEW, RULE = "[cards.New]\n", '[house_rules.R]\nwhen = "round_end"\n'
MISTAKES = {
    NEW + 'effects = [{ do = "scor" }]': 'cards.New.effects.1.do: unknown verb "scor". Did you mean "score"',
    NEW + f"efects = [{HIT}]": 'cards.New: unknown key "efects". Did you mean "effects"',
    NEW + 'effects = ["draw"]': "effects.1: expected a table",
    NEW + 'effects = [{ who = "me" }]': "needs a verb",
    NEW + 'effects = [{ do = "draw" }]': '"draw" needs "who"',
    NEW + 'effects = [{ do = "draw", who = "me", card = 1 }]': 'Did you mean "cards"',
    NEW + 'effects = [{ do = "draw", who = "leeder" }]': 'effects.1.who: .* Did you mean "leader"',
    NEW + 'effects = [{ do = "draw", who = "me", cards = 101 }]': "from 0 to 100",
    NEW + 'numbers.n = -1\neffects = [{ do = "draw", who = "me", cards = "n" }]': "cards: .*from 0 to 100",
    NEW + 'numbers.rate = 1\neffects = [{ do = "draw", who = "me", cards = "rat" }]': 'Did you mean "rate"',
    NEW + 'effects = [{ do = "draw", who = "me", cards = "melds" }]': r"write me\.melds",
    NEW + 'effects = [{ do = "score", who = "me", points = "pending" }]': "points: .* only in an answer",
    NEW + 'effects = [{ do = "draw", who = "attacker" }]': "only in an answer",
    NEW + 'effects = [{ do = "stop" }]': 'Add timing = "answer"',
    NEW + 'effects = [{ do = "take", from = "me" }]': "Change from or to",
    NEW + 'effects = [{ do = "swap", who = "me", what = "hands" }]': "cannot stand here",
    NEW + 'effects = [{ do = "swap", who = "left", what = "hands", limit = 5 }]': "goes with totals",
    NEW + "effects = []": "can never be played",
    NEW + f"effects = [{', '.join([HIT] * 7)}]": "limit of 6",
    NEW + f"effects = [{HIT}]\nmodes.a.effects = [{HIT}]": "not both",
    NEW + "".join(f"modes.m{n}.effects = [{HIT}]\n" for n in range(9)): "limit of 8",
    NEW + 'modes.a.timing = "own_turn"': "cards.New.modes.a: it has no effects",
    NEW + f'effects = [{{ do = "cancel" }}, {DRAW}]': "Put the others in extra_effects",
    NEW + f'effects = [{HIT}]\ntiming = "own turm"': 'Did you mean "own_turn"',
    NEW + f'effects = [{HIT}]\ntiming = "Last Chanse"': 'Did you mean "Last Chance"',
    NEW + 'effects = [{ do = "reversed" }]': "to reverse the order of play, write change_direction",
    NEW + f'effects = [{HIT}]\nanswered_like = "Plage"': 'Did you mean "Plague"',
    NEW + f'effects = [{HIT}]\nanswered_like = "Cancel"': "Name a card that opens",
    NEW + f'effects = [{HIT}]\nanswered_like = "Joker"': "not a Power Card",
    NEW + f'effects = [{HIT}]\nonly_if = "target.jokers > 0"': "only_if: .* cannot see",
    NEW + f'effects = [{HIT}]\nonly_if = "pool > 0"': "cannot see",
    NEW + f'effects = [{HIT}]\nonly_if = "each.down"': "Move this only_if",
    NEW + f'effects = [{HIT}]\nonly_if = "round > rounds"': "can never be played",
    NEW + f'only_if = "me.down"\nmodes.a = {{ only_if = "not me.down", effects = [{HIT}] }}': "never holds",
    NEW + f"effects = [{HIT}]\nnumbers.round = 1": "word of the language",
    NEW + f"effects = [{HIT}]\nnumbers.2x = 1": "cannot name a number",
    NEW + f'effects = [{HIT}]\nnumbers = {{ a = "b", b = "a" }}': "only whole numbers",
    NEW + f"effects = [{HIT}]\nnumbers = {{ {', '.join(f'n{n} = 1' for n in range(17))} }}": "limit of 16",
    NEW + f'effects = [{HIT}]\nnumbers.a = "round{" + 1" * 20}"\nonly_if = "a > a * 2"': "limit of 64",
    '[cards.Cancel]\ntiming = "own_turn"': "can never be played.* Leave timing out",
    '[cards.Escape]\ntiming = "own_turn"': "modes.Escape.timing: .* can never be played",
    '[cards.Terminator]\nanswered_like = "Plague"': "always answered like Terminator",
    f"[cards.Terminator]\nextra_effects = [{HIT}]": 'no "target"',
    '[cards.Terminator]\npenalty = "0 - 5"': "penalty: .*from 0 to",
    '[cards.Plague]\nnumbers.n = 5\npoints = "-n"': "Write 5, not -5",
    '[cards.Extinction]\nmodes.viod.timing = "own_turn"': 'Did you mean "void"',
    '[cards.Cancel]\nextra_effects = [{ do = "stop" }]': "Put it in effects",
    f'[cards."Steal the Discard"]\neffects = [{DRAW}]': "can never be played",
    '[cards.Joker]\npoints = "pool / 10"': "what a card counts in hand",
    f"[cards.Joker]\neffects = [{DRAW}]": "not played as a Power Card",
    f"[house_rules.R]\neffects = [{DRAW}]": 'needs "when"',
    f'[house_rules.R]\nwhen = "round_ends"\neffects = [{DRAW}]': 'Did you mean "round_end"',
    '[house_rules]\nwhen = "round_end"': "a rule has a name",
    RULE: "no effects",
    RULE + f"effects = [{HIT}]": 'house_rules.R.effects.1: a house rule has no "target"',
    RULE + 'effects = [{ do = "extra_turn" }]': "the round is over",
    RULE + f'effects = [{DRAW}]\nonly_if = "players == 1"': "would never apply",
    "".join(RULE.replace(".R", f".R{n}") + f"effects = [{DRAW}]\n" for n in range(17)): "limit of 16",
    "[rules]\nstarting_scores = [0, 100]": "2 totals for 4 players",
    "[rules]\ntarget_score = 0": "above or below 0",
    '[rules]\ncall_order = "ordered"': "Choose from: chosen, in_order",
    "truce_turns = 1": r"belongs under \[rules\]",
}


@pytest.mark.parametrize("text", MISTAKES, ids=lambda text: MISTAKES[text])
def test_a_mistake_is_caught_with_its_place(text):
    with pytest.raises(InputError, match=MISTAKES[text]):
        read(text)


def test_the_limits_can_be_reached():
    six = f"[{', '.join([HIT] * limits.MAX_EFFECTS)}]"
    modes = "".join(f"modes.m{n} = {{ effects = {six}, extra_effects = {six} }}\n" for n in range(8))
    rules = "".join(RULE.replace(".R", f".R{n}") + f"effects = [{DRAW}]\n" for n in range(16))
    scenario = read(NEW + modes + rules)
    assert (len(program(scenario).modes), len(scenario.house_rules)) == (8, 16)


def test_what_is_legal_but_idle_gets_a_note():
    scenario = read(NEW + f'effects = [{HIT}]\nnumbers.rate = 1\nonly_if = "round > 3"')
    assert scenario.notes() == [
        'Nothing in New uses its number "rate".',
        'New can never be played in this scenario: "round > 3" never holds.',
    ]
    assert len(scenario.changed({"rules.rounds_per_game": 4}).notes()) == 1
    assert "printed Terminator" in read(f"[cards.terminater]\neffects = [{HIT}]").notes()[0]


@seeded
@given(random_cards.scenarios())
def test_every_way_out_leads_back(document):
    scenario = load_scenario(document)
    assert load_scenario(json.loads(json.dumps(scenario.to_dict()))) == scenario
    assert load_scenario(tomllib.loads(scenario.to_toml())) == scenario
    assert {pickle.loads(pickle.dumps(scenario))} == {scenario}
    for card in scenario.cards:
        if card.name in document["cards"] and card.is_power:
            copy = pasted(card, scenario).changed({"rulings": dict(scenario.rulings)})
            assert meaning(program(copy, "Pasted")) == meaning(program(scenario, card.name))


@settings(seeded, max_examples=8)
@given(random_cards.scenarios(), random_cards.scenarios())
def test_the_changes_between_two_scenarios_turn_one_into_the_other(one, other):
    def applied(before, after):
        return {
            key: value for change in changes_between(before, after) for key, value in change.settings.items()
        }

    first, second = load_scenario(one), load_scenario(other)
    assert load_scenario(tomllib.loads(toml_for(applied(Scenario(), second)))) == second
    playing = {card.name: meaning(program(second, card.name)) for card in second.cards}
    changed = first.changed(applied(first, second))
    assert {c.name: meaning(program(changed, c.name)) for c in changed.cards if c.copies} == playing
