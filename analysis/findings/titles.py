"""Summaries know a card by its name, and documents show its title."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from faceeater.reports.document import Document, Listing, Offer, Step
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.scenario import Scenario

S = TypeVar("S")

# The fields of summaries that hold a card's name, a list of names, or something by name.
_NAMING = {
    "card", "cards", "only", "not_in_deck", "nearest", "designed", "verdicts", "worth", "stopped_by",
    "combined_with", "before_card", "after_card",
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


def with_titled_measures(document: Document, scenario: Scenario) -> Document:
    """Where the words for a measure, a ruling or a setting name a card, they give its title."""
    phrases = [text for each in MEASURES.values() for text in (each.label, each.phrase, each.definition)]
    phrases += [ruling.question for ruling in RULINGS]
    words = {text: new for text in phrases if (new := with_titles(text, scenario.cards)) != text}
    words |= {f"{card.name}'s ": f"{card.title}'s " for card in scenario.cards if card.title != card.name}
    if not words:
        return document
    words |= {new: new for new in words.values()}  # some have their titles already
    pattern = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    reword = partial(_reworded, partial(pattern.sub, lambda found: words[found[0]]))
    return dataclasses.replace(document.with_each(reword), findings=reword(document.findings))


def _reworded(change: Callable[[str], str], part: Any) -> Any:
    """Commands and files stay as they are."""
    match part:
        case str():
            return change(part)
        case dict():
            return dict(_reworded(change, list(part.items())))
        case list() | tuple():
            return getattr(part, "_make", type(part))(_reworded(change, each) for each in part)
        case Step():
            return dataclasses.replace(part, label=change(part.label))
    if dataclasses.is_dataclass(type(part)) and not isinstance(part, Offer | Listing):
        fields = {each.name: getattr(part, each.name) for each in dataclasses.fields(part)}
        return dataclasses.replace(part, **_reworded(change, fields))
    return part
