"""What `rebalance` aims at, and how far a scenario is from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from faceeater.analysis.estimates import LEVEL, Estimate, simultaneous_level
from faceeater.analysis.impact_dealt import Survey
from faceeater.analysis.impact_verdicts import DEFAULT_MARGIN
from faceeater.analysis.measures_table import MEASURES
from faceeater.analysis.measures_tally import seat_gap
from faceeater.analysis.precision import read_share
from faceeater.simcore.reading import read_float, refuse

MET, MISSED, UNDECIDED = "met", "missed", "undecided"

# The search aims this many confirmation half-widths inside a limit, since its own picks look better than
# they are.
_CUSHION = 1.25

Part: TypeAlias = tuple[str, str]  # a target's key, and the card if it is about cards


@dataclass(frozen=True)
class Target:
    """Limits on one number; for the key "card", on every card's dealt win share."""

    key: str
    label: str
    least: float = -math.inf
    most: float = math.inf

    @property
    def percent(self) -> bool:
        return self.key != "turns_per_round"

    def readings(self, survey: Survey, level: float) -> dict[str, Estimate]:
        """The numbers that it limits, by card or under "", with intervals that hold together."""
        if self.key == "card":
            level, cards = simultaneous_level(len(survey.kinds), level), survey.scenario.cards
            return {cards[kind].name: survey.effect(kind, level=level) for kind in survey.kinds}
        if self.key == "seat_gap":
            return {"": seat_gap(survey.tally.seat_pairs, level)}
        return {"": survey.tally.estimate(self.key, level)}

    def verdict(self, reading: Estimate) -> str:
        """Met or missed only if the whole interval says so."""
        if self.least <= reading.low and reading.high <= self.most:
            return MET
        return MISSED if reading.low > self.most or reading.high < self.least else UNDECIDED

    def excess(self, reading: Estimate, confirming_games: int) -> float:
        """How far a reading is from where a confirmation would pass it, relative to the limit."""
        if not math.isfinite(reading.value + reading.half_width):
            return 0.0
        cushion = _CUSHION * reading.half_width * math.sqrt(reading.n / confirming_games)
        cushion = min(cushion, (self.most - self.least) / 2)
        over = max(reading.value + cushion - self.most, self.least - reading.value + cushion, 0.0)
        return over / (self.most if math.isfinite(self.most) else self.least)


def read_targets(
    max_card: float | str | None,
    max_seat_gap: float | str | None,
    max_void: float | str | None,
    min_turns: float | str | None,
    max_turns: float | str | None,
) -> list[Target]:
    """The targets that the options set. With none, no card is to be too strong by `impact`'s margin."""
    shares = (
        ("card", "Strongest card's win share", max_card),
        ("seat_gap", "Gap between the best and worst seat", max_seat_gap),
        ("void", MEASURES["void"].label, max_void),
    )
    targets = [
        Target(key, label, most=read_share(most, f"--max-{key.replace('_', '-')}"))
        for key, label, most in shares
        if most is not None
    ]
    if min_turns is not None or max_turns is not None:
        least = -math.inf if min_turns is None else read_float(min_turns, "--min-turns", 1, 10_000)
        most = math.inf if max_turns is None else read_float(max_turns, "--max-turns", 1, 10_000)
        if least >= most:
            refuse("--min-turns", f"{least:g} is not below --max-turns, {most:g}. Leave room between them.")
        targets.append(Target("turns_per_round", MEASURES["turns_per_round"].label, least, most))
    return targets or [Target(*shares[0][:2], most=DEFAULT_MARGIN)]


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
    met: bool

    @classmethod
    def of(cls, survey: Survey, targets: Sequence[Target], confirming_games: int) -> "Standing":
        """From games of any number."""
        level = simultaneous_level(len(targets), LEVEL)
        found = [(t, name, reading) for t in targets for name, reading in t.readings(survey, level).items()]
        return cls(
            {(target.key, name): reading for target, name, reading in found},
            {(target.key, name): target.excess(reading, confirming_games) for target, name, reading in found},
            all(target.verdict(reading) == MET for target, _, reading in found),
        )

    @property
    def failing(self) -> list[Part]:
        """The parts that are out of bounds, the worst first."""
        return sorted(
            (part for part in self.excess if self.excess[part]), key=lambda part: -self.excess[part]
        )

    def loss(self, parts: Sequence[Part] | None = None) -> float:
        """The summed excess, of all the parts or of some."""
        return sum(self.excess.get(part, 0.0) for part in (self.excess if parts is None else parts))

    def clear_gains(self, before: "Standing") -> list[Part]:
        """The failing parts of `before` that are better here by more than noise."""

        def moved(part: Part) -> bool:
            old, new = before.readings[part], self.readings.get(part)
            return new is None or not old.low <= new.value <= old.high

        return [part for part in before.failing if self.loss([part]) < before.excess[part] and moved(part)]
