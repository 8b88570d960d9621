"""What a study reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, field

from faceeater.analysis.compare.summary import SideEffect
from faceeater.analysis.goals.faults import NEW
from faceeater.analysis.goals.readings import GoalReading
from faceeater.analysis.impact.summary import Banned, Dealt
from faceeater.analysis.results.result import Played
from faceeater.analysis.tally.positions import CallerGap, Position
from faceeater.simcore.scenario.changes import Change
from faceeater.simcore.stats.estimates import Estimate


class CallRow(Struct, frozen=True, kw_only=True):
    """One call at one table size. The last three fields are with the edition, the rest as the game is."""

    call: str
    players: int
    troubles: list[str]  # the measures that are surely too high
    verdict: str
    turns_per_round: Estimate
    set_down: Estimate
    lock_outs: Estimate
    stalled: Estimate
    first_seat_advantage: Estimate
    positions: Sequence[Position] = ()
    caller_gaps: Sequence[CallerGap] = ()
    by_table: dict[str, dict[str, Estimate]] = field(default_factory=dict)  # and by measure
    breaks_down: bool = False  # in trouble at some table
    harms: Sequence[str] = ()  # the goals that it surely serves worse than the edition's own call, and misses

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
    goals: Sequence[GoalReading] = ()  # with it and the edition, each at its worst table, on fresh deals
    passed_over: dict[str, list[str]] = field(default_factory=dict)  # better calls, and the goals they harm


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


class AtSize(Struct, frozen=True):
    """The number behind a finding at one table size. `holds` is None if the games do not tell."""

    reading: Estimate
    holds: bool | None


class Headline(Struct, frozen=True, omit_defaults=True):
    """The number behind such a finding, at each table. It is about a `measure` or a `card`."""

    title: str
    by_table: dict[str, Estimate]
    depends_on_players: bool
    measure: str | None = None
    card: str | None = None
    by_players: dict[int, AtSize] = field(default_factory=dict)


class RankedFault(Struct, frozen=True, omit_defaults=True):
    """A goal that is surely missed: at some `tables`, or with none named, at them all."""

    problem: str
    goal: str = ""
    cards: Sequence[str] = ()
    tables: Sequence[str] = ()
    depends: bool = False  # another table surely meets it
    players: Sequence[int] = ()  # the table sizes at which it is shown; of several cards, for the first
    origin: str | None = None  # set against the printed game: new or inherited
    worse: bool = False  # than in the printed game

    @property
    def is_harm(self) -> bool:
        """Whether the designer's changes brought it in, or made it worse."""
        return self.origin == NEW or self.worse


class Answer(Struct, frozen=True):
    """Whether the game is balanced."""

    title: str
    faults: list[str]  # shown at every table
    faults_at_some_tables: list[str]
    sound: list[str]
    cured: Sequence[str] = ()  # of the printed game's faults


class Edition(Struct, frozen=True):
    """All the study's edits as one scenario file, and how that meets the goals."""

    file: str  # the name that it is stored and offered under
    toml: str
    goals: Sequence[GoalReading]


class AdviceTarget(Struct, frozen=True):
    """What an edit was to mend, and whether it did."""

    target: str
    label: str
    percent: bool
    verdict: str
    relative: str = ""  # to a fair chance, as a goal may be


class Advice(Struct, frozen=True):
    """One edit that was tried alone, in a study that has no edition. The readings are at the worst table."""

    problem: str
    edits: dict[str, Any]
    changes: list[Change]
    toml: str
    target: AdviceTarget
    before: Estimate
    after: Estimate
    side_effects: list[SideEffect]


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
    faults: Sequence[RankedFault] = ()  # the worst first. They are the first of `findings` too
    edition: Edition | None = None
    advice: Sequence[Advice] = ()
    without_advice: Sequence[str] = ()  # faults that no edit tried surely helps
    best_calls: dict[int, str] = field(default_factory=dict)  # by players
    call_choices: Sequence[CallChoice] = ()
    call_criterion: str | None = None
    goals: Sequence[GoalReading] = ()
    page: str = ""
    results: str = ""
