"""The pages that set games side by side: `compare`, and a folder of several runs."""

import math
from collections.abc import Sequence
from dataclasses import replace

from faceeater.analysis.compare import (
    HEADLINES,
    RETRAININGS,
    CompareSummary,
    Comparison,
    Effect,
    VariantRow,
    word,
)
from faceeater.analysis.findings import changes as found
from faceeater.analysis.findings import run as findings_run
from faceeater.analysis.findings.finding import MOST_HEADLINES, Finding, headlines
from faceeater.analysis.findings.settings import key_in_words, setting_in_words, settings_in_words
from faceeater.analysis.findings.words import counted, plain_points, size
from faceeater.analysis.measures import MEASURES, Difference
from faceeater.analysis.measures.differences import EQUIVALENT, HIGHER, LOWER, UNDECIDED
from faceeater.analysis.simulate import Batch, RunSummary
from faceeater.analysis.stats import Estimate
from faceeater.reports import theme
from faceeater.reports.charts import Dots, Lines, Row
from faceeater.reports.page import Block, Figure, Heading, Listing, Page, Section, Terms
from faceeater.reports.pages import common
from faceeater.reports.pages.editions import MOST_DRAWN, edits_table, side_effects_block, worth_blocks
from faceeater.reports.tables import Cell, Table, count_cell, measure_cell, share_cell
from faceeater.reports.theme import Mark
from faceeater.simcore.scenario.scenario import load_scenario

MOST_CURVES = 5
MOST_ROWS = 1000  # of a table of differences, which keeps the page under 3 MB
MOST_SUMMARIES = 50
MARKS = {
    HIGHER: Mark(theme.RED, "^"),
    LOWER: Mark(theme.BLUE, "v"),
    EQUIVALENT: Mark(theme.GREEN, "o"),
    UNDECIDED: Mark(theme.GREY, "s"),
}
VERDICTS = {
    "Higher, lower": "The difference is beyond chance, and may be large enough to matter.",
    "Equivalent": "The difference is surely within the margin: the least change that is taken to matter.",
    "Undecided": "The range holds both no change and a change that matters.",
}
_TOGETHER = "The ranges hold for all the variants and measures at once."


def compare_page(result: Comparison) -> Page:
    """The report on variants against a baseline."""
    data = result.summary
    sections = [_edition(data, variant, number) for number, variant in enumerate(data.editions, 1)]
    if data.rulings:
        sections.append(Section("Rulings", "Which rulings matter?", rulings(data)))
    if data.effects:
        sections.append(Section("Effects", "What does each setting do by itself?", _effects(data)))
    figures = [_change(data, key) for key in found.compared_measures(data)]
    if data.editions:
        figures.sort(key=lambda figure: -figure.finding.weight)
    changes = Section("Changes", "What changes, against the baseline?", figures)
    # A combination's difference from the baseline mixes its keys, so it opens no page.
    mixed = any(len(variant.changes) > 1 for variant in data.variants) and data.effects
    opening = common.findings_in(sections) + ([] if mixed else common.findings_in([changes]))
    paired = (
        "Every variant is played on the baseline's deals, so luck in the deal cancels out of a difference."
    )
    if any(variant.players != data.scenario.players for variant in data.variants):
        paired += " Seats' win shares are not compared across table sizes."
    baseline = common.measures_table({"Baseline": data.baseline.measures})
    scenarios = [load_scenario(variant.scenario) for variant in data.variants]
    sections += [
        changes,
        Section("All measures", "Every difference", [_differences(data)]),
        common.method(data, paired, Terms(VERDICTS), baseline, *_training_noise(data), variants=scenarios),
    ]
    variants = data.variants
    facts = common.facts(data, f"{data.games:,} a variant")
    facts["Baseline"] = data.baseline.name
    facts["Compared with"] = _label(variants[0]) if len(variants) == 1 else counted(len(variants), "variant")
    is_edition = len(variants) == 1 and not variants[0].changes
    heading = (
        f"{variants[0].name}: what changes?" if is_edition else common.title(data, "What does the change do?")
    )
    return replace(
        common.assemble("FaceEater comparison", heading, facts, sections, data),
        findings=opening[:MOST_HEADLINES],
    )


def _edition(data: CompareSummary, variant: VariantRow, number: int) -> Section:
    suffix = f"-{number}" * (number > 1)
    edits = data.edits(variant)
    blocks: list[Block] = [edits_table(edits, f"edits{suffix}") if edits else "The game itself is the same."]
    blocks.append(side_effects_block(data.side_effects(variant), f"side-effects{suffix}"))
    if variant.cards:
        how = "What being allowed to play a card adds, in the games in which a player holds it."
        blocks += worth_blocks(variant.cards, how, suffix)
    if len(data.variants) == 1:
        return Section("Edits", "What is edited, and what does it do?", blocks)
    return Section(f"Edition {number}", f"What does “{variant.name}” change?", blocks)


def _effects(data: CompareSummary) -> list[Block]:
    blocks: list[Block] = []
    for number, (key, effects) in enumerate(data.by_key.items(), 1):
        blocks.append(Heading(common.sentence(key_in_words(key))))
        for measure in found.moved_by(data, effects):
            finding = found.key_effect(effects, measure, f"effect-{number}-{measure.replace('_', '-')}")
            blocks.append(_effect(data, [e for e in effects if measure in e.differences], measure, finding))
    changes = [
        ([*lead, MEASURES[key].label], key, change)
        for each in data.effects
        for lead in [[key_in_words(each.key), word(each.start), word(each.to), settings_in_words(each.held)]]
        for key, change in each.differences.items()
    ]
    headings = ["Setting", "From", "To", "With", "Measure"]
    return [*blocks, _judged_table(data, "effects", "Each setting's own effect", headings, changes)]


def _effect(data: CompareSummary, effects: Sequence[Effect], key: str, finding: Finding) -> Figure:
    first, measure = effects[0], MEASURES[key]
    caption = (
        f"{common.defined(key)} Each change is from {setting_in_words(first.key, first.start)}. {_TOGETHER}"
    )
    effects = sorted(effects, key=lambda each: -size(each.differences[key].size()))
    if not all(type(value) in (int, float) for each in effects for value in (each.start, each.to)):
        rows = [
            Row(settings_in_words({each.key: each.to} | each.held), change.simultaneous, change.verdict)
            for each in effects
            for change in [each.differences[key]]
        ]
        return Figure(finding, _changes_chart(data, key, rows), caption + _cut(len(rows), MOST_DRAWN))
    curves: dict[str, list[tuple[float, Estimate]]] = {}
    for each in effects:
        name = f"With {settings_in_words(each.held)}" if each.held else measure.label
        start = each.start, Estimate(0, 0, 0, data.games)
        curves.setdefault(name, [start]).append((each.to, each.differences[key].simultaneous))
    shown = {
        name: sorted(curves[name], key=lambda point: point[0]) for name in sorted([*curves][:MOST_CURVES])
    }
    across = common.sentence(key_in_words(first.key))
    chart = Lines(shown, across, "Change" + " (pp)" * measure.percent, percent=measure.percent, signed=True)
    return Figure(finding, chart, f"{measure.label}. {caption}{_cut(len(curves), MOST_CURVES)}")


def _change(data: CompareSummary, key: str) -> Figure:
    rows = [
        Row(_label(variant), change.simultaneous, change.verdict)
        for variant in found.movers(data, key)
        for change in [variant.differences[key]]
    ]
    caption = f"{common.defined(key)} {_TOGETHER}{_cut(len(rows), MOST_DRAWN)}"
    return Figure(found.measure_change(data, key), _changes_chart(data, key, rows), caption)


def _changes_chart(data: CompareSummary, key: str, rows: Sequence[Row]) -> Dots:
    percent, margin = MEASURES[key].percent, data.margins[key]
    band = (-margin, margin, f"within {plain_points(margin) if percent else f'{margin:g}'}")
    axis = f"Change in {found.in_a_sentence(key)}" + " (pp)" * percent
    return Dots(rows[:MOST_DRAWN], axis, percent, signed=True, band=band, marks=MARKS)


def _label(variant: VariantRow) -> str:
    is_ruling = len(variant.changes) == 1 and variant.name.startswith("rulings.")
    if is_ruling:
        return variant.name.removeprefix("rulings.").replace("_", " ").replace("=", ": ")
    return common.sentence(settings_in_words(variant.changes)) or variant.name


def _cut(count: int, most: int) -> str:
    return f" The {most} largest changes among {count:,}." * (count > most)


def _training_noise(data: CompareSummary) -> list[Block]:
    if not data.training_noise:
        return []
    rows: list[list[Cell | str]] = [
        [
            MEASURES[key].label,
            Cell(f"{100 * noise:.2g} pp" if MEASURES[key].percent else f"{noise:.2g}", noise),
        ]
        for key, noise in data.training_noise.items()
    ]
    note = (
        "How far a difference moves by the luck of training alone, as a standard deviation. It comes from "
        f"{RETRAININGS + 1} trainings of one scenario, so it is rough; 0 is too little to see."
    )
    return [Table("training-noise", "The noise of training", ["Measure", "Noise"], rows, note)]


def _differences(data: CompareSummary) -> Table:
    changes: list[tuple[list[Cell | str], str, Difference]] = [
        ([label, MEASURES[key].label, measure_cell(key, variant.measures[key])], key, change)
        for variant in data.variants
        for label in [_label(variant)]
        for key, change in variant.differences.items()
    ]
    title = "Each variant against the baseline"
    table = _judged_table(data, "differences", title, ["Variant", "Measure", "Value"], changes)
    return replace(table, folded=bool(data.editions or data.effects))


def _judged_table(
    data: CompareSummary,
    name: str,
    title: str,
    headings: Sequence[str],
    changes: Sequence[tuple[Sequence[Cell | str], str, Difference]],
) -> Table:
    """Each change comes with the cells that lead its row, and its measure."""
    note = f"{_TOGETHER} More games: about how many would decide it."
    if len(changes) > MOST_ROWS:
        note += f" These are the {MOST_ROWS:,} largest of {len(changes):,}; faceeater export writes them all."
        changes = sorted(changes, key=lambda row: -size(row[2].size()) / data.margins[row[1]])
    rows = [
        [
            *lead,
            measure_cell(key, change.simultaneous, difference=True),
            change.verdict,
            count_cell(change.more_games),
        ]
        for lead, key, change in changes[:MOST_ROWS]
    ]
    return Table(name, title, [*headings, "Change", "Verdict", "More games"], rows, note)


def rulings(data: CompareSummary) -> list[Block]:
    """The doubtful rulings, by how much they move the balance."""
    ranked = [(_label(data.variant(row.variant)), row) for row in data.rulings or ()]
    chart = Dots(
        [Row(name, row.shift) for name, row in ranked[:10]],
        "Largest shift in the balance, in margins",
        bars=True,
        reference=(1, "The least that matters"),
    )
    caption = (
        f"The first ten of {len(ranked)} other readings of the rules. A margin is the least change that "
        "matters in a measure, such as 1 pp of win share or half a turn in a round."
    )
    rows: list[list[Cell | str]] = [
        [
            name,
            row.question,
            MEASURES[row.measure].label,
            measure_cell(
                row.measure,
                data.variant(row.variant).differences[row.measure].simultaneous,
                difference=True,
            ),
            share_cell(row.games_changed),
        ]
        for name, row in ranked
    ]
    headings = ["Reading", "Question", "Moves most", "By", "Games changed"]
    return [
        Figure(found.rulings(data), chart, caption),
        Table("rulings", "Every other reading", headings, rows),
    ]


def batch_page(result: Batch) -> Page:
    """The report on several runs."""
    runs = {name: member.summary for name, member in result.members.items()}
    keys = [key for key in HEADLINES if any(not math.isnan(run.measures[key].value) for run in runs.values())]
    rows: list[list[Cell | str]] = [
        [name, count_cell(run.games), *(measure_cell(key, run.measures[key]) for key in keys)]
        for name, run in runs.items()
    ]
    table = Table(
        "scenarios", "Every scenario", ["Scenario", "Games", *(MEASURES[key].label for key in keys)], rows
    )
    each: list[Block] = ["For the full page on one scenario, give its subfolder to faceeater report."]
    for name, run in list(runs.items())[:MOST_SUMMARIES]:
        each += [
            Heading(name),
            "; ".join(f"{label}: {fact}" for label, fact in common.facts(run, f"{run.games:,}").items())
            + ".",
            *run.notes,
            Terms({finding.headline: finding.detail for finding in headlines(findings_run.all_of(run), 3)}),
            Listing("This plays the same games again:", run.command),
        ]
    if len(runs) > MOST_SUMMARIES:
        each.append(
            f"These are the first {MOST_SUMMARIES} of {len(runs):,} scenarios; the table above has them all."
        )
    method = "Each scenario is measured alone. To find small differences, pair them with faceeater compare."
    sections = [
        Section("Side by side", "How do they differ?", [*(_across(runs, key) for key in keys), table]),
        Section("Each scenario", "What stands out in each?", each),
        Section("Method", "How this was measured", [method, Terms(common.READING)]),
    ]
    notices = [f"{name}: {notice}" for name, run in runs.items() for notice in run.shortfalls()]
    if not result.summary.complete:
        notices.insert(0, "Partial results: not every scenario has been played to the end.")
    facts = {"Scenarios": str(len(runs)), "Games": f"{sum(run.games for run in runs.values()):,} in all"}
    return Page(
        "FaceEater balance report",
        "How do the scenarios compare?",
        facts,
        common.findings_in(sections),
        sections,
        notices,
    )


def _across(runs: dict[str, RunSummary], key: str) -> Figure:
    rows = [Row(name, run.measures[key]) for name, run in runs.items()]
    caption = common.defined(key)
    if len(rows) > MOST_DRAWN:
        rows.sort(key=lambda row: size(row.estimate))
        rows = rows[: MOST_DRAWN // 2] + rows[-MOST_DRAWN // 2 :]
        caption += f" The lowest and highest of {len(runs):,} scenarios."
    measure = MEASURES[key]
    excess = measure.unit == "excess"
    chart = Dots(rows, common.axis_label(key), measure.percent, signed=excess, bars=not excess)
    return Figure(
        found.across_runs({name: run.measures[key] for name, run in runs.items()}, key), chart, caption
    )
