"""`study` in the terminal."""

import textwrap
from collections.abc import Iterator

from faceeater.analysis.study import Study
from faceeater.reports.page import Heading
from faceeater.reports.summaries import Line


def study(result: Study) -> Iterator[Line]:
    """The findings, then the page's path."""
    data = result.summary
    for number, finding in enumerate(data.findings, 1):
        yield Heading(f"{number}. {finding.headline}")
        yield textwrap.fill(finding.detail, 100, initial_indent="   ", subsequent_indent="   ")
    if not data.findings:
        yield "These games are too few to support any finding."
    yield ""
    yield f"Seed {data.seed}. The page:"
    yield data.page
