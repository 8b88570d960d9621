"""A scenario's deck: the printed cards, edited, and any new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from faceeater.simcore.game import limits
from faceeater.simcore.game.card_names import find_card, is_regular, known_card
from faceeater.simcore.game.cards import PRINTED_CARDS, REGULAR_CARDS, Card
from faceeater.simcore.reading import values as reading
from faceeater.simcore.reading.values import FrozenDict, fold, refuse, show

PRINTED_DECK = tuple(replace(card, numbers=FrozenDict(card.numbers)) for card in PRINTED_CARDS)
_PRINTED = {card.name: card for card in PRINTED_DECK}


def deck_size(cards: Sequence[Card]) -> int:
    """How many cards there are to deal, regular ones included."""
    return REGULAR_CARDS + sum(card.copies for card in cards)


def playing_jokers(cards: Sequence[Card]) -> int:
    """How many Jokers can stand in a meld."""
    return 0 if cards[0].blank else cards[0].copies


def read_points(value: object, where: str, printed: int) -> int:
    """Points with the sign that they have in print, or zero."""
    points = reading.read_int(value, where, -limits.MAX_POINTS, limits.MAX_POINTS)
    if points * printed < 0:
        effect = "lowers" if printed < 0 else "raises"
        refuse(where, f"points are signed, and this {effect} a score. Write {-points}, not {points}.")
    return points


def edit_deck(cards: Sequence[Card], edits: object) -> tuple[Card, ...]:
    """The deck after a `[cards]` table."""
    table = reading.read_mapping(edits, "cards")
    if len(table) > limits.MAX_KINDS:
        refuse("cards", f"{len(table):,} kinds of card are more than the limit of {limits.MAX_KINDS}.")
    deck = {card.name: card for card in cards}
    edited = set()
    for typed, edit in table.items():
        name = reading.read_text(typed, "cards")
        if not isinstance(edit, Mapping):
            refuse(f"cards.{name}", f"expected keys such as copies or points, got {show(edit)}.")
        card = known_card(name, list(deck.values()))
        if card and card.name in edited:
            refuse("cards", f"{card.name} is given twice, the second time as {show(typed)}. Keep one.")
        card = _edit(_with_model(name, card, edit, cards), edit)
        deck[card.name] = card
        edited.add(card.name)
    return tuple(deck.values())


def deck_edits(cards: Sequence[Card]) -> dict[str, dict[str, Any]]:
    """The `[cards]` table that turns the printed deck into this one."""
    edits = {}
    for card in cards:
        printed = _PRINTED.get(card.name)
        if card is printed:
            continue
        before = _keys(printed) if printed else {"blank": False}
        if changes := {key: value for key, value in _keys(card).items() if value != before.get(key)}:
            edits[card.name] = changes
    return edits


def read_deck(cards: object) -> tuple[Card, ...]:
    """A checked deck, from a `[cards]` table or from another scenario's cards."""
    if isinstance(cards, Mapping):
        deck = edit_deck(PRINTED_DECK, cards)
    elif isinstance(cards, list | tuple) and all(isinstance(card, Card) for card in cards):
        deck = edit_deck(PRINTED_DECK, deck_edits(cards))
        if deck != tuple(cards):
            refuse(
                "cards", "expected the printed cards in their order and with their effects, then new ones."
            )
    else:
        refuse("cards", f"expected a table of cards, got {show(cards)}.")
    if len(deck) > limits.MAX_KINDS:
        refuse("cards", f"{len(deck)} kinds of card are more than the limit of {limits.MAX_KINDS}.")
    if (power := sum(card.copies for card in deck if card.is_power)) > limits.MAX_POWER_CARDS:
        refuse("cards", f"{power:,} Power Cards are more than the limit of {limits.MAX_POWER_CARDS}.")
    return deck


def _keys(card: Card) -> dict[str, Any]:
    return {"like": card.like, "copies": card.copies, **card.numbers, "blank": card.blank}


def _with_model(name: str, card: Card | None, edit: Mapping[Any, Any], cards: Sequence[Card]) -> Card:
    """The card to edit: the one named, or a new one like a printed card."""
    like = next((value for key, value in edit.items() if fold(str(key)) == "like"), None)
    if is_regular(name):
        refuse("cards", f"{show(name)} is a regular card, and those cannot be changed.")
    if fold(name) == "alieninvasion":
        refuse("cards", "Alien Invasion is two cards played together. Set rules.invasion_points.")
    if like is None:
        if card is None:
            guess = reading.nearest(name, (known.name for known in cards))
            hint = f'Did you mean "{guess}"?' if guess else "`faceeater describe cards` lists them."
            refuse("cards", f'unknown card {show(name)}. {hint} A new card needs like = "a printed card".')
        return card
    where = f"cards.{name}.like"
    if card and not card.like:
        refuse(where, f"{show(name)} already means the printed {card.name}. Give the new card another name.")
    if not fold(name):
        refuse("cards", f"the name {show(name)} needs a letter or a digit.")
    model = find_card(like, PRINTED_DECK, where)
    if not model.is_power:
        refuse(where, f"only Power Cards can be copied. Change the copies or points of {model.name} itself.")
    if card and card.like == model.name:
        return card
    return replace(
        model, name=card.name if card else name, copies=card.copies if card else 1, like=model.name
    )


def _edit(card: Card, edit: Mapping[Any, Any]) -> Card:
    where = f"cards.{card.name}"
    table = reading.read_table(edit, (*card.numbers, "copies", "blank", "like"), where)
    most_copies = limits.MAX_JOKERS if card.name == "Joker" else limits.MAX_COPIES
    printed = _PRINTED[card.like or card.name]
    numbers = {
        key: _read_number(key, table.get(key, value), f"{where}.{key}", printed.numbers[key])
        for key, value in card.numbers.items()
    }
    return replace(
        card,
        copies=reading.read_int(table.get("copies", card.copies), f"{where}.copies", 0, most_copies),
        blank=reading.read_bool(table.get("blank", card.blank), f"{where}.blank"),
        numbers=FrozenDict(numbers),
    )


def _read_number(key: str, value: object, where: str, printed: int) -> int:
    if key == "cards":
        return reading.read_int(value, where, 1, limits.MAX_CARDS_MOVED)
    if key == "factor":
        return reading.read_int(value, where, 1, limits.MAX_FACTOR)
    return read_points(value, where, printed)
