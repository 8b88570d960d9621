"""The critic's chances of winning through one game, and the moves that swung them."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from faceeater.analysis.strategy.training.chances import Chance
from faceeater.simcore.engine.events import Event

LEAST_SWING = 0.1
MOST_SWINGS = 3

# What a swing is put down to, the likeliest first.
_CAUSES = ("play", "round_over", "shafting", "deal", "set_down", "draw")


class Swing(Struct, frozen=True):
    """A turning point: after the event of this index, a seat's chance has risen by much."""

    event: int
    round: int
    seat: int
    before: float
    after: float
    cause: str


def swings(chances: Sequence[Chance], events: Sequence[Event], lines: Sequence[str]) -> list[Swing]:
    """The largest rises in the order of the game, each with the lines of the story that brought it."""
    found = []
    for early, late in pairwise(chances):
        rises = [after - before for before, after in zip(early.shares, late.shares, strict=True)]
        if max(rises) >= LEAST_SWING:
            seat, between = rises.index(max(rises)), slice(early.event + 1, late.event + 1)
            before, after = early.shares[seat], late.shares[seat]
            cause = _cause(events[between], lines[between])
            found.append(Swing(late.event, events[between.start]["round"], seat + 1, before, after, cause))
    largest = sorted(found, key=lambda swing: swing.after - swing.before)[-MOST_SWINGS:]
    return [swing for swing in found if swing in largest]


def with_chances(lines: Sequence[str], chances: Sequence[Chance]) -> list[str]:
    """The story's lines, with the chances wherever they have moved by a point."""
    told, shown = list(lines), ""
    for chance in chances[:-1]:
        if shown != (shown := ", ".join(f"{share:.0%}" for share in chance.shares)):
            told[chance.event] = f"{told[chance.event]}\n        Chances: {shown}".lstrip("\n")
    return told


def _cause(events: Sequence[Event], lines: Sequence[str]) -> str:
    kinds = [event["event"] for event in events]
    kind = next((kind for kind in _CAUSES if kind in kinds), None)
    if kind is None:
        return "The hands are scored."
    if kind == "deal" and "round_end" not in kinds:
        return "The cards are dealt."
    told = ("play", "answer") if kind == "play" else ("round_over",) if kind == "deal" else (kind,)
    said = " ".join(line.strip() for each, line in zip(kinds, lines, strict=True) if each in told)
    return f"{said or 'The hands are scored.'}{' The next round is dealt.' * ('deal' in kinds)}"
