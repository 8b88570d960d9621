"""Typed summaries to JSON and back. An estimate's unknown value or bound is null there."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec

from faceeater.analysis.stats.estimates import UNKNOWN_PARTS

T = TypeVar("T")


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
    return dict(value) if isinstance(value, Mapping) else value.tolist()  # numpy's arrays and numbers


def _unknowns_filled(entries: dict[str, Any]) -> dict[str, Any]:
    if entries.keys() >= {"n", *UNKNOWN_PARTS}:
        entries |= {part: blank for part, blank in UNKNOWN_PARTS.items() if entries[part] is None}
    return entries


def accepts_json(kind: Any) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Lets a function's first argument be the JSON of a `kind`, until its callers are typed."""

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        def converting(first: Any, *rest: Any, **keywords: Any) -> T:
            is_json = isinstance(first[0] if isinstance(first, list) and first else first, Mapping)
            return function(typed(first, kind) if is_json else first, *rest, **keywords)

        return converting

    return decorate
