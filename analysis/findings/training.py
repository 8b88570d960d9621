"""Did training help? From `train`."""

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Finding, Question
from faceeater.analysis.findings.policies import SLIGHT_GAIN
from faceeater.analysis.findings.words import change, rough, share
from faceeater.analysis.strategy.training import TrainingSummary


def gain(trained: TrainingSummary) -> Finding:
    """Is the trained policy better, against the first of its fields?"""
    if not trained.confirmations:
        return Finding("gain", "Training was stopped before its result was confirmed", "", "", 0)
    first = trained.confirmations[0]
    question = Question("gain", "whether training helped", first.gain, played=first.games)
    detail = " ".join(
        f"On fresh deals against {each.field} it wins {share(each.trained)} of games, and "
        f"{trained.start} wins {share(each.start)}: a change of {change(each.gain)}."
        for each in trained.confirmations
    )
    if first.gain.low > 0 or first.gain.high < 0:
        how = "better" if first.gain.low > 0 else "worse"
        headline = f"Against {first.field}, the trained policy does {how} than {trained.start}"
    elif first.gain.size().high < 2 * SLIGHT_GAIN:
        headline = f"Training changed little against {first.field}"
    else:
        return question.unanswered(detail)
    return question.answer(headline, detail, NOTABLE)


def curve(trained: TrainingSummary) -> Finding:
    """Where did the learning curve start and end?"""
    points = [point for point in trained.curve if point.field == trained.curve[0].field]
    first, last = points[0], points[-1]
    played = last.win_share.n * trained.scenario.players
    return Question("curve", "how the training went", last.win_share, played=played).answer(
        f"After {last.games:,} games it wins {rough(last.win_share)} against {last.field}",
        f"It won {share(first.win_share)} of games at first, and {share(last.win_share)} at the last look.",
        ROUTINE,
    )
