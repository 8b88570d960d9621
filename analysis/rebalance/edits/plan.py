"""An edit, a plan of several, and the scenario that a plan makes."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from faceeater.analysis.rebalance.edits.ideas import EITHER
from faceeater.simcore.game.cards import PRINTED_BY_NAME, Card
from faceeater.simcore.game.table_sizes import SIZES, sizes_text
from faceeater.simcore.reading.words import name_key
from faceeater.simcore.scenario.scenario import Scenario

_NUMBER = re.compile(r"\d[\d,]*")


@dataclass(frozen=True)
class Edit:
    """One way to change one `subject`: a card, a rule, a ruling, a house rule or the call."""

    subject: str
    settings: Mapping[str, Any] = field(hash=False)  # as given to `Scenario.changed`
    size: float
    pull: int = EITHER  # on the card's worth
    ladder: str = ""  # see `Idea`
    last_resort: bool = False  # it blanks a card, or takes it out
    players: tuple[int, ...] = ()  # the table sizes at which its one number holds; all, if there are none

    def replaces(self, other: "Edit") -> bool:
        """Whether the two cannot both be made."""
        if self.subject != other.subject:
            return False
        if self.players and other.players and not set(self.players) & set(other.players):
            return False
        pairs = ((f"{own}.", f"{its}.") for own in self.settings for its in other.settings)
        overlap = any(own.startswith(its) or its.startswith(own) for own, its in pairs)
        return overlap or self.last_resort or other.last_resort

    def only_at(self, players: Collection[int]) -> "Edit":
        """For these sizes alone, which run from the smallest table up or from the largest down.

        It is a rule's number, a card's copies, or a new house rule.
        """
        if not self.subject.startswith("house_rules."):
            return replace(self, players=tuple(sorted(players)))
        subject = f"{self.subject} with {sizes_text(sorted(players))} players"
        keys = {key.removeprefix(f"{self.subject}."): value for key, value in self.settings.items()}
        keys["only_if"] = " and ".join(filter(None, [_sizes_test(players), keys.get("only_if")]))
        return replace(self, subject=subject, settings={f"{subject}.{key}": keys[key] for key in keys})


Plan = tuple[Edit, ...]


def with_edits(plan: Plan, *edits: Edit) -> Plan:
    """The plan with these edits, in place of any that they replace."""
    return *(old for old in plan if not any(new.replaces(old) for new in edits)), *edits


def without(plan: Plan, edits: Collection[Edit]) -> Plan:
    """The plan with these edits undone."""
    return tuple(edit for edit in plan if edit not in edits)


def size_of(edits: Iterable[Edit]) -> float:
    """How much they change, together."""
    return math.fsum(edit.size for edit in edits)


def edited(start: Scenario, plan: Plan) -> Scenario:
    """The scenario with the plan's edits made. A plan that cannot be made raises `InputError`."""
    settings = {key: value for edit in plan if not edit.players for key, value in edit.settings.items()}
    by_size: dict[str, dict[int, int]] = {}
    for edit in plan:
        if edit.players:
            ((key, value),) = edit.settings.items()
            values = by_size.setdefault(key, {n: _value_at(start, edit.subject, n) for n in SIZES})
            values |= dict.fromkeys(edit.players, value)
    return start.changed(settings | {key: _expression(values) for key, values in by_size.items()})


def _value_at(start: Scenario, subject: str, players: int) -> int:
    table, _, name = subject.partition(".")
    if table == "rules":
        return int(start.rules.value_at(name, players) or 0)
    return next(card for card in start.cards if card.name == name).at(players).copies


def _expression(values: Mapping[int, int]) -> str | int:
    """Such as "5 if players == 2 else 3 if players <= 4 else 2"."""
    *runs, (last, _) = [(value, list(sizes)) for value, sizes in groupby(SIZES, key=values.__getitem__)]
    tests = [f"{value} if {_sizes_test(range(SIZES[0], sizes[-1] + 1))} else " for value, sizes in runs]
    return "".join(tests) + str(last) if runs else last


def _sizes_test(players: Collection[int]) -> str:
    if len(players) == 1:
        return f"players == {min(players)}"
    return f"players <= {max(players)}" if SIZES[0] in players else f"players >= {min(players)}"


def new_title(old: Card, new: Card) -> str:
    """The card's title, with any number that it holds brought up to date."""
    model = PRINTED_BY_NAME.get(old.like or old.name, old)
    now = _amounts(new)
    became = {
        abs(was): now[key] for card in (model, old) for key, was in _amounts(card).items() if key in now
    }

    def renumbered(found: re.Match[str]) -> str:
        number = int(found[0].replace(",", ""))
        return f"{abs(became[number]):,}" if abs(became.get(number, number)) != number else found[0]

    return old.title if now == _amounts(old) else _NUMBER.sub(renumbered, old.title)


def _amounts(card: Card) -> dict[object, int]:
    """Its named numbers, and those that stand in its effects."""
    found: dict[object, Any] = dict(card.numbers.items())
    for mode in card.definition.modes or [card.definition]:
        for place, effect in enumerate(mode.effects):
            found |= {(mode.name, place, key): getattr(effect, key) for key in ("points", "count")}
    return {key: amount for key, amount in found.items() if isinstance(amount, int)}


def retitled(start: Scenario, scenario: Scenario) -> Scenario:
    """With each edited card's title true to its numbers, and without a wording that is now out of date."""
    olds = {card.name: card for card in start.cards}
    changed = [card for card in scenario.cards if card != olds.get(card.name, card)]
    taken = {name_key(card.title) for card in scenario.cards if card not in changed}
    labels: dict[str, str] = {}
    for card in changed:
        title = wanted = new_title(olds[card.name], card)
        for copy in range(2, len(scenario.cards)):
            if name_key(title) not in taken:
                break
            title = f"{wanted} ({copy})"
        taken.add(name_key(title))
        labels[f"cards.{card.name}.title"] = "" if title == card.name else title
        if (card.definition, card.numbers) != (olds[card.name].definition, olds[card.name].numbers):
            labels[f"cards.{card.name}.text"] = ""
    rules = [rule for rule in scenario.house_rules if rule.label.text and rule not in start.house_rules]
    return scenario.changed(labels | {f"house_rules.{rule.name}.text": "" for rule in rules})
