"""The goals that a search works toward, and the options that set them."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from faceeater.analysis.goals.cards import MARGIN, POINTS_MARGIN
from faceeater.analysis.impact.survey import DEALT, PLAYED, Survey
from faceeater.analysis.tally.tally import seat_gap
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_KEYS
from faceeater.simcore.reading.values import read_float, read_int
from faceeater.simcore.reading.words import match, refuse, show
from faceeater.simcore.scenario.goals import (
    MAIN_GOALS,
    MISSED,
    STRONGEST,
    STRONGEST_POINTS,
    SUBJECTS,
    WEAKEST,
    Goal,
    Subject,
    read_goal,
)
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import LEVEL, Estimate, simultaneous_level
from faceeater.simcore.stats.precision import read_share

K = TypeVar("K")

WEAKEST_PLAY = "weakest_play"
# What only options can ask for, since it takes a ban for each card: what a card adds when dealt or played.
BY_BAN = {
    "card": Subject("Strongest card, in win share", "excess", only="<="),
    "card_points": Subject("Strongest card, in points", "points", only="<="),
    WEAKEST_PLAY: Subject("Weakest card, in win share", "excess", only=">="),
}
_USUAL_CARD, _USUAL_POINTS = 0.05, 300  # limits that go together in the printed game
_MOST_IMPLIED_POINTS = 500  # the most that a printed card scores
_BOUND = re.compile(r"\s*([^<>≤≥=]+?)\s*((?:<=?|>=?|[≤≥])[^<>≤≥=]+)")

# The search aims this many of the confirmation's half-widths inside a limit, since its own picks look
# better than they are; but by no more than the margin.
_CUSHION = 1.5
_FLOOR_CUSHION = 0.6  # of the margin. A card's floor is confirmed at one table, where more games cost little


@dataclass(frozen=True)
class Target(Goal):
    """A goal that a search works toward. `cards` narrows one about every card to those.

    A guard is not worked toward, but no edit may break it at a table where it held.
    """

    cards: tuple[str, ...] = ()
    is_guard: bool = False
    fair_chance: float = field(default=1.0, compare=False)  # on the scale of its bounds

    @property
    def subject(self) -> Subject:
        return (SUBJECTS | BY_BAN)[self.key]

    @property
    def label(self) -> str:
        return self.subject.label + (", of those that may change" if self.cards else "")

    @property
    def shown_key(self) -> str:
        """What results call it."""
        return WEAKEST if self.key == WEAKEST_PLAY else self.key

    @property
    def percent(self) -> bool:
        return self.subject.unit in ("share", "excess")

    @property
    def on_cards(self) -> bool:
        return self.key in (*BY_BAN, STRONGEST, STRONGEST_POINTS, WEAKEST)

    @property
    def is_floor(self) -> bool:
        """Whether it asks more of the cards, not less."""
        return self.subject.only == ">="

    @property
    def scale(self) -> float:
        """A large change, by which misses of different targets are set against each other."""
        if self.key in MEASURES:
            return 5 * self.margin
        return 10 * self.margin

    @property
    def margin(self) -> float:
        """The least change that matters."""
        if self.key in MEASURES:
            return MEASURES[self.key].margin
        return MARGIN * self.fair_chance if self.percent else POINTS_MARGIN

    def readings(
        self, survey: Survey, banned: Collection[str], level: float, tables: int, targets: int
    ) -> dict[str, Estimate]:
        """The numbers that it limits at one of so many `tables`: each card's, or the one under "".

        To show that a limit is broken is to pick the worst of many, among so many `targets` too, so that
        bound is simultaneous. To show that all hold, each must pass, and plain bounds suffice; but a card
        may pick its table for a floor.
        """
        # By ban, a card is read when dealt and when played, and in points both as score and as lead.
        cards = len(self.cards or survey.kinds) * (4 if self.key in BY_BAN else 1) if self.on_cards else 1
        met, missed = (tables, cards * targets) if self.key == WEAKEST else (1, cards * tables * targets)
        if math.isinf(self.least) or math.isinf(self.most):
            among = (missed, met) if math.isinf(self.least) else (met, missed)
        else:
            among = missed, missed
        levels = [simultaneous_level(each, level) for each in among]
        if self.key == "seat_gap" and math.isinf(self.least):
            levels[1] **= len(survey.tally.seat_pairs)  # each pair must pass, so undo its allowance for all
        lows, highs = (self._read(survey, banned, each) for each in levels)
        players = survey.scenario.players
        return {name: self.on_own_scale(replace(lows[name], high=highs[name].high), players) for name in lows}

    def plain_reading(self, survey: Survey, card: str) -> Estimate | None:
        """One number in its own unit, on a 95% interval. None if the card is not in the deck."""
        return self._read(survey, [card], LEVEL).get(card)

    def _read(self, survey: Survey, banned: Collection[str], level: float) -> dict[str, Estimate]:
        if self.key == "seat_gap":
            return {"": seat_gap(survey.tally.seat_pairs, level)}
        if not self.on_cards:
            has = self.key in survey.tally.sums  # a smaller table lacks a seat
            return {"": survey.tally.estimate(self.key, level) if has else Estimate(math.nan, 0, 1, 0)}
        deck = survey.scenario.cards
        kinds = [kind for kind in survey.kinds if not self.cards or deck[kind].name in self.cards]
        if self.key not in BY_BAN:
            kinds = [kind for kind in kinds if deck[kind].is_power or not self.is_floor]
            return {
                deck[kind].name: survey.worth.of_kind(kind, level, points=not self.percent) for kind in kinds
            }
        effects = {"win_share": 1} if self.percent else {"score": -1, "lead": 1}
        readings: dict[str, Estimate] = {}
        for kind in (kind for kind in kinds if deck[kind].name in banned):
            ways = [
                way for way, counts in ((DEALT, not self.is_floor), (PLAYED, kind in survey.bans)) if counts
            ]
            found = [
                survey.effect(kind, way, key, level).scaled(effects[key]) for way in ways for key in effects
            ]
            readings |= {deck[kind].name: Estimate.largest(found)} if found else {}
        return readings

    def aim(self, reading: Estimate, confirming_games: float, room: float) -> Goal:
        """The bounds within which such a reading would pass a confirmation, with `room` times the cushion.

        A guard need only not be missed.
        """
        if self.is_guard or not math.isfinite(reach(reading)):
            return self
        needed = _CUSHION * reach(reading) * math.sqrt(reading.n / confirming_games)
        cushion = room * min(needed, self.margin * (_FLOOR_CUSHION if self.key == WEAKEST else 1))
        cushion = min(cushion, (self.most - self.least) / 3)
        return Goal(self.key, self.least + cushion, self.most - cushion)

    def worst(self, readings: Mapping[K, Estimate]) -> tuple[K, Estimate]:
        """Of several cards or tables, the one furthest out, and an interval for the furthest."""
        name = max(readings, key=lambda name: self.beyond(readings[name].value))
        lows, highs = ([getattr(each, side) for each in readings.values()] for side in ("low", "high"))
        if math.isinf(self.least) or math.isinf(self.most):
            furthest = max if math.isinf(self.least) else min
            return name, replace(readings[name], low=furthest(lows), high=furthest(highs))
        for missed in (name for name in readings if self.status(readings[name]) == MISSED):
            return missed, readings[missed]
        return name, replace(readings[name], low=min(lows), high=max(highs))  # a range must hold them all


def reach(reading: Estimate) -> float:
    """How far off a reading may be, on the side that was not widened for picking the worst of many."""
    return min(reading.high - reading.value, reading.value - reading.low) or reading.half_width


def targets_of(goals: Sequence[Goal], scenario: Scenario) -> list[Target]:
    """At one size of table they are put in their own units, which are easier to read."""
    sized = (goal if len(scenario.sizes) > 1 else goal.at(scenario.players) for goal in goals)
    fair_chance = 1 / scenario.players
    return [
        Target(**vars(goal), fair_chance=1 if goal.relative == "times" else fair_chance) for goal in sized
    ]


def harmless(targets: Sequence[Target], cards: Sequence[str]) -> list[Target]:
    """What is asked of a designer's own `cards`: that they be sound, and break no goal of the game."""
    own = [replace(target, cards=tuple(cards)) for target in targets if target.on_cards and cards]
    return own + [replace(target, is_guard=True) for target in targets if not target.on_cards]


def guards_of(scenario: Scenario, targets: Sequence[Target]) -> list[Target]:
    """The scenario's other goals."""
    others = [
        goal
        for key, goal in scenario.goals.in_force.items()
        if key not in {target.key for target in targets} and scenario.has(SUBJECTS[key].needs)
    ]
    return [replace(guard, is_guard=True) for guard in targets_of(others, scenario)]


def read_targets(limits: Mapping[str, Any], bounds: Sequence[object], scenario: Scenario) -> list[Target]:
    """The goals that the scenario states and that the options set; with no options, the main ones too."""
    goals: dict[str, Goal] = {}
    for new in _option_goals(limits, [_read_bound(text, scenario.players) for text in bounds]):
        old = goals.get(new.key, new)
        both = goals[new.key] = replace(new, least=max(old.least, new.least), most=min(old.most, new.most))
        if both.least >= both.most:
            problem = f"the least, {both.least:g}, is not below the most, {both.most:g}. Leave room."
            refuse((SUBJECTS | BY_BAN)[both.key].label, problem)
    own = {
        key: goal
        for key, goal in scenario.goals.in_force.items()
        if scenario.goals.states(key)
        or (not goals and key in MAIN_GOALS and scenario.has(SUBJECTS[key].needs))
    }
    if not (own or goals):
        refuse(
            "goals",
            "every main goal is dropped, so there is nothing to work toward. State one, or give --target.",
        )
    return targets_of(list((own | goals).values()), scenario)


def _option_goals(limits: Mapping[str, Any], written: Sequence[Goal]) -> Iterator[Goal]:
    """The two options on the strongest card bring each other."""
    given = {option: limit for option, limit in limits.items() if limit is not None}
    if "max_card" in given or "max_card_points" in given:
        share = read_share(given.get("max_card", _USUAL_CARD), "--max-card")
        # A looser limit on win share would loosen nothing, if the points bound first.
        implied = min(max(round(_USUAL_POINTS * share / _USUAL_CARD), _USUAL_POINTS), _MOST_IMPLIED_POINTS)
        points = read_int(given.get("max_card_points", implied), "--max-card-points", 1, 10**9)
        for key, most in (("card", share), ("card_points", points)):
            if f"max_{key}" in given or all(goal.key != key for goal in written):
                yield Goal(key, most=most)
    for option, limit in given.items():
        flag, (side, _, key) = "--" + option.replace("_", "-"), option.partition("_")
        if option == "min_card":
            yield Goal(WEAKEST_PLAY, least=read_share(limit, flag))
        elif key in ("seat_gap", "void"):
            yield Goal(key, most=read_share(limit, flag))
        elif key == "turns":
            turns = read_float(limit, flag, 1, 10_000)
            yield (
                Goal("turns_per_round", most=turns) if side == "max" else Goal("turns_per_round", least=turns)
            )
    yield from written


def _read_bound(text: object, players: int) -> Goal:
    """From the like of "early_leader_wins>=30%". Here a card's or the seat gap's % is of win share."""
    if not (parts := _BOUND.fullmatch(str(text))):
        refuse(
            "--target", f'expected a measure, <= or >=, and a limit, in quotes: "void<=1%"; got {show(text)}.'
        )
    key = match(parts[1], [*BY_BAN, *SUBJECTS], "measure", "--target")
    key = WEAKEST_PLAY if key == WEAKEST else key
    if key in SEAT_KEYS[players:]:
        refuse(f"--target {key}", f"the table has only {players} seats.")
    goal = read_goal(key, parts[2], f"--target {parts[1]}", (SUBJECTS | BY_BAN)[key])
    return replace(goal, relative="") if goal.relative == "times" and key != STRONGEST else goal
