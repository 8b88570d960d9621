"""The findings that open a study, its faults, and its answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from faceeater.analysis.findings.finding import MOST_HEADLINES
from faceeater.analysis.findings.measures import DEPENDS, Claim, apart, each_table, span
from faceeater.analysis.findings.words import listed, opening, share
from faceeater.analysis.goals.cards import DEAD, TOO_STRONG
from faceeater.analysis.goals.readings import GoalReading, overall
from faceeater.analysis.impact import findings as cards
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.analysis.mrface import findings as faces
from faceeater.analysis.mrface.summary import MrFaceSummary
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import Answer, Headline
from faceeater.reports.document import Finding
from faceeater.simcore.scenario.goals import MET, STRONGEST, STRONGEST_POINTS, UNDECIDED, WEAKEST

MOST_CARDS = 2  # of those that are too strong; taming them changes what the others are worth
MOST_FAULTS = 5


@dataclass(frozen=True)
class Fault:
    """A goal that is surely missed: at some `tables`, or with none named, at them all."""

    problem: str
    goal: str
    tables: Sequence[str]
    depends: bool  # another table surely meets it
    card: str = ""


@dataclass(frozen=True)
class Topic:
    """One finding, the number behind it at each table, and how its goal stands if it has one."""

    finding: Finding
    headline: Headline
    status: str | None = None
    faults: Sequence[Fault] = ()


def topics(parts: Parts) -> list[Topic]:
    """Every finding about FaceEater that the panel measured, the weightiest first."""
    found = [*_card_topics(parts.cards, parts.goals), *map(measure_topic, parts.claims.values())]
    return sorted(found, key=lambda each: -each.finding.weight)


def measure_topic(claim: Claim) -> Topic:
    """What the study makes of a claim about a measure."""
    key, finding = claim.measure.key, claim.finding()
    where = claim.missed_at if len(claim.missed_at) < len(claim.goals) else []
    faults = [Fault(claim.problem, key, where, claim.is_split)] if claim.missed_at else []
    headline = Headline(finding.headline, claim.by_table, claim.depends, key)
    return Topic(finding, headline, overall(claim.goals.values()) if claim.goals else None, faults)


def _card_topics(impact: ImpactSummary, goals: Sequence[GoalReading]) -> Iterator[Topic]:
    def topic(finding: Finding, card: str, keys: Sequence[str], faults: Sequence[Fault]) -> Topic:
        rows, verdict = [row for row in goals if row.goal in keys], impact.verdicts[card]
        headline = Headline(finding.headline, cards.worth_of(impact, card), verdict.depends, card=card)
        return Topic(finding, headline, overall(rows) if rows else None, faults)

    def too_strong(card: str) -> Fault:
        verdict, in_force = impact.verdicts[card], impact.scenario.goals.in_force
        where = verdict.too_strong_at if len(verdict.too_strong_at) < len(impact.everywhere(card)) else []
        size = impact.everywhere(card)[verdict.table].strongest
        goal = STRONGEST if size.low > size.margin or STRONGEST_POINTS not in in_force else STRONGEST_POINTS
        return Fault(f"{card} is too strong", goal, where, verdict.depends, card)

    if impact.verdicts:
        strong = impact.with_verdict(TOO_STRONG)
        top = (strong or list(impact.verdicts))[0]
        yield topic(
            cards.strongest(impact), top, (STRONGEST, STRONGEST_POINTS), list(map(too_strong, strong))
        )
    if power := cards.power_cards(impact):
        worst, *others = (dead := impact.with_verdict(DEAD)[::-1]) or power[:1]
        problem = f"{worst} is dead, like {listed(others, 2)}" if others else f"{worst} is dead"
        yield topic(
            cards.weakest(impact),
            worst,
            [WEAKEST],
            [Fault(problem, WEAKEST, [], False, worst)] if dead else [],
        )


def opening_topics(found: Sequence[Topic], guessers: Mapping[str, MrFaceSummary]) -> list[Topic]:
    """The settled findings that matter most. The last place is Mr. Face's."""
    first = [each for each in found if each.finding.settled][: MOST_HEADLINES - 1]
    return [*first, last] if (last := _mr_face(guessers)).finding.settled else first


def _mr_face(guessers: Mapping[str, MrFaceSummary]) -> Topic:
    """How often the tie-break is needed. The panel plays FaceEater, so the tables are models of guessers."""
    by_table, usual = (
        {name: each.usual.tied for name, each in guessers.items()},
        next(iter(guessers.values())),
    )
    finding, depends = faces.needed(usual), apart(by_table) > 0.05
    if finding.settled:
        title = f"Mr. Face needs its tie-break in {span(by_table)} of games at {usual.players} players"
        detail = (
            "With guesses that are right half the time, by model of the players: "
            f"{each_table(by_table, share)}. {faces.for_the_box(usual)}"
        )
        finding = replace(finding, headline=f"{title}, which {DEPENDS}" if depends else title, detail=detail)
    return Topic(finding, Headline(finding.headline, by_table, depends, "mrface_tied"))


def main_faults(found: Sequence[Topic]) -> list[Fault]:
    """The faults to look for an edit for, the gravest first."""
    return list(chain.from_iterable(each.faults[:MOST_CARDS] for each in found))[:MOST_FAULTS]


def overall_answer(found: Sequence[Topic], policies: Sequence[str]) -> Answer:
    """Is the game balanced?"""
    faults = [fault for each in found for fault in each.faults]
    everywhere, partly = (
        [fault.problem for fault in faults if not fault.tables],
        [f for f in faults if f.tables],
    )
    somewhere = [
        f"{fault.problem}, under {listed(fault.tables)}"
        + ("" if fault.depends else " (not yet known of the rest)")
        for fault in partly
    ]
    tested = [each for each in found if each.status]
    undecided = [each for each in tested if each.status == UNDECIDED]
    sound = [each.finding.headline for each in tested if each.status == MET]
    whoever = ", whoever is playing" if len(policies) > 1 else f" among {policies[0]} players"
    if everywhere:
        title = f"Not yet. {_faults(len(everywhere), 'holds', 'hold')}{whoever}"
    elif partly:
        lead = "That depends on the table" if all(fault.depends for fault in partly) else "Not for everyone"
        title = f"{lead}. {_faults(len(partly), 'shows', 'show')} at some tables"
    elif not sound:
        title = "Too few games to say"
    elif undecided:
        title = f"No fault is shown, but {len(undecided)} of {len(tested)} goals are undecided"
    else:
        title = f"Yes, by all {len(tested)} goals{whoever}"
    return Answer(title, everywhere, somewhere, sound)


def _faults(count: int, one: str, many: str) -> str:
    return f"One fault {one}" if count == 1 else f"{opening(count)} faults {many}"
