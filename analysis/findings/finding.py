"""Findings: plain sentences computed from a result, each with its size and its certainty.

Every question gets a `Finding`, which titles its figure. It is `settled` only if the intervals bear out an
answer, and only settled findings open a page.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from faceeater.analysis.goals.readings import LEAST_GAMES
from faceeater.reports.document import Finding
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.text import places_worth_reading, rounded_up

MOST_HEADLINES = 8

# How much a finding matters to a designer. Its size, as a share, orders it among its peers.
URGENT, NOTABLE, ROUTINE, ASIDE = 3.0, 2.0, 1.0, 0.0


@dataclass(frozen=True)
class Question:
    """Something to find out, and the estimate that the answer rests on.

    `topic` completes "Too few games to say ...". `unit` names what the estimate counts, if not a share.
    """

    figure: str
    topic: str
    evidence: Estimate
    unit: str = ""
    played: int | None = None  # the games, where the estimate's `n` counts deals

    @property
    def games(self) -> int:
        return self.played or self.evidence.n

    def unanswered(self, detail: str = "") -> Finding:
        """The intervals allow more than one answer."""
        detail = detail if self._answerable else ""
        return Finding(self.figure, f"Too few games to say {self.topic}", detail, "", self.games)

    def answer(self, headline: str, detail: str, weight: float = ASIDE) -> Finding:
        """The answer, unless the games are too few for any."""
        if not self._answerable:
            return self.unanswered()
        return Finding(self.figure, headline, detail, self._certainty(), self.games, weight, settled=True)

    @property
    def _answerable(self) -> bool:
        return self.games >= LEAST_GAMES and math.isfinite(self.evidence.value + self.evidence.half_width)

    def _certainty(self) -> str:
        shown = self.evidence if self.unit else self.evidence.scaled(100)
        reach = max(shown.high - shown.value, shown.value - shown.low)
        if not reach:
            return f"From {self.games:,} games."
        places = places_worth_reading(shown)
        reach = rounded_up(reach, places)
        return f"Known to within {reach:,.{max(places, 0)}f} {self.unit or 'pp'}, from {self.games:,} games."


def headlines(findings: Iterable[Finding], most: int = MOST_HEADLINES) -> list[Finding]:
    """The settled findings that matter most, weightiest first."""
    return sorted((f for f in findings if f.settled), key=lambda finding: -finding.weight)[:most]
