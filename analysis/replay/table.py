"""An event log, and the chances along it, as tables."""

import json
from collections.abc import Sequence

import polars as pl

from faceeater.analysis.strategy.training.chances import Chance
from faceeater.simcore.engine.events import Event

# Keys that many kinds of event share get a column; the others go to `details`.
_SHARED = {
    "round": pl.Int64,
    "event": pl.String,
    "seat": pl.Int64,
    "card": pl.String,
    "on": pl.Int64,
    "points": pl.Int64,
    "total": pl.Int64,
    "source": pl.String,
}


def events_table(events: Sequence[Event], lines: Sequence[str]) -> pl.DataFrame:
    """One row for each event, with its line of the story in `text` and its other keys as JSON."""
    rows = [
        (
            number,
            *map(event.get, _SHARED),
            " ".join(line.split()),
            json.dumps({key: value for key, value in event.items() if key not in _SHARED}),
        )
        for number, (event, line) in enumerate(zip(events, lines, strict=True), start=1)
    ]
    schema = {"number": pl.Int64, **_SHARED, "text": pl.String, "details": pl.String}
    return pl.DataFrame(rows, schema=schema, orient="row")


def chances_table(chances: Sequence[Chance]) -> pl.DataFrame:
    """A row for each seat, after the event of each `number`."""
    rows = [
        (c.event + 1, c.round, seat, share) for c in chances for seat, share in enumerate(c.shares, start=1)
    ]
    return pl.DataFrame(rows, {"number": int, "round": int, "seat": int, "chance": float}, orient="row")
