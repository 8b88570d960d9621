"""The cards, ranks and kinds that designs mention by name, as in `card = "Flat Tire"` or `me.holds(red)`."""

from collections.abc import Sequence

from faceeater.simcore.game.card_names import known_card
from faceeater.simcore.game.cards import RANKS, Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.words import FACE_KINDS, Sort
from faceeater.simcore.reading.words import located, match, refuse

RANK_WORDS = {"jack": "J", "queen": "Q", "king": "K", "ace": "A"}
_KINDS = (*(sort.word for sort in Sort if sort < Sort.PLACED), *FACE_KINDS, *RANKS)


def mentioned_kinds(cards: Sequence[Card], rules: Sequence[HouseRule]) -> dict[str, int | str]:
    """Each name as spelt, with what `kind_meant` makes of it."""
    designs: dict[str, Card | HouseRule] = {f"cards.{card.name}": card for card in cards}
    designs |= {f"house_rules.{rule.name}": rule for rule in rules}
    kinds: dict[str, int | str] = {}
    for where, design in designs.items():
        with located(where):
            kinds |= {
                name: kind_meant(name, cards) for name in design.definition.kinds_mentioned(design.numbers)
            }
            for effect in design.definition.all_effects():
                if isinstance(place := kinds.get(effect.card), int) and not cards[place].is_power:
                    refuse(
                        "card", f'{cards[place].name} is no Power Card. Write kind = "joker" or "faceeater".'
                    )
    return kinds


def kind_meant(name: str, cards: Sequence[Card]) -> int | str:
    """A card's place in the deck, or else a kind or a rank. A title, which changes no game, is none."""
    untitled = [card.bare for card in cards]
    places = {card.name: place for place, card in enumerate(cards)}
    card = known_card(name, untitled)
    word = card.name if card else match(name, (*places, *_KINDS), "card", "card", RANK_WORDS)
    return places.get(word, word)
