"""The findings that open a study. Its faults come first, in the one order that every list of them keeps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from faceeater.analysis.findings.calls import MARGIN as CALL_MARGIN
from faceeater.analysis.findings.calls import fairness
from faceeater.analysis.findings.finding import MOST_HEADLINES
from faceeater.analysis.findings.measures import DEPENDS, Claim, apart, each_table, span
from faceeater.analysis.findings.titles import titled
from faceeater.analysis.findings.words import listed, share
from faceeater.analysis.goals.cards import DEAD, TOO_STRONG
from faceeater.analysis.goals.faults import CURED, Fault
from faceeater.analysis.goals.readings import GoalReading, overall
from faceeater.analysis.impact import findings as cards
from faceeater.analysis.mrface import findings as faces
from faceeater.analysis.mrface.summary import MrFaceSummary
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import AtSize, CallRow, Headline, RankedFault
from faceeater.analysis.study.table_sizes import figure_by_size, goal_by_size, sizes_where, where_it_holds
from faceeater.analysis.tally import differences
from faceeater.reports.document import Finding
from faceeater.simcore.scenario.goals import MET, MISSED, STRONGEST, STRONGEST_POINTS, WEAKEST
from faceeater.simcore.scenario.scenario import Scenario

CARD_GOALS = {TOO_STRONG: (STRONGEST, STRONGEST_POINTS), DEAD: (WEAKEST,)}
CALLER_GAP = "caller_gap"  # in points, in round 1
CARDS_NAMED = 3  # in a fault's title


@dataclass(frozen=True)
class Topic:
    """One finding, the number behind it at each table, and how its goal stands if it has one."""

    finding: Finding
    headline: Headline
    status: str | None = None
    fault: RankedFault | None = None

    def at_sizes(self, by_size: dict[int, AtSize], subject: str = "The finding") -> "Topic":
        """Saying where it holds."""
        detail = f"{self.finding.detail} {where_it_holds(by_size, subject)}".strip()
        return Topic(
            replace(self.finding, detail=detail),
            structs.replace(self.headline, by_players=by_size),
            self.status,
            self.fault and structs.replace(self.fault, players=sizes_where(by_size, True)),
        )


def topics(parts: Parts, calls: Sequence[CallRow] = ()) -> list[Topic]:
    """Every finding about FaceEater: the harm of the designer's changes, then other faults, then the rest."""
    found = [
        *_card_topics(parts, TOO_STRONG),
        *_card_topics(parts, DEAD),
        *_call_topics(parts, calls),
        *(_at_sizes(parts, measure_topic(claim, parts.faults)) for claim in parts.claims.values()),
    ]
    return sorted(
        found,
        key=lambda each: (not (each.fault and each.fault.is_harm), not each.fault, -each.finding.weight),
    )


def opening_topics(found: Sequence[Topic], guessers: Mapping[str, MrFaceSummary]) -> list[Topic]:
    """Every fault, and then the settled findings that matter most. The last place is Mr. Face's."""
    most = max(MOST_HEADLINES - 1, sum(each.fault is not None for each in found))
    first = [each for each in found if each.fault or each.finding.settled][:most]
    return [*first, last] if (last := _mr_face(guessers)).finding.settled else first


def in_order_of_faults(goals: Sequence[GoalReading], faults: Sequence[RankedFault]) -> list[GoalReading]:
    """The missed goals first, as their faults are ranked."""
    order = [*(fault.goal for fault in faults), *(row.goal for row in goals)]
    return sorted(goals, key=lambda row: order.index(row.goal))


def measure_topic(claim: Claim, faults: Sequence[Fault] = ()) -> Topic:
    """What the study makes of a claim about a measure. One of the `faults` may give its origin."""
    key, finding, fault = claim.measure.key, claim.finding(), None
    if claim.missed_at:
        where = claim.missed_at if len(claim.missed_at) < len(claim.goals) else []
        origin, worse = _standing(faults, [key], None)
        fault = RankedFault(_under(claim.problem, where), key, (), where, claim.is_split, (), origin, worse)
        finding = replace(finding, headline=fault.problem)
    headline = Headline(finding.headline, claim.by_table, claim.depends, key)
    return Topic(finding, headline, overall(claim.goals.values()) if claim.goals else None, fault)


def _at_sizes(parts: Parts, topic: Topic) -> Topic:
    key = topic.headline.measure or ""
    if topic.status in (MET, MISSED):
        by_size = goal_by_size(parts.by_size, parts.scenario.goals, key, topic.status)
        return topic.at_sizes(by_size, "The goal" if topic.status == MET else "The fault")
    figures = {
        players: own.measures[key] for players, (own, *_) in parts.by_size.items() if key in own.measures
    }
    return topic.at_sizes(figure_by_size(figures, parts.scenario.players), "Much the same")


def _card_topics(parts: Parts, verdict: str) -> Iterator[Topic]:
    """A fault for the cards of that verdict that share an origin; or else the finding that there are none."""
    impact, keys = parts.cards, CARD_GOALS[verdict]
    finding_of = cards.strongest if verdict == TOO_STRONG else cards.weakest
    ranked = list(impact.verdicts) if verdict == TOO_STRONG else cards.power_cards(impact)
    groups: dict[tuple[str | None, bool], list[str]] = {}
    for card in (card for card in ranked if impact.verdicts[card].verdict == verdict):
        groups.setdefault(_standing(parts.faults, keys, card), []).append(card)

    def topic(finding: Finding, card: str, status: str | None, fault: RankedFault | None = None) -> Topic:
        worth, depends = cards.worth_of(impact, card), impact.verdicts[card].depends
        return Topic(finding, Headline(finding.headline, worth, depends, card=card), status, fault)

    for (origin, worse), names in groups.items():
        fault = structs.replace(_card_fault(parts, verdict, names), origin=origin, worse=worse)
        these = structs.replace(impact, verdicts={n: v for n, v in impact.verdicts.items() if n in names})
        found = topic(
            replace(finding_of(titled(these, parts.scenario)), headline=fault.problem),
            names[0],
            MISSED,
            fault,
        )
        by_size = goal_by_size(parts.by_size, parts.scenario.goals, fault.goal, MISSED, names[0])
        yield found.at_sizes(by_size, f"For {parts.scenario.title_of(names[0])}, that")
    if ranked and not groups:
        rows = [row for row in parts.goals if row.goal in keys]
        found = topic(finding_of(titled(impact, parts.scenario)), ranked[0], overall(rows) if rows else None)
        yield found.at_sizes(goal_by_size(parts.by_size, parts.scenario.goals, keys[0], MET))


def _card_fault(parts: Parts, verdict: str, names: Sequence[str]) -> RankedFault:
    """It holds at each table where one of the cards has it."""
    impact, problem = parts.cards, cards_are(names, verdict, parts.scenario)
    if verdict == DEAD:
        return RankedFault(problem, WEAKEST, names)
    shown_at = list(dict.fromkeys(table for name in names for table in impact.verdicts[name].too_strong_at))
    where = shown_at if len(shown_at) < len(impact.everywhere(names[0])) else []
    missed = {fault.goal for fault in parts.faults if fault.card == names[0] and fault.origin != CURED}
    goal = STRONGEST_POINTS if missed == {STRONGEST_POINTS} else STRONGEST
    depends = bool(where) and all(impact.verdicts[name].depends for name in names)
    return RankedFault(_under(problem, where if depends else []), goal, names, where, depends)


def cards_are(names: Sequence[str], verdict: str, scenario: Scenario, most: int = CARDS_NAMED) -> str:
    """Such as "Cancel and Plague are dead"."""
    titles = listed(list(map(scenario.title_of, names)), most)
    return f"{titles} {'is' if len(names) == 1 else 'are'} {verdict}"


def _under(problem: str, tables: Sequence[str]) -> str:
    return f"{problem}, under {listed(tables)}" if tables else problem


def _standing(faults: Sequence[Fault], goals: Sequence[str], card: str | None) -> tuple[str | None, bool]:
    """The origin of a fault, and whether it was made worse."""
    alike = [each for each in faults if each.goal in goals and each.card == card and each.origin != CURED]
    fault = max(alike, key=lambda each: each.is_harm, default=None)
    return (fault.origin, fault.worse) if fault else (None, False)


def _call_topics(parts: Parts, calls: Sequence[CallRow]) -> Iterator[Topic]:
    """Is the call fair? Of a menu, no one finding can say."""
    scenario, gaps = parts.scenario, parts.run.summary.caller_gaps
    if len(scenario.calls) > 1 or not gaps or not scenario.has("like seats"):
        return
    finding, own = fairness(gaps), gaps[0].score
    finding = replace(finding, detail=f"At a table of {parts.cards.policy} players only. {finding.detail}")
    scores = {row.players: row.caller_gaps[0].score for row in calls if row.call == scenario.calls[0].text}
    by_size = {}
    for players, score in (scores | {scenario.players: own}).items():
        found = differences.verdict(score, CALL_MARGIN)
        holds = None if found == differences.UNDECIDED else found == differences.verdict(own, CALL_MARGIN)
        by_size[players] = AtSize(score, holds)
    yield Topic(finding, Headline(finding.headline, {parts.cards.policy: own}, False, CALLER_GAP)).at_sizes(
        by_size
    )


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
    by_size = {cell.players: cell.tied for cell in usual.cells if cell.accuracy == usual.accuracy}
    topic = Topic(finding, Headline(finding.headline, by_table, depends, "mrface_tied"))
    return topic.at_sizes(figure_by_size(by_size, usual.players), "Much the same")
