"""Many estimates across the page, in a chart low enough to be taken in at a glance."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from faceeater.reports.charts.axes import Legend, number_axis
from faceeater.reports.charts.dots import Dots
from faceeater.reports.theme import BAND, INK, MUTED, Layout, fit, style_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INCHES = 2.45
SCALE_INCHES = 0.7  # that the scale and the margins take of the width
NAME_INCHES = 0.085  # that an upright name needs beside the next, at the least
NAME_CHARS = 18
NAME_SIZE = 7.6
POINTS_IN_AN_INCH = 72
TICKS = 5


@dataclass(frozen=True)
class Profile(Dots):
    """The rows from left to right. Where not every name has room, those that are `stressed` come first."""

    stressed: Collection[str] = ()

    def inches(self, layout: Layout) -> float:
        return INCHES

    def pieces(self) -> list[Dots]:
        return [self]

    def draw(self, ax: "Axes", layout: Layout) -> Legend:
        from matplotlib.ticker import MaxNLocator

        legend: Legend = []
        for group, mark in self._marks().items():
            known = [
                (x, row.estimate)
                for x, row in enumerate(self.rows)
                if row.group == group and not math.isnan(row.estimate.value)
            ]
            if bounded := [(x, each.low, each.high) for x, each in known if math.isfinite(each.half_width)]:
                ax.vlines(*zip(*bounded, strict=True), color=mark.colour, linewidth=1.2)
            places, values = [x for x, _ in known], [each.value for _, each in known]
            (dots,) = ax.plot(places, values, mark.shape, color=mark.colour, markersize=4, clip_on=False)
            legend.append((dots, group))
        if self.band:
            low, high, name = self.band
            legend.append((ax.axhspan(low, high, color=BAND, linewidth=0, zorder=0), name))
        ax.axhline(0, color=MUTED, linewidth=0.8, zorder=1)
        ax.set_xlim(-0.7, len(self.rows) - 0.3)
        ax.set_ylabel(fit(self.x_label, 16))
        number_axis(ax.yaxis, self.percent, self.signed)
        ax.yaxis.set_major_locator(MaxNLocator(TICKS, steps=[1, 2, 5, 10]))
        style_axes(ax, "y")
        each_inches = (layout.inches - SCALE_INCHES) / len(self.rows)
        apart = math.ceil(NAME_INCHES / each_inches)
        named, size = self._named(apart), min(NAME_SIZE, apart * each_inches * POINTS_IN_AN_INCH)
        names = [fit(self.rows[x].label, NAME_CHARS, lines=1) for x in named]
        ax.set_xticks(named, names, rotation=90, rotation_mode="anchor", ha="right", va="center")
        for x, label in zip(named, ax.get_xticklabels(), strict=True):
            is_stressed = self.rows[x].label in self.stressed
            label.set(size=size, color=INK if is_stressed else MUTED, weight=700 if is_stressed else 400)
        return legend

    def _named(self, apart: int) -> Sequence[int]:
        """The places that get a name, so many `apart`."""
        named: list[int] = []
        for x in sorted(range(len(self.rows)), key=lambda x: self.rows[x].label not in self.stressed):
            if all(abs(x - other) >= apart for other in named):
                named.append(x)
        return sorted(named)
