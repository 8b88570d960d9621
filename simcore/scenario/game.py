"""The game that a scenario describes. It alone decides what is played, trained, cached or resumed."""

from dataclasses import dataclass

from faceeater.simcore.game import deck
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.game.wording.answers import answers_text
from faceeater.simcore.game.wording.texts import card_text, rule_text
from faceeater.simcore.scenario.policy import Policy


@dataclass(frozen=True)
class Game(Ruleset):
    """Who plays, with which cards and by which rules. Two equal games play alike from the same seed."""

    policies: tuple[Policy, ...]  # one per seat

    @property
    def deck_size(self) -> int:
        """How many cards there are to deal."""
        return deck.deck_size(self.cards)

    @property
    def policy_names(self) -> str:
        """Who is playing, in a word or a list."""
        return ", ".join(policy.name for policy in dict.fromkeys(self.policies))

    @property
    def learns(self) -> bool:
        """Whether some seat is a learned player."""
        return any(policy.learns for policy in self.policies)

    def title_of(self, name: str) -> str:
        """What people see for a card's name. A name that is no card's stays as it is."""
        return next((card.title for card in self.cards if card.name == name), name)

    def text_of(self, entry: Card | HouseRule) -> str:
        """What a card or a house rule does in this game, in plain English, whatever its label says."""
        return card_text(entry, self) if isinstance(entry, Card) else rule_text(entry, self)

    def answers_to(self, card: Card) -> str:
        """Which cards of this deck may answer a card, as a sentence."""
        return answers_text(card, self)

    def has(self, need: str) -> bool:
        """Whether it has what a measure needs, to say anything."""
        if action := {"Terminator": Action.TERMINATE, "Extinction": Action.VOID}.get(need):
            return any(action in card.actions for card in self.cards if card.copies and not card.blank)
        return {
            "": True,
            "like seats": len(set(self.policies)) == 1 and len(set(self.rules.starting_scores)) <= 1,
            "several rounds": self.rules.rounds_per_game > 1,
            "a third player": self.players > 2,
        }[need]
