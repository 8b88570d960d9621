"""Every call at every table size, and a call with and without its limit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, product

from faceeater.analysis.compare.summary import measures_of
from faceeater.analysis.experiment.runner import Runner, SumsByKey, engine_for
from faceeater.analysis.goals.faults import find_faults
from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.study.calls.criterion import Criterion
from faceeater.analysis.study.summary import CallRow
from faceeater.analysis.tally.positions import PositionSums
from faceeater.analysis.tally.tally import ratios_of
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind, say
from faceeater.simcore.game.calls import DEFAULT_CALL, PRINTED_CALLS, Call, parse_call
from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.goals import MET, MISSED, Goal, Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Sums, simultaneous_level

TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
CALL_MEASURES = ("turns_per_round", "set_down", "lock_outs", "stalled", "first_seat_advantage")
FEEL_OF_A_CALL = ("no_turn", "minutes")
TROUBLES = {"stalled": "stalls", "lock_outs": "locks players out"}


@dataclass(frozen=True)
class CallSums:
    """What games of one call at one table size show. Add two to merge them."""

    measures: SumsByKey[str]
    positions: PositionSums

    def __add__(self, other: "CallSums") -> "CallSums":
        return CallSums(self.measures + other.measures, self.positions + other.positions)


@dataclass(frozen=True)
class CallWork:
    """Plays one call at one table size."""

    scenario: Scenario
    measures: tuple[str, ...]

    def games_per_second(self) -> float:
        return engine_for(self.scenario).games_per_second_hint

    def __call__(self, seed: int, games: range) -> CallSums:
        chunk = engine_for(self.scenario).play(seed, games)
        ratios = ratios_of(chunk, self.measures, self.scenario.seconds)
        return CallSums(
            SumsByKey({key: Sums.of(*ratio) for key, ratio in ratios.items()}), PositionSums.of(chunk)
        )


def at_table(scenario: Scenario, players: int, call: Call | None = None) -> Scenario:
    """The scenario with the first seat's policy in all of `players` seats, and perhaps with one call."""
    calls = [call] if call else scenario.calls
    return scenario.at_size(players).changed({"calls": calls, "policies": [scenario.policies[0]]})


def try_calls(
    own: Scenario, edition: Sequence[Scenario], criterion: Criterion, games: tuple[int, int], runner: Runner
) -> tuple[list[CallRow], list[str]]:
    """A row for each of the scenario's and the printed calls at each size, and why any is left out.

    Each is played at the study's `own` table as the game is, and then at each table of the `edition`, beside
    the edition's own calls. `games` has a number for each of the two.
    """
    tried, left_out = _playable([own, edition[0]])
    shown = tuple(dict.fromkeys([*CALL_MEASURES, *FEEL_OF_A_CALL, criterion.measure]))
    measures = (*shown, *(key for key in own.goals.in_force if key in MEASURES))
    played: dict[Scenario, CallSums] = {}

    def play(tables: Iterable[Scenario], count: int) -> None:
        works = {table: CallWork(table, measures) for table in tables if table not in played}
        with step("Calls", 1):
            sums = runner.play_each(list(works.values()), range(count), "Calls")
            played.update(zip(works, sums, strict=True))

    as_it_is = {(call, players): at_table(own, players, call) for call, players in tried}
    edited = {
        (call, players): [at_table(table, players, call) for table in edition]
        for call, players in [*tried, *dict.fromkeys((None, players) for _, players in tried)]
    }
    with progress("Calls", 2):
        play(as_it_is.values(), games[0])
        play(chain.from_iterable(edited.values()), games[1])
    rows = _Rows(
        played,
        [table.policy_names for table in edition],
        shown,
        simultaneous_level(len(TROUBLES) * len(tried)),
    )
    return [
        rows.of(as_it_is[call, size], edited[call, size], edited[None, size]) for call, size in tried
    ], left_out


@dataclass(frozen=True)
class _Rows:
    played: Mapping[Scenario, CallSums]
    names: Sequence[str]  # of the edition's tables
    shown: Sequence[str]  # the measures that a row keeps for each of them
    level: float

    def of(self, own: Scenario, edited: Sequence[Scenario], usual: Sequence[Scenario]) -> CallRow:
        """A call works if it surely meets the goals for stalls and lock-outs."""
        sums, statuses, panel = self.played[own], self._troubles(own), self._measured(edited)
        troubles = [key for key, status in statuses.items() if status == MISSED]
        sound = "works" if set(statuses.values()) == {MET} else "not yet known"
        return CallRow(
            call=own.calls[0].text,
            players=own.players,
            troubles=troubles,
            verdict=" and ".join(TROUBLES[key] for key in troubles) or sound,
            **{key: MEASURES[key].estimate(sums.measures[key]) for key in CALL_MEASURES},
            positions=sums.positions.positions(own.calls),
            caller_gaps=sums.positions.gaps(own.calls),
            by_table={
                name: {key: table.measures[key] for key in self.shown}
                for name, table in zip(self.names, panel, strict=True)
            },
            breaks_down=any(MISSED in self._troubles(table).values() for table in edited),
            harms=harmed_goals(own.goals, panel, self._measured(usual)),
        )

    def _measured(self, tables: Sequence[Scenario]) -> list[Measured]:
        return [Measured(table, measures_of(self.played[table].measures)) for table in tables]

    def _troubles(self, table: Scenario) -> dict[str, str]:
        goals = {key: table.goals.in_force.get(key, Goal(key)).at(table.players) for key in TROUBLES}
        return {
            key: goal.status(self.played[table].measures[key].share(self.level))
            for key, goal in goals.items()
        }


def _playable(scenarios: Sequence[Scenario]) -> tuple[list[tuple[Call, int]], list[str]]:
    """The calls and table sizes that all these scenarios allow, and why the others are left out."""
    calls = [*(call for scenario in scenarios for call in scenario.calls), *map(parse_call, PRINTED_CALLS)]
    tried, left_out = [], []
    for call, players in product(dict.fromkeys(calls), TABLE_SIZES):
        try:
            for scenario in scenarios:
                at_table(scenario, players, call)
            tried.append((call, players))
        except InputError as error:
            left_out.append(f"Not tried at {players} players: {error}")
    return tried, list(dict.fromkeys(left_out))


def harmed_goals(goals: Goals, tables: Sequence[Measured], usual: Sequence[Measured]) -> list[str]:
    """The goals that a call misses, and surely serves worse than the `usual` call does."""
    return list(dict.fromkeys(fault.goal for fault in find_faults(goals, tables, usual) if fault.is_harm))


def as_called(row: CallRow, scenario: Scenario) -> str:
    """The call as it is said at its size of table, where the rules may allow no limit."""
    call = parse_call(row.call)
    if any(most is not None for most in call.limits(row.players, scenario.rulings)):
        return row.call
    return say(call.melds, tuple((kind, None) for kind in MeldKind))


def with_and_without_limit(scenario: Scenario) -> tuple[Call, Call]:
    """The scenario's first call that has a limit, or else the default call; and the same with none."""
    limited = next(
        call
        for call in (*scenario.calls, parse_call(DEFAULT_CALL))
        if any(most for _, most in call.stated_limits)
    )
    lifted = tuple((kind, None if most else most) for kind, most in limited.stated_limits)
    return limited, parse_call(say(limited.melds, lifted))
