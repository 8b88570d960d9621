"""Weighs the deck in looks of more and more games, for someone who is watching.

The last look is what `impact --quick` gives for the same games and seed. The earlier ones have intervals that
are widened to hold for all the looks at once, so a verdict may be acted on as soon as it shows.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from faceeater.analysis.experiment.adapting.seats import adapt_each, as_adapting_starts, needs_adapting
from faceeater.analysis.experiment.panel import other_policies, panel_tables
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.impact.survey import Survey, SurveyWork
from faceeater.analysis.tally.worth import Swing, Worth
from faceeater.simcore.game.cards import PRINTED_BY_NAME
from faceeater.simcore.running.progress import progress
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import LEVEL, Estimate, simultaneous_level

GAMES = 160_000  # at each table, unless the scenario says
SHARES = (1 / 64, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # of them, by each look
_BEFORE_ADAPTING = 3  # looks
_MOST_SECONDS = 60  # at the slowest table, so that seats that search get fewer games
_LABEL = "Weighing"


@dataclass(frozen=True, eq=False)
class Look:
    """What the games so far show, at the scenario's own table first. The rest is of that table, by card."""

    number: int  # 0 is a glance at that table alone
    games: int  # at each table
    tables: Sequence[Measured]
    unadapted: bool  # some learned seat has yet to train on this game
    printed: Sequence[Measured]  # the same tables without the scenario's edits, once they are played
    played: Mapping[str, Estimate]  # times a game
    swings: Mapping[str, Sequence[Swing]]

    @property
    def can_judge(self) -> bool:
        """A verdict is of all the tables."""
        return self.number > 0

    @property
    def is_last(self) -> bool:
        return self.number == len(SHARES)


def looks_at(scenario: Scenario, runner: Runner) -> Iterator[Look]:
    """Each look, as soon as it is played."""
    tables = _tables(scenario)
    slowest = min(SurveyWork(table).games_per_second() for table in tables)
    most = scenario.games or min(GAMES, math.ceil(slowest * _MOST_SECONDS))
    glance = runner.play(SurveyWork(tables[0]), range(math.ceil(min(most, GAMES) * SHARES[0])), _LABEL)
    yield _look(0, [glance], ())
    surveys: Sequence[Survey | None] = [glance, *(None for _ in tables[1:])]
    printed: Sequence[Measured] = ()
    for number, share in enumerate(SHARES, 1):
        if number == _BEFORE_ADAPTING and (plain := as_printed(scenario)).game != scenario.game:
            printed = _measured_once(plain, runner, math.ceil(min(most, GAMES) * share))
        if number == _BEFORE_ADAPTING + 1:
            ready = adapt_each(tables, None, runner)
            tables = [each.scenario for each in ready]
            surveys = [None if each.adaptation else old for each, old in zip(ready, surveys, strict=True)]
        games = math.ceil((most if number > _BEFORE_ADAPTING else min(most, GAMES)) * share)
        surveys = played = _play_on(tables, surveys, games, runner)
        yield _look(number, played, printed)


def _look(number: int, surveys: Sequence[Survey], printed: Sequence[Measured]) -> Look:
    own = surveys[0]
    names = {kind: own.scenario.cards[kind].name for kind in own.kinds}
    return Look(
        number,
        own.tally.games,
        [each.measured if number == len(SHARES) else _widened(each.measured) for each in surveys],
        any(needs_adapting(each.scenario) for each in surveys),
        printed,
        {name: own.tally.cards.per_game("played", kind) for kind, name in names.items()},
        {name: own.worth.largest_swings(kind) for kind, name in names.items()},
    )


def _tables(scenario: Scenario) -> list[Scenario]:
    by_size = panel_tables(scenario, other_policies(scenario, None))
    return [table for tables in by_size.values() for table in tables]


def _play_on(
    tables: Sequence[Scenario], surveys: Sequence[Survey | None], games: int, runner: Runner
) -> list[Survey]:
    """Each table's survey, brought up to so many games."""
    wanted = [range(survey.tally.games if survey else 0, games) for survey in surveys]
    found = list(surveys)
    with progress(_LABEL, sum(map(len, wanted))):
        for stretch in filter(None, dict.fromkeys(wanted)):
            places = [place for place, each in enumerate(wanted) if each == stretch]
            played = list(runner.play_each([SurveyWork(tables[place]) for place in places], stretch, _LABEL))
            for place, more in zip(places, played, strict=True):
                found[place] = earlier + more if (earlier := surveys[place]) else more
    return [survey for survey in found if survey]


def as_printed(scenario: Scenario) -> Scenario:
    """With the same players and calls. A policy of the user's own may know cards that print lacks."""
    seats = [
        replace(policy, cards={name: when for name, when in policy.cards.items() if name in PRINTED_BY_NAME})
        for policy in scenario.policies
    ]
    sizes = {"players": scenario.sizes}
    return Scenario(players=scenario.players, calls=scenario.calls, policies=seats, goals=sizes)


@lru_cache(maxsize=8)
def _measured_once(scenario: Scenario, runner: Runner, games: int) -> list[Measured]:
    tables = list(map(as_adapting_starts, _tables(scenario)))
    return [survey.measured for survey in _play_on(tables, [None] * len(tables), games, runner)]


def _widened(table: Measured) -> Measured:
    cards = {
        name: Worth(
            worth=_among_looks(card.worth).clipped(-1, 1),
            worth_points=_among_looks(card.worth_points),
            worth_by_round=[],
        )
        for name, card in table.cards.items()
    }
    return Measured(table.game, {key: _among_looks(found) for key, found in table.measures.items()}, cards)


def _among_looks(found: Estimate) -> Estimate:
    """Verdicts widen it again, for the cards and tables, so the luck of training is carried along."""
    wide = found.widened(len(SHARES))
    if not (luck := found.luck):
        return wide
    times = luck.reach(simultaneous_level(len(SHARES))) / luck.reach(LEVEL)
    return replace(wide, luck=replace(luck, error=luck.error * times))
