"""The document of `replay`."""

from collections.abc import Iterator

import polars as pl

from faceeater.analysis.replay.summary import ReplaySummary
from faceeater.reports.document import Block, Heading, Listing
from faceeater.reports.tables import Cell, Table, count_cell
from faceeater.simcore.shell import for_this_shell

CRITIC = "As judged by the learned player's critic, which sees every hand and expects play like its own."


def story_blocks(told: ReplaySummary) -> Iterator[Block]:
    """The story, and how the chances of winning went."""
    yield Listing("", told.story)
    if told.chances:
        yield _chances(told)
    if told.turning_points:
        yield Heading("Turning points")
    for number, swing in enumerate(told.turning_points, start=1):
        rise = f"Seat {swing.seat} goes from {swing.before:.0%} to {swing.after:.0%}."
        yield f"{number}. Round {swing.round}: {swing.cause} {rise}"
    yield Listing("", f"\nTo tell it again: {for_this_shell(told.command)}")


def event_blocks(told: ReplaySummary, events: pl.DataFrame) -> Iterator[Block]:
    """The events, a row each."""
    rows = [
        [count_cell(cell) if type(cell) is int else cell or "" for cell in row]
        for row in events.drop("details").rows()
    ]
    yield Table("events", told.story.partition("\n")[0], events.drop("details").columns, rows, folded=False)
    again = told.command.replace(" replay ", " replay --table ", 1)
    yield Listing("", f"\nTo tell it again: {for_this_shell(again)}")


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
        "chances",
        "Chances of winning",
        ["", *(f"Seat {n + 1}" for n in range(len(told.totals)))],
        rows,
        CRITIC,
        False,
    )
