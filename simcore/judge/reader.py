"""Reads a situation file: one position and its steps, or several cases that share a set-up."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.language.definition import UNPLAYED
from faceeater.simcore.game.limits import MAX_FUTURE, MAX_IN_PLAY, MAX_PLAYERS, MAX_TURNS, MIN_PLAYERS
from faceeater.simcore.judge.expectation import (
    Expectation,
    read_expectation,
    read_numbers,
    read_per_seat,
)
from faceeater.simcore.judge.situation import Situation
from faceeater.simcore.judge.steps import read_bounded, read_cards, read_melds, read_steps
from faceeater.simcore.reading.toml_files import read_toml
from faceeater.simcore.reading.values import read_bool, read_int, read_list, read_table, read_text
from faceeater.simcore.reading.words import located, refuse, show
from faceeater.simcore.scenario.scenario import Scenario, Settings, load_scenario

T = TypeVar("T")
SituationSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

DEFAULT_CALL = "one set of three"
REGULAR_COPIES = 2

_SCENARIO_KEYS = (
    "players",
    "call",
    "seed",
    "rules",
    "rulings",
    "cards",
    "house_rules",
    "card_list",
    "only_cards",
)
_POSITION_KEYS = (
    "round",
    "turn",
    "at_deal",
    "scores",
    "round_scores",
    "turns",
    "hands",
    "melds",
    "future",
    "placed",
)
_PILE_KEYS = ("deck", "deck_size", "discards", "power_pile")
_KEYS = ("title", "scenario", *_SCENARIO_KEYS, *_POSITION_KEYS, *_PILE_KEYS, "steps", "expect")
_ALIASES = {
    "name": "title",
    "step": "steps",
    "cases": "case",
    "discard_pile": "discards",
    "in_play": "placed",
}


@dataclass(frozen=True)
class Case:
    """A situation as a file gives it."""

    number: int | None  # None in a file without `[[case]]` tables
    title: str | None
    situation: Situation
    expectation: Expectation | None


def load_cases(source: SituationSource, set: Settings | None = None) -> tuple[Case, ...]:
    """The cases of a file or dict. A key in a `[[case]]` replaces the same key at the top."""
    if isinstance(source, str | os.PathLike):
        document = read_toml(source)
        with located(os.fspath(source)):
            return load_cases(_with_files_beside(Path(source).parent, document), set)
    if not isinstance(source, Mapping):
        refuse("", f"a situation is a file's path or a dict; got {show(source)}.")
    shared = read_table(source, (*_KEYS, "case"), aliases=_ALIASES)
    if "case" not in shared:
        return (_read_case(None, shared, set),)
    cases = []
    for number, entry in enumerate(read_bounded(shared.pop("case"), "case"), start=1):
        with located(f"case {number}"):
            cases.append(_read_case(number, shared | read_table(entry, _KEYS, aliases=_ALIASES), set))
    if not cases:
        refuse("case", "the list is empty. Add a [[case]] table, or remove the key.")
    return tuple(cases)


def _with_files_beside(folder: Path, table: Mapping[str, Any]) -> dict[str, Any]:
    """A `scenario` or a `card_list` is relative to the file that names it."""
    found = dict(table)
    for key in ("scenario", "card_list"):
        if isinstance(found.get(key), str):
            found[key] = str(folder / os.path.expanduser(found[key]))
    if isinstance(found.get("case"), list):
        found["case"] = [
            _with_files_beside(folder, case) if isinstance(case, Mapping) else case for case in found["case"]
        ]
    return found


def _read_case(number: int | None, table: Mapping[str, Any], set: Settings | None) -> Case:
    situation = _read_situation(table, _read_scenario(table, set))
    _check_copies(situation)
    return Case(
        number,
        read_text(table["title"], "title") if "title" in table else None,
        situation,
        read_expectation(table["expect"], situation) if "expect" in table else None,
    )


def _read_scenario(table: Mapping[str, Any], set: Settings | None) -> Scenario:
    if "hands" not in table:
        refuse("", 'a situation needs one hand for each player, as in hands = [["Annihilator"], ["7r"]].')
    hands = len(read_list(table["hands"], "hands"))
    if "players" not in table and not MIN_PLAYERS <= hands <= MAX_PLAYERS:
        refuse("hands", f"expected {MIN_PLAYERS} to {MAX_PLAYERS} hands, got {hands:,}.")
    # A fixed seed, so that cards drawn from the unnamed rest of the deck are the same at each judging.
    document = {"players": hands, "call": DEFAULT_CALL, "seed": 0}
    if "scenario" in table:
        own = load_scenario(read_text(table["scenario"], "scenario"))
        game = {key: value for key, value in own.differences().items() if key in _SCENARIO_KEYS}
        document = game | document | {"call": own.calls[0].text}
        if twice := sorted(
            table.keys() & {"rules", "rulings", "cards", "house_rules", "card_list", "only_cards"}
        ):
            refuse(
                twice[0], "the game is already given by `scenario`. Make this change there, or with --set."
            )
    scenario = load_scenario(document | {key: table[key] for key in _SCENARIO_KEYS if key in table}, set=set)
    if len(scenario.calls) > 1:
        refuse("call", f"a situation has one call, not a menu of {len(scenario.calls)}.")
    return scenario


def _read_situation(table: Mapping[str, Any], scenario: Scenario) -> Situation:
    players = scenario.players

    def per_seat(key: str, read: Callable[[object, Sequence[Card], str], T]) -> tuple[T, ...]:
        entries = read_per_seat(table.get(key, [[]] * players), players, key)
        return tuple(read(entry, scenario.cards, f"{key}, seat {i}") for i, entry in enumerate(entries, 1))

    def numbers(key: str, usual: Sequence[int] = ()) -> tuple[int, ...]:
        return tuple(read_numbers(table.get(key, usual or [0] * players), players, key))

    def pile(key: str) -> tuple[str, ...]:
        return read_cards(table.get(key, []), scenario.cards, key)

    deck_size = table.get("deck_size")
    return Situation(
        scenario=scenario,
        round=read_int(table.get("round", 1), "round", 1, scenario.rules.rounds_per_game),
        turn=read_int(table.get("turn", 1), "turn", 1, players),
        scores=numbers("scores", scenario.rules.starting_scores),
        round_scores=numbers("round_scores"),
        turns=tuple(read_int(turns, "turns", 0, MAX_TURNS) for turns in numbers("turns")),
        hands=per_seat("hands", read_cards),
        melds=per_seat("melds", read_melds),
        deck=pile("deck"),
        discards=pile("discards"),
        power_pile=pile("power_pile"),
        future=per_seat("future", read_cards),
        deck_size=None if deck_size is None else read_int(deck_size, "deck_size", 0, scenario.deck_size),
        at_deal=read_bool(table.get("at_deal", False), "at_deal"),
        steps=read_steps(table.get("steps", []), scenario),
        placed=per_seat("placed", read_cards),
    )


def _check_copies(situation: Situation) -> None:
    """Refuse a position that the deck cannot make, or with cards where they cannot lie."""
    kinds = {card.name: card for card in situation.scenario.cards}
    power = {name for name, card in kinds.items() if card.is_power}
    melded = [card for meld in chain(*situation.melds) for card in meld.cards]
    placed = list(chain(*situation.placed))
    named = Counter(
        chain(*situation.hands, melded, placed, situation.deck, situation.discards, situation.power_pile)
    )
    for name, count in named.items():
        copies = kinds[name].copies if name in kinds else REGULAR_COPIES
        if count > copies:
            more = f", or raise cards.{show(name)}.copies" if name in kinds else ""
            refuse("", f"{show(name)} is named {count} times, but the deck has {copies}. Remove one{more}.")
    for name in power.intersection(situation.discards):
        refuse("discards", f"{show(name)} is a Power Card. List it under power_pile.")
    for name in (name for name in situation.power_pile if name not in power):
        refuse("power_pile", f"{show(name)} is no Power Card. List it under discards.")
    for name in placed:
        written = kinds[name].definition if name in power else UNPLAYED
        if not (written.acts_when_drawn or any(effect.verb == "place" for effect in written.all_effects())):
            refuse("placed", f"{show(name)} has no place effect, so it never lies in play.")
    if len(placed) > MAX_IN_PLAY:
        refuse("placed", f"at most {MAX_IN_PLAY} cards lie in play, not {len(placed):,}.")
    for name in power.intersection(melded):
        refuse("melds", f"{show(name)} is a Power Card, and no meld holds one.")
    if situation.deck_size is not None:
        most = situation.scenario.deck_size - named.total() + len(situation.deck)
        read_int(situation.deck_size, "deck_size", len(situation.deck), most)
    if any(situation.future) and situation.round == 1:
        refuse("future", "a card comes from an earlier round, and this is round 1. Set round = 2.")
    if max(map(len, situation.future)) > MAX_FUTURE:
        refuse("future", f"a seat keeps at most {MAX_FUTURE} cards.")
    if situation.at_deal and melded:
        refuse("at_deal", "nobody has a meld before the first turn. Remove at_deal or the melds.")
