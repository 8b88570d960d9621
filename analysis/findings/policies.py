"""Does skill pay? From `tournament` and `tune`."""

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Finding, Question
from faceeater.analysis.findings.words import change, counted, listed, plain_share, rough, share
from faceeater.analysis.results.codec import accepts_json
from faceeater.analysis.strategy.tournament import TournamentSummary
from faceeater.analysis.strategy.tuning import TuneSummary

SKILL_MARGIN = 0.02  # of win share, above the even one


@accepts_json(TournamentSummary)
def skill(played: TournamentSummary) -> Finding:
    """How far does the best policy get above an even share?"""
    leader, fair = played.ranking[0], played.fair_share
    best = played.skill or leader
    field, wins = played.skill.field if played.skill else leader.policy, best.win_share
    question = Question("match-ups", "whether skill pays", wins, played=played.games)
    detail = (
        f"One {best.policy} player wins {share(wins)} of games at a table of {field} players, "
        f"where an even share is {plain_share(fair)}."
    )
    if not played.skill:
        return question.answer(f"Against itself, {best.policy} wins {rough(wins)} of games", detail)
    if wins.low > fair + SKILL_MARGIN:
        headline = f"Skill pays: the best policy wins {rough(wins)} against {field} play"
        return question.answer(headline, detail, NOTABLE + 0.2)
    if wins.high < fair + 2 * SKILL_MARGIN:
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
    if gain.low <= 0 <= gain.high:
        return question.unanswered(detail)
    outcome = "improves on" if gain.low > 0 else "does worse than"
    return question.answer(
        f"Changing {counted(len(found.changes), 'setting')} {outcome} {found.start}", detail, NOTABLE
    )
