"""Reads the [people], [rules] and [house_rules] tables of a Mr. Face scenario."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Any

from faceeater.simcore.mrface.game import MAX_PLAYERS, PEOPLE_PRESETS, TIE_BREAKS, People, Rules
from faceeater.simcore.reading.values import read_float, read_int, read_mapping, read_table, read_text
from faceeater.simcore.reading.words import match, refuse, show

Reader = Callable[[object, str], Any]

MAX_HOUSE_RULES = 30


def read_several(value: object, where: str, read: Reader, most: int) -> tuple[Any, ...]:
    """A list, one value alone, or as text "a, b" with or without brackets."""
    if isinstance(value, str):
        value = [part.strip(" \"'") for part in value.strip(" []").split(",") if part.strip()]
    elif hasattr(value, "tolist"):
        value = value.tolist()
    values = value if isinstance(value, list | tuple | range) else [value]
    if len(values) > most:
        refuse(where, f"expected at most {most} values, got {len(values):,}.")
    return tuple(read(one, where) for one in values)


def _read_tie_breaks(value: object, where: str) -> tuple[str, ...]:
    def read(word: object, where: str) -> str:
        return match(word, (*TIE_BREAKS, "none"), "tie-break", where)

    rules = read_several(value, where, read, len(TIE_BREAKS))
    if rules == ("none",):
        return ()
    if "none" in rules or len(set(rules)) < len(rules):
        refuse(where, 'name each tie-break once, or write "none" alone.')
    return rules


_skills = partial(read_several, read=partial(read_float, low=-10, high=10), most=MAX_PLAYERS)
_spread = partial(read_float, low=0, high=5)
_chance = partial(read_float, low=0, high=1)

_PEOPLE: dict[str, Reader] = {
    "maker_skills": _skills,
    "guesser_skills": _skills,
    "maker_spread": _spread,
    "guesser_spread": _spread,
    "clarity_spread": _spread,
    "cut_short": _chance,
    "cut_short_cost": partial(read_float, low=0, high=10),
    "decoy_pull": _spread,
    "follow": _chance,
}
_RULES: dict[str, Reader] = {
    "laps": partial(read_int, low=1, high=20),
    "decoy_points": partial(read_int, low=0, high=5),
    "tie_breaks": _read_tie_breaks,
    "sudden_death_faces": partial(read_int, low=1, high=100),
}
# For pointing a key that is out of its table home.
HOMES = {key.name: table for table, kind in (("people", People), ("rules", Rules)) for key in fields(kind)}


def edit_people(people: People, changes: object) -> People:
    """`people` with a table's changes. A `preset`, or a preset's name alone, first replaces them."""
    if isinstance(changes, str):
        changes = {"preset": changes}
    table = read_table(changes, ("preset", *_PEOPLE), "people")
    if "preset" in table:
        people = PEOPLE_PRESETS[match(table.pop("preset"), PEOPLE_PRESETS, "preset", "people")]
    return replace(people, **{key: _PEOPLE[key](value, f"people.{key}") for key, value in table.items()})


def edit_rules(rules: Rules, changes: object, where: str = "rules") -> Rules:
    """`rules` with a table's changes."""
    table = read_table(changes, _RULES, where, aliases={"tie_break": "tie_breaks"})
    return replace(rules, **{key: _RULES[key](value, f"{where}.{key}") for key, value in table.items()})


def read_house_rules(value: object) -> dict[str, Mapping[str, Any]]:
    """Named changes to the rules, each checked."""
    named = read_mapping(value, "house_rules")
    if len(named) > MAX_HOUSE_RULES:
        refuse("house_rules", f"expected at most {MAX_HOUSE_RULES}, got {len(named):,}.")
    checked = {}
    for typed, changes in named.items():
        name = read_text(typed, "house_rules")
        if name in checked:
            refuse("house_rules", f"{show(name)} is given twice. Keep one.")
        edit_rules(Rules(), changes, f"house_rules.{name}")
        checked[name] = changes
    return checked
