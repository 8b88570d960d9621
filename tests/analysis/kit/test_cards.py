"""cards.pdf and cards.csv, read back."""

import csv
import re
import tomllib
from collections import Counter
from importlib.resources import files
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest
from printed_kits import EDITION, HEIGHT, MM, WIDTH, cards_of, fronts_of, joined, pages_of, squeezed, text_of

import faceeater as fe
from faceeater.analysis.kit.faces import faces_of
from faceeater.simcore.scenario.scenario import load_scenario

PRINTED = tomllib.loads(files("faceeater.simcore.game").joinpath("printed.toml").read_text("utf-8"))["cards"]
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
COLOURS = ["Red", "Green", "Blue", "Yellow"]
TOLL = {"effects": [{"do": "score", "who": "target", "points": 50}]}


def texts_of(pdf):
    return {card.title: card.text for card in fronts_of(pdf)}


def is_regular(card):
    return any(not sign.upright for sign in card.signs)


def test_each_copy_is_printed_once(edition_kit):
    fronts = fronts_of(edition_kit / "cards.pdf")
    assert len(fronts) == 192
    worded = Counter(card.title for card in fronts if not is_regular(card))
    assert worded == {squeezed(name): card["copies"] for name, card in PRINTED.items()}
    regular = Counter(
        (card.corner, colour)
        for card in filter(is_regular, fronts)
        for colour in COLOURS
        if colour in card.text
    )
    assert regular == {(rank, colour): 2 for rank in RANKS for colour in COLOURS}


def test_a_regular_card_counts_what_the_judge_charges(edition_kit):
    texts = {
        card.corner: joined(sign for sign in card.signs if sign.upright)
        for card in fronts_of(edition_kit / "cards.pdf")
        if is_regular(card)
    }
    for rank in RANKS:
        going_out = {"hands": [["2g"], [f"{rank}b"]], "melds": [["8r 8g 8y"], []]}
        _, charged = fe.judge(going_out | {"steps": [{"seat": 1, "discard": "2g"}]}).data["scores"]
        assert re.search(r"Inhand:(\d+)", texts[rank])[1] == str(charged)


def test_the_edits_are_in_and_marked(edition_kit):
    pdf = edition_kit / "cards.pdf"
    assert "Youscore-250." in texts_of(pdf)["CosmicChicken"]
    assert "nomorethan400" in texts_of(pdf)["Terminator"]
    edited = tomllib.loads((EDITION).read_text("utf-8"))["cards"]
    assert {card.title for card in fronts_of(pdf) if "◆Changed" in card.text} == set(map(squeezed, edited))


def test_the_words_are_those_that_describe_gives(edition_kit):
    texts = texts_of(edition_kit / "cards.pdf")
    for row in fe.describe(EDITION, topic="cards").data["cards"]:
        assert squeezed(row["effect"] + row["answers"]) in texts[squeezed(row["card"])]


def check_type(pdf):
    """All of it is large enough, clear of the cut, and clear of the line above."""
    for card in cards_of(pdf):
        for sign in card.signs:
            assert sign.size > 6.99
            assert 3 * MM < sign.left <= sign.right < WIDTH - 3 * MM
            assert 2 * MM < sign.top < sign.bottom < HEIGHT - 2 * MM
        if not is_regular(card):
            middles = sorted((sign.top + sign.bottom) / 2 for sign in card.signs)
            assert not any(2 < lower - upper < 7 for upper, lower in pairwise(middles))


def test_type_is_large_enough_and_never_cut_off(edition_kit):
    check_type(edition_kit / "cards.pdf")


def check_backs(pdf, size, count):
    """Turned on its long edge, a sheet swaps left and right."""
    cards = cards_of(pdf)
    assert {(round(page.width / MM, 1), round(page.height / MM, 1)) for page in pages_of(pdf)} == {size}
    behind = {(card.page + 1, card.row, 2 - card.column) for card in cards if card.page % 2}
    backs = [card for card in cards if not card.page % 2]
    assert len(behind) == count
    assert {(card.page, card.row, card.column) for card in backs} == behind
    for back in backs:
        first, *_, last = back.signs
        assert back.text == "FaceEater"
        assert (first.left + last.right) / 2 == pytest.approx(WIDTH / 2, abs=0.1 * MM)
        assert first.top < HEIGHT / 2 < first.bottom


def test_each_front_has_its_back_behind_it(edition_kit, make, out):
    check_backs(edition_kit / "cards.pdf", (210, 297), 192)
    few = {name: {"copies": 0} for name in PRINTED} | {
        "Cancel": {"copies": 5}
    }  # one is left for the last sheet
    make({"cards": few}, paper="Letter")
    check_backs(out / "cards.pdf", (215.9, 279.4), 109)


def test_cut_marks_are_a_poker_card_apart(edition_kit):
    with pypdfium2.PdfDocument(edition_kit / "cards.pdf") as pdf:
        is_ink = (
            np.asarray(pdf[0].render(scale=4 / MM).to_pil().convert("L")) < 250
        )  # four pixels a millimetre
    across, down = np.flatnonzero(is_ink[4 * 14]) / 4, np.flatnonzero(is_ink[:, 4 * 202]) / 4
    for marks, expected in ((across, [10.5, 73.5, 136.5, 199.5]), (down, [16.5, 104.5, 192.5, 280.5])):
        near = np.abs(marks[:, None] - expected) < 0.5
        assert near.any(axis=0).all()
        assert near.any(axis=1).all()


@pytest.mark.parametrize(
    ("name", "settings", "when"),
    [
        ("Annihilator", {}, "At any time"),
        ("Cancel", {}, "In answer"),
        ("Mutation", {}, "On your turn"),
        ("Not a Chance", {}, "In answer or at any time"),
        ("Steal the Joker", {}, "On another's turn"),
        ("Escape", {}, "As a round ends or on your turn"),
        ("Terminator", {"rulings.terminator_timing": "own_turn"}, "On your turn"),
        ("Plague", {"cards.Plague.timing": "own_turn"}, "On your turn"),
        ("Feeding Frenzy", {"players": 2}, "In answer"),
        ("Joker", {}, "In a meld"),
        ("Joker", {"cards.Joker.blank": True}, "Never played"),
        ("Plague", {"cards.Plague.blank": True}, "Never played"),
    ],
)
def test_a_card_says_when_it_is_played(name, settings, when):
    assert next(face for face in faces_of(fe.Scenario().changed(settings)) if face.name == name).when == when


def test_a_card_says_what_it_counts_in_hand(make, out):
    cards = {"Joker": {"points": "25 * round"}, "Single FaceEater": {"points": 1500}, "Toll": TOLL}
    make({"cards": cards | {"Double FaceEater": {"blank": True}}}, changed=True)
    counts = {
        card.title: card.text.partition("Inhand:")[2].partition("◆")[0]
        for card in fronts_of(out / "cards.pdf")
    }
    assert counts == {"Joker": "seetext", "SingleFaceEater": "1,500", "Toll": "0", "DoubleFaceEater": "0"}


def test_changed_prints_only_what_differs_and_lists_what_to_take_out(make, out):
    cards = {
        "Take 200 Points": {"points": 150, "copies": 1},
        "Cancel": {"copies": 5},
        "Joker": {"copies": 6},
        "Extinction": {"copies": 0},
        "Helmet": {"timing": "answer", "effects": [{"do": "stop"}]},  # it joins every attack's answers
    }
    made = make({"cards": cards, "rulings": {"nerve_gas_turns": "table"}}, changed=True)
    printed = Counter(card.title for card in cards_of(out / "cards.pdf"))
    assert printed == {"Take200Points": 1, "Cancel": 2, "Helmet": 1, "NerveGas": 1}
    take_out = {"Take 200 Points": 2, "Joker": 2, "Extinction": 1, "Nerve Gas": 1}
    assert {card["card"]: card["copies"] for card in made.data["take_out"]} == take_out
    listed = text_of(out / "rules.pdf").partition("Takeoutoftheprinteddeck.")[2].partition("Putin.")[0]
    assert all(squeezed(f"{name} ({copies})") in listed for name, copies in take_out.items())
    assert "Take out: 6 cards" in str(made)


def test_a_card_with_other_answers_has_changed(make):
    made = make(set={"cards.Annihilator.answered_like": "Take 200 Points"}, changed=True)
    assert [card["card"] for card in made.data["cards"]] == ["Annihilator"]


def test_changed_says_so_when_no_card_differs(make, out):
    made = make(set={"rules.hand_size": 10}, changed=True)
    assert (made.data["cards"], made.data["take_out"]) == ([], [])
    assert "nocardtoadd" in text_of(out / "cards.pdf")


def test_a_long_name_is_printed_whole(make, out):
    names = ["W" * 120, " ".join(["The Very Long Name"] * 10)]
    make({"cards": dict.fromkeys(names, TOLL)}, changed=True)
    assert [card.title for card in fronts_of(out / "cards.pdf")] == list(map(squeezed, names))
    check_type(out / "cards.pdf")


def test_cards_that_cannot_fit_are_refused_by_name(make, out):
    effects = [
        {"do": "score", "who": "target", "points": f"{n} * target.jokers + me.melds"} for n in range(2, 7)
    ]
    wordy = {"modes": {mode: {"effects": effects} for mode in "abcd"}}
    with pytest.raises(fe.InputError, match='"Saga", "Epic" do not fit'):
        make({"cards": {"Saga": wordy, "Toll": TOLL, "Epic": wordy}})
    assert not out.exists()


def test_the_card_list_has_a_row_for_each_kind(edition_kit):
    with (edition_kit / "cards.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert (len(rows), sum(int(row["copies"]) for row in rows.values())) == (61 + 52, 192)
    assert [rows["Ay"][f"print_{key}"] for key in ("rank", "colour", "in_hand")] == ["A", "yellow", "20"]
    chicken = rows["Cosmic Chicken"]
    assert (chicken["print_change"], chicken["print_when"]) == ("changed", "At any time")
    assert chicken["points"] in chicken["print_text"]


def test_the_card_list_reads_back_as_the_deck(edition_kit):
    edition = load_scenario(edition_kit / "scenario.toml")
    assert load_scenario(edition_kit / "cards.csv").to_dict()["cards"] == edition.to_dict()["cards"]


def test_a_card_is_printed_with_its_title_and_the_designers_text(make, out):
    kit = make({"cards": {"Steal the Turn": {"title": "Hijack", "text": "Your turn is mine."}}}, changed=True)
    assert [card.title for card in kit.summary.cards if card.card == "Steal the Turn"] == ["Hijack"]
    printed = text_of(out / "cards.pdf")
    assert all(squeezed(words) in printed for words in ("Hijack", "Your turn is mine.", "Or stop Hijack."))


def test_there_are_copies_for_every_size_of_table(make, out):
    copies = {"Joker": "4 if players == 2 else 9", "Plague": "1 if players > 4 else 0"}
    rules = {"rounds": "3 if players < 5 else 2"}
    kit = make(
        {"players": 2, "rules": rules, "cards": {k: {"copies": v} for k, v in copies.items()}}, changed=True
    )
    assert [(card.card, card.copies) for card in kit.summary.cards] == [("Joker", 1)]
    assert kit.summary.take_out == []
    for words in (
        "With 2 players, take out Joker (5), Plague (1).",
        "With 3 or 4 players, take out Plague (1).",
        "A game has 3 rounds with 2 to 4 players, 2 with 5 or 6.",
    ):
        assert squeezed(words) in text_of(out / "rules.pdf")
