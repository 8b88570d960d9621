"""An edited scenario as a whole file, written into its author's own so that comments and order survive."""

import os
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from faceeater.analysis.results.migration import scenario_as_stored
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import known_card
from faceeater.simcore.notes import notes_off
from faceeater.simcore.reading.files import decode, read_bytes
from faceeater.simcore.reading.toml_files import MAX_FILE_BYTES, parse_toml
from faceeater.simcore.reading.words import name_key
from faceeater.simcore.scenario.excerpts import inline
from faceeater.simcore.scenario.overrides import top_key
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource, load_scenario

_NAMED = ("cards", "house_rules")  # tables of tables

Document = MutableMapping[str, Any]


def scenario_file(edited: Scenario, source: ScenarioSource = None) -> str:
    """A file that loads as `edited` and needs no other.

    If `source` is a TOML file, this is its text with only the differences rewritten. Should that not read
    back as `edited`, the cards that differ are written afresh, and failing that the whole scenario.
    """
    if isinstance(source, str | os.PathLike):
        for afresh in (False, True):
            with suppress(InputError, TOMLKitError), notes_off():
                text = _merged(edited, source, afresh)
                if load_scenario(parse_toml(text, "the merged file")) == edited:
                    return text
    return edited.to_toml()


def edited_file(asked: Scenario, settings: Mapping[str, object], source: ScenarioSource) -> str:
    """A command's scenario as a file, with dotted keys changed, and less that command's games and seed."""
    own, edited = Scenario(), asked.changed(settings)
    with suppress(InputError), notes_off():  # the file may have changed while the games were played
        own = load_scenario(scenario_as_stored(source))
    # A designer's own wording of a card would still give the old number.
    outdated = [card for card in edited.cards if card.label.text and card not in asked.cards]
    reworded = {f"cards.{card.name}.text": "" for card in outdated}
    return scenario_file(edited.changed({"games": own.games, "seed": own.seed, **reworded}), source)


def _merged(edited: Scenario, path: "str | os.PathLike[str]", afresh: bool) -> str:
    text = decode(read_bytes(path, MAX_FILE_BYTES, "a TOML file"), os.fspath(path))
    file = tomlkit.parse(text.replace("\r\n", "\n").rstrip() + "\n")
    own = load_scenario(path)
    was, now = own.differences(), edited.differences()
    # These may come from the file's name or from files beside it, which a copy would lose.
    borrowed = [] if "name" in map(top_key, file) else ["name"]
    if not all(policy.is_preset for policy in own.policies):
        borrowed.append("policies")
    if "card_list" in map(top_key, file):
        for key in ("card_list", "cards"):
            _put(file, _spelling(file, key, top_key), None)
        was.pop("cards", None)
    return rewritten(file, was, now, afresh, borrowed)


def rewritten(
    file: Document, was: Mapping[str, Any], now: Mapping[str, Any], afresh: bool, borrowed: Sequence[str] = ()
) -> str:
    """The text of a file that gave the differences `was`, once it gives `now`, and the `borrowed` keys."""
    for key in {**was, **now}:
        old, new, typed = was.get(key), now.get(key), _spelling(file, key, top_key)
        if old == new and key not in borrowed:
            continue
        if not isinstance(old or new, Mapping):
            _put(file, typed, new)
        elif key in _NAMED:
            _edit_entries(_table(file, typed, of_tables=True), old or {}, new or {}, afresh)
        else:
            _edit_keys(_table(file, typed), old or {}, new or {})
    return tomlkit.dumps(file).lstrip("\n")


def _edit_entries(table: Document, was: Mapping[str, Any], now: Mapping[str, Any], afresh: bool) -> None:
    """Cards or house rules, which a file may call by short names."""

    def meaning(typed: str) -> str:
        card = None if typed in was else known_card(typed)
        return name_key(card.name if card else typed)

    for name in {**was, **now}:
        typed = _spelling(table, name, meaning)
        if was.get(name) == now.get(name):
            continue
        if afresh or name not in now:
            _put(table, typed, None)
        if name in now:
            _edit_keys(_table(table, typed), {} if afresh else was.get(name, {}), now[name])


def _edit_keys(table: Document, was: Mapping[str, Any], now: Mapping[str, Any]) -> None:
    for key in {**was, **now}:
        old, new, typed = was.get(key), now.get(key), _spelling(table, key, name_key)
        if old == new:
            continue
        if isinstance(old, Mapping) and isinstance(new, Mapping) and typed in table:
            _edit_keys(_table(table, typed), old, new)
        else:
            _put(table, typed, new)


def _spelling(table: Document, key: str, meaning: Callable[[str], str]) -> str:
    return next((typed for typed in table if meaning(typed) == meaning(key)), key)


def _table(parent: Document, key: str, *, of_tables: bool = False) -> Document:
    if not isinstance(parent.get(key), MutableMapping):
        _put(parent, key, None)
        is_inline = isinstance(parent, tomlkit.items.InlineTable)
        parent[key] = tomlkit.inline_table() if is_inline else tomlkit.table(of_tables)
    table: Document = parent[key]
    return table


def _put(table: Document, key: str, value: object) -> None:
    """On one line, as a person would write it. None takes the key out."""
    if value is not None:
        table[key] = tomlkit.value(inline(value))
    elif key in table:
        del table[key]
