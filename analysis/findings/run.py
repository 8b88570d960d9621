"""What a batch of plain games shows."""

from faceeater.analysis.findings import feel
from faceeater.analysis.findings.finding import (
    ASIDE,
    NOTABLE,
    OFTEN,
    ROUTINE,
    TROUBLE,
    URGENT,
    Finding,
    Question,
)
from faceeater.analysis.findings.words import (
    amount,
    change,
    counted,
    plain_points,
    plain_share,
    rough,
    share,
    size,
    whole,
)
from faceeater.analysis.measures import BLOWOUT_POINTS, EQUIVALENT, HIGHER, LOWER, MEASURES, CardRow, verdict
from faceeater.analysis.simulate import RunSummary
from faceeater.analysis.stats import Estimate

HOUSE_RULES = "points_from_house_rules"
CLEAR_EDGE = 0.03  # of win share


def one_in(run: RunSummary) -> float:
    """One player's even chance."""
    return 1 / len(run.win_share)


def even_share(run: RunSummary) -> float:
    """The win share that every seat would have if none were favoured. Void games lower it."""
    return (1 - run.measures["void"].value) * one_in(run)


def seats(run: RunSummary) -> Finding:
    """Is the first seat favoured?"""
    lead, margin = run.measures["first_seat_advantage"], MEASURES["first_seat_advantage"].margin
    question = Question("seats", "whether the first seat is favoured", lead)
    if _uneven(run):
        return _mixed_table(run)
    detail = (
        f"The player who starts the game wins {share(run.win_share[0])} of games, where an even share is "
        f"{plain_share(even_share(run))}{' once void games are counted' * bool(run.measures['void'].value)}: "
        f"a difference of {change(lead)}."
    )
    found = verdict(lead, margin)
    if found == EQUIVALENT:
        headline = f"The first seat is fair, to within {plain_points(margin)}"
        return question.answer(headline, detail, ROUTINE + 0.3)
    if found not in (HIGHER, LOWER):
        return question.unanswered(detail)
    weight = NOTABLE if max(lead.low, -lead.high) > CLEAR_EDGE else ROUTINE + 0.5
    headline = "The first seat is favoured" if found == HIGHER else "The first seat is at a disadvantage"
    return question.answer(headline, detail, weight + abs(lead.value))


def _uneven(run: RunSummary) -> str:
    """What else sets the seats apart, if anything does."""
    causes = {"policies": run.scenario.policies, "starting scores": run.scenario.rules.starting_scores}
    return " and ".join(cause for cause, by_seat in causes.items() if len(set(by_seat)) > 1)


def _caveat(run: RunSummary) -> str:
    return f" The seats differ in their {_uneven(run)}, which explains some of this." * bool(_uneven(run))


def _mixed_table(run: RunSummary) -> Finding:
    best = max(range(len(run.win_share)), key=lambda seat: size(run.win_share[seat]))
    wins, others = run.win_share[best], [*run.win_share[:best], *run.win_share[best + 1 :]]
    question = Question("seats", "which seat wins most", wins)
    detail = (
        f"Seat {best + 1} wins {share(wins)} of games. The seats differ in their {_uneven(run)}, so this "
        "does not show that its place in the order helps."
    )
    if wins.low <= max(other.high for other in others):
        return question.unanswered(detail)
    name = run.scenario.policies[best].name
    return question.answer(f"Seat {best + 1}, playing {name}, wins most", detail, NOTABLE)


def snowball(run: RunSummary) -> Finding:
    """Whoever goes out starts the next round. Does that make them go out again?"""
    excess = run.measures["snowball"]
    question = Question("snowball", "whether going out snowballs", excess)
    detail = (
        f"Whoever ends a round starts the next, and ends that one too "
        f"{share(run.measures['goes_out_again'])} of the time. An even chance is {plain_share(one_in(run))}."
    ) + _caveat(run)
    found = verdict(excess, MEASURES["snowball"].margin)
    if found == HIGHER:
        headline = "Going out snowballs" + (
            ", a little" if excess.low <= CLEAR_EDGE and excess.high < 2 * CLEAR_EDGE else ""
        )
        return question.answer(headline, detail, (NOTABLE if excess.low > 0.1 else ROUTINE) + excess.value)
    if found in (LOWER, EQUIVALENT):
        return question.answer("Going out does not snowball", detail, ROUTINE)
    return question.unanswered(detail)


def round_length(run: RunSummary) -> Finding:
    """How long is a round?"""
    turns, spread = run.measures["turns_per_round"], run.quantiles["turns"]
    each = rough(turns.scaled(one_in(run)), percent=False)
    return Question("round-length", "how long a round lasts", turns, "turns").answer(
        f"A round lasts about {rough(turns, percent=False)} turns, or {each} for each player",
        f"The mean is {amount(turns)}. One round in twenty is over by turn {whole(spread['p5'])}, and one in "
        f"twenty runs past turn {whole(spread['p95'])}.",
        ROUTINE + 0.2,
    )


def endings(run: RunSummary) -> Finding:
    """How do rounds end?"""
    out, cut, stalled, locked = (
        run.measures[key] for key in ("went_out", "terminator", "stalled", "lock_outs")
    )
    detail = (
        f"A player goes out in {share(out)} of rounds, and Terminator ends {share(cut)}. By the end "
        f"{share(run.measures['set_down'])} of players have set down. Stalled rounds: {share(stalled)}. "
        f"Players locked out: {share(locked)}."
    )
    topic = "how rounds end"
    if stalled.low > TROUBLE:
        headline = f"{rough(stalled)} of rounds stall, with nobody going out"
        return Question("endings", topic, stalled).answer(headline, detail, URGENT + stalled.value)
    if locked.low > TROUBLE:
        headline = f"{rough(locked)} of players are locked out of setting down"
        return Question("endings", topic, locked).answer(headline, detail, NOTABLE + locked.value)
    if cut.low > OFTEN:
        headline = f"One card, Terminator, ends {rough(cut)} of all rounds"
        return Question("endings", topic, cut).answer(headline, detail, NOTABLE + 2 * cut.value)
    headline = f"{rough(out)} of rounds end with a player going out"
    return Question("endings", topic, out).answer(headline, detail, ROUTINE + (1 - out.value) / 2)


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


def source_keys(run: RunSummary) -> list[str]:
    """The measures that split the points by source, largest first."""
    keys = [key for key in run.measures if key.startswith("points_from_")]
    keys = [key for key in keys if key != HOUSE_RULES or run.scenario.house_rules]
    return sorted(keys, key=lambda key: -size(run.measures[key]))


def sources(run: RunSummary) -> Finding:
    """Is this rummy, or a Power Card lottery?"""
    power, largest = run.measures["power_card_points"], source_keys(run)[0]
    question = Question("sources", "where the points come from", power)
    house = run.measures[HOUSE_RULES] if HOUSE_RULES in source_keys(run) else Estimate(0, 0, 0, 0)
    rest = "hands, FaceEaters, bonuses and house rules" if house.n else "hands, FaceEaters and bonuses"
    detail = (
        f"Power Cards move {share(power)} of all points; {rest} move the rest. The "
        f"largest source is {source_name(largest)}, at {share(run.measures[largest])}."
    )
    if house.low > 0.5:
        return question.answer(
            f"House rules move {rough(house)} of the points", detail, NOTABLE + house.value
        )
    # Power Cards and the rummy are level at half of what the house rules leave.
    least, most = power.low - (1 - house.low) / 2, power.high - (1 - house.high) / 2
    if least > 0:
        return question.answer(
            f"Power Cards, not the rummy, move {rough(power)} of the points", detail, NOTABLE + power.value
        )
    if most < 0:
        return question.answer("The rummy moves more points than Power Cards do", detail, ROUTINE + 0.6)
    if least > -0.1 and most < 0.1:
        return question.answer(
            "The rummy and the Power Cards move about as many points", detail, ROUTINE + 0.6
        )
    return question.unanswered(detail)


def source_name(key: str) -> str:
    """Such as "attacks"."""
    return MEASURES[key].label.removeprefix("Points from ")


def comebacks(run: RunSummary) -> Finding:
    """Do the early rounds matter, and can a trailing player come back?"""
    early, back = run.measures["early_leader_wins"], run.measures["comebacks"]
    question = Question("comebacks", "whether the early rounds matter", early)
    detail = (
        f"The leader after round 1 wins {share(early)} of games, against an even chance of "
        f"{plain_share(one_in(run))}. The player in last place before the final round wins {share(back)}."
    ) + _caveat(run)
    if abs(early.low - one_in(run)) < TROUBLE and abs(early.high - one_in(run)) < TROUBLE:
        return question.answer("The first round hardly matters", detail, NOTABLE + 0.4)
    if early.high < one_in(run):
        return question.answer("An early lead is a handicap", detail, NOTABLE + 0.4)
    if early.low <= one_in(run):
        return question.unanswered(detail)
    if back.high < one_in(run) / 4:
        return question.answer("An early lead counts, and last place seldom recovers", detail, NOTABLE + 0.3)
    if back.low > one_in(run) / 4:
        return question.answer("An early lead counts, but last place can still win", detail, ROUTINE + 0.4)
    return question.answer("An early lead counts", detail, ROUTINE + 0.4)


def void_games(run: RunSummary) -> Finding:
    """How often does a game end with no single winner?"""
    void = run.measures["void"]
    question = Question("void", "how often a game is voided", void)
    detail = (
        f"Games called off, with no winner, are {share(void)} of all games. Ties are "
        f"{share(run.measures['tied'])}."
    )
    if not void.value:
        return question.answer("No game was voided", detail)
    weight = NOTABLE + 0.5 if void.low > TROUBLE else ROUTINE if void.low > TROUBLE / 5 else ASIDE
    return question.answer(f"Extinction voids {rough(void)} of games", detail, weight + void.value)


def movers(run: RunSummary) -> list[CardRow]:
    """The cards in the deck, by the points that they move."""
    return sorted((row for row in run.cards if row.dealt or row.drawn), key=lambda r: -r.points)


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


def all_of(run: RunSummary) -> list[Finding]:
    """Every finding about a run."""
    questions = [
        seats,
        round_length,
        endings,
        round_scores,
        final_scores,
        winning_margin,
        sources,
        void_games,
        card_use,
    ]
    if run.scenario.rules.rounds_per_game > 1:
        questions += [snowball, comebacks]
    return [question(run) for question in questions] + feel.all_of(run)
