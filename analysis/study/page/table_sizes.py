"""Each headline at each table size."""

from collections.abc import Iterator, Mapping

from faceeater.analysis.findings.measures import FAR_APART, RECORDS
from faceeater.analysis.findings.words import plain_share
from faceeater.analysis.goals.cards import DEAD, TOO_STRONG
from faceeater.analysis.goals.readings import by_goal, overall
from faceeater.analysis.study.headlines import CALLER_GAP, cards_are
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import AtSize, Headline, StudySummary
from faceeater.analysis.study.table_sizes import goal_by_size, size_range
from faceeater.reports.document import Section
from faceeater.reports.tables import Cell, Table, estimate_cell
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.scenario.goals import MET, MISSED, STRONGEST_POINTS, WEAKEST

MOST_CARDS = 4  # of one fault, that get a row of their own
_HOLDS = {True: "yes", False: "no", None: "undecided"}
_LABELS = {CALLER_GAP: "The call's fairness", "mrface_tied": "Mr. Face's tie-breaks"}


def sizes_section(data: StudySummary, parts: Parts) -> Section:
    """For a study that played several."""
    sizes = list(parts.by_size)
    rows = [
        [title, *(_cell(by_size.get(players), unit) for players in sizes)]
        for title, unit, by_size in _rows(data, parts)
    ]
    note = (
        "A fault or a goal is read at the table where it stands worst. A figure that has no goal is of "
        f"{parts.cards.policy} players, and holds if it is within {plain_share(FAR_APART)} of what it is at "
        f"{data.scenario.players}."
    )
    headings = ["Finding", *(f"{players} players" for players in sizes)]
    table = Table("headlines-by-size", "Each finding at each size", headings, rows, note, folded=False)
    return Section(
        "Table sizes", f"Does each finding hold at {size_range(sizes)} players?", [table], detail=True
    )


def _rows(data: StudySummary, parts: Parts) -> Iterator[tuple[str, str, Mapping[int, AtSize]]]:
    """A title, the unit of its number, and that number by size. A fault's worst cards stand apart."""
    for place, headline in enumerate(data.headlines):
        fault = data.faults[place] if place < len(data.faults) else None
        if headline.measure == CALLER_GAP:
            unit = "points"
        elif headline.measure:
            unit = RECORDS[headline.measure].unit if headline.measure in RECORDS else "share"
        else:
            unit = "points" if fault and fault.goal == STRONGEST_POINTS else "excess"
        if fault and fault.cards:
            verdict = DEAD if fault.goal == WEAKEST else TOO_STRONG
            for card in fault.cards[:MOST_CARDS]:
                by_size = goal_by_size(parts.by_size, data.scenario.goals, fault.goal, MISSED, card)
                yield cards_are([card], verdict, data.scenario), unit, by_size
        elif headline.by_players:
            yield _claim(headline, parts), unit, headline.by_players


def _claim(headline: Headline, parts: Parts) -> str:
    """What may hold at other sizes. A title's own number is of one size, so it is left out."""
    if not (key := headline.measure):
        return headline.title
    label = with_titles(RECORDS[key].label, parts.scenario.cards) if key in RECORDS else _LABELS[key]
    status = overall(rows) if (rows := by_goal(parts.goals).get(key)) else None
    if status in (MET, MISSED):
        return f"{label}: the goal is {status}"
    return f"{label}: much as at {parts.scenario.players} players"


def _cell(at: AtSize | None, unit: str) -> Cell:
    if not at:
        return Cell("n/a")
    cell = estimate_cell(at.reading, percent=unit in ("share", "excess"), signed=unit in ("excess", "points"))
    return cell._replace(text=f"{_HOLDS[at.holds]}: {cell.text}")
