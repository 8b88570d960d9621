"""Weighs a scenario against the targets at every table, playing on only where the answer is still open."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from faceeater.analysis.experiment.adapting.seats import (
    adapt_each,
    as_adapting_starts,
    overall,
)
from faceeater.analysis.experiment.panel import panel_tables
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.goals.readings import table_name
from faceeater.analysis.impact.survey import SurveyWork
from faceeater.analysis.rebalance.standing import Part, Standing
from faceeater.analysis.rebalance.targets import BY_BAN, Target, reach
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.notes import notes_off
from faceeater.simcore.reading.values import MAX_SEED
from faceeater.simcore.running.progress import share_of_the_rest
from faceeater.simcore.scenario.goals import MET, UNDECIDED, Goal
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import LEVEL, simultaneous_level

DEFAULT_GAMES = 20_000

# The games so far at each look, in units of the run's games. The intervals hold at all the looks at once, so
# stopping at any of them is sound.
SEARCH_LOOKS = (1 / 3, 1, 3)
MOST_PATIENCE = 20
CONFIRMING_LOOKS = (1 / 3, 1, 3, 8, MOST_PATIENCE)
_USUAL_CONFIRMATION = 5  # the games for which a search leaves room
_LIKELIEST_TABLES = 2  # that play on for a card that is short of the floor
# For the progress bar: about how long a stage is, in units of the run's games.
_GAMES_IN_A_STAGE, _GAMES_AT_EACH_TABLE, _ADAPTING_SHARE = 15, 2, 0.15


class Sitting(NamedTuple):
    """A scenario to play at one table, the standing that is to show it, and the cards to ban if need be."""

    standing: Standing
    table: str
    scenario: Scenario
    banned: Collection[str] = ()


class Allowance(NamedTuple):
    """A guard that did not hold at a table to begin with, and the bounds that it keeps there instead."""

    key: str
    table: str
    least: float | None
    most: float | None


@dataclass
class Panel:
    """The tables that an edit must hold at. No deals are played twice, but by scenarios being compared.

    `seatings` gives each table its size, and the policy in every seat; None for the scenario's own seats.
    """

    runner: Runner
    targets: Sequence[Target]
    seatings: Mapping[str, tuple[int, Policy | None]]
    games: int
    training_games: int | None
    next_game: int = 0
    level: float = LEVEL
    allowances: list[Allowance] = field(default_factory=list)
    is_rough: bool = True  # learned seats then train once, going on from `near`
    near: Sequence[Scenario] = ()
    adaptation: Adaptation | None = None
    _adapted: dict[Scenario, dict[str, Scenario]] = field(default_factory=dict, init=False)

    @classmethod
    def of(
        cls,
        runner: Runner,
        scenario: Scenario,
        targets: Sequence[Target],
        others: Mapping[str, Policy],
        games: int,
        training_games: int | None,
    ) -> "Panel":
        """The scenario's own table and the `others`, at each of its sizes."""
        seatings = {
            table_name(table.policy_names, players, scenario.sizes): (
                players,
                table.policies[0] if place else None,
            )
            for players, tables in panel_tables(scenario, others).items()
            for place, table in enumerate(tables)
        }
        return cls(runner, targets, seatings, games, training_games)

    @property
    def tables(self) -> list[str]:
        return list(self.seatings)

    @property
    def own(self) -> str:
        return self.tables[0]

    def players(self, table: str) -> int:
        return self.seatings[table][0]

    def own_at(self, players: int) -> str:
        """The table of this size that has the scenario's own policy."""
        return next(table for table in self.tables if self.players(table) == players)

    def seated(self, scenario: Scenario, table: str) -> Scenario:
        """The scenario at one table, its learned seats as yet unadapted."""
        (size, _), (players, policy) = self.seatings[self.own], self.seatings[table]
        sized = (
            scenario if players == size else scenario.at_size(players)
        )  # an edit may have changed its own size
        return sized.changed({"policies": policy}) if policy else sized

    def learns(self, table: str) -> bool:
        policy = self.seatings[table][1]
        return bool(policy and policy.learns)

    def adapted(self, scenario: Scenario) -> dict[str, Scenario]:
        """The scenario at each table, once its learned seats have adapted to it."""
        if scenario not in self._adapted:
            games, seated = self.training_games, [self.seated(scenario, table) for table in self.tables]
            # Seats that need no adapting get its head start too, or an edit would be credited with that.
            started = seated if games == 0 else list(map(as_adapting_starts, seated))
            with notes_off(), share_of_the_rest("Adapting", _ADAPTING_SHARE):  # the summary has its note
                ready = adapt_each(started, games, self.runner, near=self.near, rough=self.is_rough)
            self._adapted[scenario] = dict(zip(self.tables, (each.scenario for each in ready), strict=True))
            self.adaptation = overall([self.adaptation, *(each.adaptation for each in ready)])
            if self.is_rough:
                self.near = [each.scenario for each in ready if each.adaptation]
        return self._adapted[scenario]

    def for_confirmation(self, number: int) -> "Panel":
        """Other deals and other trainings, so that the search's luck in neither counts.

        Each confirmation has half of the allowance for error that is left, so that all hold together.
        """
        runner = self.runner.with_seed((self.runner.seed + number) % (MAX_SEED + 1))
        level = 1 - (1 - LEVEL) / 2**number
        return replace(
            self, runner=runner, next_game=0, level=level, is_rough=False, near=(), adaptation=None
        )

    def allow_for(self, standing: Standing, *, only_as_bad: bool) -> list[Allowance]:
        """From now on, let off the guards that do not hold here; or hold them to how they stand.

        One that is clearly missed at some table is an old fault, and is let off at all.
        """
        guarded = [part for part in standing.readings if part.target.is_guard]
        old_faults = {part.fault for part in guarded if standing.seems_missed(part) and not only_as_bad}
        self.allowances = []
        for part in [part for part in guarded if standing.excess(part) or part.fault in old_faults]:
            guard, reading = part.target, standing.readings.pop(part)
            least = min(guard.least, reading.low - guard.margin)
            most = max(guard.most, reading.high + guard.margin)
            bounds = Goal(guard.key, least, most) if only_as_bad and reading.n else Goal(guard.key)
            self.allowances.append(Allowance(guard.key, part.table, *bounds.stored_bounds))
        return self.allowances

    def _targets_at(self, table: str) -> Iterator[Target]:
        allowed = {each.key: each for each in self.allowances if each.table == table}
        for target in self.targets:
            if not (allowance := allowed.get(target.key)):
                yield target
            elif (bounds := Goal.between(target.key, allowance.least, allowance.most)).bounded:
                yield replace(target, least=bounds.least, most=bounds.most)

    def fresh_games(self, shares: Sequence[float]) -> list[range]:
        """For each look, deals that nothing has been played on."""
        ends = sorted({self.next_game + math.ceil(self.games * share) for share in (0, *shares)})
        self.next_game = ends[-1]
        return list(map(range, ends, ends[1:]))

    def new_standing(self, room: float = 1, *, for_verdict: bool = False) -> Standing:
        """One with nothing read yet."""
        return Standing(_USUAL_CONFIRMATION * self.games, room, is_pooled=not for_verdict)

    def look(self, sittings: Sequence[Sitting], games: range, label: str) -> None:
        """Add these games to each standing, and read it again."""
        level, tables = simultaneous_level(len(CONFIRMING_LOOKS), self.level), len(self.tables)
        usual = self.games * (_GAMES_IN_A_STAGE + _GAMES_AT_EACH_TABLE * tables)
        with share_of_the_rest(label, 1 - math.exp(-len(sittings) * len(games) / usual)):
            surveys = self.runner.play_each([self._work(each) for each in sittings], games, label)
        for (standing, table, _, banned), survey in zip(sittings, surveys, strict=True):
            earlier = standing.surveys.get(table)
            survey = standing.surveys[table] = earlier + survey if earlier else survey
            for target in self._targets_at(table):
                for card, reading in target.readings(
                    survey, banned, level, tables, len(self.targets)
                ).items():
                    standing.record(Part(target, card, table), reading)

    def _work(self, sitting: Sitting) -> SurveyWork:
        scenario = sitting.scenario
        if not any(target.key in BY_BAN for target in self.targets):
            is_reported = sitting.table == self.own  # with what its cards do when dealt
            return SurveyWork.with_hands(scenario, self.runner.seed) if is_reported else SurveyWork(scenario)
        kinds = tuple(kind for kind, card in enumerate(scenario.cards) if card.name in sitting.banned)
        return SurveyWork.with_hands(scenario, self.runner.seed, kinds)

    def weigh(self, scenario: Scenario, label: str) -> Standing:
        """For a search: every card and measure at every table, until it is clear which to mend."""

        def is_open(standing: Standing, part: Part, games: int) -> bool:
            is_near = not standing.is_clear(part) if games < self.games else standing.is_close_call(part)
            return is_near and standing.verdict(part) != MET

        return self._weigh(self.new_standing(), scenario, SEARCH_LOOKS, is_open, label)

    def confirm(self, scenario: Scenario, label: str, patience: int) -> Standing:
        """For a verdict: until each target is surely met, or one is surely missed.

        It stops at `patience` times the run's games, or sooner where the last look could hardly decide.
        """
        looks = sorted({min(share, patience) for share in CONFIRMING_LOOKS})

        def is_open(standing: Standing, part: Part, games: int) -> bool:
            reading, verdict = standing.readings[part], standing.verdict(part)
            if games < self.games:
                return verdict != MET or part.table == self.own
            reach_at_last = reach(reading) * math.sqrt(games / (looks[-1] * self.games))
            is_futile = games > self.games and abs(part.target.beyond(reading.value)) < reach_at_last / 2
            return verdict == UNDECIDED and not is_futile

        return self._weigh(self.new_standing(for_verdict=True), scenario, looks, is_open, label)

    def _weigh(
        self,
        standing: Standing,
        scenario: Scenario,
        looks: Sequence[float],
        is_open: Callable[[Standing, Part, int], bool],
        label: str,
    ) -> Standing:
        """Close calls get more than the run's games only while nothing is surely missed."""
        seated, so_far = self.adapted(scenario), 0
        playing = {table: {card.name for card in scenario.cards} for table in self.tables}
        for games in self.fresh_games(looks):
            self.look([Sitting(standing, t, seated[t], cards) for t, cards in playing.items()], games, label)
            so_far += len(games)
            aims = [part for part in standing.readings if so_far < self.games or not part.target.is_guard]
            if so_far >= self.games and any(map(standing.is_missed, aims)):
                break
            playing = {}
            for part in (part for part in aims if is_open(standing, part, so_far)):
                for table in _tables_to_play(standing, part):
                    playing.setdefault(table, set()).add(part.card)
            if not playing:
                break
        return standing


def _tables_to_play(standing: Standing, part: Part) -> list[str]:
    """For a floor: those that are likeliest to reach it; if it seems short, the one most in doubt too."""
    if not (at := standing.at_tables.get(part)):
        return [part.table]
    likeliest = sorted(at, key=lambda table: -at[table].rank)[:_LIKELIEST_TABLES]
    if part.target.beyond(standing.readings[part].value) <= 0:
        return likeliest
    return [*likeliest, max(at, key=lambda table: at[table].high)]
