"""The plain verdict on a card, from simultaneous intervals.

A card is weighed when dealt and when played, in win share and in points. No one of these would do: the
later rounds wash out much of a first hand, and a huge score mostly makes its owner a target.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from faceeater.analysis.stats import Estimate, format_estimate
from faceeater.simcore.reading import read_int

TOO_STRONG = "too strong"
ORDINARY = "ordinary"
DEAD_WEIGHT = "dead weight"
HARMFUL = "harmful to its holder"
NOT_YET_KNOWN = "not yet known"

DEALT, PLAYED = "dealt", "played"
EFFECTS = ("win_share", "score", "lead")

DEFAULT_MARGIN = 0.05
DEFAULT_POINTS_MARGIN = 300  # about twice the lead that goes with that much win share in the printed game
DEFAULT_DEAD_MARGIN = 0.01

Effect: TypeAlias = tuple[str, str]  # DEALT or PLAYED, and one of EFFECTS

_SUBJECTS = {DEALT: "Being dealt {} in round 1", PLAYED: "Being allowed to play {}"}
_OBJECTS = {
    "win_share": "its holder's chance of winning",
    "score": "its holder's final score",
    "lead": "its holder's lead over the others",
}


def read_points_margin(points: float | str | None, option: str) -> int:
    """A margin in points, or the default."""
    return DEFAULT_POINTS_MARGIN if points is None else read_int(points, option, 1, 10**9)


def benefit(effect: str, estimate: Estimate) -> Estimate:
    """An effect signed so that more is better for the holder: low scores win."""
    return estimate.scaled(-1) if effect == "score" else estimate


@dataclass(frozen=True)
class Margins:
    """The most that a card should matter, in win share and in points, and the least, in win share."""

    strong: float = DEFAULT_MARGIN
    points: int = DEFAULT_POINTS_MARGIN
    dead: float = DEFAULT_DEAD_MARGIN

    def of(self, effect: str) -> float:
        """The most that one effect should be."""
        return self.strong if effect == "win_share" else self.points

    def meanings(self, *, with_bans: bool) -> dict[str, str]:
        """Each verdict in a sentence."""
        subject = "Being dealt it, or playing it," if with_bans else "Being dealt it"
        much = f"{100 * self.strong:g} pp of win share or {self.points:,} points"
        meanings = {
            TOO_STRONG: f"{subject} surely brings more than {much}.",
            ORDINARY: "It surely matters by less than that"
            + (", and playing it surely wins games." if with_bans else "."),
            DEAD_WEIGHT: f"Playing it surely moves win share by less than {100 * self.dead:g} pp.",
            HARMFUL: f"{subject} surely costs more than {much}"
            + ("; or playing it surely loses games." if with_bans else "."),
            NOT_YET_KNOWN: "The intervals do not yet bear out any of these.",
        }
        return {verdict: text for verdict, text in meanings.items() if with_bans or verdict != DEAD_WEIGHT}


@dataclass(frozen=True)
class Evidence:
    """A card's effects. Those when played are there only if its ban was tried."""

    effects: Mapping[Effect, Estimate]

    def in_margins(self, margins: Margins) -> dict[Effect, Estimate]:
        """Each effect as a benefit, in units of its margin."""
        return {
            (how, effect): benefit(effect, estimate).scaled(1 / margins.of(effect))
            for (how, effect), estimate in self.effects.items()
        }

    def strongest(self, margins: Margins) -> Effect:
        """The surest large benefit. The worst cost instead, if it passes its margin or no benefit is sure."""
        sizes = self.in_margins(margins)
        best = max(sizes, key=lambda key: sizes[key].low)
        worst = min(sizes, key=lambda key: sizes[key].high)
        gain, cost = sizes[best].low, -sizes[worst].high
        if gain <= 0 and cost <= 0:
            return (PLAYED, "win_share") if (PLAYED, "win_share") in sizes else (DEALT, "win_share")
        return worst if gain <= 0 or cost > max(gain, 1) else best

    def strength(self, margins: Margins) -> tuple[float, float]:
        """What cards are ranked by: the sure part of the strongest effect, then its value."""
        strongest = self.in_margins(margins)[self.strongest(margins)]
        return math.copysign(strongest.size().low, _known(strongest.value)), _known(strongest.value)

    def verdict(self, margins: Margins) -> str:
        """The first verdict that the intervals bear out."""
        sizes, wins = self.in_margins(margins), self.effects.get((PLAYED, "win_share"))
        if any(size.low > 1 for size in sizes.values()):
            return TOO_STRONG
        # Being dealt a useless card is not worth zero, for it displaces another; only a ban shows it up.
        if wins and wins.size().high <= margins.dead:
            return DEAD_WEIGHT
        if any(size.high < -1 for size in sizes.values()) or (wins and wins.high < 0):
            return HARMFUL
        helps = not wins or wins.low > 0  # points alone do not show it: a dead card may move a few
        return ORDINARY if helps and all(size.size().high <= 1 for size in sizes.values()) else NOT_YET_KNOWN

    def still_open(self, margins: Margins) -> list[str]:
        """The verdicts between which more games would decide; none, if the verdict is final."""
        if self.verdict(margins) not in (NOT_YET_KNOWN, ORDINARY):
            return []
        sizes, wins = self.in_margins(margins).values(), self.effects.get((PLAYED, "win_share"))
        possible = {
            HARMFUL: any(size.low < -1 for size in sizes) or (wins and wins.low < -margins.dead),
            DEAD_WEIGHT: wins and wins.size().low <= margins.dead,
            ORDINARY: not wins or wins.high > margins.dead,
            TOO_STRONG: any(size.high > 1 for size in sizes),
        }
        verdicts = [verdict for verdict, is_possible in possible.items() if is_possible]
        return verdicts if len(verdicts) > 1 else []

    def reason(self, card: str, margins: Margins) -> str:
        """The effect that matters most to the verdict, in a sentence."""
        how, effect = self.strongest(margins)
        wins, undecided = self.effects.get((PLAYED, "win_share")), self.still_open(margins)
        is_weak = DEAD_WEIGHT in undecided and TOO_STRONG not in undecided
        if undecided == [ORDINARY, TOO_STRONG]:
            sizes = self.in_margins(margins)
            how, effect = max(sizes, key=lambda key: sizes[key].high)
        elif wins and (self.verdict(margins) == DEAD_WEIGHT or is_weak or wins.high < 0):
            how, effect = PLAYED, "win_share"
        size = format_estimate(self.effects[how, effect], percent=effect == "win_share", signed=True)
        return f"{_SUBJECTS[how].format(card)} changes {_OBJECTS[effect]} by {size}."

    def contradicts(self, other: "Evidence", margins: Margins) -> bool:
        """Whether the two give different verdicts, and by more than noise."""
        verdicts = {self.verdict(margins), other.verdict(margins)} - {NOT_YET_KNOWN}
        # Only win share makes a card dead, and a card can help a little and still be that.
        keys = [(PLAYED, "win_share")] if verdicts == {DEAD_WEIGHT, ORDINARY} else list(self.effects)
        pairs = ((self.effects[key], other.effects[key]) for key in keys)
        return len(verdicts) == 2 and any(a.high < b.low or b.high < a.low for a, b in pairs)


def _known(value: float) -> float:
    return 0.0 if math.isnan(value) else value
