"""The pages that set games side by side: `compare`, `rebalance`, and a folder of several runs."""

import math
from dataclasses import replace

from faceeater.analysis.compare import HEADLINES, CompareSummary, Comparison, word
from faceeater.analysis.findings import changes as found
from faceeater.analysis.findings import run as findings_run
from faceeater.analysis.findings.finding import headlines
from faceeater.analysis.findings.words import counted, plain_points, size
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.measures.differences import EQUIVALENT, HIGHER, LOWER, UNDECIDED
from faceeater.analysis.rebalance import Rebalance, RebalanceSummary, TargetRow
from faceeater.analysis.simulate import Batch, RunSummary
from faceeater.reports import theme
from faceeater.reports.charts import Dots, Row
from faceeater.reports.page import Block, Figure, Heading, Listing, Page, Section, Terms
from faceeater.reports.pages import common
from faceeater.reports.tables import Cell, Table, count_cell, measure_cell, share_cell
from faceeater.reports.theme import Mark

MOST_DRAWN = 16  # variants or runs in one figure
MOST_ROWS = 1500  # of the table of differences, which keeps the page under 3 MB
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


def compare_page(result: Comparison) -> Page:
    """The report on variants against a baseline."""
    data = result.summary
    sections = [Section("Rulings", "Which rulings matter?", rulings(data))] if data.rulings else []
    paired = (
        "Every variant is played on the baseline's deals, so luck in the deal cancels out of a difference."
    )
    sections += [
        Section("Changes", "What changes?", [_change(data, key) for key in found.compared_measures(data)]),
        Section("All measures", "Every difference", [_differences(data)]),
        common.method(
            data, paired, Terms(VERDICTS), common.measures_table({"Baseline": data.baseline.measures})
        ),
    ]
    variants = data.variants
    facts = common.facts(data, f"{data.games:,} a variant")
    facts["Compared with"] = variants[0].name if len(variants) == 1 else counted(len(variants), "variant")
    return common.assemble(
        "FaceEater comparison", common.title(data, "What does the change do?"), facts, sections, data
    )


def _change(data: CompareSummary, key: str) -> Figure:
    variants, measure, margin = found.movers(data, key), MEASURES[key], data.margins[key]
    rows = [
        Row(variant.name, change.simultaneous, change.verdict)
        for variant in variants[:MOST_DRAWN]
        for change in [variant.differences[key]]
    ]
    band = (-margin, margin, f"within {plain_points(margin) if measure.percent else f'{margin:g}'}")
    axis = f"Change in {found.in_a_sentence(key)}" + " (pp)" * measure.percent
    caption = common.defined(key)
    if len(variants) > MOST_DRAWN:
        caption += f" The {MOST_DRAWN} largest changes among {len(variants):,} variants."
    chart = Dots(rows, axis, measure.percent, signed=True, reference=(0, ""), band=band, marks=MARKS)
    return Figure(found.measure_change(data, key), chart, caption)


def _differences(data: CompareSummary) -> Table:
    changes = [
        (variant, key, change) for variant in data.variants for key, change in variant.differences.items()
    ]
    note = "More games: about how many would decide it."
    if len(changes) > MOST_ROWS:
        note += f" These are the {MOST_ROWS:,} largest of {len(changes):,}; faceeater export writes them all."
        changes.sort(key=lambda row: -size(row[2].size()) / data.margins[row[1]])
    rows: list[list[Cell | str]] = [
        [
            variant.name,
            MEASURES[key].label,
            measure_cell(key, variant.measures[key]),
            measure_cell(key, change, difference=True),
            change.verdict,
            count_cell(change.more_games),
        ]
        for variant, key, change in changes[:MOST_ROWS]
    ]
    headings = ["Variant", "Measure", "Value", "Change", "Verdict", "More games"]
    return Table("differences", "Each variant against the baseline", headings, rows, note, folded=False)


def rulings(data: CompareSummary) -> list[Block]:
    """The doubtful rulings, by how much they move the balance."""
    ranked = [(row.variant.removeprefix("rulings."), row) for row in data.rulings or ()]
    chart = Dots(
        [Row(name.replace("=", " = "), row.shift) for name, row in ranked[:10]],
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


def edits_table(data: RebalanceSummary) -> Table:
    """Each key that a rebalancing changes."""
    rows = [[edit.key, word(edit.before), word(edit.after)] for edit in data.edits]
    return Table("edits", "The edits", ["Key", "Before", "After"], rows, folded=False)


def rebalance_page(result: Rebalance) -> Page:
    """The report on a search for small edits."""
    data = result.summary
    proposal: list[Block] = [
        edits_table(data) if data.edits else "No edit is proposed.",
        Listing("The rebalanced scenario:", data.rebalanced.strip()),
    ]
    effects: list[Block] = []
    if data.edits and data.cards:
        rows = [
            Row(name, estimate, when)
            for name, *estimates in found.edited_cards(data)
            for when, estimate in zip(("Before", "After"), estimates, strict=True)
        ]
        chart = Dots(
            rows, "Win share that the card brings (pp)", percent=True, signed=True, reference=(0, "")
        )
        effects.append(
            Figure(
                found.rebalanced_cards(data),
                chart,
                "The card that moves most, then the strongest. Weighed when played, or else when dealt.",
            )
        )
    columns = {
        "Before": {key: row.before for key, row in data.measures.items()},
        "After": {key: row.after for key, row in data.measures.items()},
    }
    sections = [
        Section("Edits", "What should change?", proposal),
        Section("Targets", "Are the targets met?", [_target(target) for target in data.targets]),
        Section(
            "Side effects", "What else changes?", [*effects, common.measures_table(columns, folded=False)]
        ),
        common.method(
            data, "A search flatters what it picks, so these figures come from deals that it never saw."
        ),
    ]
    heading = common.title(data, "Which small change meets the targets?")
    page = common.assemble(
        "FaceEater rebalancing", heading, common.facts(data, f"{data.games:,}"), sections, data
    )
    return replace(page, notices=[data.outcome, *page.notices])


def _target(target: TargetRow) -> Figure:
    rows = [Row("Before", target.before), Row("After", target.after)]
    least, most = target.least, target.most
    if least is not None and most is not None:
        chart = Dots(rows, target.label, target.percent, band=(least, most, "The target"))
    else:
        limit = (least or 0, "At least this") if most is None else (most, "At most this")
        chart = Dots(rows, target.label, target.percent, bars=True, reference=limit)
    return Figure(found.target(target), chart, "A target is met when the whole range is within it.")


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
