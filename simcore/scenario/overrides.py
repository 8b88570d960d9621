"""The dotted keys of `--set`, regrouped into the tables of a scenario file."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from faceeater.simcore.game.card_names import known_card
from faceeater.simcore.game.labels import LABEL_KEYS
from faceeater.simcore.game.paths import is_path, spelling
from faceeater.simcore.game.rules import DEFAULT_RULINGS, RULE_NAMES
from faceeater.simcore.reading.toml_files import parse_toml
from faceeater.simcore.reading.values import read_mapping
from faceeater.simcore.reading.words import about, fold, match, refuse, show

KEYS = (
    "name", "players", "calls", "policies", "games", "seed",
    "rules", "rulings", "cards", "card_list", "only_cards", "house_rules", "seconds", "goals",
)  # fmt: skip
KEY_ALIASES = {"call": "calls", "policy": "policies", "card": "cards", "rule": "rules", "ruling": "rulings"}
KEY_ALIASES |= {"house_rule": "house_rules", "goal": "goals"}

_TABLES = {
    "": (
        "name",
        "players",
        "calls",
        "call",
        "policies",
        "policy",
        "games",
        "seed",
        "card_list",
        "only_cards",
    ),
    "rules": RULE_NAMES,
    "rulings": tuple(DEFAULT_RULINGS),
}
_HOMES = {fold(key): (key, table) for table, keys in _TABLES.items() for key in keys}
_NAMED_KEY = re.compile(r"(\s*(?:cards?|house.?rules?)\.(?:(?!=\s*\{).)*?\.[\w -]+)=", re.IGNORECASE)
_THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d.]|,\d)"
_QUOTED = re.compile("\"([^\"]*)\"|'([^']*)'|\u201c([^\u201d]*)\u201d|\u2018([^\u2019]*)\u2019")


def top_key(typed: object) -> str:
    """The top-level key that `typed` names."""
    _check_home(typed, "")
    return match(typed, KEYS, "key", aliases=KEY_ALIASES)


def names_card_list(keys: Iterable[str]) -> bool:
    """Whether one of these dotted keys takes a card list, which may change before a command is run again."""
    return any(top_key(key.partition(".")[0]) == "card_list" for key in keys)


def check_homes(table: object, name: str) -> None:
    """Refuse a key that belongs elsewhere, such as `players` added at the end of a file."""
    for typed, value in table.items() if isinstance(table, Mapping) else ():
        with about(f"{name}.{typed}"):
            if name not in ("cards", "house_rules"):
                _check_home(typed, name)
            else:
                check_homes(value, f"{name}.{typed}")


def read_assignments(settings: object) -> dict[str, object]:
    """A mapping of dotted keys, from one or from "KEY=VALUE" texts. The last of a key wins."""
    if isinstance(settings, Mapping):
        return {str(key): value for key, value in settings.items()}
    if isinstance(settings, str) or not isinstance(settings, Iterable):
        settings = [settings]
    assignments: dict[str, object] = {}
    for text in settings:
        line = text if isinstance(text, str) else ""
        key, equals, value = _split(line)
        if not equals or not key.strip():
            refuse("--set", f"expected KEY=VALUE, such as rulings.ace=low; got {show(text)}.")
        assignments.pop(key.strip(), None)
        assignments[key.strip()] = value
    return assignments


def split_values(text: str, where: str) -> list[str]:
    """The values of `A,B,C`. A comma inside brackets or double quotes belongs to its value.

    So does one that marks thousands, in a list whose own commas have a space after them.
    """
    values, depth = [""], 0
    thousands = _THOUSANDS if re.search(r",\s", text) else "(?!)"
    for piece in re.findall(rf'"[^"]*"|{thousands}|.', text, re.DOTALL):
        depth += (piece in "([{") - (piece in ")]}")
        if piece == "," and depth <= 0:
            values.append("")
        else:
            values[-1] += piece
    for first, second in pairwise(values):
        # In 300,600 both are values; beside a far smaller number, three digits may be its thousands.
        if re.fullmatch(r"[-+]?\d{1,3},0\d\d|[-+]?[1-9],\d{3}", pair := f"{first.strip()},{second}".strip()):
            refuse(
                where,
                f"{show(pair)} could be one number or two. Write {pair.replace(',', '')} for one, or put a "
                "space after each comma between values.",
            )
    return [_unquoted(value) for value in values if value.strip()]


def regroup(settings: object) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
    """Dotted keys as a scenario document, and apart from it the keys below `policy.`."""
    document: dict[str, Any] = {}
    policy_changes = []
    for dotted, value in read_assignments(settings).items():
        head, _, rest = dotted.partition(".")
        with about(dotted):
            key = top_key(head)
        is_words = "." in rest and fold(rest.rpartition(".")[2]) in LABEL_KEYS
        value = _from_text(
            value, is_list=key not in ("name", "games", "seed", "players", "card_list") and not is_words
        )
        if key == "policies" and rest:
            policy_changes.append((rest, value))
        elif key in ("cards", "house_rules"):
            for name, edit in _named_edits(key, rest, value).items():
                card = known_card(str(name)) if key == "cards" else None
                _merge(_entry(document.setdefault(key, {}), card.name if card else name), edit, dotted)
        elif key in ("rules", "rulings", "seconds", "goals"):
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


def _split(line: str) -> tuple[str, str, str]:
    """KEY=VALUE. A card's name and an expression may hold "=", but the key between them does not."""
    if found := _NAMED_KEY.match(line):
        return found[1], "=", line[found.end() :]
    return line.partition("=")


def _named_edits(table: str, rest: str, value: object) -> Mapping[Any, Any]:
    """What follows `cards.` or `house_rules.`: a name, which may hold dots, and a key or a path."""
    if not rest:
        return read_mapping(value, table)
    dots = [place for place, mark in enumerate(rest) if mark == "."]
    if (dot := next((place for place in dots if is_path(rest[place + 1 :])), None)) is None:
        if isinstance(value, Mapping) and not (dots and is_path(rest[dots[-1] + 1 :] + ".")):
            return {_unquoted(rest): value}
        if not dots:
            example = "cards.Cancel.copies=5" if table == "cards" else "house_rules.Tax.enabled=false"
            refuse(f"{table}.{show(rest)}", f"name what to change, as in {example}.")
        dot = dots[-1]
    return {_unquoted(rest[:dot]): {rest[dot + 1 :]: value}}


def _entry(table: dict[Any, Any], key: object) -> dict[Any, Any]:
    return table.setdefault(spelling(table, key), {})


def _merge(table: dict[Any, Any], changes: object, where: str) -> None:
    for key, value in read_mapping(changes, where).items():
        table[spelling(table, key)] = value
