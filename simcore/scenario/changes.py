"""How one scenario's game differs from another's, in words and as the settings that make the change."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.deck import card_edits
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.game.wording.rules import rule_sentences
from faceeater.simcore.scenario.scenario import Scenario


@dataclass(frozen=True)
class Change:
    kind: str  # table, rule, ruling, card or house_rule
    name: str
    old: str  # empty for what is new
    new: str  # empty for what is gone
    settings: dict[str, Any]  # by dotted key
    why: str = ""  # the designer's reason


def changes_between(before: Scenario, after: Scenario) -> list[Change]:
    """Every difference in the game itself; not who plays it, nor its name, seed or number of games."""
    return [
        *_table(before, after),
        *_rules(before, after),
        *_cards(before, after),
        *_house_rules(before, after),
    ]


def _table(before: Scenario, after: Scenario) -> Iterator[Change]:
    if before.players != after.players:
        old, new = (f"{scenario.players} players." for scenario in (before, after))
        yield Change("table", "Players", old, new, {"players": after.players})
    if before.calls != after.calls:
        old, new = ("; ".join(call.text for call in s.calls).capitalize() + "." for s in (before, after))
        yield Change("table", "Calls", old, new, {"calls": [call.text for call in after.calls]})


def _rules(before: Scenario, after: Scenario) -> Iterator[Change]:
    old, new = rule_sentences(before.rules), rule_sentences(after.rules)
    for key in old:
        if before.rules.written()[key] != after.rules.written()[key]:
            settings = {f"rules.{key}": after.rules.to_dict().get(key, "none")}
            yield Change("rule", key.replace("_", " ").capitalize(), old[key], new[key], settings)
    for ruling in RULINGS:
        was, now = before.rulings[ruling.key], after.rulings[ruling.key]
        if was != now:
            settings = {f"rulings.{ruling.key}": now}
            yield Change("ruling", ruling.question, ruling.meanings[was], ruling.meanings[now], settings)


def _cards(before: Scenario, after: Scenario) -> Iterator[Change]:
    olds, news = ({card.name: card for card in scenario.cards} for scenario in (before, after))
    for name in olds | news:
        old, new = olds.get(name), news.get(name)
        if _shown(old) != _shown(new) and any(card and card.is_dealt for card in (old, new)):
            edits = card_edits(new, old) if new else {"copies": 0}
            is_remodelled = bool(
                old
                and new
                and old.definition != new.definition
                and before.answers_to(old) != after.answers_to(new)
            )
            was, now = (
                _card_words(before, old, new, is_remodelled),
                _card_words(after, new, old, is_remodelled),
            )
            settings = _dotted(f"cards.{name}", edits, old)
            yield Change("card", name, was, now, settings, new.label.why if new else "")


def _shown(card: Card | None) -> object:
    """All of a card that its players would notice."""
    return card and (card, card.written_copies, card.title, card.label.text)


def _card_words(game: Scenario, card: Card | None, other: Card | None, with_answers: bool) -> str:
    """Its text, with its title and its copies where the other card's differ."""
    if card is None or not card.is_dealt:
        return ""
    title = f"Called “{card.title}”." if other and other.title != card.title else ""
    # The designer's wording could hide a change in what the card does.
    text = card.text if other and replace(card, copies=other.copies) == other else game.text_of(card)
    answers = game.answers_to(card) if with_answers else ""
    is_recounted = other is None or other.written_copies != card.written_copies
    copies = f"The deck has {card.copies_text}." if is_recounted else ""
    return " ".join(filter(None, [title, text, answers, copies]))


def _house_rules(before: Scenario, after: Scenario) -> Iterator[Change]:
    olds, news = ({rule.name: rule for rule in scenario.house_rules} for scenario in (before, after))
    for name in olds | news:
        old, new = olds.get(name), news.get(name)
        was, now = (
            game.text_of(rule) if rule and rule.enabled else ""
            for game, rule in ((before, old), (after, new))
        )
        if old != new and (was or now):
            settings = _dotted(f"house_rules.{name}", _rule_edits(new, old), old)
            yield Change("house_rule", name, was, now, settings, new.label.why if new else "")


def _rule_edits(new: HouseRule | None, old: HouseRule | None) -> dict[str, Any]:
    if new is None or old is None:
        return new.written() if new else {"enabled": False}
    was, now = ({"only_if": "", "enabled": True} | rule.written() for rule in (old, new))
    numbers = {key: number for key, number in new.numbers.items() if number != old.numbers.get(key)}
    edits = {key: value for key, value in now.items() if value != was.get(key)}
    return edits | {"numbers": numbers} | new.label.written(old.label)


def _dotted(prefix: str, edits: dict[str, Any], old: Card | HouseRule | None) -> dict[str, Any]:
    """A number that is already there goes by its name alone."""
    numbers = {
        key if old and key in old.numbers else f"numbers.{key}": number
        for key, number in edits.get("numbers", {}).items()
    }
    return {f"{prefix}.{key}": value for key, value in (edits | numbers).items() if key != "numbers"}
