"""The dotted keys of `--set`, regrouped into the tables of a scenario file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from faceeater.simcore.game.card_names import known_card
from faceeater.simcore.game.rules import DEFAULT_RULINGS, Rules
from faceeater.simcore.reading import values as reading
from faceeater.simcore.reading.toml_files import parse_toml
from faceeater.simcore.reading.values import fold, match, refuse, show

KEYS = ("name", "players", "calls", "policies", "games", "seed", "rules", "rulings", "cards")
KEY_ALIASES = {"call": "calls", "policy": "policies", "card": "cards", "rule": "rules", "ruling": "rulings"}

_TABLES = {
    "": ("name", "players", "calls", "call", "policies", "policy", "games", "seed"),
    "rules": tuple(rule.name for rule in fields(Rules)),
    "rulings": tuple(DEFAULT_RULINGS),
}
_HOMES = {fold(key): (key, table) for table, keys in _TABLES.items() for key in keys}
_QUOTED = re.compile("\"([^\"]*)\"|'([^']*)'|\u201c([^\u201d]*)\u201d|\u2018([^\u2019]*)\u2019")


def top_key(typed: object) -> str:
    """The top-level key that `typed` names."""
    _check_home(typed, "")
    return match(typed, KEYS, "key", aliases=KEY_ALIASES)


def check_homes(table: object, name: str) -> None:
    """Refuse a key that belongs elsewhere, such as `players` added at the end of a file."""
    for typed, value in table.items() if isinstance(table, Mapping) else ():
        if name != "cards":
            _check_home(typed, name)
        else:
            check_homes(value, "a card")


def read_assignments(settings: object) -> dict[str, object]:
    """A mapping of dotted keys, from one or from "KEY=VALUE" texts. The last of a key wins."""
    if isinstance(settings, Mapping):
        return {str(key): value for key, value in settings.items()}
    if isinstance(settings, str) or not isinstance(settings, Iterable):
        settings = [settings]
    assignments: dict[str, object] = {}
    for text in settings:
        line = text if isinstance(text, str) else ""
        names_a_card = line.strip().lower().startswith("cards.")  # whose name may hold "="
        key, equals, value = line.rpartition("=") if names_a_card else line.partition("=")
        if not equals or not key.strip():
            refuse("--set", f"expected KEY=VALUE, such as rulings.ace=low; got {show(text)}.")
        assignments.pop(key.strip(), None)
        assignments[key.strip()] = value
    return assignments


def regroup(settings: object) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
    """Dotted keys as a scenario document, and apart from it the keys below `policy.`."""
    document: dict[str, Any] = {}
    policy_changes = []
    for dotted, value in read_assignments(settings).items():
        head, _, rest = dotted.partition(".")
        key = top_key(head)
        value = _from_text(value, is_list=key in ("calls", "policies"))
        if key == "policies" and rest:
            policy_changes.append((rest, value))
        elif key == "cards":
            for name, edit in _card_edits(rest, value).items():
                card = known_card(str(name))
                _merge(_entry(document.setdefault(key, {}), card.name if card else name), edit, dotted)
        elif key in ("rules", "rulings"):
            _merge(document.setdefault(key, {}), {rest: value} if rest else value, dotted)
        elif rest:
            refuse("", f'unknown key {show(dotted)}: "{key}" has no keys below it.')
        else:
            document[key] = value
    return document, policy_changes


def _check_home(typed: object, table: str) -> None:
    key, home = _HOMES.get(fold(str(typed)), ("", table))
    if home != table:
        place = f"under [{home}]; with --set, write {home}.{key}" if home else "at the top of the file"
        refuse("", f"{show(typed)} belongs {place}.")


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text.strip())
    return quoted[quoted.lastindex or 0] if quoted else text.strip()


def _from_text(value: object, is_list: bool) -> object:
    if not isinstance(value, str):
        return value
    if is_list and value.strip().startswith(("[", "{")):
        return parse_toml(f"value = {value}", "--set")["value"]
    return _unquoted(value)


def _card_edits(rest: str, value: object) -> Mapping[Any, Any]:
    if not rest:
        return reading.read_mapping(value, "cards")
    if isinstance(value, Mapping):
        return {_unquoted(rest): value}
    name, dot, key = rest.rpartition(".")
    if not dot:
        refuse(f"cards.{show(rest)}", "name what to change, as in cards.Cancel.copies=5.")
    return {_unquoted(name): {key: value}}


def _spelling(table: Mapping[Any, Any], key: object) -> object:
    return next((known for known in table if fold(str(known)) == fold(str(key))), key)


def _entry(table: dict[Any, Any], key: object) -> dict[Any, Any]:
    return table.setdefault(_spelling(table, key), {})


def _merge(table: dict[Any, Any], changes: object, where: str) -> None:
    for key, value in reading.read_mapping(changes, where).items():
        table[_spelling(table, key)] = value
