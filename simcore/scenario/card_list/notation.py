"""A card's keys as the text of cells, and back.

    effects = entry, on a line of its own or after ";"     score who: target, points: 100
    entry   = a word, then "key: value" for each key       draw who: me, cards: 2
    group   = entry "->" effects, for a mode or a moment   turn_end -> place who: left
    value   = text, "quoted text", [effects] or {keys}

The notation knows the shape of a value, and no key of an effect.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from faceeater.simcore.game.labels import LABEL_KEYS
from faceeater.simcore.game.language.vocabulary import CARD_KEYS
from faceeater.simcore.game.paths import NESTED
from faceeater.simcore.reading.toml_files import MAX_NESTING, parse_toml
from faceeater.simcore.reading.words import plain, refuse, show

NONE = "none"  # takes away what the printed card has, which an empty cell would leave
MAX_CELL_LENGTH = 32_767  # Excel's

_PHRASES = "|".join(key.replace("_", "[ -]") for key in CARD_KEYS if "_" in key)
_KEY = rf"(?<![\w.])((?i:{_PHRASES})|[^\W\d]\w*)\s*"
_AFTER_COLON, _AFTER_EQUALS = re.compile(_KEY + ":"), re.compile(_KEY + "=(?!=)")
_ARROW = re.compile("[-\u2013\u2014]+>|[\u2192\u21d2\u27f6]")  # as typed, and as spreadsheets correct it
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"|[\u201c\u201e][^\u201c\u201d]*[\u201c\u201d]')
_TOML = re.compile(r"\[\s*\{|\{[^:]*=")
_NEEDS_QUOTES = re.compile(r"[:;\"\u201c\u201e\[\]{}]|(?<![<>=!])=(?!=)|,$|^'")


def read_cell(key: str, text: str) -> Any:
    """The value that a scenario file would have under this key of a card."""
    if key in LABEL_KEYS:
        return text
    if len(text) > MAX_CELL_LENGTH:
        refuse("", f"{len(text):,} characters are more than a cell's limit of {MAX_CELL_LENGTH:,}.")
    if key not in NESTED:
        return "" if plain(text) == NONE else _unquoted(text)
    if _TOML.match(text):
        return parse_toml(f"value = {text}", "as TOML")["value"]
    if key == "numbers":
        return _read_entry(text, "")
    return [] if plain(text) == NONE else _read_effects(text, _group_key(key))


def write_cell(key: str, value: Any) -> int | str:
    """What `read_cell` reads as this value."""
    if value in ("", [], {}):
        return NONE
    if key in LABEL_KEYS:
        return str(value)
    if key not in NESTED:
        return value if type(value) is int else _write_value(value)
    opening = _group_key(key)
    entries = (
        [{opening: name, **keys} for name, keys in value.items()] if isinstance(value, Mapping) else value
    )
    return "\n".join(
        _write_group(entry, opening) if opening in entry else _write_entry(entry, "do") for entry in entries
    )


def _group_key(key: str) -> str:
    """The key of the word that a group opens with."""
    return "name" if key == "modes" else "when"


def _read_effects(text: str, group_key: str) -> list[dict[str, Any]]:
    """Effects, or groups that each hold the effects after their arrow."""
    entries: list[dict[str, Any]] = []
    effects = entries
    for piece in _split(text, re.compile(r"[;\n]")):
        *openings, effect = _split(piece, _ARROW)
        if len(openings) > 1:
            refuse("", f"{show(piece.strip())} has two arrows. Start a new line before the second.")
        if openings:
            effects = []
            entries.append(_read_entry(openings[0], group_key) | {"effects": effects})
        if effect.strip():
            effects.append(_read_entry(effect, "do"))
    return entries


def _read_entry(text: str, first_key: str) -> dict[str, Any]:
    """`first_key` is that of the word before the keys; empty where there is none."""
    outline = _outline(text)
    keys = list((_AFTER_COLON if ":" in outline else _AFTER_EQUALS).finditer(outline))
    ends = [key.start() for key in keys] + [len(text)]
    word = text[: ends[0]].strip().rstrip(",").strip()
    if word and not first_key:
        refuse("", f"expected keys and values, as in rate: 50, most: 400; got {show(word)}.")
    entry: dict[str, Any] = {first_key: _unquoted(word)} if word else {}
    for key, end in zip(keys, ends[1:], strict=True):
        name, value = key[1], text[key.end() : end].strip().rstrip(",").strip()
        if not value and not entry and first_key:  # as in "score: who: me"
            entry[first_key] = name
        elif not value:
            refuse("", f"in {show(text.strip())}, {show(name)} has no value.")
        elif name in entry:
            refuse("", f'{show(text.strip())} gives {show(name)} twice. Put ";" between two effects.')
        else:
            entry[name] = _read_value(value)
    return entry


def _read_value(text: str) -> Any:
    if text[0] + text[-1] == "[]":
        return _read_effects(text[1:-1], "when")
    if text[0] + text[-1] == "{}":
        return _read_entry(text[1:-1], "")
    return _unquoted(text)


def _unquoted(text: str) -> str:
    if not _QUOTED.fullmatch(text):
        return text
    with suppress(ValueError):
        return str(json.loads(text))
    return text[1:-1]


def _split(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    """The parts between separators, but for those in quotes or brackets."""
    start = 0
    for found in separator.finditer(_outline(text)):
        yield text[start : found.start()]
        start = found.end()
    yield text[start:]


def _outline(text: str) -> str:
    """The text, as long as it was, with what stands in quotes or brackets blotted out."""
    marks, depth = [], 0
    for mark in _QUOTED.sub(lambda quoted: "#" * len(quoted[0]), text):
        depth += mark in "[{"
        if depth > MAX_NESTING:
            refuse("", f"its brackets are nested deeper than the limit of {MAX_NESTING}.")
        marks.append("#" if depth else mark)
        depth -= mark in "]}"
    if depth:
        refuse("", "its brackets do not match.")
    return "".join(marks)


def _write_group(group: Mapping[str, Any], first_key: str) -> str:
    keys = {key: value for key, value in group.items() if key != "effects"}
    opening = _write_entry(keys, first_key, gap=", ")
    return f"{opening} -> {'; '.join(_write_entry(effect, 'do') for effect in group['effects'])}"


def _write_entry(entry: Mapping[str, Any], first_key: str, gap: str = " ") -> str:
    keys = ", ".join(f"{key}: {_write_value(value)}" for key, value in entry.items() if key != first_key)
    word = _write_value(entry[first_key]) if first_key else ""
    return gap.join(filter(None, [word, keys]))


def _write_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{'; '.join(_write_entry(effect, 'do') for effect in value)}]"
    if isinstance(value, Mapping):
        return f"{{{_write_entry(value, '')}}}"
    if isinstance(value, str) and (_NEEDS_QUOTES.search(value) or _ARROW.search(value) or value == NONE):
        return json.dumps(value, ensure_ascii=False)
    return str(value).lower() if isinstance(value, bool) else str(value)
