"""Writes an edit into a scenario's text, so that its comments and order survive."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from faceeater.analysis.results.merging import rewritten
from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.toml_files import MAX_FILE_BYTES, parse_toml
from faceeater.simcore.reading.toml_repair import repair
from faceeater.simcore.scenario.excerpts import inline
from faceeater.simcore.scenario.only_cards import with_only_cards
from faceeater.simcore.scenario.overrides import top_key
from faceeater.simcore.scenario.scenario import Scenario, load_unsaved

_STRING_OR_COMMENT = re.compile(r'''(?s:""".*?"""|\'\'\'.*?\'\'\')|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)''')
_DECK = ("card_list", "only_cards", "cards", "house_rules")


class Renamed(NamedTuple):
    table: str  # cards or house_rules
    old: str
    new: str


def written(text: str, was: Scenario, now: Scenario, path: Path, renamed: Renamed | None = None) -> str:
    """The least rewriting of `text`, which loads as `was`, that is checked to load as `now`."""
    for attempt in _attempts(text, was, now, renamed):
        tidy = _with_comments_of(text, attempt).strip("\n") + "\n"
        if len(tidy.encode()) > MAX_FILE_BYTES:
            raise InputError(f"The file would be larger than the limit of {MAX_FILE_BYTES:,} bytes.")
        with suppress(InputError):
            if load_unsaved(tidy, path) == now:
                return tidy
    raise InputError("This edit cannot be written in a scenario file.")


def card_list_of(text: str, path: Path) -> Path | None:
    """The card list that a valid scenario names."""
    named = (value for key, value in parse_toml(text, str(path)).items() if top_key(key) == "card_list")
    return next((path.parent / os.path.expanduser(value) for value in named), None)


def _attempts(text: str, was: Scenario, now: Scenario, renamed: Renamed | None) -> Iterator[str]:
    old, new = (each.differences() | {"name": each.name} for each in (was, now))
    if renamed:
        text, old = _renamed(text, old, renamed)
    with suppress(TOMLKitError):
        keys = {top_key(typed): typed for typed in _parsed(text)}
        if "only_cards" in keys:
            yield rewritten(
                _parsed(text), with_only_cards(old, was.cards), with_only_cards(new, now.cards), False
            )
        for afresh in (False, True):
            yield rewritten(_parsed(text), old, new, afresh)
        without_deck = _parsed(text)
        for key in keys.keys() & _DECK:
            del without_deck[keys[key]]
        yield rewritten(without_deck, {key: old[key] for key in old if key not in _DECK}, new, True)
    yield rewritten(tomlkit.document(), {}, new, True)


def _parsed(text: str) -> tomlkit.TOMLDocument:
    """Text that is not quite TOML is repaired, as it is when it is loaded."""
    try:
        return tomlkit.parse(text.rstrip() + "\n")
    except TOMLKitError:
        return tomlkit.parse(repair(text).rstrip() + "\n")


def _renamed(text: str, differences: dict[str, Any], renamed: Renamed) -> tuple[str, dict[str, Any]]:
    """Its headings are renamed where they stand, since the order of cards decides the deals."""
    table, old, new = renamed
    spellings = "|".join(map(re.escape, (inline(old), f"'{old}'", old)))
    heading = re.compile(rf"^(\s*\[+\s*{table}\s*\.\s*)(?:{spellings})(?=\s*[\].])", re.MULTILINE)
    entries = {new if name == old else name: entry for name, entry in differences[table].items()}
    text = heading.sub(lambda found: found[1] + tomlkit.key(new).as_string(), text)
    return text, differences | {table: entries}


def _with_comments_of(before: str, after: str) -> str:
    """A comment that went with a key or a table is put back, on a line of its own, where that stood."""
    comments, kept = _comments(before), set(_comments(after).values())
    lines, merged = after.split("\n"), []
    for _, first, last, start, end in SequenceMatcher(None, before.split("\n"), lines, False).get_opcodes():
        merged += [comments[at] for at in range(first, last) if at in comments and comments[at] not in kept]
        merged += lines[start:end]
    return "\n".join(merged)


def _comments(text: str) -> dict[int, str]:
    """By line."""
    found = _STRING_OR_COMMENT.finditer(text)
    return {text.count("\n", 0, each.start()): each[1].rstrip() for each in found if each[1]}
