"""Typed summaries to JSON and back. An estimate's unknown value or bound is null there."""

import json
import math
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

UNKNOWN_PARTS = {"value": math.nan, "low": -math.inf, "high": math.inf}


def plain(value: object) -> Any:
    """`value` as the dicts, lists, texts and numbers of its JSON."""
    text = json.dumps(msgspec.to_builtins(value, enc_hook=_builtin))  # msgspec's own refuses odd paths
    return json.loads(text, parse_constant=lambda unknown: None)


def typed(value: object, kind: type[T]) -> T:
    """`value`, or its JSON, read as a `kind`. A misfit raises `msgspec.ValidationError`."""
    return msgspec.convert(
        json.loads(json.dumps(plain(value)), object_hook=_unknowns_filled), kind, str_keys=True
    )


def _builtin(value: Any) -> Any:
    if value is msgspec.UNSET:  # among an estimate's `vars`
        return None
    return dict(value) if isinstance(value, Mapping) else value.tolist()  # numpy's arrays and numbers


def _unknowns_filled(entries: dict[str, Any]) -> dict[str, Any]:
    if entries.keys() >= {"n", *UNKNOWN_PARTS}:
        entries |= {part: blank for part, blank in UNKNOWN_PARTS.items() if entries[part] is None}
    return entries
