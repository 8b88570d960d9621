"""The page for the whole study."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from faceeater.analysis.compare import SideEffect
from faceeater.analysis.findings.finding import LEAST_GAMES
from faceeater.analysis.findings.words import counted, listed
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.rebalance import Advice
from faceeater.analysis.study import (
    Across,
    Study,
    StudySummary,
    all_across,
    headlines,
    new_faults,
    overall_answer,
)
from faceeater.analysis.study import findings as found
from faceeater.reports.charts import Dots, Row
from faceeater.reports.page import Block, Figure, Heading, Listing, Page, Points, Section, Terms
from faceeater.reports.pages import (
    calls,
    cards,
    changes,
    common,
    editions,
    feel,
    mrface,
    panel,
    policies,
    run,
)
from faceeater.reports.tables import Cell, Table, count_cell, estimate_cell
from faceeater.simcore.scenario import Change

SIDE_EFFECTS_SAID = 3
_METHOD = (
    "A program played every game in full, with all the cards and their answers. Wherever two versions are "
    "compared they get the same deals, so that luck in the deal cancels out."
)
_LADDER = "The classic styles of play and your own. The panel's other players are not ranked here."
_PLAYERS = {
    "learned": "taught itself by self-play, and plays to win.",
    "balanced": "follows sensible rules of thumb, and attacks the leader.",
    "scatter": "plays as balanced does, but attacks at random.",
    "casual": "slips often, and takes revenge.",
}
_EXPERIMENTS = {
    "games": "The game as it is, and each card as dealt, at each table",
    "cards": "Each card, with one seat forbidden to play it",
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


def page(study: Study) -> Page:
    """The report on a study."""
    data, games, impact, faces = study.summary, study.run.summary, study.impact.summary, study.mrface.summary
    measured = all_across(study)
    across, own = panel.figures(study, measured), impact.policy
    troubles = [
        each.finding.figure for each in measured if each.measure in ("stalled", "lock_outs") and each.faults
    ]
    rests_on = [*_checks(data), *changes.rulings(study.rulings.summary)]
    sections = [
        Section("Cards", "Which cards are too strong, and which dead?", _cards(study, across)),
        cards.each_card(impact),
        calls.section(study),
        *(panel.merged(each, across, own, "lost-turns") for each in feel.section(games)),
        panel.merged(run.rounds(study.run), across, own, *troubles),
        *(
            panel.merged(each, across, own)
            for each in (run.seats(games), run.scores(study.run), run.comebacks(games))
        ),
        Section("Skill", "Does skill pay?", [_LADDER, *policies.skill(study.tournament.summary)]),
        Section("What it rests on", "Which findings depend on the policy, or on a ruling?", rests_on),
        Section(
            "Mr. Face",
            "How often does Mr. Face need its tie-break?",
            [*mrface.endings(faces), *mrface.house_rules(faces)],
        ),
        run.games_to_read(study.run),
        _method(study),
    ]
    return Page(
        "FaceEater balance study",
        common.title(data, "Is the game balanced?"),
        common.facts(data, f"{data.games:,}", ", ".join(study.runs) if len(study.runs) > 1 else None),
        [each.finding for each in headlines(study)],
        sections,
        data.notes,
        opening=[_answer(study, measured), *_what_to_change(data)],
    )


def _answer(study: Study, measured: Sequence[Across]) -> Section:
    data, tables = study.summary, list(study.runs)
    answer = overall_answer(measured, tables)
    steps = {}
    if data.advice:
        steps["Change first"] = " ".join(f"{each.name}: {each.new}" for each in data.advice[0].changes)
    if data.call_choices:
        steps["What to call"] = found.calls_in_brief(data)
    if data.answer is None:
        steps["One table only"] = "Run this study again to measure other players, and for advice."
    points = {
        "At every table" if len(tables) > 1 else "Faults": answer.faults,
        "At some tables": answer.faults_at_some_tables,
    }
    blocks: list[Block] = [
        f"Measured at tables of {listed(tables, 5)} players.",
        *(Points(label, each) for label, each in points.items() if each),
        Terms(steps),
    ]
    return Section("Answer", answer.title, blocks)


def _what_to_change(data: StudySummary) -> list[Section]:
    blocks: list[Block] = []
    if data.advice:
        blocks.append(
            "For each main fault, the best single edit that was tried. Its figures are from deals of its "
            "own, so they differ a little from those below. Each edit was tried alone: faceeater rebalance "
            "looks for edits that work together."
        )
    for number, advice in enumerate(data.advice, 1):
        blocks += [Heading(f"{number}. {advice.problem}"), *_advice(advice, f"advice-{number}")]
        if faults_brought := new_faults(advice.side_effects, data.scenario):
            blocks.append(Points("Beware: it brings a fault of its own", faults_brought))
    if data.without_advice:
        blocks.append(Points("In these games, no single edit surely helped with", data.without_advice))
    faults = len(data.answer.faults + data.answer.faults_at_some_tables) if data.answer else 0
    if others := faults - len(data.advice) - len(data.without_advice):
        blocks.append(f"No edit was looked for against {counted(others, 'lesser fault')}.")
    return [Section("What to change", "What to change", blocks)] if blocks else []


def _advice(advice: Advice, name: str) -> list[Block]:
    """One edit: its words, the lines to paste, what it does at each table, and what else it does."""
    blocks: list[Block] = [
        *map(_old_and_new, advice.changes),
        Listing("To try it, add this to a scenario file:", advice.toml.strip()),
        editions.target_figure(advice.target, name),
    ]
    if not advice.side_effects:
        return [*blocks, editions.NO_SIDE_EFFECTS]
    largest = Points("Its largest side effects", list(map(_said, advice.side_effects[:SIDE_EFFECTS_SAID])))
    table = editions.side_effects_table(advice.side_effects, f"{name}-side-effects")
    return [*blocks, largest, replace(table, folded=True)]


def _old_and_new(change: Change) -> Terms:
    texts = {f"{change.name}, now": change.old, f"{change.name}, changed": change.new or "It goes."}
    return Terms({label: text for label, text in texts.items() if text})


def _said(effect: SideEffect) -> str:
    measure = MEASURES[effect.measure]
    return f"{measure.label}: {measure.text(effect.difference.simultaneous, change=True, brief=True)}"


def _cards(study: Study, across: Mapping[str, Figure]) -> list[Block]:
    impact = study.impact.summary
    blocks: list[Block] = [across[name] for name in ("cards", "weak-cards") if name in across]
    if impact.also_under:
        blocks.append(cards.worth_by_table(impact))
    for block in [*cards.worth(impact), *cards.use(impact)]:
        if not isinstance(block, Figure):
            blocks.append(block)
        elif block.name == "cards":
            title = f"Every card, ranked at a table of {impact.policy} players"
            title = title if block.finding.games >= LEAST_GAMES else block.finding.headline
            blocks.append(
                replace(block, finding=replace(block.finding, figure="ranking", headline=title, detail=""))
            )
        elif block.name not in across:
            blocks.append(panel.at_one_table(block, impact.policy))
    return blocks


def _method(study: Study) -> Section:
    data = study.summary
    sizes = Table(
        "experiments",
        "The experiments",
        ["Experiment", "Games"],
        [[label, count_cell(data.sizes[part])] for part, label in _EXPERIMENTS.items() if part in data.sizes],
        "Calls and limits are tried with the first seat's policy in every seat.",
    )
    players = {name: f"It {_PLAYERS[name]}" for name in study.runs if name in _PLAYERS}
    panel_terms: list[Block] = [Heading("The players"), Terms(players)] if players else []
    return common.method(
        data,
        _METHOD,
        sizes,
        common.measures_table({name: games.measures for name, games in study.runs.items()}),
        *panel_terms,
        *cards.steps(study.impact.summary),
    )


def _checks(data: StudySummary) -> list[Block]:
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
