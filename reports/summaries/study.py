"""`study` in the terminal."""

import textwrap
from collections.abc import Iterator

from faceeater.analysis.study import Study, new_faults
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line


def study(result: Study) -> Iterator[Line]:
    """The answer, the findings, what to change and to call, and the page's path."""
    data = result.summary
    if data.answer:
        yield from (Heading(f"Is the game balanced? {data.answer.title}."), "")
    for number, finding in enumerate(data.findings, 1):
        yield from (Heading(f"{number}. {finding.headline}"), _indented(finding.detail))
    if not data.findings:
        yield "These games are too few to support any finding."
    if data.advice:
        yield from ("", Heading("What to change"))
    for advice in data.advice:
        yield f"{advice.problem}."
        yield from (_indented(f"{change.name}: {change.new}") for change in advice.changes)
        yield _indented(
            f"Before: {advice.target.reading('before')}. After: {advice.target.reading('after')}."
        )
        for fault in new_faults(advice.side_effects, data.scenario):
            yield _indented(f"Beware: it brings a fault of its own. {fault}")
    if data.best_calls:
        yield from ("", Heading(f"What to call ({data.call_criterion})"))
        yield from (f"{players} players: {call}" for players, call in data.best_calls.items())
    yield from ("", f"Seed {data.seed}. The page:", data.page)


def _indented(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="   ", subsequent_indent="   ")
