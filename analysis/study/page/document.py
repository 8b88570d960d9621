"""The document of the whole study."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from faceeater.analysis.compare.document import rulings
from faceeater.analysis.findings import layout
from faceeater.analysis.findings.players import who_played
from faceeater.analysis.findings.steps import (
    Doubt,
    command_for,
    goal_doubts,
    next_steps,
    unsettled,
)
from faceeater.analysis.findings.titles import titled, with_titled_measures
from faceeater.analysis.findings.words import listed
from faceeater.analysis.impact import document as cards
from faceeater.analysis.impact.answer import card_doubts
from faceeater.analysis.mrface import document as mrface
from faceeater.analysis.simulate.document import PlaySections, games_to_read
from faceeater.analysis.simulate.notable import notable_games
from faceeater.analysis.strategy.ranking.document import skill_blocks
from faceeater.analysis.study.headlines import in_order_of_faults
from faceeater.analysis.study.page.answer import WORST_SHOWN, answer_section
from faceeater.analysis.study.page.calls import calls_appendix, calls_sections
from faceeater.analysis.study.page.checks import check_blocks
from faceeater.analysis.study.page.edition import edition_sections, edition_steps
from faceeater.analysis.study.page.own_changes import changes_section
from faceeater.analysis.study.page.table_sizes import sizes_section
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.sizing import PARTS
from faceeater.analysis.study.summary import StudySummary
from faceeater.reports.document import Block, Document, Finding, Heading, Section, Step
from faceeater.reports.tables import Table, count_cell
from faceeater.simcore.scenario.goals import UNDECIDED
from faceeater.simcore.scenario.scenario import DEFAULT_NAME, Scenario

_METHOD = (
    "A program played every game in full, with all the cards and their answers. Wherever two versions are "
    "compared they get the same deals, so that luck in the deal cancels out."
)
_LADDER = "The classic styles of play and your own. The study's other players are not ranked here."


def study_document(data: StudySummary, parts: Parts) -> Document:
    """The answer, then what to do about it, and in the appendix all that they rest on."""
    opening = [answer_section(data, parts)]
    if parts.own_changes:
        opening.append(changes_section(data, parts))
    trained = structs.replace(data, adaptation=parts.cards.adaptation)
    pressing, lesser = (unsettled(trained, each, data.games) for each in _doubts(data, parts))
    steps = list(_steps(data, parts, lesser))
    sections = [next_steps(*steps)] if steps else []
    if len(parts.by_size) > 1 and data.headlines:
        sections.append(sizes_section(data, parts))
    sections += [
        Section(
            "Goals",
            "Which goals does it meet?",
            layout.goal_tables(titled(in_order_of_faults(parts.goals, data.faults), data.scenario)),
            detail=True,
        ),
        *edition_sections(data, parts),
        *calls_sections(data, parts),
    ]
    folded = [block for each in (*opening, *sections) for block in each.blocks if _is_folded(block)]
    appendix = [Section("Full tables", "The full tables", folded), *_appendix(data, parts)]
    facts = {
        "Players": listed([str(size) for size in data.scenario.sizes], 5),
        "Policy": listed(list(parts.runs), 9),
    }
    if parts.own_changes:
        facts["Changes"] = ""  # the answer opens with them
    document = layout.document(data, "balance study", "Is the game balanced?", [], f"{data.games:,}", **facts)
    document = replace(
        document,
        title=_question(data.scenario) if parts.own_changes else document.title,
        notices=data.notes,
        unsettled=pressing,
        opening=list(map(_without_folded, opening)),
        findings=[Finding(**structs.asdict(each), settled=True) for each in data.findings],
        leading=max(len(data.faults) + 1, WORST_SHOWN),
        sections=[*map(_without_folded, sections), *(replace(each, appendix=True) for each in appendix)],
        page=data.page,
    )
    return with_titled_measures(document, data.scenario)


def _doubts(data: StudySummary, parts: Parts) -> tuple[list[Doubt], list[Doubt]]:
    """Those that the answer waits on, and the others. One fault settles it, but for the designer's cards."""
    goals, cards = goal_doubts(parts.goals), titled(parts.cards, data.scenario)
    own = [name for name in cards.with_verdict(UNDECIDED) if name in cards.designed and parts.own_changes]
    of_cards = card_doubts(cards, own)
    if of_cards or not data.faults:
        return [*of_cards, *([] if data.faults else goals)], []
    return [], goals


def _question(scenario: Scenario) -> str:
    return "Are your changes sound?" if scenario.name == DEFAULT_NAME else f"Is “{scenario.name}” sound?"


def _is_folded(block: Block) -> bool:
    return isinstance(block, Table) and block.folded


def _without_folded(section: Section) -> Section:
    """Paper would unfold them."""
    return replace(section, content=[block for block in section.blocks if not _is_folded(block)])


def _joined(label: str, title: str, sections: Iterable[Section]) -> Section:
    return Section(
        label, title, (block for each in sections for block in (Heading(each.title), *each.blocks))
    )


def _steps(data: StudySummary, parts: Parts, doubt: Step | None) -> Iterator[Block]:
    yield from filter(None, [doubt])
    yield from edition_steps(data, parts)
    own = [
        f"{change.kind}s.{change.name}"
        for change in parts.own_changes
        if change.kind in ("card", "house_rule") and change.new
    ]
    if own and any(fault.is_harm for fault in data.faults):
        yield Step(
            "To mend only what your changes brought in, and leave the printed cards as they are:",
            command_for(data, "rebalance", change=own),
        )


def _appendix(data: StudySummary, parts: Parts) -> Iterator[Section]:
    members, run, faces = parts.members, parts.run, parts.guessers["independent"]
    replay = command_for(data, "replay", seed=data.seed, adapt=run.plan.adapt)  # it names the designer's file
    impact = structs.replace(titled(parts.cards, data.scenario), replay=replay)
    own_policy = impact.policy if len(parts.measured) > 1 else ""
    ladder = members["policies"].summary
    yield from (cards.verdict_section(impact), cards.each_card(impact))
    # Its grid alone would take an eighth of the page. The page of `study["cards"]` has it.
    details = (each for each in cards.detail_sections(impact) if each.label != "By round")
    yield _joined("More on cards", "How are the cards used, and which go together?", details)
    yield calls_appendix(data, parts)
    play = PlaySections(titled(run.summary, data.scenario), run.sums.distributions, parts.claims, own_policy)
    yield _joined("Play", "How does a game go? Seats, rounds, scores and feel", play.all())
    yield Section(
        "Skill", "Does skill pay?", [f"{_LADDER} {who_played(ladder.policies)}", *skill_blocks(ladder)]
    )
    yield Section(
        "What it rests on",
        "Which findings depend on the policy, or on a ruling?",
        [*check_blocks(data), *rulings(members["rulings"].summary, folded=True)],
    )
    ties = [*mrface.endings(faces), *mrface.house_rules(faces)]
    yield Section("Mr. Face", "How often does Mr. Face need its tie-break?", ties)
    yield games_to_read(notable_games(replay, run.sums, run.tables))
    yield _method(data, parts)


def _method(data: StudySummary, parts: Parts) -> Section:
    sizes = Table(
        "experiments",
        "The experiments",
        ["Experiment", "Games"],
        [[part.label, count_cell(data.sizes[name])] for name, part in PARTS.items() if name in data.sizes],
        "Calls, limits and other table sizes are tried with the first seat's policy in every seat. “learned” "
        "is not trained again for each, nor for the edition that the calls are tried with.",
    )
    size = data.scenario.players
    measures = {each.game.policy_names: each.measures for each in parts.measured if each.game.players == size}
    how = f"{_METHOD} {parts.cards.adaptation.sentence}" if parts.cards.adaptation else _METHOD
    return layout.method(data, how, sizes, layout.measures_table(measures), *cards.meanings(parts.cards))
