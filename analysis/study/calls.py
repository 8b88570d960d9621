"""Every call at every table size, and a call with and without its limit."""

from dataclasses import dataclass

from faceeater.analysis.experiment.runner import Runner, SumsByKey, engine_for
from faceeater.analysis.findings.run import TROUBLE
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.measures.per_game import per_game
from faceeater.analysis.stats.estimates import Sums, simultaneous_level
from faceeater.analysis.study.summary import CallRow
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import say
from faceeater.simcore.game.calls import DEFAULT_CALL, PRINTED_CALLS, Call, parse_call
from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.scenario.scenario import Scenario

TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
CALL_MEASURES = ("turns_per_round", "set_down", "lock_outs", "stalled", "first_seat_advantage")
TROUBLES = {"stalled": "stalls", "lock_outs": "locks players out"}


@dataclass(frozen=True)
class CallWork:
    """Plays one call at one table size."""

    scenario: Scenario

    def games_per_second(self) -> float:
        return engine_for(self.scenario).games_per_second_hint

    def __call__(self, seed: int, games: range) -> SumsByKey[str]:
        ratios = per_game(engine_for(self.scenario).play(seed, games), CALL_MEASURES)
        return SumsByKey({key: Sums.of(*ratio) for key, ratio in ratios.items()})


def at_table(scenario: Scenario, call: Call, players: int) -> Scenario:
    """The scenario with one call, and the first seat's policy in all of `players` seats."""
    return scenario.changed({"players": players, "calls": [call], "policies": [scenario.policies[0]]})


def try_calls(scenario: Scenario, runner: Runner, games: int) -> tuple[list[CallRow], list[str]]:
    """A row for each of the scenario's and the printed calls at each size, and why any is left out."""
    tables, left_out = [], []
    for call in dict.fromkeys([*scenario.calls, *map(parse_call, PRINTED_CALLS)]):
        for players in TABLE_SIZES:
            try:
                tables.append(at_table(scenario, call, players))
            except InputError as error:
                left_out.append(f"Not tried at {players} players: {error}")
    level = simultaneous_level(len(TROUBLES) * len(tables))
    played = runner.play_each([CallWork(table) for table in tables], range(games), "Calls")
    rows = [_row(table, sums, level) for table, sums in zip(tables, played, strict=True)]
    return rows, list(dict.fromkeys(left_out))


def _row(table: Scenario, sums: SumsByKey[str], level: float) -> CallRow:
    """A call works if stalls and lock-outs are both surely rare."""
    shares = {key: sums[key].share(level) for key in TROUBLES}
    troubles = [key for key, share in shares.items() if share.low > TROUBLE]
    sound = "works" if all(share.high <= TROUBLE for share in shares.values()) else "not yet known"
    return CallRow(
        call=table.calls[0].text,
        players=table.players,
        troubles=troubles,
        verdict=" and ".join(TROUBLES[key] for key in troubles) or sound,
        **{key: MEASURES[key].estimate(sums[key]) for key in CALL_MEASURES},
    )


def with_and_without_limit(scenario: Scenario) -> tuple[Call, Call]:
    """The scenario's first call that has a limit, or else the default call; and the same with none."""
    limited = next(
        call
        for call in (*scenario.calls, parse_call(DEFAULT_CALL))
        if any(most for _, most in call.stated_limits)
    )
    lifted = tuple((kind, None if most else most) for kind, most in limited.stated_limits)
    return limited, parse_call(say(limited.melds, lifted))
