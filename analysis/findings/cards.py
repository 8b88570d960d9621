"""Which cards are too strong, and which dead?"""

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, URGENT, Finding, Question
from faceeater.analysis.findings.words import amount, change, counted, listed, opening, plain_points, size
from faceeater.analysis.impact import (
    DEAD_WEIGHT,
    DEALT,
    HARMFUL,
    NOT_YET_KNOWN,
    PLAYED,
    TOO_STRONG,
    CardWorth,
    Effect,
    ImpactSummary,
    benefit,
)
from faceeater.analysis.stats import Estimate


def deciding_effect(impact: ImpactSummary) -> Effect:
    """The effect to rank the cards by: that which makes the top card too strong, or else win share."""
    if strong := impact.with_verdict(TOO_STRONG):
        return strong[0].strongest.experiment, strong[0].strongest.measure
    return PLAYED if any(card.banned for card in impact.cards) else DEALT, "win_share"


def ranked(impact: ImpactSummary, effect: Effect) -> list[tuple[CardWorth, Estimate]]:
    """The cards for which an effect was measured, with it, from the best for their holder."""
    effects = [(card, found) for card in impact.cards if (found := card.effects().get(effect))]
    return sorted(effects, key=lambda pair: -size(benefit(effect[1], pair[1])))


def cause(card: str, effect: Effect) -> str:
    """Such as "Being dealt Cancel in round 1 changes the final score"."""
    how, measure = effect
    what = {"win_share": "chance of winning", "score": "final score", "lead": "lead over the others"}[measure]
    doing = f"Being dealt {card} in round 1" if how == DEALT else f"For a player who holds it, playing {card}"
    return f"{doing} changes the {what}"


def _sentence(card: str, effect: Effect, estimate: Estimate) -> str:
    by = change(estimate) if effect[1] == "win_share" else f"{amount(estimate, signed=True)} points"
    return f"{cause(card, effect)} by {by}."


def _any_card(impact: ImpactSummary) -> str:
    """A claim about no card, or every card, covers only those that were weighed."""
    return "card weighed here" if impact.only else "card"


def strongest(impact: ImpactSummary) -> Finding:
    """Is any card too strong?"""
    strong, effect = impact.with_verdict(TOO_STRONG), deciding_effect(impact)
    top, estimate = (strong[0], strong[0].strongest) if strong else ranked(impact, effect)[0]
    unit = "" if effect[1] == "win_share" else "points"
    question = Question("cards", "whether any card is too strong", estimate, unit)
    detail = _sentence(top.card, effect, estimate)
    margins = f"{plain_points(impact.margin)} of win share or {impact.points_margin:,} points"
    if strong:
        others = [card.card for card in strong[1:]]
        verb = "is" if len(others) == 1 else "are"
        headline = f"{top.card} is too strong"
        if others:
            headline += (
                f", and so {verb} {listed(others) if len(others) < 4 else f'{len(others)} other cards'}"
            )
            detail += f" {listed(others, 4)} {verb} also worth more than {margins}."
        else:
            detail += f" No other {_any_card(impact)} is clearly worth more than {margins}."
        return question.answer(headline, detail, URGENT + 1)
    if all(card.within(impact.margins) for card in impact.cards):
        headline = f"No {_any_card(impact)} is too strong"
        return question.answer(headline, f"{detail} None is worth over {margins}.", NOTABLE)
    return question.unanswered(f"{detail} That is the most so far; too strong is over {margins}.")


def best_dealt(impact: ImpactSummary) -> Finding:
    """How much does one card in the first hand matter?"""
    (top, effect), *_ = dealt = ranked(impact, (DEALT, "win_share"))
    question = Question("dealt-cards", "which card is best to be dealt", effect)
    detail = _sentence(top.card, (DEALT, "win_share"), effect)
    if all(found.high <= impact.margin for _, found in dealt):
        margin = plain_points(impact.margin)
        headline = f"No one {_any_card(impact)} in the first hand adds over {margin} of win share"
        return question.answer(headline, f"{detail} That is the most of any card.", ROUTINE)
    if effect.low > impact.dead_margin:
        return question.answer(f"Being dealt {top.card} is a real head start", detail, ROUTINE + 0.5)
    return question.unanswered(detail)


def least_played(impact: ImpactSummary, most: int = 15) -> list[CardWorth]:
    """The cards whose play wins least, by the ban experiment, weakest first."""
    return sorted((card for card in impact.cards if card.banned), key=lambda card: size(card.wins))[:most]


def weakest(impact: ImpactSummary) -> Finding:
    """Is any card not worth playing? Only for a result with the ban experiment."""
    dead = impact.with_verdict(DEAD_WEIGHT)
    backfire = [card for card in least_played(impact) if card.wins.high < 0 and card.verdict == HARMFUL]
    shown = (
        max(dead, key=lambda card: card.wins.half_width) if dead else (backfire or least_played(impact))[0]
    )
    question = Question("weak-cards", "whether any card is dead weight", shown.wins)
    margin = plain_points(impact.dead_margin)
    harm = "".join(
        f" Playing {card.card} does its holder harm: {change(card.wins)}." for card in backfire[:2]
    )
    if dead:
        names = [card.card for card in dead]
        headline = (
            f"{names[0]} is dead weight" if len(dead) == 1 else f"{opening(len(dead))} cards are dead weight"
        )
        which = "it" if len(dead) == 1 else f"any one of {listed(names, 4)}"
        detail = (
            f"A player who holds {which} wins as often, to within {margin}, if forbidden to play it.{harm}"
        )
        return question.answer(headline, detail, NOTABLE + 0.6)
    if backfire:
        return question.answer(f"Playing {backfire[0].card} backfires", harm.strip(), NOTABLE + 0.6)
    detail = f"The least useful so far is {shown.card}, at {change(shown.wins)}."
    if all(card.wins.low > 0 for card in impact.cards if card.banned):
        return question.answer(f"Every {_any_card(impact)} is worth playing", detail, ROUTINE + 0.7)
    return question.unanswered(detail)


def flips(impact: ImpactSummary) -> Finding:
    """Does a card's verdict depend on how people play? Only for a result with other policies."""
    flipped = [card for card in impact.cards if card.flips]
    card = (flipped or impact.cards)[0]
    question = Question(
        "card-policies", "whether a card's worth depends on the players", card.dealt.win_share
    )
    if not flipped:
        if not any(c.verdict == u.verdict != NOT_YET_KNOWN for c in impact.cards for u in c.under.values()):
            return question.unanswered()
        return question.answer(
            "No card's verdict was overturned by another style of play",
            f"The cards were judged again at tables of {listed(impact.also_under)} players.",
            ROUTINE,
        )
    settled = {name: at.verdict for name, at in impact.tables(card).items() if at.verdict != NOT_YET_KNOWN}
    verdicts = [
        f"{verdict} among {listed([name for name in settled if settled[name] == verdict])} players"
        for verdict in dict.fromkeys(settled.values())
    ]
    return question.answer(
        f"The verdict on {counted(len(flipped), 'card')} depends on how people play",
        f"{card.card} is {verdicts[0]}, but {listed(verdicts[1:])}."
        + (f" The others: {listed([c.card for c in flipped[1:]], 5)}." if flipped[1:] else ""),
        ROUTINE + 0.45,
    )


def pairs(impact: ImpactSummary) -> Finding:
    """Are any two cards worth more together? Only for a result that lists combinations."""
    pair = impact.combinations[0]
    synergy, names = pair.synergy, " and ".join(pair.cards)
    question = Question("combinations", "whether any two cards are worth more together", synergy)
    if not pair.clear:
        return question.unanswered()
    return question.answer(
        f"{names} are worth {'more' if synergy.value > 0 else 'less'} together than apart",
        f"In one hand they change the chance of winning by {change(synergy)} beyond the sum of the two.",
        (NOTABLE + 0.2 if synergy.low > impact.margin else ROUTINE) + abs(synergy.value),
    )
