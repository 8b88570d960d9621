"""What a scenario holds and what can be changed: cards, calls, rulings and policies."""

import os
from collections.abc import Callable
from itertools import takewhile
from typing import Any

import polars as pl

from faceeater.analysis.results.result import Result
from faceeater.simcore.game.calls import PRINTED_CALLS, MeldKind, parse_call
from faceeater.simcore.game.cards import REGULAR_CARDS
from faceeater.simcore.game.deck import playing_jokers
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading.values import match
from faceeater.simcore.scenario.policy import load_policy, preset_names, preset_text
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS
from faceeater.simcore.scenario.scenario import (
    Calls,
    Policies,
    Scenario,
    ScenarioSource,
    Settings,
    load_scenario,
)
from faceeater.simcore.scenario.templates import allowed_values, policy_template, scenario_template

_SINGULARS = {"card": "cards", "deck": "cards", "call": "calls", "ruling": "rulings", "presets": "policies"}


class Description(Result):
    """The answer of `describe`. Its tables are cards, calls, rulings, policies and settings."""

    kind = "describe"

    @property
    def file(self) -> str | None:
        """The commented scenario file, or under the topic "policy" the policy file."""
        return self.data.get("scenario_file") or self.data.get("policy_file")


def describe(
    scenario: ScenarioSource = None,
    *,
    topic: str | None = None,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    set: Settings | None = None,
) -> Description:
    """List a scenario's cards, calls, rulings and policies, with commented files to start from.

    `topic` keeps only one of "cards", "calls", "rulings", "policies", "scenario" (the scenario file) and
    "policy" (the first seat's policy file). A topic may also stand first: `describe("cards")`.
    """
    if topic is None and isinstance(scenario, str) and not _is_path(scenario):
        scenario, topic = None, scenario
    topics = _TOPICS if topic is None else [match(topic, _TOPICS, "topic", aliases=_SINGULARS)]
    chosen = load_scenario(scenario, players=players, call=call, policy=policy, set=set)
    data: dict[str, Any] = {"topics": list(topics), "scenario": chosen, "notes": chosen.notes()}
    for name in topics:
        data |= _TOPICS[name](chosen)
    tabled = [name for name in ("cards", "calls", "rulings", "policies", "settings") if name in data]
    return Description(data, {name: _table(data[name]) for name in tabled})


def as_text(value: object) -> str:
    """A list, a table or a truth value as one cell of text."""
    if isinstance(value, dict):
        return ", ".join(f"{key}={as_text(entry)}" for key, entry in value.items())
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _is_path(text: str) -> bool:
    return os.path.isfile(text) or any(mark in text for mark in "./\\")


def _table(rows: list[dict[str, Any]]) -> pl.DataFrame:
    """A column of lists or of mixed types becomes text, so that every table can be written as CSV."""
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    for name, cells in columns.items():
        types = {type(cell) for cell in cells if cell is not None}
        if len(types) > 1 or types & {list, dict}:
            columns[name] = [as_text(cell) for cell in cells]
    return pl.DataFrame(columns)


def _cards(scenario: Scenario) -> dict[str, Any]:
    cards = [
        {
            "card": card.name,
            "copies": card.copies,
            "power": card.is_power,
            "effect": card.text,
            "numbers": dict(card.numbers),
            "blank": card.blank,
            "like": card.like,
        }
        for card in scenario.cards
    ]
    return {"cards": cards, "deck_size": scenario.deck_size, "regular_cards": REGULAR_CARDS}


def _calls(scenario: Scenario) -> dict[str, Any]:
    """The scenario's calls, then the other printed ones."""
    table = scenario.players, scenario.rulings
    calls = [
        {
            "call": call.text,
            "on_offer": call in scenario.calls,
            "cards_needed": call.cards_needed,
            **{f"max_{kind.word}s": call.limits(*table)[kind] for kind in MeldKind},
            "notes": call.notes(*table, playing_jokers(scenario.cards)),
        }
        for call in dict.fromkeys([*scenario.calls, *map(parse_call, PRINTED_CALLS)])
    ]
    return {"calls": calls}


def _rulings(scenario: Scenario) -> dict[str, Any]:
    rulings = [
        {
            "ruling": ruling.key,
            "value": scenario.rulings[ruling.key],
            "default": ruling.default,
            "values": list(ruling.values),
            "question": ruling.question,
        }
        for ruling in RULINGS
    ]
    return {"rulings": rulings}


def _policies(scenario: Scenario) -> dict[str, Any]:
    """The presets, then the scenario's own policies."""
    policies = [
        {
            "policy": policy.name,
            "seats": [seat for seat, seated in enumerate(scenario.policies, 1) if seated == policy],
            "description": _opening_comment(preset_text(policy.name)) if policy.is_preset else policy.source,
            "changes": {
                s.key: policy.settings[s.key] for s in SETTINGS if policy.settings[s.key] != s.default
            }
            | {f"cards.{card}": timing for card, timing in policy.cards.items()},
        }
        for policy in dict.fromkeys([*map(load_policy, preset_names()), *scenario.policies])
    ]
    settings = [
        {"setting": s.key, "default": s.default, "values": allowed_values(s), "meaning": s.meaning}
        for s in SETTINGS
    ]
    return {"policies": policies, "settings": settings, "timings": list(TIMINGS)}


def _opening_comment(text: str) -> str:
    return " ".join(line.lstrip("# ") for line in takewhile(lambda line: line[:1] == "#", text.splitlines()))


_TOPICS: dict[str, Callable[[Scenario], dict[str, Any]]] = {
    "cards": _cards,
    "calls": _calls,
    "rulings": _rulings,
    "policies": _policies,
    "scenario": lambda scenario: {"scenario_file": scenario_template(scenario)},
    "policy": lambda scenario: {"policy_file": policy_template(scenario.policies[0])},
}
