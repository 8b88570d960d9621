"""The cards that effects mention by name, as in `card = "Flat Tire"`."""

from collections.abc import Sequence

from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.reading.words import located, refuse


def mentioned_cards(cards: Sequence[Card], rules: Sequence[HouseRule]) -> dict[str, int]:
    """Each name as spelt, with that card's place in the deck. A title, which changes no game, is none."""
    definitions = {f"cards.{card.name}": card.definition for card in cards}
    definitions |= {f"house_rules.{rule.name}": rule.definition for rule in rules}
    places = {}
    for where, definition in definitions.items():
        for name in (effect.card for effect in definition.all_effects() if effect.card):
            with located(where):
                places[name] = mentioned_place(name, cards)
    return places


def mentioned_place(name: str, cards: Sequence[Card]) -> int:
    untitled = [card.bare for card in cards]
    card = find_card(name, untitled, "card")
    if not card.is_power:
        refuse("card", f'{card.name} is no Power Card. Write kind = "joker" or "faceeater".')
    return untitled.index(card)
