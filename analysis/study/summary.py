"""What a study reports."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct, field

from faceeater.analysis.goals.readings import GoalReading
from faceeater.analysis.impact.summary import Banned, Dealt
from faceeater.analysis.rebalance.advice import Advice
from faceeater.analysis.results.result import Played
from faceeater.simcore.stats.estimates import Estimate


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
    dealt: Dealt | None
    banned: Banned | None
    verdicts: dict[str, str] = field(default_factory=dict)  # by table
    worth: dict[str, Estimate] = field(default_factory=dict)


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
    goals: Sequence[GoalReading] = ()
    page: str = ""
    results: str = ""
