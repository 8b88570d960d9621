"""How games of Mr. Face end."""

from collections.abc import Sequence

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Question
from faceeater.analysis.findings.words import amount, listed, plain_share, rough, share
from faceeater.analysis.mrface.house_rules import rule_for_the_box
from faceeater.analysis.mrface.summary import Cell, MrFaceSummary
from faceeater.reports.document import Finding
from faceeater.simcore.stats.estimates import Estimate


def needed(mrface: MrFaceSummary) -> Finding:
    """How often do players tie on points?"""
    usual = mrface.usual
    least, most = (pick(mrface.cells, key=lambda cell: cell.tied.rank) for pick in (min, max))
    detail = (
        f"With {_setting(usual)}, {share(usual.tied)} of games end level on points. The tie-break settles "
        f"{share(usual.simulated['tie_break'])} of all games; {share(usual.simulated['draw'])} stay drawn."
    )
    if least is not most:
        detail += (
            f" It is needed least with {_setting(least)}, in {share(least.tied)}, and most with "
            f"{_setting(most)}, in {share(most.tied)}."
        )
    return Question("tie-breaks", "how often Mr. Face needs its tie-break", usual.tied).answer(
        f"Mr. Face needs its tie-break in {rough(usual.tied)} of games at {usual.players} players and "
        f"{plain_share(usual.accuracy)} accuracy",
        detail,
        NOTABLE,
    )


def draws(mrface: MrFaceSummary) -> Finding:
    """The share of games that the tie-break leaves drawn, over the tables and accuracies."""
    least, most = (pick(mrface.cells, key=lambda cell: cell.simulated["draw"].rank) for pick in (min, max))
    span = dict.fromkeys(rough(cell.simulated["draw"]) for cell in (least, most))
    detail = f"With {_setting(mrface.usual)} it is {share(mrface.simulated['draw'])}."
    if most is not mrface.usual:
        detail += f" It is highest with {_setting(most)}: {share(most.simulated['draw'])}."
    return Question("draws", "how often Mr. Face ends drawn", mrface.simulated["draw"]).answer(
        f"Mr. Face ends drawn in {' to '.join(span)} of games", detail, ROUTINE + 0.55
    )


def _setting(cell: Cell) -> str:
    return f"{cell.players} players who guess right {plain_share(cell.accuracy)} of the time"


def scores(mrface: MrFaceSummary) -> Finding:
    """What does a player score, at the usual table size and accuracy?"""
    mean = mrface.usual.mean_score
    return Question("scores", "what a player scores", mean, "points").answer(
        f"A player ends with about {rough(mean, percent=False)} points",
        f"With {_setting(mrface.usual)} the mean is {amount(mean)}.",
    )


def for_the_box(mrface: MrFaceSummary) -> str:
    """The one rule to print, in a sentence. Only for a result that compared some."""
    best = mrface.usual_rules.rule(rule_for_the_box(mrface))
    if best is mrface.usual_rules.rules[0]:
        return "No short house rule clearly cuts the draws at every table size."
    return f"Change the rules to this: {best.description}."


def house_rule(mrface: MrFaceSummary) -> Finding:
    """Which one rule cuts draws most for little added play? Only for a result that compared some."""
    table, name = mrface.usual_rules, rule_for_the_box(mrface)
    baseline, best = table.rules[0], table.rule(name)
    question = Question("house-rules", "which house rule helps", best.draw)
    if best is baseline:
        return question.answer(for_the_box(mrface).removesuffix("."), table.advice, ROUTINE)
    detail = (
        f"Now, {mrface.rules}. With {table.players} players{_over(mrface)}, the change cuts draws from "
        f"{share(baseline.draw)} of games to {share(best.draw)}. It changes a game's length by "
        f"{amount(best.added_faces, signed=True)} faces."
    )
    if others := [each for each in mrface.house_rules if each is not table]:
        left = [f"{share(each.rule(name).draw)} with {each.players} players" for each in others]
        detail += f" Draws become {listed(left)}."
    return question.answer(for_the_box(mrface).removesuffix("."), detail, NOTABLE - 0.1)


def _over(mrface: MrFaceSummary) -> str:
    least, most = (plain_share(pick(cell.accuracy for cell in mrface.cells)) for pick in (min, max))
    return "" if least == most else f", averaged from poor guessers ({least} right) to good ones ({most})"


def shortage(what: str, shares: Sequence[tuple[Cell, Estimate]]) -> Finding:
    """Where does the box hold too few of something? `what` happens in these shares of the games."""
    cell, most = max(shares, key=lambda pair: pair[1].rank)
    return Question(what.replace(" ", "-"), f"whether {what}", most).answer(
        f"With {_setting(cell)}, {what} in {rough(most)} of games",
        f"That is the worst of the tables played, at {share(most)}.",
        NOTABLE + most.value,
    )
