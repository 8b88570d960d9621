"""What a change does, from the summaries of `compare` and `rebalance`, or of several runs."""

import math
from collections.abc import Mapping

from faceeater.analysis.compare import HEADLINES, CompareSummary, VariantRow
from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, URGENT, Finding, Question
from faceeater.analysis.findings.words import change, counted, opening, size
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.measures.differences import HIGHER, UNDECIDED
from faceeater.analysis.rebalance import MET, MISSED, RebalanceSummary, TargetRow, apart
from faceeater.analysis.stats import Estimate, simultaneous_level
from faceeater.analysis.stats.estimates import critical_value

# What a rise and a fall in each headline measure mean, and the measure as a noun.
_PLAINLY = {
    "turns_per_round": ("Rounds are longer", "Rounds are shorter", "the length of a round"),
    "first_seat_advantage": (
        "The first seat does better",
        "The first seat does worse",
        "the first seat's advantage",
    ),
    "snowball": ("Going out snowballs more", "Going out snowballs less", "the snowball from going out"),
    "void": ("More games are voided", "Fewer games are voided", "void games"),
    "stalled": ("More rounds stall", "Fewer rounds stall", "stalled rounds"),
    "lock_outs": ("More players are locked out", "Fewer players are locked out", "lock-outs"),
    "score_spread": ("Scores end further apart", "Scores end closer together", "the spread of scores"),
    "blowouts": ("Blow-outs are more common", "Blow-outs are rarer", "blow-outs"),
    "comebacks": ("Comebacks are more common", "Comebacks are rarer", "comebacks"),
    "power_card_points": (
        "Power Cards count for more",
        "Power Cards count for less",
        "the weight of Power Cards",
    ),
}
_UNITS = {"turns": "turns", "score": "points", "points": "points", "count": "a game"}


def about(key: str, figure: str, topic: str, evidence: Estimate) -> Question:
    """A question whose evidence is in the unit of the measure `key`."""
    return Question(figure, topic, evidence, _UNITS.get(MEASURES[key].unit, ""))


def in_a_sentence(key: str) -> str:
    """A measure's label, as it reads after other words."""
    label = MEASURES[key].label
    return label[0].lower() + label[1:]


def _plainly(key: str) -> tuple[str, str, str]:
    what = in_a_sentence(key)
    return _PLAINLY.get(key, (f"A rise in {what}", f"A fall in {what}", what))


def movers(compare: CompareSummary, key: str) -> list[VariantRow]:
    """The variants, from the one that changes a measure most."""
    return sorted(compare.variants, key=lambda variant: -size(variant.differences[key].size()))


def measure_change(compare: CompareSummary, key: str) -> Finding:
    """What do the variants do to one measure?"""
    variants, measure, (rises, falls, what) = movers(compare, key), MEASURES[key], _plainly(key)
    moved = [variant for variant in variants if variant.differences[key].moved]
    undecided = [variant for variant in variants if variant.differences[key].verdict == UNDECIDED]
    top = (moved or undecided or variants)[0]
    difference = top.differences[key]
    question = about(key, key.replace("_", "-"), f"what happens to {what}", difference.simultaneous)
    old, new = (measure.text(side.measures[key], brief=True) for side in (compare.baseline, top))
    by = measure.text(difference.simultaneous, change=True, brief=True)
    detail = f"{measure.label}: from {old} to {new}, a change of {by}."
    if moved:
        detail += f" It also moves in {counted(len(moved) - 1, 'other variant')}." * (len(moved) > 1)
        headline = f"{rises if difference.verdict == HIGHER else falls} with “{top.name}”"
        return question.answer(headline, detail, NOTABLE + abs(difference.value) / compare.margins[key])
    largest = "undecided change" if undecided else "change"
    detail += f" That is the largest {largest}, with “{top.name}”." * (len(variants) > 1)
    if not undecided:
        return question.answer(f"No change that matters in {what}", detail, ROUTINE)
    more = difference.more_games or 0
    return question.unanswered(detail + f" About {more:,} more games would decide it." * bool(more))


def compared_measures(compare: CompareSummary) -> list[str]:
    """The headline measures that the baseline has a value for."""
    return [key for key in HEADLINES if not math.isnan(compare.baseline.measures[key].value)]


def rulings(compare: CompareSummary) -> Finding:
    """Which doubtful ruling matters most? Only for a comparison of the rulings."""
    assert compare.rulings
    top, key = compare.rulings[0], compare.rulings[0].measure
    difference = compare.variant(top.variant).differences[key].simultaneous
    question = about(key, "rulings", "which rulings matter", difference)
    mattering = {row.ruling for row in compare.rulings if row.shift.low > 1}
    detail = (
        f"The clearest is “{top.question}” With {top.variant.removeprefix('rulings.')}, the change in "
        f"{in_a_sentence(key)} is {MEASURES[key].text(difference, change=True, brief=True)}."
    )
    if mattering:
        tried = len({row.ruling for row in compare.rulings})
        verb = "moves" if len(mattering) == 1 else "move"
        headline = f"{opening(len(mattering))} of the {tried} doubtful rulings clearly {verb} the balance"
        return question.answer(headline, detail, NOTABLE - 0.4)
    if all(row.shift.high <= 1 for row in compare.rulings):
        detail = detail if top.shift.low else "None is shown to move any of the main measures."
        return question.answer("No doubtful ruling moves the balance much", detail, ROUTINE)
    return question.unanswered()


def target(row: TargetRow) -> Finding:
    """Was one of a rebalancing's targets met?"""
    figure = "target-" + row.target.replace("_", "-")
    question = Question(
        figure,
        f"whether the target is met: {row.label.lower()}",
        row.after,
        "" if row.percent else "turns" if row.target in MEASURES else "points",
    )
    detail = (
        f"The target is {row.limit}. Before the edits: {row.reading('before')}. "
        f"After: {row.reading('after')}."
    )
    if row.verdict not in (MET, MISSED):
        return question.unanswered(detail)
    weight = URGENT if row.verdict == MISSED else NOTABLE
    return question.answer(f"{row.label}: the target is {row.verdict}", detail, weight)


def rebalanced_cards(rebalance: RebalanceSummary) -> Finding:
    """Which card do the edits change most?"""
    name, before, after = edited_cards(rebalance)[0]
    question = Question("cards", "what the edits do to each card's win share", after)
    if not apart(before, after, len(rebalance.cards)):
        return question.unanswered()
    verb = "weaken" if after.value < before.value else "strengthen"
    detail = f"It was worth {change(before)} of win share, and is now worth {change(after)}."
    return question.answer(f"The edits {verb} {name}", detail, NOTABLE + 0.5)


def edited_cards(rebalance: RebalanceSummary, most: int = 6) -> list[tuple[str, Estimate, Estimate]]:
    """Win share before and after, when played or else dealt: the card that moves most, then the best."""
    cards = []
    for card in rebalance.cards:
        if card.played_before and card.played_after:
            cards.append((card.card, card.played_before, card.played_after))
        else:
            cards.append((card.card, card.before, card.after))
    moved = max(cards, key=lambda card: max(card[1].low - card[2].high, card[2].low - card[1].high))
    return [moved, *(card for card in cards if card is not moved)][:most]


def across_runs(runs: Mapping[str, Estimate], key: str) -> Finding:
    """Do several runs differ in one measure? Their intervals are widened for having picked the extremes."""
    known = {name: value for name, value in runs.items() if not math.isnan(value.value)}
    low, high = (pick(known, key=lambda name: known[name].value) for pick in (min, max))
    rises, _, what = _plainly(key)
    question = about(key, key.replace("_", "-"), f"whether the scenarios differ in {what}", known[high])
    ends = (
        f"{MEASURES[key].text(known[name], brief=True)} in “{name}”" for name in dict.fromkeys((high, low))
    )
    detail = f"{MEASURES[key].label}: {', and '.join(ends)}."
    widening = critical_value(simultaneous_level(len(runs))) / critical_value()
    lows = {name: each.value - widening * (each.value - each.low) for name, each in known.items()}
    highs = {name: each.value + widening * (each.high - each.value) for name, each in known.items()}
    if len(known) == len(runs) and max(highs.values()) - min(lows.values()) <= MEASURES[key].margin:
        return question.answer(f"No difference that matters in {what}", detail)
    if lows[high] > highs[low]:
        weight = ROUTINE + (known[high].value - known[low].value) / MEASURES[key].margin
        return question.answer(f"{rises} in “{high}” than in “{low}”", detail, weight)
    return question.unanswered(detail)
