"""Charts with awkward labels stay readable, and tables export safely."""

import csv
import io
import math
from itertools import combinations
from urllib.parse import unquote
from xml.etree import ElementTree

import matplotlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from faceeater.reports.charts.curves import Histogram, Lines
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.charts.grid import Grid
from faceeater.reports.drawing import image, on_axes, page_figure
from faceeater.reports.tables import Table, change_cell, share_cell
from faceeater.reports.theme import NARROW, WIDE
from faceeater.simcore.stats.estimates import Estimate

NAMES = ["$x^$", "<b>&", "_hidden", "W" * 100, "a very long name " * 6, "龍\x07"]
SHARE = Estimate(0.25, 0.2, 0.3, 300)
CHARTS = {
    "dots": Dots(
        [Row(name, SHARE, group) for name in NAMES for group in NAMES[:3]]
        + [Row("unknown", Estimate(math.nan, -1, 1, 0), "$x^$")],
        "Share of games won",
        percent=True,
        reference=(0.25, "An even share"),
    ),
    "grid": Grid(NAMES, NAMES, [[SHARE] * len(NAMES)] * len(NAMES), "Against", "Policy", percent=True),
    "histogram": Histogram([-50_000, 0, 50_000], [0.4, 0.6], (-100, 5, 100), "Score", "Share"),
    "lines": Lines({name: [(0.1, SHARE), (0.9, SHARE)] for name in NAMES[:3]}, "Accuracy", "Drawn", True),
}


def shown_texts(figure):
    (ax,) = figure.axes
    ticks = [
        label
        for axis in (ax.xaxis, ax.yaxis)
        for at, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False)
        if min(axis.get_view_interval()) <= at <= max(axis.get_view_interval())
    ]
    legend = [text for box in figure.legends for text in box.get_texts()]
    return [text for text in (*ticks, *ax.texts, ax.xaxis.label, ax.yaxis.label, *legend) if text.get_text()]


@pytest.mark.filterwarnings("ignore:Glyph", "error:constrained_layout")
@pytest.mark.parametrize("layout", [WIDE, NARROW], ids=["wide", "narrow"])
@pytest.mark.parametrize("kind", CHARTS)
def test_no_label_is_clipped_or_overlaps_another(kind, layout):
    figure = page_figure(CHARTS[kind], layout)
    figure.draw_without_rendering()
    boxes = [(text.get_text(), text.get_window_extent().padded(-1)) for text in shown_texts(figure)]
    assert [text for text, box in boxes if not all(figure.bbox.contains(*at) for at in box.corners())] == []
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []


def test_names_stay_text_whatever_the_users_style():
    plain = image(CHARTS["dots"], WIDE)
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "black", "text.usetex": True}):
        assert image(CHARTS["dots"], WIDE) == plain
    svg = ElementTree.fromstring(unquote(plain.source.partition(",")[2]))
    texts = [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert [texts.count(name) for name in NAMES[:3]] == [2, 2, 2]  # as a row, and in the legend


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.text(alphabet='=+-@ \t\r\n",a1', max_size=6))
def test_no_text_in_a_csv_reads_as_a_formula(name):
    table = Table("t", "T", [name, "Change"], [[name, change_cell(Estimate(-1 / 3, -1, math.inf, 9))]])
    headings, row = csv.reader(io.StringIO(table.csv(), newline=""))
    for text in (headings[0], row[0]):
        assert text.removeprefix("'") == name
        assert not text.lstrip().startswith(tuple("=+-@"))
    assert row[1:] == [repr(-1 / 3), "-1", "", "9"]


@pytest.mark.filterwarnings("error")
def test_a_plot_has_no_missing_glyphs():
    chart = Dots([Row("カード", SHARE, "龍"), Row("b", SHARE, "c")], "日本語")
    ax = on_axes(chart, "顔を食べる", Figure().subplots())
    ax.figure.savefig(io.BytesIO(), format="png")


@pytest.mark.parametrize("width", [20, 60, 80, 200])
def test_a_table_in_a_terminal_splits_no_word_or_number(width):
    headings = ["Policy", "aggressive", "defensive", "opportunistic hoarder", "expert", "balanced"]
    text = Table("t", "", headings, [["extraordinarily careful", *[share_cell(SHARE)] * 5]]).text(width)
    assert {"extraordinarily", *" ".join(headings).split()} <= set(text.split())
    assert text.count("20 to 30%") == 5
    assert width < 80 or max(map(len, text.splitlines())) <= width
