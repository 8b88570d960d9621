"""What the game is like to sit through. A run that the first release stored has none of these measures."""

from faceeater.analysis.findings.finding import ASIDE, NOTABLE, OFTEN, ROUTINE, TROUBLE, Finding, Question
from faceeater.analysis.findings.words import amount, plain_share, rough, share
from faceeater.analysis.measures import BEATEN_POINTS
from faceeater.analysis.simulate import RunSummary

ANNOUNCED_MINUTES = (15, 60)


def no_turn(run: RunSummary) -> Finding:
    """Does everyone get to play?"""
    missed = run.measures["no_turn"]
    question = Question("no-turn", "how often somebody gets no turn", missed)
    detail = (
        f"In {share(missed)} of rounds at least one player has no turn at all, though they may still play "
        f"Power Cards. The table loses {amount(run.measures['lost_turns'])} turns a game to cards."
    )
    if not missed.value:
        return question.answer("Everyone had a turn in every round", detail)
    weight = NOTABLE + 0.2 if missed.low > OFTEN else ROUTINE if missed.low > TROUBLE else ASIDE
    headline = f"In {rough(missed)} of rounds somebody never gets a turn"
    return question.answer(headline, detail, weight + missed.value)


def length(run: RunSummary) -> Finding:
    """How long would a game take people?"""
    minutes, seconds = run.measures["minutes"], run.scenario.seconds
    return Question("minutes", "how long a game takes", minutes, "minutes").answer(
        f"At the assumed pace a game takes about {rough(minutes, percent=False)} minutes",
        f"The mean is {amount(minutes)}, at {seconds.round} seconds to deal and score a round, "
        f"{seconds.turn} for a turn, {seconds.card} for a Power Card and {seconds.exchange} to settle an "
        "exchange. The range leaves out any error in those guesses: time a real game, and put its seconds "
        "in the scenario.",
        ROUTINE + 0.25,
    )


def pile_on(run: RunSummary) -> Finding:
    """Do the attacks fall on one player?"""
    most = run.measures["pile_on"]
    return Question("pile-on", "how far attacks pile on one player", most).answer(
        f"One player takes {rough(most)} of a round's attacks",
        f"A round's most attacked player takes {share(most)} of its attacks. Spread perfectly evenly that "
        f"would be {plain_share(1 / run.scenario.players)}; luck alone puts it higher, and so does aiming "
        "at the leader.",
        ROUTINE + most.value / 4,
    )


def decided(run: RunSummary) -> Finding:
    """How long does a game stay open?"""
    gone = run.measures["decided_at"]
    return Question("decided", "when a game is decided", gone).answer(
        f"The winner takes the lead for good {rough(gone)} of the way through",
        f"By then {share(gone)} of the turns have been played. A figure near 100% keeps a game open to its "
        "end, and leaves little that earlier play can settle.",
        ROUTINE + abs(gone.value - 0.5) / 2,
    )


def kingmaker(run: RunSummary) -> Finding:
    """How often does a beaten player pick the winner?"""
    picked = run.measures["kingmaker"]
    question = Question("kingmaker", "how often a beaten player picks the winner", picked)
    detail = (
        f"In {share(picked)} of games with one winner, the play that put the winner ahead for good came in "
        f"the last round, from a player whom it left {BEATEN_POINTS} or more points behind."
    )
    if not picked.value:
        return question.answer("No beaten player picked a winner", detail)
    weight = NOTABLE if picked.low > OFTEN else ROUTINE if picked.low > TROUBLE else ASIDE
    headline = f"A beaten player picks the winner in {rough(picked)} of games"
    return question.answer(headline, detail, weight + picked.value)


def all_of(run: RunSummary) -> list[Finding]:
    """Those that the run can answer. Two players have nobody else to aim at, or to make the winner."""
    if "no_turn" not in run.measures:
        return []
    several = [pile_on, kingmaker] if run.scenario.players > 2 else []
    return [question(run) for question in (no_turn, length, decided, *several)]
