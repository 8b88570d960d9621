"""The edits that `rebalance` may try. All the changes to one card count as one edit."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from faceeater.analysis.compare.variants import check_count
from faceeater.analysis.experiment.axes import Axes, as_list, read_grid
from faceeater.analysis.rebalance.edits.ideas import (
    LOST_MODE_SIZE,
    WEAKER,
    Idea,
    card_ideas,
    new_rules,
    rule_ideas,
    scaled,
)
from faceeater.analysis.rebalance.edits.plan import Edit
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.card_names import find_card, known_card
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading.words import match, name_key, refuse, show
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.overrides import top_key
from faceeater.simcore.scenario.scenario import Scenario

DEFAULT_CHANGES = ("cards", "rules", "rulings", "house_rules")

# An edit's size is its relative change. These say how the other kinds of change weigh against that.
_SIZES = {
    "blank": 10.0,
    "calls": 1.0,
    "players": 2.0,
    "policies": 2.0,
    "extinction": LOST_MODE_SIZE,
}
_SWITCH_SIZE = 0.75
_WEIGHTS = {"hand_size": 4, "rounds_per_game": 4}
_OPTIONAL_RULES = {"turns_before_out": (1, 2), "truce_turns": (1, 2), "power_cards_per_turn": (3, 2, 1)}


def concerns(subject: str, card: str) -> bool:
    """Whether a subject is the card itself, or a ruling about it."""
    return subject == f"cards.{card}" or any(
        subject == f"rulings.{r.key}" and card in r.question for r in RULINGS
    )


def changed_keys(before: Scenario, after: Scenario) -> dict[str, tuple[Any, Any]]:
    """The old and the new value of each dotted key that differs."""
    old, new = _settings(after, before), _settings(before, after)
    return {key: (old.get(key), value) for key, value in new.items()}


def _settings(start: Scenario, end: Scenario) -> dict[str, Any]:
    found = {key: value for change in changes_between(start, end) for key, value in change.settings.items()}
    names = [policy.name for policy in dict.fromkeys(end.policies)]
    return found | ({"policies": names} if set(start.policies) != set(end.policies) else {})


def read_kept(scenario: Scenario, keep: object) -> set[str]:
    """The names of the cards that must stay."""
    typed = [str(name) for name in as_list(keep)]
    named = {find_card(name, scenario.cards, "--keep").name for name in typed if name_key(name) != "all"}
    return {card.name for card in scenario.cards} if "all" in map(name_key, typed) else named


def allowed_edits(
    scenario: Scenario, change: Axes | None, kept: Collection[str] = ()
) -> dict[str, list[Edit]]:
    """By subject, the edits that `change` allows, the smallest first. Some may prove impossible.

    An entry names what may change ("cards", "Annihilator", "rules.hand_size"), or gives the values to try.
    """
    if isinstance(change, Mapping):
        names, axes = [], read_grid(change, "--change")
    else:
        entries = as_list(change) or list(DEFAULT_CHANGES)
        cards = {prefix + card.name for card in scenario.cards for prefix in ("", "cards.")}
        names = [text for text in map(str, entries) if "=" not in text or text in cards]
        axes = read_grid([entry for entry in entries if str(entry) not in names], "--change")
    check_count(sum(map(len, axes.values())))
    edits = [_given(scenario, {key: value}) for key, values in axes.items() for value in values]
    edits += [edit for name in names for edit in _suggestions(scenario, name, kept)]
    by_subject: dict[str, list[Edit]] = {}
    for edit in sorted(filter(None, edits), key=lambda edit: edit.size):
        if edit.settings and not (edit.last_resort and edit.subject.removeprefix("cards.") in kept):
            known = by_subject.setdefault(edit.subject, [])
            if all((edit.settings, edit.pull) != (other.settings, other.pull) for other in known):
                known.append(edit)
    return by_subject


def _given(scenario: Scenario, settings: Mapping[str, Any]) -> Edit | None:
    """An edit whose subject and size are found by making it."""
    edited = scenario.changed(settings)
    changes = changed_keys(scenario, edited)
    if not changes:
        return None
    key, (_, new) = next(iter(changes.items()))
    table, *path = key.split(".")
    names = [card.name for card in edited.cards] + [rule.name for rule in edited.house_rules]
    names = [name for name in names if key.startswith(f"{table}.{name}.")]
    subject = f"{table}.{max(names, key=len)}" if names else key
    removes = table == "cards" and (path[-1], new) in (("blank", True), ("copies", 0))
    size = max(_size(key, *values) for key, values in changes.items())
    return Edit(subject, settings, _SIZES["blank"] if removes else size, last_resort=removes)


def _size(key: str, old: Any, new: Any) -> float:
    leaf = key.rpartition(".")[2]
    if new in (mildest_first := _OPTIONAL_RULES.get(leaf, ())):
        return 1 + mildest_first.index(new) / 2
    if leaf in _SIZES or not type(old) is type(new) is int:
        return _SIZES.get(leaf, _SWITCH_SIZE if old is not None else 1.0)
    return float(abs(new - old) / max(abs(old), 1) * _WEIGHTS.get(leaf, 1))


def _suggestions(scenario: Scenario, name: str, kept: Collection[str]) -> Iterable[Edit | None]:
    """Edits to try for everything under a dotted name."""
    if known_card(name, scenario.cards):
        name = f"cards.{name}"
    head, _, rest = name.partition(".")
    match top_key(head):
        case "cards":
            return _card_suggestions(scenario, rest, kept)
        case "house_rules":
            ideas = [(rule.name, idea) for rule in scenario.house_rules for idea in rule_ideas(rule)]
            taken = {rule.name for rule in scenario.house_rules}
            ideas += [(title, idea) for title, idea in new_rules() if title not in taken]
            only = rest and match(rest, dict(ideas), "house rule", "--change")
            return (_edit(f"house_rules.{title}", idea) for title, idea in ideas if only in ("", title))
        case "rules":
            steps = {key: _steps(key, getattr(scenario.rules, key)) for key in scenario.rules.written()}
            return _each_value(scenario, "rule", steps, rest)
        case "rulings":
            values = {ruling.key: ruling.values for ruling in RULINGS}
            if "Extinction" in kept and not rest:
                del values["extinction"]  # which takes a mode from it
            return _each_value(scenario, "ruling", values, rest)
        case "calls":
            return _possible(scenario, ({"calls": call} for call in PRINTED_CALLS))
    refuse("--change", f"give the values to try for {show(name)}, as in players=3,5.")


def _each_value(
    scenario: Scenario, noun: str, values: Mapping[str, Sequence[Any]], only: str
) -> Iterator[Edit | None]:
    keys = [match(only, values, noun, "--change")] if only else values
    return _possible(scenario, ({f"{noun}s.{key}": value} for key in keys for value in values[key]))


def _possible(scenario: Scenario, options: Iterable[Mapping[str, Any]]) -> Iterator[Edit | None]:
    for settings in options:
        with suppress(InputError):  # a step off the end of a range, or a deck too small to deal
            yield _given(scenario, settings)


def _steps(key: str, value: object) -> Sequence[int]:
    if key in _OPTIONAL_RULES or not isinstance(value, int):
        return _OPTIONAL_RULES.get(key, ())
    if key.endswith(("points", "bonus", "score")):
        return [scaled(value, factor) for factor in (1.5, 0.75, 0.5, 0.25)]
    # A game of one round meets any bound on leads, comebacks or snowballs by having none.
    least = 2 if key == "rounds_per_game" else 0
    return [step for step in (value + 2, value + 1, value - 1, value - 2) if step >= least]


def _card_suggestions(scenario: Scenario, rest: str, kept: Collection[str]) -> Iterable[Edit]:
    if not rest:
        return (edit for card in scenario.cards if card.copies for edit in _card_edits(card, kept))
    if "." not in rest or known_card(rest, scenario.cards):
        return _card_edits(find_card(rest, scenario.cards, "--change"), kept)
    name, _, typed = rest.rpartition(".")
    card = find_card(name, scenario.cards, "--change")
    by_key: dict[str, list[Edit]] = {}
    for edit in _card_edits(card, kept):
        for dotted, value in edit.settings.items():
            key = dotted.removeprefix(f"{edit.subject}.").partition(".")[0]
            alone = {dotted: value} if key in card.numbers else edit.settings
            by_key.setdefault(key, []).append(replace(edit, settings=alone))
    return by_key[match(typed, by_key, "key", "--change")]


def _card_edits(card: Card, kept: Collection[str]) -> Iterator[Edit]:
    subject = f"cards.{card.name}"
    yield from (
        _edit(subject, idea) for idea in card_ideas(card) if idea.recognisable or card.name not in kept
    )
    if not card.blank:
        yield Edit(subject, {f"{subject}.blank": True}, _SIZES["blank"], WEAKER, last_resort=True)


def _edit(subject: str, idea: Idea) -> Edit:
    settings = {f"{subject}.{key}": value for key, value in idea.settings.items()}
    return Edit(subject, settings, idea.size, idea.pull, idea.ladder)
