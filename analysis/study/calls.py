"""Every call at every table size, the best of them, and a call with and without its limit."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from faceeater.analysis.experiment.runner import Runner, SumsByKey, engine_for
from faceeater.analysis.goals.readings import LEAST_GAMES
from faceeater.analysis.study.criterion import Criterion
from faceeater.analysis.study.summary import CallChoice, CallRow
from faceeater.analysis.tally.tally import ratios_of
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind, say
from faceeater.simcore.game.calls import DEFAULT_CALL, PRINTED_CALLS, Call, parse_call
from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.goals import MET, MISSED, Goal, Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate, Sums, simultaneous_level

TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
CALL_MEASURES = ("turns_per_round", "set_down", "lock_outs", "stalled", "first_seat_advantage")
FEEL_OF_A_CALL = ("no_turn", "minutes")
TROUBLES = {"stalled": "stalls", "lock_outs": "locks players out"}


@dataclass(frozen=True)
class CallWork:
    """Plays one call at one table size."""

    scenario: Scenario
    measures: tuple[str, ...]

    def games_per_second(self) -> float:
        return engine_for(self.scenario).games_per_second_hint

    def __call__(self, seed: int, games: range) -> SumsByKey[str]:
        ratios = ratios_of(engine_for(self.scenario).play(seed, games), self.measures, self.scenario.seconds)
        return SumsByKey({key: Sums.of(*ratio) for key, ratio in ratios.items()})


def at_table(scenario: Scenario, call: Call, players: int) -> Scenario:
    """The scenario with one call, and the first seat's policy in all of `players` seats."""
    return scenario.at_size(players).changed({"calls": [call], "policies": [scenario.policies[0]]})


def try_calls(
    tables: Mapping[str, tuple[Scenario, int]], criterion: Criterion, runner: Runner
) -> tuple[list[CallRow], list[str]]:
    """A row for each of the scenario's and the printed calls at each size, and why any is left out.

    `tables` gives each table of the panel its scenario and games. The first is the study's own.
    """
    (own, _), *_ = tables.values()
    tried, left_out = [], []
    for call in dict.fromkeys([*own.calls, *map(parse_call, PRINTED_CALLS)]):
        for players in TABLE_SIZES:
            try:
                at_table(own, call, players)
                tried.append((call, players))
            except InputError as error:
                left_out.append(f"Not tried at {players} players: {error}")
    measures, played = tuple(dict.fromkeys([*CALL_MEASURES, *FEEL_OF_A_CALL, criterion.measure])), {}
    with progress("Calls", len(tables)):
        for name, (scenario, games) in tables.items():
            works = [CallWork(at_table(scenario, *each), measures) for each in tried]
            with step("Calls", 1):
                played[name] = list(runner.play_each(works, range(games), "Calls"))
    level = simultaneous_level(len(TROUBLES) * len(tried))
    rows = [
        _row(*each, {name: played[name][i] for name in tables}, own.goals, level)
        for i, each in enumerate(tried)
    ]
    return rows, list(dict.fromkeys(left_out))


def _row(
    call: Call, players: int, played: Mapping[str, SumsByKey[str]], goals: Goals, level: float
) -> CallRow:
    """A call works if it surely meets the goals for stalls and lock-outs."""
    bounds = {key: goals.in_force.get(key, Goal(key)).at(players) for key in TROUBLES}
    statuses = {
        name: {key: bounds[key].status(sums[key].share(level)) for key in bounds}
        for name, sums in played.items()
    }
    by_table = {
        name: {key: MEASURES[key].estimate(sums[key]) for key in sums} for name, sums in played.items()
    }
    own = next(iter(played))
    troubles = [key for key, status in statuses[own].items() if status == MISSED]
    sound = "works" if set(statuses[own].values()) == {MET} else "not yet known"
    return CallRow(
        call=call.text,
        players=players,
        troubles=troubles,
        verdict=" and ".join(TROUBLES[key] for key in troubles) or sound,
        **{key: by_table[own][key] for key in CALL_MEASURES},
        by_table=by_table,
        breaks_down=any(MISSED in found.values() for found in statuses.values()),
    )


def worst_table(row: CallRow, criterion: Criterion) -> Estimate:
    """The criterion's measure at the table where the call does worst by it."""
    found = (measures[criterion.measure] for measures in row.by_table.values())
    return max(found, key=lambda each: criterion.cost(each).value)


def as_called(row: CallRow, scenario: Scenario) -> str:
    """The call as it is said at its size of table, where the rules may allow no limit."""
    call = parse_call(row.call)
    if any(most is not None for most in call.limits(row.players, scenario.rulings)):
        return row.call
    return say(call.melds, tuple((kind, None) for kind in MeldKind))


def choose_calls(rows: Sequence[CallRow], criterion: Criterion, scenario: Scenario) -> list[CallChoice]:
    """For each table size, the call that does best at its worst table, of those that never break down."""
    choices = []
    for players, group in groupby(sorted(rows, key=lambda row: row.players), lambda row: row.players):
        calls = list(group)
        sound = [row for row in calls if not row.breaks_down] or calls
        found = {as_called(row, scenario): worst_table(row, criterion) for row in sound}
        best, *others = sorted(found, key=lambda call: criterion.cost(found[call]).value)
        if found[best].n >= LEAST_GAMES and not math.isnan(found[best].value):
            level = [c for c in others if criterion.cost(found[c]).low <= criterion.cost(found[best]).high]
            choices.append(CallChoice(players, best, found[best], level))
    return choices


def with_and_without_limit(scenario: Scenario) -> tuple[Call, Call]:
    """The scenario's first call that has a limit, or else the default call; and the same with none."""
    limited = next(
        call
        for call in (*scenario.calls, parse_call(DEFAULT_CALL))
        if any(most for _, most in call.stated_limits)
    )
    lifted = tuple((kind, None if most else most) for kind, most in limited.stated_limits)
    return limited, parse_call(say(limited.melds, lifted))
