"""The plain verdict on a card, from simultaneous intervals."""

from dataclasses import dataclass

from faceeater.analysis.estimates import Estimate

TOO_STRONG = "too strong"
ORDINARY = "ordinary"
DEAD_WEIGHT = "dead weight"
HARMFUL = "harmful to its holder"
NOT_YET_KNOWN = "not yet known"
VERDICTS = (TOO_STRONG, ORDINARY, DEAD_WEIGHT, HARMFUL, NOT_YET_KNOWN)

DEFAULT_MARGIN = 0.05
DEFAULT_DEAD_MARGIN = 0.01


@dataclass(frozen=True)
class Margins:
    """In win share: the most that being dealt a card should matter, and the least that playing it should."""

    strong: float = DEFAULT_MARGIN
    dead: float = DEFAULT_DEAD_MARGIN


@dataclass(frozen=True)
class Evidence:
    """What being dealt a card does to win share, and what being allowed to play it does, if tried."""

    dealt: Estimate
    played: Estimate | None = None

    def verdict(self, margins: Margins) -> str:
        """The first verdict that the intervals bear out."""
        dealt, played = self.dealt, self.played
        # Being dealt a useless card is not worth zero, for it displaces another; only a ban shows it up.
        if played and -margins.dead <= played.low and played.high <= margins.dead:
            return DEAD_WEIGHT
        if dealt.low > margins.strong:
            return TOO_STRONG
        if dealt.high < -margins.strong or (played and played.high < 0):
            return HARMFUL
        if -margins.strong <= dealt.low and dealt.high <= margins.strong and (not played or played.low > 0):
            return ORDINARY
        return NOT_YET_KNOWN

    def contradicts(self, other: "Evidence", margins: Margins) -> bool:
        """Whether the two give different verdicts, and by more than noise."""
        verdicts = {self.verdict(margins), other.verdict(margins)}
        apart = _apart(self.dealt, other.dealt) or _apart(self.played, other.played)
        return len(verdicts - {NOT_YET_KNOWN}) == 2 and apart


def _apart(a: Estimate | None, b: Estimate | None) -> bool:
    return a is not None and b is not None and (a.high < b.low or b.high < a.low)
