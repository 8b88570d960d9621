"""A shaded table of estimates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from faceeater.reports.charts.axes import AXIS_INCHES, LINE_INCHES, SHEET_INCHES, Legend, label_rows
from faceeater.reports.theme import CHAR_INCHES, FONT_SIZE, INK, WIDE, Layout, fit, style_axes
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.text import decimals

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CELL_PADDING = 2  # characters
TALL_ROWS = 12  # with more, the columns are named at the top too
COLUMN_CHARS = 12
MARGIN_INCHES = 0.35


@dataclass(frozen=True)
class Grid:
    """A table of rounded estimates, shaded by size; in two colours, above and below, if it has a `centre`."""

    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Estimate | None]]
    x_label: str
    y_label: str
    percent: bool = False
    centre: float | None = None
    darkest: float = 0.0  # the least value that earns the darkest shade, so that trifles stay pale
    signed: bool = False

    @property
    def empty(self) -> bool:
        return not any(cell for row in self.cells for cell in row)

    def inches(self, layout: Layout) -> float:
        """The height that the chart needs."""
        return len(self.rows) * self._row_inches(layout) + AXIS_INCHES + 0.7 * self._upright(layout)

    def pieces(self) -> list["Grid"]:
        """The chart in pieces that fit a printed page, all with the same shades."""
        size = math.ceil(len(self.rows) / math.ceil(self.inches(WIDE) / SHEET_INCHES))
        whole = replace(self, darkest=max([self.darkest, *(found.rank for _, found in self.numbers())]))
        cuts = (slice(start, start + size) for start in range(0, len(self.rows), size))
        return [replace(whole, rows=self.rows[cut], cells=self.cells[cut]) for cut in cuts]

    def numbers(self) -> list[tuple[str, Estimate]]:
        """What it draws, for a reader of text."""
        rows = zip(self.rows, self.cells, strict=True)
        cells = ((row, *pair) for row, cells in rows for pair in zip(self.columns, cells, strict=True))
        return [(f"{row}, {column}", found) for row, column, found in cells if found]

    def describe(self) -> str:
        """What the chart shows, for a reader who cannot see it."""
        rows = zip(self.rows, self.cells, strict=True)
        values = "; ".join(f"{label}: {', '.join(map(self._text, cells))}" for label, cells in rows)
        return f"Shaded table. {self.x_label}: {', '.join(self.columns)}. {values}."

    def draw(self, ax: "Axes", layout: Layout) -> Legend:
        """Draw on `ax`. The numbers are in the cells, so there is no legend."""
        import numpy as np
        from matplotlib.colors import LinearSegmentedColormap

        values = np.array([[cell.value if cell else np.nan for cell in row] for row in self.cells])
        centre = self.centre or 0.0
        reach = centre or max(float(np.nan_to_num(values).max()), self.darkest) or 1.0
        shades = LinearSegmentedColormap.from_list("shades", ["#f0a066", "#f6f5f1", "#5fa8d8"])
        ax.pcolormesh(values, cmap=shades, vmin=centre - reach, vmax=centre + reach, ec="white", lw=1.5)
        texts = [list(map(self._text, row)) for row in self.cells]
        drops_sign = self.percent and not self.signed and self._font_size(texts, layout) < FONT_SIZE
        if drops_sign:
            texts = [[text.removesuffix("%") for text in row] for row in texts]
        size = self._font_size(texts, layout)
        for y, row in enumerate(texts if size >= layout.smallest_font else ()):
            for x, text in enumerate(row):
                ax.text(x + 0.5, y + 0.5, text, ha="center", va="center", color=INK, size=size)
        ax.tick_params(labeltop=len(self.rows) > TALL_ROWS and not self._upright(layout))
        ax.set_xticks(
            np.arange(len(self.columns)) + 0.5,
            [fit(label, COLUMN_CHARS, lines=1) for label in self.columns],
            rotation=90 * self._upright(layout),
        )
        centres = {label: place + 0.5 for place, label in enumerate(self.rows)}
        label_rows(ax, centres, self._roomy(layout), LINE_INCHES / self._row_inches(layout))
        ax.set_ylim(len(self.rows), 0)
        ax.set_xlabel(
            fit(self.x_label + (" (cells in %)" if drops_sign else ""), layout.line_chars), loc="right"
        )
        ax.set_ylabel(self.y_label)
        style_axes(ax, None)
        return []

    def _font_size(self, texts: Sequence[Sequence[str]], layout: Layout) -> float:
        chars = CELL_PADDING + max(len(text) for row in texts for text in row)
        return min(FONT_SIZE, FONT_SIZE * self._cell_inches(layout) / (chars * CHAR_INCHES))

    def _row_inches(self, layout: Layout) -> float:
        lines = max(fit(label, self._roomy(layout).label_chars).count("\n") + 1 for label in self.rows)
        return max(LINE_INCHES * lines + 0.03, 0.2 if self.signed else 0.32)

    def _roomy(self, layout: Layout) -> Layout:
        """Many columns take room from the rows' labels."""
        crowded = len(self.columns) > 1.5 * layout.inches
        return replace(layout, label_chars=layout.label_chars // 2 + 1) if crowded else layout

    def _cell_inches(self, layout: Layout) -> float:
        labels = min(max(map(len, self.rows)), self._roomy(layout).label_chars) * CHAR_INCHES
        margin = MARGIN_INCHES + (LINE_INCHES if self.y_label else 0)
        return (layout.inches - labels - margin) / len(self.columns)

    def _upright(self, layout: Layout) -> bool:
        return (min(max(map(len, self.columns)), COLUMN_CHARS) + 2) * CHAR_INCHES > self._cell_inches(layout)

    def _text(self, cell: Estimate | None) -> str:
        if cell is None or math.isnan(cell.value):
            return "n/a"
        shown = cell.scaled(100) if self.percent else cell
        if self.signed:
            return f"{round(shown.value, 1) + 0.0:+.1f}"
        rounded = round(shown.value, 0 if self.percent else min(decimals(shown), 0))
        if self.percent and shown.value < 100 == rounded:
            return ">99%"
        text = "<1" if shown.value > 0 == rounded else f"{rounded:,.0f}"
        return f"{text}%" if self.percent else text
