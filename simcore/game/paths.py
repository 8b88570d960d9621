"""Edits that reach inside a card or a house rule, such as `effects.1.points` or `modes.steal.timing`."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from faceeater.simcore.reading.values import read_int, read_text
from faceeater.simcore.reading.words import located, match, name_key, refuse, show

NESTED = ("numbers", "effects", "extra_effects", "modes", "in_play")


def is_path(key: str) -> bool:
    head, dot, _ = key.partition(".")
    return bool(dot) and name_key(head) in map(name_key, NESTED)


def spelling(table: Mapping[Any, Any], key: object) -> Any:
    """The table's own way of writing this key, if it has it."""
    return next((known for known in table if name_key(str(known)) == name_key(str(key))), key)


def without_paths(edit: Mapping[Any, Any], written: Mapping[str, Any], where: str) -> dict[Any, Any]:
    """The edit with each path turned into a whole new value for its first key. Effects count from 1."""
    whole = {key: value for key, value in edit.items() if not is_path(str(key))}
    for path, value in edit.items():
        if is_path(str(path)):
            head, *steps = path.split(".")
            key = spelling(whole, head)
            whole[key] = deepcopy(whole.get(key, written.get(spelling(written, head), {})))
            _put(whole[key], steps, value, f"{where}.{read_text(head, where)}")
    return whole


def _put(holder: object, steps: list[str], value: object, where: str) -> None:
    step, *rest = steps
    key: Any
    if isinstance(holder, list) and holder:
        with located(where):
            key = read_int(step, "the effect's place", 1, len(holder)) - 1
    elif isinstance(holder, dict) and (holder or not rest):
        key = match(step, map(str, holder), "name", where) if rest else spelling(holder, step)
    else:
        refuse(where, f"there is nothing here to hold {show(step)}. Give the whole value.")
    if rest:
        _put(holder[key], rest, value, f"{where}.{read_text(step, where)}")
    else:
        holder[key] = value
