"""Charts along a number line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from faceeater.reports.charts.axes import Legend, number_axis
from faceeater.reports.theme import BAND, BLUE, INK, MARKS, MUTED, SKY, Layout, fit, style_axes
from faceeater.simcore.stats.estimates import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Histogram:
    """The share of cases in each bin, with the median marked and the outer twentieths in a lighter shade."""

    edges: Sequence[float]
    shares: Sequence[float]
    middle: tuple[float, float, float]  # the 5th, 50th and 95th percentiles
    x_label: str
    y_label: str

    @property
    def empty(self) -> bool:
        return not self.shares

    def inches(self, layout: Layout) -> float:
        """The height that the chart needs."""
        return 2.6

    def describe(self) -> str:
        """What the chart shows, for a reader who cannot see it."""
        low, median, high = self.middle
        return f"Histogram. {self.x_label}: median {median:,.0f}; nine in ten from {low:,.0f} to {high:,.0f}."

    def draw(self, ax: "Axes", layout: Layout) -> Legend:
        """Draw on `ax`, and return what belongs in the legend."""
        low, median, high = self.middle
        spans = pairwise(self.edges)
        inner = [s * (a <= high and b > low) for s, (a, b) in zip(self.shares, spans, strict=True)]
        tails = ax.stairs(self.shares, self.edges, fill=True, color=SKY, linewidth=0)
        body = ax.stairs(inner, self.edges, fill=True, color=BLUE, linewidth=0)
        line = ax.axvline(median, color=INK, linewidth=1, linestyle="--")
        ax.set_xlabel(fit(self.x_label, layout.line_chars), loc="right")
        ax.set_ylabel(self.y_label)
        number_axis(ax.xaxis, percent=False)
        number_axis(ax.yaxis, percent=True)
        style_axes(ax, "y")
        return [(body, "Nine in ten"), (tails, "The tails"), (line, "Median")]


@dataclass(frozen=True)
class Lines:
    """Estimates along a number line, one line per series, each inside the band of its interval."""

    series: Mapping[str, Sequence[tuple[float, Estimate]]]
    x_label: str
    y_label: str
    x_percent: bool = False
    percent: bool = True
    signed: bool = False
    band: tuple[float, float] | None = None  # that is aimed at

    @property
    def empty(self) -> bool:
        return not any(self.series.values())

    def inches(self, layout: Layout) -> float:
        """The height that the chart needs."""
        return 2.9

    def numbers(self) -> list[tuple[str, Estimate]]:
        """What it draws, for a reader of text."""
        return [(f"{name}, at {x:,g}", found) for name, points in self.series.items() for x, found in points]

    def describe(self) -> str:
        """What the chart shows, for a reader who cannot see it."""
        return f"Line chart. {self.y_label}, by {self.x_label.lower()}, for {', '.join(self.series)}."

    def draw(self, ax: "Axes", layout: Layout) -> Legend:
        """Draw on `ax`, and return what belongs in the legend."""
        legend: Legend = []
        for place, (name, points) in enumerate(self.series.items()):
            mark = MARKS[place % len(MARKS)]
            xs = [x for x, _ in points]
            values, lows, highs = ([getattr(e, part) for _, e in points] for part in ("value", "low", "high"))
            ax.fill_between(xs, lows, highs, color=mark.colour, alpha=0.18, linewidth=0)
            (line,) = ax.plot(xs, values, color=mark.colour, marker=mark.shape, linestyle=mark.dash, ms=4)
            legend.append((line, name))
        if self.band:
            legend.append((ax.axhspan(*self.band, color=BAND, linewidth=0, zorder=0), "The aim"))
        if self.signed:
            ax.axhline(0, color=MUTED, linewidth=1, zorder=1)
        else:
            ax.set_ylim(bottom=0)
        ax.set_xlabel(fit(self.x_label, layout.line_chars), loc="right")
        ax.set_ylabel(self.y_label)
        number_axis(ax.xaxis, self.x_percent)
        tried = sorted({x for points in self.series.values() for x, _ in points})
        if 1 < len(tried) <= 5 and min(b - a for a, b in pairwise(tried)) * 8 >= tried[-1] - tried[0]:
            ax.set_xticks(tried)
        number_axis(ax.yaxis, self.percent, self.signed)
        style_axes(ax, "y")
        return legend
