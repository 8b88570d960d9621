"""Which cards are too strong, and which dead? Each function takes the JSON of `impact`."""

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, URGENT, Finding, Question
from faceeater.analysis.findings.words import (
    Data,
    amount,
    change,
    counted,
    listed,
    opening,
    plain_points,
    read,
    size,
)
from faceeater.analysis.impact.verdicts import (
    DEAD_WEIGHT,
    DEALT,
    HARMFUL,
    NOT_YET_KNOWN,
    ORDINARY,
    PLAYED,
    TOO_STRONG,
    Effect,
    benefit,
)
from faceeater.analysis.stats.estimates import Estimate


def with_verdict(impact: Data, verdict: str) -> list[Data]:
    """The cards that got one verdict, strongest first."""
    return [card for card in impact["cards"] if card["verdict"] == verdict]


def deciding_effect(impact: Data) -> Effect:
    """The effect to rank the cards by: that which makes the top card too strong, or else win share."""
    if strong := with_verdict(impact, TOO_STRONG):
        return strong[0]["strongest"]["experiment"], strong[0]["strongest"]["measure"]
    return PLAYED if any(card["banned"] for card in impact["cards"]) else DEALT, "win_share"


def ranked(impact: Data, effect: Effect) -> list[tuple[Data, Estimate]]:
    """The cards for which an effect was measured, with it, from the best for their holder."""
    how, measure = effect
    key = "simultaneous" if measure == "win_share" else measure + "_when_held" * (how == PLAYED)
    tried = [(card, card["dealt" if how == DEALT else "banned"]) for card in impact["cards"]]
    effects = [(card, read(found[key])) for card, found in tried if found]
    return sorted(effects, key=lambda pair: -size(benefit(measure, pair[1])))


def _sentence(card: str, effect: Effect, estimate: Estimate) -> str:
    how, measure = effect
    cause = f"Being dealt {card} in round 1" if how == DEALT else f"For a player who holds it, playing {card}"
    if measure == "win_share":
        return f"{cause} changes the chance of winning by {change(estimate)}."
    what = "the final score" if measure == "score" else "the lead over the others"
    return f"{cause} changes {what} by {amount(estimate, signed=True)} points."


def strongest(impact: Data) -> Finding:
    """Is any card too strong?"""
    strong, effect = with_verdict(impact, TOO_STRONG), deciding_effect(impact)
    top, estimate = (strong[0], read(strong[0]["strongest"])) if strong else ranked(impact, effect)[0]
    unit = "" if effect[1] == "win_share" else "points"
    question = Question("cards", "whether any card is too strong", estimate, unit)
    detail = _sentence(top["card"], effect, estimate)
    margins = f"{plain_points(impact['margin'])} of win share or {impact['points_margin']:,} points"
    if strong:
        others = [card["card"] for card in strong[1:]]
        verb = "is" if len(others) == 1 else "are"
        headline = f"{top['card']} is too strong"
        if others:
            headline += (
                f", and so {verb} {listed(others) if len(others) < 4 else f'{len(others)} other cards'}"
            )
            detail += f" {listed(others, 4)} {verb} also worth more than {margins}."
        else:
            detail += f" No other card is clearly worth more than {margins}."
        return question.answer(headline, detail, URGENT + 1)
    if all(_within_margin(card) for card in impact["cards"]):
        return question.answer("No card is too strong", f"{detail} None is worth over {margins}.", NOTABLE)
    return question.unanswered(f"{detail} That is the most so far; too strong is over {margins}.")


def _within_margin(card: Data) -> bool:
    effect = card["strongest"]
    return card["verdict"] == ORDINARY or benefit(effect["measure"], read(effect)).high <= effect["margin"]


def best_dealt(impact: Data) -> Finding:
    """How much does one card in the first hand matter?"""
    top, effect = ranked(impact, (DEALT, "win_share"))[0]
    question = Question("dealt-cards", "which card is best to be dealt", effect)
    detail = _sentence(top["card"], (DEALT, "win_share"), effect)
    if effect.high <= impact["margin"]:
        headline = f"No one card in the first hand adds over {plain_points(impact['margin'])} of win share"
        return question.answer(headline, f"{detail} That is the most of any card.", ROUTINE)
    if effect.low > impact["dead_margin"]:
        return question.answer(f"Being dealt {top['card']} is a real head start", detail, ROUTINE + 0.5)
    return question.unanswered(detail)


def least_played(impact: Data, most: int = 15) -> list[Data]:
    """The cards whose play wins least, by the ban experiment, weakest first."""
    tried = [card for card in impact["cards"] if card["banned"]]
    return sorted(tried, key=lambda card: size(card["banned"]["simultaneous"]))[:most]


def weakest(impact: Data) -> Finding:
    """Is any card not worth playing? Only for a result with the ban experiment."""
    dead = with_verdict(impact, DEAD_WEIGHT)
    backfire = [card for card in least_played(impact) if read(card["banned"]["simultaneous"]).high < 0]
    backfire = [card for card in backfire if card["verdict"] == HARMFUL]
    shown = max(dead, key=_doubt) if dead else (backfire or least_played(impact))[0]
    question = Question(
        "weak-cards", "whether any card is dead weight", read(shown["banned"]["simultaneous"])
    )
    margin = plain_points(impact["dead_margin"])
    harm = "".join(
        f" Playing {card['card']} does its holder harm: {change(card['banned']['simultaneous'])}."
        for card in backfire[:2]
    )
    if dead:
        names = [card["card"] for card in dead]
        headline = (
            f"{names[0]} is dead weight" if len(dead) == 1 else f"{opening(len(dead))} cards are dead weight"
        )
        which = "it" if len(dead) == 1 else f"any one of {listed(names, 4)}"
        detail = (
            f"A player who holds {which} wins as often, to within {margin}, if forbidden to play it.{harm}"
        )
        return question.answer(headline, detail, NOTABLE + 0.6)
    if backfire:
        return question.answer(f"Playing {backfire[0]['card']} backfires", harm.strip(), NOTABLE + 0.6)
    detail = f"The least useful so far is {shown['card']}, at {change(question.evidence)}."
    if all(effect.low > 0 for _, effect in ranked(impact, (PLAYED, "win_share"))):
        return question.answer("Every card is worth playing", detail, ROUTINE + 0.7)
    return question.unanswered(detail)


def _doubt(card: Data) -> float:
    return read(card["banned"]["simultaneous"]).half_width


def flips(impact: Data) -> Finding:
    """Does a card's verdict depend on how people play? Only for a result with other policies."""
    flipped = [card for card in impact["cards"] if card["flips"]]
    card = (flipped or impact["cards"])[0]
    question = Question(
        "card-policies", "whether a card's worth depends on the players", read(card["dealt"]["win_share"])
    )
    others = listed(impact["also_under"])
    if not flipped:
        known = [c for c in impact["cards"] if c["verdict"] in {u["verdict"] for u in c["under"].values()}]
        if not any(c["verdict"] != NOT_YET_KNOWN for c in known):
            return question.unanswered()
        return question.answer(
            "No card's verdict was overturned by another style of play",
            f"The cards were judged again at tables of {others} players.",
            ROUTINE,
        )
    differing = {
        name: under["verdict"]
        for name, under in card["under"].items()
        if under["verdict"] not in (card["verdict"], NOT_YET_KNOWN)
    }
    verdicts = [f"{verdict} among {name} players" for name, verdict in differing.items()]
    return question.answer(
        f"The verdict on {counted(len(flipped), 'card')} depends on how people play",
        f"{card['card']} is {card['verdict']} here, but {listed(verdicts) or 'differs between other styles'}."
        + (f" The others: {listed([c['card'] for c in flipped[1:]], 5)}." if flipped[1:] else ""),
        ROUTINE + 0.45,
    )


def pairs(impact: Data) -> Finding:
    """Are any two cards worth more together? Only for a result that lists combinations."""
    pair = impact["combinations"][0]
    synergy, names = read(pair["synergy"]), " and ".join(pair["cards"])
    question = Question("combinations", "whether any two cards are worth more together", synergy)
    if not pair["clear"]:
        return question.unanswered()
    return question.answer(
        f"{names} are worth {'more' if synergy.value > 0 else 'less'} together than apart",
        f"In one hand they change the chance of winning by {change(synergy)} beyond the sum of the two.",
        (NOTABLE + 0.2 if synergy.low > impact["margin"] else ROUTINE) + abs(synergy.value),
    )
