"""Is a call fair? What calling does, told apart from what leading does.

Whoever ends a round calls the next, and is often the leader. Nobody leads in round 1, which therefore
shows calling alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from faceeater.analysis.findings.finding import NOTABLE, Question
from faceeater.analysis.findings.steps import Doubt
from faceeater.analysis.findings.words import amount, rough, sentence, share
from faceeater.analysis.tally.differences import EQUIVALENT, UNDECIDED, verdict
from faceeater.analysis.tally.positions import FIRST, LATER, CallerGap, Position, Standings
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Figure, Finding
from faceeater.reports.tables import Cell, Table, change_cell, estimate_cell, share_cell
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

MARGIN = MEASURES["round_score"].margin
MOST_DRAWN = 16
_ROUNDS = {FIRST: "Round 1", LATER: "Later rounds"}
_OUTCOMES = ["Score", "Sets down first", "Goes out", "Gets no turn"]
_CLEAN = (
    "Nobody leads in round 1, so it shows what calling does. Later the caller is whoever ended the last "
    "round, and so often the leader."
)
_WEIGHT = NOTABLE + 0.35  # after any goal that is missed


def call_blocks(
    positions: Sequence[Position], gaps: Sequence[CallerGap], scenario: Scenario
) -> Iterator[Block]:
    """One table's rounds, by position from the caller. Of a menu, the calls are set side by side."""
    by_call = {call: [gap for gap in gaps if gap.call == call] for call in (gap.call for gap in gaps)}
    if len(by_call) > 1 and scenario.has("like seats"):
        yield gaps_figure({sentence(call): rows for call, rows in by_call.items()}, "calls")
    elif len(by_call) == 1:
        rows = [Row(_place(at.position), at.score, _ROUNDS[at.rounds]) for at in positions]
        chart = Dots(rows, "A player's mean score in a round (lowest wins)")
        yield Figure(fairness(gaps, like_seats=scenario.has("like seats")), chart, _CLEAN)
    yield positions_table({"": positions})
    yield gaps_table(
        {sentence(call): rows for call, rows in by_call.items()}, "Call", folded=len(by_call) == 1
    )
    yield _standings_table(gaps)


def fairness(gaps: Sequence[CallerGap], *, like_seats: bool = True) -> Finding:
    """Is one call fair to those who do not call it? `gaps` are of its first rounds, and any later ones."""
    first, *later = gaps
    question = Question("positions", "whether the call is fair", first.score, "points")
    detail = f"In round 1, when nobody leads, the caller scores {_against_others(first.score)}."
    if not like_seats:
        return question.answer("These seats differ, so this run cannot show what calling does", detail)
    detail += f" Low scores win, and a call is fair if that is within {MARGIN:g} points."
    for gap in later:
        detail += f" In later rounds the caller scores {_against_others(gap.score)}."
        if gap.standings and gap.score.low > max(first.score.high, MARGIN) and _leading_costs(gap.standings):
            detail += f" {_leading(gap.standings)}"
    if (found := verdict(first.score, MARGIN)) == UNDECIDED:
        return question.unanswered(detail)
    if found == EQUIVALENT:
        return question.answer("The call is fair: it neither helps nor hurts its caller", detail, _WEIGHT)
    unfair = "is unfair" if first.score.size().low > MARGIN else "may be unfair"
    return question.answer(f"The call {unfair}: it {_effect(first.score)}", detail, _WEIGHT)


def call_doubts(gaps: Sequence[CallerGap], scenario: Scenario) -> list[Doubt]:
    """For a table with one call, whose fairness is open."""
    first = [gap.score for gap in gaps if gap.rounds == FIRST]
    if len(first) != 1 or not scenario.has("like seats"):
        return []
    # No number of games decides a gap that lies on the margin, so a narrow range is let pass.
    is_open = first[0].size().low <= MARGIN < first[0].size().high and first[0].half_width > MARGIN / 2
    return [Doubt.about("whether the call is fair", first[0], -MARGIN, MARGIN)] if is_open else []


def _effect(gap: Estimate) -> str:
    side = "favours" if gap.value < 0 else "works against"
    return f"{side} its caller, by {rough(gap.size(), percent=False)} points in round 1"


def _against_others(gap: Estimate) -> str:
    if gap.low <= 0 <= gap.high:
        return f"{amount(gap, signed=True)} points beside the others, which is no clear difference"
    return f"{amount(gap.size())} points {'less' if gap.value < 0 else 'more'} than the others"


def _leading_costs(scores: Standings) -> bool:
    return (
        scores.leading_caller.low > scores.trailing_caller.high
        and scores.leading_other.low > scores.trailing_other.high
    )


def _leading(scores: Standings) -> str:
    part = "Part of that" if scores.trailing_caller.low > scores.trailing_other.high else "That"
    return f"{part} is because {share(scores.caller_leads)} of those callers lead, and leaders score worse."


def gaps_figure(named: Mapping[str, Sequence[CallerGap]], what: str, name: str = "positions") -> Figure:
    """The caller's gap under several calls, sizes or editions. `what` they are is a plural noun."""
    first = {
        key: gap.score.widened(len(named))
        for key, gaps in named.items()
        for gap in gaps
        if gap.rounds == FIRST
    }
    ranked = sorted(first, key=lambda key: -first[key].size().low - first[key].size().rank / 1000)
    rows = [
        Row(key, gap.score, _ROUNDS[gap.rounds])
        for key in [*dict.fromkeys([*ranked, *named])][:MOST_DRAWN]
        for gap in named[key]
    ]
    band = (-MARGIN, MARGIN, "Too little to matter")
    chart = Dots(
        rows, "The caller's score less the others' (below 0 favours the caller)", signed=True, band=band
    )
    question = Question(name, f"whether calling is fair in these {what}", first[ranked[0]], "points")
    verdicts = {key: verdict(gap, MARGIN) for key, gap in first.items()}
    uneven = [key for key in ranked if verdicts[key] not in (EQUIVALENT, UNDECIDED)]
    detail = " ".join(
        f"{sentence(key)}: the caller of round 1 scores {_against_others(first[key])}."
        for key in dict.fromkeys([ranked[0], ranked[-1]])
    )
    if len(first) == 1:  # calls that come in order: only one is ever the first
        finding = replace(fairness(named[ranked[0]]), figure=name)
    elif uneven:
        among = f"all {len(first)}" if len(uneven) == len(first) else f"{len(uneven)} of the {len(first)}"
        headline = (
            f"Calling is shown to matter in {among} {what}: at worst a call {_effect(first[uneven[0]])}"
        )
        finding = question.answer(headline, detail, _WEIGHT)
    elif UNDECIDED in verdicts.values():
        finding = question.unanswered(detail)
    else:
        finding = question.answer(f"Calling is fair in all {len(first)} {what}", detail, _WEIGHT)
    return Figure(finding, chart, _CLEAN)


def _place(position: int) -> str:
    return f"{position} after the caller" if position else "The caller"


def positions_table(
    named: Mapping[str, Sequence[Position]], heading: str = "", name: str = "positions"
) -> Table:
    """Of one table; or with a `heading`, of several by name."""
    several_calls = len({at.call for positions in named.values() for at in positions}) > 1
    headings = [heading, "Call" if several_calls else "", "Rounds", "Position", *_OUTCOMES]
    rows: list[list[Cell | str]] = [
        [
            *(text for text, shown in zip([key, sentence(at.call)], headings, strict=False) if shown),
            _ROUNDS[at.rounds],
            _place(at.position),
            estimate_cell(at.score),
            *map(share_cell, (at.first_down, at.went_out, at.no_turn)),
        ]
        for key, positions in named.items()
        for at in positions
    ]
    title, folded = "A round, by position from its caller", several_calls or len(named) > 1
    return Table(name, title, list(filter(None, headings)), rows, folded=folded)


def gaps_table(
    named: Mapping[str, Sequence[CallerGap]], heading: str, name: str = "caller", *, folded: bool = False
) -> Table:
    """The caller against the others, under several calls, sizes or editions."""
    rows: list[list[Cell | str]] = [
        [
            key,
            _ROUNDS[gap.rounds],
            estimate_cell(gap.score, signed=True),
            *map(change_cell, (gap.first_down, gap.went_out, gap.no_turn)),
        ]
        for key, gaps in named.items()
        for gap in gaps
    ]
    title = "The caller, less the mean of the others"
    return Table(name, title, [heading, "Rounds", *_OUTCOMES], rows, folded=folded)


def _standings_table(gaps: Sequence[CallerGap]) -> Table:
    rows: list[list[Cell | str]] = [
        [
            sentence(gap.call),
            *map(estimate_cell, (at.leading_caller, at.leading_other, at.trailing_caller, at.trailing_other)),
            share_cell(at.caller_leads),
        ]
        for gap in gaps
        if (at := gap.standings)
    ]
    headings = ["Call", "Leads and calls", "Only leads", "Only calls", "Neither", "Callers who lead"]
    note = "A player's mean score in a round after the first, by how they stand as it begins."
    return Table("leading", "Calling and leading, told apart", headings, rows, note)
