"""What `replay` and `judge` print."""

from collections.abc import Iterator

from faceeater.analysis.judge import Judgement
from faceeater.analysis.replay import Replay, ReplaySummary
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table

CRITIC = "As judged by the learned player's critic, which sees every hand and expects play like its own."


def replay(result: Replay) -> Iterator[Line]:
    """The story, and how the chances of winning went."""
    told = result.summary
    yield told.story
    if told.chances:
        yield _chances(told)
        yield CRITIC
    if told.turning_points:
        yield ""
        yield Heading("Turning points")
    for number, swing in enumerate(told.turning_points, start=1):
        rise = f"Seat {swing.seat} goes from {swing.before:.0%} to {swing.after:.0%}."
        yield f"{number}. Round {swing.round}: {swing.cause} {rise}"
    yield f"\nTo tell it again: {told.command}"


def _chances(told: ReplaySummary) -> Table:
    """At each deal and turning point, near each round's end, and at the end."""
    marks = {chance.event: "near its end" for chance in {c.round: c for c in told.chances[:-1]}.values()}
    marks |= {chance.event: "as dealt" for chance in {c.round: c for c in reversed(told.chances)}.values()}
    for number, swing in enumerate(told.turning_points, start=1):
        marks[swing.event] = ", ".join(filter(None, [marks.get(swing.event), f"turning point {number}"]))
    rows: list[list[Cell | str]] = [
        [
            "The result" if chance is told.chances[-1] else f"Round {chance.round}, {marks[chance.event]}",
            *(Cell(f"{share:.0%}", share) for share in chance.shares),
        ]
        for chance in told.chances
        if chance.event in marks or chance is told.chances[-1]
    ]
    return Table(
        "chances", "Chances of winning", ["", *(f"Seat {n + 1}" for n in range(len(told.totals)))], rows
    )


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
