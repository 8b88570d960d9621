"""One look for every figure, applied to the axes at hand so that a user's own style is never touched."""

import re
from dataclasses import dataclass
from textwrap import TextWrapper
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from faceeater.simcore.notes import printable

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

INK = "#22272e"
MUTED = "#5b636d"
RULE = "#e3e1dc"
BAND = "#f1efe9"

# From the Okabe-Ito palette, which stays distinct under the common kinds of colour blindness.
BLUE = "#0072b2"
RED = "#d55e00"
GREEN = "#009e73"
AMBER = "#e69f00"
PINK = "#cc79a7"
SKY = "#56b4e9"
GREY = "#8b929a"

FONT_SIZE = 9.5
CHAR_INCHES = 0.07  # of usual text at that size
BROAD_LETTERS = 0.55  # how many fit, for each usual letter


@dataclass(frozen=True)
class Mark:
    """How one group is drawn. Shape and dash repeat what colour says, for print in black and white."""

    colour: str
    shape: str = "o"
    dash: str = "-"


MARKS = (
    Mark(BLUE, "o", "-"),
    Mark(RED, "D", "--"),
    Mark(GREEN, "s", "-."),
    Mark(AMBER, "^", ":"),
    Mark(PINK, "v", "-"),
    Mark(SKY, "P", "--"),
    Mark(GREY, "X", "-."),
)


@dataclass(frozen=True)
class Layout:
    """The room that a figure has. Each figure is drawn twice, so that a phone never shrinks its text."""

    inches: float
    label_chars: int  # of a row's label, per line
    line_chars: int  # of an axis label, per line
    smallest_font: float  # below it a grid's cells are only shaded, and the table beside it has the numbers


WIDE = Layout(inches=7.6, label_chars=52, line_chars=96, smallest_font=7.6)  # 7 pt on paper
NARROW = Layout(inches=3.6, label_chars=19, line_chars=46, smallest_font=5.5)


class _Wrapper(TextWrapper):
    """Also breaks inside a dotted key, such as `cards.Annihilator.points=300`."""

    wordsep_re = re.compile(r"(\s+|(?<=\w[=._-])(?=[^\W\d]))")


def fit(text: str, chars: int, lines: int = 3) -> str:
    """Wrap a label, cutting it short past `lines`. Tables beside the figures keep the whole name."""
    text = printable(" ".join(text.split()))
    broad = sum(char.isupper() or char in "mw@%" or east_asian_width(char) in "WF" for char in text)
    if broad > len(text) / 3:
        chars = max(round(chars * BROAD_LETTERS), 4)
    return "\n".join(_Wrapper(chars, max_lines=lines, placeholder="…").wrap(text))


def style_axes(ax: "Axes", grid: str | None) -> None:
    """Strip the frame, and keep faint grid lines along the axis `grid` ("x" or "y")."""
    for spine in ax.spines.values():
        spine.set_visible(False)
    ax.set_axisbelow(True)
    ax.grid(False)
    if grid:
        (ax.xaxis if grid == "x" else ax.yaxis).grid(True, color=RULE, linewidth=0.8)
    ax.tick_params(length=0, pad=5, labelsize=FONT_SIZE, labelcolor=INK)
    for label in (ax.xaxis.label, ax.yaxis.label):
        label.set(color=MUTED, fontsize=FONT_SIZE)


def keep_text_plain(artist: "Artist") -> None:
    """Stop matplotlib from reading a name such as `$x^$` as mathematics."""
    from matplotlib.text import Text

    for text in artist.findobj(Text):
        text.set(parse_math=False, usetex=False)
