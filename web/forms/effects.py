"""An effect's part of a form, from its verb's record."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from faceeater.simcore.game.language.verbs import VERBS, Key
from faceeater.simcore.game.language.vocabulary import NATIVE_VERBS
from faceeater.simcore.game.language.words import Picker, Sort, Who
from faceeater.simcore.game.wording.glossary import glossary
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.web.forms.fields import WITH_FACTS, Field, Group
from faceeater.web.forms.sheets import Sheet, as_text, from_text
from faceeater.web.wording import for_a_form, label_of

_FIRST_AMOUNT = 100
# By the field of an effect that a key fills.
_CHOICES = {"who": Who, "to": Who, "pick": Picker}


def spoken(meaning: str) -> str:
    """A record's words, with keys as a form shows them."""
    meaning = meaning.replace("n in_play", "n a rule in play").replace("in_play", "in-play")
    return for_a_form(meaning).replace("`", "")


@cache
def meanings(kind: str) -> dict[str, str]:
    """The language's words of one kind."""
    return {word: spoken(meaning) for each, word, _, meaning in glossary() if each == kind}


def menu(kind: str) -> dict[str, str]:
    return {word: f"{label_of(word)}: {meaning}" for word, meaning in meanings(kind).items()}


def effect_sheet(written: Mapping[str, Any]) -> Sheet:
    keys = _keys(written["do"])
    is_all = {name for name, key in keys.items() if key.may_be_all and written.get(name) == key.bounds[1]}
    return {name: "all" if name in is_all else as_text(value) for name, value in written.items()}


def effect_table(sheet: Sheet) -> dict[str, Any]:
    """What is left empty takes its default."""
    given = (name for name in _keys(sheet["do"]) if sheet.get(name, "").strip())
    return {"do": sheet["do"], **{name: from_text(sheet[name], name) for name in given}}


def complete_effect(sheet: Sheet, seat: str) -> None:
    """A verb that has just been chosen keeps what it can of the last one's keys, and gets those it needs."""
    for name, key in _keys(sheet.setdefault("do", "score")).items():
        if key.choices and sheet.get(name) not in key.choices:
            first = seat if seat in key.choices else key.choices[0]
            sheet[name] = first if key.default is None and not key.optional else as_text(key.default)
        elif name not in sheet and key.default is None and not key.optional and key.kind == "amount":
            sheet[name] = str(min(_FIRST_AMOUNT, key.bounds[1]))


def effect_group(sheet: Sheet, path: str, title: str, scenario: Scenario) -> Group:
    verbs = {"": menu("verb"), "As on a printed card": menu("native verb")}
    fields = {
        name: _field(key, f"{path}.{name}", name, sheet.get(name, ""), scenario)
        for name, key in _keys(sheet["do"]).items()
    }
    own = VERBS[sheet["do"]].keys if fields else {}
    shared = [fields[name] for name in fields if name not in own]
    parts: list[Field | Group] = [Field(f"{path}.do", "Do", sheet["do"], choices=verbs, is_wide=True)]
    parts += [fields[name] for name in own]
    if shared:
        parts.append(Group("", "A condition, and more", shared, "fold"))
    hint = "It reads the card's named numbers." if sheet["do"] in NATIVE_VERBS else ""
    return Group(path, title, parts, "item", hint)


def _keys(verb: str) -> dict[str, Key]:
    return VERBS[verb].all_keys if verb in VERBS else {}


def _field(key: Key, path: str, name: str, value: str, scenario: Scenario) -> Field:
    field = Field(path, label_of(name), value, hint=spoken(key.meaning))
    if key.choices:
        nouns = {sort.word: sort.row for sort in Sort if sort} if key.field == "kind" else {}
        blank = {"": "(none)"} if key.default == "" or key.optional else {}
        field.choices = {"": blank | {word: nouns.get(word, word.replace("_", " ")) for word in key.choices}}
        field.hint = {each.word: spoken(each.row) for each in _CHOICES.get(key.field, ())}.get(
            value, field.hint
        )
    elif key.kind == "card":
        field.suggestions, field.placeholder = [c.name for c in scenario.cards if c.is_power], "any"
    elif key.kind in (*WITH_FACTS, "switch"):
        field.kind, field.is_wide = key.kind, key.kind != "amount"
        field.placeholder = "all" if key.may_be_all and key.default == key.bounds[1] else as_text(key.default)
    if key.field == "points" and key.bounds[0] < 0:
        field.hint += " The lowest total wins, so a minus helps."
    return field
