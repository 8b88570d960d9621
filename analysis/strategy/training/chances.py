"""Each seat's chance of winning as a game goes on, by the learned player's critic, which sees every hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from faceeater.analysis.experiment import engine_for
from faceeater.simcore.engine.events import Event
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import SHIPPED, read_weights

LEAST_SWING = 0.1


@dataclass(frozen=True)
class Chance:
    """How the seats stand after the event of this index."""

    event: int
    round: int
    shares: tuple[float, ...]


@dataclass(frozen=True)
class TurningPoint:
    """The events up to this one, since the last `Chance`, raised a seat's chance by much."""

    event: int
    round: int
    seat: int  # from 1
    before: float
    after: float


def chances(scenario: Scenario, seed: int, game: int) -> tuple[list[Event], list[Chance]]:
    """A game's events, and the chances after each deal, draw and exchange. The last is the result."""
    critic = next((p.weights for p in scenario.policies if p.weights), None) or read_weights(SHIPPED[-1])
    events, judged = engine_for(scenario).judged_events(seed, game, critic)
    winners = events[-1]["winners"]
    result = tuple((seat in winners) / max(len(winners), 1) for seat in range(1, scenario.players + 1))
    judged[len(events) - 1] = result
    return events, [Chance(index, events[index]["round"], shares) for index, shares in judged.items()]


def turning_points(chances: Sequence[Chance], most: int = 3) -> list[TurningPoint]:
    """The largest swings, in the order of the game."""
    swings = [
        max(
            (
                TurningPoint(late.event, late.round, seat, before, after)
                for seat, (before, after) in enumerate(zip(early.shares, late.shares, strict=True), 1)
            ),
            key=_rise,
        )
        for early, late in pairwise(chances)
    ]
    largest = sorted((swing for swing in swings if _rise(swing) >= LEAST_SWING), key=_rise)[::-1][:most]
    return sorted(largest, key=lambda swing: swing.event)


def _rise(swing: TurningPoint) -> float:
    return swing.after - swing.before
