"""What the language's words mean, for `describe language`."""

from collections.abc import Iterator

from faceeater.simcore.game.language.vocabulary import NATIVE_VERBS, VERBS, Key

_CARD_KEYS = {
    "effects": "What it does, in order. On a printed card they replace its own.",
    "extra_effects": "Done after its own, unless the card was stopped.",
    "modes": "In place of effects: named alternatives, each with these keys.",
    "timing": "any_time, own_turn, answer, or a printed card whose moment it keeps.",
    "only_if": "A condition without which it may not be played.",
    "answered_like": "A printed card whose answers it takes. Default: Not a Chance and You Must Be Joking.",
    "numbers": "Named numbers for its expressions, which --set reaches as cards.NAME.KEY.",
    "copies": "How many are in the deck.",
    "blank": "It stays in the deck, does nothing and counts nothing.",
    "like": "A printed card to start from.",
}
_VERBS = {
    "score": "Adds the points, which may be negative, to a total.",
    "draw": "Draws from the deck.",
    "discard": "Sends cards to their piles.",
    "take": "Moves cards from hand to hand.",
    "pass": "Everyone passes cards at once.",
    "swap": "Exchanges something with me; at most `limit` points change hands.",
    "skip": "Costs turns.",
    "extra_turn": "I take a turn now, as by Steal the Turn.",
    "peek": "I see that hand.",
    "afflict": "An Affliction that scores at each turn; without `turns`, for the round.",
    "shield": "Bars attacks on a seat until it has finished that many turns.",
    "end_round": "Ends the round as if I had gone out.",
    "stop": "In an answer: stops my share of the attack.",
    "scale": "In an answer: changes the size of my share.",
    "redirect": "In an answer: moves my share to another seat.",
}
_SEATS = {
    "me": "The card's player; in a house rule, the seat concerned, or else the round's first player.",
    "target": "An opponent whom the player chooses.",
    "left": "The next to play after me.",
    "right": "The seat before me.",
    "leader": "The lowest total; of equals, the first clockwise from left.",
    "trailer": "The highest total; of equals, the first clockwise from left.",
    "attacker": "In an answer: whoever sent the attack.",
    "opponents": "Everyone but me, one share each.",
    "everyone": "Every seat, one share each.",
    "each": "In an expression: the seat that the effect is falling on.",
}
_TABLE_FACTS = {
    "round": "This round's number, from 1.",
    "rounds": "The rounds in a game.",
    "players": "The table's size.",
    "pool": "What all hands count together. Hidden.",
    "pending": "In an answer: the points of my share.",
}
_SEAT_FACTS = {
    "total": "Its total, this round's score included.",
    "round_score": "What it has scored this round.",
    "cards": "The cards in its hand.",
    "melds": "The melds that it has started.",
    "down": "1 if it has set down, else 0.",
    "turns": "The turns that it has finished this round.",
    "power_cards": "The Power Cards in its hand. Hidden.",
    "jokers": "The Jokers in its hand. Hidden.",
    "faceeaters": "The FaceEaters in its hand. Hidden.",
    "hand_points": "What its hand would count. Hidden.",
}
_MOMENTS = {
    "game_start": "After the first deal.",
    "round_start": "After each deal.",
    "turn_start": "At the start of a turn, after its Afflictions.",
    "set_down": "Once a player has laid the called melds.",
    "going_out": "Once a player has gone out.",
    "round_end": "After the hands are scored.",
}


def glossary() -> Iterator[tuple[str, str, str, str]]:
    """Each word's kind, the word, the keys that it takes, and its meaning."""
    yield from (("key of a card", word, "", meaning) for word, meaning in _CARD_KEYS.items())
    for verb, keys in VERBS.items():
        yield "verb", verb, ", ".join(_key(name, key) for name, key in keys.items()), _VERBS[verb]
    kinds = {
        "seat": _SEATS,
        "fact of the table": _TABLE_FACTS,
        "fact of a seat": _SEAT_FACTS,
        "when": _MOMENTS,
    }
    for kind, words in kinds.items():
        yield from ((kind, word, "", meaning) for word, meaning in words.items())
    for verb, native in NATIVE_VERBS.items():
        yield "native verb", verb, ", ".join(native.numbers), f"As on {native.model}."


def _key(name: str, key: Key) -> str:
    return f"{name} ({'|'.join(key.choices)})" if key.choices and "leader" not in key.choices else name
