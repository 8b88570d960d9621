"""What to do next: the commands and files that a document offers, and how to settle what is still open."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from faceeater.analysis.findings.words import in_passing, listed
from faceeater.analysis.goals.faults import margin_of
from faceeater.analysis.goals.readings import LEAST_GAMES, GoalReading, by_goal, overall
from faceeater.analysis.results.reproduce import Line, shell_command, with_options
from faceeater.analysis.results.result import Played
from faceeater.reports.document import Block, Offer, Section, Step
from faceeater.simcore.scenario.goals import SUBJECTS, UNDECIDED
from faceeater.simcore.stats.estimates import Estimate, round_up

# A range that only just clears a line would settle the matter half the time, so ask for twice the games.
TO_BE_SAFE = 2
# A value this near a line, for its range, says nothing of how far off the truth is.
_NEAREST = 1 / 4
MOST_TIMES = TO_BE_SAFE / _NEAREST**2
_MOST_NAMED = 4
_LEAST_WORTH_PLAYING = 20 * LEAST_GAMES
# By then the deals' luck is within every margin, so what keeps a range wide is the luck of training.
MOST_WITH_TRAINING = 500_000


class Repeatable(Protocol):
    """A summary, with the line that plays it again."""

    @property
    def command(self) -> str: ...


class Doubt(NamedTuple):
    """An open question, and how many times the games should settle it. `topic` follows "Not settled:"."""

    topic: str
    times: float

    @classmethod
    def about(cls, topic: str, estimate: Estimate, *lines: float) -> "Doubt":
        """For an estimate whose range should come to hold none of the `lines`. It narrows as 1/√games."""
        if not math.isfinite(estimate.value + estimate.half_width):
            return cls(topic, MOST_TIMES)
        times = 1.0
        for line in (line for line in lines if estimate.low <= line <= estimate.high):
            reach = estimate.high - estimate.value if line > estimate.value else estimate.value - estimate.low
            if reach:
                times = max(times, max(abs(line - estimate.value) / reach, _NEAREST) ** -2)
        return cls(topic, TO_BE_SAFE * times)

    @classmethod
    def of_change(cls, topic: str, change: Estimate, margin: float) -> "Doubt":
        """For a change, which is settled once it is surely not zero, or surely within the margin."""
        ways = [cls.about(topic, change, 0)]
        if abs(change.value) < margin:
            ways.append(cls.about(topic, change, -margin, margin))
        return min(ways, key=lambda doubt: doubt.times)


def goal_doubts(readings: Sequence[GoalReading]) -> list[Doubt]:
    """The goals that are missed at no table, and at some might be missed by enough to matter."""
    doubts = []
    for key, rows in by_goal(readings).items():
        times = [each for row in rows if row.status == UNDECIDED and (each := _times_to_settle(row))]
        if times and overall(rows) == UNDECIDED:
            doubts.append(Doubt(in_passing(SUBJECTS[key].label), max(times)))
    return doubts


def _times_to_settle(row: GoalReading) -> float | None:
    """No number of games decides a goal whose truth is on its line, so a hair's breadth is let pass."""
    found, goal, hair = row.in_own_unit, row.bounds, margin_of(row) / 2
    ways = [Doubt.about("", found, goal.least, goal.most)]
    if goal.beyond(found.value) < hair:
        if max(map(goal.beyond, (found.low, found.high))) < hair and found.n >= LEAST_GAMES:
            return None
        ways.append(Doubt.about("", found, goal.least - hair, goal.most + hair))
    return min(way.times for way in ways)


def unsettled(
    played: Repeatable, doubts: Iterable[Doubt], games: int, option: str = "games", **options: Any
) -> Step | None:
    """For `Document.unsettled`: the same command, with `option` raised from `games`, and any `options`."""
    if not (doubts := list(doubts)):
        return None
    enough = round_up(max(games * max(doubt.times for doubt in doubts), _LEAST_WORTH_PLAYING))
    topics = not_settled(doubts)
    flag = "--" + option.replace("_", "-")
    if isinstance(played, Played) and played.adaptation and played.adaptation.trainings > 1:
        if games >= MOST_WITH_TRAINING:
            luck = "What is left is the luck of learned's training, which more games do not remove."
            return Step(f"{topics} {luck} To train it afresh:", again(played, seed=None))
        enough = min(enough, MOST_WITH_TRAINING)
    return Step(
        f"{topics} Raise {flag} from {games:,} to about {enough:,}:",
        again(played, **{"precision": None, option: enough, **options}),
    )


def not_settled(doubts: Iterable[Doubt]) -> str:
    """The sentence that names them."""
    names = list(dict.fromkeys(doubt.topic for doubt in doubts))
    return f"Not settled: {'; '.join(names) if len(names) <= _MOST_NAMED else listed(names)}."


def again(played: Repeatable, **options: Any) -> str:
    """The command that gave a result, with other options. None takes one out."""
    return with_options(played.command, **options)


def command_for(played: Played, name: str, **options: Any) -> str:
    """Another command, on the same scenario, table and players."""
    return Line.read(played.command).for_command(name).written(**options)


def scenario_offer(label: str, name: str, text: str, *steps: Step) -> Offer:
    """A whole scenario file. Unless other `steps` are given, it is set against the printed game."""
    check = Step("To set it against the printed game:", shell_command("compare", None, name))
    return Offer(label, name, text, steps or [check])


def next_steps(*blocks: Block) -> Section:
    """The section that follows a document's answer."""
    return Section("Next", "What to do next", blocks)
