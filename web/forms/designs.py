"""The editors of a card and of a house rule."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card, known_card
from faceeater.simcore.game.cards import PRINTED_BY_NAME, PRINTED_CARDS, Card
from faceeater.simcore.game.deck import card_table, edit_deck
from faceeater.simcore.game.house_rules import edit_house_rules
from faceeater.simcore.game.labels import LABEL_KEYS
from faceeater.simcore.game.language.definition import Definition, InPlayRule
from faceeater.simcore.game.language.vocabulary import (
    CARD_KEYS,
    IN_PLAY_KEYS,
    MODE_KEYS,
    NOTHING,
    PRINTED_TIMINGS,
    RULE_KEYS,
    TIMINGS,
)
from faceeater.simcore.reading.values import read_text
from faceeater.simcore.reading.words import about, name_key, refuse, show
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.web.forms import effects
from faceeater.web.forms.fields import WITH_FACTS, Editor, Field, Group
from faceeater.web.forms.sheets import ON, Sheet, as_text, from_text, list_at
from faceeater.web.wording import label_of
from faceeater.web.writing import Renamed

_EFFECTS = ("effects", "extra_effects")
_MODE_FIELDS = (
    "name",
    *(key for key in MODE_KEYS if key not in ("only_if", *_EFFECTS)),
    "only_if",
    *_EFFECTS,
)
# What a key holds when nothing is written, which also tells a switch from a text.
_EMPTY: dict[str, Any] = {**vars(Definition()), **vars(InPlayRule("", ())), "blank": False, "enabled": False}
_KINDS = {"only_if": "condition", "points_in_hand": "amount", "text": "prose", "why": "prose"}
_LABELS = {"text": "Your own wording", "anyone": "At every seat's moment"}
_HINTS = {
    "only_if": "Leave it empty, or write a condition, such as round > 1.",
    "copies": "0 takes it out of the deck.",
    "timing": "An answer is played against an attack on its holder.",
    "anyone": "Otherwise only at that of the seat before which it lies.",
    "once": "For all its copies together, and not for each.",
}


class DesignEditor(Editor):
    """What cards and house rules share: effects, named numbers and conditions."""

    table: str
    name: str
    keys: Sequence[str]

    def __init__(self, scenario: Scenario, name: str) -> None:
        super().__init__(scenario)
        self.name, self.key = name, f"{self.table}.{name}"
        self.place = [entry.name for entry in getattr(scenario, self.table)].index(name)
        self.entry = getattr(scenario, self.table)[self.place]
        self.title = scenario.title_of(name) if self.table == "cards" else name

    def renamed(self, edited: Scenario) -> Renamed | None:
        name = getattr(edited, self.table)[self.place].name
        return None if name == self.name else Renamed(self.table, self.name, name)

    def path_of(self, error: InputError, sheet: Sheet) -> str:
        """Errors call modes and numbers by name, and a form by place."""
        heads = (f"{self.table}.{name}." for name in (self.name, " ".join(sheet.get("name", "").split())))
        path = next((error.key.removeprefix(head) for head in heads if error.key.startswith(head)), "")
        for place, mode in enumerate(sheet.get("modes", ()), 1):
            if f"{path}.".startswith(head := f"modes.{mode['name'].strip()}."):
                return f"modes.{place}.{path[len(head) :]}"
        for place, number in enumerate(sheet.get("numbers", ()), 1):
            if path and name_key(path) == name_key(number["name"]):
                return f"numbers.{place}.value"
        return "name" if "name" in (error.key, path) or path == "title" else path

    def completed(self, sheet: Sheet) -> Sheet:
        for place, mode in enumerate(sheet.get("modes", ()), 1):
            mode.setdefault("name", f"way {place}")
        for place, number in enumerate(sheet.get("numbers", ()), 1):
            number.setdefault("name", f"amount{place}" if place > 1 else "amount")
            number.setdefault("value", "100")
        for rule in sheet.get("in_play", ()):
            rule.setdefault("when", "turn_start")
        for part in (sheet, *sheet.get("modes", ()), *sheet.get("in_play", ())):
            for effect in (effect for key in _EFFECTS for effect in part.get(key, ())):
                effects.complete_effect(effect, "me" if "when" in part else "target")
        return sheet

    def add(self, sheet: Sheet, path: str) -> None:
        """A card's effects become its first mode."""
        if path == "modes" and not sheet.get("modes"):
            sheet["modes"] = [{"effects": sheet.pop("effects", [])}]
        list_at(sheet, path).append({"effects": [{}]} if path in ("modes", "in_play") else {})

    def _with(self, entry: object) -> Scenario:
        entries = list(getattr(self.scenario, self.table))
        entries[self.place] = entry
        return Scenario.from_draft(vars(self.scenario) | {self.table: tuple(entries)})

    def _whole(self, parts: Sequence[Field | Group], sheet: Sheet) -> Group:
        """The form. A field that uses a named number says what that is, and where to change it."""
        form, values = Group("", "", parts, "row"), _numbers(sheet.get("numbers", ()))
        for part in form.walk():
            if isinstance(part, Field) and part.kind in WITH_FACTS:
                words = re.findall(r"(?<![\w.])\w+", part.value)
                if used := [f"“{name}” is {value}" for name, value in values.items() if name in words]:
                    part.hint = f"{', '.join(used)}, under “Named numbers” below. {part.hint}"
        return form

    def _fields(self, sheet: Sheet, keys: Sequence[str], at: str = "") -> list[Field | Group]:
        return [self._part(sheet, key, at) for key in keys]

    def _part(self, sheet: Sheet, key: str, at: str = "") -> Field | Group:
        path, items = at + key, enumerate(sheet.get(key, ()), 1)
        hint = _HINTS.get(key, effects.meanings("key of a card").get(key, ""))
        parts: list[Field | Group]
        if key in _EFFECTS:
            noun = "Effect" if key == "effects" else "Extra effect"
            parts = [effects.effect_group(e, f"{path}.{n}", f"{noun} {n}", self.scenario) for n, e in items]
            return Group(path, "", parts, "row", adds={path: f"Add an {noun.lower()}"})
        if key == "modes":
            parts = [self._item(e, f"{path}.{n}", f"Way to play it {n}", _MODE_FIELDS) for n, e in items]
            return Group(path, "", parts, "row", adds={path: "Add another way to play it"})
        if key == "in_play":
            parts = [self._item(e, f"{path}.{n}", f"Rule {n}", IN_PLAY_KEYS) for n, e in items]
            hint = "For a card that lies on the table, where the effect “Place” puts it."
            return Group(path, "While it is in play", parts, "fold", hint, {path: "Add a rule in play"})
        if key == "numbers":
            parts = [self._item(e, f"{path}.{n}", f"Number {n}", ("name", "value")) for n, e in items]
            hint = "Write a number's name in any amount. It can then be priced."
            return Group(path, "Named numbers", parts, "fold", hint, {path: "Add a number"})
        kind = (
            "switch" if _EMPTY.get(key) is False else "amount" if key == "value" else _KINDS.get(key, "text")
        )
        is_wide = kind in ("switch", "condition", "prose") or key == "when"
        label = _LABELS.get(key, label_of(key))
        choices = _choices(key, at, self.entry)
        return Field(path, label, sheet.get(key, ""), kind, hint, choices, is_wide=is_wide)

    def _item(self, sheet: Sheet, path: str, title: str, keys: Sequence[str]) -> Group:
        return Group(path, title, self._fields(sheet, keys, f"{path}."), "item")


class CardEditor(DesignEditor):
    table = "cards"

    def sheet(self) -> Sheet:
        return self.completed(_sheet_of(card_table(self.entry)) | {"name": self.entry.title})

    def form(self, sheet: Sheet) -> Group:
        top, timing = ("name", "copies"), ("timing", "answered_like", "only_if")
        parts: list[Field | Group] = [Group("", "", self._fields(sheet, top), "row")]
        extra = ("extra_effects",) if sheet.get("extra_effects") else ()
        if self._is_power:
            doing = ("modes", *extra) if sheet.get("modes") else ("effects", *extra, "modes")
            parts.append(Group("", "What it does", self._fields(sheet, doing)))
            parts.append(Group("", "When it may be played", self._fields(sheet, timing)))
        folds = [key for key in ("numbers", "in_play") if key in self._keys]
        rest = [key for key in self._keys if key not in (*top, *timing, *folds, *extra, "effects", "modes")]
        more = Group("", "Your own wording, and more", self._fields(sheet, rest), "fold")
        return self._whole([*parts, *self._fields(sheet, folds), more], sheet)

    def applied(self, sheet: Sheet) -> Scenario:
        """A card of one's own is renamed. A printed one, or one that others name, gets a title."""
        card, table = self.entry, _table_of(sheet, self._keys)
        with about("name"):
            title = read_text(sheet.get("name", ""), "name")
            other = known_card(title, [each for each in self.scenario.cards if each is not card])
            if other and title != card.title:
                taken = "is another card's name" if title == other.title else f"already means {other.title}"
                refuse("name", f"{show(title)} {taken}. Choose another name.")
        table |= {"like": card.like} if card.like else {}
        if title != card.name and card.name not in PRINTED_BY_NAME and not card.label.title:
            try:
                renamed = find_card(title, edit_deck(PRINTED_CARDS, {title: table}))
            except InputError as error:
                if error.places == ("cards",):
                    error.key = "name"
                raise
            with suppress(InputError):
                return self._with(renamed)
        table["title"] = "" if title == card.name else title
        return self._with(find_card(card.name, edit_deck(PRINTED_CARDS, {card.name: table})))

    @property
    def _is_power(self) -> bool:
        return self.name not in PRINTED_BY_NAME or PRINTED_BY_NAME[self.name].is_power

    @property
    def _keys(self) -> list[str]:
        keys = CARD_KEYS if self._is_power else ("copies", "numbers", "blank", *LABEL_KEYS)
        return [key for key in keys if key not in ("like", "title")]


class HouseRuleEditor(DesignEditor):
    table = "house_rules"

    def sheet(self) -> Sheet:
        return self.completed(_sheet_of({"enabled": True} | self.entry.written()) | {"name": self.name})

    def form(self, sheet: Sheet) -> Group:
        top, timing = ("name", "enabled"), ("when", "only_if")
        rest = [key for key in RULE_KEYS if key not in (*top, *timing, "effects", "numbers")]
        parts: list[Field | Group] = [
            Group("", "", self._fields(sheet, top), "row"),
            Group("", "When it happens", self._fields(sheet, timing)),
            Group("", "What it does", self._fields(sheet, ["effects"])),
            self._part(sheet, "numbers"),
            Group("", "Your own wording, and more", self._fields(sheet, rest), "fold"),
        ]
        return self._whole(parts, sheet)

    def applied(self, sheet: Sheet) -> Scenario:
        with about("name"):
            name = read_text(sheet.get("name", ""), "name")
            others = (rule.name for rule in self.scenario.house_rules if rule is not self.entry)
            if name_key(name) in map(name_key, others):
                refuse("name", f"there is a house rule called {show(name)} already. Choose another name.")
        return self._with(*edit_house_rules((), {name: _table_of(sheet, RULE_KEYS)}))


def _choices(key: str, at: str, entry: object) -> Mapping[str, Mapping[str, str]]:
    if key == "when":
        return {"": effects.menu("when")}
    if key == "timing":
        is_native = isinstance(entry, Card) and any(mode.native is not None for mode in entry.lowered.modes)
        usual = {"": "as the whole card" if at else "as printed" if is_native else "any time"}
        plain = {timing: timing.replace("_", " ") for timing in TIMINGS if at or timing != TIMINGS[0]}
        return {
            "": usual | plain,
            "At the moment of a printed card": {name: name for name in PRINTED_TIMINGS},
        }
    if key == "answered_like":
        models = [NOTHING, *(card.name for card in PRINTED_CARDS if card.is_power)]
        return {"": {"": "(the default)"} | {model: model for model in models}}
    return {}


def _sheet_of(table: Mapping[str, Any]) -> Sheet:
    def parts() -> Iterator[tuple[str, Any]]:
        for key, value in table.items():
            if key in _EFFECTS:
                yield key, list(map(effects.effect_sheet, value))
            elif key == "modes":
                yield key, [_sheet_of(mode) | {"name": name} for name, mode in value.items()]
            elif key == "in_play":
                yield key, list(map(_sheet_of, value))
            elif key == "numbers":
                yield key, [{"name": name, "value": as_text(number)} for name, number in value.items()]
            else:
                yield key, as_text(value)

    return dict(parts())


def _table_of(sheet: Sheet, keys: Sequence[str]) -> dict[str, Any]:
    """Only these keys are read. An empty one is written too, since it takes a printed value away."""

    def parts() -> Iterator[tuple[str, Any]]:
        for key in keys:
            value = sheet.get(key, "")
            if key in _EFFECTS:
                yield key, list(map(effects.effect_table, value))
            elif key == "modes":
                yield key, [_table_of(mode, MODE_KEYS) | {"name": mode["name"]} for mode in value]
            elif key == "in_play":
                yield key, [_table_of(rule, IN_PLAY_KEYS) for rule in value]
            elif key == "numbers":
                yield key, _numbers(value)
            elif _EMPTY.get(key) is False:
                yield key, value == ON
            elif key in LABEL_KEYS:
                yield key, value.strip()
            elif value.strip() or _EMPTY.get(key) == "":
                yield key, from_text(value, key)

    return dict(parts())


def _numbers(rows: Sequence[Sheet]) -> dict[str, str]:
    """A name that is given twice is spaced apart, for the reader to refuse."""
    numbers: dict[str, str] = {}
    for row in rows:
        name = row["name"]
        while name in numbers:
            name += " "
        numbers[name] = row["value"]
    return numbers
