"""What `replay` and `judge` print."""

from collections.abc import Iterator

from faceeater.analysis.judge import Judgement
from faceeater.analysis.replay import Replay
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line


def replay(result: Replay) -> Iterator[Line]:
    """The story."""
    yield result.story
    yield f"\nTo tell it again: {result.summary.command}"


def replay_events(result: Replay) -> Iterator[Line]:
    """The events, a row each."""
    events = result.table("events").drop("details")
    # Padded here, since a `Table` takes a second to fit so many rows.
    columns = []
    for column in events:
        texts = [column.name, *("" if cell is None else str(cell) for cell in column)]
        pad = f"{'>' if column.dtype.is_numeric() else '<'}{max(map(len, texts))}"
        columns.append([format(text, pad) for text in texts])
    headings, *rows = ("   ".join(row).rstrip() for row in zip(*columns, strict=True))
    yield from map(Heading, (result.story.partition("\n")[0], headings))
    yield from rows
    yield f"\nTo tell it again: {result.summary.command.replace(' replay ', ' replay --table ', 1)}"


def judge(result: Judgement) -> Iterator[Line]:
    """The story of each case."""
    yield "\n\n".join(str(case.story) for case in result.cases)
