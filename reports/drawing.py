"""Turns a chart into SVG for the page, or puts it on a notebook's axes."""

import io
import math
import re
import warnings
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

import numpy as np

from faceeater.reports.charts import Chart
from faceeater.reports.theme import FONT_SIZE, INK, WIDE, Layout, fit, keep_text_plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LEGEND_ROW_INCHES = 0.22
LEGEND_KEY_CHARS = 6
# Text is laid out in matplotlib's own DejaVu Sans, which is wider than these, so nothing is cut off.
PAGE_FONTS = "'Helvetica Neue',Helvetica,Arial,'Liberation Sans',sans-serif"


class Image(NamedTuple):
    """An SVG as a data address, with its size in pixels."""

    source: str
    width: int
    height: int


def page_figure(chart: Chart, layout: Layout) -> "Figure":
    """The chart as the page shows it. It is made without pyplot, so no backend is chosen."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(layout.inches, chart.inches(layout)), layout="constrained")
    ax = figure.subplots()
    if legend := chart.draw(ax, layout):
        labels = [fit(label, layout.line_chars - LEGEND_KEY_CHARS, lines=1) for _, label in legend]
        columns = _legend_columns(labels, layout.line_chars)
        box = figure.legend(
            [artist for artist, _ in legend],
            labels,
            loc="outside upper right",
            ncols=columns,
            frameon=False,
            fontsize=FONT_SIZE - 0.5,
            labelcolor=INK,
            columnspacing=1.2,
            handlelength=1.6,
            handletextpad=0.5,
        )
        keep_text_plain(box)
        figure.set_figheight(figure.get_figheight() + LEGEND_ROW_INCHES * math.ceil(len(legend) / columns))
    keep_text_plain(ax)
    return figure


def _legend_columns(labels: list[str], chars: int) -> int:
    """As many as fit across the figure. A legend fills its columns from the top."""
    for columns in range(len(labels), 1, -1):
        widths = np.array_split([len(label) + LEGEND_KEY_CHARS for label in labels], columns)
        if sum(column.max() for column in widths) <= chars:
            return columns
    return 1


def image(chart: Chart, layout: Layout) -> Image:
    """The chart as an image that needs no other file, and is the same whatever the user's style."""
    from matplotlib import style

    buffer = io.StringIO()
    with style.context(["default", {"svg.fonttype": "none", "svg.hashsalt": ""}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, in its fonts
        figure = page_figure(chart, layout)
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = buffer.getvalue()
    svg = re.sub(r"\s+", " ", svg[svg.index("<svg") :])
    svg = re.sub(r"'DejaVu Sans'[^;\"<]*(?=[^<>]*>)", PAGE_FONTS, svg)
    width, height = (round(96 * inches) for inches in figure.get_size_inches())
    return Image("data:image/svg+xml," + quote(svg, safe="/:=;()-."), width, height)


def on_axes(chart: Chart, title: str, ax: "Axes | None") -> "Axes":
    """Draw on `ax`, or on a new pyplot figure."""
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=(WIDE.inches, chart.inches(WIDE) + 0.5), layout="constrained")
    if legend := chart.draw(ax, WIDE):
        ax.legend([artist for artist, _ in legend], [label for _, label in legend], fontsize=FONT_SIZE - 1)
    ax.set_title(fit(title, 60), fontsize=FONT_SIZE + 1.5, fontweight="bold")
    keep_text_plain(ax)
    return ax
