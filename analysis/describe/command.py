"""What a scenario holds and what can be changed: cards, calls, rules, rulings and policies."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

import polars as pl

from faceeater.analysis.describe.card_list import write_card_list
from faceeater.analysis.describe.document import describe_sections
from faceeater.analysis.describe.glossaries.chapters import read_glossary, rulings_on
from faceeater.analysis.describe.glossaries.topics import GLOSSARIES
from faceeater.analysis.describe.summary import (
    CallRow,
    CardRow,
    DescriptionSummary,
    HabitRow,
    HouseRuleRow,
    PolicyRow,
    RuleRow,
    RulingRow,
    SettingRow,
    as_text,
)
from faceeater.analysis.experiment.adapting.seats import adapt_policies
from faceeater.analysis.experiment.options import read_adapt
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.codec import plain
from faceeater.analysis.results.migration import scenario_as_stored
from faceeater.analysis.results.result import Result
from faceeater.analysis.strategy.training.habits import habits
from faceeater.reports.document import Document, Listing
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.calls import PRINTED_CALLS, parse_call
from faceeater.simcore.game.card_names import find_card, known_card
from faceeater.simcore.game.cards import REGULAR_CARDS, Card
from faceeater.simcore.game.deck import playing_jokers
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.game.wording.rules import rule_sentences
from faceeater.simcore.reading.inputs import tracking_inputs
from faceeater.simcore.reading.words import match, name_key, nearest
from faceeater.simcore.scenario.excerpts import definition_of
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
from faceeater.simcore.scenario.templates import allowed_values, commented, policy_template, scenario_template
from faceeater.simcore.storage.files import PathLike

_USUAL_TOPICS = ["cards", "calls", "rulings", "policies", "scenario", "policy", "rules"]
_SYNONYMS = {"card": "cards", "deck": "cards", "call": "calls", "ruling": "rulings", "presets": "policies"}
_SYNONYMS |= {"house_rules": "rules", "definition": "definitions", "verbs": "language"}
_SYNONYMS |= {"situation": "situations", "switches": "rulings"}
_TABLES = ("cards", "calls", "rules", "house_rules", "rulings", "policies", "settings", "habits", "words")


class Description(Result[DescriptionSummary]):
    """The answer of `describe`, with a table for each list in it."""

    kind = "describe"

    @property
    def file(self) -> str | None:
        """The commented scenario file, the policy file or the definitions, as the topic says."""
        return self.summary.scenario_file or self.summary.policy_file or self.summary.definitions

    def document(self) -> Document:
        if not self.tables:
            return Document.of(Listing("", self.file or ""))
        return Document("", list(describe_sections(self.summary)))


@tracking_inputs()
def describe(
    scenario: ScenarioSource = None,
    *,
    topic: str | None = None,
    card: str | Sequence[str] | None = None,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    set: Settings | None = None,
    adapt: int | str | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Description:
    """List a scenario's cards, calls, rules, rulings and policies, with commented files to start from.

    `topic` keeps only one of "cards", "calls", "rules", "rulings", "policies", "scenario" (the scenario
    file), "policy" (the first seat's policy file) and "definitions" (of all cards and house rules). `card`,
    or a name as the topic, gives the definitions of only those. A topic may also stand first:
    `describe("cards")`, `describe("Terminator")`.

    The topics "language", "keys", "limits", "measures", "events" and "situations" are glossaries. A word of
    the language as the topic gives its fine print: `describe("dig")`.

    The topic "habits", or a preset's name, watches policies play and says how each uses each card. So does
    "policies", for seats that learn. These first get `adapt` games of training on a changed scenario.

    `out` is a .xlsx or .csv file, to which the deck is written as a card list.
    """
    names: list[str] = [card] if isinstance(card, str) else list(card or ())
    word = ""
    if isinstance(scenario, str) and not _is_path(scenario):
        if topic is None:
            scenario, topic = None, scenario
        elif _SYNONYMS.get(topic.lower(), topic.lower()) in GLOSSARIES:  # as in `describe language skip`
            word, scenario = scenario, None
        elif known_card(scenario):  # as in `describe card Terminator`
            names, scenario = [scenario, *names], None
    if preset := next((name for name in preset_names() if topic and name_key(topic) == name_key(name)), None):
        topic, policy = "habits", preset
    chosen = load_scenario(scenario_as_stored(scenario), players=players, call=call, policy=policy, set=set)
    if topic is not None and _is_of_the_language(topic, chosen):
        topic, word = "language", topic
    if topic is not None and _names_an_entry(topic, chosen):
        names, topic = [topic, *names], None
    if out is not None and topic is None:
        topic = "cards"
    topics = _USUAL_TOPICS if topic is None else [match(topic, _TOPICS, "topic", aliases=_SYNONYMS)]
    parts: dict[str, Any] = {}
    if names:
        topics, parts = ["definitions"], _definitions(chosen, [_entry(name, chosen) for name in names])
    for name in () if names else topics:
        parts |= _word(name, word) if word else _TOPICS[name](chosen)
    notes = chosen.notes()
    if out is not None:
        if topics != ["cards"]:
            raise InputError("--out writes the deck as a card list, so it goes only with the topic cards.")
        notes += write_card_list(chosen, out, overwrite)
    watched = [
        p
        for p in dict.fromkeys(chosen.policies)
        if topics == ["habits"] or (p.learns and "policies" in topics)
    ]
    if watched:
        watched, adaptation = adapt_policies(
            watched, chosen, read_adapt({"adapt": adapt}), Runner(chosen.seed or 0)
        )
        parts["habits"] = [HabitRow(p.name, h.card, h.text) for p in watched for h in habits(chosen, p)]
        notes += [adaptation.sentence] if adaptation else []
    summary = DescriptionSummary(topics=topics, document=chosen.to_dict(), notes=notes, **parts)
    return Description(summary, {name: _table(plain(parts[name])) for name in _TABLES if parts.get(name)})


def _is_path(text: str) -> bool:
    return os.path.isfile(text) or any(mark in text for mark in "./\\")


def _names_an_entry(word: str, scenario: Scenario) -> bool:
    """Whether the word is nearer to a card or a house rule than to a topic."""
    topics = [*_TOPICS, *_SYNONYMS]
    if name_key(word) in map(name_key, topics):
        return False
    names = [name for card in scenario.cards for name in (card.name, card.title)] + [
        rule.name for rule in scenario.house_rules
    ]
    return bool(known_card(word, scenario.cards)) or nearest(word, [*topics, *names]) in names


def _entry(name: str, scenario: Scenario) -> Card | HouseRule:
    rules = {rule.name: rule for rule in scenario.house_rules}
    if (
        not known_card(name, scenario.cards)
        and nearest(name, [*(c.name for c in scenario.cards), *rules]) in rules
    ):
        return rules[match(name, rules, "house rule")]
    return find_card(name, scenario.cards)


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
        CardRow(
            c.name,
            c.copies,
            c.is_power,
            scenario.text_of(c),
            dict(c.numbers),
            c.blank,
            c.like,
            scenario.answers_to(c),
            definition_of(c),
            **c.label.written(),
            copies_by_size=c.copies_text if c.copies_by_size else "",
            rulings=rulings_on(c),
        )
        for c in scenario.cards
    ]
    return {"cards": cards, "deck_size": scenario.deck_size, "regular_cards": REGULAR_CARDS}


def _definitions(scenario: Scenario, entries: Sequence[Card | HouseRule] = ()) -> dict[str, Any]:
    parts = [
        commented(
            f"{scenario.text_of(entry)} {scenario.answers_to(entry)}"
            if isinstance(entry, Card)
            else scenario.text_of(entry)
        )
        + "".join(map(commented, rulings_on(entry) if entries and isinstance(entry, Card) else ()))
        + definition_of(entry)
        for entry in entries or (*scenario.cards, *scenario.house_rules)
    ]
    return {"definitions": "\n".join(parts)}


def _calls(scenario: Scenario) -> dict[str, Any]:
    """The scenario's calls, then the other printed ones."""
    table = scenario.players, scenario.rulings
    calls = [
        CallRow(
            call.text,
            call in scenario.calls,
            call.cards_needed,
            **{f"max_{kind.word}s": call.limits(*table)[kind] for kind in MeldKind},
            notes=call.notes(*table, playing_jokers(scenario.cards)),
        )
        for call in dict.fromkeys([*scenario.calls, *map(parse_call, PRINTED_CALLS)])
    ]
    return {"calls": calls}


def _rules(scenario: Scenario) -> dict[str, Any]:
    sentences = rule_sentences(scenario.rules)
    return {
        "rules": [RuleRow(key, getattr(scenario.rules, key), meaning) for key, meaning in sentences.items()],
        "house_rules": [
            HouseRuleRow(
                rule.name,
                scenario.text_of(rule),
                dict(rule.numbers),
                definition_of(rule),
                **rule.label.written(),
            )
            for rule in scenario.house_rules
        ],
    }


def _rulings(scenario: Scenario) -> dict[str, Any]:
    chosen = scenario.rulings
    rulings = [
        RulingRow(r.key, chosen[r.key], r.default, list(r.values), r.question, r.meanings[chosen[r.key]])
        for r in RULINGS
    ]
    return {"rulings": rulings}


def _policies(scenario: Scenario) -> dict[str, Any]:
    """The presets, then the scenario's own policies."""
    policies = [
        PolicyRow(
            policy.name,
            [seat for seat, seated in enumerate(scenario.policies, 1) if seated == policy],
            _opening_comment(preset_text(policy.name)) if policy.is_preset else policy.source,
            {s.key: policy.settings[s.key] for s in SETTINGS if policy.settings[s.key] != s.default}
            | {f"cards.{card}": timing for card, timing in policy.cards.items()},
        )
        for policy in dict.fromkeys([*map(load_policy, preset_names()), *scenario.policies])
    ]
    settings = [SettingRow(s.key, s.default, allowed_values(s), s.meaning) for s in SETTINGS]
    glossary = read_glossary("policies")._asdict()
    return {"policies": policies, "settings": settings, "timings": list(TIMINGS), **glossary}


def _glossary(topic: str, _: Scenario) -> dict[str, Any]:
    return GLOSSARIES[topic]()._asdict()


def _word(topic: str, typed: str) -> dict[str, Any]:
    """Every meaning that the word has in a topic."""
    rows = GLOSSARIES[topic]().words
    word = match(typed, dict.fromkeys(row.word for row in rows), "word")
    return {"words": [row for row in rows if row.word == word]}


def _is_of_the_language(typed: str, scenario: Scenario) -> bool:
    """A topic, a card or a house rule of that name comes first."""
    names = [*_TOPICS, *_SYNONYMS, *(rule.name for rule in scenario.house_rules)]
    if name_key(typed) in map(name_key, names) or known_card(typed, scenario.cards):
        return False
    return name_key(typed) in (name_key(row.word) for row in GLOSSARIES["language"]().words)


def _opening_comment(text: str) -> str:
    return " ".join(line.lstrip("# ") for line in takewhile(lambda line: line[:1] == "#", text.splitlines()))


_TOPICS: dict[str, Callable[[Scenario], dict[str, Any]]] = {
    "cards": _cards,
    "calls": _calls,
    "rules": _rules,
    "rulings": _rulings,
    "policies": _policies,
    "habits": lambda _: {},  # `describe` adds them, after any training
    **{topic: partial(_glossary, topic) for topic in GLOSSARIES},
    "scenario": lambda scenario: {"scenario_file": scenario_template(scenario)},
    "policy": lambda scenario: {"policy_file": policy_template(scenario.policies[0])},
    "definitions": _definitions,
}
