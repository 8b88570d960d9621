"""What `train` prints."""

from collections.abc import Iterator

from faceeater.analysis.findings.training import gain
from faceeater.analysis.strategy.training import Training, TrainingSummary
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, share_cell


def train(result: Training) -> Iterator[Line]:
    """The learning curve and the confirmation."""
    trained = result.summary
    yield Heading(f"Trained by {trained.way} in {trained.games:,} games, seed {trained.seed}; 95% intervals")
    yield curve(trained)
    if trained.confirmations:
        yield confirmation(trained)
    yield ""
    yield f"{gain(trained).headline}."
    yield f"Reproduce: {trained.command}"


def curve(trained: TrainingSummary) -> Table:
    """The win share at each look."""
    fields = dict.fromkeys(point.field for point in trained.curve)
    rows: dict[int, list[Cell | str]] = {}
    for point in trained.curve:
        rows.setdefault(point.games, [count_cell(point.games)]).append(share_cell(point.win_share))
    games = trained.curve[0].win_share.n * trained.scenario.players
    title = f"One seat's win share as it learned, in the same {games:,} games at each look"
    headings = ["Games learned from", *(f"Against {field}" for field in fields)]
    return Table("curve", title, headings, list(rows.values()), counting="deals")


def confirmation(trained: TrainingSummary) -> Table:
    """Before and after, against each field."""
    rows: list[list[Cell | str]] = [
        [each.field, share_cell(each.start), share_cell(each.trained), change_cell(each.gain)]
        for each in trained.confirmations
    ]
    title = f"Confirmed on a fresh seed, in {trained.confirmations[0].games:,} games a table"
    headings = ["Against", f"Before ({trained.start})", "Trained", "Gain"]
    return Table("confirmation", title, headings, rows, counting="deals", folded=False)
