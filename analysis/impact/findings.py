"""Which cards are too strong, and which dead? One finding for each claim, over every table weighed."""

import math

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, URGENT, Question
from faceeater.analysis.findings.measures import each_table, roughest
from faceeater.analysis.findings.words import change, counted, listed, opening, plain_points, sentence
from faceeater.analysis.goals.cards import DEAD, ON_THE_LINE, TOO_STRONG
from faceeater.analysis.impact.price import Pricing
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.reports.document import Finding
from faceeater.simcore.scenario.goals import MET, MISSED, UNDECIDED, Goal
from faceeater.simcore.stats.estimates import Estimate


def _any_card(impact: ImpactSummary) -> str:
    """A claim about no card, or every card, covers only those that were weighed."""
    return "card weighed here" if impact.only else "card"


def worth_of(impact: ImpactSummary, card: str) -> dict[str, Estimate]:
    """A card's worth by table."""
    return {table: weighed.wins for table, weighed in impact.everywhere(card).items()}


def _figures(impact: ImpactSummary, card: str) -> str:
    return f"Drawing {card} changes the chance of winning by: {each_table(worth_of(impact, card), change)}."


def line_in_words(impact: ImpactSummary, side: str) -> str:
    """The "dead" or the "strong" line, at each size."""
    lines = {players: getattr(each, side) for players, each in impact.lines.items()}
    if None in lines.values():
        return "any"
    if len(set(lines.values())) == 1:
        return plain_points(next(iter(lines.values())))
    return " and ".join(
        f"{plain_points(lines[players])} at {players} players" for players in (min(lines), max(lines))
    )


def _doubtful(impact: ImpactSummary, verdict: str) -> tuple[list[str], list[str]]:
    """The cards that might yet get a verdict: those on its line, and the undecided."""
    near = {name: found.verdict for name, found in impact.verdicts.items() if verdict in found.open}
    on_line = [name for name in near if near[name] == ON_THE_LINE]
    return on_line, [name for name in near if name not in on_line]


def strongest(impact: ImpactSummary) -> Finding:
    """Is any card too strong?"""
    strong, (on_line, undecided) = impact.with_verdict(TOO_STRONG), _doubtful(impact, TOO_STRONG)
    top = (strong or list(impact.verdicts))[0]
    question = Question("cards", "whether any card is too strong", roughest(worth_of(impact, top)))
    line = line_in_words(impact, "strong")
    detail = _figures(impact, top) + ("" if line == "any" else f" Over {line} at any table is too strong.")
    if strong:
        headline, others, where = f"{top} is too strong", strong[1:], impact.verdicts[top].too_strong_at
        if others:
            headline += f", and so {'is' if len(others) == 1 else 'are'} "
            headline += listed(others) if len(others) < 4 else f"{len(others)} other cards"
            detail += f" So {'is' if len(others) == 1 else 'are'} {listed(others, 8)}."
        elif impact.verdicts[top].depends:
            headline += f" under {listed(where)}"
        return question.answer(headline, detail, URGENT + 1)
    if undecided:
        return question.unanswered(f"{detail} Still open: {listed(undecided, 5)}.")
    if on_line:
        detail += f" On that line: {listed(on_line, 5)}."
    return question.answer(
        f"No {_any_card(impact)} is {'clearly ' if on_line else ''}too strong", detail, NOTABLE
    )


def power_cards(impact: ImpactSummary) -> list[str]:
    """The Power Cards, from the weakest."""
    power = {card.card for card in impact.cards if card.type == "power"}
    return [name for name in reversed(impact.verdicts) if name in power]


def weakest(impact: ImpactSummary) -> Finding:
    """Is any Power Card dead? Only for a result that has some."""
    dead, (on_line, undecided) = impact.with_verdict(DEAD)[::-1], _doubtful(impact, DEAD)
    worst = (dead or power_cards(impact))[0]
    question = Question("weak-cards", "whether any card is dead", roughest(worth_of(impact, worst)))
    line = line_in_words(impact, "dead")
    detail = _figures(impact, worst) + ("" if line == "any" else f" Under {line} at every table is dead.")
    if len(dead) > 1:
        detail = f"They are {listed(dead, 8)}. {detail}"
    if on_line:
        detail += f" On that line: {listed(on_line[::-1], 4)}."
    if dead:
        headline = f"{worst} is dead" if len(dead) == 1 else f"{opening(len(dead))} cards are dead"
        return question.answer(headline, detail, NOTABLE + 0.9)
    if undecided:
        return question.unanswered(f"{detail} Still open: {listed(undecided[::-1], 5)}.")
    return question.answer(
        f"No {_any_card(impact)} is {'clearly ' if on_line else ''}dead", detail, ROUTINE + 0.7
    )


def flips(impact: ImpactSummary) -> Finding:
    """Does a card's verdict depend on the table? Only for a result with several."""
    flipped = [name for name, found in impact.verdicts.items() if found.depends]
    card = (flipped or list(impact.verdicts))[0]
    question = Question(
        "card-policies", "whether a card's worth depends on the table", impact.verdicts[card].worth
    )
    if not flipped:
        if all(found.verdict == UNDECIDED for found in impact.verdicts.values()):
            return question.unanswered()
        detail = "No card is surely over a line at one table and under it at another."
        return question.answer("No card's verdict is shown to turn on the table", detail, ROUTINE)
    others = f" The others: {listed(flipped[1:], 6)}." if flipped[1:] else ""
    headline = f"For {counted(len(flipped), 'card')}, the side of the line depends on the table"
    return question.answer(headline, _figures(impact, card) + others, ROUTINE + 0.45)


def by_size(impact: ImpactSummary) -> Finding:
    """Which card is strongest at each size? Only for a result with several."""
    tops = {players: cards[0] for players, cards in impact.sizes.items()}
    question = Question(
        "by-size", "how worth changes with the table's size", next(iter(tops.values())).strongest
    )
    names = list(dict.fromkeys(card.card for card in tops.values()))
    detail = "; ".join(
        f"at {players}, {card.card}, {change(card.strongest)}" for players, card in tops.items()
    )
    headline = (
        f"{names[0]} leads at every table size" if len(names) == 1 else "The top card changes with the table"
    )
    return question.answer(headline, f"{sentence(detail)}.", ROUTINE + 0.5)


def by_round(impact: ImpactSummary) -> Finding:
    """When does a card count most? Only for a game of several rounds."""
    card = max(impact.cards, key=lambda card: card.wins.rank)
    rounds = {
        number: found for number, found in enumerate(card.worth_by_round, 1) if math.isfinite(found.value)
    }
    if not rounds:
        return Question("by-round", "in which round a card counts most", card.wins).unanswered()
    least, most = (pick(rounds, key=lambda number: rounds[number].value) for pick in (min, max))
    question = Question("by-round", "in which round a card counts most", rounds[most])
    figures = each_table({f"round {number}": found for number, found in rounds.items()}, change)
    detail = f"Among {impact.policy} players, by the round in which it is drawn: {figures}."
    if rounds[most].widened(len(rounds)).low <= rounds[least].widened(len(rounds)).high:
        return question.answer(f"No round is shown to matter most for {card.card}", detail)
    return question.answer(
        f"{card.card} is worth more in round {most} than in round {least}", detail, ROUTINE + 0.4
    )


def pairs(impact: ImpactSummary) -> Finding:
    """Are any two cards worth more together? Only for a result that lists combinations."""
    pair = impact.combinations[0]
    synergy, names = pair.synergy, " and ".join(pair.cards)
    question = Question("combinations", "whether any two cards are worth more together", synergy)
    detail = (
        f"In one hand {names} change the chance of winning by {change(synergy)} beyond the sum of the two."
    )
    if not pair.clear:
        return question.answer("No two cards are shown to be worth more or less together", detail)
    headline = f"{names} are worth {'more' if synergy.value > 0 else 'less'} together than apart"
    return question.answer(headline, detail, ROUTINE + 0.3 + synergy.size().low)


def price(impact: ImpactSummary, pricing: Pricing) -> Finding:
    """Which value meets the aim?"""
    key, confirmed = pricing.key.removeprefix(f"cards.{pricing.card}."), pricing.confirmed
    first, last = impact.curve[0], impact.curve[-1]
    under = pricing.under or impact.policy
    ends = (
        f"Under {under}, {pricing.card} is worth {change(first.under[under])} at {first.value} and "
        f"{change(last.under[under])} at {last.value}."
    )
    question = Question("price", f"what {pricing.card} is worth", (confirmed or last).under[under])
    if not pricing.aim:
        return question.answer(f"How {key} moves the worth of {pricing.card}", ends, URGENT + 2)
    aim = f"{plain_points(pricing.aim[0]).removesuffix(' pp')} to {plain_points(pricing.aim[1])}"
    if confirmed:
        ends = f"At {confirmed.value}, on fresh deals: {each_table(confirmed.under, change)}."
    if impact.price is None or not confirmed:
        headline = f"No value of {key} from {first.value} to {last.value} makes {pricing.card} worth {aim}"
        return question.answer(headline, f"{ends} Try other values, or a cap or a condition.", URGENT + 2)
    detail = f"{ends} The aim is judged under {under}"
    detail += "." if pricing.status == MET else ", whose range reaches past it: raise --games to be sure."
    if outside := [
        name for name, at in confirmed.under.items() if Goal("", *pricing.aim).status(at) == MISSED
    ]:
        detail += f" Under {listed(outside)} it lies outside."
    return question.answer(
        f"Set {key} to {impact.price}, and {pricing.card} is worth {aim}", detail, URGENT + 2
    )
