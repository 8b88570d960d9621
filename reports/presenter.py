"""How a result shows itself: what `print`, Jupyter and `.plot()` call."""

from typing import TYPE_CHECKING, Any

from faceeater.analysis.results import Result
from faceeater.reports.summaries import as_text, summary_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def text(result: Result[Any]) -> str:
    """The summary that the command prints."""
    return as_text(summary_of(result))


def html(result: Result[Any]) -> str:
    """The summary for a notebook."""
    from faceeater.reports import notebook  # it brings every page, which `print` should not wait for

    return notebook.summary_html(result)


def plot(result: Result[Any], name: str | None, ax: "Axes | None") -> "Axes":
    """One of the figures of the result's page."""
    from faceeater.reports import notebook

    return notebook.plot(result, name, ax)
