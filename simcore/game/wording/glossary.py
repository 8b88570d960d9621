"""What the language's words mean, for `describe language`."""

from collections.abc import Iterator

from faceeater.simcore.game.language.verbs import VERBS, Key
from faceeater.simcore.game.language.vocabulary import NATIVE_VERBS
from faceeater.simcore.game.language.words import (
    EXTREMES,
    RANKINGS,
    SUBJECTS,
    CardFact,
    SeatFact,
    TableFact,
    When,
    Who,
)

_CARD_KEYS = {
    "effects": "What it does, in order. On a printed card they replace its own.",
    "extra_effects": "Done after its own, unless the card was stopped.",
    "modes": "In place of effects: named alternatives, each with these keys.",
    "timing": "any_time, own_turn, before_draw, answer, or a printed card whose moment it keeps.",
    "only_if": "A condition without which it may not be played.",
    "answered_like": (
        "A printed card whose answers it takes, or nothing. By default it takes only Not a Chance, "
        "You Must Be Joking and Multi-Escape."
    ),
    "in_play": "Rules for once it is placed or drawn: when, effects, and maybe only_if, anyone and once.",
    "points_in_hand": "What each copy counts in a hand. A card that has this needs no effects.",
    "numbers": "Named numbers for its expressions, which --set reaches as cards.NAME.KEY.",
    "copies": "How many are in the deck: a number, or an expression in players.",
    "blank": "It stays in the deck, does nothing and counts nothing.",
    "like": "A printed card to start from.",
    "title": "The name on the card and on pages. Files and options keep its key.",
    "text": "Your own wording, printed in place of the generated text. It changes no game.",
    "why": "Your reason for the card or the edit.",
}


def glossary() -> Iterator[tuple[str, str, str, str]]:
    """Each word's kind, the word, the keys that it takes, and its meaning."""
    yield from (("key of a card", word, "", meaning) for word, meaning in _CARD_KEYS.items())
    for word, verb in VERBS.items():
        yield "verb", word, ", ".join(_key(name, key) for name, key in verb.keys.items()), verb.meaning
    shared = {
        name: key for verb in VERBS.values() for name, key in verb.all_keys.items() if name not in verb.keys
    }
    yield from (("key of an effect", name, "", key.meaning) for name, key in shared.items())
    yield (
        "function",
        "roll",
        "sides",
        "A die, rolled as the effect lands. In a named number it is rolled only once.",
    )
    kinds = {"seat": Who, "fact of the table": TableFact, "fact of a seat": SeatFact, "when": When}
    kinds["fact of a card"] = CardFact
    for kind, words in kinds.items():
        yield from ((kind, each.word, "", each.row) for each in words)
    yield from (("seat", word, "", meaning) for word, meaning in (EXTREMES | RANKINGS).items())
    yield from (("card", word, "", meaning) for word, meaning in SUBJECTS.items())
    for word, native in NATIVE_VERBS.items():
        yield "native verb", word, ", ".join(native.numbers), f"As on {native.model}."


def _key(name: str, key: Key) -> str:
    return f"{name} ({'|'.join(key.choices)})" if key.choices and "leader" not in key.choices else name
