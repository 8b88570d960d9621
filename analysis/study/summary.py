"""What a study reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, field

from faceeater.analysis.compare import CompareSummary, Comparison
from faceeater.analysis.impact import Banned, Dealt, Impact
from faceeater.analysis.mrface import MrFace, MrFaceSummary
from faceeater.analysis.rebalance import Advice
from faceeater.analysis.results import Played, Result
from faceeater.analysis.simulate import Run, RunSummary
from faceeater.analysis.stats import Estimate
from faceeater.analysis.strategy.tournament import Tournament
from faceeater.simcore.reading import match

_MEMBERS = ("games", "cards", "policies", "rulings", "mrface", "limit-?", "games-*", "mrface-*")


class CallRow(Struct, frozen=True, kw_only=True):
    """One call at one table size. All but the last two fields are of the study's own table."""

    call: str
    players: int
    troubles: list[str]  # the measures that are surely too high
    verdict: str
    turns_per_round: Estimate
    set_down: Estimate
    lock_outs: Estimate
    stalled: Estimate
    first_seat_advantage: Estimate
    by_table: dict[str, dict[str, Estimate]] = field(default_factory=dict)  # and by measure
    breaks_down: bool = False  # in trouble at some table

    def measure(self, key: str) -> Estimate:
        """One of the above, by its key among the measures."""
        estimate: Estimate = getattr(self, key)
        return estimate


class CallChoice(Struct, frozen=True):
    """The best call at one table size."""

    players: int
    call: str
    worst: Estimate  # the criterion's measure, at the table where the call does worst
    as_good: list[str]  # the calls that these games do not tell from it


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
    verdicts: dict[str, str] = field(default_factory=dict)  # by table


class Said(Struct, frozen=True):
    """A finding that opens the page."""

    headline: str
    detail: str
    certainty: str
    games: int
    figure: str


class Headline(Struct, frozen=True, omit_defaults=True):
    """The number behind such a finding, at each table. It is about a `measure` or a `card`."""

    title: str
    by_table: dict[str, Estimate]
    depends_on_players: bool
    measure: str | None = None
    card: str | None = None


class Answer(Struct, frozen=True):
    """Whether the game is balanced."""

    title: str
    faults: list[str]  # shown at every table
    faults_at_some_tables: list[str]
    sound: list[str]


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
    headlines: Sequence[Headline] = ()  # one for each of `findings`
    answer: Answer | None = None
    advice: Sequence[Advice] = ()
    without_advice: Sequence[str] = ()  # faults that no edit tried surely helps
    best_calls: dict[int, str] = field(default_factory=dict)  # by players
    call_choices: Sequence[CallChoice] = ()
    call_criterion: str | None = None
    page: str = ""
    results: str = ""


class Study(Result[StudySummary]):
    """The whole balance study. Its tables are `findings`, `calls` and `checks`.

    Each experiment is a result of its own: `study["games"]`, `"cards"`, `"policies"`, `"rulings"`,
    `"mrface"`, and `"limit-4"` to `"limit-6"`. The panel's other tables are `"games-learned"` and so on.
    """

    kind = "study"
    stores = ("findings.parquet", "calls.parquet", "checks.parquet", *_MEMBERS)

    def __getitem__(self, name: str) -> Any:
        return self.members[match(name, self.members, "part of the study")]

    @property
    def run(self) -> Run:
        return self["games"]

    @property
    def runs(self) -> dict[str, RunSummary]:
        """The plain games at each table, the study's own first."""
        return {self.impact.summary.policy: self.run.summary, **self._family("games")}

    @property
    def guessers(self) -> dict[str, MrFaceSummary]:
        """Mr. Face under each model of the players."""
        return {"independent": self.mrface.summary, **self._family("mrface")}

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
        return list(self._family("limit").values())

    def _family(self, name: str) -> dict[str, Any]:
        parts = {key.partition("-"): member for key, member in self.members.items()}
        return {
            rest: member.summary for (family, _, rest), member in parts.items() if family == name and rest
        }
