"""What `kit` says of the files that it made."""

from typing import Any

from msgspec import Struct, field

TABLETOP = "tabletop"  # the subfolder


class Copies(Struct, frozen=True):
    """Some copies of one kind of card. `change` is "new", "changed" or empty."""

    card: str
    title: str
    copies: int
    change: str


class MissingSign(Struct, frozen=True):
    """A sign that no font has, and that is printed as a box."""

    sign: str
    code: str
    found_in: list[str]  # the names of the cards, house rules or scenario that hold it


class KitSummary(Struct, frozen=True, kw_only=True):
    """`cards` are those in cards.pdf. Only a kit of what has `changed` has any to `take_out`."""

    document: dict[str, Any] = field(name="scenario")
    command: str
    folder: str
    files: list[str]
    paper: str
    changed: bool
    font: str | None
    deck_size: int
    cards: list[Copies]
    take_out: list[Copies]
    sheets: int
    rules_pages: int
    missing_signs: list[MissingSign]
    notes: list[str]
