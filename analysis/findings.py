"""Findings: plain sentences computed from a result, each with its size and its certainty.

Every question gets a `Finding`, which titles its figure. It is `settled` only if the intervals bear out an
answer, and only settled findings open a page.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from faceeater.analysis.estimates import Estimate
from faceeater.analysis.estimates_text import decimals, format_estimate, format_parts

Data = Mapping[str, Any]  # a result's JSON, or a part of it

LEAST_GAMES = 100  # with fewer, the intervals themselves are too rough to claim anything by
MOST_HEADLINES = 8

# How much a finding matters to a designer. Its size, as a share, orders it among its peers.
URGENT, NOTABLE, ROUTINE, ASIDE = 3.0, 2.0, 1.0, 0.0


@dataclass(frozen=True)
class Finding:
    """One answer. `figure` names the figure that shows it."""

    figure: str
    headline: str
    detail: str
    certainty: str
    games: int
    weight: float = ASIDE
    settled: bool = False

    def to_dict(self) -> dict[str, Any]:
        """What `--json` says of it."""
        return {key: getattr(self, key) for key in ("headline", "detail", "certainty", "games", "figure")}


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
        places = decimals(shown)
        reach = math.ceil(round(reach * 10**places, 9)) / 10**places
        return f"Known to within {reach:,.{max(places, 0)}f} {self.unit or 'pp'}, from {self.games:,} games."


def headlines(findings: Iterable[Finding], most: int = MOST_HEADLINES) -> list[Finding]:
    """The settled findings that matter most, weightiest first."""
    return sorted((f for f in findings if f.settled), key=lambda finding: -finding.weight)[:most]


def read(stored: Data | Estimate) -> Estimate:
    """An estimate from its JSON form."""
    return stored if isinstance(stored, Estimate) else Estimate.from_dict(stored)


def share(stored: Data | Estimate) -> str:
    """Such as "25.3% (24.9 to 25.7%)"."""
    estimate = read(stored)
    value, interval = format_parts(estimate, percent=True)
    return f"{'0%' if estimate.value == 0 else value} ({interval})"


def change(stored: Data | Estimate) -> str:
    """Such as "+1.8 pp (+1.1 to +2.5 pp)"."""
    return format_estimate(stored, percent=True, signed=True)


def amount(stored: Data | Estimate, *, signed: bool = False) -> str:
    """Such as "14.2 (14.1 to 14.3)"; an exact amount is shown alone."""
    estimate = read(stored)
    if estimate.low == estimate.high:
        return format_parts(estimate, signed=signed)[0]
    return format_estimate(estimate, signed=signed)


def whole_parts(stored: Data | Estimate) -> tuple[str, str]:
    """A quantile of whole numbers and its interval, which never need decimals."""
    estimate = read(stored)
    if estimate.half_width < 3:
        return f"{estimate.value:,.0f}", f"{estimate.low:,.0f} to {estimate.high:,.0f}"
    return format_parts(estimate)


def whole(stored: Data | Estimate) -> str:
    """Such as "10 (9 to 11)", or "10" if the bounds meet."""
    value, interval = whole_parts(stored)
    return f"{value} ({interval})" if read(stored).half_width else value


def rough(stored: Data | Estimate, *, percent: bool = True) -> str:
    """The value alone and in whole numbers where that says enough, for a headline."""
    shown = read(stored).scaled(100 if percent else 1)
    if not math.isfinite(shown.value):
        return "unknown"
    places = min(decimals(shown), 0 if abs(shown.value) >= 3 else 1 if abs(shown.value) >= 0.1 else 3)
    places = max(places, 0) if percent else places
    return f"{round(shown.value, places):,.{max(places, 0)}f}{'%' * percent}"


def plain_share(fraction: float) -> str:
    """A share that is not an estimate, such as a margin: "25%", "33.3%"."""
    return f"{round(100 * fraction, 1):g}%"


def plain_points(fraction: float) -> str:
    """A margin between shares: "5 pp"."""
    return f"{100 * fraction:g} pp"


def listed(names: Sequence[str], most: int = 3) -> str:
    """Such as "A, B and C", or "A, B, C and 4 more"."""
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most + 1 else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 card" or "12 cards"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def size(stored: Data | Estimate) -> float:
    """An estimate's value for sorting by; an unknown one sorts lowest."""
    value = read(stored).value
    return -math.inf if math.isnan(value) else value
