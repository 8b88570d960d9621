"""The `[house_rules]` table of a scenario."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from faceeater.simcore.game.labels import NO_LABEL, Label, edit_label
from faceeater.simcore.game.language import reader
from faceeater.simcore.game.language.checks import check_rule
from faceeater.simcore.game.language.definition import NO_NUMBERS, Definition, Effect, Numbers, filled
from faceeater.simcore.game.language.vocabulary import RULE_KEYS
from faceeater.simcore.game.language.words import MOMENTS
from faceeater.simcore.game.limits import MAX_HOUSE_RULES
from faceeater.simcore.game.paths import spelling, without_paths
from faceeater.simcore.reading.values import FrozenDict, read_bool, read_table, read_text
from faceeater.simcore.reading.words import about, name_key, nearest, refuse, show


@dataclass(frozen=True)
class HouseRule:
    """Effects that happen by themselves at some moment of the game, and cannot be answered."""

    name: str
    when: str = ""
    effects: tuple[Effect, ...] = ()
    only_if: str = ""
    numbers: Numbers = NO_NUMBERS
    enabled: bool = True
    label: Label = field(default=NO_LABEL, compare=False)

    @property
    def bare(self) -> "HouseRule":
        """With only what plays."""
        return replace(self, label=NO_LABEL)

    @property
    def definition(self) -> Definition:
        return Definition(only_if=self.only_if, effects=self.effects)

    def written(self) -> dict[str, Any]:
        effects = [effect.written() for effect in self.effects]
        table = {
            "when": self.when,
            "only_if": self.only_if,
            "numbers": dict(self.numbers),
            "effects": effects,
        }
        return filled(table) | ({} if self.enabled else {"enabled": False}) | self.label.written()


def edit_house_rules(rules: Sequence[HouseRule], edits: object) -> tuple[HouseRule, ...]:
    """The house rules after a `[house_rules]` table, or after another scenario's rules. New ones go last."""
    if isinstance(edits, list | tuple) and all(isinstance(rule, HouseRule) for rule in edits):
        edits = house_rule_tables(edits)
    if not isinstance(edits, Mapping):
        refuse(
            "house_rules", f'expected a table for each rule, as in [house_rules."Tax"]; got {show(edits)}.'
        )
    by_name = {rule.name: rule for rule in rules}
    edited = set()
    for typed, edit in edits.items():
        name = spelling(by_name, read_text(typed, "house_rules"))
        if name in edited or not name_key(name):
            refuse("house_rules", f"each rule needs a name of its own; got {show(typed)}.")
        if not isinstance(edit, Mapping):
            refuse(
                "house_rules",
                f'a rule has a name, as in [house_rules."Tax"], and keys below it; got {show(typed)}.',
            )
        is_whole = {"when", "effects"} & {name_key(str(key)) for key in edit}
        if name not in by_name and not is_whole and (guess := nearest(name, by_name)):
            refuse("house_rules", f'unknown house rule {show(name)}. Did you mean "{guess}"?')
        with about(f"house_rules.{name}"):
            by_name[name] = _edit(by_name.get(name, HouseRule(name)), edit)
        edited.add(name)
        if len(by_name) > MAX_HOUSE_RULES:
            refuse("house_rules", f"there are more than the limit of {MAX_HOUSE_RULES} house rules.")
    return tuple(by_name.values())


def house_rule_tables(rules: Sequence[HouseRule]) -> dict[str, dict[str, Any]]:
    return {rule.name: rule.written() for rule in rules}


def _edit(rule: HouseRule, edit: Mapping[Any, Any]) -> HouseRule:
    where, written = f"house_rules.{rule.name}", rule.written()
    known, loose = reader.split_keys(without_paths(edit, written, where), RULE_KEYS)
    table = written | read_table(known, RULE_KEYS, where)
    numbers = {**rule.numbers, **reader.read_numbers(table.get("numbers", {}), f"{where}.numbers")}
    effects = reader.read_effects(table.get("effects", []), f"{where}.effects")
    only_if = reader.read_condition(table.get("only_if", ""), f"{where}.only_if")
    asked = Definition(only_if=only_if, effects=effects).numbers_used({}) if effects else ()
    numbers |= reader.read_loose_numbers(loose, [*numbers, *asked], RULE_KEYS, where)
    if "when" not in table:
        refuse(where, f'a house rule needs "when": one of {", ".join(MOMENTS)}.')
    rule = HouseRule(
        rule.name,
        when=reader.read_moment(table["when"], f"{where}.when"),
        effects=effects,
        only_if=only_if,
        numbers=FrozenDict({key: reader.read_number(n, f"{where}.{key}") for key, n in numbers.items()}),
        enabled=read_bool(table.get("enabled", True), f"{where}.enabled"),
        label=edit_label(rule.label, table, where),
    )
    if not rule.effects:
        refuse(where, "it has no effects. Give it some, or switch it off with enabled = false.")
    check_rule(rule.definition, rule.numbers, rule.when, where)
    return rule
