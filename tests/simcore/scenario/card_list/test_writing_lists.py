"""`describe cards --out` writes a list that reads back to the same deck."""

import csv
import tempfile
from pathlib import Path

import openpyxl
import pytest
import random_cards
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.scenario.card_list.writing import csv_bytes, list_rows
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

EXAMPLES = Path(__file__).parents[4] / "examples"
DRAW = {"do": "draw", "who": "me", "cards": 1}
SUFFIXES = [".csv", ".xlsx"]


def read_back(scenario):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "cards.csv")).write_bytes(csv_bytes(*list_rows(scenario)))
        return Scenario(card_list=path)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_unedited_list_is_the_printed_game(tmp_path, suffix, capsys):
    fe.describe("cards", out=tmp_path / f"FaceEater{suffix}")
    assert load_scenario(tmp_path / f"FaceEater{suffix}") == Scenario()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "path", [p for p in sorted(EXAMPLES.glob("*.toml")) if "[cards." in p.read_text()], ids=lambda p: p.stem
)
def test_the_examples_read_back(path):
    cards = load_scenario(path).cards
    assert read_back(Scenario(cards=cards)) == Scenario(cards=cards)


@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(random_cards.scenarios())
def test_any_design_reads_back(document):
    scenario = Scenario(cards=document.get("cards"))
    assert read_back(scenario) == scenario


@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(st.text("ab1 ,;:\"'=+-@>[]{}/#\\\u201c", min_size=1, max_size=8).map(lambda text: text + "z"))
def test_any_name_or_wording_reads_back(words):
    modes = {words: {"effects": [DRAW], "extra_effects": [DRAW, DRAW]}, "other": {"effects": [DRAW]}}
    scenario = Scenario(cards={words: {"modes": modes, "text": f"{words}\n{words}", "why": words}})
    assert read_back(scenario) == scenario


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_what_looks_like_a_formula_or_a_heading_stays_what_it_is(tmp_path, suffix):
    numbers = {"name": 1, "share": "3/4", "spare": 2, "minus": "-50 * players"}
    effects = [DRAW | {"cards": "name * share - minus"}]
    card = {"numbers": numbers, "effects": effects, "title": "#N/A", "text": "+1 card", "why": "'=quoted"}
    scenario = Scenario("cards", cards={"=1+1": card, "Joker": {"copies": "2 * players", "blank": True}})
    fe.describe(scenario, out=(path := tmp_path / f"cards{suffix}"))
    assert load_scenario(path) == scenario
    if suffix == ".xlsx":
        assert not [
            cell for row in openpyxl.load_workbook(path).active for cell in row if cell.data_type in "fe"
        ]
    else:
        cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row]
        assert all(cell[1:].isdigit() for cell in cells if cell.startswith(("=", "+", "-", "@")))


def test_the_text_follows_a_number_that_is_edited(tmp_path):
    fe.describe("cards", out=(path := tmp_path / "cards.xlsx"))
    book = openpyxl.load_workbook(path)
    headings = [cell.value for cell in book.active[1]]
    (row,) = (row for row in book.active if row[0].value == "Minus 200 Points")
    assert row[headings.index("generated_text")].value == "You score -200."
    row[headings.index("points")].value = -150
    book.save(path)
    scenario = load_scenario(path)
    assert scenario.differences()["cards"] == {"Minus 200 Points": {"points": -150}}
    assert find_card("Minus 200", scenario.cards).text == "You score -150."


def test_the_designers_own_columns_pass_to_the_next_list(saved):
    fe.describe(saved(["name", "art"], ["Cancel", "stop.png"]), out="next.csv")
    with open("next.csv", encoding="utf-8-sig", newline="") as file:
        assert [(row["name"], row["art"]) for row in csv.DictReader(file) if row["art"]] == [
            ("Cancel", "stop.png")
        ]


def test_what_a_list_cannot_hold_is_named(tmp_path):
    described = fe.describe({"rules": {"rounds": 5}}, out=tmp_path / "cards.csv")
    assert "not this scenario's rules" in described.summary.notes[0]


def test_no_list_is_lost(saved):
    name = saved(["name"], ["Cancel"])
    before = Path(name).read_bytes()
    with pytest.raises(InputError, match="already exists"):
        fe.describe("cards", out=name)
    with pytest.raises(InputError, match="is read by this command"):
        fe.describe(name, out=name, overwrite=True)
    fe.describe("cards", out=name, overwrite=True)
    assert Path("cards-old.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("topic", "out", "error"), [("calls", "a.csv", "topic cards"), ("cards", "a.ods", ".xlsx or .csv")]
)
def test_only_cards_are_written_and_only_as_a_list(tmp_path, topic, out, error):
    with pytest.raises(InputError, match=error):
        fe.describe(topic, out=tmp_path / out)
