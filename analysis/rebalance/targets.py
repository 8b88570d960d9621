"""What `rebalance` aims at."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from faceeater.analysis.impact import (
    DEALT,
    DEFAULT_MARGIN,
    PLAYED,
    Margins,
    Survey,
    benefit,
    read_points_margin,
)
from faceeater.analysis.measures import MEASURES, SEAT_KEYS
from faceeater.analysis.measures.tally import seat_gap
from faceeater.analysis.stats import Estimate, read_share, simultaneous_level
from faceeater.simcore.reading import match, read_float, refuse, show

K = TypeVar("K")

MET, MISSED, UNDECIDED = "met", "missed", "undecided"
WEAKEST = "weakest_card"

_CARD_EFFECTS = {"card": ("win_share",), "card_points": ("score", "lead"), WEAKEST: ("win_share",)}
_LABELS = {
    "card": "Strongest card, in win share",
    "card_points": "Strongest card, in points",
    WEAKEST: "Weakest card, in win share",
    "seat_gap": "Gap between the best and worst seat",
} | {key: measure.label for key, measure in MEASURES.items()}
_MOST_IMPLIED_POINTS = 500  # the most that a printed card scores
_BOUND = re.compile(r"\s*([^<>≤≥=]+?)\s*(<=?|>=?|[≤≥])\s*([^<>≤≥=]+?)\s*")

# The search aims this many of the confirmation's half-widths inside a limit, since its own picks look
# better than they are.
_CUSHION = 1.5


@dataclass(frozen=True)
class Target:
    """Limits on one number, or on what every card is worth; `card` narrows that to one."""

    key: str
    least: float = -math.inf
    most: float = math.inf
    card: str = ""

    @property
    def label(self) -> str:
        if self.card:
            return f"What {self.card} adds, in {'points' if self.key == 'card_points' else 'win share'}"
        return _LABELS[self.key]

    @property
    def percent(self) -> bool:
        return MEASURES[self.key].percent if self.key in MEASURES else self.key != "card_points"

    @property
    def on_cards(self) -> bool:
        return self.key in _CARD_EFFECTS

    @property
    def scale(self) -> float:
        """A large change, by which misses of different targets are set against each other."""
        if self.key in MEASURES:
            return 5 * MEASURES[self.key].margin
        return DEFAULT_MARGIN if self.percent else Margins().points

    def readings(
        self, survey: Survey, cards: Collection[str], level: float, among: int
    ) -> dict[str, Estimate]:
        """The numbers that it limits: those of `cards`, or the one under "".

        To show that a limit is broken is to pick the worst `among` many, so that bound is simultaneous.
        To show that it holds, all must pass, and plain bounds suffice.
        """
        plain, wide = (self._read(survey, cards, each) for each in (level, simultaneous_level(among, level)))
        if math.isinf(self.least):
            return {name: replace(reading, low=wide[name].low) for name, reading in plain.items()}
        if math.isinf(self.most):
            return {name: replace(reading, high=wide[name].high) for name, reading in plain.items()}
        return wide

    def _read(self, survey: Survey, cards: Collection[str], level: float) -> dict[str, Estimate]:
        if self.key == "seat_gap":
            return {"": seat_gap(survey.tally.seat_pairs, level)}
        if not self.on_cards:
            has = self.key in survey.tally.sums  # a smaller table lacks a seat
            return {"": survey.tally.estimate(self.key, level) if has else Estimate(math.nan, 0, 1, 0)}
        readings = {}
        for kind in survey.kinds:
            name = survey.scenario.cards[kind].name
            ways = [DEALT] * (self.key != WEAKEST) + [PLAYED] * (kind in survey.bans)
            if ways and name in cards and self.card in ("", name):
                readings[name] = Estimate.largest(
                    benefit(effect, survey.worth(kind, how, effect, level))
                    for how in ways
                    for effect in _CARD_EFFECTS[self.key]
                )
        return readings

    def verdict(self, reading: Estimate) -> str:
        """Met or missed only if the whole interval says so."""
        if self.least <= reading.low and reading.high <= self.most:
            return MET
        return MISSED if reading.low > self.most or reading.high < self.least else UNDECIDED

    def beyond(self, value: float) -> float:
        """How far a value is outside the limits; below zero, how far inside."""
        return -math.inf if math.isnan(value) else max(value - self.most, self.least - value)

    def excess(self, reading: Estimate, confirming_games: int) -> float:
        """How far a reading is from where a confirmation would pass it, in units of `scale`."""
        if math.isnan(reading.value):
            return 0.0 if self.on_cards else 100.0  # an edit that leaves nothing to measure cures nothing
        cushion = _CUSHION * reach(reading) * math.sqrt(reading.n / confirming_games)
        cushion = min(cushion, (self.most - self.least) / 3, self.scale / 3)
        return max(self.beyond(reading.value) + cushion, 0.0) / self.scale

    def worst(self, readings: Mapping[K, Estimate]) -> tuple[K, Estimate]:
        """Of several cards or tables, the one furthest out, and an interval for the furthest."""
        name = max(readings, key=lambda name: self.beyond(readings[name].value))
        lows, highs = ([getattr(each, side) for each in readings.values()] for side in ("low", "high"))
        if math.isinf(self.least) or math.isinf(self.most):
            furthest = max if math.isinf(self.least) else min
            return name, replace(readings[name], low=furthest(lows), high=furthest(highs))
        for missed in (name for name in readings if self.verdict(readings[name]) == MISSED):
            return missed, readings[missed]
        return name, replace(readings[name], low=min(lows), high=max(highs))  # a range must hold them all


def reach(reading: Estimate) -> float:
    """How far off a reading may be, on the side that was not widened for picking the worst of many."""
    return min(reading.high - reading.value, reading.value - reading.low) or reading.half_width


def read_targets(limits: Mapping[str, Any], bounds: Sequence[object], players: int) -> list[Target]:
    """The targets that the options set, by the options' names, and those written as "void<=1%".

    The two options on the strongest card bring each other. With no target at all, they are the targets.
    """
    given = {option: limit for option, limit in limits.items() if limit is not None}
    written = [read_bound(text, players) for text in bounds]
    found = []
    if not (given or bounds) or "max_card" in given or "max_card_points" in given:
        share = read_share(given.get("max_card", DEFAULT_MARGIN), "--max-card")
        points = read_points_margin(given.get("max_card_points"), "--max-card-points")
        if "max_card_points" not in given:
            # Else the points would bind first, and a looser limit on win share would loosen nothing.
            points = min(max(round(points * share / DEFAULT_MARGIN), points), _MOST_IMPLIED_POINTS)
        for option, implied in (
            ("max_card", Target("card", most=share)),
            ("max_card_points", Target("card_points", most=points)),
        ):
            if option in given or all(target.key != implied.key for target in written):
                found.append(implied)
    for option, limit in given.items():
        flag, (side, _, key) = "--" + option.replace("_", "-"), option.partition("_")
        if option == "min_card":
            found.append(Target(WEAKEST, least=read_share(limit, flag)))
        elif key in ("seat_gap", "void"):
            found.append(Target(key, most=read_share(limit, flag)))
        elif key == "turns":
            found.append(_one_sided("turns_per_round", side == "max", read_float(limit, flag, 1, 10_000)))
    targets: dict[str, Target] = {}
    for new in (*found, *written):
        old = targets.get(new.key, new)
        both = targets[new.key] = Target(new.key, max(old.least, new.least), min(old.most, new.most))
        if both.least >= both.most:
            refuse(
                both.label, f"the least, {both.least:g}, is not below the most, {both.most:g}. Leave room."
            )
    return list(targets.values())


def read_bound(text: object, players: int) -> Target:
    """A target written as "early_leader_wins>=30%"."""
    if not (parts := _BOUND.fullmatch(str(text))):
        refuse(
            "--target", f'expected a measure, <= or >=, and a limit, in quotes: "void<=1%"; got {show(text)}.'
        )
    key, is_most = match(parts[1], _LABELS, "measure", "--target"), parts[2][0] in "<≤"
    where = f"--target {key}"
    if key in SEAT_KEYS[players:]:
        refuse(where, f"the table has only {players} seats.")
    if key not in MEASURES and is_most == (key == WEAKEST):
        refuse(where, f'write "card<=7%", "card_points<=400", "{WEAKEST}>=0.5%" or "seat_gap<=2%".')
    if not Target(key).percent:
        return _one_sided(key, is_most, read_float(parts[3], where, -(10**9), 10**9))
    if key == WEAKEST or (key in MEASURES and MEASURES[key].unit == "excess"):
        size, sign = parts[3].lstrip("+-"), -1 if parts[3].startswith("-") else 1
        is_zero = re.fullmatch(r"0*\.?0+\s*(%|pp)?", size)
        return _one_sided(key, is_most, 0.0 if is_zero else sign * read_share(size, where))
    return _one_sided(key, is_most, read_share(parts[3], where))


def _one_sided(key: str, is_most: bool, limit: float) -> Target:
    return Target(key, most=limit) if is_most else Target(key, least=limit)
