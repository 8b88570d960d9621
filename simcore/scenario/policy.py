"""A policy: the settings by which a seat decides, from a preset, a file or a dict."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import resources
from pathlib import Path
from tomllib import loads
from typing import Any, TypeAlias

import tomli_w

from faceeater.simcore.game.card_names import find_card, known_card
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.limits import MAX_KINDS
from faceeater.simcore.notes import printable
from faceeater.simcore.reading.files import name_from_path
from faceeater.simcore.reading.toml_files import MAX_NESTING, read_toml
from faceeater.simcore.reading.values import (
    FrozenDict,
    read_float,
    read_int,
    read_mapping,
    read_table,
    read_text,
)
from faceeater.simcore.reading.words import located, match, name_key, plain, refuse, show
from faceeater.simcore.scenario.code import Code, Function, names_code, read_code
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS, Setting
from faceeater.simcore.scenario.weights import Weights, read_weights

PolicySource: TypeAlias = "str | os.PathLike[str] | Mapping[str, Any] | Policy | Function"

DEFAULT_POLICY = "balanced"
# The tables that a finding is checked against: a strong one, and three that play more as people do.
PANEL = ("learned", "balanced", "scatter", "casual")
# The presets that a tournament ranks unless it is told otherwise.
LADDER = ("balanced", "aggressive", "defensive", "expert", "hoarder", "never", "random")
MAX_EXTENDS = 16

_SETTINGS = {setting.key: setting for setting in SETTINGS}
_DEFAULTS = {setting.key: setting.default for setting in SETTINGS}
_TIMING_WORDS = {"now": "at_once", "immediately": "at_once", "set down": "down", "final round": "last_round"}
_TIMING_FILLERS = {"hold", "play", "until", "till", "on", "in", "when", "the", "a", "for", "only"}


@dataclass(frozen=True)
class Policy:
    """How one seat plays. Settings left out take their defaults."""

    name: str = "custom"
    settings: Mapping[str, str | int | float] = field(default_factory=dict)
    cards: Mapping[str, str] = field(default_factory=dict)  # card name -> one of TIMINGS
    source: str = field(default="", compare=False, repr=False)  # its file, for error messages
    weights: Weights | None = field(default=None, kw_only=True, repr=False)  # if it has learned its decisions
    code: Code | None = field(default=None, kw_only=True)  # if a Python function makes its choices

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", read_text(self.name, "name"))
        object.__setattr__(self, "settings", FrozenDict(_DEFAULTS | _read_settings(self.settings)))
        object.__setattr__(self, "cards", FrozenDict(_read_timings(self.cards)))
        if self.learns and (
            self.code or self.settings["style"] != "planned" or self.settings["search.rollouts"]
        ):
            refuse("", 'a policy with weights cannot search, run Python or change style. Extend "expert".')
        if self.code and (self.settings["style"] == "random" or self.settings["search.rollouts"]):
            refuse("", "a Python policy takes its suggestions from a planned one, which does not search.")

    def changed(self, settings: Mapping[str, Any], name: str | None = None) -> "Policy":
        """A copy with some keys changed: `{"attack.target": "next", "cards.Terminator": "never"}`."""
        cards: dict[str, object] = {}
        rest: dict[str, object] = {}
        for key, value in _dotted(settings):
            head, _, tail = key.partition(".")
            if name_key(head) in ("cards", "card"):
                if not tail:
                    read_mapping(value, "cards")
                cards[tail.strip("\"'")] = value
                continue
            spelled = name_key(key) if name_key(key) in ("name", "weights") else key
            if rest.setdefault(spelled, value) is not value:
                refuse("", f"the setting {show(key)} is given twice. Keep one.")
        own_name = read_text(rest.pop("name", self.name), "name")
        weights = read_weights(rest.pop("weights")) if "weights" in rest else self.weights
        timings = _read_timings(cards)
        retimed = set(map(name_key, timings))
        kept = {card: timing for card, timing in self.cards.items() if name_key(card) not in retimed}
        return Policy(
            name or own_name,
            {**self.settings, **_read_settings(rest)},
            kept | timings,
            self.source,
            weights=weights,
            code=self.code,
        )

    def for_deck(self, cards: Sequence[Card]) -> "Policy":
        """This policy with its cards checked against a scenario's, which may hold new ones."""
        where = f"{self.source or f'policy {show(self.name)}'}: cards"
        timings = {find_card(name, cards, where).name: timing for name, timing in self.cards.items()}
        return self if timings == self.cards else replace(self, cards=timings)

    def to_dict(self) -> dict[str, Any]:
        """Every setting, laid out as in a policy file."""
        document: dict[str, Any] = {"name": self.name, **(self.code.to_dict() if self.code else {})}
        for key, value in self.settings.items():
            table, _, leaf = key.rpartition(".")
            (document.setdefault(table, {}) if table else document)[leaf] = value
        document |= {"cards": dict(self.cards)} if self.cards else {}
        return document | ({"weights": self.weights.text} if self.weights else {})

    def to_toml(self) -> str:
        """A policy file that states every setting."""
        history = self.weights.history if self.weights else ()
        return "".join(f"# {printable(line, '')}\n" for line in history) + tomli_w.dumps(self.to_dict())

    @property
    def learns(self) -> bool:
        """Whether it decides by learned weights."""
        return self.weights is not None

    @property
    def is_preset(self) -> bool:
        """Whether its name alone stands for it."""
        return self.name in preset_names() and self == _preset(self.name)


@cache
def preset_names() -> tuple[str, ...]:
    """The names of the built-in policies, the default first."""
    files = resources.files("faceeater.simcore.scenario").joinpath("presets").iterdir()
    names = (file.name.removesuffix(".toml") for file in files if file.name.endswith(".toml"))
    return tuple(sorted(names, key=lambda name: (name != DEFAULT_POLICY, name)))


def preset_text(name: str) -> str:
    """The file of a preset, which opens with a comment that describes it."""
    name = match(name, preset_names(), "policy")
    return (
        resources.files("faceeater.simcore.scenario").joinpath("presets", f"{name}.toml").read_text("utf-8")
    )


def load_policy(policy: PolicySource, folder: Path = Path()) -> Policy:
    """A policy from a preset's name, a file (relative to `folder`), or a dict laid out like one."""
    return _load(policy, folder, ())


def read_timing(value: object, where: str) -> str:
    """One of TIMINGS, also as a phrase such as "hold until last round"."""
    if isinstance(value, str) and value not in TIMINGS:
        words = re.findall(r"[^\W_]+", plain(value))
        value = " ".join(word for word in words if word not in _TIMING_FILLERS) or value
    return match(value, TIMINGS, "timing", where, _TIMING_WORDS)


@cache
def _preset(name: str) -> Policy:
    return _from_document(loads(preset_text(name)), name, Path(), ())


def _load(policy: object, folder: Path, chain: tuple[str, ...]) -> Policy:
    """`chain` holds the policies that are waiting for this one, which they extend."""
    if isinstance(policy, Policy):
        return policy
    if len(chain) > MAX_EXTENDS:
        refuse("extends", f"policies extend one another more than {MAX_EXTENDS} deep.")
    if names_code(policy):
        return Policy((code := read_code(policy)).name, code=code)
    if isinstance(policy, Mapping):
        return _from_document(policy, "custom", folder, (*chain, "a table"))
    if not isinstance(policy, str | os.PathLike):
        refuse("", f"a policy is a preset's name, a file, a table or a function; got {show(policy)}.")
    path = folder / os.path.expanduser(policy)
    if isinstance(policy, str) and not re.search(r"[/\\]|\.\w", policy):
        is_preset = name_key(policy) in map(name_key, preset_names())
        if is_preset or not os.path.isfile(path):
            if not is_preset and os.path.isfile(f"{path}.toml"):
                refuse("", f"unknown policy {show(policy)}. Did you mean {show(f'{policy}.toml')}?")
            return _preset(match(policy, preset_names(), "policy"))
    document = read_toml(path)
    real = os.path.realpath(path)
    if real in chain:
        circle = " -> ".join(Path(link).name for link in (*chain[chain.index(real) :], real))
        refuse("extends", f"these policies extend one another in a circle: {circle}.")
    with located(str(path)):
        loaded = _from_document(document, name_from_path(path), path.parent, (*chain, real))
    return replace(loaded, source=str(path))


def _from_document(document: Mapping[Any, Any], name: str, folder: Path, chain: tuple[str, ...]) -> Policy:
    parents = [key for key in document if name_key(str(key)) == "extends"]
    if len(parents) > 1:
        refuse("", '"extends" is given twice. Keep one.')
    base = _load(document[parents[0]], folder, chain) if parents else Policy()
    rest = {key: value for key, value in document.items() if key not in parents}
    code = read_code(rest.pop("python"), rest.pop("python_digest", "")) if "python" in rest else base.code
    return replace(base, name=name, code=code).changed(rest)


def _dotted(table: object, prefix: str = "", depth: int = 0) -> Iterator[tuple[str, object]]:
    if depth > MAX_NESTING:
        refuse("", f"the settings are nested more than {MAX_NESTING} deep.")
    for key, value in read_mapping(table, "settings").items():
        if not isinstance(value, Mapping):
            yield f"{prefix}{key}", value
        elif value:
            yield from _dotted(value, f"{prefix}{key}.", depth + 1)
        else:
            tables = {"cards", *(known.partition(".")[0] for known in _SETTINGS if "." in known)}
            match(f"{prefix}{key}".replace("defense", "defence"), sorted(tables), "table")


def _read_settings(settings: object) -> dict[str, str | int | float]:
    aliases = {key.replace("defence", "defense"): key for key in _SETTINGS if "defence" in key}
    keys = (*_SETTINGS, "name", "extends")  # the last two only so that a slip of the pen finds them
    table = read_table(settings, keys, what="policy setting", aliases=aliases)
    for key in table.keys() - _SETTINGS.keys():
        refuse("", f'"{key}" belongs at the top of a policy file, not among changes to its settings.')
    return {key: _read_setting(_SETTINGS[key], value) for key, value in table.items()}


def _read_setting(setting: Setting, value: object) -> str | int | float:
    low, high = setting.bounds
    if setting.choices == TIMINGS:
        return read_timing(value, setting.key)
    if setting.choices:
        return match(value, setting.choices, "value", setting.key)
    if isinstance(setting.default, float):
        return read_float(value, setting.key, low, high)
    return read_int(value, setting.key, int(low), int(high))


def _read_timings(cards: object) -> dict[str, str]:
    """Names that are not printed cards wait for `Policy.for_deck`: they may be a scenario's new cards."""
    timings: dict[str, str] = {}
    table = read_mapping(cards, "cards")
    if len(table) > MAX_KINDS:
        refuse("cards", f"{len(table):,} kinds of card are more than the limit of {MAX_KINDS}.")
    for typed, timing in table.items():
        name = read_text(typed, "cards")
        card = known_card(name)
        name = card.name if card else name
        if name_key(name) in map(name_key, timings):
            refuse("cards", f"{name} is given twice, the second time as {show(typed)}. Keep one.")
        timings[name] = read_timing(timing, f"cards.{name}")
        if card and not card.is_power and (name, timings[name]) != ("Joker", "never"):
            refuse("cards", f'{name} is not a Power Card, so it has no timing. Only Joker may be "never".')
    return timings
