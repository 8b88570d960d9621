"""The first screen: the verdict, the worst faults, the whole deck, and the edition."""

from collections import Counter
from collections.abc import Iterator

from faceeater.analysis.findings.finding import Question
from faceeater.analysis.findings.titles import titled
from faceeater.analysis.findings.words import listed
from faceeater.analysis.goals.cards import DEAD, TOO_STRONG, VERDICTS
from faceeater.analysis.goals.faults import NEW
from faceeater.analysis.impact.document import MARKS
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.analysis.study.page.edition import edition_in_brief
from faceeater.analysis.study.page.own_changes import changes_in_brief
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import RankedFault, StudySummary
from faceeater.analysis.study.table_sizes import size_range
from faceeater.reports.charts.dots import Row
from faceeater.reports.charts.profile import Profile
from faceeater.reports.document import Block, Figure, Points, Section
from faceeater.simcore.game.call_words import spell

WORST_SHOWN = 3


def answer_section(data: StudySummary, parts: Parts) -> Section:
    """A study that holds no verdict has its goals further down."""
    title = data.answer.title if data.answer else "The answer"
    return Section("Answer", title, _answer(data, parts))


def _answer(data: StudySummary, parts: Parts) -> Iterator[Block]:
    if in_brief := changes_in_brief(data, parts):
        yield in_brief
    if data.faults:
        label = f"The worst {spell(WORST_SHOWN)}" if len(data.faults) > WORST_SHOWN else ""
        yield Points(label, [_in_a_line(fault, parts) for fault in data.faults[:WORST_SHOWN]])
    yield from edition_in_brief(data, parts)
    if parts.cards.verdicts:
        yield _deck(titled(parts.cards, data.scenario))


def _in_a_line(fault: RankedFault, parts: Parts) -> str:
    sizes = ""
    if len(parts.by_size) > 1 and fault.players:
        whose = f"{parts.scenario.title_of(fault.cards[0])}: " if len(fault.cards) > 1 else ""
        sizes = f" ({whose}a fault at {size_range(fault.players)} players)"
    origin = f"{_origin(fault)}: " if fault.origin else ""
    return f"{origin}{fault.problem}{sizes}"


def _origin(fault: RankedFault) -> str:
    if fault.origin == NEW:
        return "Brought in"
    return "Made worse" if fault.worse else "Inherited"


def _deck(cards: ImpactSummary) -> Figure:
    """Across sizes, only shares of a fair chance can be set on one scale."""
    is_one_size, size = len(cards.sizes) == 1, cards.scenario.players
    rows = [
        Row(name, each.worth if is_one_size else each.worth.scaled(each.players), each.verdict)
        for name, each in cards.verdicts.items()
    ]
    lines, scale = cards.lines[size], 1 if is_one_size else size
    band = None
    if lines.dead is not None and lines.strong is not None:
        band = lines.dead * scale, lines.strong * scale, "the goal"
    chart = Profile(
        rows,
        "Worth (pp)" if is_one_size else "Worth (% of a fair chance)",
        percent=True,
        signed=True,
        band=band,
        marks=MARKS,
        stressed=list(cards.designed) or [*cards.with_verdict(TOO_STRONG), *cards.with_verdict(DEAD)],
    )
    counts = Counter(row.group for row in rows)
    headline = "The cards: " + listed([f"{counts[each]} {each}" for each in VERDICTS if counts[each]], 5)
    finding = Question("deck", "what each card is worth", rows[0].estimate).answer(headline, "")
    caption = (
        "Worth is what drawing a card adds to the chance of winning, in percentage points (pp), among the "
        "players who use it best."
    )
    return Figure(finding, chart, f"{caption} Your cards are in bold." if cards.designed else caption)
