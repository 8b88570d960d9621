"""What a game is made of: cards, deck, calls, rules, rulings, house rules and limits."""

from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.calls import DEFAULT_CALL, PRINTED_CALLS, Call, parse_call
from faceeater.simcore.game.card_names import find_card, known_card
from faceeater.simcore.game.cards import COLOURS, PRINTED_CARDS, RANKS, REGULAR_CARDS, Card
from faceeater.simcore.game.deck import card_edits, card_table, playing_jokers
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.rules import DEFAULT_RULINGS, Rules
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.game.wording.rules import rule_sentences

__all__ = [
    "COLOURS", "DEFAULT_CALL", "DEFAULT_RULINGS", "PRINTED_CALLS", "PRINTED_CARDS", "RANKS", "REGULAR_CARDS",
    "RULINGS", "Action", "Call", "Card", "HouseRule", "MeldKind", "Rules", "card_edits", "card_table",
    "find_card", "known_card", "limits", "parse_call", "playing_jokers", "rule_sentences",
]  # fmt: skip
