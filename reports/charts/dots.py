"""Estimates down the page, as dots or bars with their intervals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from faceeater.reports.charts.axes import (
    AXIS_INCHES,
    LINE_INCHES,
    SHEET_INCHES,
    Legend,
    label_rows,
    number_axis,
)
from faceeater.reports.theme import BAND, FONT_SIZE, MARKS, MUTED, WIDE, Layout, Mark, fit, style_axes
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.text import brief_parts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROW_GAP_INCHES = 0.05
VALUE_CHARS = 12  # the values stand to the right of the axis, where its label ends
TALL_INCHES = 6  # a taller chart repeats its scale at the top


class Row(NamedTuple):
    """One estimate in a chart. Rows with the same label are drawn together."""

    label: str
    estimate: Estimate
    group: str = ""


@dataclass(frozen=True)
class Dots:
    """Estimates down the page, each with its interval; as bars from zero if `bars`. `signed` marks zero."""

    rows: Sequence[Row]
    x_label: str
    percent: bool = False
    signed: bool = False
    bars: bool = False
    reference: tuple[float, str] | None = None  # a line to judge the rows against, and its name
    band: tuple[float, float, str] | None = None
    marks: Mapping[str, Mark] = field(default_factory=dict)  # by group; the theme's order otherwise
    span: tuple[float, ...] = ()  # values that the scale must reach

    @property
    def empty(self) -> bool:
        return all(math.isnan(row.estimate.value) for row in self.rows)

    def inches(self, layout: Layout) -> float:
        """The height that the chart needs."""
        return sum(self._heights(layout).values()) + AXIS_INCHES

    def pieces(self) -> list["Dots"]:
        """The chart in pieces that fit a printed page, all on one scale and with the same marks."""
        heights = self._heights(WIDE)
        total = sum(heights.values())
        if (count := math.ceil(total / SHEET_INCHES)) <= 1:
            return [self]
        tops = accumulate(heights.values(), initial=0.0)
        piece = {label: int(top * count / total) for label, top in zip(heights, tops, strict=False)}
        numbers = [x for _, e, _ in self.rows for x in (e.value, e.low, e.high) if math.isfinite(x)]
        whole = replace(self, marks=self._marks(), span=(min(numbers), max(numbers)))
        return [replace(whole, rows=[r for r in self.rows if piece[r.label] == i]) for i in range(count)]

    def numbers(self) -> list[tuple[str, Estimate]]:
        """What it draws, for a reader of text."""
        return [(", ".join(filter(None, [row.label, row.group])), row.estimate) for row in self.rows]

    def describe(self) -> str:
        """What the chart shows, for a reader who cannot see it."""
        shown = self.rows if len(self.rows) <= 10 else [*self.rows[:5], *self.rows[-3:]]
        values = "; ".join(f"{row.label} {row.group}".strip() + f": {self._text(row)}" for row in shown)
        part = "" if shown is self.rows else f" The first five and last three of {len(self.rows)}:"
        return f"{self.x_label}.{part} {values}."

    def draw(self, ax: "Axes", layout: Layout) -> Legend:
        """Draw on `ax`, and return what belongs in the legend."""
        heights, top = self._heights(layout), 0.0
        centres: dict[str, float] = {}
        placed: list[tuple[float, Row]] = []
        for label, height in heights.items():
            centres[label] = top + height / 2
            rows = [row for row in self.rows if row.label == label]
            first = centres[label] - LINE_INCHES * (len(rows) - 1) / 2
            placed += [(first + LINE_INCHES * place, row) for place, row in enumerate(rows)]
            top += height
        legend = self._draw_rows(ax, placed) + self._draw_guides(ax)
        label_rows(ax, centres, layout, LINE_INCHES)
        ax.set_ylim(top + ROW_GAP_INCHES, -ROW_GAP_INCHES)
        if self.bars:
            ax.set_xlim(left=0)
        ax.set_xlabel(fit(self.x_label, layout.line_chars - VALUE_CHARS), loc="right")
        number_axis(ax.xaxis, self.percent, self.signed)
        style_axes(ax, "x")
        ax.tick_params(labeltop=top > TALL_INCHES)
        return legend

    def _text(self, row: Row) -> str:
        if row.estimate.value == 0 and not self.percent:
            return "0"
        return brief_parts(row.estimate, percent=self.percent, signed=self.signed)[0]

    def _heights(self, layout: Layout) -> dict[str, float]:
        labels = [row.label for row in self.rows]
        gap = ROW_GAP_INCHES * (1 if len(labels) > 12 and len(set(labels)) == len(labels) else 3)
        return {
            label: gap
            + LINE_INCHES * max(labels.count(label), fit(label, layout.label_chars).count("\n") + 1)
            for label in labels
        }

    def _marks(self) -> dict[str, Mark]:
        present = dict.fromkeys(row.group for row in self.rows)
        groups = [group for group in dict.fromkeys([*self.marks, *present]) if group in present]
        return {group: self.marks.get(group, MARKS[i % len(MARKS)]) for i, group in enumerate(groups)}

    def _draw_rows(self, ax: "Axes", placed: list[tuple[float, Row]]) -> Legend:
        legend: Legend = []
        ax.plot(self.span, [0] * len(self.span), linestyle="none")
        for group, mark in self._marks().items():
            known = [
                (y, r.estimate) for y, r in placed if r.group == group and not math.isnan(r.estimate.value)
            ]
            ys, values = [y for y, _ in known], [estimate.value for _, estimate in known]
            if self.bars:
                ax.barh(ys, values, height=LINE_INCHES * 0.95, color=mark.colour, alpha=0.4, linewidth=0)
            bounded = [(y, e.low, e.high) for y, e in known if math.isfinite(e.half_width)]
            if bounded:
                ax.hlines(*zip(*bounded, strict=True), color=mark.colour, linewidth=1.8)
            (dots,) = ax.plot(values, ys, mark.shape, color=mark.colour, markersize=4.5, clip_on=False)
            if group:
                legend.append((dots, group))
        for y, row in placed:
            ax.annotate(
                self._text(row),
                (1, y),
                xycoords=("axes fraction", "data"),
                xytext=(8, 0),
                textcoords="offset points",
                va="center",
                color=MUTED,
                fontsize=FONT_SIZE - 0.5,
            )
        return legend

    def _draw_guides(self, ax: "Axes") -> Legend:
        legend: Legend = []
        if self.band:
            low, high, name = self.band
            shade = ax.axvspan(low, high, color=BAND, linewidth=0, zorder=0)
            shade.sticky_edges.x.clear()
            legend.append((shade, name))
        if self.signed:
            ax.axvline(0, color=MUTED, linewidth=1, zorder=1)
        if self.reference:
            at, name = self.reference
            legend.append((ax.axvline(at, color=MUTED, linewidth=1, linestyle="--", zorder=1), name))
        return legend
