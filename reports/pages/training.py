"""The page for `train`."""

from faceeater.analysis.findings import training as found
from faceeater.analysis.strategy.training import Training
from faceeater.reports.charts import Dots, Lines, Row
from faceeater.reports.page import Block, Figure, Page, Section
from faceeater.reports.pages import common
from faceeater.reports.pages.policies import ROTATION
from faceeater.reports.summaries.training import confirmation, curve


def page(result: Training) -> Page:
    """The report on a training run."""
    trained = result.summary
    players = trained.scenario.players
    rows = [
        Row(f"{when}, against {each.field}", share)
        for each in trained.confirmations
        for when, share in (("Before", each.start), ("Trained", each.trained))
    ]
    dots = Dots(rows, "Share of games won", percent=True, reference=(1 / players, f"One game in {players}"))
    gain: list[Block] = [Figure(found.gain(trained), dots, "Played on deals that training never saw.")]
    gain += [confirmation(trained)] if trained.confirmations else []
    series = {
        f"Against {field}": [
            (point.games, point.win_share) for point in trained.curve if point.field == field
        ]
        for field in dict.fromkeys(point.field for point in trained.curve)
    }
    learning = Figure(
        found.curve(trained),
        Lines(series, "Games learned from", "Share of games won"),
        "One seat against a table. Every look plays the same deals, which it never trains on.",
    )
    sections = [
        Section("Gain", "Is the trained policy better?", gain),
        Section("Curve", "How fast did it learn?", [learning, curve(trained)]),
        common.method(trained, f"It learned by {trained.way}. {ROTATION}"),
    ]
    facts = common.facts(trained, f"{trained.games:,} to learn from", trained.start)
    heading = common.title(trained, "What can a player learn here?")
    return common.assemble("FaceEater training", heading, facts, sections, trained)
