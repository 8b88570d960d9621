"""The glossaries of `describe` have the words that the program reads and writes, and no others."""

import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.analysis.describe.glossaries.chapters import tables_of
from faceeater.analysis.describe.glossaries.topics import GLOSSARIES
from faceeater.cli.main import main
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.cards import PRINTED_BY_NAME
from faceeater.simcore.game.cookbook import BOOKS
from faceeater.simcore.game.language import vocabulary, words
from faceeater.simcore.game.language.verbs import VERBS
from faceeater.simcore.game.rules import RULE_NAMES
from faceeater.simcore.judge import expectation, reader, steps
from faceeater.simcore.scenario import overrides
from faceeater.simcore.scenario.policy_settings import TIMINGS
from faceeater.simcore.scenario.scenario import load_scenario

ENGINE = Path(__file__).parents[2] / "simcore" / "engine"
AS_IN_A_SCENARIO = {"players", "rules", "rulings", "cards", "house_rules", "card_list", "only_cards"}
WORDS = [
    ("language", ["key of a card"], vocabulary.CARD_KEYS),
    (
        "language",
        ["key of a rule"],
        {*vocabulary.RULE_KEYS, *vocabulary.IN_PLAY_KEYS} - {"numbers", "text", "why"},
    ),
    ("language", ["verb", "native verb"], [*VERBS, *vocabulary.NATIVE_VERBS]),
    ("language", ["kind of card"], VERBS["take"].keys["kind"].choices),
    ("language", ["seat"], [*words.SEATS, "each", "most", "least", "above", "below", "tied"]),
    ("language", ["fact of the table", "fact of a seat"], [*words.TABLE_FACTS, *words.SEAT_FACTS]),
    ("language", ["when"], words.MOMENTS),
    ("keys", ["key"], overrides.KEYS),
    ("keys", ["rule", "optional rule"], RULE_NAMES),
    ("policies", ["timing"], TIMINGS),
    ("situations", ["key of a situation"], {*reader._KEYS, "case"} - AS_IN_A_SCENARIO),
    ("situations", ["step", "key of a step"], steps._KEYS),
    ("situations", ["key of expect"], expectation.KEYS),
]


def describe(*arguments):
    return CliRunner().invoke(main, ["describe", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(("topic", "kinds", "read"), WORDS, ids=[kinds[0] for _, kinds, _ in WORDS])
def test_it_has_the_words_that_are_read(topic, kinds, read):
    assert {row.word for row in fe.describe(topic).summary.words if row.kind in kinds} == set(read)


@pytest.mark.parametrize("topic", GLOSSARIES)
def test_no_fine_print_is_for_a_word_that_is_gone(topic):
    written = {
        (kind, word) for kind, table in tables_of(topic).items() for word in table.get("fine_print", ())
    }
    assert written == {(row.kind, row.word) for row in GLOSSARIES[topic]().words if row.fine_print}


def test_every_ruling_is_on_a_printed_card():
    assert {name for each in tables_of("printed_cards")["ruling"] for name in each["cards"]} <= {
        *PRINTED_BY_NAME
    }


def test_every_example_of_set_works():
    toll = {"effects": [{"do": "score", "who": "target", "points": 50}]}
    mercy = {"when": "set_down", "effects": [{"do": "draw", "who": "me"}]}
    game = {"cards": {"Toll": toll}, "house_rules": {"Mercy": mercy}}
    for setting in tables_of("keys")["setting"]["words"]:
        assert load_scenario(game, set=[setting]) != load_scenario(game), setting


def test_the_limits_in_play_are_the_engines():
    constants = dict(re.findall(r"(\w+) = (\d+)", (ENGINE / "state" / "vocabulary.pxi").read_text("utf-8")))
    names = ("MAX_PENDING", "MAX_RIDERS", "MAX_DECK", "MAX_EFFECT", "CROWDED_HITS", "LOST_TURNS")
    shown = [row.more["Limit"] for row in GLOSSARIES["limits"]().words if row.kind == "part of a game"]
    assert shown == [f"{int(constants[name]):,}" for name in names]


def test_the_events_have_the_keys_that_games_give_them():
    rows = GLOSSARIES["events"]().words
    listed = {row.word: set(re.findall(r"\w+", row.more.get("Other keys", ""))) for row in rows}
    assert set(listed) == set(re.findall(r'\.add\(\s*"(\w+)"', (ENGINE / "events.py").read_text("utf-8")))
    seen = {}
    guess = {"do": "score", "who": "attacker", "points": "attacker.named_rank + attacker.named_card"}
    short_deck = {"players": 6, "rules": {"hand_size": 30}}
    naming = {"cards": {"Guess": {"timing": "answer", "effects": [guess]}}}
    for scenario in [*(tomllib.loads(book.read_text("utf-8")) for book in BOOKS), short_deck | naming]:
        engine = Engine(load_scenario(scenario, policy="random"))
        for event in (event for game in range(40) for event in engine.events(1, game)):
            seen.setdefault(event["event"], set()).update(event.keys() - {"round", "event", "seat"})
    assert seen == {event: keys for event, keys in listed.items() if event != "shafting"}  # too rare


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["dig"], "Of equal cards the seat takes the topmost."),
        (["Take Meld"], "A meld belongs to the seat that laid it"),
        (["language", "skip"], "It works as that many Skip the Turns."),
        (["skip"], '[cards."Skip the Turn"]'),
        (["events", "roll"], "The dice of an answer's own verbs follow"),
        (["Terminator"], "# Its user need not be down"),
        (["cards", "--detail"], "- Its user need not be down"),
    ],
)
def test_a_word_or_a_card_gives_its_fine_print(arguments, shown):
    assert shown in describe(*arguments).stdout


def test_an_unknown_word_gets_the_nearest():
    result = describe("language", "digg")
    assert result.exit_code == 2 and 'Did you mean "dig"' in result.stderr


def test_a_card_of_the_scenario_comes_before_a_word():
    game = {"cards": {"Dig": {"like": "Plague"}}}
    assert tomllib.loads(fe.describe(game, topic="dig").file)["cards"].keys() == {"Dig"}


def test_a_card_keeps_its_rulings_until_its_effects_change():
    def rulings(**keys):
        rows = fe.describe({"cards": {"Annihilator": keys}}, topic="cards").summary.cards
        return next(row.rulings for row in rows if row.card == "Annihilator")

    assert rulings(points=300)
    assert not rulings(effects=[{"do": "draw", "who": "target"}])
