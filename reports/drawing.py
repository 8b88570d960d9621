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
from faceeater.simcore.notes import note

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LEGEND_ROW_INCHES = 0.22
LEGEND_KEY_CHARS = 6
SIDE_INCHES = 0.1  # a browser sets a long label a little wider than matplotlib measures it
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
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    buffer = io.StringIO()
    with style.context(["default", {"svg.fonttype": "none", "svg.hashsalt": ""}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, in its fonts
        figure = page_figure(chart, layout)
        ConstrainedLayoutEngine(w_pad=SIDE_INCHES).execute(figure)
        figure.set_layout_engine(None)  # or saving would draw it all twice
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
    _cover_letters(ax)
    return ax


def _cover_letters(ax: "Axes") -> None:
    """Fall back on installed fonts for letters that the usual one lacks, and spell out the rest."""
    from matplotlib.font_manager import findfont, fontManager, get_font
    from matplotlib.text import Text

    def lacked(letters: set[str], font: str) -> set[str]:
        return {letter for letter in letters if not get_font(font).get_char_index(ord(letter))}

    ticks = {axis: [label.get_text() for label in axis.get_ticklabels()] for axis in (ax.xaxis, ax.yaxis)}
    texts = ax.findobj(Text)
    missing = lacked(
        set("".join(t.get_text() for t in texts)) - {"\n"}, findfont(ax.title.get_fontproperties())
    )
    families: list[str] = []
    for font in sorted(fontManager.ttflist, key=lambda font: font.name) if missing else ():
        if "Last Resort" not in font.name and (left := lacked(missing, font.fname)) != missing:
            families, missing = [*families, font.name], left
    spelled = {ord(letter): ascii(letter)[1:-1] for letter in missing}
    for axis, labels in ticks.items():
        if missing & set("".join(labels)):
            axis.set_ticks(axis.get_ticklocs(), [label.translate(spelled) for label in labels])
    for text in texts if families or missing else ():
        text.set(text=text.get_text().translate(spelled), fontfamily=[*text.get_fontfamily(), *families])
    if missing:
        note("No installed font has some of these letters, so their codes are shown. A report has them all.")
