"""Cells from CSV files and workbooks. LibreOffice saved the three in `workbooks/` from one spreadsheet."""

import csv
import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater import InputError
from faceeater.simcore.reading.tables import cells
from faceeater.simcore.reading.tables.formats import read_tabs

WORKBOOKS = sorted((Path(__file__).parent / "workbooks").iterdir())


def cells_in(path):
    """Each cell by its tab and its name in a spreadsheet, such as "B3"."""
    tabs = read_tabs(path, lambda rows: sum(cell.text == "name" for r in rows for cell in r.cells.values()))
    return {
        (cell.tab, xlsxwriter.utility.xl_rowcol_to_cell(cell.row - 1, cell.column - 1)): cell
        for tab in tabs
        for row in tab.rows
        for cell in row.cells.values()
    }


def rows_in(folder, text):
    (folder / "table.csv").write_text(text, encoding="utf-8", newline="")
    [tab] = read_tabs(folder / "table.csv", lambda rows: int(bool(rows) and rows[0].text(1) == "name"))
    return [[cell.text for cell in row.cells.values()] for row in tab.rows[1:]]


def with_part_changed(source, target, part, change):
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return target


@pytest.mark.parametrize("path", WORKBOOKS, ids=lambda path: path.suffix)
def test_every_kind_of_workbook_gives_the_same_cells(path):
    found = cells_in(path)
    assert found.pop(("Kinds", "B3")).text in ("0:45:00", "00:45:00")
    assert found.pop(("Kinds", "F1")).text in ("TRUE", "1")
    assert {name: cell.text for (_, name), cell in found.items()} == {
        "A1": "two  words\nand a line",
        "B1": "12",
        "C1": "12",
        "D1": "-0.5",
        "A3": "2024-05-01",
        "C3": "24",
        "D3": "#DIV/0!",
        "F3": "#N/A",
        "IV60000": "stray",
    }
    assert [cell.place for cell in found.values() if cell.fault] == [
        'tab "Kinds", row 3, column D',
        'tab "Kinds", row 3, column F',
    ]


@pytest.mark.parametrize("path", WORKBOOKS, ids=lambda path: path.suffix)
def test_a_workbook_that_is_cut_off_is_refused_unless_no_cell_was_lost(path, tmp_path):
    data, whole = path.read_bytes(), cells_in(path)
    for size in range(8, len(data), 197):
        (tmp_path / "cut").write_bytes(data[:size])
        try:
            assert cells_in(tmp_path / "cut") == whole
        except InputError as refusal:
            assert "cut: this is damaged" in str(refusal)


def test_an_xls_file_whose_sectors_run_in_a_circle_is_refused(tmp_path):
    chain = b"".join(sector.to_bytes(4, "little") for sector in (1, 2, 3, 4))
    (tmp_path / "circle.xls").write_bytes(WORKBOOKS[1].read_bytes().replace(chain, chain[:12] + bytes(4)))
    with pytest.raises(InputError, match="this is damaged"):
        cells_in(tmp_path / "circle.xls")


@pytest.mark.parametrize(("stored", "uncalculated"), [(["", 5], "A1"), ([0, 0], "A1 B1"), ([0, 5], "")])
def test_a_formula_without_a_stored_value_is_a_fault(tmp_path, stored, uncalculated):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        tab = book.add_worksheet()
        for column, value in enumerate(stored):
            tab.write_formula(0, column, "=Z9", None, value)
        tab.write_string("C1", "=1+1")
    found = cells_in(tmp_path / "book.xlsx")
    assert [name for (_, name), cell in found.items() if cell.fault] == uncalculated.split()
    assert found["Sheet1", "C1"].text == "=1+1"


def test_empty_text_is_no_value_in_an_xls_file_from_a_program_that_cannot_calculate(tmp_path):
    (tmp_path / "book.xls").write_bytes(WORKBOOKS[1].read_bytes().replace(b"\0\0Calc", b"\0\0    "))
    assert "no stored value" in cells_in(tmp_path / "book.xls")["Kinds", "E3"].fault


def test_far_strays_and_large_hidden_tabs_cost_nothing(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        tab = book.add_worksheet("Seen")
        for name in ("A1", "ZZ200000", "XFD1048576"):
            tab.write(name, name)
        book.add_worksheet().hide()

    def swollen(number):
        part = f"xl/worksheets/sheet{number}.xml"
        return with_part_changed(
            book.filename, tmp_path / "big.xlsx", part, lambda xml: xml + b" " * 41_000_000
        )

    assert [cell.place for cell in cells_in(swollen(2)).values()] == [
        'tab "Seen", row 1, column A',
        'tab "Seen", row 200000, column ZZ',
        'tab "Seen", row 1048576, column XFD',
    ]
    with pytest.raises(InputError, match="unpacks to more than the limit of 40,000,000 bytes"):
        cells_in(swollen(1))


def test_a_cell_repeated_through_a_whole_tab_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "MAX_CELLS", 1000)
    many = with_part_changed(
        WORKBOOKS[0],
        tmp_path / "many.ods",
        "content.xml",
        lambda xml: xml.replace(b'columns-repeated="2"', b'columns-repeated="999999999999"'),
    )
    with pytest.raises(InputError, match="limit of 1,000 filled cells"):
        cells_in(many)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('a,1,"never closed\nb,2,x\n', [["a", "1", '"never closed'], ["b", "2", "x"]]),
        ('a,1,"open\nb,2,"x, y"\n', [["a", "1", '"open'], ["b", "2", "x, y"]]),
        ('a,1,"\nb,2,"\n', [["a", "1", '"'], ["b", "2", '"']]),
        ('",",x\n",2,"1,530"', [['"', '"', "x"], ['"', "2", "1,530"]]),
        (
            'a,1,"two, or\nthree, lines"\nb,2,5" tall\n',
            [["a", "1", "two, or\nthree, lines"], ["b", "2", '5" tall']],
        ),
    ],
)
def test_a_stray_quotation_mark_is_text(tmp_path, text, rows):
    assert rows_in(tmp_path, "name,number,note\n" + text) == rows


def test_a_stray_nul_does_not_change_the_encoding(tmp_path):
    assert rows_in(tmp_path, "name,number\n" + "a,1\n" * 20 + "b,2\0")[0] == ["a", "1"]


def test_quotation_marks_around_what_may_be_rows_are_refused(tmp_path):
    with pytest.raises(InputError, match="line 2: a quotation mark opens here and closes on line 3"):
        rows_in(tmp_path, 'name,number,note\na,1,"open\nb,2,shut"\n')


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(
    st.lists(st.lists(st.text('a ,;"\n', max_size=8).map("a{}".format), min_size=2, max_size=4), max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_program_saved_is_read_back(tmp_path_factory, rows, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([["name", "other"], *rows])
    read = rows_in(tmp_path_factory.getbasetemp(), text.getvalue())
    assert read == [[cell.strip() for cell in row] for row in rows]
