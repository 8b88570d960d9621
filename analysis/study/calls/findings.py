"""The findings about calls."""

from collections.abc import Sequence

from faceeater.analysis.compare.summary import CompareSummary
from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Question
from faceeater.analysis.findings.words import (
    amount,
    change,
    opening,
    rough,
    share,
)
from faceeater.analysis.study.calls.criterion import Criterion
from faceeater.analysis.study.calls.trials import TABLE_SIZES, as_called
from faceeater.analysis.study.summary import CallChoice, CallRow, StudySummary
from faceeater.analysis.tally.differences import EQUIVALENT, HIGHER, LOWER
from faceeater.reports.document import Finding
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import MET, Goal


def _called(row: CallRow, study: StudySummary) -> str:
    return f"“{as_called(row, study.scenario)}” at {row.players} players"


def call_lengths(study: StudySummary) -> Finding:
    """How much does the call change the length of a round?"""
    shortest, longest = (pick(study.calls, key=lambda row: row.turns_per_round.rank) for pick in (min, max))
    least, most = shortest.turns_per_round, longest.turns_per_round
    return Question("call-length", "how the call changes a round's length", most, "turns").answer(
        f"The call and the table make a round last from {rough(least, percent=False)} to "
        f"{rough(most, percent=False)} turns",
        f"The shortest is {_called(shortest, study)}, at {amount(least)}. "
        f"The longest is {_called(longest, study)}, at {amount(most)}.",
        ROUTINE + 0.1,
    )


def call_openings(study: StudySummary) -> Finding:
    """How many players get to set down at all?"""
    hardest, easiest = (pick(study.calls, key=lambda row: row.set_down.rank) for pick in (min, max))
    least, most = hardest.set_down, easiest.set_down
    return Question("call-set-down", "how many players get to set down", least).answer(
        f"From {rough(least)} to {rough(most)} of players get to set down, by call and table size",
        f"The fewest do under {_called(hardest, study)}: {share(least)}. "
        f"The most do under {_called(easiest, study)}: {share(most)}.",
    )


def worst_calls(study: StudySummary, key: str, most: int = 4) -> list[CallRow]:
    """The calls and table sizes with the most of a trouble."""
    worst, *others = sorted(study.calls, key=lambda row: -row.measure(key).rank)[:most]
    return [worst, *(row for row in others if row.measure(key).value > 0)]


def call_trouble(study: StudySummary, key: str) -> Finding:
    """Do any calls stall, or lock players out? `key` is "stalled" or "lock_outs"."""
    figure, verb, whom = {
        "stalled": ("call-stalls", "stall", "of rounds stall"),
        "lock_outs": ("call-lock-outs", "lock players out", "of players are locked out"),
    }[key]
    worst = worst_calls(study, key)[0]
    question = Question(figure, f"whether any calls {verb}", worst.measure(key))
    detail = f"The worst is {_called(worst, study)}, where {share(worst.measure(key))} {whom}."
    if not question.evidence.value:
        detail = f"Under every call at every table size, {share(worst.measure(key))} {whom}."
    if troubled := [row for row in study.calls if key in row.troubles]:
        calls, tried = ({row.call for row in rows} for rows in (troubled, study.calls))
        smallest = min(row.players for row in troubled)
        detail += f" It misses the goal at tables as small as {smallest}."
        headline = f"{opening(len(calls))} of the {len(tried)} calls can {verb}"
        return question.answer(headline, detail, NOTABLE + 0.3 + question.evidence.value / 2)
    goal = study.scenario.goals.in_force.get(key, Goal(key))
    if all(goal.at(row.players).status(row.measure(key)) == MET for row in study.calls):
        return question.answer(f"No call is shown to {verb} too often, at any table size", detail, ROUTINE)
    return question.unanswered(detail)


def limit(study: StudySummary, sizes: Sequence[CompareSummary]) -> Finding:
    """A limit is meant to give the others time to set down. Does it?"""
    nearest = min(sizes, key=lambda part: abs(part.scenario.players - study.scenario.players))
    (limited,) = nearest.variants
    down, turns = (limited.differences[key] for key in ("set_down", "turns_per_round"))
    question = Question("limit", "whether a limit lets more players set down", down.simultaneous)
    detail = (
        f"At {limited.players} players, “{limited.changes['calls']}” changes the share of players "
        f"who set down by {change(down.simultaneous)} from the same call with no limit, and a round's "
        f"length by {amount(turns.simultaneous, signed=True)} turns."
    )
    answers = {
        HIGHER: ("The limit lets more players set down, as the rulebook hopes", ROUTINE + 0.5),
        LOWER: ("The limit lets fewer players set down, against the rulebook's hope", NOTABLE + 0.5),
        EQUIVALENT: ("The limit hardly changes who gets to set down", NOTABLE + 0.1),
    }
    if down.verdict not in answers:
        return question.unanswered(detail)
    headline, weight = answers[down.verdict]
    return question.answer(headline, detail, weight)


def own_choice(study: StudySummary) -> CallChoice:
    """The best call at the study's table size, or at the nearest that has one."""
    return min(study.call_choices, key=lambda each: abs(each.players - study.scenario.players))


def best_call(study: StudySummary) -> Finding:
    """What should be called, at the study's own table size? Only for a study that chose calls."""
    criterion = Criterion.read(study.call_criterion)
    choice = own_choice(study)
    measure, calls = MEASURES[criterion.measure], {each.call for each in study.call_choices}
    where = (
        "At every table size"
        if len(calls) == 1 and len(study.call_choices) == len(TABLE_SIZES)
        else f"At {choice.players} players"
    )
    detail = (
        f"The best call is the one for which {criterion.words}, at the table of players where it does "
        f"worst. At {choice.players} players that is {measure.text(choice.worst, brief=True)}."
    )
    question = Question(
        "best-calls", "which call is best", choice.worst, "" if measure.percent else measure.unit
    )
    return question.answer(f"{where}, call “{choice.call}”", detail, ROUTINE)
