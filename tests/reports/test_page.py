"""What any page does in a browser: filters, widths and paper."""

from itertools import product

import pypdfium2
import pytest
from browser import opened

from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Document, Section
from faceeater.reports.html import as_page
from faceeater.reports.tables import Table, count_cell, share_cell
from faceeater.simcore.stats.estimates import Estimate

SHARE = Estimate(0.05, 0.045, 0.055, 5000)
CALLS = [f"{count} {meld} of three" for count in ("One", "Two", "Five") for meld in ("sets", "runs")]
ROWS = [
    [call, count_cell(players), *[share_cell(SHARE)] * 8] for call, players in product(CALLS, range(2, 16))
]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    table = Table("calls", "Calls", ["Call", "Players", *["Against aggressive"] * 8], ROWS, folded=False)
    path = tmp_path_factory.mktemp("page") / "page.html"
    path.write_text(as_page(Document("Test", [Section("A", "A", [table] + ["Text."] * 60)])), "utf-8")
    with opened(path) as (page, faults):
        yield page
    assert faults == []


@pytest.mark.parametrize(
    ("query", "rows"),
    [("5 players", 6), ("players 5", 6), ("runs two", 14), ("two runs 15 players", 1), ("x", 0)],
)
def test_a_filter_takes_several_words_and_a_count_under_its_heading(page, query, rows):
    page.fill("input", query)
    assert page.locator("tbody tr:visible").count() == rows


def test_a_wide_table_fits_a_desktop_and_a_phone_can_get_back(page):
    page.fill("input", "")
    assert page.evaluate("(box => box.scrollWidth <= box.clientWidth)(document.querySelector('.scroll'))")
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("scrollTo(0, 1500)")
    assert page.locator(".to-contents").bounding_box()["y"] < 800
    page.click(".to-contents")
    assert 0 <= round(page.locator("nav").bounding_box()["y"]) < 100


def test_paper_gets_every_row_whatever_the_filter(page):
    page.fill("input", "5 players")
    page.emulate_media(media="print")
    assert page.locator("tbody tr:visible").count() == len(ROWS)
    page.emulate_media(media="screen")


def test_a_tall_chart_is_cut_into_pieces_with_every_row_and_one_scale():
    rows = [Row(f"Card {i}", SHARE.scaled(i), "odd" if i % 2 else "even") for i in range(90)]
    pieces = Dots(rows, "Share").pieces()
    assert len(pieces) > 1 and [row for piece in pieces for row in piece.rows] == rows
    assert {piece.span for piece in pieces} == {(0, SHARE.high * 89)}


def test_a_phone_shows_every_column_and_paper_only_what_is_open(page, tmp_path):
    headings = ["Goal", "Should be", "Before", "Status before", "After", "Status after"]
    goals = Table(
        "goals",
        "Goals",
        headings,
        [["Void", "low", *[share_cell(SHARE), "undecided"] * 2]] * 20,
        folded=False,
    )
    folded = Table("more", "Folded away", ["Call", "Players"], [row[:2] for row in ROWS])
    (path := tmp_path / "page.html").write_text(
        as_page(Document("Test", [Section("A", "A", [goals, folded])]))
    )
    page = page.context.browser.new_page()
    page.goto(path.as_uri())
    for width in (1200, 390):
        page.set_viewport_size({"width": width, "height": 800})
        box = page.locator("#goals-table .scroll")
        assert box.evaluate(
            "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
        )
    with pypdfium2.PdfDocument(page.pdf()) as pdf:
        words = " ".join(sheet.get_textpage().get_text_range() for sheet in pdf)
    assert "Status after" in words and "Folded away" not in words and CALLS[0] not in words
