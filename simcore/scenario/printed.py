"""The printed game, to set a changed one against."""

from dataclasses import replace

from faceeater.simcore.game.calls import DEFAULT_CALL
from faceeater.simcore.game.cards import PRINTED_BY_NAME, PRINTED_CARDS
from faceeater.simcore.game.deck import playing_jokers
from faceeater.simcore.scenario.scenario import Scenario


def printed_game(scenario: Scenario) -> Scenario:
    """With the scenario's players, calls and goals, less any call or card that the printed deck lacks."""
    jokers = playing_jokers(PRINTED_CARDS)
    calls = [call for call in dict.fromkeys(scenario.calls) if call.jokers_needed() <= jokers]
    policies = [
        replace(policy, cards={card: when for card, when in policy.cards.items() if card in PRINTED_BY_NAME})
        for policy in scenario.policies
    ]
    return Scenario(
        players=scenario.players,
        calls=calls or DEFAULT_CALL,
        policies=policies,
        seconds=scenario.seconds,
        goals=scenario.goals,
    )
