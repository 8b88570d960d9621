"""What `rebalance` aims at, and how far a scenario is from it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from faceeater.analysis.impact import (
    DEALT,
    DEFAULT_MARGIN,
    PLAYED,
    Survey,
    bannable,
    benefit,
    read_points_margin,
)
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.measures.tally import seat_gap
from faceeater.analysis.stats import LEVEL, Estimate, read_share, simultaneous_level
from faceeater.analysis.stats.estimates import critical_value
from faceeater.simcore.reading import read_float, refuse
from faceeater.simcore.scenario.scenario import Scenario

MET, MISSED, UNDECIDED = "met", "missed", "undecided"
CARD_EFFECTS = {"card": ("win_share",), "card_points": ("score", "lead")}

# The search aims this many confirmation half-widths inside a limit, since its own picks look better than
# they are.
_CUSHION = 1.25

Part: TypeAlias = tuple[str, str]  # a target's key, and the card if it is about cards


@dataclass(frozen=True)
class Target:
    """Limits on one number; for the keys of `CARD_EFFECTS`, on what every card is worth."""

    key: str
    label: str
    least: float = -math.inf
    most: float = math.inf

    @property
    def percent(self) -> bool:
        return self.key not in ("card_points", "turns_per_round")

    def readings(self, survey: Survey, level: float) -> dict[str, Estimate]:
        """The numbers that it limits, by card or under ""."""
        if self.key in CARD_EFFECTS:
            cards = survey.scenario.cards
            return {cards[kind].name: self._card_worth(survey, kind, level) for kind in survey.kinds}
        if self.key == "seat_gap":
            return {"": seat_gap(survey.tally.seat_pairs, level)}
        return {"": survey.tally.estimate(self.key, level)}

    def _card_worth(self, survey: Survey, kind: int, level: float) -> Estimate:
        """A card's largest benefit, dealt or played.

        To show that some card is over the limit is to pick among many, so the lower bound is simultaneous.
        To show that none is, every card must pass, and plain upper bounds suffice.
        """
        effects = CARD_EFFECTS[self.key]
        tried = [(how, effect) for how in (DEALT, PLAYED)[: 1 + (kind in survey.bans)] for effect in effects]
        wide = simultaneous_level(len(effects) * (len(survey.kinds) + len(survey.bans)), level)
        plain, together = (
            Estimate.largest(benefit(effect, survey.worth(kind, how, effect, each)) for how, effect in tried)
            for each in (level, wide)
        )
        return replace(plain, low=together.low)

    def verdict(self, reading: Estimate) -> str:
        """Met or missed only if the whole interval says so."""
        if self.least <= reading.low and reading.high <= self.most:
            return MET
        return MISSED if reading.low > self.most or reading.high < self.least else UNDECIDED

    def excess(self, reading: Estimate, confirming_games: int) -> float:
        """How far a reading is from where a confirmation would pass it, relative to the limit."""
        if not math.isfinite(reading.value + reading.high):
            return 0.0
        cushion = _CUSHION * (reading.high - reading.value) * math.sqrt(reading.n / confirming_games)
        cushion = min(cushion, (self.most - self.least) / 2)
        over = max(reading.value + cushion - self.most, self.least - reading.value + cushion, 0.0)
        return over / (self.most if math.isfinite(self.most) else self.least)


def read_targets(limits: Mapping[str, Any]) -> list[Target]:
    """The targets that the options set, by the options' names.

    The two limits on cards come together, with `impact`'s margins as their defaults. With no limit at all,
    they are the targets.
    """
    given = {option: limit for option, limit in limits.items() if limit is not None}
    targets = []
    if not given or "max_card" in given or "max_card_points" in given:
        share = read_share(given.get("max_card", DEFAULT_MARGIN), "--max-card")
        points = read_points_margin(given.get("max_card_points"), "--max-card-points")
        targets.append(Target("card", "Strongest card, in win share", most=share))
        targets.append(Target("card_points", "Strongest card, in points", most=points))
    for key, label in (("seat_gap", "Gap between the best and worst seat"), ("void", MEASURES["void"].label)):
        if f"max_{key}" in given:
            targets.append(
                Target(key, label, most=read_share(given[f"max_{key}"], f"--max-{key}".replace("_", "-")))
            )
    if "min_turns" in given or "max_turns" in given:
        least, most = (
            read_float(given[f"{side}_turns"], f"--{side}-turns", 1, 10_000)
            if f"{side}_turns" in given
            else none
            for side, none in (("min", -math.inf), ("max", math.inf))
        )
        if least >= most:
            refuse("--min-turns", f"{least:g} is not below --max-turns, {most:g}. Leave room between them.")
        targets.append(Target("turns_per_round", MEASURES["turns_per_round"].label, least, most))
    return targets


def bans_needed(scenario: Scenario, targets: Sequence[Target]) -> tuple[int, ...]:
    """The kinds whose bans must be tried to judge the targets."""
    return bannable(scenario) if any(target.key in CARD_EFFECTS for target in targets) else ()


def worst_reading(target: Target, survey: Survey, targets: int) -> tuple[str | None, Estimate]:
    """The strongest card and its worth, or None and the one number, on intervals that hold for `targets`."""
    readings = target.readings(survey, simultaneous_level(targets))
    if not readings:  # a deck of regular cards only
        return None, Estimate(0.0, 0.0, 0.0, survey.tally.games)
    known = [name for name, reading in readings.items() if not math.isnan(reading.value)]
    worst = max(known, key=lambda name: readings[name].value, default=None)
    return worst or None, Estimate.largest(readings.values())


@dataclass(frozen=True)
class Standing:
    """How one scenario stands against the targets."""

    readings: dict[Part, Estimate]
    excess: dict[Part, float]
    fullness: dict[Part, float]  # the upper bound, as a fraction of the limit
    met: bool

    @classmethod
    def of(cls, survey: Survey, targets: Sequence[Target], confirming_games: int) -> "Standing":
        """From games of any number."""
        level = simultaneous_level(len(targets), LEVEL)
        found = [(t, name, reading) for t in targets for name, reading in t.readings(survey, level).items()]
        return cls(
            {(target.key, name): reading for target, name, reading in found},
            {(target.key, name): target.excess(reading, confirming_games) for target, name, reading in found},
            {(target.key, name): reading.high / target.most for target, name, reading in found},
            all(target.verdict(reading) == MET for target, _, reading in found),
        )

    @property
    def failing(self) -> list[Part]:
        """The parts that are out of bounds, the worst first."""
        return sorted(
            (part for part in self.excess if self.excess[part]), key=lambda part: -self.excess[part]
        )

    def cards(self, *, failing: bool = False) -> list[str]:
        """The cards, or only the failing ones, from the furthest over a limit to the furthest within."""
        parts = self.failing if failing else sorted(self.fullness, key=lambda part: -self.fullness[part])
        return list(dict.fromkeys(name for key, name in parts if key in CARD_EFFECTS))

    def loss(self, parts: Sequence[Part] | None = None) -> float:
        """The summed excess, of all the parts or of some."""
        return sum(self.excess.get(part, 0.0) for part in (self.excess if parts is None else parts))

    def clear_gains(self, before: "Standing") -> list[Part]:
        """The failing parts of `before` that are better here by more than noise."""

        def moved(part: Part) -> bool:
            old, new = before.readings[part], self.readings.get(part)
            return new is None or not old.low <= new.value <= old.high

        return [part for part in before.failing if self.loss([part]) < before.excess[part] and moved(part)]

    def surely_better_than(self, before: "Standing") -> bool:
        """Whether some part that failed `before`, on other deals, has gained beyond the noise of both."""
        return any(
            part not in self.readings
            or apart(before.readings[part], self.readings[part], len(before.failing))
            for part in self.clear_gains(before)
        )


def apart(a: Estimate, b: Estimate, among: int) -> bool:
    """Whether two estimates differ by more than noise, when they are one pair picked from `among`."""
    a, b = sorted((a, b), key=lambda estimate: estimate.value)
    widening = critical_value(simultaneous_level(among)) / critical_value()
    return b.value - a.value > widening * math.hypot(a.high - a.value, b.value - b.low)
