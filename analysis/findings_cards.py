"""Which cards are too strong, and which dead? Each function takes the JSON of `impact`."""

from faceeater.analysis.findings import (
    NOTABLE,
    ROUTINE,
    URGENT,
    Data,
    Finding,
    Question,
    change,
    counted,
    listed,
    plain_points,
    read,
    size,
)
from faceeater.analysis.impact_verdicts import DEAD_WEIGHT, HARMFUL, TOO_STRONG


def with_verdict(impact: Data, verdict: str) -> list[Data]:
    """The cards that got one verdict, strongest first."""
    return [card for card in impact["cards"] if card["verdict"] == verdict]


def strongest(impact: Data) -> Finding:
    """Is any card too strong?"""
    strong, margin = with_verdict(impact, TOO_STRONG), plain_points(impact["margin"])
    top = (strong or impact["cards"])[0]
    effect = read(top["dealt"]["simultaneous"])
    question = Question("cards", "whether any card is too strong", effect)
    detail = f"Being dealt {top['card']} changes a player's chance of winning by {change(effect)}."
    if strong:
        others = [card["card"] for card in strong[1:]]
        headline = f"{top['card']} is too strong"
        if others:
            verb = "is" if len(others) == 1 else "are"
            headline += f", and so {verb} {others[0] if len(others) == 1 else f'{len(others)} other cards'}"
            detail += f" {listed(others, 4)} {verb} also past the margin of {margin}."
        else:
            detail += f" No other card is clearly past the margin of {margin}."
        return question.answer(headline, detail, URGENT + 1 + effect.value)
    if all(read(card["dealt"]["simultaneous"]).high <= impact["margin"] for card in impact["cards"]):
        detail += f" That is the most of any card, and within the margin of {margin}."
        return question.answer("No card is too strong", detail, NOTABLE + 0.9)
    return question.unanswered(f"{detail} That is the most so far; the margin is {margin}.")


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
        headline = f"{names[0]} is dead weight" if len(dead) == 1 else f"{len(dead)} cards are dead weight"
        detail = (
            f"{listed(names, 4)}: a player who holds one wins as often, to within {margin}, when forbidden "
            f"to play it.{harm}"
        )
        return question.answer(headline, detail, NOTABLE + 0.6)
    if backfire:
        return question.answer(f"Playing {backfire[0]['card']} backfires", harm.strip(), NOTABLE + 0.6)
    detail = f"The least useful so far is {shown['card']}, at {change(question.evidence)}."
    if all(
        read(card["banned"]["simultaneous"]).low > 0 for card in least_played(impact, len(impact["cards"]))
    ):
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
        if not any(c["verdict"] != "not yet known" for c in known):
            return question.unanswered()
        return question.answer(
            "No card's verdict was overturned by another style of play",
            f"The cards were judged again at tables of {others} players.",
            ROUTINE,
        )
    differing = {
        name: under["verdict"]
        for name, under in card["under"].items()
        if under["verdict"] not in (card["verdict"], "not yet known")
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
        ROUTINE + abs(synergy.value),
    )
