"""Lines to paste into a scenario file, laid out as a person would write them."""

from collections.abc import Mapping
from typing import Any

import tomli_w

from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.deck import card_table
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.scenario.overrides import regroup

_WIDTH = 100


def toml_for(settings: Mapping[str, object]) -> str:
    """The lines that make these changes to the game, given by dotted key."""
    document, _ = regroup(settings)
    tops = {key: value for key, value in document.items() if not isinstance(value, Mapping)}
    parts = [_entries(tops)] * bool(tops)
    for key, table in document.items():
        if key in ("cards", "house_rules"):
            parts += [_table([key, name], entries) for name, entries in table.items()]
        elif key not in tops:
            parts.append(_table([key], table))
    return "\n".join(parts)


def definition_of(entry: Card | HouseRule) -> str:
    """All of a card or a house rule. Under another name, it is a copy."""
    if isinstance(entry, HouseRule):
        return _table(["house_rules", entry.name], entry.written())
    return _table(["cards", entry.name], card_table(entry))


def _table(path: list[str], entries: Mapping[str, Any]) -> str:
    modes = entries.get("modes") if isinstance(entries.get("modes"), Mapping) else {}
    own = {key: value for key, value in entries.items() if key != "modes" or not modes}
    tables = [_table([*path, "modes", name], mode) for name, mode in (modes or {}).items()]
    return "\n".join([f"[{'.'.join(map(_key, path))}]\n{_entries(own)}", *tables])


def _entries(entries: Mapping[str, Any]) -> str:
    lines = []
    for key, value in entries.items():
        name = ".".join(map(_key, key.split("."))) if key.startswith("numbers.") else _key(key)
        line = f"{name} = {inline(value)}\n"
        if isinstance(value, list) and len(line) > _WIDTH:
            line = f"{name} = [\n" + "".join(f"    {inline(one)},\n" for one in value) + "]\n"
        lines.append(line)
    return "".join(lines)


def inline(value: object) -> str:
    """A value as TOML, on one line."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(key)} = {inline(one)}" for key, one in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"": value}).removeprefix('"" = ').strip()


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
