"""A card's worth against one of its numbers, and the round value that meets an aim."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from msgspec import Struct

from faceeater.analysis.experiment.axes import read_grid
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.findings.words import word
from faceeater.analysis.impact.survey import Survey, SurveyWork
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.reading.values import MAX_SEED, read_int
from faceeater.simcore.reading.words import fold, refuse, show
from faceeater.simcore.scenario.goals import MET, Goal, Subject, read_goal
from faceeater.simcore.scenario.overrides import KEY_ALIASES, KEYS, read_assignments, top_key
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate, widening

MOST_VALUES = 20
_TRIES = 3  # at confirming. The intervals allow for them all
_REACH = 0.3  # of the aim's width: how narrow a confirmation's interval is made
_MOST_GAMES = 10  # for one try, in units of the run's games
_STEPS = (1000, 500, 100, 50, 25, 10, 5, 1)  # from the roundest


class CurvePoint(Struct, frozen=True):
    """The card at one value. `worth` and `played` are of the scenario's own table."""

    value: int | str
    worth: Estimate
    played: Estimate  # times a game, for each copy
    under: dict[str, Estimate]  # worth, by policy
    played_under: dict[str, Estimate]


class Pricing(Struct, frozen=True):
    """What was varied and aimed at. `confirmed` is the last value tried on fresh deals."""

    card: str
    key: str
    aim: tuple[float, float] | None = None
    under: str = ""  # the policy whose table judges the aim
    confirmed: CurvePoint | None = None
    status: str | None = None


@dataclass
class Pricer:
    """`tables` are the scenario's own and the panel's, not yet adapted; `adapted` sees to that."""

    tables: Sequence[Scenario]
    card: str
    key: str
    values: Sequence[int | str]
    aim: Goal | None
    _fresh: dict[int | str, Survey] = field(default_factory=dict)

    @classmethod
    def of(cls, tables: Sequence[Scenario], cards: Sequence[str], vary: object, aim: object) -> "Pricer":
        """From the options. A value that the card cannot take is refused before anything is played."""
        if len(cards) != 1 or len(axes := _axes(vary, cards[0])) != 1:
            refuse(
                "--vary",
                "a price is for one number of one card, as in --card Annihilator --vary points=100,300,500.",
            )
        ((key, typed),) = axes.items()
        values = list(dict.fromkeys(map(_number, typed)))
        if not 2 <= len(values) <= MOST_VALUES:
            refuse("--vary", f"give 2 to {MOST_VALUES} different values, as in {key}=100,300,500.")
        for value in values:
            if not find_card(cards[0], tables[0].changed({key: value}).cards, "--card").copies:
                refuse(
                    "--vary", f"with {key}={value} the deck has no {cards[0]} to weigh. Leave that value out."
                )
        return cls(tables, cards[0], key, values, None if aim is None else _read_aim(aim))

    def run(
        self, runner: Runner, games: int, adapted: Callable[[Scenario, Runner], Scenario]
    ) -> tuple[list[CurvePoint], int | str | None, Pricing]:
        """The curve, the price and its confirmation. A learned table judges, having adapted to each value."""
        own = self.tables[0]
        judge = next((table for table in self.tables if table.learns), own)

        def play(value: int | str, tables: Sequence[Scenario], runner: Runner, games: int) -> list[Survey]:
            works = [SurveyWork(adapted(table.changed({self.key: value}), runner)) for table in tables]
            return list(runner.play_each(works, range(games), f"Weighing {self.key}={value}"))

        curve = [
            self._point(value, play(value, [*dict.fromkeys([own, judge])], runner, games))
            for value in self.values
        ]
        if not self.aim:
            return curve, None, Pricing(self.card, self.key)
        name, aim = judge.policy_names, (self.aim.least, self.aim.most)
        known = {point.value: point.under[name] for point in curve}
        widest = max(each.half_width for each in known.values()) * widening(_TRIES)
        enough = math.ceil(games * min(max((widest / _REACH / (aim[1] - aim[0])) ** 2, 1), _MOST_GAMES))
        value = None
        for attempt in range(1, _TRIES + 1):
            if (pick := self._pick(known, {point.value: point.worth for point in curve})) is None:
                break
            value, fresh = pick, runner.with_seed((runner.seed + attempt) % (MAX_SEED + 1))
            (survey,) = play(value, [judge], fresh, enough)
            self._fresh[value] = self._fresh[value] + survey if value in self._fresh else survey
            known[value] = self._fresh[value].measured.cards[self.card].worth
            if self.aim.status(known[value].widened(_TRIES)) == MET:
                break
        if value is None:
            return curve, None, Pricing(self.card, self.key, aim, name)
        rest = iter(play(value, [table for table in self.tables if table is not judge], fresh, games))
        point = self._point(
            value, [self._fresh[value] if table is judge else next(rest) for table in self.tables]
        )
        status = self.aim.status(known[value].widened(_TRIES))
        price = value if self.aim.beyond(known[value].value) <= 0 else None
        return curve, price, Pricing(self.card, self.key, aim, name, point, status)

    def _point(self, value: int | str, surveys: Sequence[Survey]) -> CurvePoint:
        worth, played = {}, {}
        for survey in surveys:
            card = find_card(self.card, survey.scenario.cards, "--card")
            plays = survey.tally.cards.per_game("played", survey.scenario.cards.index(card))
            worth[survey.scenario.policy_names] = survey.measured.cards[self.card].worth
            played[survey.scenario.policy_names] = plays.scaled(1 / card.copies)
        return CurvePoint(value, next(iter(worth.values())), next(iter(played.values())), worth, played)

    def _pick(
        self, judged: Mapping[int | str, Estimate], own: Mapping[int | str, Estimate]
    ) -> int | str | None:
        """The value likeliest to meet the aim; of several, a round one that suits the own table too."""
        assert self.aim
        middle, half = (self.aim.least + self.aim.most) / 2, (self.aim.most - self.aim.least) / 2
        numbers = [value for value in self.values if isinstance(value, int)]
        roundness: dict[int | str, int] = dict.fromkeys(self.values, 0)
        if len(numbers) == len(self.values):
            low, high = min(numbers), max(numbers)
            for place, step in reversed(
                [*enumerate(step for step in _STEPS if high - low <= 100 * step or step == 1000)]
            ):
                roundness |= dict.fromkeys(range(-(-low // step) * step, high + 1, step)[:1000], place)

        def off(curve: Mapping[int | str, Estimate], value: int | str) -> float:
            if value in curve:
                return abs(curve[value].value - middle) / half
            tried = sorted(map(int, curve))
            return abs(float(np.interp(int(value), tried, [curve[at].value for at in tried])) - middle) / half

        costs = {
            value: off(judged, value) + 0.3 * min(max(off(own, value) - 0.7, 0), 1) + 0.08 * place
            for value, place in roundness.items()
            if off(judged, value) <= 1
        }
        return min(costs, key=costs.__getitem__, default=None)


def _axes(vary: object, card: str) -> dict[str, list[object]]:
    """A key that is no scenario's own is the card's."""
    given = vary if isinstance(vary, Mapping) else read_assignments(vary)
    tops = {fold(key) for key in (*KEYS, *KEY_ALIASES)}
    keys = {key: key if fold(key.partition(".")[0]) in tops else f"cards.{card}.{key}" for key in given}
    axes = read_grid({keys[key]: values for key, values in given.items()})
    if any(top_key(key.partition(".")[0]) in ("players", "policies") for key in axes):
        refuse("--vary", "a price is a number in the game. For other tables, give --players or --also-under.")
    return axes


def _number(value: object) -> int | str:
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
