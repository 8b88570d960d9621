"""rules.pdf follows the scenario, and is enough to play from."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
from printed_kits import EDITION, EXAMPLES, MM, pages_of, squeezed, text_of

import faceeater as fe
from faceeater.analysis.kit.printing import tabletop
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.rulings import RULINGS

FILES = {"edition": EDITION, "expansion": EXAMPLES / "expansion.toml"}
CASES = tomllib.loads(Path(__file__).with_name("settled.toml").read_text("utf-8"))["case"]
OTHER_RULINGS = {ruling.key: ruling.values[-1] for ruling in RULINGS}


@pytest.fixture(scope="module")
def words(edition_kit, tmp_path_factory):
    """All that the two PDFs say, by edition."""
    expansion = tmp_path_factory.mktemp("expansion")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tabletop, "_sheet", lambda *_: b"not drawn")
        fe.kit(EXAMPLES / "expansion.toml", out=expansion, changed=True)
    printed = text_of(edition_kit / "cards.pdf")
    return {
        "edition": text_of(edition_kit / "rules.pdf") + printed,
        "expansion": text_of(expansion / "rules.pdf") + text_of(expansion / "cards.pdf"),
    }


@pytest.mark.parametrize("case", CASES, ids=[case["title"] for case in CASES])
def test_a_situation_settled_from_the_pdfs_comes_out_as_the_judge_has_it(case, words):
    case = dict(case)
    edition, quotes = case.pop("edition"), case.pop("read")
    assert [quote for quote in quotes if squeezed(quote) not in words[edition]] == []
    scenario = tomllib.loads(FILES[edition].read_text("utf-8"))
    del scenario["name"]
    assert fe.judge(scenario | case).data["misses"] == []


def rules(make, out, scenario=None, **options):
    make(scenario, changed=True, **options)
    return text_of(out / "rules.pdf")


def check_pages(path):
    for page in pages_of(path):
        for sign in page.signs:
            assert sign.size > 6.99
            assert 11 * MM < sign.left <= sign.right < page.width - 11 * MM
            assert 7 * MM < sign.top < sign.bottom < page.height - 7 * MM


def test_the_printed_game_has_its_numbers_and_no_marks(make, out):
    text = rules(make, out, paper="letter")
    for words in ("3 rounds", "dealt 13 cards", "goes out scores -200", "scores -400", "limit three sets"):
        assert squeezed(words) in text
    assert squeezed("5 for each 2 to 9, 10 for each 10 to K, 20 for each A, 50 for Joker") in text
    assert "◆" not in text
    assert len(pages_of(out / "rules.pdf")) == 2


def test_waiting_to_go_out_takes_the_place_of_shaftings(make, out):
    text = rules(make, out, {"rules": {"turns_before_out": 2}}, paper="letter")
    assert squeezed("◆ Nobody goes out, or ends the round with a card, until everyone has finished 2") in text
    assert squeezed("dealt only Power Cards") not in text


def test_cards_in_play_and_dice_are_explained_only_where_there_are_some(make, out):
    cards = {"Trophy": {"effects": [{"do": "place", "who": "me"}]}, "Millstone": {"points_in_hand": 300}}
    text = rules(make, out, {"cards": cards}, paper="letter")
    assert squeezed("stays there, face up") in text and squeezed("300 for Millstone") in text
    assert squeezed("Roll only when") not in text


def test_changed_rules_and_rulings_are_marked_and_replace_the_usual_ones(make, out):
    numbers = {"hand_size": 9, "going_out_bonus": -350, "truce_turns": 1, "starting_scores": [0, 0, 0, 50]}
    text = rules(make, out, {"rules": numbers, "rulings": OTHER_RULINGS}, paper="letter")
    for words in (
        "◆ Everyone is dealt 9 cards",
        "◆ A player who goes out scores -350",
        "◆ Nobody is attacked",
    ):
        assert squeezed(words) in text
    assert "13cards" not in text
    for ruling in RULINGS:
        assert squeezed(f"◆ {ruling.question} {ruling.meanings[ruling.values[-1]]}") in text
        assert squeezed(ruling.meanings[ruling.default]) not in text
    assert "Thethirdtime" not in text
    assert len(pages_of(out / "rules.pdf")) == 2
    check_pages(out / "rules.pdf")


def test_house_rules_are_marked_and_those_switched_off_left_out(make, out):
    tax = {"when": "set_down", "effects": [{"do": "score", "who": "me", "points": 35}]}
    text = rules(make, out, {"house_rules": {"Tax": tax, "Levy": tax | {"enabled": False}}})
    assert squeezed("◆ House rule: Tax. When you set down, you score +35.") in text
    assert "Levy" not in text


@pytest.mark.parametrize(
    ("players", "limits"),
    [(4, "three sets, one straight and one run"), (3, "any number of sets, any number of straights")],
)
def test_calls_come_with_their_limits_at_this_table(make, out, players, limits):
    calls = ["one set of three", "one run and one straight of three, limit three sets"]
    text = rules(make, out, call=calls, players=players, set={"rules.call_order": "in_order"})
    assert squeezed(f"◆ 2. {calls[1].capitalize()}. In all you may lay {limits}") in text
    assert squeezed("◆ The calls come in their order") in text


def test_cards_that_are_not_in_the_deck_are_not_explained(make, out):
    gone = ["Terminator", "Salt in Your Wounds", "Alien Probe"]
    make({"cards": {name: {"copies": 0} for name in gone}})
    text = text_of(out / "rules.pdf")
    assert [text.count(squeezed(name)) for name in gone] == [1, 1, 1]
    assert squeezed("Not in the deck. Alien Probe, Salt in Your Wounds, Terminator.") in text
    assert "AlienInvasion" not in text


def test_rules_that_outgrow_two_pages_lose_nothing(make, out):
    effects = [
        {"do": "score", "who": "everyone", "points": f"{n} * each.jokers + me.melds"} for n in range(2, 8)
    ]
    house_rules = {f"Levy {n}": {"when": "set_down", "effects": effects} for n in range(16)}
    made = make({"house_rules": house_rules}, call=PRINTED_CALLS, changed=True)
    text = text_of(out / "rules.pdf")
    assert all(squeezed(f"House rule: {name}.") in text for name in house_rules)
    assert "Zombification.Itcounts" in text
    assert made.data["rules_pages"] == len(pages_of(out / "rules.pdf")) == 3
    assert "these rules take 3 pages" in made.data["notes"][-1]
    check_pages(out / "rules.pdf")


def test_every_line_of_the_rulebook_is_printed_for_some_scenario(make, out):
    """A misspelt name would silently leave its line out."""
    tax = {"when": "set_down", "effects": [{"do": "score", "who": "me", "points": 35}]}
    fishing = {"do": "take", "from": "left", "kind": "named_rank", "cards": "roll(6)"}
    cards = {
        "Helmet": {"timing": "answer", "effects": [{"do": "stop"}], "extra_effects": tax["effects"]},
        "Plague": {"blank": True},
        "Dare": {"effects": [{"do": "forbid", "who": "target", "move": "draw", "optional": True}]},
        "Wheel": {"effects": [{"do": "place", "who": "me"}, {"do": "change_direction"}, fishing]},
    }
    numbers = {"target_score": 3000, "starting_scores": [0, 0, 0, 50], "call_order": "in_order"}
    busy = {"cards": cards, "house_rules": {"Tax": tax}, "rules": numbers, "calls": PRINTED_CALLS}
    text = "".join(rules(make, out, each, overwrite=True) for each in (None, busy, {"calls": PRINTED_CALLS}))
    template = tomllib.loads(files("faceeater.analysis.kit").joinpath("rulebook.toml").read_text("utf-8"))
    lines = [line for chapter in template.values() for pair in chapter.items() for line in pair]
    pieces = [piece for line in lines for piece in re.split(r"\{.*?\}|\n", line)]
    assert [piece for piece in pieces if squeezed(piece) not in re.sub(r"\dof\d", "", text)] == []
    for named in re.findall(r"\{(rules|rulings)\.(\w+)\}", "".join(lines)):
        assert named[1] in (vars(fe.Scenario().rules) if named[0] == "rules" else OTHER_RULINGS)
