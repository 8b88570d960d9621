"""The findings that open a study. Each is measured at every table of the panel."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from faceeater.analysis.findings import cards as findings_cards
from faceeater.analysis.findings import mrface as findings_mrface
from faceeater.analysis.findings.finding import (
    ASIDE,
    MOST_HEADLINES,
    NOTABLE,
    ROUTINE,
    URGENT,
    Finding,
    Question,
)
from faceeater.analysis.findings.words import (
    amount,
    change,
    listed,
    opening,
    plain_points,
    rough,
    share,
    size,
)
from faceeater.analysis.impact import DEAD_WEIGHT, HARMFUL, PLAYED, TOO_STRONG, CardWorth, ImpactSummary
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.stats import Estimate
from faceeater.analysis.study.summary import Headline, Study
from faceeater.analysis.study.topics import Topic, topics

DEPENDS = "depends on who is playing"
FAR_APART = 0.25  # a figure turns on the players if one table's is surely this much above another's


@dataclass(frozen=True)
class Fault:
    """Something to change. `target` is its bound, as `rebalance` reads it, and `tables` surely break it."""

    problem: str
    target: str
    tables: Sequence[str]
    depends: bool  # another table surely does not
    card: str = ""


@dataclass(frozen=True)
class Across:
    """One finding, with its number at each table. It is `sound` if every table surely is."""

    finding: Finding
    by_table: Mapping[str, Estimate]
    depends: bool = False
    measure: str | None = None
    card: str | None = None
    faults: Sequence[Fault] = ()
    sound: bool | None = None  # None for what only describes the game

    def headline(self) -> Headline:
        """What the study's JSON says of it."""
        return Headline(self.finding.headline, dict(self.by_table), self.depends, self.measure, self.card)


def all_across(study: Study) -> list[Across]:
    """Every finding about FaceEater that the panel measured, the weightiest first."""
    runs, impact = study.runs, study.impact.summary
    found = [
        across(topic, {name: run.measures[topic.key] for name, run in runs.items()})
        for topic in topics(study.summary.scenario)
        if all(
            topic.key in run.measures and math.isfinite(run.measures[topic.key].value)
            for run in runs.values()
        )
    ]
    if impact.cards:
        found.append(strong_cards(impact))
    if findings_cards.least_played(impact):
        found.append(dead_cards(impact))
    return sorted(found, key=lambda each: -each.finding.weight)


def headlines(study: Study) -> list[Across]:
    """The settled findings that matter most. The last place is Mr. Face's."""
    first = [each for each in all_across(study) if each.finding.settled][: MOST_HEADLINES - 1]
    return [*first, faces] if (faces := mr_face(study)).finding.settled else first


def span(estimates: Mapping[str, Estimate], unit: str = "share") -> str:
    """Such as "25 to 38%", or "25%" if the tables round to one figure."""
    least, *_, most = sorted([*estimates.values()] * 2, key=size)
    percent = unit in ("share", "excess")
    ends = [rough(each, percent=percent).removesuffix("%") if each.value else "0" for each in (least, most)]
    if unit == "share" and 0 < least.value < 0.001 < most.value / 10:
        ends[0] = "almost 0"
    if unit == "excess":
        ends = [end if end.startswith("-") or not float(end) else f"+{end}" for end in ends]
    return " to ".join(dict.fromkeys(ends)) + {"share": "%", "excess": " pp"}.get(unit, "")


def apart(estimates: Mapping[str, Estimate]) -> float:
    """How far the highest table surely is above the lowest."""
    return max(each.low for each in estimates.values()) - min(each.high for each in estimates.values())


def _each(estimates: Mapping[str, Estimate], write: Callable[[Estimate], str]) -> str:
    return "; ".join(f"{name} {write(each)}" for name, each in estimates.items())


def _roughest(estimates: Mapping[str, Estimate]) -> Estimate:
    return max(estimates.values(), key=lambda each: each.half_width)


def across(topic: Topic, by_table: Mapping[str, Estimate]) -> Across:
    """What one measure shows. A verdict leads the title only if every table surely gives it."""
    measure, sides = MEASURES[topic.key], {name: topic.outside(each) for name, each in by_table.items()}
    broken, verdicts = [name for name, side in sides.items() if side], set(sides.values())
    split = verdicts >= {True, False} and apart(by_table) > measure.margin
    far = apart(by_table) > max(measure.margin, FAR_APART * min(abs(e.high) for e in by_table.values()))
    depends = split or (far and not (topic.bounded and verdicts in ({True}, {False})))
    fact = topic.fact.format(span(by_table, measure.unit))
    lead = topic.bad if verdicts == {True} else topic.good if verdicts == {False} else ""
    if depends:
        title = (
            f"{topic.whether} {DEPENDS}: {fact}" if topic.whether and split else f"{fact}, which {DEPENDS}"
        )
    else:
        title = f"{lead}: {fact}" if lead else fact
    figures = _each(by_table, partial(measure.text, brief=True))
    detail = " ".join(filter(None, [f"By table: {figures}.", topic.about, topic.rule()]))
    weight = topic.weight - 0.1 * (verdicts != {True}) if broken else ROUTINE + topic.weight / 10
    if not broken and (topic.key in ("stalled", "lock_outs") or verdicts != {False}):
        weight = ASIDE  # no news: the game does not break down, or the question is open
    unit = "" if measure.percent else measure.unit.replace("count", "times")
    question = Question(topic.figure, f"much about {measure.label.lower()}", _roughest(by_table), unit)
    finding = question.answer(title[0].upper() + title[1:], detail, weight)
    faults = []
    if broken and topic.is_fault and finding.settled:
        where = {name: by_table[name] for name in broken}
        problem = topic.fact.format(span(where, measure.unit))
        problem = f"{topic.bad}: {problem}" if topic.bad else problem[0].upper() + problem[1:]
        faults.append(Fault(problem, topic.target(where[broken[0]]), broken, split))
    sound = verdicts == {False} and finding.settled if topic.bounded and topic.is_fault else None
    return Across(finding, by_table, depends, topic.key, faults=faults, sound=sound)


def _judged(impact: ImpactSummary, *verdicts: str) -> list[tuple[CardWorth, list[str]]]:
    """The cards that got one of these verdicts at some tables, with those tables; the most tables first."""
    found = [
        (card, [name for name, worth in impact.tables(card).items() if worth.verdict in verdicts])
        for card in impact.cards
    ]
    return sorted((pair for pair in found if pair[1]), key=lambda pair: -len(pair[1]))


def _elsewhere(judged: Sequence[tuple[CardWorth, list[str]]], tables: int, verdict: str) -> str:
    some = [f"{card.card} ({listed(names)})" for card, names in judged if len(names) < tables]
    return f" Also shown to be {verdict}, at the tables named: {listed(some, 4)}." if some else ""


def _among(tables: Sequence[str], depends: bool) -> str:
    if depends:
        return f" among {listed(tables)} players, but that {DEPENDS}"
    return f", as shown so far among {listed(tables)} players"


def _wins(impact: ImpactSummary, card: CardWorth) -> dict[str, Estimate]:
    return {name: worth.wins for name, worth in impact.tables(card).items()}


def strong_cards(impact: ImpactSummary) -> Across:
    """Is any card too strong, at any table?"""
    strong, tables = _judged(impact, TOO_STRONG), 1 + len(impact.also_under)
    if not strong:
        top = max(impact.cards, key=lambda card: max(map(size, _wins(impact, card).values())))
        by_table = _wins(impact, top)
        question = Question("cards", "whether any card is too strong", _roughest(by_table))
        detail = f"The strongest so far is {top.card}: {_each(by_table, change)}."
        sound = all(worth.within(impact.margins) for c in impact.cards for worth in impact.tables(c).values())
        finding = (
            question.answer("No card is too strong", detail, NOTABLE)
            if sound
            else question.unanswered(detail)
        )
        return Across(finding, by_table, card=top.card, sound=finding.settled)
    (top, where), names = strong[0], [card.card for card, found in strong if len(found) == tables]
    worths = impact.tables(top)
    decisive = worths[where[0]].strongest
    effect = next(
        (
            key
            for key, each in worths[where[0]].effects().items()
            if key == (PLAYED, "win_share") and each.low > impact.margin
        ),
        (decisive.experiment, decisive.measure),
    )
    by_table = {name: worth.effects()[effect] for name, worth in worths.items()}
    depends = not names and top.flips
    title = f"{top.card} is too strong"
    if others := names[1:]:
        title += f", and so {'is' if len(others) == 1 else 'are'} "
        title += listed(others) if len(others) < 4 else f"{len(others)} other cards"
    elif not names:
        title += _among(where, depends)
    in_points = effect[1] != "win_share"
    figures = _each(by_table, partial(amount, signed=True) if in_points else change)
    detail = (
        f"{findings_cards.cause(top.card, effect)}, by table: {figures}. Over "
        f"{plain_points(impact.margin)} or {impact.points_margin:,} points counts as too strong."
        + _elsewhere(strong[not names :], tables, TOO_STRONG)
    )
    question = Question("cards", "whether any card is too strong", _roughest(by_table), "points" * in_points)
    finding = question.answer(title, detail, URGENT + 1)
    faults = [
        Fault(f"{card.card} is too strong", _bound(impact, card, found[0]), found, card.flips, card.card)
        for card, found in strong
    ]
    return Across(finding, by_table, depends, card=top.card, faults=faults * finding.settled, sound=False)


def _bound(impact: ImpactSummary, card: CardWorth, table: str) -> str:
    effects = impact.tables(card)[table].effects()
    by_wins = any(effect == "win_share" and each.low > impact.margin for (_, effect), each in effects.items())
    return f"card<={impact.margin:g}" if by_wins else f"card_points<={impact.points_margin}"


def dead_cards(impact: ImpactSummary) -> Across:
    """Is any card not worth playing, at any table?"""
    tables, played = 1 + len(impact.also_under), [card for card in impact.cards if card.banned]
    dead = [(card, where) for card, where in _judged(impact, DEAD_WEIGHT, HARMFUL) if card.banned]
    dead.sort(key=lambda pair: (-len(pair[1]), max(map(size, _wins(impact, pair[0]).values()))))
    worst = dead[0][0] if dead else min(played, key=lambda card: min(map(size, _wins(impact, card).values())))
    by_table = _wins(impact, worst)
    question = Question("weak-cards", "whether any card is dead weight", _roughest(by_table))
    figures = f"Playing {worst.card} changes the chance of winning, by table: {_each(by_table, change)}."
    if not dead:
        sound = all(each.low > 0 for card in played for each in _wins(impact, card).values())
        finding = (
            question.answer("Every card is worth playing", figures, ROUTINE + 0.7)
            if sound
            else question.unanswered(figures)
        )
        return Across(finding, by_table, card=worst.card, sound=finding.settled)
    names = [card.card for card, where in dead if len(where) == tables]
    depends = not names and worst.flips
    harms = any(impact.tables(card)[name].verdict == HARMFUL for card, where in dead for name in where)
    verdict = "not worth playing" if harms else DEAD_WEIGHT
    if len(names) > 1:
        title, detail = (
            f"{opening(len(names))} cards are {verdict}",
            f"They are {listed(names, 6)}. {figures}",
        )
    else:
        among = "" if names else _among(dead[0][1], depends)
        title, detail = f"{worst.card} is {verdict}{among}", figures
    detail += f" Under {plain_points(impact.dead_margin)} is dead weight." + _elsewhere(
        dead[not names :], tables, verdict
    )
    finding = question.answer(title, detail, NOTABLE + 0.7)
    problem = f"{worst.card} is {verdict}" + f", like {listed(names[1:], 2)}" * (len(names) > 1)
    faults = [Fault(problem, f"weakest_card>={impact.dead_margin:g}", dead[0][1], worst.flips, worst.card)]
    return Across(finding, by_table, depends, card=worst.card, faults=faults * finding.settled, sound=False)


def mr_face(study: Study) -> Across:
    """How often the tie-break is needed. The panel plays FaceEater, so the tables are models of guessers."""
    by_table = {name: faces.usual.tied for name, faces in study.guessers.items()}
    faces = study.mrface.summary
    finding, depends = findings_mrface.needed(faces), apart(by_table) > 0.05
    if finding.settled:
        title = f"Mr. Face needs its tie-break in {span(by_table)} of games at {faces.players} players"
        detail = (
            f"With guesses that are right half the time, by model of the players: "
            f"{_each(by_table, share)}. {findings_mrface.for_the_box(faces)}"
        )
        finding = replace(finding, headline=title + f", which {DEPENDS}" * depends, detail=detail)
    return Across(finding, by_table, depends, "mrface_tied")
