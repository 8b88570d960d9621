"""A Mr. Face scenario: which tables and accuracies to play, by whom, and which house rules to try."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, TypeAlias

import tomli_w

from faceeater.simcore.mrface.game import HOUSE_RULES, MAX_PLAYERS, MIN_PLAYERS, People, Rules
from faceeater.simcore.mrface.tables import (
    HOMES,
    Reader,
    edit_people,
    edit_rules,
    read_house_rules,
    read_several,
)
from faceeater.simcore.reading.files import name_from_path
from faceeater.simcore.reading.toml_files import read_toml
from faceeater.simcore.reading.values import (
    parse_count,
    read_bool,
    read_float,
    read_int,
    read_mapping,
    read_seed,
    read_table,
    read_text,
)
from faceeater.simcore.reading.words import fold, located, match, refuse, show
from faceeater.simcore.scenario.overrides import read_assignments

ScenarioSource: TypeAlias = "str | os.PathLike[str] | Mapping[str, Any] | None"

KEYS = ("name", "players", "accuracy", "games", "seed", "people", "rules", "house_rules")
BASELINE = "baseline"
MAX_ACCURACIES = 101
_FACEEATER_KEYS = ("calls", "call", "policies", "policy", "rulings", "cards")


@dataclass(frozen=True)
class MrFaceScenario:
    """Every table size is played at every accuracy. Make one with `load_scenario`, which checks it."""

    name: str = "Mr. Face"
    players: tuple[int, ...] = tuple(range(MIN_PLAYERS, MAX_PLAYERS + 1))
    accuracy: tuple[float, ...] = tuple(tenths / 10 for tenths in range(1, 10))
    games: int | None = None
    seed: int | None = None
    people: People = field(default_factory=People)
    rules: Rules = field(default_factory=Rules)
    house_rules: Mapping[str, Rules] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """The scenario with every key, laid out as in its file."""
        return asdict(self)

    def to_toml(self) -> str:
        """A scenario file that states every key."""
        return tomli_w.dumps({key: value for key, value in self.to_dict().items() if value is not None})


def load_scenario(
    scenario: ScenarioSource = None,
    *,
    set: Mapping[str, object] | Iterable[str] | None = None,
    **options: Any,
) -> MrFaceScenario:
    """A scenario from a file, a dict or the defaults.

    `options` are its keys. Those that are not None win over it, and the dotted keys of `set` over them.
    """
    draft: dict[str, Any] = vars(MrFaceScenario()) | {"house_rules": HOUSE_RULES}
    if isinstance(scenario, str | os.PathLike):
        document = read_toml(scenario)
        draft["name"] = name_from_path(scenario)
        with located(os.fspath(scenario)):
            _apply(draft, document)
    elif isinstance(scenario, Mapping):
        _apply(draft, scenario)
    elif scenario is not None:
        refuse("", f"a Mr. Face scenario is a file's path or a dict; got {show(scenario)}.")
    _apply(draft, {key: value for key, value in options.items() if value is not None})
    if set is not None:
        _apply(draft, _regroup(read_assignments(set), draft))

    people = draft["people"]
    skilled = max(len(people.maker_skills), len(people.guesser_skills))
    if skilled > max(draft["players"]):
        refuse("people", f"skills are given for {skilled} seats, but the table has {max(draft['players'])}.")
    draft["house_rules"] = {
        name: edit_rules(draft["rules"], edit) for name, edit in draft["house_rules"].items()
    }
    return MrFaceScenario(**draft)


def _top_key(typed: object) -> str:
    for key, home in HOMES.items():
        if fold(str(typed)) == fold(key):
            refuse("", f"{show(typed)} belongs under [{home}]; with --set, write {home}.{key}.")
    if fold(str(typed)) in _FACEEATER_KEYS:
        refuse("", f"{show(typed)} is a FaceEater key. A Mr. Face scenario takes: {', '.join(KEYS)}.")
    return match(typed, KEYS, "key")


def _apply(draft: dict[str, Any], document: Mapping[Any, Any]) -> None:
    for typed in document:
        _top_key(typed)
    for key, value in read_table(document, KEYS).items():
        match key:
            case "name":
                draft[key] = read_text(value, key)
            case "players":
                read = partial(read_int, low=MIN_PLAYERS, high=MAX_PLAYERS)
                draft[key] = _read_axis(value, key, read, MAX_PLAYERS)
            case "accuracy":
                draft[key] = _read_axis(value, key, _read_accuracy, MAX_ACCURACIES)
            case "games":
                draft[key] = None if value is None else parse_count(value)
            case "seed":
                draft[key] = None if value is None else read_seed(value)
            case "people":
                draft[key] = edit_people(draft[key], value)
            case "rules":
                draft[key] = edit_rules(draft[key], value)
            case "house_rules" if isinstance(value, Mapping):
                draft[key] = read_house_rules(value)
                if BASELINE in draft[key]:
                    refuse(key, f'"{BASELINE}" is the name of the rules that the others change. Rename it.')
            case "house_rules":
                draft[key] = (draft[key] or HOUSE_RULES) if read_bool(value, key) else {}


def _read_axis(value: object, where: str, read: Reader, most: int) -> tuple[Any, ...]:
    values = read_several(value, where, read, most)
    if not values:
        refuse(where, "expected at least one value.")
    return tuple(sorted(set(values)))


def _read_accuracy(value: object, where: str) -> float:
    return read_float(value, f"{where} (a share, such as 0.6 or 60%)", 0, 1) + 0.0


def _regroup(assignments: Mapping[str, object], draft: Mapping[str, Any]) -> dict[str, Any]:
    """Dotted keys as the tables of a file."""
    document: dict[str, Any] = {}
    for dotted, value in assignments.items():
        head, _, rest = dotted.partition(".")
        key = _top_key(head)
        if not rest:
            is_preset = key == "people" and isinstance(value, str)
            document[key] = {"preset": value} if is_preset else value
            continue
        if key not in ("people", "rules", "house_rules"):
            refuse("", f'unknown key {show(dotted)}: "{key}" has no keys below it.')
        if key == "house_rules":
            name, dot, rest = rest.rpartition(".")
            if not dot:
                refuse(dotted, "name what to change, as in house_rules.longer.laps=4.")
            name = name.strip("\"'")
            named = read_mapping(document.get(key, draft[key]), key)
            document[key] = {**named, name: {**named.get(name, {}), rest: value}}
        else:
            document[key] = {**read_mapping(document.get(key, {}), key), rest: value}
    return document
