"""What a changed game gives a learned policy to learn: some cards, and perhaps the whole of its play."""

import math
from dataclasses import dataclass

from faceeater.analysis.experiment.adapting.lessons import card_gains
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import Card
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.printed import printed_game
from faceeater.simcore.scenario.scenario import Scenario

# The rulings that are each about one card. Any other bears on the whole game.
CARD_RULINGS = {
    "ymbj_scope": Action.JOKING,
    "ymbj_stops_ymbj": Action.JOKING,
    "cancel_on_salt": Action.CANCEL,
    "nerve_gas_turns": Action.GAS,
    "negotiator_refused": Action.NEGOTIATE,
    "soul_snatcher": Action.SWAP_SCORES,
    "terminator_timing": Action.TERMINATE,
    "terminator_ymbj": Action.TERMINATE,
    "rejuvenator": Action.REJUVENATE,
}
FEW_CARDS = 4
LARGE_SHIFT = 0.2  # in what the cards gain in a game; Soul-Snatcher gains about 0.5, and most cards under 0.1
SHIFT_GAMES = 384


@dataclass(frozen=True)
class Syllabus:
    """The kinds of card to practise, and whether all the weights must train first."""

    cards: tuple[int, ...]
    whole_game: bool

    @classmethod
    def of(cls, learner: Policy, scenario: Scenario, known: Scenario | None) -> "Syllabus":
        """For a learner that knows the game `known`. Without that, all may have changed."""
        printed = printed_game(scenario)
        before = known or printed
        changed = _changed_cards(before, scenario)
        # A card that the learner has met in an edited form is only being tuned.
        tuned = {before.cards[kind].name for kind in _changed_cards(printed, before)}
        fresh = [kind for kind in changed if scenario.cards[kind].name not in tuned]
        whole_game = (
            known is None
            or _changes_rules(before, scenario)
            or len(fresh) > FEW_CARDS
            or not all(scenario.cards[kind].is_power for kind in changed)
            or _shift(learner, before, scenario, fresh) > LARGE_SHIFT
        )
        return cls(tuple(kind for kind in changed if _is_played(scenario.cards[kind])), whole_game)


def distance(known: Scenario | None, scenario: Scenario) -> float:
    """Roughly how much is left to learn of a scenario, in cards."""
    if known is None:
        return math.inf
    return len(_changed_cards(known, scenario)) + FEW_CARDS * _changes_rules(known, scenario)


def _changed_rulings(before: Scenario, after: Scenario) -> set[str]:
    return {key for key, value in after.rulings.items() if value != before.rulings[key]}


def _changed_cards(before: Scenario, after: Scenario) -> list[int]:
    ruled = {CARD_RULINGS[key] for key in _changed_rulings(before, after) if key in CARD_RULINGS}
    cards = enumerate(after.cards)
    return [kind for kind, card in cards if card not in before.cards or ruled.intersection(card.actions)]


def _changes_rules(before: Scenario, after: Scenario) -> bool:
    return (before.rules, before.house_rules) != (after.rules, after.house_rules) or bool(
        _changed_rulings(before, after) - CARD_RULINGS.keys()
    )


def _is_played(card: Card) -> bool:
    return card.is_power and card.copies > 0 and not card.blank


def _shift(learner: Policy, before: Scenario, after: Scenario, kinds: list[int]) -> float:
    """How far the edits move what these cards gain. The seed is fixed, so that a game has one syllabus."""

    def gain(scenario: Scenario, name: str) -> float:
        assert learner.weights
        for kind, card in enumerate(scenario.cards):
            if card.name == name and _is_played(card):
                table = scenario.changed({"policies": Policy(weights=learner.weights)})
                gains = card_gains(table, learner.weights, (kind,), 0, range(SHIFT_GAMES))
                return card.copies * float(gains.mean())
        return 0.0

    names = (after.cards[kind].name for kind in kinds)
    return sum(abs(gain(after, name) - gain(before, name)) for name in names)
