"""How a result shows itself in Jupyter, and its figures on a user's axes."""

from typing import TYPE_CHECKING, Any

from faceeater.analysis.results.result import Result
from faceeater.reports.drawing import on_axes
from faceeater.reports.page import templates
from faceeater.reports.pages.choose import PAGES, page_for
from faceeater.simcore.errors import InputError
from faceeater.simcore.reading import match

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TOLD_IN_WORDS = ("judge", "replay")
MOST_ROWS = 80  # of a table that is the whole answer, as in `describe`


def plot(result: Result, name: str | None = None, ax: "Axes | None" = None) -> "Axes":
    """Draw one of the figures of the result's page, and return its axes.

    Without a name it is the figure of the weightiest finding. The style and the backend stay as they are.
    """
    page = page_for(result)
    figures = page.figures()
    if not figures:
        raise InputError("This result has nothing to draw. Play more games.")
    if name is None:
        name = next(
            name for name in (*(finding.figure for finding in page.findings), *figures) if name in figures
        )
    try:
        figure = figures[match(name, figures, "figure")]
    except InputError as error:
        error.add_note(f"The figures are: {', '.join(figures)}.")
        raise
    return on_axes(figure.chart, figure.finding.headline, ax)


def summary_html(result: Result) -> str:
    """A short summary: the findings if it has any, and what else can be asked of it."""
    context: dict[str, Any] = {"page": None, "text": "", "frames": {}, "fields": {}}
    if result.kind in PAGES:
        context["page"] = page_for(result)
    elif result.kind in TOLD_IN_WORDS:
        context["text"] = str(result)
    elif result.tables:
        context["frames"] = {name: result.table(name) for name in result.tables}
    elif text := getattr(result, "file", None):
        context["text"] = text
    else:
        context["fields"] = {
            key: value for key, value in result.data.items() if isinstance(value, str | int | float)
        }
    return templates().get_template("summary.html").render(result=result, most_rows=MOST_ROWS, **context)
