"""Labels and ticks that the charts share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from faceeater.reports.theme import Layout, fit

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

Legend = list[tuple["Artist", str]]
LINE_INCHES = 0.155
SHEET_INCHES = 6.8  # of rows, which leaves a printed page room for the scale and the title
AXIS_INCHES = 0.75
MOST_TICKS = 8


def label_rows(ax: "Axes", centres: Mapping[str, float], layout: Layout, line_height: float) -> None:
    """A tick for each line of each label: only single lines stay aligned when a browser changes the font."""
    ticks, texts = [], []
    for label, centre in centres.items():
        lines = fit(label, layout.label_chars).split("\n")
        ticks += [centre + line_height * (place - (len(lines) - 1) / 2) for place in range(len(lines))]
        texts += lines
    ax.set_yticks(ticks, texts)


def number_axis(axis: "Axis", percent: bool, signed: bool = False) -> None:
    """A few round ticks. A signed share is in percentage points, which the axis label names."""
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    class Roomy(MaxNLocator):
        """Asks for the axis's length at each drawing, since long row labels shorten it."""

        def __call__(self) -> Any:
            self.set_params(nbins=min(max(axis.get_tick_space() * 3 // 4, 2), MOST_TICKS))
            return super().__call__()

    def label(value: float, _: Any) -> str:
        value = round(value * (100 if percent else 1), 9) + 0.0
        number, suffix = (value / 1000, "k") if abs(value) >= 10_000 else (value, "")
        return f"{number:{'+' if signed and value else ''},g}{suffix}{'%' if percent and not signed else ''}"

    axis.set_major_locator(Roomy(steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(label))
