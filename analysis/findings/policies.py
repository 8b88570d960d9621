"""Does skill pay? From `tournament` and `tune`."""

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Finding, Question
from faceeater.analysis.findings.words import change, counted, listed, plain_share, rough, share
from faceeater.analysis.strategy.tournament import TournamentSummary
from faceeater.analysis.strategy.tuning import TuneSummary

SKILL_MARGIN = 0.02  # of win share, away from the even one
SLIGHT_GAIN = 0.005  # of win share


def skill(played: TournamentSummary) -> Finding:
    """Does some policy get far from an even share? The pairing of the skill index speaks first."""
    leader = played.ranking[0].policy
    first = (leader, played.skill.field if played.skill else leader)
    edges = {(p, f): played.edge(p, f) for p in played.policies for f in played.fields if p != f}
    clear = {pairing: edge.size().low for pairing, edge in edges.items() if edge.size().low > SKILL_MARGIN}
    policy, field = first if first in clear or not clear else max(clear, key=clear.__getitem__)
    wins = (
        played.skill.win_share if played.skill and (policy, field) == first else played.against[policy][field]
    )
    question = Question("match-ups", "whether skill pays", wins, played=played.games)
    voids = ", since nobody wins a void game" if played.void[policy][field].value else ""
    detail = (
        f"One {policy} player wins {share(wins)} of games at a table of {field} players, "
        f"where an even share is {plain_share(played.even_share(policy, field).value)}{voids}."
    )
    if not edges:
        return question.answer(f"Against itself, {policy} wins {rough(wins)} of games", detail)
    if clear:
        who = "the best policy" if policy == leader and len(played.ranking) > 1 else f"one {policy} player"
        claim = f"{who} wins" if edges[policy, field].value > 0 else f"one {policy} player wins only"
        return question.answer(
            f"Skill pays: {claim} {rough(wins)} against {field} play", detail, NOTABLE + 0.2
        )
    if all(edge.size().high < 2 * SKILL_MARGIN for edge in edges.values()):
        return question.answer("Skill hardly pays among these policies", detail, NOTABLE + 0.8)
    return question.unanswered(detail)


def ladder(played: TournamentSummary) -> Finding:
    """Which policy is best?"""
    leader, *others = played.ranking
    name, wins = leader.policy, leader.win_share
    question = Question("ladder", "which policy is best", wins, played=played.games)
    detail = f"Over all the tables that it met, {name} wins {share(wins)} of games."
    if not (gaps := {row.policy: row.behind_leader for row in others if row.behind_leader}):
        return question.answer(f"The policy {name} wins {rough(wins)} of its games", detail, ROUTINE)
    detail += f" Its lead over {others[0].policy} is {change(gaps[others[0].policy])}."
    level = [other for other, gap in gaps.items() if gap.low <= 0]
    if not level:
        return question.answer(f"The strongest policy is {name}", detail, ROUTINE + 0.05)
    if len(level) < len(others):
        headline = f"The strongest policies are {listed([name, *level])}, too close to rank"
        return question.answer(headline, detail, ROUTINE)
    return question.unanswered(detail)


def tuning(found: TuneSummary) -> Finding:
    """Did the search find a better policy?"""
    confirmed, gain = found.confirmation, found.confirmation.gain
    question = Question("gain", "whether the tuned policy is better", gain, played=confirmed.games)
    detail = (
        f"On fresh deals against {listed(found.fields)} it wins {share(confirmed.tuned)} of games, and "
        f"{found.start} wins {share(confirmed.start)}: a change of {change(gain)}."
    )
    if not found.changes:
        return question.answer(f"The search found nothing better than {found.start}", detail, NOTABLE)
    if gain.low <= 0 <= gain.high and gain.size().high < SLIGHT_GAIN:
        return question.answer(f"The tuned policy does no better than {found.start}", detail, NOTABLE)
    if gain.low <= 0 <= gain.high:
        return question.unanswered(detail)
    outcome = "improves on" if gain.low > 0 else "does worse than"
    return question.answer(
        f"Changing {counted(len(found.changes), 'setting')} {outcome} {found.start}", detail, NOTABLE
    )
