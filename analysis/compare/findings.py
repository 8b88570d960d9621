"""What a change does, from the summary of `compare`."""

import math
from collections.abc import Sequence

from faceeater.analysis.compare.effects import Effect
from faceeater.analysis.compare.settings import (
    key_in_words,
    setting_in_words,
    settings_in_words,
    variant_in_words,
)
from faceeater.analysis.compare.summary import CompareSummary, VariantRow
from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Question
from faceeater.analysis.findings.words import counted, opening
from faceeater.analysis.tally.differences import UNDECIDED
from faceeater.reports.document import Finding
from faceeater.simcore.measures.catalogue import HEADLINES, MEASURES
from faceeater.simcore.scenario.overrides import top_key
from faceeater.simcore.stats.estimates import Estimate

# Each is about one in the number of players, so of course that number moves it.
_ONE_SEATS = {"comebacks", "early_leader_wins", "late_leader_wins", "goes_out_again"}
_FELT = ("no_turn", "minutes", "early_leader_wins")


def about(key: str, figure: str, topic: str, evidence: Estimate) -> Question:
    """A question whose evidence is in the unit of the measure `key`."""
    return Question(figure, topic, evidence, MEASURES[key].noun)


def movers(compare: CompareSummary, key: str) -> list[VariantRow]:
    """The variants, from the one that changes a measure most."""
    return sorted(compare.variants, key=lambda variant: -variant.differences[key].size().rank)


def measure_change(compare: CompareSummary, key: str) -> Finding:
    """What do the variants do to one measure?"""
    variants, measure, what = movers(compare, key), MEASURES[key], MEASURES[key].phrase
    moved = [variant for variant in variants if variant.differences[key].moved]
    undecided = [variant for variant in variants if variant.differences[key].verdict == UNDECIDED]
    top = (moved or undecided or variants)[0]
    difference = top.differences[key]
    question = about(key, key.replace("_", "-"), f"what happens to {what}", difference.simultaneous)
    old, new = (measure.text(side.measures[key], brief=True) for side in (compare.baseline, top))
    by = measure.text(difference.simultaneous, change=True, brief=True)
    detail = f"{measure.label}: from {old} to {new}, a change of {by}."
    if moved:
        moves, where = measure.moved(difference.value), f"with {variant_in_words(top)}"
        if len(top.changes) > 1 and len(variants) > 1:  # naming one would credit each of its keys with it
            alike = sum(variant.differences[key].verdict == difference.verdict for variant in moved)
            detail += f" That is the largest change, {where}."
            where = f"in {alike:,} of the {len(variants):,} variants"
        elif len(moved) > 1:
            detail += f" It also moves in {counted(len(moved) - 1, 'other variant')}."
        return question.answer(
            f"{moves} {where}", detail, NOTABLE + abs(difference.value) / compare.margins[key]
        )
    if len(variants) > 1:
        detail += (
            f" That is the largest {'undecided ' if undecided else ''}change, with {variant_in_words(top)}."
        )
    if not undecided:
        return question.answer(f"No change that matters in {what}", detail, ROUTINE)
    more = difference.more_games
    return question.unanswered(f"{detail} About {more:,} more games would decide it." if more else detail)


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
        return max(each.size().low + each.size().rank / 1000 for each in found) / compare.margins[measure]

    moved = {measure for effect in effects for measure, each in effect.differences.items() if each.moved}
    if top_key(effects[0].key.partition(".")[0]) == "players":
        moved -= _ONE_SEATS
    main = sorted(compared_measures(compare), key=reach, reverse=True)
    others = sorted(
        moved - {*main}, key=lambda measure: (not MEASURES[measure].moves[0], -reach(measure), measure)
    )
    return [measure for measure in main if measure in moved][:most] or others[:1] or main[:1]


def key_effect(effects: Sequence[Effect], key: str, figure: str) -> Finding:
    """What does one varied key do to the measure `key`, with the other keys held fixed?"""
    effects = sorted(
        (e for e in effects if key in e.differences), key=lambda e: -e.differences[key].size().rank
    )
    moved = [effect for effect in effects if effect.differences[key].moved]
    undecided = [effect for effect in effects if effect.differences[key].verdict == UNDECIDED]
    top, what = (moved or undecided or effects)[0], MEASURES[key].phrase
    difference, varied = top.differences[key], key_in_words(top.key)
    question = about(key, figure, f"what {varied} will do to {what}", difference.simultaneous)
    new, old = (setting_in_words(top.key, value) for value in (top.to, top.start))
    at = f"{varied} at "
    versus = f"with {new} than {'at' if old.startswith(at) else 'with'} {old.removeprefix(at)}"
    alike = [effect for effect in effects if effect.to == top.to]
    sizes = (
        MEASURES[key].text(effect.differences[key].simultaneous, change=True, brief=True)
        + (f" with {settings_in_words(effect.held)}" if effect.held else "")
        for effect in [top, *(effect for effect in alike if effect is not top)][:3]
    )
    detail = (
        f"From {old} to {new.removeprefix(at)}, the change in {MEASURES[key].phrase} is {'; '.join(sizes)}."
    )
    if moved:
        everywhere = all(effect.differences[key].verdict == difference.verdict for effect in alike)
        given = "" if everywhere else f", given {settings_in_words(top.held)}"
        return question.answer(f"{MEASURES[key].moved(difference.value)} {versus}{given}", detail, NOTABLE)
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
        f"change in {MEASURES[key].phrase} is {MEASURES[key].text(difference, change=True, brief=True)}."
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
