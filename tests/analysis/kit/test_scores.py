"""The score sheet, and its way back through `playtests`."""

import openpyxl
import pytest
from printed_kits import pages_of, text_of

import faceeater as fe
from faceeater.analysis.playtests.sheets.games import read_sheet

NAMES = ["Ann", "Bo", "Cy", "Дина"]
ROUNDS = [[-400, 215, 630, 0], [350, -200, 85, 1200], [45, 500, -350, 20], [-200, 310, 95, 700]]


def fill_in(path, copy, rounds, names=None, extras=()):
    book = openpyxl.load_workbook(path)
    sheet = book.active
    for cell, name in zip(sheet[3][2:], names or (), strict=False):
        cell.value = name
    rows = (row for row in sheet.iter_rows(min_row=4) if row[1].value != "Total")
    for row, scores in zip(rows, rounds, strict=False):
        for cell, value in zip(row[2:], [*scores, *extras], strict=False):
            cell.value = value
    book.save(copy)
    return copy


@pytest.mark.parametrize("played", [1, 3, 4])
@pytest.mark.parametrize("names", [NAMES, None])
def test_the_sheet_is_read_at_any_stage_of_filling_in(edition_kit, tmp_path, played, names):
    sheet = read_sheet(fill_in(edition_kit / "scores.xlsx", tmp_path / "s.xlsx", ROUNDS[:played], names))
    assert [scores for game in sheet.games for scores in game.scores.tolist()] == ROUNDS[:played]
    assert [len(game.scores) for game in sheet.games] == ([3, 1] if played == 4 else [played])
    assert list(sheet.games[0].players) == (names or [f"Player {seat}" for seat in (1, 2, 3, 4)])
    assert sheet.notes == []


def test_a_filled_in_sheet_goes_through_playtests(edition_kit, tmp_path):
    filled = fill_in(
        edition_kit / "scores.xlsx", tmp_path / "s.xlsx", ROUNDS[:3], NAMES, ["Ann, Bo", "Ann", 15]
    )
    found = fe.playtests(filled, edition_kit / "scenario.toml", games=60, adapt=0, seed=1, workers=1)
    assert (found.data["games"], found.data["names"], found.data["scores"]) == (1, NAMES, "rounds")
    assert next(check for check in found.data["checks"] if check["measure"] == "minutes")["observed"] == 45


def test_the_sheet_has_the_scenarios_seats_and_rounds(make, out):
    make(
        {"players": 6, "rules": {"rounds_per_game": 30, "starting_scores": [0, 0, 0, 0, 0, 75]}}, changed=True
    )
    rows = list(openpyxl.load_workbook(out / "scores.xlsx").active.values)
    assert rows[2][:9] == ("Game", "Round", *(f"Player {seat}" for seat in range(1, 7)), "Set down")
    assert [row[1] for row in rows[3:35]] == [*range(1, 31), "Total", 1]
    assert rows[33][2] == '=IF(COUNT(C4:C33),SUM(C4:C33),"")'
    pages, text = pages_of(out / "scores.pdf"), text_of(out / "scores.pdf")
    assert text.count("Player6") == len(pages) > 1
    assert text.endswith("30Total")
    assert "and75" in text
    assert all(sign.bottom < page.height for page in pages for sign in page.signs)
