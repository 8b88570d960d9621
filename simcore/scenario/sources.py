"""The file that a scenario is read from: TOML, or a card list by itself.

A spreadsheet is edited in place, so a command that is kept for later names it with a pin, as in
`cards.xlsx@3fa9c1d2`. The pin is a hash of the cards, and the file is refused once it gives others.
"""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.deck import deck_edits
from faceeater.simcore.reading.toml_files import read_toml
from faceeater.simcore.reading.words import refuse
from faceeater.simcore.scenario.card_list.reading import SUFFIXES

PIN_LENGTH = 8
_PINNED = re.compile(rf"(.+)@([0-9a-f]{{{PIN_LENGTH}}})", re.DOTALL)


def split_pin(source: str | os.PathLike[str]) -> tuple[str, str]:
    """The file's path, and its pin if it has one."""
    text = os.fspath(source)
    found = _PINNED.fullmatch(text)
    return (found[1], found[2]) if found and not os.path.exists(text) else (text, "")


def is_card_list(path: str) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def read_document(path: str) -> dict[str, Any]:
    """The file's keys. Its paths are relative to its folder."""
    if is_card_list(path):
        return {"card_list": os.path.join(os.curdir, Path(path).name)}
    return read_toml(path)


def pin_of(cards: Sequence[Card]) -> str:
    edits = json.dumps(list(deck_edits(cards).items()))
    return hashlib.sha256(edits.encode()).hexdigest()[:PIN_LENGTH]


def check_pin(path: str, pin: str, cards: Sequence[Card]) -> None:
    if pin and pin != pin_of(cards):
        refuse(
            path,
            "its cards have changed since this command was written. For the same games, name the "
            f"scenario.toml that is stored with the result. For today's cards, leave out @{pin}.",
        )
