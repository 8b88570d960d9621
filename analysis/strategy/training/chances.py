"""Each seat's chance of winning as a game goes on, by the learned player's critic, which sees every hand."""

from dataclasses import dataclass

from faceeater.analysis.experiment.runner import engine_for
from faceeater.simcore.engine.events import Event
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import SHIPPED, read_weights


@dataclass(frozen=True)
class Chance:
    """How the seats stand after the event of this index."""

    event: int
    round: int
    shares: tuple[float, ...]


def chances(scenario: Scenario, seed: int, game: int) -> tuple[list[Event], list[Chance]]:
    """A game's events, and the chances after each deal, draw and exchange. The last is the result."""
    critic = next((p.weights for p in scenario.policies if p.weights), None) or read_weights(SHIPPED[-1])
    events, judged = engine_for(scenario).judged_events(seed, game, critic)
    winners = events[-1]["winners"]
    result = tuple((seat in winners) / max(len(winners), 1) for seat in range(1, scenario.players + 1))
    judged[len(events) - 1] = result
    return events, [Chance(index, events[index]["round"], shares) for index, shares in judged.items()]
