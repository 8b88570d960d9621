"""The study's edits: as one scenario, or in a study that has no edition, one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceeater.analysis.compare.editions import side_effects_block
from faceeater.analysis.findings import layout
from faceeater.analysis.findings.edits import edits_table, in_brief, subject
from faceeater.analysis.findings.steps import scenario_offer
from faceeater.analysis.findings.titles import titled
from faceeater.analysis.findings.words import counted, listed
from faceeater.analysis.goals.cards import DEAD, TOO_STRONG
from faceeater.analysis.goals.readings import by_goal, overall
from faceeater.analysis.rebalance.document import reasons_table
from faceeater.analysis.rebalance.summary import RebalanceSummary
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.study.headlines import in_order_of_faults
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.sizing import trains_on_edits
from faceeater.analysis.study.summary import Advice, Edition, RankedFault, StudySummary
from faceeater.analysis.study.table_sizes import size_range
from faceeater.reports.document import Block, Heading, Listing, Offer, Section, Step
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.changes import Change
from faceeater.simcore.scenario.goals import MAIN_GOALS, MET, MISSED, SUBJECTS, UNDECIDED
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.stats.text import format_estimate

_ENOUGH = {
    MET: "That meets its goal.",
    MISSED: "That still misses its goal.",
    UNDECIDED: "Whether that is enough to meet its goal is undecided.",
}


def edition_in_brief(data: StudySummary, parts: Parts) -> Iterator[Block]:
    """The file to download, and whether it is enough."""
    if not (data.edition and parts.search):
        return
    if not parts.edits:
        yield "In these games, no edit surely helped. A larger study may find some."
        return
    label = f"A draft edition makes {counted(len(parts.edits), 'edit')}. {_standing(data, data.edition)}"
    own = {(change.kind, change.name) for change in parts.own_changes}
    if yours := [subject(each, data.scenario) for each in parts.edits if (each.kind, each.name) in own]:
        label += f" It also changes your own {listed(yours, 8)}."
        if any(_is_blameless(each, parts) for each in parts.edits if (each.kind, each.name) in own):
            label += " A card with no fault now is changed if the other edits would push it over a line."
    if left := _unmended_cards(data, data.edition, parts):
        label += f" It does not edit {listed(left)}, which may still be at fault."
    yield Offer(label, data.edition.file, data.edition.toml, [])


def _is_blameless(edit: Change, parts: Parts) -> bool:
    """Whether it is to a card that is edited for its worth, and that the study shows no fault in."""
    reasons = parts.search.reasons if parts.search else ()
    found = parts.cards.verdicts.get(edit.name) if any(each.card == edit.name for each in reasons) else None
    return found is not None and found.verdict not in (TOO_STRONG, DEAD)


def _unmended_cards(data: StudySummary, edition: Edition, parts: Parts) -> list[str]:
    """The search has fewer games than the study, so it may not see every fault that the study shows."""
    unmet = {row.goal for row in edition.goals if row.status != MET}
    edited = {change.name for change in parts.edits}
    faulty = (card for fault in data.faults if fault.goal in unmet for card in fault.cards)
    return [data.scenario.title_of(card) for card in faulty if card not in edited]


def _sought(data: StudySummary, edition: Edition) -> dict[str, str]:
    """The goals that the search worked toward, and how each stands."""
    return {
        key: overall(rows)
        for key, rows in by_goal(edition.goals).items()
        if key in MAIN_GOALS or data.scenario.goals.states(key)
    }


def _standing(data: StudySummary, edition: Edition) -> str:
    sought, size = _sought(data, edition), size_range(sorted(data.scenario.sizes))
    met, missed, undecided = (
        [key for key in sought if sought[key] == each] for each in (MET, MISSED, UNDECIDED)
    )
    said = (
        f"At {size} players it meets {len(met)} of the {counted(len(sought), 'goal')} that it was made for."
    )
    if missed:
        said += f" It still misses {_goals(missed)}."
    return f"{said} These games are too few to judge the rest." if undecided else said


def _goals(keys: Sequence[str]) -> str:
    return listed([f"“{SUBJECTS[key].label}”" for key in keys], 8)


def edition_sections(data: StudySummary, parts: Parts) -> Iterator[Section]:
    """What to change, if the study has anything to say of it."""
    if parts.search and parts.edits and data.edition:
        yield Section(
            "The edition",
            "What does the edition change, and does it work?",
            _edition(parts.search, parts, data.faults, list(_sought(data, data.edition))),
            detail=True,
        )
    if data.advice or data.without_advice:
        yield Section("What to change", "What to change", _single_edits(data))


def _edition(
    search: RebalanceSummary, parts: Parts, faults: Sequence[RankedFault], sought: Sequence[str]
) -> Iterator[Block]:
    """The goals before are the study's own, which rest on more games than the search's."""
    edited = load_scenario(search.rebalanced_scenario)
    yield f"It was made for {_goals(sought)}. Of the other goals it was asked only to break none."
    yield f"The edits were tried together, and weighed on deals that did not pick them. {search.judged}"
    if not trains_on_edits(parts.scenario):
        yield "In a study this small, “learned” does not train on the edits. Studying the edition trains it."
    before, after = (
        titled(in_order_of_faults(parts.goals, faults), parts.scenario),
        titled(list(search.goals), edited),
    )
    yield replace(
        layout.goals_before_and_after(before, after),
        name="edition-goals",
        title="The goals, before and after",
    )
    pushed = "It shows no fault now, but the other edits would push it over a line, or close to one."
    edits = [replace(each, why=pushed) if _is_blameless(each, parts) else each for each in parts.edits]
    yield edits_table(edits, scenario=edited)
    yield replace(reasons_table(search), folded=True)


def edition_steps(data: StudySummary, parts: Parts) -> Iterator[Block]:
    """What to do with the edition."""
    if not (data.edition and parts.edits):
        return
    file = data.edition.file
    steps = [
        Step("To study it in turn:", shell_command("study", None, file, games=data.games)),
        Step(
            "To print the cards that differ from the printed game, and play it:",
            shell_command("kit", None, file, changed=True, out="kit"),
        ),
    ]
    if len(data.scenario.sizes) < len(parts.by_size):
        sizes = ",".join(map(str, dict.fromkeys([data.scenario.players, *parts.by_size])))
        line = shell_command("rebalance", None, file, keep="all", players=sizes)
        steps.append(Step(f"To make it hold at {size_range(list(parts.by_size))} players:", line))
    label = f"Try the edition, which changes {in_brief(parts.edits, data.scenario)}."
    yield scenario_offer(label, file, data.edition.toml, *steps)


def _single_edits(data: StudySummary) -> Iterator[Block]:
    if data.advice:
        yield "Each of these edits was tried alone. A new study gives edits that work together, as one file."
    for number, advice in enumerate(data.advice, 1):
        yield Heading(f"{number}. {advice.problem}")
        yield edits_table(advice.changes, f"advice-{number}")
        yield f"{_before_and_after(advice)} {_ENOUGH.get(advice.target.verdict, _ENOUGH[UNDECIDED])}"
        yield Listing("To try it, add this to a scenario file:", advice.toml.strip())
        yield side_effects_block(advice.side_effects, f"advice-{number}-side-effects", folded=True)
    if data.without_advice:
        yield f"In these games, no single edit surely helped with: {'; '.join(data.without_advice)}."


def _before_and_after(advice: Advice) -> str:
    target = advice.target
    is_difference = target.target not in MEASURES or MEASURES[target.target].signed
    signed = target.relative == "plus" or (is_difference and target.relative != "times")
    before, after = (
        format_estimate(each, percent=target.percent, signed=signed) for each in (advice.before, advice.after)
    )
    return f"{target.label}, at the worst table: {before} before, and {after} after."
