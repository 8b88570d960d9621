"""The record of one measure: how it is counted, estimated and put into words."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from faceeater.simcore.measures.games import Games, Ratio
from faceeater.simcore.stats.estimates import LEVEL, Estimate, PairedSums, Sums
from faceeater.simcore.stats.text import brief_parts, format_parts


@dataclass(frozen=True)
class Measure:
    """One number about a whole table."""

    key: str
    label: str
    definition: str
    ratio: Callable[[Games], Ratio] | None = None  # None for one that is not a ratio of a game's counts
    unit: str = "share"  # or excess (a share less the fair one), score, points, turns, minutes or count
    margin: float = 0.01  # the least change that matters, unless the user says otherwise
    swing: float = 1.0  # for a share, how far an unseen kind of game might be from the rest
    needs: str = ""  # without which it says nothing: see `Game.has`
    goal: str = "any"  # by default, as a scenario would state it
    fact: str = ""  # it in a clause, with {} for its value. With one, it gets a finding and a figure
    verdicts: tuple[str, str, str] = ("", "", "")  # what leads that: missed, met, and "whether ..."
    moves: tuple[str, str] = ("", "")  # what a rise means, and a fall

    @property
    def percent(self) -> bool:
        return self.unit in ("share", "excess")

    @property
    def signed(self) -> bool:
        return self.unit == "excess"

    @property
    def noun(self) -> str:
        """What follows a number of it in a sentence; nothing for a share."""
        return "" if self.percent else {"score": "points", "count": "a game"}.get(self.unit, self.unit)

    @property
    def phrase(self) -> str:
        """The label, as it reads after other words."""
        return self.label[0].lower() + self.label[1:]

    def moved(self, change: float) -> str:
        """What a change of this sign means."""
        rises, falls = (
            self.moves if self.moves[0] else (f"A rise in {self.phrase}", f"A fall in {self.phrase}")
        )
        return rises if change > 0 else falls

    def parts(self, estimate: Estimate, *, change: bool = False, brief: bool = False) -> tuple[str, str]:
        """A value of the measure, or a `change` in it, and its interval. `brief` is for a sentence."""
        write = brief_parts if brief else format_parts
        return write(estimate, percent=self.percent, signed=change or self.signed)

    def text(self, estimate: Estimate, *, change: bool = False, brief: bool = False) -> str:
        """The `parts` as one text, such as "25.3% (24.9 to 25.7%)"."""
        return "{} ({})".format(*self.parts(estimate, change=change, brief=brief))

    def estimate(self, sums: Sums, level: float = LEVEL) -> Estimate:
        """The measure, with the interval that suits its unit."""
        if self.unit == "share":
            return sums.share(level) if self.swing == 1 else sums.mean(level, unit=self.swing).clipped(0, 1)
        return self.possible(sums.mean(level))

    def possible(self, estimate: Estimate) -> Estimate:
        """Less any part of its interval that the measure cannot reach."""
        bounds = {"share": (0, 1), "excess": (-1, 1), "score": (-math.inf, math.inf)}
        return estimate.clipped(*bounds.get(self.unit, (0, math.inf)))

    def difference(self, sums: PairedSums, level: float = LEVEL, *, same: bool = False) -> Estimate:
        """The change in the measure between two conditions on the same deals."""
        change = sums.difference(level, unit=self.swing if self.percent else None, same=same)
        most = {"share": 1, "excess": 2}.get(self.unit, math.inf)
        return change.clipped(-most, most)
