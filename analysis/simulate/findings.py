"""What a run shows beyond its measures: who wins, the spread of rounds and scores, and the cards' use."""

from collections.abc import Sequence

from faceeater.analysis.findings.finding import ASIDE, NOTABLE, ROUTINE, URGENT, Question
from faceeater.analysis.findings.measures import span
from faceeater.analysis.findings.words import amount, counted, plain_share, rough, share, whole
from faceeater.analysis.simulate.summary import RunSummary
from faceeater.analysis.tally.cards import CardRow
from faceeater.reports.document import Finding
from faceeater.simcore.measures.catalogue import BLOWOUT_POINTS
from faceeater.simcore.scenario.goals import MET, MISSED, UNDECIDED


def verdict(run: RunSummary) -> str:
    """How the game stands against its goals, at this one table."""
    statuses = [row.status for row in run.goals]
    if not statuses:
        return "The game in brief"
    if MISSED in statuses:
        goals = counted(len(statuses), "goal")
        return f"With these players, the game misses {statuses.count(MISSED)} of its {goals}"
    if MET not in statuses:
        return "Too few games to say whether the game meets its goals"
    if UNDECIDED in statuses:
        return "With these players, the game is not shown to miss any goal"
    return "With these players, the game meets every goal"


def even_share(run: RunSummary) -> float:
    """The win share that every seat would have if none were favoured. Void games lower it."""
    return (1 - run.measures["void"].value) / len(run.win_share)


def best_seat(run: RunSummary) -> Finding:
    """Which seat wins most?"""
    best = max(range(len(run.win_share)), key=lambda seat: run.win_share[seat].rank)
    wins, others = run.win_share[best], [*run.win_share[:best], *run.win_share[best + 1 :]]
    question, name = Question("seats", "which seat wins most", wins), run.scenario.policies[best].name
    detail = f"Seat {best + 1} wins {share(wins)} of games. An even share is {plain_share(even_share(run))}."
    alike = run.scenario.has("like seats")
    if not alike:
        detail += " The seats differ in policy or starting score, so this does not show that its place helps."
    if wins.low <= max(other.high for other in others):
        return question.answer("No one seat is shown to win most", detail)
    return question.answer(f"Seat {best + 1}, playing {name}, wins most", detail, ASIDE if alike else NOTABLE)


def round_length(run: RunSummary) -> Finding:
    """How long is a round?"""
    turns, spread = run.measures["turns_per_round"], run.quantiles["turns"]
    each = rough(turns.scaled(1 / len(run.win_share)), percent=False)
    return Question("round-length", "how long a round lasts", turns, "turns").answer(
        f"A round lasts about {rough(turns, percent=False)} turns, or {each} for each player",
        f"The mean is {amount(turns)}. One round in twenty is over by turn {whole(spread['p5'])}, and one in "
        f"twenty runs past turn {whole(spread['p95'])}.",
        ROUTINE + 0.2,
    )


def round_scores(run: RunSummary) -> Finding:
    """What does one round do to a score?"""
    spread = run.quantiles["round_score"]
    return Question("round-scores", "what a round scores", spread["p50"], "points").answer(
        f"In a typical round a player scores {rough(spread['p50'], percent=False)} points",
        f"One round in twenty scores {whole(spread['p5'])} or better for a player, and one in "
        f"twenty {whole(spread['p95'])} or worse. Low scores win.",
    )


def final_scores(run: RunSummary) -> Finding:
    """Where do totals end up?"""
    spread = run.quantiles["final_score"]
    return Question("final-scores", "what a game scores", spread["p50"], "points").answer(
        f"A typical player finishes on {rough(spread['p50'], percent=False)} points",
        f"One player in twenty finishes on {whole(spread['p5'])} or better, and one in twenty on "
        f"{whole(spread['p95'])} or worse.",
    )


def winning_margin(run: RunSummary) -> Finding:
    """How close are games?"""
    margin = run.measures["winning_margin"]
    return Question("winning-margin", "how close games are", margin, "points").answer(
        f"On average the winner finishes {rough(margin, percent=False)} points clear",
        f"The mean margin is {amount(margin)}, and {share(run.measures['blowouts'])} of games are won by "
        f"{BLOWOUT_POINTS:,} or more. From first place to last is {amount(run.measures['score_spread'])}.",
        ASIDE + 2 * run.measures["blowouts"].value,
    )


def movers(run: RunSummary) -> list[CardRow]:
    """The cards in the deck, by the points that they move."""
    return sorted((row for row in run.cards if row.dealt or row.drawn), key=lambda r: -r.points)


def own_cards(cards: Sequence[CardRow]) -> Finding:
    """Are the designer's own cards played? They are ranked by the points that they move."""
    least = min(cards, key=lambda card: card.per_game["played"].rank)
    plays = least.per_game["played"]
    question = Question("own-cards", "how your cards are used", plays, "plays")
    detail = " ".join(
        f"{card.card} is played {amount(card.per_game['played'])} times a game"
        + (f", and moves {amount(card.per_game['points'])} points." if card.points else ".")
        for card in ([cards[0]] if least is cards[0] else [cards[0], least])
    )
    if len(cards) == 1:
        headline = f"Your {least.card} is played {rough(plays, percent=False)} times a game"
    else:
        rates = span({card.card: card.per_game["played"] for card in cards}, "count")
        headline = f"Each of your {len(cards)} cards is played {rates} times a game"
    return question.answer(headline, detail, URGENT + 1)


def card_use(run: RunSummary) -> Finding:
    """Which cards move the most points? This describes; `impact` says what a card causes."""
    cards = movers(run) or run.cards
    points = cards[0].per_game["points"]
    question = Question("card-points", "which cards move the most points", points, "points")
    detail = f"{cards[0].card} moves {amount(points)} points a game, counting all its copies."
    if not points.value:
        return question.answer("No card moves any points", "")
    if len(cards) > 1 and points.low <= max(card.per_game["points"].high for card in cards[1:]):
        detail += f" {cards[1].card} moves {amount(cards[1].per_game['points'])}."
        return question.answer(
            f"No one of the {counted(len(cards), 'card')} clearly moves most points", detail
        )
    return question.answer(f"{cards[0].card} moves more points than any other card", detail, ROUTINE + 0.1)
