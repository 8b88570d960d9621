"""Names in other alphabets, and users' text staying text."""

import csv
import json
from pathlib import Path
from unicodedata import lookup

import matplotlib
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from printed_kits import fronts_of, squeezed, text_of
from reportlab.lib.colors import black

import faceeater as fe
from faceeater.analysis.kit.printing.lettering import SANS, Lettering, Span

TOLL = {"effects": [{"do": "score", "who": "target", "points": 50}]}
TAX = {"when": "set_down", "effects": [{"do": "score", "who": "me", "points": 10}]}
STIX = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneral.ttf")
FRAKTUR = "\N{MATHEMATICAL FRAKTUR CAPITAL A}"  # in STIX, and not in DejaVu


def texts(out):
    return [card.text for card in fronts_of(out / "cards.pdf")]


def test_other_alphabets_print(make, out):
    names = ["Жадный дракон", "Φόρος", "Żółć Łódź", "Thuế đường", "Հարկ", "Toll ♥"]
    made = make({"name": "Издание", "cards": dict.fromkeys(names, TOLL)}, changed=True)
    assert all(squeezed(name) in text for name, text in zip(names, texts(out), strict=True))
    assert "Издание" in text_of(out / "rules.pdf")
    assert "Издание" in text_of(out / "scores.pdf")
    assert made.data["missing_signs"] == made.data["notes"] == []


def drawn(words, width=1000):
    lines = Lettering().set([Span(words, SANS, black)], 10, width).lines
    return ["".join(run.text for run in line) for line in lines]


def test_hebrew_and_arabic_run_from_the_right_and_arabic_joins():
    hello, world = "שלום", "עולם"
    assert drawn(f"{hello} {world}") == [f"{hello} {world}"[::-1]]
    assert drawn(f"{hello} {world}", width=30) == [hello[::-1], world[::-1]]
    assert drawn(f"Answered by {hello} alone.") == [f"Answered by {hello[::-1]} alone."]
    forms = ["BEH ISOLATED", "ALEF FINAL", "BEH INITIAL"]
    assert drawn("باب") == ["".join(lookup(f"ARABIC LETTER {form} FORM") for form in forms)]


def test_a_sign_that_the_font_lacks_is_a_box_and_is_reported(make, out):
    made = make({"name": "龍", "cards": {"Fire 龍🐉": TOLL}, "house_rules": {"税": TAX}}, changed=True)
    assert "Fire□□" in texts(out)[0]
    found = {each["code"]: each["found_in"] for each in made.data["missing_signs"]}
    assert found == {"U+9F8D": ["龍", "Fire 龍🐉"], "U+1F409": ["Fire 龍🐉"], "U+7A0E": ["税"]}
    assert all(words in " ".join(str(made).split()) for words in ("U+1F409", "Fire 龍🐉", "--font"))
    assert "Fire 龍🐉" in (out / "cards.csv").read_text("utf-8")


def test_the_users_font_supplies_what_is_lacking(make, out):
    scenario = {"cards": {f"Rune {FRAKTUR}": TOLL}}
    assert make(scenario, changed=True).data["missing_signs"]
    assert not make(scenario, changed=True, font=STIX, overwrite=True).data["missing_signs"]
    [card] = fronts_of(out / "cards.pdf")
    assert any("STIX" in sign.font for sign in card.signs)


@pytest.mark.parametrize(
    "content",
    [b"", b"no font at all", b"OTTO" + bytes(100), STIX.read_bytes()[:3000]],
    ids=["empty", "text", "postscript", "cut short"],
)
def test_a_file_that_is_no_font_is_refused(make, out, tmp_path, content):
    (tmp_path / "bad.ttf").write_bytes(content)
    with pytest.raises(fe.InputError, match=r"bad\.ttf.*TrueType"):
        make(font=tmp_path / "bad.ttf")
    assert not out.exists()


def test_users_text_stays_text(make, out):
    name = '=1+1 <b>&amp; {SALT} (x\\) "y"'
    made = make(
        {
            "name": name,
            "cards": {name: {"like": "Cancel"}, "Cancel": {"copies": 0}},
            "house_rules": {name: TAX},
        },
        changed=True,
    )
    assert squeezed(name) in texts(out)[0]
    assert squeezed(f"House rule: {name}") in text_of(out / "rules.pdf")
    assert squeezed(f"{name} takes one card of it") in text_of(out / "rules.pdf")
    with (out / "cards.csv").open(encoding="utf-8-sig", newline="") as file:
        assert f"'{name}" in [row["print_title"] for row in csv.DictReader(file)]
    title = openpyxl.load_workbook(out / "scores.xlsx").active["A1"]
    assert (title.data_type, title.value.endswith(name)) == ("s", True)
    [deck] = json.loads((out / "tabletop" / "deck.json").read_bytes())["ObjectStates"]
    assert name in {card["Nickname"] for card in deck["ContainedObjects"]}
    assert made.data["cards"][0]["title"] == name


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("iW Жλ龍-", max_size=200), st.floats(30, 300))
def test_lines_fit_their_width_and_lose_no_sign(words, width):
    text = Lettering().set([Span(words, SANS, black)], 10, width)
    assert text.width <= width + 1e-6
    assert squeezed("".join(run.text for line in text.lines for run in line)) == squeezed(words).replace(
        "龍", "□"
    )
