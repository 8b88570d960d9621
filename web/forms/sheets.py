"""A sheet is what a form holds: texts by key, and lists of sheets. Paths count from 1, as errors do."""

import re
from collections.abc import Mapping
from typing import Any

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.paths import NESTED
from faceeater.simcore.reading.toml_files import parse_toml
from faceeater.simcore.scenario.excerpts import inline

Sheet = dict[str, Any]

LISTS = (*NESTED, "calls")
ON = "true"  # a ticked box
_ITEM = re.compile(rf"({'|'.join(LISTS)})\.([1-9]\d?)\.(.+)")
_LONGEST_PATH = 100
_FOREIGN = "This is not what the form sends. Reload the page."


def read_sheet(fields: Mapping[str, str]) -> Sheet:
    sheet: Sheet = {}
    for path, text in fields.items():
        put(sheet, path, text.replace("\r\n", "\n"))
    return sheet


def put(sheet: Sheet, path: str, text: str) -> None:
    holder, key = holder_of(sheet, path)
    if key in LISTS:
        raise InputError(_FOREIGN)
    holder[key] = text


def holder_of(sheet: Sheet, path: str) -> tuple[Sheet, str]:
    """The inner sheet that a path leads to, and what is left of the path."""
    if len(path) > _LONGEST_PATH:
        raise InputError(_FOREIGN)
    while item := _ITEM.fullmatch(path):
        items, place, path = sheet.setdefault(item[1], []), int(item[2]), item[3]
        if place > len(items) + 1:
            raise InputError(_FOREIGN)
        if place > len(items):
            items.append({})
        sheet = items[place - 1]
    return sheet, path


def list_at(sheet: Sheet, path: str) -> list[Sheet]:
    holder, key = holder_of(sheet, path)
    if key not in LISTS:
        raise InputError(_FOREIGN)
    items: list[Sheet] = holder.setdefault(key, [])
    return items


def as_text(value: object) -> str:
    """A value of a scenario file, as a field shows it."""
    if isinstance(value, bool) or value is None:
        return ON if value else ""
    return str(value) if isinstance(value, str | int) else inline(value)


def from_text(text: str, where: str) -> object:
    """The scenario's own readers take numbers and switches as text."""
    is_nested = text.lstrip().startswith(("[", "{"))
    return parse_toml(f"value = {text}", where)["value"] if is_nested else text.strip()
