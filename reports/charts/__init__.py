"""The four kinds of chart. Each holds finished numbers and draws them on any axes."""

from faceeater.reports.charts.curves import Histogram, Lines
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.charts.grid import Grid

Chart = Dots | Histogram | Lines | Grid

__all__ = ["Chart", "Dots", "Grid", "Histogram", "Lines", "Row"]
