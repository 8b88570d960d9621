"""The result of `study`."""

from functools import cached_property
from typing import Any

from faceeater.analysis.compare.command import Comparison
from faceeater.analysis.compare.summary import CompareSummary
from faceeater.analysis.impact.command import Impact
from faceeater.analysis.mrface.command import MrFace
from faceeater.analysis.mrface.summary import MrFaceSummary
from faceeater.analysis.results.result import Result
from faceeater.analysis.simulate.run import Run
from faceeater.analysis.simulate.summary import RunSummary
from faceeater.analysis.strategy.ranking.command import Tournament
from faceeater.analysis.study.page.document import study_document
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import StudySummary
from faceeater.reports.document import Document
from faceeater.simcore.reading.words import match

_MEMBERS = (
    *("games", "cards", "sizes", "printed", "edition", "policies", "rulings", "mrface"),
    *("limit-?", "games-*", "mrface-*"),
)


class Study(Result[StudySummary]):
    """The whole balance study. Its tables are `findings`, `calls` and `checks`.

    Each experiment is a result of its own: `study["games"]`, `"cards"`, `"sizes"`, `"policies"`,
    `"rulings"`, `"mrface"`, and `"limit-4"` to `"limit-6"`. The panel's other tables are
    `"games-learned"` and so on. A changed game has `"printed"`, and one with a fault to mend `"edition"`.
    """

    kind = "study"
    stores = ("findings.parquet", "calls.parquet", "checks.parquet", "edition*.toml", *_MEMBERS)

    def __getitem__(self, name: str) -> Any:
        return self.members[match(name, self.members, "part of the study")]

    @property
    def run(self) -> Run:
        return self["games"]

    @property
    def runs(self) -> dict[str, RunSummary]:
        """The plain games at each table, the study's own first."""
        return self._parts.runs

    @property
    def guessers(self) -> dict[str, MrFaceSummary]:
        """Mr. Face under each model of the players."""
        return self._parts.guessers

    @property
    def impact(self) -> Impact:
        return self["cards"]

    @property
    def tournament(self) -> Tournament:
        return self["policies"]

    @property
    def rulings(self) -> Comparison:
        return self["rulings"]

    @property
    def mrface(self) -> MrFace:
        return self["mrface"]

    @property
    def limits(self) -> list[CompareSummary]:
        """A call with and without its limit, by table size."""
        return list(self._parts.family("limit").values())

    def document(self) -> Document:
        return study_document(self.summary, self._parts)

    def _extra_files(self) -> dict[str, bytes]:
        edition = self.summary.edition
        return super()._extra_files() | ({edition.file: edition.toml.encode()} if edition else {})

    @cached_property
    def _parts(self) -> Parts:
        return Parts(self.summary.scenario, self.members)
