"""Finds a card by any name that players use for it."""

import re
from collections.abc import Sequence

from faceeater.simcore.game.cards import COLOURS, PRINTED_CARDS, RANKS, Card
from faceeater.simcore.game.printed import PRINTED, SHORT_NAMES, printed_name
from faceeater.simcore.reading.words import match, name_key, refuse, show

REGULAR_NAME = re.compile(f"({'|'.join(RANKS)})([{''.join(COLOURS)}])", re.IGNORECASE)  # rank, colour
_NICKNAMES = {word: SHORT_NAMES[word] for word in ("Chicken", "Pug", "Salt")}  # that our own texts use


def known_card(name: str, cards: Sequence[Card] = PRINTED_CARDS) -> Card | None:
    """The card that `name` names, or None. One card's own name wins over another's title."""
    key = name_key(printed_name(name) or name)
    named = next((card for card in cards if name_key(card.name) == key), None)
    return named or next((card for card in cards if name_key(card.title) == key), None)


def find_card(name: object, cards: Sequence[Card] = PRINTED_CARDS, where: str = "") -> Card:
    """The card that `name` names, in any case or spacing or by a short name such as "YMBJ" or "d5"."""
    if isinstance(name, str) and (card := known_card(name, cards)):
        return card
    by_name = {card.title: card for card in cards} | {card.name: card for card in cards}
    return by_name[match(name, by_name, "card", where)]


def check_titles(cards: Sequence[Card]) -> None:
    """No two cards may show the same name."""
    if not any(card.label.title for card in cards):
        return
    shown = {name_key(card.name): card for card in cards if not card.label.title}
    for card in (card for card in cards if card.label.title):
        where, key = f"cards.{card.name}.title", name_key(card.title)
        if not key:
            refuse(where, f"{show(card.title)} needs a letter, a digit or a symbol.")
        if REGULAR_NAME.fullmatch(key):
            refuse(where, f"{show(card.title)} is a regular card. Choose another title.")
        if (other := shown.setdefault(key, card)) is not card:
            refuse(where, f"{card.name} and {other.name} would both show {show(card.title)}. Retitle one.")


def with_titles(text: str, cards: Sequence[Card], *, names_new_cards: bool = False) -> str:
    """Our own text, in which each card that it mentions goes by its title.

    A new card is looked for only if the text may name one, since it could be called by any word.
    """
    titles = {card.name: card.title for card in cards if names_new_cards or card.name in PRINTED}
    if all(name == title for name, title in titles.items()):
        return text
    titles |= {word: titles[name] for word, name in _NICKNAMES.items() if titles[name] != name}
    longest_first = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({longest_first})(?=s?(?!\w))", lambda found: titles[found[0]], text)
