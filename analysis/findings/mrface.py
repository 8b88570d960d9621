"""How games of Mr. Face end."""

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Finding, Question
from faceeater.analysis.findings.words import amount, plain_share, rough, share, size
from faceeater.analysis.mrface import Cell, MrFaceSummary

_WORDS = {
    "tie_break": (
        "tie-breaks",
        "how often Mr. Face needs its tie-break",
        "Mr. Face is won on its tie-break in",
    ),
    "draw": ("draws", "how often Mr. Face ends drawn", "Mr. Face ends drawn in"),
}


def outcome(mrface: MrFaceSummary, key: str) -> Finding:
    """The share of games that end as `key` says, "tie_break" or "draw", over the tables and accuracies."""
    figure, topic, opening = _WORDS[key]
    least, *_, most = sorted(mrface.cells * 2, key=lambda cell: size(cell.simulated[key]))
    typical = mrface.simulated[key]
    span = dict.fromkeys(rough(cell.simulated[key]) for cell in (least, most))
    detail = f"With {_setting(mrface.usual)} it is {share(typical)}."
    if most is not mrface.usual:
        detail += f" It is highest with {_setting(most)}: {share(most.simulated[key])}."
    return Question(figure, topic, typical).answer(
        f"{opening} {' to '.join(span)} of games", detail, ROUTINE + (0.55 if key == "draw" else 0.15)
    )


def _setting(cell: Cell) -> str:
    return f"{cell.players} players who guess right {plain_share(cell.accuracy)} of the time"


def scores(mrface: MrFaceSummary) -> Finding:
    """What does a player score, at the result's headline table size and accuracy?"""
    cell = mrface.usual
    mean = cell.mean_score
    return Question("scores", "what a player scores", mean, "points").answer(
        f"A player ends with about {rough(mean, percent=False)} points",
        f"With {_setting(cell)} the mean is {amount(mean)}.",
    )


def house_rule(mrface: MrFaceSummary) -> Finding:
    """Which house rule cuts draws most for little added play? Only for a result that compared some."""
    table = mrface.usual_rules
    baseline = table.rules[0]
    best = next(rule for rule in table.rules if rule.name == table.recommended)
    question = Question("house-rules", "which house rule helps", best.draw)
    if best is baseline:
        return question.answer("No short house rule clearly cuts the draws", table.advice, ROUTINE)
    detail = (
        f"With {table.players} players, draws fall from {share(baseline.draw)} of games to "
        f"{share(best.draw)}, for {amount(best.added_faces, signed=True)} faces a game. "
        f"The rule: {best.description}."
    )
    return question.answer(f"The house rule “{best.name}” cuts Mr. Face's draws most", detail, NOTABLE - 0.85)
