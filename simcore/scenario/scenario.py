"""A scenario as its author wrote it: a game, with its name, its goals and how much of it to play."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import tomli_w

from faceeater.simcore.game import deck
from faceeater.simcore.game.calls import DEFAULT_CALL, Call
from faceeater.simcore.game.card_names import check_titles
from faceeater.simcore.game.cards import PRINTED_CARDS, Card
from faceeater.simcore.game.house_rules import HouseRule, edit_house_rules, house_rule_tables
from faceeater.simcore.game.labels import NO_LABEL, Label
from faceeater.simcore.game.mentions import mentioned_kinds
from faceeater.simcore.game.remarks import card_remarks, rule_remarks
from faceeater.simcore.game.rules import (
    DEFAULT_RULINGS,
    Rules,
    Seconds,
    edit_rules,
    edit_rulings,
    edit_seconds,
)
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.game.wording.texts import card_text
from faceeater.simcore.notes import notes_off
from faceeater.simcore.reading.values import parse_count, read_seed, read_text
from faceeater.simcore.reading.words import about, located, refuse, show
from faceeater.simcore.scenario.card_list.reading import read_card_list
from faceeater.simcore.scenario.code import given
from faceeater.simcore.scenario.draft import (
    apply_document,
    apply_file,
    apply_settings,
    for_deck,
    read_calls,
    read_players,
    read_policies,
    seated,
)
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.scenario.goals import Goals, edit_goals
from faceeater.simcore.scenario.only_cards import leave_out_others, with_only_cards
from faceeater.simcore.scenario.overrides import KEYS, names_card_list, read_assignments, top_key
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, PolicySource
from faceeater.simcore.scenario.sources import pin_of, read_document, split_pin

ScenarioSource: TypeAlias = "str | os.PathLike[str] | Mapping[str, Any] | Scenario | None"
Calls: TypeAlias = str | Call | Sequence[str | Call]
Policies: TypeAlias = "PolicySource | Sequence[PolicySource]"
Settings: TypeAlias = Mapping[str, object] | Iterable[str]
Entry = TypeVar("Entry", Card, HouseRule)

DEFAULT_NAME = "FaceEater"
FIRST_DRAW = 2  # the first player's extra cards


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Scenario(Game):
    """A checked scenario. The arguments are the keys of a scenario file, and take the same values."""

    name: str
    games: int | None
    seed: int | None
    seconds: Seconds
    goals: Goals

    @about(*KEYS)
    def __init__(
        self,
        name: str = DEFAULT_NAME,
        players: int = 4,
        calls: Calls = DEFAULT_CALL,
        policies: Policies = DEFAULT_POLICY,
        games: int | float | str | None = None,
        seed: int | str | None = None,
        rules: Rules | Mapping[str, Any] | None = None,
        rulings: Mapping[str, str | bool] | None = None,
        cards: Sequence[Card] | Mapping[str, Any] | None = None,
        house_rules: Sequence[HouseRule] | Mapping[str, Any] | None = None,
        seconds: Seconds | Mapping[str, Any] | None = None,
        goals: Goals | Mapping[str, Any] | None = None,
        only_cards: Sequence[str] | None = None,
        card_list: str | os.PathLike[str] | None = None,
    ) -> None:
        if card_list is None:
            cards = PRINTED_CARDS if cards is None else deck.read_deck(cards)
        else:
            cards = deck.edit_deck(read_card_list(card_list, PRINTED_CARDS, Path()).cards, cards or {})
        self._settle(
            name=read_text(name, "name"),
            players=read_players(players),
            calls=read_calls(calls),
            policies=read_policies(policies, Path()),
            games=None if games is None else parse_count(games),
            seed=None if seed is None else read_seed(seed),
            rules=edit_rules(Rules(), {} if rules is None else rules),
            rulings=edit_rulings(DEFAULT_RULINGS, {} if rulings is None else rulings),
            cards=cards if only_cards is None else leave_out_others(cards, only_cards),
            house_rules=edit_house_rules((), {} if house_rules is None else house_rules),
            seconds=edit_seconds(Seconds(), {} if seconds is None else seconds),
            goals=edit_goals(Goals(), {} if goals is None else goals),
        )

    @classmethod
    def from_draft(cls, draft: Mapping[str, Any]) -> "Scenario":
        """From fields that are each already read. A search makes thousands, so none is read again."""
        scenario = cls.__new__(cls)
        scenario._settle(**draft)
        return scenario

    @about(*KEYS)
    def _settle(self, **draft: Any) -> None:
        """Take the fields, work them out for the size of the table, and check them against each other."""
        players = draft["players"]
        cards = deck.deck_at(draft["cards"], players)
        check_titles(cards)
        policies = for_deck(seated(draft["policies"], players), cards)
        vars(self).update(draft, cards=cards, rules=draft["rules"].at(players), policies=policies)
        self._check_playable()
        mentioned_kinds(self.cards, self.house_rules)  # refuses a name that is no card's
        vars(self).update(cards=_worded(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self._as_written() == other._as_written()

    def __hash__(self) -> int:
        return hash(self._as_written())

    def __repr__(self) -> str:
        return f"Scenario({', '.join(f'{key}={value!r}' for key, value in self.differences().items())})"

    @property
    def game(self) -> Game:
        """All that has a say in the play, and nothing else."""
        return Game(
            self.players,
            self.calls,
            self.rules.bare,
            self.rulings,
            tuple(card.bare for card in self.cards),
            tuple(rule.bare for rule in self.house_rules),
            self.policies,
        )

    @property
    def bare(self) -> "Scenario":
        """A scenario of its game alone: no name, goals or labels, and plain numbers for those by size."""
        return Scenario(**vars(self.game))

    @property
    def by_size(self) -> dict[str, str]:
        """The expression of each number that depends on the size of the table, by dotted key."""
        rules = {f"rules.{key}": text for key, text in self.rules.by_size.items()}
        return rules | {f"cards.{c.name}.copies": c.copies_by_size for c in self.cards if c.copies_by_size}

    @property
    def labels(self) -> tuple[Label, ...]:
        """Those of its cards, then those of its house rules."""
        entries: tuple[Card | HouseRule, ...] = (*self.cards, *self.house_rules)
        return tuple(entry.label for entry in entries)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sizes of table at which it is judged, its own first."""
        return tuple(dict.fromkeys([self.players, *self.goals.players]))

    def at_size(self, players: int) -> "Scenario":
        """At another size of table, which has the first seat's policy in every seat and no handicaps."""
        if players == self.players:
            return self
        return self.changed({"players": players, "policies": self.policies[0], "rules.starting_scores": []})

    def changed(self, settings: Settings) -> "Scenario":
        """A copy with dotted keys changed, as by `--set`: `{"cards.Cancel.copies": 5, "players": 3}`."""
        draft = dict(vars(self))
        apply_settings(draft, settings)
        return Scenario.from_draft(draft)

    def labelled_as(self, other: "Scenario") -> "Scenario":
        """A copy whose cards and house rules have the labels that they have in another scenario."""

        def relabelled(entries: Sequence[Entry], models: Sequence[Entry]) -> tuple[Entry, ...]:
            labels = {model.name: model.label for model in models}
            return tuple(replace(entry, label=labels.get(entry.name, NO_LABEL)) for entry in entries)

        draft = dict(vars(self))
        draft["cards"] = relabelled(self.cards, other.cards)
        draft["house_rules"] = relabelled(self.house_rules, other.house_rules)
        return Scenario.from_draft(draft)

    def to_dict(self) -> dict[str, Any]:
        """The scenario as JSON that needs no other file, and no default that a release might change."""
        optional = {
            "house_rules": house_rule_tables(self.house_rules),
            "seconds": asdict(self.seconds) if self.seconds != Seconds() else {},
            "goals": self.goals.to_dict(),
        }
        return {
            "name": self.name,
            "players": self.players,
            "calls": [call.text for call in self.calls],
            "policies": [policy.to_dict() for policy in self.policies],
            "games": self.games,
            "seed": self.seed,
            "rules": self.rules.to_dict(),
            "rulings": dict(self.rulings),
            "cards": deck.deck_edits(self.cards),
        } | {key: table for key, table in optional.items() if table}

    def differences(self) -> dict[str, Any]:
        """What differs from the defaults, laid out as in a scenario file."""
        document, default = self.to_dict(), Scenario().to_dict()
        for table in ("rules", "rulings"):
            document[table] = {k: v for k, v in document[table].items() if v != default[table].get(k)}
        policies = self.policies[:1] if len(set(self.policies)) == 1 else self.policies
        document["policies"] = [policy.name if policy.is_preset else policy.to_dict() for policy in policies]
        default |= {"policies": [DEFAULT_POLICY], "rules": {}, "rulings": {}}
        return {key: value for key, value in document.items() if value != default.get(key)}

    def to_toml(self) -> str:
        """A scenario file with only what differs from the defaults."""
        return tomli_w.dumps(with_only_cards(self.differences(), self.cards))

    def notes(self) -> list[str]:
        """What is legal but may surprise: lifted limits, certain lock-outs, and the like."""
        jokers = deck.playing_jokers(self.cards)
        notes = [note for call in self.calls for note in call.notes(self.players, self.rulings, jokers)]
        names = [policy.name for policy in dict.fromkeys(self.policies)]
        notes += [
            f'Seats with different settings share the policy name "{name}", so tables cannot tell them apart.'
            for name in names
            if names.count(name) > 1
        ]
        edited = deck.deck_edits(self.cards)
        notes += [note for card in self.cards if card.name in edited for note in card_remarks(card, self)]
        notes += [note for rule in self.house_rules for note in rule_remarks(rule, self)]
        return list(dict.fromkeys(notes))

    def _as_written(self) -> tuple[object, ...]:
        """Its fields, and what their own equality passes over."""
        return *(getattr(self, field.name) for field in fields(self)), self.labels, *self.by_size.items()

    def _check_playable(self) -> None:
        for players in self.sizes if self.by_size else [self.players]:
            self._check_size(players)
        if len(scores := self.rules.starting_scores) not in (0, self.players):
            refuse(
                "rules.starting_scores", f"{len(scores)} totals for {self.players} players. Give one a seat."
            )
        for call in self.calls:
            if self.calls.count(call) > 1 and self.rules.call_order == "chosen":
                refuse("calls", f'"{call.text}" is on the menu twice. Keep one.')

    def _check_size(self, players: int) -> None:
        cards = self.cards if players == self.players else deck.deck_at(self.cards, players)
        hand_size, deck_size = self.rules.at(players).hand_size, deck.deck_size(cards)
        if (dealt := players * hand_size + FIRST_DRAW) > deck_size:
            refuse(
                "rules.hand_size",
                f"dealing {hand_size} cards each to {players} players, and {FIRST_DRAW} more "
                f"to the first, takes {dealt} cards, but the deck has {deck_size}. Deal at most "
                f"{(deck_size - FIRST_DRAW) // players} each, or add cards.",
            )
        with about("calls"), located(f"with {players} players" if cards[0].copies_by_size else ""):
            for call in self.calls:
                call.check_deck(deck.playing_jokers(cards))


def load_scenario(
    scenario: ScenarioSource = None,
    *,
    players: int | str | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    games: int | float | str | None = None,
    seed: int | str | None = None,
    set: Settings | None = None,
) -> Scenario:
    """A scenario from a file, a dict or the defaults. The options win over it, and `set` over them."""
    draft = dict(vars(scenario if isinstance(scenario, Scenario) else Scenario()))
    options = {"players": players, "calls": call, "policies": given(policy), "games": games, "seed": seed}
    options = {key: value for key, value in options.items() if not _absent(value)}
    where, card_list = "", None
    if isinstance(scenario, str | os.PathLike):
        where, card_list = split_pin(scenario)[0], apply_file(draft, scenario)
    elif isinstance(scenario, Mapping):
        card_list = apply_document(draft, scenario, Path())
    elif scenario is not None and not isinstance(scenario, Scenario):
        refuse("", f"a scenario is a file's path, a dict or a Scenario; got {show(scenario)}.")
    apply_document(draft, options, Path())
    if not _absent(set):
        settings = read_assignments(set)
        seating = [key for key in settings if top_key(key.partition(".")[0]) == "policies"]
        apply_settings(draft, settings | {key: given(settings[key]) for key in seating})
    if card_list:
        card_list.check_in(draft["cards"], [draft["players"], *draft["goals"].players])
    with located(where):
        return Scenario.from_draft(draft)


def load_unsaved(text: str, file: str | os.PathLike[str]) -> Scenario:
    """The scenario that `file` would give, if it held this text."""
    draft = dict(vars(Scenario()))
    apply_file(draft, file, text)
    with located(os.fspath(file)):
        return Scenario.from_draft(draft)


def lasting_name(file: str | os.PathLike[str]) -> str:
    """How to name a file in a command that is kept: with a pin, if it is or names a card list."""
    path, draft = os.fspath(file), dict(vars(Scenario()))
    with notes_off():
        if not (os.path.isfile(os.path.expanduser(path)) and names_card_list(read_document(path))):
            return path
        apply_file(draft, path)
    return f"{path}@{pin_of(draft['cards'])}"


def _absent(option: object) -> bool:
    """A repeatable option that was never given arrives as an empty tuple."""
    return option is None or (isinstance(option, tuple | list) and not option)


def _worded(game: Game) -> tuple[Card, ...]:
    """Its cards, each able to give its text. They hold on to no earlier scenario."""
    bare = tuple(_with_wording(card, None) for card in game.cards)
    ruleset = Ruleset(game.players, game.calls, game.rules, game.rulings, bare, game.house_rules)
    wording = partial(card_text, game=ruleset)
    return tuple(_with_wording(card, wording) for card in bare)


def _with_wording(card: Card, wording: Callable[[Card], str] | None) -> Card:
    """As `dataclasses.replace`, which would take most of the time of making a scenario."""
    copy = object.__new__(Card)
    vars(copy).update(vars(card), wording=wording)
    return copy
