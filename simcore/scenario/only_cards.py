"""`only_cards`: the Power Cards that are in the deck. It stands for `copies = 0` on all the others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from faceeater.simcore.game.card_names import find_card, known_card
from faceeater.simcore.game.cards import PRINTED_CARDS, Card
from faceeater.simcore.reading.values import read_list

_PRINTED_COPIES = {card.name: card.copies for card in PRINTED_CARDS}
_ALWAYS_IN = {card.name for card in PRINTED_CARDS if not card.is_power}


def put_back(cards: Sequence[Card], names: object) -> tuple[Card, ...]:
    """A card that is named though it was out has its printed copies again, or one."""
    named = [known_card(name, cards) for name in _names(names, cards) if isinstance(name, str)]
    return tuple(
        replace(card, copies=_PRINTED_COPIES.get(card.name, 1), copies_by_size="")
        if not card.is_dealt and card in named
        else card
        for card in cards
    )


def leave_out_others(cards: Sequence[Card], names: object) -> tuple[Card, ...]:
    kept = _ALWAYS_IN | {find_card(name, cards, "only_cards").name for name in _names(names, cards)}
    return tuple(card if card.name in kept else replace(card, copies=0, copies_by_size="") for card in cards)


def with_only_cards(document: dict[str, Any], cards: Sequence[Card]) -> dict[str, Any]:
    """The scenario's document, with `only_cards` if that is shorter than taking each card out."""
    edits = document.get("cards", {})
    out = {name for name, edit in edits.items() if edit == {"copies": 0}} - _ALWAYS_IN
    kept = [card.name for card in cards if card.is_dealt and card.name not in _ALWAYS_IN]
    if len(out) <= len(kept):
        return document
    shorter = document | {"only_cards": kept, "cards": {n: edit for n, edit in edits.items() if n not in out}}
    return {key: value for key, value in shorter.items() if key != "cards" or value}


def _names(value: object, cards: Sequence[Card]) -> list[Any]:
    """A list, or names between commas as `--set` gives them."""
    if isinstance(value, str):
        return [value] if known_card(value, cards) else [name for name in value.split(",") if name.strip()]
    return read_list(value, "only_cards")
