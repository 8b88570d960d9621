"""Finds a card by any name that players use for it."""

import re
from collections.abc import Sequence

from faceeater.simcore.game.cards import COLOURS, PRINTED_CARDS, RANKS, Card
from faceeater.simcore.reading.values import fold, match

_SHORT_NAMES = {
    "Collect All FaceEaters": ("Collect", "Collect FaceEaters"),
    "Cosmic Chicken": ("Chicken",),
    "Discard 5 Cards": ("d5", "Discard 5", "Discard Five", "Discard Five Cards"),
    "Feeding Frenzy": ("Frenzy",),
    "Grim Reaper": ("Reaper", "Death"),
    "Hand of Fate": ("HoF",),
    "Joker": ("Jokers",),
    "Not a Chance": ("NaC",),
    "Pug of Doom": ("Pug",),
    "Reverse Penalty": ("Reverse",),
    "Reverse Polarity": ("RP",),
    "Reverse and Double Penalty": ("R&D", "Reverse and Double", "Reverse & Double Penalty"),
    "Salt in Your Wounds": ("Salt",),
    "Skip the Turn": ("Skip",),
    "Take 5 Cards": ("t5", "Take 5", "Take Five", "Take Five Cards"),
    "Take 10 Cards": ("t10", "Take 10", "Take Ten", "Take Ten Cards"),
    "You Must Be Joking": ("YMBJ",),
}
ALIASES = {short: name for name, shorts in _SHORT_NAMES.items() for short in shorts}
ALIASES |= {c.name.removesuffix(" Points"): c.name for c in PRINTED_CARDS if c.name.endswith(" Points")}
ALIASES |= {c.name.replace(" the ", " "): c.name for c in PRINTED_CARDS if " the " in c.name}

_PRINTED = {fold(short): name for short, name in ALIASES.items()}
_PRINTED |= {fold(card.name): card.name for card in PRINTED_CARDS}
_REGULAR = re.compile(f"({'|'.join(RANKS)})[{''.join(COLOURS)}]", re.IGNORECASE)


def known_card(name: str, cards: Sequence[Card] = PRINTED_CARDS) -> Card | None:
    """The card that `name` names, or None."""
    folded = fold(name)
    if printed := _PRINTED.get(folded):
        return next((card for card in cards if card.name == printed), None)
    return next((card for card in cards if fold(card.name) == folded), None)


def find_card(name: object, cards: Sequence[Card] = PRINTED_CARDS, where: str = "") -> Card:
    """The card that `name` names, in any case or spacing or by a short name such as "YMBJ" or "d5"."""
    if isinstance(name, str) and (card := known_card(name, cards)):
        return card
    by_name = {card.name: card for card in cards}
    return by_name[match(name, by_name, "card", where)]


def is_regular(name: str) -> bool:
    """Whether `name` spells a regular card, such as "7r"."""
    return bool(_REGULAR.fullmatch(fold(name)))
