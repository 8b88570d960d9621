"""A scenario in the making: its fields by name, as a file, then options, then settings change them."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from faceeater.simcore.errors import InputError
from faceeater.simcore.game import deck, limits
from faceeater.simcore.game.calls import Call, parse_call
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import edit_house_rules
from faceeater.simcore.game.rules import (
    edit_rules,
    edit_rulings,
    edit_seconds,
)
from faceeater.simcore.reading.files import name_from_path
from faceeater.simcore.reading.toml_files import parse_toml
from faceeater.simcore.reading.values import parse_count, read_int, read_seed, read_text
from faceeater.simcore.reading.words import about, located, refuse, show
from faceeater.simcore.scenario.card_list.reading import CardList, read_card_list
from faceeater.simcore.scenario.goals import edit_goals
from faceeater.simcore.scenario.only_cards import leave_out_others, put_back
from faceeater.simcore.scenario.overrides import KEYS, check_homes, regroup, top_key
from faceeater.simcore.scenario.policy import Policy, load_policy
from faceeater.simcore.scenario.sources import check_pin, is_card_list, read_document, split_pin


def apply_file(
    draft: dict[str, Any], source: str | os.PathLike[str], text: str | None = None
) -> CardList | None:
    """As `apply_document`, for a scenario file or a card list. `text` stands in for what the file holds."""
    path, pin = split_pin(source)
    document = read_document(path) if text is None else parse_toml(text, path)
    # Results store their scenario as scenario.toml, which must load as it was.
    if name_from_path(path) != "scenario":
        draft["name"] = name_from_path(path)
    with located("" if is_card_list(path) else path):
        card_list = apply_document(draft, document, Path(path).expanduser().parent)
    check_pin(path, pin, draft["cards"])
    return card_list


@about(*KEYS)
def apply_document(draft: dict[str, Any], document: Mapping[Any, Any], folder: Path) -> CardList | None:
    """Read each key into the draft, and give the card list if one is named.

    Checks across keys wait until every layer has had its say.
    """
    table: dict[str, Any] = {}
    for typed, value in document.items():
        with about(str(typed)):
            if (key := top_key(typed)) in table:
                refuse("", f'"{key}" is given twice, the second time as {show(typed)}. Keep one.')
        table[key] = value
    card_list = None
    if "only_cards" in table:
        draft["cards"] = put_back(draft["cards"], table["only_cards"])
    if "card_list" in table:
        card_list = read_card_list(table["card_list"], draft["cards"], folder)
        draft["cards"] = card_list.cards
    for key, value in table.items():
        if key in ("rules", "rulings", "seconds"):
            check_homes(value, key)
        match key:
            case "name":
                draft[key] = read_text(value, key)
            case "players":
                draft[key] = read_players(value)
            case "calls":
                draft[key] = read_calls(value)
            case "policies":
                draft[key] = read_policies(value, folder)
            case "games":
                draft[key] = None if value is None else parse_count(value)
            case "seed":
                draft[key] = None if value is None else read_seed(value)
            case "rules":
                draft[key] = edit_rules(draft[key], value)
            case "rulings":
                draft[key] = edit_rulings(draft[key], value)
            case "cards" | "house_rules":
                try:
                    draft[key] = (deck.edit_deck if key == "cards" else edit_house_rules)(draft[key], value)
                except InputError:
                    check_homes(value, key)  # only now, since a number may have the name of a rule
                    raise
            case "seconds":
                draft[key] = edit_seconds(draft[key], value)
            case "goals":
                draft[key] = edit_goals(draft[key], value)
    if "only_cards" in table:
        draft["cards"] = leave_out_others(draft["cards"], table["only_cards"])
    return card_list


def apply_settings(draft: dict[str, Any], settings: object) -> None:
    document, policy_changes = regroup(settings)
    apply_document(draft, document, Path())
    for key, value in policy_changes:
        draft["policies"] = _reseated(draft["policies"], draft["players"], key, value)


@about("policies")
def _reseated(current: tuple[Policy, ...], players: int, key: str, value: Any) -> tuple[Policy, ...]:
    policies = list(seated(current, players))
    seats = range(players)
    head, _, rest = key.partition(".")
    if head.strip().isdecimal():
        seat = read_int(head, "the seat after policy.", 1, players)
        seats, key = range(seat - 1, seat), rest
    for index in seats:
        policies[index] = _retuned(policies[index], key, value) if key else load_policy(value)
    return tuple(policies)


def _retuned(policy: Policy, key: str, value: object) -> Policy:
    """A changed preset gives up the preset's name, so that no result is credited to the preset."""
    changed = policy.changed({key: value})
    if policy.is_preset and changed != policy and changed.name == policy.name:
        return changed.changed({}, f"{policy.name} (changed)")
    return changed


def read_players(value: object) -> int:
    return read_int(value, "players", limits.MIN_PLAYERS, limits.MAX_PLAYERS)


def _one_or_more(value: object, where: str, most: int) -> Sequence[Any]:
    values = value if isinstance(value, list | tuple) else [value]
    if not 1 <= len(values) <= most:
        refuse(where, f"expected 1 to {most} {where}, got {len(values):,}.")
    return values


@about("calls")
def read_calls(value: object) -> tuple[Call, ...]:
    return tuple(map(parse_call, _one_or_more(value, "calls", limits.MAX_CALLS)))


@about("policies")
def read_policies(value: object, folder: Path) -> tuple[Policy, ...]:
    if isinstance(value, str) and "," in value and not os.path.isfile(folder / value):
        value = [part.strip() for part in value.split(",")]
    return tuple(load_policy(one, folder) for one in _one_or_more(value, "policies", limits.MAX_PLAYERS))


@about("policies")
def for_deck(policies: tuple[Policy, ...], cards: Sequence[Card]) -> tuple[Policy, ...]:
    return tuple(policy.for_deck(cards) for policy in policies)


def seated(policies: tuple[Policy, ...], players: int) -> tuple[Policy, ...]:
    if len(policies) == players:
        return policies
    if any(policy != policies[0] for policy in policies):
        refuse(
            "policies", f"{len(policies)} policies for {players} players. Give one for all, or one a seat."
        )
    return policies[:1] * players
