"""A card list gives the deck that the same keys give in TOML, or names every cell that is wrong."""

import shlex
from pathlib import Path

import pytest

import faceeater as fe
from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.card_list.notation import read_cell
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

DRAW = {"do": "draw", "who": "me", "cards": 2}
AUDIT = [{"do": "score", "who": "target", "points": "rate * each.cards"}, DRAW]
AUDIT_CELL = "score who: target, points: rate * each.cards; draw who: me, cards: 2"
HEADINGS = ["name", "copies", "points", "rate", "effects"]
ROWS = [["Annihilator", 2, 300, None, None], ["Audit", 3, None, 20, AUDIT_CELL]]
DECK = Scenario(
    "cards",
    cards={
        "Annihilator": {"copies": 2, "points": 300},
        "Audit": {"copies": 3, "numbers": {"rate": 20}, "effects": AUDIT},
    },
)


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_a_list_is_a_scenario(saved, name):
    assert load_scenario(saved(HEADINGS, *ROWS, name=name)) == DECK
    assert Scenario("cards", card_list=name) == DECK
    assert Scenario("cards").changed({"card_list": name}) == DECK


def test_a_file_names_a_list_beside_it_and_its_own_cards_win(saved):
    Path("box").mkdir()
    saved(HEADINGS, *ROWS, name="box/more.csv")
    Path("box/cards.toml").write_text('card_list = "more.csv"\n[cards.Audit]\nrate = 30')
    assert load_scenario("box/cards.toml") == DECK.changed({"cards.Audit.rate": 30})


@pytest.mark.parametrize(
    "text",
    [
        AUDIT_CELL.replace("; ", "\n"),
        AUDIT_CELL.replace(",", "") + ";",
        "Score, who : target, points:rate * each.cards ;\n\n draw: who: me, cards: 2",
        'score who = "target", points = rate * each.cards; draw who=me, cards=2',
        "do: score, who: \u201ctarget\u201d, points: rate \u00d7 each.cards; draw cards: 2, who: me",
        '[{do="score", who="target", points="rate * each.cards"}, {do="draw", who="me", cards=2}]',
    ],
)
def test_effects_as_people_type_them(saved, text):
    assert load_scenario(saved(HEADINGS, ROWS[0], [*ROWS[1][:4], text])) == DECK


def test_a_comma_or_a_space_may_belong_to_a_value_or_a_key():
    assert read_cell("effects", "score who: me, points: min(a, 1500), only if: me.cards >= 2") == [
        {"do": "score", "who": "me", "points": "min(a, 1500)", "only if": "me.cards >= 2"}
    ]


def test_modes(saved):
    cell = "Big draw, timing: own_turn \u2192 draw who: me, cards: 2\nextra_turn\nstop it -> cancel"
    modes = {
        "Big draw": {"timing": "own_turn", "effects": [DRAW, {"do": "extra_turn"}]},
        "stop it": {"effects": [{"do": "cancel"}]},
    }
    assert load_scenario(saved(["name", "modes"], ["X", cell])) == Scenario(
        "cards", cards={"X": {"modes": modes}}
    )


def test_cards_in_play_and_points_in_hand(saved):
    passing = {"when": "turn_end", "effects": [{"do": "place", "who": "left"}]}
    scoring = {
        "when": "round_end",
        "anyone": True,
        "effects": [{"do": "score", "who": "me", "points": "burn"}],
    }
    cards = {
        "Hot Potato": {
            "numbers": {"burn": 300},
            "effects": [{"do": "place", "who": "target"}],
            "in_play": [passing, scoring],
        },
        "Dumpling": {"numbers": {"rate": -50}, "points_in_hand": "rate * held"},
        "Dud": {"points_in_hand": 0},
    }
    in_play = "turn_end -> place who: left\nRound end, anyone: yes -> score who: me, points: burn"
    name = saved(
        ["name", "burn", "rate", "effects", "In play", "Points in hand"],
        ["Hot Potato", 300, None, "place who: target", in_play],
        ["Dumpling", None, -50, None, None, "rate * held"],
        ["Dud", None, None, None, None, 0],
    )
    for again in ("again.csv", "again.xlsx"):
        fe.describe(name, out=again)
        assert Scenario(card_list=name) == Scenario(card_list=again) == Scenario(cards=cards)


def test_an_empty_cell_leaves_a_key_and_none_takes_it_away(saved):
    rows = [["Plague", ""], ["Parasite", "None"], ["Addiction", "-"]]
    assert load_scenario(saved(["name", "answered_like"], *rows)).differences()["cards"] == {
        "Parasite": {"answered_like": ""}
    }


def test_a_number_that_only_another_uses_has_its_column(saved):
    scenario = load_scenario(saved(["name", "base", "points"], ["Plague", 40, "2 * base"]))
    assert scenario == Scenario("cards", cards={"Plague": {"points": "2 * base", "numbers": {"base": 40}}})


@pytest.mark.parametrize("text", ["-1,500", "(1,500)", "1500-", "\u22121500", "-1500.00"])
def test_a_minus_in_any_format(saved, text):
    name = saved(["name", "gift", "effects"], ["X", text, "score who: me, points: gift"])
    assert load_scenario(name).cards[-1].numbers == {"gift": -1500}


def test_what_is_not_a_card_is_passed_over_and_named_once(saved, capsys):
    headings = ["Art", "Card", "Copies", "Points", "Rate", "Effects", "Target"]
    rows = [["My deck"], [], headings, ["", "Attacks"], ["a.png", *ROWS[0], "kids"], headings, ["", *ROWS[1]]]
    run = fe.simulate(saved(*rows, ["", "Total", 5]), games=2, workers=1)
    assert run.scenario.game == DECK.game
    notes = capsys.readouterr().err
    assert notes.count('kept but unused: "Art" and "Target".') == 1
    assert 'no cards: "Total" and "Attacks".' in notes


def test_every_fault_is_told_at_once_with_its_cell(saved):
    name = saved(
        ["name", "copies", "points", "efects", "effects", "title", "points_if_down"],
        ["Annihilator", "many", -5, None, None, None, -1],
        ["Leech", 99, None, None, "scor who: me; draw who: us, cards: 1"],
        [None, 1, 100],
        ["annihilator", 1],
        ["Cancel", None, 100, None, None, "Plague"],
        ["Plage", 2],
        ["Minus 50", None, "#NAME?"],
        ["Tax", None, None, None, "score who: me, points: rate"],
        ["7r", 3],
        name="cards.xlsx",
    )
    with pytest.raises(InputError) as raised:
        load_scenario(name)
    opening, *lines = str(raised.value).split("\n  ")
    expected = [
        ("1, column D:", 'Did you mean "effects"?'),
        ("2, column B (Annihilator, copies)", "whole number"),
        ("2, column C (Annihilator, points)", "Write 5, not -5"),
        ("2, column G (Annihilator, points_if_down)", "Write 1, not -1"),
        ("3, column B (Leech, copies)", "0 to 64"),
        ("3, column E (Leech, effects.1.do)", 'Did you mean "score"?'),
        ("3, column E (Leech, effects.2.who)", 'unknown seat "us"'),
        ("4, column A:", "no name"),
        ("5, column A:", 'Annihilator is also in tab "Deck", row 2'),
        ("6, column C (Cancel, points)", "nothing on this card uses points"),
        ("6, column F (Cancel, title)", "would both show"),
        ("7, column A (Plage)", 'Did you mean "Plague"?'),
        ("8, column C (Minus 50, points)", "#NAME?"),
        ("9, column E (Tax, effects.1.points)", 'a column headed "rate"'),
        ("10, column A (7r)", "regular card"),
    ]
    assert (opening, raised.value.key) == (f"cards.xlsx: {len(expected)} things need mending.", "card_list")
    for line, (place, problem) in zip(lines, expected, strict=True):
        assert line.startswith(f'tab "Deck", row {place}')
        assert problem in line


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("round,Ann,Bo\n1,20,30", 'needs a column headed "name".*playtests'),
        ("name,score\nAnn,20", "no row names a printed card"),
        ("name,copies\nCancel,2\nPlague,1\n,3\n,1", "row 5, column A: this card has no name"),
        (
            "name,effects\nX,take from: left cards: 1 card: Y",
            r'row 2, column B \(X, effects\): unknown card "Y"',
        ),
        ("name,copy\nCancel,2", 'row 1, column B: .*Did you mean "copies"'),
        ("name,Qty\nCancel,2", 'Did you mean "copies"'),
        ("name,effects\nTrap,Stays on the table until sprung", "no sentence"),
        ("name,pionts\nPlague,2", 'Did you mean "points"'),
        ("name,copies,Copies\nCancel,1,2", "also heads column B"),
        ("name,points,notes\nPlague,1,500,", "row 2, column B: the row has more cells"),
        ("name,effects\nX,draw who: me, cards: 2", "row 2, column C: the row has more cells"),
        ("name,points\nPlague,2027-10-12", "is a date"),
        ("name,copies\nCancel,players - 5", r"row 2, column B \(Cancel, copies with 4 players\)"),
        ("name,effects\nX,draw who: me cards: 1 draw who: left", 'gives "who" twice'),
        ("name,effects\nX," + "[" * 99, "nested deeper"),
        ("name\n" + "Cancel\n" * 1001, "at most 1,000 rows"),
    ],
)
def test_a_list_that_cannot_be_right_is_refused(tmp_path, text, error):
    (tmp_path / "cards.csv").write_text(text)
    with pytest.raises(InputError, match=error):
        load_scenario(tmp_path / "cards.csv")


@pytest.mark.parametrize("source", ["cards.csv", "box.toml"])
def test_a_result_does_not_lean_on_a_list_that_has_changed(saved, source):
    rows = [[f"Audit {number}", 1, None, 20, AUDIT_CELL] for number in range(6)]
    saved(HEADINGS, *rows)
    Path("box.toml").write_text('card_list = "cards.csv"')
    run = fe.simulate(source, games=2, workers=1, out="run")
    named = shlex.split(run.data["command"])[2]
    assert load_scenario(named).game == run.scenario.game
    saved(HEADINGS, *rows, ROWS[0])
    with pytest.raises(InputError, match=f"{source}: its cards have changed"):
        load_scenario(named)
    assert fe.load("run").scenario.game == load_scenario("run/scenario.toml").game == run.scenario.game


@pytest.mark.parametrize(
    "options",
    [
        {"variants": ["cards.csv"]},
        {"vary": "card_list=cards.csv"},
        {"variants": ["short.toml"], "set": ["card_list=cards.csv"]},
    ],
)
def test_nor_does_a_comparison(saved, options):
    saved(HEADINGS, *ROWS)
    Path("short.toml").write_text("rules.rounds = 1")
    words = shlex.split(fe.compare(games=4, workers=1, **options).data["command"])
    assert not [word for word in words if word.endswith("cards.csv")]
    assert [word for word in words if word.startswith("cards.csv@") or "Audit" in word]
