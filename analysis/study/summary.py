"""What a study reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from faceeater.analysis.compare import CompareSummary, Comparison
from faceeater.analysis.impact import Banned, Dealt, Impact
from faceeater.analysis.mrface import MrFace
from faceeater.analysis.results import Played, Result
from faceeater.analysis.simulate import Run
from faceeater.analysis.stats import Estimate
from faceeater.analysis.strategy.tournament import Tournament
from faceeater.simcore.reading.values import match

_MEMBERS = ("games", "cards", "policies", "rulings", "mrface", "limit-?")


class CallRow(Struct, frozen=True, kw_only=True):
    """One call at one table size."""

    call: str
    players: int
    troubles: list[str]  # the measures that are surely too high
    verdict: str
    turns_per_round: Estimate
    set_down: Estimate
    lock_outs: Estimate
    stalled: Estimate
    first_seat_advantage: Estimate

    def measure(self, key: str) -> Estimate:
        """One of the above, by its key among the measures."""
        estimate: Estimate = getattr(self, key)
        return estimate


@dataclass(frozen=True)
class Trial(Estimate):
    """The number behind a claim, with the "policy" or a "ruling" `changed`."""

    changed: str
    name: str
    overturns: bool
    confirms: bool
    change: Estimate


class Check(Struct, frozen=True):
    """A claim that some share is above or below `threshold`, tested again. None if the games make neither."""

    topic: str
    claim: str | None
    threshold: float
    signed: bool
    as_played: Estimate
    trials: list[Trial]


class CardVerdict(Struct, frozen=True):
    """A card, in brief."""

    card: str
    verdict: str
    reason: str
    dealt: Dealt
    banned: Banned | None


class Said(Struct, frozen=True):
    """A finding that opens the page."""

    headline: str
    detail: str
    certainty: str
    games: int
    figure: str


class StudySummary(Played, frozen=True, kw_only=True):
    """What no single experiment holds, and the main figures of those that do."""

    games: int
    sizes: dict[str, int]  # games, by experiment
    notes: list[str]
    win_share: list[Estimate]
    measures: dict[str, Estimate]
    cards: list[CardVerdict]
    calls: list[CallRow]
    checks: list[Check]
    findings: Sequence[Said] = ()
    page: str = ""
    results: str = ""


class Study(Result[StudySummary]):
    """The whole balance study. Its tables are `findings`, `calls` and `checks`.

    Each experiment is a result of its own: `study["games"]`, `"cards"`, `"policies"`,
    `"rulings"`, `"mrface"`, and `"limit-4"` to `"limit-6"`.
    """

    kind = "study"
    stores = ("findings.parquet", "calls.parquet", "checks.parquet", *_MEMBERS)

    def __getitem__(self, name: str) -> Any:
        return self.members[match(name, self.members, "part of the study")]

    @property
    def run(self) -> Run:
        return self["games"]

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
        return [member.summary for name, member in self.members.items() if name.startswith("limit-")]
