"""The document of `rebalance`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from faceeater.analysis.compare.editions import side_effects_block, worth_blocks
from faceeater.analysis.findings import layout
from faceeater.analysis.findings.edits import edits_table, in_brief
from faceeater.analysis.findings.finding import NOTABLE, URGENT, Question
from faceeater.analysis.findings.steps import Doubt, next_steps, not_settled, scenario_offer, unsettled
from faceeater.analysis.findings.titles import titled, with_titled_measures
from faceeater.analysis.findings.words import counted, in_passing, listed, sentence
from faceeater.analysis.goals.readings import by_goal, overall
from faceeater.analysis.impact.document import WORTH
from faceeater.analysis.rebalance.confirming import TargetRow
from faceeater.analysis.rebalance.panel import DEFAULT_GAMES
from faceeater.analysis.rebalance.summary import REBALANCED_FILE, RebalanceSummary
from faceeater.analysis.results.reproduce import Line, shell_command
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Finding, Offer, Points, Section, Step
from faceeater.reports.tables import Cell, Table, estimate_cell
from faceeater.simcore.game.table_sizes import sizes_text
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import MET, MISSED, SUBJECTS, UNDECIDED, WORST_FIRST
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

_WITH_EDITS = {MET: "that does what you asked", UNDECIDED: "that may be enough", MISSED: "that is not enough"}
_WITHOUT_EDITS = {
    MET: "Nothing needs to change for what you asked",
    UNDECIDED: "Too few games to say whether anything needs to change",
    MISSED: "No edit was found that does what you asked",
}


def rebalance_document(data: RebalanceSummary) -> Document:
    """A search for small edits."""
    edition = load_scenario(data.rebalanced_scenario)
    data = structs.replace(titled(data, edition), targets=_named(data.targets, edition))
    method = (
        f"A search flatters what it picks, so these figures come from deals that it never saw (seed "
        f"{data.confirming_seed}). It tried {counted(data.search.scenarios, 'edited game')}. {data.judged}"
    )
    sections = [
        next_steps(*_next(data)),
        Section("Goals", "And the game's goals as a whole?", _goals(data), detail=True),
        Section("Side effects", "What else changes?", _effects(data), detail=True),
        Section("Targets", "Each target, and what each edit is for", _targets(data), appendix=True),
        layout.method(data, method, variants=[edition]),
    ]
    question, games = "Which small changes meet the goals?", f"{data.confirming_games} to confirm"
    facts = {"Policy": _policies(data)} if data.policies else {}
    if len(sizes := sorted(data.scenario.sizes)) > 1:
        facts["Players"] = sizes_text(sizes)
    document = layout.document(data, "rebalancing", question, sections, games, **facts)
    answer = Section("Answer", _title(data, edition), _answer(data, edition))
    document = replace(document, opening=[answer], leading=0, unsettled=_unsettled(data))
    return with_titled_measures(document, edition)


def _unsettled(data: RebalanceSummary) -> Step | None:
    doubts = [
        Doubt.about(
            f"the target for {in_passing(row.label)}", row.after, *filter(None, (row.least, row.most))
        )
        for row in data.targets
        if row.verdict == UNDECIDED
    ]
    if not (doubts and data.edits and data.games >= DEFAULT_GAMES):
        return unsettled(data, doubts, data.games)
    # What a full search leaves open lies near its line. An edit settles that sooner than games would.
    games = 2 * data.games
    return Step(
        f"{not_settled(doubts)} Search on from the edited scenario, and raise --games from {data.games:,} "
        f"to {games:,}:",
        Line.read(data.command).on_file(REBALANCED_FILE).written(games=games, seed=None),
        needs=Offer("", REBALANCED_FILE, data.rebalanced, []),
    )


def _named(targets: Sequence[TargetRow], edition: Scenario) -> list[TargetRow]:
    """A target for the cards that may change is about one card, if that is the strongest and the weakest."""
    limited = [row for row in targets if row.target in SUBJECTS and row.label != SUBJECTS[row.target].label]
    cards = {card for row in limited for card in (row.before_card, row.after_card)}
    if len(limited) < 2 or len(cards) > 1 or not (card := cards.pop()):
        return list(targets)
    label = f"Worth of {edition.title_of(card)}"
    return [structs.replace(row, label=label) if row in limited else row for row in targets]


def _title(data: RebalanceSummary, edition: Scenario) -> str:
    verdict = min((row.verdict for row in data.targets), key=WORST_FIRST.index, default=MET)
    if not (changes := data.changes()):
        return _WITHOUT_EDITS[verdict]
    harm = ", but harms another goal" if verdict == MET and not data.met else ""
    return f"Change {in_brief(changes, edition)}: {_WITH_EDITS[verdict]}{harm}"


def _answer(data: RebalanceSummary, edition: Scenario) -> Iterator[Block]:
    """The edits, how they do, and what they were not for."""
    yield edits_table(data.changes(), scenario=edition)
    alike = {row.label: [each for each in data.targets if each.label == row.label] for row in data.targets}
    yield Points(
        "The targets of this search",
        [
            f"{label}, {'; '.join(f'{row.limit}: {row.verdict}' for row in rows)}. {rows[0].readings}"
            for label, rows in alike.items()
        ],
    )
    if not data.met:
        yield data.outcome
    only = " only: no other kind of player was tried" if len(data.policies) == 1 else ""
    if data.policies:
        yield f"These figures are from fresh deals, among {_policies(data)} players{only}."
    sought = {row.target for row in data.targets if row.verdict != MET}
    others = [
        in_passing(SUBJECTS[key].label) + (f" ({rows[0].card})" if rows[0].card else "")
        for key, rows in by_goal(data.goals).items()
        if overall(rows) == MISSED and key not in sought
    ]
    if others:
        goals = f"{counted(len(others), 'goal')}: {'; '.join(others)}"
        yield f"Beyond those targets, the game still misses {goals}."


def _policies(data: RebalanceSummary) -> str:
    is_by_size = len(data.scenario.sizes) > 1
    return listed(
        list(dict.fromkeys(t.rpartition(" at ")[0] if is_by_size else t for t in data.policies)), 30
    )


def _next(data: RebalanceSummary) -> Iterator[Block]:
    if not data.edits:
        yield Offer("The scenario is unchanged.", REBALANCED_FILE, data.rebalanced, [])
        return
    yield scenario_offer(
        "This is your scenario with the edits made. Read each changed card as a player would.",
        REBALANCED_FILE,
        data.rebalanced,
        Step("To set it against the printed game:", shell_command("compare", None, REBALANCED_FILE)),
        Step(
            "To weigh its cards again, under every kind of player:",
            shell_command("impact", None, REBALANCED_FILE, quick=True),
        ),
        Step(
            "To print the changed cards and the rules:",
            shell_command("kit", None, REBALANCED_FILE, changed=True, out="kit"),
        ),
    )


def reasons_table(data: RebalanceSummary) -> Table:
    """The goal that each edit serves."""
    edition = load_scenario(data.rebalanced_scenario)
    rows: list[list[Cell | str]] = [
        [
            _in_words(each.subject, edition),
            each.goal,
            each.table,
            *(
                estimate_cell(at, percent=each.percent, signed=each.signed)
                for at in (each.before, each.after)
            ),
        ]
        for each in data.reasons
    ]
    note = "“Without it” is the same edition with that one card or rule as it was."
    headings = ["Edit", "Goal that it serves", "Where it matters most", "Without it", "With it"]
    return Table("reasons", "What each edit is for", headings, rows, note, folded=False)


def _in_words(dotted: str, edition: Scenario) -> str:
    table, _, name = dotted.partition(".")
    return (
        edition.title_of(name)
        if table in ("cards", "house_rules")
        else sentence((name or table).replace("_", " "))
    )


def _goals(data: RebalanceSummary) -> Iterator[Block]:
    if data.goals_before and data.edits:
        yield layout.goals_before_and_after(data.goals_before, data.goals)
    else:
        yield from layout.goal_tables(data.goals)[:1]


def _effects(data: RebalanceSummary) -> Iterator[Block]:
    if data.edits and data.cards:
        how = WORTH if data.cards[0].worth else "What a card adds when played, or else when dealt."
        yield from worth_blocks(data.card_changes(), f"{how} These are of the scenario's own table.")
    if data.edits and data.side_effects is not None:
        yield side_effects_block(data.side_effects)
    sides = {
        when: {key: getattr(row, when) for key, row in data.measures.items()} for when in ("before", "after")
    }
    yield layout.measures_table({sentence(when): measures for when, measures in sides.items()})


def _targets(data: RebalanceSummary) -> Iterator[Block]:
    yield from map(target_figure, data.targets)
    yield reasons_table(data)
    if data.targets:
        yield _each_table(data.targets)
    yield from layout.goal_tables(data.goals)[1:]


def _each_table(targets: Sequence[TargetRow]) -> Table:
    rows: list[list[Cell | str]] = [
        [
            f"{row.label}, {row.limit}",
            name,
            estimate_cell(at.before, percent=row.percent, signed=row.signed),
            at.before_card or "",
            estimate_cell(at.after, percent=row.percent, signed=row.signed),
            at.after_card or "",
            at.verdict,
        ]
        for row in targets
        for name, at in row.by_table.items()
    ]
    headings = ["Target", "Table", "Before", "Card before", "After", "Card after", "Verdict"]
    shown = [place for place in range(len(headings)) if any(row[place] for row in rows)]
    rows = [[row[place] for place in shown] for row in rows]
    return Table(
        "tables", "Each target at each table", [headings[place] for place in shown], rows, folded=False
    )


def target_figure(row: TargetRow) -> Figure:
    """A target before and after, at each table."""
    rows = [Row("Before", row.before), Row("After", row.after)]
    if len(row.by_table) > 1:
        rows = [
            each
            for table, at in row.by_table.items()
            for each in (Row(table, at.before, "Before"), Row(table, at.after, "After"))
        ]
    unit = ", as a share of a fair chance" if row.relative == "times" else " (pp)" if row.signed else ""
    chart = Dots(
        rows, row.label.partition(",")[0] + unit if row.percent else row.label, row.percent, signed=row.signed
    )
    if row.least is not None and row.most is not None:
        chart = replace(chart, band=(row.least, row.most, "The target"))
    else:
        limit = (row.least or 0, "At least this") if row.most is None else (row.most, "At most this")
        chart = replace(chart, reference=limit)
    caption = (
        "A target is met when the whole range is within it. Clear cases get fewer games, and close ones "
        "more; the ranges allow for that, so each is wider than a 95% range alone."
    )
    return Figure(_finding(row), chart, caption)


def _finding(row: TargetRow) -> Finding:
    """Was a target met?"""
    unit = MEASURES[row.target].noun if row.target in MEASURES else "" if row.percent else "points"
    question = Question(
        f"target-{row.target.replace('_', '-')}",
        f"whether the target is met: {row.label[0].lower()}{row.label[1:]}",
        row.after,
        unit,
    )
    detail = row.readings
    if row.verdict not in (MET, MISSED):
        return question.unanswered(detail)
    headline, tables = f"{row.label}, {row.limit}: the target is {row.verdict}", len(row.by_table)
    if tables > 1:
        where = [name for name, stood in row.by_table.items() if stood.verdict == row.verdict]
        headline += f" at all {tables} tables" if len(where) == tables else f" under {listed(where)}"
    return question.answer(headline, detail, URGENT if row.verdict == MISSED else NOTABLE + 0.6)
