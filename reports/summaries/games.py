"""What `replay` and `judge` print."""

from collections.abc import Iterator

from faceeater.analysis.judge import Judgement
from faceeater.analysis.replay import Replay
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table


def replay(result: Replay) -> Iterator[Line]:
    """The story."""
    yield result.story
    yield f"\nTo tell it again: {result.summary.command}"


def replay_events(result: Replay) -> Iterator[Line]:
    """The events, a row each."""
    events = result.table("events").drop("details")
    rows = [[Cell(str(x)) if isinstance(x, int) else x or "" for x in row] for row in events.iter_rows()]
    yield Table("events", result.story.partition("\n")[0], events.columns, rows)


def judge(result: Judgement) -> Iterator[Line]:
    """The story of each case."""
    yield "\n\n".join(str(case.story) for case in result.cases)
