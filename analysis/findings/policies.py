"""Does skill pay? From the JSON of `tournament` and `tune`."""

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Finding, Question
from faceeater.analysis.findings.words import Data, change, counted, listed, plain_share, read, rough, share

SKILL_MARGIN = 0.02  # of win share, above the even one


def skill(tournament: Data) -> Finding:
    """How far does the best policy get above an even share?"""
    leader = tournament["ranking"][0]
    best = tournament["skill"] or {"policy": leader["policy"], "field": leader["policy"], **leader}
    wins, fair = read(best["win_share"]), tournament["fair_share"]
    question = Question("match-ups", "whether skill pays", wins, played=tournament["games"])
    detail = (
        f"One {best['policy']} player wins {share(wins)} of games at a table of {best['field']} players, "
        f"where an even share is {plain_share(fair)}."
    )
    if not tournament["skill"]:
        return question.answer(f"Against itself, {best['policy']} wins {rough(wins)} of games", detail)
    if wins.low > fair + SKILL_MARGIN:
        headline = f"Skill pays: the best policy wins {rough(wins)} against {best['field']} play"
        return question.answer(headline, detail, NOTABLE + 0.2)
    if wins.high < fair + 2 * SKILL_MARGIN:
        return question.answer("Skill hardly pays among these policies", detail, NOTABLE + 0.8)
    return question.unanswered(detail)


def ladder(tournament: Data) -> Finding:
    """Which policy is best?"""
    leader, *others = tournament["ranking"]
    wins = read(leader["win_share"])
    question = Question("ladder", "which policy is best", wins, played=tournament["games"])
    detail = f"Over all the tables that it met, {leader['policy']} wins {share(wins)} of games."
    if not others:
        return question.answer(
            f"The policy {leader['policy']} wins {rough(wins)} of its games", detail, ROUTINE
        )
    detail += f" Its lead over {others[0]['policy']} is {change(others[0]['behind_leader'])}."
    level = [row["policy"] for row in others if read(row["behind_leader"]).low <= 0]
    if not level:
        return question.answer(f"The strongest policy is {leader['policy']}", detail, ROUTINE + 0.05)
    if len(level) < len(others):
        headline = f"The strongest policies are {listed([leader['policy'], *level])}, too close to rank"
        return question.answer(headline, detail, ROUTINE)
    return question.unanswered(detail)


def tuning(tune: Data) -> Finding:
    """Did the search find a better policy?"""
    confirmed = tune["confirmation"]
    gain = read(confirmed["gain"])
    question = Question("gain", "whether the tuned policy is better", gain, played=confirmed["games"])
    detail = (
        f"On fresh deals against {listed(tune['fields'])} it wins {share(confirmed['tuned'])} of games, and "
        f"{tune['start']} wins {share(confirmed['start'])}: a change of {change(gain)}."
    )
    if not tune["changes"]:
        return question.answer(f"The search found nothing better than {tune['start']}", detail, NOTABLE)
    if gain.low <= 0 <= gain.high:
        return question.unanswered(detail)
    outcome = "improves on" if gain.low > 0 else "does worse than"
    return question.answer(
        f"Changing {counted(len(tune['changes']), 'setting')} {outcome} {tune['start']}", detail, NOTABLE
    )
