"""The document of several runs."""

import math
from collections.abc import Iterator, Mapping

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.finding import ROUTINE, Question
from faceeater.analysis.findings.players import who_played
from faceeater.analysis.findings.titles import titled, with_titled_measures
from faceeater.analysis.findings.words import listed
from faceeater.analysis.simulate.document import at_a_glance, still_open, worth_table
from faceeater.analysis.simulate.findings import verdict
from faceeater.analysis.simulate.summary import RunSummary
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import (
    Block,
    Document,
    Figure,
    Finding,
    Heading,
    Section,
    Step,
    Terms,
    in_a_line,
)
from faceeater.reports.tables import Table, count_cell, measure_cell
from faceeater.simcore.measures.catalogue import HEADLINES, MEASURES
from faceeater.simcore.measures.measure import Measure
from faceeater.simcore.stats.estimates import Estimate

MOST_DRAWN = 16
MOST_SUMMARIES = 50


def batch_document(runs: Mapping[str, RunSummary], complete: bool) -> Document:
    """How the scenarios differ, and how each stands."""
    keys = [key for key in HEADLINES if any(not math.isnan(run.measures[key].value) for run in runs.values())]
    rows = [
        [name, count_cell(run.games), *(measure_cell(key, run.measures[key]) for key in keys)]
        for name, run in runs.items()
    ]
    table = Table(
        "scenarios", "Every scenario", ["Scenario", "Games", *(MEASURES[k].label for k in keys)], rows
    )
    figures = [
        _figure(MEASURES[key], {name: run.measures[key] for name, run in runs.items()}) for key in keys
    ]
    across = Section("Side by side", "How do they differ?", [*figures, table], detail=True)
    method = "Each scenario is measured alone. To find small differences, pair them with faceeater compare."
    notices = [f"{name}: {notice}" for name, run in runs.items() for notice in run.shortfalls()]
    if open_ones := [name for name, run in runs.items() if still_open(run)]:
        notices.append(f"Not settled: {listed(open_ones)}. Each says below how many games it needs.")
    differing = [figure.finding for figure in figures if figure.finding.weight]
    title = f"They differ in {len(differing)} of the {len(keys)} main measures"
    verdicts = Terms({name: f"{verdict(run)}." for name, run in list(runs.items())[:MOST_DRAWN]})
    answer = Section("Answer", title if differing else "They are not shown to differ", [verdicts, method])
    return Document(
        "How do the scenarios compare?",
        [
            across,
            Section("Each scenario", "How does each stand?", _each(runs)),
            Section("Method", "How this was measured", [Terms(layout.READING)], appendix=True),
        ],
        "FaceEater balance report",
        {"Scenarios": str(len(runs)), "Games": f"{sum(run.games for run in runs.values()):,} in all"},
        notices
        if complete
        else ["Partial results: not every scenario has been played to the end.", *notices],
        opening=[answer],
        findings=layout.findings_in([across]),
        leading=len(differing),
        players=who_played(run.scenario.policy_names for run in runs.values()),
    )


def _each(runs: Mapping[str, RunSummary]) -> Iterator[Block]:
    for number, (name, run) in enumerate(list(runs.items())[:MOST_SUMMARIES], 1):
        yield Heading(f"{name}. {verdict(run)}")
        yield from (in_a_line(layout.facts_of(run, f"{run.games:,}")), *run.notes)
        shown = titled(run, run.scenario)
        tables = Document.of(*at_a_glance(shown, f"-{number}"), *worth_table(shown, f"-{number}"))
        yield from with_titled_measures(tables, run.scenario).blocks()
        yield from filter(None, [still_open(run)])
        yield Step("This plays the same games again:", run.command)
    if len(runs) > MOST_SUMMARIES:
        yield f"These are the first {MOST_SUMMARIES} of {len(runs):,} scenarios; the table has them all."
    yield "For the full page on one scenario, give its subfolder to faceeater report."


def _figure(measure: Measure, runs: Mapping[str, Estimate]) -> Figure:
    rows, caption = [Row(name, found) for name, found in runs.items()], layout.defined(measure)
    if len(rows) > MOST_DRAWN:
        rows.sort(key=lambda row: row.estimate.rank)
        rows = rows[: MOST_DRAWN // 2] + rows[-MOST_DRAWN // 2 :]
        caption += f" The lowest and highest of {len(runs):,} scenarios."
    chart = Dots(rows, layout.axis_label(measure), measure.percent, measure.signed, bars=not measure.signed)
    return Figure(difference(measure, runs), chart, caption)


def difference(measure: Measure, runs: Mapping[str, Estimate]) -> Finding:
    """Do the runs differ in one measure? Their intervals are widened for having picked the extremes."""
    known = {name: found.widened(len(runs)) for name, found in runs.items() if not math.isnan(found.value)}
    ranked = sorted(known, key=lambda name: known[name].value)
    low, high = ranked[0], ranked[-1]
    topic = f"whether the scenarios differ in {measure.phrase}"
    question = Question(measure.key.replace("_", "-"), topic, runs[high], measure.noun)
    ends = (f"{measure.text(runs[name], brief=True)} in “{name}”" for name in dict.fromkeys((high, low)))
    detail = f"{measure.label}: {', and '.join(ends)}."
    widest = max(each.high for each in known.values()) - min(each.low for each in known.values())
    if len(known) == len(runs) and widest <= measure.margin:
        return question.answer(f"No difference that matters in {measure.phrase}", detail)
    if known[high].low > known[low].high:
        weight = ROUTINE + (known[high].value - known[low].value) / measure.margin
        return question.answer(f"{measure.moved(1)} in “{high}” than in “{low}”", detail, weight)
    return question.unanswered(detail)
