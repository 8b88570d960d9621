"""A game to read for each card."""

from collections.abc import Sequence

from faceeater.analysis.experiment import engine_for
from faceeater.analysis.impact.knockouts import bannable
from faceeater.simcore.scenario.scenario import Scenario

_SECONDS = 0.02  # of play to look through, since a card may never be played


def first_games(scenario: Scenario, seed: int, kinds: Sequence[int], games: int) -> dict[int, int]:
    """The first game in which each kind is played and not stopped; or is dealt, if it cannot be played."""
    engine, playable = engine_for(scenario), bannable(scenario)
    wanted = [kind for kind in kinds if not scenario.cards[kind].blank]
    found: dict[int, int] = {}
    for game in range(min(games, 1 + int(_SECONDS * engine.games_per_second_hint))):
        counts = engine.play(seed, range(game, game + 1)).cards
        landed, dealt = counts["played"] > counts["stopped"], counts["dealt"] > 0
        found = {kind: game for kind in wanted if (landed if kind in playable else dealt)[kind]} | found
        if len(found) == len(wanted):
            break
    return found
