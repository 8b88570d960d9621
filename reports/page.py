"""What a page is made of, and its HTML."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from faceeater import __version__
from faceeater.analysis.findings.finding import Finding
from faceeater.reports.charts import Chart, Dots
from faceeater.reports.drawing import image
from faceeater.reports.tables import Cell, Table
from faceeater.reports.theme import NARROW, WIDE

_COMMAND = re.compile(r"faceeater (?:describe policies|compare|export|impact|rebalance|report)")
_RANGE = re.compile(r"\((?:[-+\d,.∞]+ to|below) [-+\d,.∞]+(?:%| pp)?\)")


@dataclass(frozen=True)
class Figure:
    """A chart under the finding that it shows. `name` is its anchor, and what `plot` calls it."""

    finding: Finding
    chart: Chart
    caption: str

    @property
    def name(self) -> str:
        return self.finding.figure

    @property
    def pieces(self) -> Sequence[Chart]:
        """The chart, cut up if it is taller than a sheet of paper."""
        return self.chart.pieces() if isinstance(self.chart, Dots) else [self.chart]


@dataclass(frozen=True)
class Tiles:
    """A few large numbers, by label."""

    cells: Mapping[str, Cell]


@dataclass(frozen=True)
class Terms:
    """Words and what they mean."""

    meanings: Mapping[str, str]


@dataclass(frozen=True)
class Listing:
    """A command or a file, to be copied."""

    label: str
    text: str


@dataclass(frozen=True)
class Heading:
    """A heading inside a section."""

    text: str


@dataclass(frozen=True)
class Points:
    """A short list under a label."""

    label: str
    points: Sequence[str]


@dataclass(frozen=True)
class Entry:
    """One thing to look up. Its title and `tag` show while it is folded."""

    title: str
    tag: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Entries:
    """Things to look up, with a filter. `name` is the anchor."""

    name: str
    entries: Sequence[Entry]


Block = str | Figure | Table | Tiles | Terms | Listing | Heading | Points | Entries


@dataclass(frozen=True)
class Section:
    """One question. `label` is its short name in the navigation."""

    label: str
    title: str
    blocks: Sequence[Block]

    @property
    def anchor(self) -> str:
        return "on-" + "-".join(self.label.lower().replace(".", "").split())


@dataclass(frozen=True)
class Page:
    """A whole report. It holds no drawings yet, so it is cheap to make."""

    kind: str
    title: str
    facts: Mapping[str, str]
    findings: Sequence[Finding]
    sections: Sequence[Section]
    notices: Sequence[str] = ()
    opening: Sequence[Section] = ()  # what comes before the findings

    def blocks(self) -> Iterator[Block]:
        """Every block, in reading order."""
        for section in (*self.opening, *self.sections):
            yield from section.blocks

    def figures(self) -> dict[str, Figure]:
        """The figures that have something to show, by name."""
        return {b.name: b for b in self.blocks() if isinstance(b, Figure) and not b.chart.empty}

    def html(self) -> str:
        """One file that fetches nothing."""
        return templates().get_template("page.html").render(page=self)


@cache
def templates() -> Environment:
    """The templates, with every value escaped."""
    environment = Environment(
        loader=PackageLoader("faceeater.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(image=image, WIDE=WIDE, NARROW=NARROW, version=__version__)
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["prose"] = _prose
    return environment


def _prose(text: str) -> Markup:
    """Set commands as code, and bracketed ranges in small grey type, so that a sentence reads past them."""
    quiet = _RANGE.sub(r'<span class="range">\g<0></span>', str(escape(text)))
    quiet = re.sub(r"(?<=\d) pp\b", "&nbsp;pp", quiet)
    return Markup(_COMMAND.sub(r"<code>\g<0></code>", quiet))
