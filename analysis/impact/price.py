"""A card's worth against one of its numbers, and the round value that meets an aim.

The card is weighed at each value and table, with `learned` adapted to each value. A round value that seems to
meet the aim under `learned` is picked, from among or between those given. It is weighed again on another
seed, with more games, and another is picked if it fails.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from faceeater.analysis.experiment.adapting.seats import as_adapting_starts
from faceeater.analysis.experiment.axes import grid_words, read_grid
from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.findings.words import word
from faceeater.analysis.impact.survey import Survey, SurveyWork
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.reading.values import MAX_SEED, read_int
from faceeater.simcore.reading.words import fold, refuse, show
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.goals import MET, MISSED, Goal, Subject, read_goal
from faceeater.simcore.scenario.overrides import KEY_ALIASES, KEYS, read_assignments, top_key
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate, round_up

MOST_VALUES = 20
_TRIES = 3  # at confirming. The intervals allow for them all
_REACH = 0.3  # of the aim's width: how narrow a confirmation's interval is made
_MOST_GAMES = 10  # for one try, in units of the run's games
_STEPS = (1000, 500, 100, 50, 25, 10, 5, 1)  # from the roundest
_MOST_BETWEEN = 50  # round numbers considered between two that were tried
# What counts against a value, beside its distance from the middle of the aim in half the aim's width.
_OWN_TABLE = 0.3  # at most, for missing the aim at the scenario's own table
_ROUNDNESS = 0.08  # for each place in `_STEPS`
_EXAMPLE = "--card Annihilator --vary points=100,300,500"

Value = int | str


class CurvePoint(Struct, frozen=True):
    """The card at one value. `worth` and `played` are of the scenario's own table."""

    value: Value
    worth: Estimate
    played: Estimate  # times a game, for each copy
    under: dict[str, Estimate]  # worth, by policy
    played_under: dict[str, Estimate]


class Pricing(Struct, frozen=True):
    """What was varied and aimed at. `confirmed` is the best of the values tried on fresh deals."""

    card: str
    key: str
    aim: tuple[float, float] | None = None
    under: str = ""  # the policy whose table judges the aim
    confirmed: CurvePoint | None = None
    status: str | None = None


class Priced(NamedTuple):
    """The fields of a summary that `--vary` fills. `price` is None if no value was found to meet the aim."""

    curve: list[CurvePoint]
    price: Value | None
    pricing: Pricing


@dataclass(frozen=True)
class Pricer:
    """`tables` are the scenario's own and the panel's, not yet adapted."""

    tables: Sequence[Scenario]
    card: str
    key: str
    values: Sequence[Value]
    aim: Goal | None

    @classmethod
    def of(cls, tables: Sequence[Scenario], cards: Sequence[str], vary: object, aim: object) -> "Pricer":
        """From the options. A value that the card cannot take is refused before anything is played."""
        if not vary:
            refuse("--aim", f"say which number to price, as in {_EXAMPLE}.")
        if len(cards) != 1 or len(axes := _axes(vary, cards[0])) != 1:
            refuse("--vary", f"a price is for one number of one card, as in {_EXAMPLE}.")
        ((key, typed),) = axes.items()
        values = list(dict.fromkeys(map(_number, typed)))
        if not 2 <= len(values) <= MOST_VALUES:
            refuse("--vary", f"give 2 to {MOST_VALUES} different values, as in {_EXAMPLE}.")
        for value in values:
            varied = tables[0].changed({key: value})
            if not any(card.name == cards[0] and card.copies for card in varied.cards):
                refuse(
                    "--vary", f"with {key}={value} the deck has no {cards[0]} to weigh. Leave that value out."
                )
        return cls(tables, cards[0], key, values, None if aim is None else _read_aim(aim))

    def options(self) -> dict[str, object]:
        """As the command takes them."""
        aim = f"{100 * self.aim.least:.10g}%..{100 * self.aim.most:.10g}%" if self.aim else None
        return {"vary": grid_words({self.key: self.values}), "aim": aim}

    @property
    def judge(self) -> Scenario:
        """The table at which the aim must be met: a learned one, since that adapts to each value."""
        return next((table for table in self.tables if table.learns), self.tables[0])

    def run(self, experiment: Experiment[Any], games: int, adapted: Sequence[Scenario]) -> Priced:
        """The curve; and with an aim, the price and its confirmation on other seeds.

        The curve's learned seats go on from those of the `adapted` tables. A confirmation's start afresh.
        """
        weighings = len(self.values) + bool(self.aim)  # at each table, and each has two steps
        with progress("Pricing", 2 * weighings * len(self.tables)):
            return self._run(experiment, games, adapted)

    def _run(self, experiment: Experiment[Any], games: int, adapted: Sequence[Scenario]) -> Priced:
        runner = experiment.runner

        def weigh(
            value: Value,
            tables: Sequence[Scenario],
            runner: Runner,
            games: int,
            near: Sequence[Scenario] = (),
        ) -> list[Survey]:
            varied = [table.changed({self.key: value}) for table in tables]
            if experiment.adapt_games != 0:  # or the printed value alone would lack the head start
                varied = list(map(as_adapting_starts, varied))
            label = f"Trying the value {value}"
            with step(label, len(tables)):
                works = list(map(SurveyWork, experiment.adapted_each(varied, runner, near=near)))
            with step(label, len(tables)):
                return list(runner.play_each(works, range(games), label))

        name = self.judge.policy_names
        curve = [
            self._point(value, weigh(value, self.tables, runner, games, adapted)) for value in self.values
        ]
        if not self.aim:
            return Priced(curve, None, Pricing(self.card, self.key))
        pricing = Pricing(self.card, self.key, (self.aim.least, self.aim.most), name)
        known, own = {at.value: at.under[name] for at in curve}, {at.value: at.worth for at in curve}
        enough = _games_to_confirm(self.aim, known.values(), games)
        fresh: dict[Value, Survey] = {}
        for attempt in range(1, _TRIES + 1):
            if (value := pick_value(self.aim, known, own)) is None:
                break
            other_deals = runner.with_seed((runner.seed + attempt) % (MAX_SEED + 1))
            (survey,) = weigh(value, [self.judge], other_deals, enough)
            fresh[value] = fresh[value] + survey if value in fresh else survey
            known[value] = fresh[value].measured.cards[self.card].worth.widened(_TRIES)
            if self.aim.status(known[value]) == MET:
                break
        if not fresh:
            return Priced(curve, None, pricing)
        aim = self.aim
        best = min(fresh, key=lambda each: (aim.status(known[each]) != MET, aim.beyond(known[each].value)))
        surveys = [
            fresh[best] if table is self.judge else weigh(best, [table], other_deals, games)[0]
            for table in self.tables
        ]
        pricing = replace(pricing, confirmed=self._point(best, surveys), status=aim.status(known[best]))
        return Priced(curve, best if aim.least <= known[best].value <= aim.most else None, pricing)

    def _point(self, value: Value, surveys: Sequence[Survey]) -> CurvePoint:
        worth, played = {}, {}
        for survey in surveys:
            card = find_card(self.card, survey.scenario.cards, "--card")
            plays = survey.tally.cards.per_game("played", survey.scenario.cards.index(card))
            worth[survey.scenario.policy_names] = survey.measured.cards[self.card].worth
            played[survey.scenario.policy_names] = plays.scaled(1 / card.copies)
        return CurvePoint(value, next(iter(worth.values())), next(iter(played.values())), worth, played)


def pick_value(aim: Goal, judged: Mapping[Value, Estimate], own: Mapping[Value, Estimate]) -> Value | None:
    """The value to try next, from the worth at those tried; None if none can be hoped for.

    It may lie between two tried numbers. Of those that seem to meet the aim it is near the middle, round,
    and not far off at the scenario's `own` table.
    """
    middle, half = (aim.least + aim.most) / 2, (aim.most - aim.least) / 2

    def off(curve: Mapping[Value, Estimate], value: Value) -> float:
        """From the middle of the aim, in half its width."""
        if value in curve:
            return abs(curve[value].rank - middle) / half
        tried = sorted(map(int, curve))
        return abs(float(np.interp(int(value), tried, [curve[at].value for at in tried])) - middle) / half

    costs = {
        value: off(judged, value) + _OWN_TABLE * min(max(off(own, value) - 0.7, 0), 1) + _ROUNDNESS * place
        for value, place in _candidates(list(judged)).items()
        if off(judged, value) <= 1
    }
    if not costs:
        costs = {value: off(judged, value) for value in judged if aim.status(judged[value]) != MISSED}
    return min(costs, key=costs.__getitem__, default=None)


def further_values(pricing: Pricing, curve: Sequence[CurvePoint]) -> list[int]:
    """Three more, past the end that is nearer to the aim; none if the aim lies between the ends."""
    worth = {at.value: at.under[pricing.under] for at in curve if isinstance(at.value, int)}
    if not pricing.aim or len(worth) < len(curve):
        return []
    middle = sum(pricing.aim) / 2
    near, far = sorted((min(worth), max(worth)), key=lambda value: abs(worth[value].rank - middle))
    gap, rise = middle - worth[near].value, worth[near].value - worth[far].value
    if not gap * rise > 0:
        return []
    reach = (near - far) * min(gap / rise, 2)  # where a straight line would meet the aim
    unit = next((step for step in _STEPS if step <= abs(reach) / 2), 1)
    step = int(math.copysign(unit * max(round(abs(reach) / unit), 1), reach))
    return [near + step * count for count in (1, 2, 3)]


def _candidates(tried: Sequence[Value]) -> dict[Value, int]:
    """The values tried and the round numbers between them, each with its place in `_STEPS`."""
    numbers = sorted(value for value in tried if isinstance(value, int))
    if len(numbers) < len(tried):
        return dict.fromkeys(tried, 0)
    between = set(numbers)
    for low, high in pairwise(numbers):
        step = next((step for step in reversed(_STEPS) if high - low <= _MOST_BETWEEN * step), None)
        step = step or 10 ** len(str((high - low) // _MOST_BETWEEN))
        between.update(range(low + -low % step, high, step))
    return {
        number: next(place for place, step in enumerate(_STEPS) if number % step == 0)
        for number in sorted(between)
    }


def _games_to_confirm(aim: Goal, known: Iterable[Estimate], games: int) -> int:
    """For one try, where `games` gave the `known` intervals."""
    widest = max(each.widened(_TRIES).half_width for each in known)
    factor = (widest / (_REACH * (aim.most - aim.least))) ** 2
    return round_up(games * min(max(factor, 1), _MOST_GAMES))


def _axes(vary: object, card: str) -> dict[str, list[object]]:
    """A key that is no scenario's own is the card's."""
    given = vary if isinstance(vary, Mapping) else read_assignments(vary)
    tops = {fold(key) for key in (*KEYS, *KEY_ALIASES)}
    keys = {key: key if fold(key.partition(".")[0]) in tops else f"cards.{card}.{key}" for key in given}
    axes = read_grid({keys[key]: values for key, values in given.items()})
    if any(top_key(key.partition(".")[0]) in ("players", "policies") for key in axes):
        refuse("--vary", "a price is a number in the game. For other tables, give --players or --also-under.")
    return axes


def _number(value: object) -> Value:
    with suppress(InputError):
        return read_int(value, "--vary", -(10**9), 10**9)
    return word(value)


def _read_aim(aim: object) -> Goal:
    written = "..".join(map(str, aim)) if isinstance(aim, list | tuple) else str(aim)
    with suppress(InputError):
        goal = read_goal("aim", re.sub(r"\s*,\s*", "..", written), "--aim", Subject("", "excess"))
        if math.isfinite(goal.most - goal.least):
            return goal
    refuse(
        "--aim", f"expected the least and the most win share that it should add, as 2%..3%; got {show(aim)}."
    )
