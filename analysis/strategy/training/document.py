"""The document of `train`."""

from dataclasses import replace

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Question
from faceeater.analysis.findings.words import change, listed, share
from faceeater.analysis.strategy.adopting import Outcome, habit_blocks, with_advice
from faceeater.analysis.strategy.matches import ROTATION, SLIGHT_GAIN
from faceeater.analysis.strategy.training.summary import DEFAULT_GAMES, POLICY_FILE, TrainingSummary
from faceeater.reports.charts.curves import Lines
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Finding, Offer, Section
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, share_cell


def training_document(trained: TrainingSummary) -> Document:
    """Whether training helped, and how fast."""
    rows = [
        Row(f"{when}, against {each.field}", share)
        for each in trained.confirmations
        for when, share in (("Before", each.start), ("Trained", each.trained))
    ]
    dots = Dots(rows, "Share of games won", percent=True)
    blocks: list[Block] = [Figure(gain(trained), dots, "Played on deals that training never saw.")]
    blocks += [_confirmation(trained)] if trained.confirmations else []
    series = {
        f"Against {field}": [
            (point.games, point.win_share) for point in trained.curve if point.field == field
        ]
        for field in dict.fromkeys(point.field for point in trained.curve)
    }
    learning = Figure(
        learning_curve(trained),
        Lines(series, "Games learned from", "Share of games won"),
        "One seat against a table. Every look plays the same deals, which it never trains on.",
    )
    sections = [Section("Gain", "Is the trained policy better?", blocks)]
    question, games = "What can a player learn here?", f"{trained.games:,} to learn from, by {trained.way}"
    facts = {
        "Policy": trained.start,
        "Against": listed([*dict.fromkeys(at.field for at in trained.curve)], 10),
    }
    # The curve's few games are no answer, even while the confirmation has none.
    document = layout.followed_by(
        layout.document(trained, "training", question, sections, games, **facts),
        *([Section("Habits", "What does it do differently?", told)] if (told := _habits(trained)) else []),
        Section("Curve", "How fast did it learn?", [learning, _curve_table(trained)], detail=True),
        layout.method(trained, ROTATION),
    )
    found = Offer("This is the trained policy.", POLICY_FILE, trained.policy, [])
    gained, confirmed = next(((each.gain, each.games) for each in trained.confirmations), (None, 0))
    outcome = Outcome(
        trained.start, gain(trained), gained, 2 * SLIGHT_GAIN, confirmed, trained.games, DEFAULT_GAMES
    )
    return with_advice(document, trained, found, outcome)


def _habits(trained: TrainingSummary) -> list[Block]:
    return list(habit_blocks(trained, trained.habits, trained.start))


def _curve_table(trained: TrainingSummary) -> Table:
    """The win share at each look."""
    fields = dict.fromkeys(point.field for point in trained.curve)
    rows: dict[int, list[Cell | str]] = {}
    for point in trained.curve:
        rows.setdefault(point.games, [count_cell(point.games)]).append(share_cell(point.win_share))
    games = trained.curve[0].win_share.n * trained.scenario.players
    title = f"One seat's win share as it learned, in the same {games:,} games at each look"
    headings = ["Games learned from", *(f"Against {field}" for field in fields)]
    return Table("curve", title, headings, list(rows.values()), counting="deals", folded=False)


def _confirmation(trained: TrainingSummary) -> Table:
    """Before and after, against each field."""
    rows: list[list[Cell | str]] = [
        [each.field, share_cell(each.start), share_cell(each.trained), change_cell(each.gain)]
        for each in trained.confirmations
    ]
    title = f"Confirmed on a fresh seed, in {trained.confirmations[0].games:,} games a table"
    headings = ["Against", f"Before ({trained.start})", "Trained", "Gain"]
    return Table("confirmation", title, headings, rows, counting="deals", folded=False)


def gain(trained: TrainingSummary) -> Finding:
    """Is the trained policy better, against the first of its fields?"""
    if not trained.confirmations:
        return Finding("gain", "Training was stopped before its result was confirmed", "", "", 0)
    first = trained.confirmations[0]
    question = Question("gain", "whether training helped", first.gain, played=first.games)
    detail = " ".join(
        f"Against {each.field}, on fresh deals, {trained.start} won {share(each.start)} of games before "
        f"training and {share(each.trained)} after: a change of {change(each.gain)}."
        for each in trained.confirmations
    )
    if first.gain.low > 0 or first.gain.high < 0:
        how = "better" if first.gain.low > 0 else "worse"
        headline = f"Against {first.field}, the trained policy does {how} than {trained.start}"
    elif first.gain.size().high < 2 * SLIGHT_GAIN:
        headline = f"Training changed little against {first.field}"
    else:
        return replace(
            question.unanswered(detail),
            headline=f"{trained.games:,} games of training made no visible difference",
        )
    return question.answer(headline, detail, NOTABLE)


def learning_curve(trained: TrainingSummary) -> Finding:
    """Where did the learning curve start and end?"""
    points = [point for point in trained.curve if point.field == trained.curve[0].field]
    first, last = points[0], points[-1]
    has_risen = last.win_share.low > first.win_share.high
    played = last.win_share.n * trained.scenario.players
    return Question("curve", "how the training went", last.win_share, played=played).answer(
        f"Against {last.field}, {'it won more' if has_risen else 'no sure gain shows'} as it learned",
        f"It won {share(first.win_share)} of games at first, and {share(last.win_share)} at the last look.",
        ROUTINE,
    )
