"""What `bench` prints."""

from collections.abc import Iterator

from faceeater.analysis.bench import Bench
from faceeater.analysis.stats import format_parts
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, count_cell

GAMES = {"faceeater": "FaceEater", "mrface": "Mr. Face"}


def bench(result: Bench) -> Iterator[Line]:
    """The rates and the signatures."""
    timed = result.summary
    yield Heading(f"faceeater {timed.version} on {timed.machine}")
    yield f"Wall-clock rates, with 95% intervals from {timed.speeds[0].laps} laps."
    rows: list[list[Cell | str]] = []
    for speed in timed.speeds:
        for number, (unit, count, rate) in enumerate(speed.rates()):
            value, interval = format_parts(rate)
            game, threads = ("", None) if number else (GAMES[speed.game], speed.threads)
            rows.append(
                [game, count_cell(threads), Cell(f"{value} {unit}/s"), Cell(interval), count_cell(count)]
            )
    yield Table("speeds", "", ["Game", "Threads", "Speed", "Interval", "Timed"], rows)
    yield ""
    yield f"Signature: {timed.signature}"
    yield f"Signature of Mr. Face: {timed.mrface_signature}"
    if timed.identity:
        yield f"Identity: {timed.identity}"
    yield f"Reproduce: {timed.command}"
