"""Which cards are too strong, and which dead? One finding for each claim, over every table weighed."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, URGENT, Question
from faceeater.analysis.findings.measures import each_table, roughest
from faceeater.analysis.findings.steps import TO_BE_SAFE
from faceeater.analysis.findings.words import amount, change, listed, opening, plain_points
from faceeater.analysis.goals.cards import DEAD, ON_THE_LINE, SOUND, TOO_STRONG, judge_worth
from faceeater.analysis.impact.price import CurvePoint, Pricing
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.reports.document import Finding
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.table_sizes import sizes_text
from faceeater.simcore.scenario.goals import MET, MISSED, UNDECIDED, Goal
from faceeater.simcore.stats.estimates import Estimate, round_up

BIG_SWING = 1000  # points, which a weak card's players would remember
_MOST_CONTENDERS = 5  # for the top place at one size, for it to say much that a card is among them


def _none_is(impact: ImpactSummary, fault: str, near: Sequence[str] = ()) -> str:
    """A claim about no card covers only those weighed, and is weaker if some are `near` the line."""
    fault = f"clearly {fault}" if near else fault
    if len(impact.only) == 1:
        return f"{impact.only[0]} is not {fault}"
    return f"No card weighed here is {fault}" if impact.only else f"No card is {fault}"


def _any(impact: ImpactSummary) -> str:
    return impact.only[0] if len(impact.only) == 1 else "any card"


def worth_of(impact: ImpactSummary, card: str) -> dict[str, Estimate]:
    """A card's worth by table."""
    return {table: weighed.wins for table, weighed in impact.everywhere(card).items()}


def _figures(impact: ImpactSummary, card: str) -> str:
    worth, drawing = worth_of(impact, card), f"Drawing {card} changes the chance of winning"
    if len(impact.sizes) == 1:
        return f"{drawing} by{':' if len(worth) > 1 else ''} {each_table(worth, change, len(worth))}."
    most, least = (pick(worth, key=lambda table: worth[table].rank) for pick in (max, min))
    return (
        f"{drawing} most under {most} players, by {change(worth[most])}, "
        f"and least under {least} players, by {change(worth[least])}."
    )


def where_too_strong(impact: ImpactSummary, card: str) -> str:
    """Such as "under learned", or with several sizes "under learned at 4 to 6 players"."""
    over = impact.verdicts[card].too_strong_at
    if len(impact.sizes) == 1:
        return f"under {listed(over)}"
    sizes: dict[str, list[int]] = {}
    for table in sorted(over):
        policy, _, players = table.rpartition(" at ")
        sizes.setdefault(policy, []).append(int(players))
    alike: dict[str, list[str]] = {}
    for policy, each in sizes.items():
        alike.setdefault(sizes_text(each), []).append(policy)
    return "; ".join(f"under {listed(policies)} at {at} players" for at, policies in alike.items())


def _line(impact: ImpactSummary, verdict: str) -> str:
    """What "dead" or "too strong" means here, as a sentence that follows another; nothing if no goal says."""
    lines = {players: each.dead if verdict == DEAD else each.strong for players, each in impact.lines.items()}
    known = {players: plain_points(line) for players, line in sorted(lines.items()) if line is not None}
    if not known:
        return ""
    rule = " A card is dead if it is under {} for every kind of player."
    if verdict == TOO_STRONG:
        rule = " A card is too strong if it is over {} for any kind of player."
    if len(set(known.values())) == 1:
        return rule.format(known[min(known)])
    fewest, most = min(known), max(known)
    scale = f" That line falls from {known[fewest]} at {fewest} players to {known[most]} at {most}."
    return rule.format("the line") + scale


def games_to_settle(impact: ImpactSummary, cards: Sequence[str]) -> int | None:
    """At each table and in all, for some undecided cards; None if there were too few to tell."""
    verdicts = [impact.verdicts[card] for card in cards]
    totals = [each.worth.n + each.more_games for each in verdicts if each.more_games]
    return round_up(TO_BE_SAFE * max(totals)) if len(totals) == len(verdicts) else None


def _doubtful(impact: ImpactSummary, verdict: str) -> tuple[list[str], list[str]]:
    """The cards that might yet get a verdict: those on its line, and the undecided."""
    near = {name: found.verdict for name, found in impact.verdicts.items() if verdict in found.open}
    on_line = [name for name in near if near[name] == ON_THE_LINE]
    return on_line, [name for name in near if name not in on_line]


def strongest(impact: ImpactSummary) -> Finding:
    """Is any card too strong?"""
    strong, (on_line, undecided) = impact.with_verdict(TOO_STRONG), _doubtful(impact, TOO_STRONG)
    top = (strong or list(impact.verdicts))[0]
    question = Question("cards", f"whether {_any(impact)} is too strong", roughest(worth_of(impact, top)))
    detail = _figures(impact, top) + _in_points(impact, top) + _line(impact, TOO_STRONG)
    if strong:
        headline, others = f"{top} is too strong", strong[1:]
        if len(others) > 3:
            headline += f", and so are {len(others)} other cards"
            detail += f" The others are {listed(others, 8)}."
        elif others:
            headline += f", and so {'is' if len(others) == 1 else 'are'} {listed(others)}"
        elif impact.verdicts[top].depends:
            headline += f" {where_too_strong(impact, top)}"
        return question.answer(headline, detail, URGENT + 1)
    if TOO_STRONG not in impact.meanings:
        return question.answer("No goal limits how strong a card may be", detail)
    if undecided:
        return question.unanswered(f"{detail} Still open: {listed(undecided, 5)}.")
    if on_line:
        detail += f" On that line: {listed(on_line, 5)}."
    return question.answer(_none_is(impact, TOO_STRONG, on_line), detail, NOTABLE)


def _in_points(impact: ImpactSummary, card: str) -> str:
    """For a card whose points say more than its win share does."""
    verdict = impact.verdicts[card]
    tables = {name: at.worth_points for name, at in impact.everywhere(card).items() if at.worth_points}
    table = max(tables, key=lambda name: tables[name].rank)
    where = table if len(impact.sizes) == 1 else f"{table} players"
    said = f" In points it is worth {amount(tables[table], signed=True)} under {where}"
    if tables[table].high > impact.points_margin and math.isfinite(tables[table].high):
        return f"{said}, where the goal allows {impact.points_margin:,}."
    return f"{said}." if verdict.strength > verdict.worth.rank * verdict.players else ""


def power_cards(impact: ImpactSummary) -> list[str]:
    """The Power Cards, from the weakest."""
    power = {card.card for card in impact.cards if card.type == "power"}
    return [name for name in reversed(impact.verdicts) if name in power]


def weakest(impact: ImpactSummary) -> Finding:
    """Is any Power Card dead? Only for a result that has some."""
    dead, (on_line, undecided) = impact.with_verdict(DEAD)[::-1], _doubtful(impact, DEAD)
    worst = (dead or power_cards(impact))[0]
    question = Question("weak-cards", f"whether {_any(impact)} is dead", roughest(worth_of(impact, worst)))
    detail = _figures(impact, worst) + _line(impact, DEAD)
    if dead or DEAD in impact.verdicts[worst].open:
        detail += _at_its_best(impact, worst)
    if len(dead) > 1:
        detail = f"They are {listed(dead, 8)}. {detail}"
    if on_line:
        detail += f" On that line: {listed(on_line[::-1], 4)}."
    if dead:
        headline = f"{worst} is dead" if len(dead) == 1 else f"{opening(len(dead))} cards are dead"
        return question.answer(headline, detail, NOTABLE + 0.9)
    if DEAD not in impact.meanings:
        return question.answer("No goal limits how weak a card may be", detail)
    if undecided:
        return question.unanswered(f"{detail} Still open: {listed(undecided[::-1], 5)}.")
    return question.answer(_none_is(impact, DEAD, on_line), detail, ROUTINE + 0.7)


def _at_its_best(impact: ImpactSummary, card: str) -> str:
    """For a card that may be weak on average only because it seldom pays."""
    swings = next(each.largest_swings for each in impact.cards if each.card == card)
    if not swings or swings[0].points < BIG_SWING:
        return ""
    return f" Worth is an average: in game {swings[0].game}, {card} moved {swings[0].points:,} points."


def flips(impact: ImpactSummary) -> Finding:
    """Does a card's verdict depend on the table? Only for a result with several."""
    flipped = [name for name, found in impact.verdicts.items() if found.depends]
    card = (flipped or list(impact.verdicts))[0]
    verdict = impact.verdicts[card]
    question = Question("card-policies", "whether a card's worth depends on the table", verdict.worth)
    if not flipped:
        if all(found.verdict == UNDECIDED for found in impact.verdicts.values()):
            return question.unanswered()
        if len(impact.cards) == 1:
            headline = f"The verdict on {card} is not shown to depend on the table"
            return question.answer(headline, _figures(impact, card))
        detail = "No card is surely over a line at one table and under it at another."
        return question.answer("No card's verdict is shown to depend on the table", detail, ROUTINE)
    fault = "is too strong" if verdict.too_strong_at else "is of any use"
    cause = "who is playing" if len(impact.sizes) == 1 else "the table"
    others = f" Other cards that cross a line: {listed(flipped[1:], 6)}." if flipped[1:] else ""
    headline = f"Whether {card} {fault} depends on {cause}"
    return question.answer(headline, _figures(impact, card) + others, ROUTINE + 0.45)


def by_size(impact: ImpactSummary) -> Finding:
    """Which card is strongest at each size; or, of one card, where does it count most? For several sizes."""
    sizes = dict(sorted(impact.sizes.items()))
    tops = {players: max(cards, key=lambda card: card.strongest.rank) for players, cards in sizes.items()}
    best = {f"at {players} players": card.best_worth for players, card in tops.items()}
    question = Question("by-size", "how worth changes with the table's size", roughest(best))
    figures = (f"{at}, {card.card} {change(best[at])}" for at, card in zip(best, tops.values(), strict=True))
    detail = f"Under the policy that gets most from the card: {'; '.join(figures)}."
    if len(impact.cards) == 1:
        name, worth = impact.cards[0].card, {players: card.strongest for players, card in tops.items()}
        least, most = (pick(worth, key=lambda players: worth[players].rank) for pick in (min, max))
        if worth[most].low <= worth[least].high:
            return question.answer(f"The table's size is not shown to matter for {name}", detail)
        headline = f"{name} is worth more at {most} players than at {least}"
        return question.answer(headline, detail, ROUTINE + 0.5)
    contenders = [
        {card.card for card in cards if card.strongest.high >= tops[players].strongest.low}
        for players, cards in sizes.items()
    ]
    unbeaten = [name for name in impact.verdicts if all(name in each for each in contenders)]
    if unbeaten and max(map(len, contenders)) > _MOST_CONTENDERS:
        return question.unanswered(detail)
    if not unbeaten:
        headline = "The top card is not the same at every size"
    elif all(len(each) == 1 for each in contenders):
        headline = f"{unbeaten[0]} is the top card at every size"
    elif len(leaders := list(dict.fromkeys(card.card for card in tops.values()))) > 1:
        headline = f"{listed(leaders)} are too close to rank for the top place"
    else:
        headline = f"No card is shown to beat {unbeaten[0]} at any size"
    return question.answer(headline, detail, ROUTINE + 0.5)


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
    if not pair.clear and not synergy.half_width <= impact.margin:
        return question.unanswered()
    if not pair.clear:
        return question.answer("No two cards are shown to be worth more or less together", detail)
    headline = f"{names} are worth {'more' if synergy.value > 0 else 'less'} together than apart"
    return question.answer(headline, detail, ROUTINE + 0.3 + synergy.size().low)


def price(impact: ImpactSummary, pricing: Pricing) -> Finding:
    """Which value meets the aim?"""
    card, confirmed, under = pricing.card, pricing.confirmed, pricing.under or impact.policy
    key, points = priced_number(impact, pricing), in_order(impact.curve)
    first, last = points[0], points[-1]
    curve = (
        f"Under {under}, {card} is worth {change(first.under[under])} at {first.value} and "
        f"{change(last.under[under])} at {last.value}.{_cliff(points, under)}"
    )
    question = Question("price", f"which value of {key} suits {card}", (confirmed or last).under[under])
    if not pricing.aim:
        curve += _line(impact, TOO_STRONG) + _line(impact, DEAD)
        values: dict[str, list[str]] = {}
        for point in points:
            values.setdefault(verdict_at(impact, pricing, point), []).append(str(point.value))
        told = [each for each in (SOUND, ON_THE_LINE, TOO_STRONG, DEAD) if each in values]
        if not told:
            return question.unanswered(curve)
        verdicts = "; ".join(f"{each} with {key} at {listed(values[each])}" for each in told)
        return question.answer(f"{card} is {verdicts}", curve, URGENT + 2)
    aim = f"{plain_points(pricing.aim[0]).removesuffix(' pp')} to {plain_points(pricing.aim[1])}"
    if not confirmed:
        tried = f"from {first.value} to {last.value}" if isinstance(last.value, int) else "that was tried"
        return question.answer(f"No value of {key} {tried} makes {card} worth {aim}", curve, URGENT + 2)
    fresh = f"With {key} at {confirmed.value}, on fresh deals: {each_table(confirmed.under, change)}."
    if impact.price is None:
        advice = "" if pricing.status == MISSED else " More --games may find one."
        headline = f"No value of {key} was found to make {card} worth {aim}"
        return question.answer(
            headline, f"{curve} The nearest was {confirmed.value}. {fresh}{advice}", URGENT + 2
        )
    goal, detail = Goal("aim", *pricing.aim), fresh
    headline = f"Set {key} to {impact.price}, and {card} is worth {aim}"
    if pricing.status != MET:
        headline = f"Set {key} to {impact.price}, and {card} is probably worth {aim}"
        detail += " Its range still reaches past the aim: raise --games, or widen the aim, to be sure."
    if any(goal.status(at) != MET for name, at in confirmed.under.items() if name != under):
        headline += f" under {under}"
    if outside := [name for name, at in confirmed.under.items() if goal.status(at) == MISSED]:
        detail += f" Under {listed(outside)} it lies outside the aim."
    return question.answer(headline, detail + _cliff(points, under), URGENT + 2)


def verdict_at(impact: ImpactSummary, pricing: Pricing, point: CurvePoint) -> str:
    """On the card at one value, by its win share at the scenario's own table size."""
    lines = impact.lines[impact.scenario.players]
    if not find_card(pricing.card, impact.scenario.cards).is_power:
        lines = replace(lines, dead=None)
    return judge_worth(list(point.under.values()), lines, len(impact.curve))


def priced_number(impact: ImpactSummary, pricing: Pricing) -> str:
    """The key that is varied, less the card's own name. That of an effect is put in words."""
    key = pricing.key.removeprefix(f"cards.{find_card(pricing.card, impact.scenario.cards).name}.")
    if inner := re.fullmatch(r"((?:extra_)?effect)s\.(\d+)\.(\w+)", key):
        return f"the {inner[3]} of {inner[1].replace('_', ' ')} {inner[2]}"
    return key


def in_order(curve: Sequence[CurvePoint]) -> list[CurvePoint]:
    """Numbers from the least; other values as they were given."""
    if all(isinstance(point.value, int) for point in curve):
        return sorted(curve, key=lambda point: point.value)
    return list(curve)


def _cliff(points: Sequence[CurvePoint], under: str) -> str:
    """A sentence on two neighbouring values, if at one the card is surely played under half as often."""
    for pair in pairwise(points):
        less, more = sorted(pair, key=lambda point: point.played_under[under].rank)
        if less.played_under[under].high < more.played_under[under].low / 2:
            return (
                f" There is a cliff: each copy is played {amount(more.played_under[under])} times a game at "
                f"{more.value}, and {amount(less.played_under[under])} at {less.value}."
            )
    return ""


def best_dealt(dealt: Mapping[str, Estimate]) -> Finding:
    """Does one card in the first hand matter? `dealt` is ranked, on intervals that hold together."""
    card, effect = next(iter(dealt.items()))
    question = Question("dealt-cards", "which card is best to be dealt", effect)
    detail = f"One {card} in the first hand changes the chance of winning by {change(effect)}."
    if effect.low > 0:
        return question.answer(f"Being dealt {card} is a head start", detail, ROUTINE)
    return question.unanswered(detail)


def unweighed(impact: ImpactSummary) -> Finding:
    """Is any card too strong? For a result that has bans and deals, but no worth."""
    strong = [card for card in impact.cards if card.verdict == TOO_STRONG]
    top = (strong or impact.cards)[0]
    question = Question("cards", "whether any card is too strong", top.wins)
    if strong:
        verb = "is" if len(strong) == 1 else "are"
        return question.answer(
            f"{listed([card.card for card in strong])} {verb} too strong", top.reason, URGENT
        )
    if any(card.verdict == "not yet known" for card in impact.cards):
        return question.unanswered(top.reason)
    return question.answer(_none_is(impact, TOO_STRONG), top.reason, NOTABLE)
