"""Summaries know a card by its name, and documents show its title."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from faceeater.simcore.scenario.scenario import Scenario

S = TypeVar("S")

# The fields of summaries that hold a card's name, a list of names, or something by name.
_NAMING = {
    "card", "cards", "only", "not_in_deck", "nearest", "designed", "verdicts", "worth", "stopped_by",
    "combined_with",
}  # fmt: skip


def titled(summary: S, *scenarios: Scenario) -> S:
    """A copy to lay out, with the titles that these scenarios give. `find_card` still finds each card."""
    titles = {card.name: card.title for each in scenarios for card in each.cards if card.label.title}
    return _renamed(summary, titles) if titles else summary


def _renamed(value: Any, titles: Mapping[str, str], is_naming: bool = False) -> Any:
    match value:
        case str() if is_naming:
            return titles.get(value, value)
        case Struct():
            fields = {key: part for key, part in asdict(value).items() if key not in ("document", "scenario")}
            return replace(
                value, **{key: _renamed(part, titles, key in _NAMING) for key, part in fields.items()}
            )
        case dict():
            return {_renamed(key, titles, is_naming): _renamed(part, titles) for key, part in value.items()}
        case list() | tuple():
            return [_renamed(part, titles, is_naming) for part in value]
    return value
