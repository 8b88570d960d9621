"""The printed game, to set a changed one against."""

from dataclasses import replace

from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.scenario.scenario import Scenario


def printed_game(scenario: Scenario) -> Scenario:
    """With the scenario's players, calls and goals. A policy forgets the cards that are not printed."""
    printed = {card.name for card in PRINTED_CARDS}
    policies = [
        replace(policy, cards={card: timing for card, timing in policy.cards.items() if card in printed})
        for policy in scenario.policies
    ]
    return Scenario(
        players=scenario.players,
        calls=scenario.calls,
        policies=policies,
        seconds=scenario.seconds,
        goals=scenario.goals,
    )
