"""A result, laid out once. `text.py` and `html.py` render it for the terminal, a page and a notebook."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from faceeater.reports.charts import Chart
from faceeater.reports.charts.dots import Dots
from faceeater.reports.charts.grid import Grid
from faceeater.reports.tables import Cell, Table

NO_FINDINGS = "These games are too few to support any finding. Play more before acting on what they show."
BRACKETS = (
    "In brackets is the 95% interval, which holds the true value 19 times in 20. “pp” is percentage points."
)
SHORT_FILE_LINES = 20
LONGEST_FILE_SHOWN = 20_000  # characters


def in_a_line(facts: Mapping[str, str]) -> str:
    """Such as "Players: 4. Seed: 1."."""
    return " ".join(f"{label}: {fact}." for label, fact in facts.items())


@dataclass(frozen=True)
class Finding:
    """One answer. It is `settled` only if the intervals bear it out. `figure` names what shows it."""

    figure: str
    headline: str
    detail: str
    certainty: str
    games: int
    weight: float = 0  # how much it matters to a designer
    settled: bool = False

    def to_dict(self) -> dict[str, Any]:
        """What `--json` says of it."""
        return {key: getattr(self, key) for key in ("headline", "detail", "certainty", "games", "figure")}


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
        return self.chart.pieces() if isinstance(self.chart, Dots | Grid) else [self.chart]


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
    """Text that keeps its lines, such as a story. A command is a `Step`, and a file an `Offer`."""

    label: str
    text: str


@dataclass(frozen=True)
class Step:
    """Something to do next, and the whole command that does it. It may run on a file that it `needs`."""

    label: str
    command: str
    needs: "Offer | None" = None


@dataclass(frozen=True)
class Offer:
    """A whole file to save as `name`, and the `steps` that use it under that name."""

    label: str
    name: str
    text: str
    steps: Sequence[Step]
    path: str = ""  # where it is stored already

    @property
    def is_short(self) -> bool:
        """Whether a page shows it unasked."""
        return self.is_readable and self.text.strip().count("\n") < SHORT_FILE_LINES

    @property
    def is_readable(self) -> bool:
        """Whether it is shown at all. Trained weights are not."""
        return len(self.text) <= LONGEST_FILE_SHOWN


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


Block = str | Figure | Table | Tiles | Terms | Listing | Step | Offer | Heading | Points | Entries


@dataclass(frozen=True)
class Section:
    """One question. `label` is its name in the navigation. A terminal shows `detail` only on request.

    So it does an `appendix`, which a page keeps folded, and prints only if the reader chooses it.
    """

    label: str
    title: str
    content: Iterable[Block]  # a generator is not run unless the section is shown
    detail: bool = False
    appendix: bool = False

    @property
    def on_request(self) -> bool:
        return self.detail or self.appendix

    @cached_property
    def blocks(self) -> list[Block]:
        blocks = vars(self)["content"] = list(self.content)  # a later copy would find a generator spent
        return blocks

    @property
    def anchor(self) -> str:
        return "on-" + "-".join(self.label.lower().replace(".", "").split())


@dataclass(frozen=True)
class Document:
    """All that a result has to say. It holds no drawings yet, so it is cheap to make."""

    title: str
    sections: Sequence[Section]
    kind: str = "FaceEater"
    facts: Mapping[str, str] = field(default_factory=dict)
    notices: Sequence[str] = ()
    opening: Sequence[Section] = ()  # what comes before the findings
    findings: Sequence[Finding] | None = None  # those that matter most; None if it makes no claims
    leading: int | None = None  # how many of them a terminal shows unasked, if not all
    command: str = ""  # that gives it again
    page: str = ""  # where it has been written
    players: str = ""  # the kinds of player that it names, in plain words
    unsettled: Step | None = None  # what is still open, and the command that should settle it

    @classmethod
    def of(cls, *blocks: Block, title: str = "") -> "Document":
        """One that is just these blocks."""
        return cls(title, [Section("", "", blocks)])

    @property
    def lists_findings(self) -> bool:
        """Not if it makes no claims, or if its opening has already told them."""
        return self.findings is not None and self.leading != 0

    def blocks(self) -> Iterator[Block]:
        """Every block, in reading order."""
        if self.unsettled:
            yield self.unsettled
        for section in (*self.opening, *self.sections):
            for block in section.blocks:
                yield block
                if isinstance(block, Entries):
                    yield from (inner for entry in block.entries for inner in entry.blocks)

    def with_each(self, change: Callable[[Any], Any]) -> "Document":
        """With every block changed. A section is still not made unless it is shown."""

        def changed(section: Section) -> Iterator[Block]:
            yield from map(change, section.blocks)

        return replace(
            self,
            unsettled=self.unsettled and change(self.unsettled),
            opening=[replace(each, content=changed(each)) for each in self.opening],
            sections=[replace(each, content=changed(each)) for each in self.sections],
        )

    def figures(self) -> dict[str, Figure]:
        """The figures that have something to show, by name."""
        return {b.name: b for b in self.blocks() if isinstance(b, Figure) and not b.chart.empty}
