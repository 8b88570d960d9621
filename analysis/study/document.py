"""The document of the whole study."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from msgspec.structs import asdict

from faceeater.analysis.compare.document import rulings
from faceeater.analysis.compare.editions import side_effects_block
from faceeater.analysis.compare.summary import SideEffect
from faceeater.analysis.findings import layout
from faceeater.analysis.findings.words import counted, listed
from faceeater.analysis.goals.readings import Measured, read_goals
from faceeater.analysis.impact import document as cards
from faceeater.analysis.mrface import document as mrface
from faceeater.analysis.rebalance.document import target_figure
from faceeater.analysis.simulate.document import games_to_read
from faceeater.analysis.simulate.notable import notable_games
from faceeater.analysis.strategy.ranking.document import skill_blocks
from faceeater.analysis.study import findings as found
from faceeater.analysis.study.calls_section import calls_section
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import StudySummary
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import (
    Block,
    Document,
    Figure,
    Finding,
    Heading,
    Listing,
    Points,
    Section,
    Terms,
)
from faceeater.reports.tables import Cell, Table, count_cell, estimate_cell
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.changes import Change
from faceeater.simcore.scenario.goals import MET, MISSED, UNDECIDED
from faceeater.simcore.scenario.scenario import Scenario

SIDE_EFFECTS_SAID = 3
_METHOD = (
    "A program played every game in full, with all the cards and their answers. Wherever two versions are "
    "compared they get the same deals, so that luck in the deal cancels out."
)
_ENOUGH = {
    MET: "That meets its goal.",
    MISSED: "That still misses its goal.",
    UNDECIDED: "Whether that is enough to meet its goal is undecided.",
}
_LADDER = "The classic styles of play and your own. The panel's other players are not ranked here."
_EXPERIMENTS = {
    "games": "The game as it is, and each card as dealt, at each table",
    "worth": "Each card's worth, at each table",
    "cards": "Each card that may be too strong, with one seat forbidden to play it",
    "panel_cards": "The same, at each other table of the panel",
    "calls": "Each call at each table size",
    "panel_calls": "The same, at each other table of the panel",
    "limit": "A call with and without its limit, at each table size",
    "policies": "Each pairing of policies",
    "rulings": "Each other ruling, on the same deals",
    "checks": "The findings again, under each other policy and ruling",
    "advice": "Each edit that was offered, again on fresh deals",
    "mrface": "Mr. Face at each table size and accuracy",
}


def study_document(data: StudySummary, parts: Parts) -> Document:
    """The answer and what to change, and then all that they rest on."""
    impact, faces, members = parts.cards, parts.guessers["independent"], parts.members
    rests_on = [*_checks(data), *rulings(members["rulings"].summary, folded=True)]
    skill = [_LADDER, *skill_blocks(members["policies"].summary)]
    ties = [*mrface.endings(faces), *mrface.house_rules(faces)]
    sections = [
        cards.verdict_section(impact, detail=True),
        *cards.detail_sections(impact, detail=True),
        cards.each_card(impact),
        calls_section(data, parts),
        *parts.play_sections,
        Section("Skill", "Does skill pay?", skill, detail=True),
        Section(
            "What it rests on", "Which findings depend on the policy, or on a ruling?", rests_on, detail=True
        ),
        Section("Mr. Face", "How often does Mr. Face need its tie-break?", ties, detail=True),
        games_to_read(notable_games(parts.run.plan, parts.run.sums, parts.run.tables)),
        _method(data, parts),
    ]
    facts = {
        "Players": listed([str(size) for size in data.scenario.sizes], 5),
        "Policy": listed(list(parts.runs), 9),
    }
    opening = [Section("Answer", data.answer.title if data.answer else "The goals", _answer(data, parts))]
    if advice := list(_what_to_change(data)):
        opening.append(Section("What to change", "What to change", advice))
    return replace(
        layout.document(data, "balance study", "Is the game balanced?", [], f"{data.games:,}", **facts),
        notices=data.notes,
        opening=opening,
        findings=[Finding(**asdict(each), settled=True) for each in data.findings],
        sections=sections,
        page=data.page,
    )


def _answer(data: StudySummary, parts: Parts) -> Iterator[Block]:
    if data.answer:
        points = {"At every table": data.answer.faults, "At some tables": data.answer.faults_at_some_tables}
        yield from (Points(label, each) for label, each in points.items() if each)
    steps = {}
    if data.advice:
        first = data.advice[0]
        edits = " ".join(f"{each.name}: {each.new or 'It goes.'}" for each in first.changes)
        steps["Change first"] = f"{edits} {_ENOUGH[first.target.verdict]}"
    if data.call_choices:
        steps["What to call"] = found.calls_in_brief(data)
    yield from (Terms(steps), *layout.goal_tables(parts.goals))


def _what_to_change(data: StudySummary) -> Iterator[Block]:
    if data.advice:
        yield (
            "For each main fault, the best single edit that was tried. Its figures are from deals of its "
            "own, so they differ a little from those below. Each edit was tried alone: faceeater rebalance "
            "looks for edits that work together."
        )
    for number, advice in enumerate(data.advice, 1):
        yield Heading(f"{number}. {advice.problem}")
        yield from map(_old_and_new, advice.changes)
        yield Listing("To try it, add this to a scenario file:", advice.toml.strip())
        yield target_figure(advice.target, f"advice-{number}")
        if largest := advice.side_effects[:SIDE_EFFECTS_SAID]:
            yield Points("Its largest side effects", list(map(_said, largest)))
        yield side_effects_block(advice.side_effects, f"advice-{number}-side-effects", folded=True)
        if brought := list(new_faults(advice.side_effects, data.scenario)):
            yield Points("Beware: it brings a fault of its own", brought)
    if data.without_advice:
        yield Points("In these games, no single edit surely helped with", data.without_advice)
    faults = len(data.answer.faults + data.answer.faults_at_some_tables) if data.answer else 0
    if others := faults - len(data.advice) - len(data.without_advice):
        yield f"No edit was looked for against {counted(others, 'lesser fault')}."


def new_faults(effects: Sequence[SideEffect], scenario: Scenario) -> Iterator[str]:
    """The side effects of an edit that miss a goal which the game did not miss before."""
    sides = ({effect.measure: getattr(effect, when) for effect in effects} for when in ("before", "after"))
    for before, after in zip(
        *(read_goals(scenario.goals, [Measured(scenario, side)]) for side in sides), strict=True
    ):
        if after.status == MISSED != before.status:
            measure = MEASURES[after.goal]
            yield f"{measure.label}: {measure.text(after.reading)}, where the goal is {after.limit}."


def _old_and_new(change: Change) -> Terms:
    texts = {f"{change.name}, now": change.old, f"{change.name}, changed": change.new or "It goes."}
    return Terms({label: text for label, text in texts.items() if text})


def _said(effect: SideEffect) -> str:
    measure = MEASURES[effect.measure]
    return f"{measure.label}: {measure.text(effect.difference.simultaneous, change=True, brief=True)}"


def _method(data: StudySummary, parts: Parts) -> Section:
    sizes = Table(
        "experiments",
        "The experiments",
        ["Experiment", "Games"],
        [[label, count_cell(data.sizes[part])] for part, label in _EXPERIMENTS.items() if part in data.sizes],
        "Calls and limits are tried with the first seat's policy in every seat.",
    )
    measures = layout.measures_table({name: games.measures for name, games in parts.runs.items()})
    return layout.method(data, _METHOD, sizes, measures, *cards.meanings(parts.cards))


def _checks(data: StudySummary) -> list[Block]:
    if not data.checks:
        return []
    rows: list[Row] = []
    table: list[list[Cell | str]] = []
    for check in data.checks:
        cell = partial(estimate_cell, percent=True, signed=check.signed)
        claim = check.claim or f"{check.topic}: not yet known"
        table.append([claim, ", ".join(found.overturned_by(check)) or "nothing", cell(check.as_played)])
        for changed in ("policy", "ruling"):
            trial = found.furthest(check, changed)
            table[-1] += [found.in_words(trial) if trial else "", cell(trial)]
            if trial:
                rows.append(Row(check.topic, trial.change, f"Another {changed}"))
    caption = (
        "The number behind each finding was measured again under four classic policies and every other "
        "ruling, starting from the study's own table. These changes move it most; the table names them."
    )
    chart = Dots(rows, "Change from the game as played (pp)", percent=True, signed=True)
    headings = [
        "Finding",
        "Overturned by",
        "As played",
        "Policy",
        "With that policy",
        "Ruling",
        "With that ruling",
    ]
    return [
        Figure(found.sturdiness(data), chart, caption),
        Table("checks", "Each finding, tested again", headings, table),
    ]
