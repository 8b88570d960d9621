"""What every document shares: the facts at its head, the goals, and the method at its foot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from faceeater.analysis.findings.edits import in_brief, own_changes
from faceeater.analysis.findings.finding import headlines
from faceeater.analysis.findings.players import who_played
from faceeater.analysis.findings.words import in_passing, listed, word
from faceeater.analysis.goals.readings import GoalReading, by_goal, overall, table_name
from faceeater.analysis.results.result import Played
from faceeater.reports.document import Block, Document, Figure, Finding, Heading, Listing, Section, Terms
from faceeater.reports.tables import Cell, Table, estimate_cell, measure_cell
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.measures.measure import Measure
from faceeater.simcore.scenario.goals import MET, SUBJECTS, WORST_FIRST
from faceeater.simcore.scenario.policy import DEFAULT_POLICY
from faceeater.simcore.scenario.scenario import DEFAULT_NAME, Scenario
from faceeater.simcore.stats.estimates import Estimate

READING = {
    "Ranges": "Each number comes from a sample of games, so it has a range: in brackets, beneath it, or as "
    "a line through a dot. These are 95% intervals: 19 in 20 hold the true value. Four times the games make "
    "a range half as wide.",
    "pp": "Percentage points. From 25% to 30% is +5 pp.",
    "Win share": "Games won, over all games. A tie splits the win, and a void game gives nobody a share.",
    "Many questions at once": "Among dozens of cards or variants, some would stand out by luck alone. "
    "Verdicts therefore use wider ranges, which all hold together 19 times in 20.",
}
_GOALS_NOTE = (
    "A goal is met or missed only if its whole range says so. The ranges are widened to hold for all the "
    "goals at once. A scenario's [goals] table moves the lines."
)


def document(
    played: Played, kind: str, question: str, sections: Sequence[Section], games: str, **facts: str
) -> Document:
    """One about a FaceEater scenario. The weightiest findings of its figures open it."""
    name, facts = played.scenario.name, facts_of(played, games, **facts)
    return Document(
        question if name == DEFAULT_NAME or name in question else f"{name}: {in_passing(question)}",
        sections,
        f"FaceEater {kind}",
        facts,
        played.notices(),
        findings=findings_in(sections),
        command=played.command,
        players=who_played([facts["Policy"], facts.get("Against", "")]),
    )


def followed_by(document: Document, *sections: Section) -> Document:
    """With more sections, whose findings do not open it, and which are not made unless they are shown."""
    return replace(document, sections=[*document.sections, *sections])


def answer(finding: Finding, *blocks: Block) -> Section:
    """The section that opens a document with one finding."""
    return Section("Answer", finding.headline, [f"{finding.detail} {finding.certainty}".strip(), *blocks])


def findings_in(sections: Iterable[Section]) -> list[Finding]:
    """The findings that open a document, picked from the titles of its figures."""
    return headlines(b.finding for section in sections for b in section.blocks if isinstance(b, Figure))


def facts_of(played: Played, games: str, **more: str) -> dict[str, str]:
    """Who played what, and how often."""
    scenario = played.scenario
    seated = [each.name for each in scenario.policies]
    facts = {
        "Changes": in_brief(own_changes(scenario), scenario),
        "Players": str(scenario.players),
        "Call" if len(scenario.calls) == 1 else "Calls": " or ".join(f"“{c.text}”" for c in scenario.calls),
        "Policy": ", ".join(seated[:1] if len(set(seated)) == 1 else seated),
        **more,
        "Games": games,
        "Seed": str(played.seed),
    }
    return {label: fact for label, fact in facts.items() if fact}


def at_one_table(figure: Figure, policy: str) -> Figure:
    """Saying whose table it is of, in a document where other figures are of several."""
    if not figure.finding.settled:
        return figure
    detail = f"At a table of {policy} players only. {figure.finding.detail}".strip()
    return replace(figure, finding=replace(figure.finding, detail=detail))


def goal_cell(row: GoalReading) -> Cell:
    """A goal's reading."""
    unit = SUBJECTS[row.goal].unit
    return estimate_cell(row.in_own_unit, percent=unit in ("share", "excess"), signed=unit == "excess")


def goal_tables(readings: Sequence[GoalReading], name: str = "goals") -> list[Block]:
    """Each goal as met, missed or undecided, with its worst reading; then every reading."""
    sizes = [row.players for row in readings]
    several = len({(row.policy, row.players) for row in readings}) > 1

    def cells(row: GoalReading, status: str) -> list[Cell | str]:
        where = [row.card, table_name(row.policy, row.players, sizes) if several else "", row.origin]
        return [SUBJECTS[row.goal].label, row.limit, status, goal_cell(row), ", ".join(filter(None, where))]

    headings = ["Goal", "Should be", "Status", "At worst" if several else "Reading", "Where"]
    goals = sorted(by_goal(readings).values(), key=lambda rows: WORST_FIRST.index(overall(rows)))
    worst = [cells(rows[0], overall(rows)) for rows in goals]
    if not any(row[-1] for row in worst):
        headings, worst = headings[:-1], [row[:-1] for row in worst]
    tables: list[Block] = [Table(name, "The goals", headings, worst, _GOALS_NOTE, folded=False)]
    if several and readings:
        every = [cells(row, row.status) for row in readings]
        tables.append(
            Table(f"every-{name}", "Each goal at each table", [*headings[:3], "Reading", "Where"], every)
        )
    return tables


def to_set_beside(rows: Sequence[GoalReading], other: GoalReading | None) -> GoalReading:
    """The worst of a goal's ranked readings; at the `other`'s table size, if it is met at them all."""
    alike = [row for row in rows if other and row.players == other.players and overall(rows) == MET]
    return (alike or rows)[0]


def goals_before_and_after(before: Sequence[GoalReading], after: Sequence[GoalReading]) -> Table:
    """Each goal at its worst table, in two games."""
    old, new = by_goal(before), by_goal(after)
    sizes = {row.players for row in after}

    def cells(row: GoalReading | None) -> list[Cell | str]:
        if not row:
            return ["n/a", ""]
        size = f"every size; shown at {row.players}" if row.status == MET else f"{row.players} players"
        status = f"{row.status} at {size}" if len(sizes) > 1 else row.status
        return [goal_cell(row), f"{status}, {row.card}" if row.card else status]

    rows = []
    for key, readings in (old | new).items():
        then = to_set_beside(old[key], readings[0]) if key in old else None
        now = to_set_beside(new[key], then) if key in new else None
        rows.append([SUBJECTS[key].label, (now or readings[0]).limit, *cells(then), *cells(now)])
    headings = ["Goal", "Should be", "Before", "Status before", "After", "Status after"]
    return Table("goals", "The goals", headings, rows, _GOALS_NOTE, folded=False)


def method(played: Played, *steps: Block, variants: Sequence[Scenario] = ()) -> Section:
    """How the result was made, and what it assumes. `variants` were played beside its own scenario."""
    return Section(
        "Method", "How this was measured", _method(played.scenario, steps, variants), appendix=True
    )


def _method(scenario: Scenario, steps: Sequence[Block], variants: Sequence[Scenario]) -> Iterator[Block]:
    used = {r.key: dict.fromkeys(each.rulings[r.key] for each in (scenario, *variants)) for r in RULINGS}
    changed = [r.question for r in RULINGS if scenario.rulings[r.key] != r.default]
    varied = [r.question for r in RULINGS if len(used[r.key]) > 1]
    where = " in the baseline" if varied else ""
    settled = (
        f"Not at the default{where}: {_quoted(changed)}" if changed else f"All are at their defaults{where}."
    )
    if varied:
        settled += f" Changed from there: {_quoted(varied)}"
    yield from (*steps, Heading("How to read the numbers"), Terms(READING), Heading("What it assumes"))
    yield (
        "The players are programs, each following a policy and seeing only what its seat may see. People "
        "bluff, bargain and bear grudges, and these do not. Treat a finding as a thing to watch for in a "
        "playtest."
    )
    yield f"The rulebook leaves some points open, and each is settled by a ruling. {settled}"
    rows = [
        [
            r.key,
            with_titles(r.question, scenario.cards),
            ", ".join(map(word, used[r.key])),
            ", ".join(map(word, r.values)),
        ]
        for r in RULINGS
    ]
    yield Table("rulings-used", "The rulings used", ["Ruling", "Question", "Used", "Choices"], rows)
    # Seats that carry weights of their own would fill pages. The command names them.
    bulky = any(policy.learns and not policy.is_preset for policy in scenario.policies)
    bare = scenario.changed({"games": None, "seed": None} | ({"policies": DEFAULT_POLICY} if bulky else {}))
    if text := bare.to_toml().strip():
        yield Listing("The scenario, without its policies:" if bulky else "The scenario, as a file:", text)


def _quoted(questions: Sequence[str]) -> str:
    return listed([f"“{question}”" for question in questions], 4) + ("." if len(questions) > 5 else "")


def measures_table(columns: Mapping[str, Mapping[str, Estimate]]) -> Table:
    """Every balance measure with its definition, and one column of values for each name in `columns`."""
    rows = [
        [
            measure.label,
            *(measure_cell(key, values.get(key)) for values in columns.values()),
            defined(measure),
        ]
        for key, measure in MEASURES.items()
        if any(key in values for values in columns.values())
    ]
    return Table("measures", "Every balance measure", ["Measure", *columns, "Meaning"], rows)


def axis_label(measure: Measure) -> str:
    """A measure's name, with its unit where the numbers on an axis do not show it."""
    return measure.label + {"excess": " (pp)", "points": " (points)", "score": " (points)"}.get(
        measure.unit, ""
    )


def defined(measure: Measure) -> str:
    """A measure's definition, naming other measures by their labels."""
    text = measure.definition
    for key, other in MEASURES.items():
        text = text.replace(f"`{key}`", f"“{other.label}”")
    return text
