"""What each heading of a card list means."""

from collections.abc import Collection
from difflib import SequenceMatcher

from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.language.vocabulary import CARD_KEYS
from faceeater.simcore.reading.tables import Row
from faceeater.simcore.reading.words import fold, name_key, plain

NAME = "name"
NUMBER_PREFIX = "numbers."  # for a number that its heading alone would not show to be one
GENERATED_TEXT = "generated_text"
FOR_PRINT = ("title", "text", "answers", "when", "kind", "rank", "colour", "in_hand", "copies", "change")
PRINT_PREFIX = "print_"
HELP_TAB = "How to edit"

PRINTED_NUMBERS = tuple(
    dict.fromkeys(
        key for card in PRINTED_CARDS for key in (*card.numbers, *sorted(card.definition.numbers_used({})))
    )
)

_KEYS = {name_key(key): key for key in (NAME, *CARD_KEYS)}
_ALSO_THE_NAME = {name_key(heading) for heading in ("card", "card name")}
_WRITTEN_ONLY = {name_key(each) for each in (GENERATED_TEXT, *(PRINT_PREFIX + key for key in FOR_PRINT))}
_NEARLY = 0.8  # of difflib's ratio: "effect" and "copys" are, "art" and "notes" are not
_FOR_COPIES = dict.fromkeys(
    ("copy", "copys", "qty", "quantity", "count", "howmany", "numberofcopies"), "copies"
)


def key_of(heading: str) -> str | None:
    """The key of a card that the heading names."""
    return _KEYS.get(name_key(heading.removesuffix(":")))


def name_column(row: Row) -> int | None:
    """Where the names are, if this is the row of headings."""
    headings = {name_key(row.text(at).removesuffix(":")): at for at in reversed(row.cells)}
    return next((headings[key] for key in (NAME, *sorted(_ALSO_THE_NAME)) if key in headings), None)


def count_headings(rows: list[Row]) -> int:
    """How many of a list's headings the likeliest of these rows has."""
    return max(map(_known_headings, rows), default=0)


def heading_row(rows: list[Row]) -> Row | None:
    """The likeliest of a tab's opening rows, since a title may stand above it."""
    return max((row for row in rows if name_column(row)), key=_known_headings, default=None)


def is_written_only(heading: str) -> bool:
    """Whether we write this column for people and layout tools, and never read it."""
    return name_key(heading) in _WRITTEN_ONLY


def number_of(heading: str, numbers: Collection[str]) -> str | None:
    """Which of these numbers the heading names. After `NUMBER_PREFIX`, any is named."""
    name = plain(heading.removesuffix(":")).replace(" ", "_")
    if name.startswith(NUMBER_PREFIX) or name in numbers:
        return name.removeprefix(NUMBER_PREFIX)
    return next((number for number in sorted(numbers) if name_key(number) == name_key(name)), None)


def nearly(heading: str, numbers: Collection[str]) -> str | None:
    """The key or the number of which the heading may be a misspelling."""
    typed = fold(heading[:100])
    ratios = {
        key: 1 if sorted(typed) == sorted(fold(key)) else SequenceMatcher(None, typed, fold(key)).ratio()
        for key in (NAME, *CARD_KEYS, *sorted(numbers))
    }
    nearest = max(ratios, key=ratios.__getitem__)
    if name_key(heading) in _ALSO_THE_NAME:
        return None
    return nearest if ratios[nearest] >= _NEARLY else _FOR_COPIES.get(typed)


def _known_headings(row: Row) -> int:
    if not name_column(row):
        return 0
    return 1 + sum(
        bool(key_of(text) or number_of(text, PRINTED_NUMBERS)) for text in map(row.text, row.cells)
    )
