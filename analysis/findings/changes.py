"""What a change does, from the summaries of `compare`, or of several runs."""

import math
from collections.abc import Mapping, Sequence

from faceeater.analysis.compare import HEADLINES, CompareSummary, Effect, VariantRow
from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Finding, Question
from faceeater.analysis.findings.settings import (
    key_in_words,
    setting_in_words,
    settings_in_words,
    variant_in_words,
)
from faceeater.analysis.findings.words import counted, opening, size
from faceeater.analysis.measures import HIGHER, MEASURES, UNDECIDED
from faceeater.analysis.stats import Estimate, widening
from faceeater.simcore.scenario import top_key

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
    "no_turn": (
        "More rounds leave someone without a turn",
        "Fewer rounds leave someone without a turn",
        "missing out on a turn",
    ),
    "minutes": ("A game takes longer", "A game takes less time", "the length of a game"),
    "early_leader_wins": (
        "The leader after round 1 wins more often",
        "The leader after round 1 wins less often",
        "the early leader's chances",
    ),
    "final_score": ("Final scores are higher", "Final scores are lower", "final scores"),
}
# Each is about one in the number of players, so of course that number moves it.
_ONE_SEATS = {"comebacks", "early_leader_wins", "late_leader_wins", "goes_out_again"}
_FELT = ("no_turn", "minutes", "early_leader_wins")


def about(key: str, figure: str, topic: str, evidence: Estimate) -> Question:
    """A question whose evidence is in the unit of the measure `key`."""
    return Question(figure, topic, evidence, MEASURES[key].noun)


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
        moves, where = rises if difference.verdict == HIGHER else falls, f"with {variant_in_words(top)}"
        if len(top.changes) > 1 and len(variants) > 1:  # naming one would credit each of its keys with it
            alike = sum(variant.differences[key].verdict == difference.verdict for variant in moved)
            detail += f" That is the largest change, {where}."
            where = f"in {alike:,} of the {len(variants):,} variants"
        elif len(moved) > 1:
            detail += f" It also moves in {counted(len(moved) - 1, 'other variant')}."
        return question.answer(
            f"{moves} {where}", detail, NOTABLE + abs(difference.value) / compare.margins[key]
        )
    largest = "undecided change" if undecided else "change"
    detail += f" That is the largest {largest}, with {variant_in_words(top)}." * (len(variants) > 1)
    if not undecided:
        return question.answer(f"No change that matters in {what}", detail, ROUTINE)
    more = difference.more_games or 0
    return question.unanswered(detail + f" About {more:,} more games would decide it." * bool(more))


def compared_measures(compare: CompareSummary) -> list[str]:
    """The main measures that the baseline has a value for."""
    known = compare.baseline.measures
    return [key for key in (*HEADLINES, *_FELT) if key in known and not math.isnan(known[key].value)]


def moved_by(compare: CompareSummary, effects: Sequence[Effect], most: int = 3) -> list[str]:
    """The measures that one key moves most, the main ones before others; or else the likeliest to move."""

    def reach(measure: str) -> float:
        found = (
            effect.differences[measure].simultaneous for effect in effects if measure in effect.differences
        )
        return max(each.size().low + size(each.size()) / 1000 for each in found) / compare.margins[measure]

    moved = {measure for effect in effects for measure, each in effect.differences.items() if each.moved}
    if top_key(effects[0].key.partition(".")[0]) == "players":
        moved -= _ONE_SEATS
    main = sorted(compared_measures(compare), key=reach, reverse=True)
    others = sorted(moved - {*main}, key=lambda measure: (measure not in _PLAINLY, -reach(measure), measure))
    return [measure for measure in main if measure in moved][:most] or others[:1] or main[:1]


def key_effect(effects: Sequence[Effect], key: str, figure: str) -> Finding:
    """What does one varied key do to the measure `key`, with the other keys held fixed?"""
    effects = sorted(
        (e for e in effects if key in e.differences), key=lambda e: -size(e.differences[key].size())
    )
    moved = [effect for effect in effects if effect.differences[key].moved]
    undecided = [effect for effect in effects if effect.differences[key].verdict == UNDECIDED]
    top, (rises, falls, what) = (moved or undecided or effects)[0], _plainly(key)
    difference, varied = top.differences[key], key_in_words(top.key)
    question = about(key, figure, f"what {varied} will do to {what}", difference.simultaneous)
    new, old = (setting_in_words(top.key, value) for value in (top.to, top.start))
    at = f"{varied} at "
    versus = f"with {new} than {'at' if old.startswith(at) else 'with'} {old.removeprefix(at)}"
    alike = [effect for effect in effects if effect.to == top.to]
    sizes = (
        MEASURES[key].text(effect.differences[key].simultaneous, change=True, brief=True)
        + f" with {settings_in_words(effect.held)}" * bool(effect.held)
        for effect in [top, *(effect for effect in alike if effect is not top)][:3]
    )
    detail = (
        f"From {old} to {new.removeprefix(at)}, the change in {in_a_sentence(key)} is {'; '.join(sizes)}."
    )
    if moved:
        everywhere = all(effect.differences[key].verdict == difference.verdict for effect in alike)
        given = "" if everywhere else f", given {settings_in_words(top.held)}"
        return question.answer(
            f"{rises if difference.verdict == HIGHER else falls} {versus}{given}", detail, NOTABLE
        )
    if undecided:
        return question.unanswered(detail)
    return question.answer(f"No change that matters in {what} from {varied}", detail, ROUTINE)


def rulings(compare: CompareSummary) -> Finding:
    """Which doubtful ruling matters most? Only for a comparison of the rulings."""
    assert compare.rulings
    top, key = compare.rulings[0], compare.rulings[0].measure
    difference = compare.variant(top.variant).differences[key].simultaneous
    question = about(key, "rulings", "which rulings matter", difference)
    mattering = {row.ruling for row in compare.rulings if row.shift.low > 1}
    detail = (
        f"The clearest is “{top.question}” With {setting_in_words(f'rulings.{top.ruling}', top.value)}, the "
        f"change in {in_a_sentence(key)} is {MEASURES[key].text(difference, change=True, brief=True)}."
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
    wider = widening(len(runs))
    lows = {name: each.value - wider * (each.value - each.low) for name, each in known.items()}
    highs = {name: each.value + wider * (each.high - each.value) for name, each in known.items()}
    if len(known) == len(runs) and max(highs.values()) - min(lows.values()) <= MEASURES[key].margin:
        return question.answer(f"No difference that matters in {what}", detail)
    if lows[high] > highs[low]:
        weight = ROUTINE + (known[high].value - known[low].value) / MEASURES[key].margin
        return question.answer(f"{rises} in “{high}” than in “{low}”", detail, weight)
    return question.unanswered(detail)
