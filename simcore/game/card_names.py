"""Finds a card by any name that players use for it."""

import re
from collections.abc import Sequence

from faceeater.simcore.game.cards import COLOURS, PRINTED_CARDS, RANKS, Card
from faceeater.simcore.game.printed import printed_name
from faceeater.simcore.reading.words import match, name_key

REGULAR_NAME = re.compile(f"({'|'.join(RANKS)})([{''.join(COLOURS)}])", re.IGNORECASE)  # rank, colour


def known_card(name: str, cards: Sequence[Card] = PRINTED_CARDS) -> Card | None:
    """The card that `name` names, or None."""
    key = name_key(printed_name(name) or name)
    return next((card for card in cards if name_key(card.name) == key), None)


def find_card(name: object, cards: Sequence[Card] = PRINTED_CARDS, where: str = "") -> Card:
    """The card that `name` names, in any case or spacing or by a short name such as "YMBJ" or "d5"."""
    if isinstance(name, str) and (card := known_card(name, cards)):
        return card
    by_name = {card.name: card for card in cards}
    return by_name[match(name, by_name, "card", where)]
